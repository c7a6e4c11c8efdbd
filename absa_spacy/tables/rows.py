"""The rows that the reader of every format yields, and access to their cells."""

import json
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time
from itertools import count

from .columns import TEXT

type Cell = object  # None, str, bool, int, float, Decimal, date, time, bytes, or a list or dict of those
type Cells = dict[str, Cell]

_MISSING_TYPES = ("NoneType", "NAType", "NaTType")  # the last two are pandas'
_LISTED_ITEMS = 3  # how many items of a nested list get a dotted name


@dataclass(slots=True)
class Row:
    """One record of an input.

    Attributes:
        cells: The values by column name. Those of JSON and Parquet may be nested.
        problem: Why the row could not be parsed, or None.
        file: The file's relative path, if the input is a directory.
    """

    cells: Cells
    problem: str | None = None
    file: str | None = None

    @classmethod
    def from_value(cls, value: Cell) -> Row:
        """Return the row for a JSON value. Anything but an object goes in the column `text`."""
        return cls(value if isinstance(value, dict) else {TEXT: value})


def format_cell(value: Cell) -> str:
    """Return `value` as text. A missing value, NaN included, is empty."""
    if isinstance(value, str):
        return value
    if isinstance(value, date | time) and value == value:
        return value.isoformat()
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=format_cell)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if type(value).__name__ in _MISSING_TYPES:
        return ""
    return "" if (text := str(value)) == "nan" else text


def get_cell(cells: Mapping[str, Cell], name: str) -> Cell:
    """Return the cell in the column `name`, which may be a dotted path into nested values, or None."""
    if name in cells:
        return cells[name]
    for key, value in cells.items():
        if not name.startswith(f"{key}."):
            continue
        if isinstance(value, str):  # a result table keeps a nested value as JSON
            with suppress(ValueError, RecursionError):
                value = json.loads(value)
        if isinstance(value, list | dict):
            children = value if isinstance(value, dict) else {str(i): item for i, item in enumerate(value)}
            if (cell := get_cell(children, name[len(key) + 1 :])) is not None:
                return cell
    return None


def find_outer_path(path: str, candidates: Iterable[str]) -> str | None:
    """Return the first of `candidates` that equals or contains the dotted `path`, or None."""
    return next((candidate for candidate in candidates if f"{path}.".startswith(f"{candidate}.")), None)


def flatten_cells(value: Cell, name: str = "") -> Iterator[tuple[str, Cell]]:
    """Yield the dotted name and the value of each scalar in `value`, whose own name is `name`."""
    if isinstance(value, list | dict):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value[:_LISTED_ITEMS]):
            yield from flatten_cells(child, f"{name}.{key}" if name else str(key))
    else:
        yield name, value


def make_unique_name(name: str, existing_names: Container[str]) -> str:
    """Return the first of `name`, `name_2`, `name_3`... that is not in `existing_names`."""
    if name not in existing_names:
        return name
    return next(f"{name}_{number}" for number in count(2) if f"{name}_{number}" not in existing_names)
