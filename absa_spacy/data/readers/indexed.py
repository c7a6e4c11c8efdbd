"""Formats that give spans by token index: the second version of M3, DMASTE, ACOS and MEMD."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict, cast

from ...core.annotation import Offsets
from ...core.errors import AbsaError
from ...core.files import read_text
from ..records import Label, Record, TokenizedText
from .base import locate_errors, parse_label_list, parse_polarity, read_lines, split_fields

_ACOS_POLARITIES = {"0": "negative", "1": "neutral", "2": "positive"}
_QUAD_LAYERS = ("terms", "opinions", "categories")

type _Triplet = tuple[list[int], list[int], str]  # the token indices of a term and an opinion, and a polarity
_MemdSpan = TypedDict("_MemdSpan", {"from": int, "to": int})


class _MemdQuad(TypedDict):
    aspect: _MemdSpan
    opinion: _MemdSpan
    sentiment: str
    category: str


class _MemdItem(TypedDict):
    raw_words: str
    quadruples: list[_MemdQuad]


def read_m3_v2(path: Path) -> Iterator[Record]:
    """Yield a record for each line of an M3 file of triplets."""
    return read_lines(
        path, lambda line: _parse_triplets(*split_fields(line, 2)), "Nice keys####[([1], [0], 'POS')]"
    )


def read_dmaste(path: Path) -> Iterator[Record]:
    """Yield a record for each line of a DMASTE file."""
    example = "Nice keys####[([1, 1], [0, 0], 'POS')]####Electronics"
    return read_lines(path, lambda line: _parse_triplets(*split_fields(line, 3)[:2]), example)


def read_acos(path: Path) -> Iterator[Record]:
    """Yield a record for each line of an ACOS file."""
    return read_lines(path, _parse_acos, "nice keys<tab>1,2 KEYBOARD#GENERAL 2 0,1")


def read_memd(path: Path) -> Iterator[Record]:
    """Yield a record for each item of a MEMD file."""
    try:
        items = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise AbsaError(f"{path}, line {error.lineno}: invalid JSON ({error.msg}).") from error
    for number, item in enumerate(items if isinstance(items, list) else [items], 1):
        with locate_errors(path, f"item {number}", 'a list of objects with "raw_words" and "quadruples".'):
            record = _parse_memd(item)
        yield record


def _parse_triplets(text: str, triplets: str) -> Record:
    """M3 lists every index of a span, and DMASTE the first and the last."""
    words = TokenizedText(text.split())
    labels = []
    for term_indices, opinion_indices, polarity in cast(list[_Triplet], parse_label_list(triplets, 3)):
        term, opinion = (
            _get_explicit_span(words, indices[0], indices[-1] + 1)
            for indices in (term_indices, opinion_indices)
        )
        labels.append(Label(parse_polarity(polarity), term, opinion))
    return words.to_record(labels, {"terms", "opinions"})


def _parse_acos(line: str) -> Record:
    text, *quads = line.split("\t")
    if not quads:
        raise ValueError("no tab after the text")
    words = TokenizedText(text.split())
    labels = []
    for quad in quads:
        if len(parts := quad.split()) != 4:
            raise ValueError(f"{quad!r} is not a term, a category, a polarity and an opinion")
        term, category, polarity, opinion = parts
        term_span, opinion_span = (
            _get_explicit_span(words, *map(int, span.split(","))) for span in (term, opinion)
        )
        labels.append(Label(parse_polarity(polarity, _ACOS_POLARITIES), term_span, opinion_span, category))
    return words.to_record(labels, _QUAD_LAYERS)


def _parse_memd(item: _MemdItem) -> Record:
    words = TokenizedText(item["raw_words"].split())
    labels = []
    for quad in item["quadruples"]:
        term, opinion = _get_memd_span(words, quad["aspect"]), _get_memd_span(words, quad["opinion"])
        labels.append(Label(parse_polarity(quad["sentiment"]), term, opinion, quad["category"]))
    return words.to_record(labels, _QUAD_LAYERS)


def _get_memd_span(words: TokenizedText, span: _MemdSpan) -> Offsets | None:
    return _get_explicit_span(words, int(span["from"]), int(span["to"]))


def _get_explicit_span(words: TokenizedText, start: int, end: int) -> Offsets | None:
    """An implicit aspect or opinion has the index -1 or, once in ACOS, no tokens."""
    return None if start in (-1, end) else words.get_offsets(start, end)
