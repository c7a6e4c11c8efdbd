"""The names of the columns and sheets that `absa analyze` writes."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

ROW = "row"
TEXT = "text"
STATUS = "status"
REASON = "reason"
CATEGORIES = "categories"
OPINIONS = "opinions"
REVIEW_POLARITY = "review_polarity"
# In JSONL only.
ASPECTS = "aspects"
TEXT_COLUMN = "text_column"
# In tables only.
ASPECT = "aspect"
POLARITY = "polarity"
KIND = "kind"
CATEGORY = "category"
CONFIDENCE = "confidence"
SENTENCE = "sentence"
REVIEWED = "reviewed"
COLUMN = "column"
START = "start_char"
END = "end_char"
DETAILS = "details"
# Added to the input's own columns, where they are needed.
FILE = "file"
SHEET = "sheet"
UNPARSED = "unparsed"

LIST_SEPARATOR = "; "
ASPECTS_SHEET = "Aspects"
REVIEWS_SHEET = "Reviews"
SUMMARY_SHEET = "Summary"

RECORD_KEYS = (ROW, TEXT, ASPECTS, OPINIONS, CATEGORIES, REVIEW_POLARITY, STATUS, REASON, TEXT_COLUMN)
# A table's columns and their types. The input's other columns go between these two groups.
LEADING_COLUMNS: dict[str, type] = {
    ROW: int,
    ASPECT: str,
    POLARITY: str,
    OPINIONS: str,
    CATEGORY: str,
    CONFIDENCE: float,
    SENTENCE: str,
    REVIEWED: str,
    TEXT: str,
}
TRAILING_COLUMNS: dict[str, type] = {
    KIND: str,
    REVIEW_POLARITY: str,
    CATEGORIES: str,
    STATUS: str,
    REASON: str,
    COLUMN: str,
    START: int,
    END: int,
    DETAILS: str,
}
TABLE_COLUMNS = (*LEADING_COLUMNS, *TRAILING_COLUMNS, ASPECTS)  # the sheet of reviews has the last
# The names that release 0.1.0 reserved. In its files, any other name is a column of the input.
LEGACY_RECORD_KEYS = tuple(name for name in RECORD_KEYS if name not in (OPINIONS, REVIEW_POLARITY))
LEGACY_TABLE_COLUMNS = tuple(name for name in TABLE_COLUMNS if name not in (KIND, REVIEW_POLARITY))

_INPUT_PREFIX = "input_"


@lru_cache(maxsize=4096)
def get_output_name(name: str, reserved: tuple[str, ...]) -> str:
    """Return the input column `name`, with the prefix `input_` if it would clash with one in `reserved`."""
    return _INPUT_PREFIX + name if _strip_prefixes(name) in reserved else name


@lru_cache(maxsize=4096)
def _get_input_name(name: str, reserved: tuple[str, ...]) -> str:
    return name.removeprefix(_INPUT_PREFIX) if _strip_prefixes(name) in reserved else name


def _strip_prefixes(name: str) -> str:
    return re.sub(f"^({_INPUT_PREFIX})+", "", name.lower())


def has_result_columns(names: Iterable[str]) -> bool:
    """Return whether `names`, in any letter case, include those that identify a table of `absa analyze`."""
    return {ROW, TEXT, ASPECT, POLARITY, START, END, STATUS} <= set(map(str.lower, names))


def rename_input_columns(cells: Mapping[str, object], reserved: tuple[str, ...]) -> dict[str, object]:
    """Return the input's `cells` under their output names, none of which is in `reserved`."""
    return {get_output_name(name, reserved): cell for name, cell in cells.items()}


def restore_input_columns(cells: Mapping[str, object], reserved: tuple[str, ...]) -> dict[str, object]:
    """Return those of an output row's `cells` that are not in `reserved`, under their input names."""
    return {_get_input_name(name, reserved): cell for name, cell in cells.items() if name not in reserved}
