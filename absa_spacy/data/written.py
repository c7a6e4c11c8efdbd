"""Reads the project's own model-labelled sentences. `data/README.md` describes their markup."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..core.annotation import Offsets
from ..core.errors import AbsaError
from .records import Label, Record, make_record

_MARK = re.compile(
    r"\[(?P<term>[^|\]]+)\|(?P<whole>\*?)(?P<sign>[-+0])(?P<key>\w*)\]"
    r"|\{(?P<opinion>[^|}]+)(?:\|(?P<links>\d+))?\}"
)
SIGNS = {"+": "positive", "-": "negative", "0": "neutral"}


def read_written_records(path: Path) -> list[Record]:
    """Return the records of the file at `path`. A category's name joins all its synonyms.

    A line with a term for the product as a whole gives one record for each scope.
    """
    categories: dict[str, str] = {}
    records: list[Record] = []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if line.startswith("@"):
            key, _, query_texts = line[1:].partition("=")
            categories[key.strip()] = query_texts.strip()
        elif line.strip() and not line.startswith("#"):
            try:
                records += _parse_line(line, categories)
            except (KeyError, ValueError) as error:
                raise AbsaError(f"{path}, line {number}: invalid markup at {error}.") from error
    for record in records:
        record.annotation.source = f"written/{path.stem}"
    return records


def _parse_line(line: str, categories: dict[str, str]) -> Iterator[Record]:
    marked, _, implied = line.partition(" || ")
    text = _MARK.sub(lambda mark: mark["term"] or mark["opinion"], marked).rstrip()
    if unmatched := re.search(r"[][{}|]", text):
        raise ValueError(repr(unmatched[0]))
    terms: list[tuple[Offsets, re.Match[str]]] = []
    opinions: list[tuple[Offsets, str]] = []
    markup_length = 0
    for mark in _MARK.finditer(marked):
        words, start = mark["term"] or mark["opinion"], mark.start() - markup_length
        markup_length += len(mark[0]) - len(words)
        if mark["term"]:
            terms.append(((start, start + len(words)), mark))
        else:
            opinions.append(((start, start + len(words)), mark["links"] or "1"))
    for scope in ("all", "features") if any(mark["whole"] for _, mark in terms) else (None,):
        labels = [Label(SIGNS[item[0]], category=categories[item[1:]]) for item in implied.split()]
        for number, (offsets, mark) in enumerate(terms, 1):
            polarity, category = SIGNS[mark["sign"]], categories[mark["key"]] if mark["key"] else None
            if mark["whole"] and scope == "features":
                labels.append(Label(polarity, category=category))
            else:
                linked: list[Offsets | None] = [
                    opinion for opinion, links in opinions if str(number) in links
                ]
                labels += [Label(polarity, offsets, opinion, category) for opinion in linked or [None]]
        record = make_record(text, labels, ("terms", "opinions", "categories"))
        record.annotation.scope = scope
        yield record
