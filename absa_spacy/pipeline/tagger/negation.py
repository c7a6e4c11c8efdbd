"""Extends an opinion over its negation, as from "good" to "not very good"."""

import re

from ...core.annotation import Offsets

_NEGATION = re.compile(
    r"""\b(?:not|never|no|hardly|barely|cannot|[a-z]+n\u200b*'t)\s+
        (?:(?:very|so|too|that|as|at|all|really|quite|particularly|especially|exactly|overly|even|be|been
            |longer|the|most|an?)\s+){0,3}$""",
    re.IGNORECASE | re.VERBOSE,
)
_LOOKBEHIND_CHARS = 48


def extend_to_negation(text: str, opinion: Offsets, sentence_start: int) -> Offsets:
    """Return `opinion` with any negation that directly precedes it in `text`, after `sentence_start`."""
    start, end = opinion
    negation = _NEGATION.search(text, max(sentence_start, start - _LOOKBEHIND_CHARS), start)
    return (negation.start(), end) if negation else opinion
