"""Splits a text into sentences by character offsets, independently of spaCy's tokens and boundaries."""

import re
from bisect import bisect_left, bisect_right
from operator import itemgetter

from ..core.annotation import Offsets
from .markup import mask_markup

_BOUNDARY = re.compile(
    r"""(?<![.!?])[.!?]++["')\]]*+(?:\s++|(?=[A-Z][a-z]|I\b))  # a full stop, even with no space: "price.The"
        |(?<=[a-z]{2})[.!?]++(?=[A-Z]|\d\d?[).]\s|[-•*]\s)     # or directly before capitals or a list item
        |\n[^\S\n]*+\n\s*+|\n\s*+(?![a-z])|\u2029              # a new line, unless it only wraps
    """,
    re.VERBOSE,
)
_TITLES = r"[Mm]rs?|Ms|[Dd]r|St|Prof|vs|approx|e\.g|i\.e"
_MONTHS = r"(?i:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
# A full stop after these does not end the sentence: always, before a number, and before lower case.
_TITLE = re.compile(rf"\b(?:{_TITLES})$")
_NUMBER_PREFIX = re.compile(rf"\b(?:{_TITLES}|{_MONTHS}|No|[Vv]er|[Vv]ol)$")
_ABBREVIATION = re.compile(
    rf"\b(?:{_TITLES}|{_MONTHS}|(?<!')[A-HJ-Z]|(?i:inc|ltd|corp|co|dept|ave|jr|sr)|etc|oz|lbs?|ft|hrs?|mins?"
    r"|[ap]\.m)$|\d ?in$"
)
# A capital letter is an initial, unless it labels the noun before it or a function word follows it.
_INITIAL = re.compile(r"\b(?<!')[A-HJ-Z]$")
_LETTER_LABEL = re.compile(
    r"(?i)\b(?:plan|type|vitamin|grade|class|size|gate|terminal|concourse|zone|row|seat|group|option|model|series"
    r"|part|block|side|usb|an?)[ -][A-Z]$"
)
_SENTENCE_OPENER = re.compile(
    r"(?:The|This|That|These|There|They|It|Its|I|We|You|He|She|My|Our|But|And|So|If|No|Not|Very)\b"
)
_LOOKBEHIND_CHARS = 12


def split_sentences(text: str) -> list[Offsets]:
    """Return the offsets of each sentence of `text`, without the whitespace and markup around it."""
    text = mask_markup(text)
    ends = [match.end() for match in _BOUNDARY.finditer(text) if not _continues_sentence(text, match)]
    sentences = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        sentence = text[start:end]
        if length := len(sentence.strip()):
            first = end - len(sentence.lstrip())
            sentences.append((first, first + length))
    return sentences


def expand_to_sentences(span: Offsets, sentences: list[Offsets]) -> Offsets:
    """Return the offsets that cover `span` and those of the sorted `sentences` that it overlaps."""
    start, end = span
    first = bisect_right(sentences, start, key=itemgetter(1))
    overlapping = sentences[first : bisect_left(sentences, end, key=itemgetter(0))]
    return (min(start, overlapping[0][0]), max(end, overlapping[-1][1])) if overlapping else span


def _continues_sentence(text: str, boundary: re.Match[str]) -> bool:
    """Return whether `boundary` ends an abbreviation, or a mid-sentence ellipsis, quote or bracket."""
    punctuation = boundary[0].rstrip(" ")
    if not punctuation or punctuation[-1].isspace():
        return False
    before_lower_case = text[boundary.end() : boundary.end() + 1].islower()
    if punctuation != ".":
        return before_lower_case and (punctuation.startswith("..") or punctuation[-1] not in ".!?")
    before = (text, max(0, boundary.start() - _LOOKBEHIND_CHARS), boundary.start())
    if before_lower_case:
        return _ABBREVIATION.search(*before) is not None
    if _INITIAL.search(*before):
        return not (_LETTER_LABEL.search(*before) or _SENTENCE_OPENER.match(text, boundary.end()))
    before_number = text[boundary.end() : boundary.end() + 1].isdigit()
    return (_NUMBER_PREFIX if before_number else _TITLE).search(*before) is not None
