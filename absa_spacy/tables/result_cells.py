"""Parses single cells of a result table, which a user may have edited. A malformed one raises ValueError."""

import re
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from ..core.annotation import CONFLICT, POLARITIES
from . import columns as c
from .result_rows import RowDetails
from .rows import format_cell

if TYPE_CHECKING:
    from pydantic import TypeAdapter

type RowCells = Mapping[str, object]

KNOWN_POLARITIES = (*POLARITIES, CONFLICT)
_NUMBER = re.compile(r"\d{1,15}([.,]\d*)?([eE]-\d+)?")
_MIN_ABBREVIATION_LENGTH = 3


def parse_integer(cells: RowCells, column: str, default: int | None = None) -> int:
    """Return the integer under `column` in `cells`, or `default` for none, or raise ValueError."""
    if not (number := parse_number(cells, column, default)).is_integer():
        raise ValueError(f"{number} under {column!r} is not a whole number.")
    return int(number)


def parse_number(cells: RowCells, column: str, default: float | None = None) -> float:
    """Return the number under `column` in `cells`, or `default` for none. It may have a decimal comma."""
    value = get_stripped_cell(cells, column)
    if not value and default is not None:
        return default
    if not _NUMBER.fullmatch(value):
        raise ValueError(f"{value!r} under {column!r} is not a number.")
    return float(value.replace(",", "."))


def get_stripped_cell(cells: RowCells, column: str) -> str:
    """Return the text under `column` in `cells`, without the whitespace around it."""
    return format_cell(cells.get(column)).strip()


def normalize_polarity(value: str) -> str:
    """Return the polarity that `value` spells or abbreviates, in any letter case, or else `value` itself."""
    prefix = value.lower()
    matches = (name for name in KNOWN_POLARITIES if name.startswith(prefix))
    return next(matches, value) if len(prefix) >= _MIN_ABBREVIATION_LENGTH else value


@cache
def _build_details_validator() -> TypeAdapter[RowDetails]:
    from pydantic import TypeAdapter

    return TypeAdapter(RowDetails)


def parse_details(cells: RowCells) -> RowDetails:
    """Return the content of the `details` cell in `cells`."""
    try:
        return _build_details_validator().validate_json(get_stripped_cell(cells, c.DETAILS) or "{}")
    except ValueError:
        raise ValueError(f"The cell under {c.DETAILS!r} was edited. Restore it, or empty it.") from None


def has_opinions(cells: RowCells, details: RowDetails) -> bool:
    """Return whether `cells` name an opinion or, if that column was deleted, whether `details` do."""
    return bool(get_stripped_cell(cells, c.OPINIONS) if c.OPINIONS in cells else details.get("opinions"))


def get_category(cells: RowCells, details: RowDetails) -> str | None:
    """Return the category in `cells` or, if that column was deleted, the predicted one in `details`."""
    if c.CATEGORY not in cells and "as_found" in details:
        return details["as_found"][3]
    return get_stripped_cell(cells, c.CATEGORY) or None


def parse_polarity(cells: RowCells, subject: str) -> str:
    """Return the polarity in `cells`. `subject` names the finding in the error for an empty cell."""
    if not (value := get_stripped_cell(cells, c.POLARITY)):
        raise ValueError(
            f"{subject!r} has no polarity. Give one of {', '.join(POLARITIES)}, or delete the row."
        )
    return normalize_polarity(value)
