"""The group, date and rating of each review, and which rows repeat an earlier one."""

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from ..analysis.source import ResultSource
from ..tables.dates import parse_dates
from ..tables.parsed_column import ParsedColumn
from ..tables.ratings import parse_ratings
from ..tables.result_types import ReviewResult
from ..tables.rows import Cell, format_cell, get_cell
from ..tables.spool import Spool
from ..tables.text_column import resolve_column
from .evidence import Indices
from .options import InsightOptions
from .phrases import decode_entities

type Mask = NDArray[np.bool_]

BLANK_GROUP = "(blank)"
MIN_REPEAT_LENGTH = 50  # shorter reviews, such as "Love it", recur by chance


@dataclass(frozen=True, slots=True)
class ColumnValues[T: np.generic]:
    """A parsed column's value for each counted review, and a sentence on the missing ones, if any."""

    column: str
    values: NDArray[T]
    warning: str | None


@dataclass(frozen=True, slots=True)
class GroupValues:
    """Each counted review's index into `names`, which start with the largest group."""

    column: str
    names: list[str]
    indices: Indices


class _ParsedCells[T: np.generic]:
    """Collects the cells of `column`, for `parse_cells`."""

    def __init__(
        self, column: str, parse_cells: Callable[[Iterable[tuple[int, Cell]], str], ParsedColumn[T]]
    ) -> None:
        self.column, self._parse_cells = column, parse_cells
        self.cells = Spool[tuple[int, Cell]]()

    def parse_column(self) -> None:
        self._parsed = self._parse_cells(self.cells, self.column)

    def select_values(self, is_counted: Mask) -> ColumnValues[T]:
        values, warning = self._parsed.values, self._parsed.warning
        is_reported = is_counted | (values == values)  # neither NaN nor NaT equals itself
        if not is_reported.all():  # the warning must not count rows that are left out anyway
            cells = (cell for cell, keep in zip(self.cells, is_reported, strict=True) if keep)
            warning = self._parse_cells(cells, self.column).warning
        return ColumnValues(self.column, values[is_counted], warning)


class InputColumns:
    """Reads the columns that `options` name from `source`, so that a bad one fails before the analysis.

    Attributes:
        is_repeat: For each input row, whether an earlier row of its group has the same text.
        is_copy: For each input row, whether an earlier row of any group has the same text, date and rating.
    """

    def __init__(self, source: ResultSource, options: InsightOptions) -> None:
        group_column, date_column, rating_column = (
            None if name is None else resolve_column(source.table, name)
            for name in (options.group_by, options.date_column, options.rating_column)
        )
        self._group_column = group_column
        self._group_names: list[str] = []
        self._group_indices = array("i")
        date_parser = partial(parse_dates, order=options.date_order)
        self._dates = None if date_column is None else _ParsedCells(date_column, date_parser)
        self._ratings = None if rating_column is None else _ParsedCells(rating_column, parse_ratings)
        self.is_repeat, self.is_copy = np.zeros((2, len(source)), bool)
        self._read_reviews(source.reviews)

    def _read_reviews(self, reviews: Iterable[ReviewResult]) -> None:
        parsed_columns = [column for column in (self._dates, self._ratings) if column]
        group_ids: dict[str, int] = {}
        group_digests: set[bytes] = set()
        copy_digests: set[bytes] = set()
        for index, review in enumerate(reviews):
            cells = review.texts | review.columns
            group = format_cell(get_cell(cells, self._group_column)) if self._group_column else ""
            group = " ".join(decode_entities(group).split()) or BLANK_GROUP
            group_id = group_ids.setdefault(group.casefold(), len(group_ids))
            if group_id == len(self._group_names):
                self._group_names.append(group)
            self._group_indices.append(group_id)
            values = [get_cell(cells, column.column) for column in parsed_columns]
            for column, value in zip(parsed_columns, values, strict=True):
                column.cells.append((review.row, value))
            text = " ".join(" ".join(review.texts.values()).split())
            if len(text) >= MIN_REPEAT_LENGTH and review.status == "ok":
                self.is_repeat[index] = not _add_digest(group_digests, f"{group_id} {text}")
                if self._group_column and parsed_columns:
                    self.is_copy[index] = not _add_digest(copy_digests, f"{values} {text}")
        for column in parsed_columns:
            column.parse_column()

    def select_groups(self, is_counted: Mask) -> GroupValues | None:
        """Return the groups of the rows in `is_counted`, or None without a group column."""
        if self._group_column is None:
            return None
        group_ids, indices, sizes = np.unique(
            np.asarray(self._group_indices)[is_counted], return_inverse=True, return_counts=True
        )
        order = np.argsort(-sizes, kind="stable")
        names = [self._group_names[group_id] for group_id in group_ids[order]]
        return GroupValues(self._group_column, names, np.argsort(order).astype(np.int32)[indices])

    def select_dates(self, is_counted: Mask) -> ColumnValues[np.datetime64] | None:
        """Return the dates of the rows in `is_counted`, or None without a date column."""
        return self._dates.select_values(is_counted) if self._dates else None

    def select_ratings(self, is_counted: Mask) -> ColumnValues[np.float64] | None:
        """Return the ratings of the rows in `is_counted`, or None without a rating column."""
        return self._ratings.select_values(is_counted) if self._ratings else None


def _add_digest(digests: set[bytes], text: str) -> bool:
    """Add the digest of `text` to `digests`, and return whether it is new."""
    known_count = len(digests)
    digests.add(blake2b(text.encode(errors="surrogatepass"), digest_size=12).digest())
    return len(digests) > known_count
