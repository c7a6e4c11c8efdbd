"""The format of ASQP and OATS, which quotes terms and opinions without their offsets."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import cast

from ...core.annotation import Offsets
from ..records import Label, Record, TokenizedText
from .base import parse_label_list, parse_polarity, read_lines, split_fields

_IMPLICIT = "NULL"


def read_quads(path: Path) -> Iterator[Record]:
    """Yield a record for each line of an ASQP or OATS file."""
    return read_lines(path, _parse_quads, "Nice keys####[['keys', 'keyboard general', 'positive', 'Nice']]")


def _parse_quads(line: str) -> Record:
    text, quads = split_fields(line, 2)
    words = TokenizedText(text.split())
    labels = []
    missing_terms = missing_opinions = 0
    for term, category, polarity, opinion in cast(
        list[tuple[str, str, str, str]], parse_label_list(quads, 4)
    ):
        terms, opinions = _find_occurrences(term, words), _find_occurrences(opinion, words)
        missing_terms += not terms and term != _IMPLICIT
        missing_opinions += not opinions and opinion != _IMPLICIT
        labels.append(Label(parse_polarity(polarity), *_select_nearest(terms, opinions), category.strip()))
    # A row without a quadruple may be unlabelled.
    record = words.to_record(labels, ("terms", "opinions", "categories") if labels else ())
    record.annotation.complete = not missing_terms
    record.counts.update(
        without_term=-missing_terms, term_not_in_text=missing_terms, opinion_not_in_text=missing_opinions
    )
    return record


def _find_occurrences(phrase: str, words: TokenizedText) -> list[Offsets]:
    """Return the token-aligned matches of `phrase` in any case and spacing, or else its exact matches."""
    characters = "".join(phrase.split())
    if phrase == _IMPLICIT or not characters:
        return []
    unspaced_text = "".join(words.text.split())
    positions = [index for index, char in enumerate(words.text) if char != " "]
    matches = re.finditer(f"(?=({re.escape(characters)}))", unspaced_text, re.IGNORECASE)
    found = [(positions[match.start(1)], positions[match.end(1) - 1] + 1) for match in matches]
    starts, ends = {start for start, _ in words.tokens}, {end for _, end in words.tokens}
    aligned = [(start, end) for start, end in found if start in starts and end in ends]
    return aligned or [(start, end) for start, end in found if words.text[start:end] == phrase]


def _select_nearest(terms: list[Offsets], opinions: list[Offsets]) -> tuple[Offsets | None, Offsets | None]:
    if terms and opinions:
        return min(product(terms, opinions), key=lambda pair: _compute_gap(*pair))
    return next(iter(terms), None), next(iter(opinions), None)


def _compute_gap(first: Offsets, second: Offsets) -> int:
    return max(first[0] - second[1], second[0] - first[1], 0)
