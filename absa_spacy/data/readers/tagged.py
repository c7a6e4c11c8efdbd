"""Formats with one tag a token: M1, M2 and the first version of M3."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from pathlib import Path

from ...core.annotation import CONFLICT, Offsets, OpinionLabel
from ...core.files import read_text
from ..records import Label, Record, TokenizedText
from .base import locate_errors, parse_polarity, read_lines, split_fields

M2_FILES = ("sentence.txt", "target.txt", "target_polarity.txt", "opinion.txt")
_M2_POLARITIES = {"1": "positive", "2": "negative", "3": "neutral", "4": CONFLICT}


def read_m1(path: Path) -> Iterator[Record]:
    """Yield a record for each line of an M1 file."""
    return read_lines(path, _parse_m1, "Nice keys####Nice=O keys=T-POS")


def read_m3_v1(path: Path) -> Iterator[Record]:
    """Yield a record for each line of a tagged M3 file."""
    return read_lines(path, _parse_m3_v1, "Nice keys####Nice=O keys=T-POS####Nice=S keys=O")


def read_m2(path: Path) -> Iterator[Record]:
    """Yield a record for each line of M2_FILES. `path` is their directory, or one of them."""
    directory = path if path.is_dir() else path.parent
    columns = [read_text(directory / name).rstrip().split("\n") for name in M2_FILES]
    for number, lines in enumerate(zip_longest(*columns, fillvalue=""), 1):
        if any(line.strip() for line in lines):
            with locate_errors(
                directory, f"line {number}", f"one item a token in each of {', '.join(M2_FILES)}."
            ):
                record = _parse_m2(*(line.split() for line in lines))
            yield record


def _parse_m1(line: str) -> Record:
    # `split_fields` takes the "#" of a tweet's leading hashtag as part of the separator.
    hashes = line.removesuffix(line.lstrip("#"))
    words, tags = _split_tagged_words(hashes + split_fields(line, 2)[1], r"T-\w+")
    labels = [
        Label(parse_polarity(tag[2:]), words.get_offsets(start, end))
        for tag, start, end in _find_tag_runs(tags)
    ]
    return words.to_record(labels, {"terms"})


def _parse_m3_v1(line: str) -> Record:
    """An aspect tagged TT goes with the opinions tagged SS, and so on."""
    _, tagged_terms, tagged_opinions = split_fields(line, 3)
    words, term_tags = _split_tagged_words(tagged_terms, r"T+-\w+")
    _, opinion_tags = _split_tagged_words(tagged_opinions, "S+")
    if len(term_tags) != len(opinion_tags):
        raise ValueError(f"{len(term_tags)} aspect tags but {len(opinion_tags)} opinion tags")
    opinions = [(len(tag), words.get_offsets(start, end)) for tag, start, end in _find_tag_runs(opinion_tags)]
    labels = []
    for tag, start, end in _find_tag_runs(term_tags):
        marks, polarity = tag.split("-")
        linked: list[Offsets | None] = [opinion for number, opinion in opinions if number == len(marks)]
        labels += [
            Label(parse_polarity(polarity), words.get_offsets(start, end), span) for span in linked or [None]
        ]
    record = words.to_record(labels, {"terms", "opinions"})
    linked_opinions = {opinion.offsets: opinion for opinion in record.annotation.opinions or ()}
    record.annotation.opinions = [linked_opinions.get(span, OpinionLabel(*span)) for _, span in opinions]
    return record


def _parse_m2(tokens: list[str], targets: list[str], polarities: list[str], opinions: list[str]) -> Record:
    for name, tags in zip(M2_FILES[1:], (targets, polarities, opinions), strict=True):
        if len(tags) != len(tokens):
            raise ValueError(f"{len(tokens)} tokens but {len(tags)} tags in {name}")
    words = TokenizedText(tokens)
    labels = [
        Label(parse_polarity(polarities[start], _M2_POLARITIES), words.get_offsets(start, end))
        for start, end in _decode_bio_spans(targets)
    ]
    record = words.to_record(labels, {"terms"})
    record.annotation.opinions = [
        OpinionLabel(*words.get_offsets(*span)) for span in _decode_bio_spans(opinions)
    ]
    return record


def _split_tagged_words(tagged: str, tag_pattern: str) -> tuple[TokenizedText, list[str]]:
    words, tags = [], []
    for item in tagged.split():
        word, _, tag = item.rpartition("=")
        if not word or not re.fullmatch(f"O|{tag_pattern}", tag):
            raise ValueError(f"{item!r} is not a word and a tag")
        words.append(word)
        tags.append(tag)
    return TokenizedText(words), tags


def _find_tag_runs(tags: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    start = 0
    for tag, run in groupby(tags):
        end = start + len(list(run))
        if tag != "O":
            yield tag, start, end
        start = end


def _decode_bio_spans(tags: Sequence[str]) -> list[tuple[int, int]]:
    """0 is outside a span, 1 begins one, and 2 continues it."""
    if unknown := set(tags) - {"0", "1", "2"}:
        raise ValueError(f"the tag {min(unknown)!r} is not 0, 1 or 2")
    return [match.span() for match in re.finditer("[12]2*", "".join(tags))]
