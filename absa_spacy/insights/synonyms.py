"""The synonyms file, in which the user renames, merges and splits themes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ..core.errors import AbsaError
from ..core.files import read_text
from .phrases import make_key, map_plurals, strip_phrase

type Synonyms = dict[str, list[str]]  # the phrases that are listed under each name

IGNORE = "ignore"
PRODUCT = "product"
_COMMENT = re.compile(r"(?:^|\s)#.*")
_ENTRY = re.compile(r"(?P<name>[^:=]*\w[^:=]*)[:=](?P<phrases>.*)")
_SEPARATOR = re.compile(r"[,;\t]")
_HEADER = """\
# One theme a line: its name, a colon, and its terms and phrases. Give this file to --synonyms.
# Rename a theme: change the name. Merge two: give both lines one name.
# Split one: move some of its terms to a new line. Leave terms out: list them after "ignore:".
"""


def read_synonyms(path: Path) -> Synonyms:
    """Read lines of the form `name: phrase, phrase`. Raise AbsaError for a phrase under two names."""
    entries = [
        (phrase, name, line_number)
        for line_number, line in enumerate(read_text(path).splitlines(), 1)
        for phrase, name in _parse_line(line, f"{path}, line {line_number}")
    ]
    singulars = map_plurals(make_key(phrase) for phrase, _, _ in entries)
    first_entries: dict[str, tuple[str, int]] = {}
    synonyms: Synonyms = {}
    spellings: dict[str, str] = {}  # of the names
    for phrase, name, line_number in entries:
        first_name, first_number = first_entries.setdefault(singulars[make_key(phrase)], (name, line_number))
        if make_key(first_name) != make_key(name):
            raise AbsaError(
                f"{path}, line {line_number}: {phrase!r} is under {name!r} here and under {first_name!r} on "
                f"line {first_number}. Keep one of the two."
            )
        synonyms.setdefault(spellings.setdefault(make_key(name), name), []).append(phrase)
    return synonyms


def _parse_line(line: str, location: str) -> list[tuple[str, str]]:
    if not (line := _COMMENT.sub("", line).strip()):
        return []
    if not (entry := _ENTRY.fullmatch(line)):
        raise AbsaError(
            f"{location}: {line!r} has no name. Write `name: term, term` or `{IGNORE}: term, term`."
        )
    name = strip_phrase(entry["name"].strip())
    phrases = [phrase.strip() for phrase in _SEPARATOR.split(entry["phrases"]) if phrase.strip()]
    if name.casefold() in (IGNORE, PRODUCT):
        return [(phrase, name.casefold()) for phrase in phrases]
    return [(phrase, name) for phrase in (name, *phrases)]


def format_synonyms(synonyms: Mapping[str, Sequence[str]]) -> str:
    """Return the text of a file that `read_synonyms` reads. A phrase is listed under its first name only."""
    all_texts = [text for name, phrases in synonyms.items() for text in (name, *phrases)]
    singulars = map_plurals(map(make_key, all_texts))
    owners = {singulars[make_key(name)]: name for name in synonyms if name not in (IGNORE, PRODUCT)}

    def select_phrases(name: str) -> Iterable[str]:
        for phrase in synonyms[name]:
            is_representable = not (_SEPARATOR.search(phrase) or _COMMENT.search(phrase))
            if is_representable and owners.setdefault(singulars[make_key(phrase)], name) == name:
                yield phrase

    lines = [f"{name}: {', '.join(dict.fromkeys(select_phrases(name)))}".rstrip() for name in synonyms]
    return "\n".join([_HEADER, *lines, ""])


def is_valid_name(name: str) -> bool:
    """Return whether `name` can stand before the colon of a line that defines a theme."""
    entry = _ENTRY.fullmatch(f"{name}:")
    is_special = name.casefold() in (IGNORE, PRODUCT)
    return entry is not None and not (entry["phrases"] or is_special or _COMMENT.search(name))
