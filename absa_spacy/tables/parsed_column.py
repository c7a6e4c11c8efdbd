"""The result of parsing a column of dates or ratings."""

import html
from array import array
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..core.errors import AbsaError
from .rows import Cell, format_cell

_MAX_CHARS = 100  # more than any date or rating has


@dataclass(frozen=True)
class ParsedColumn[T: np.generic]:
    """The parsed cells of a column.

    Attributes:
        values: In the order of the cells. NaT or NaN for a blank, unreadable or outlying cell.
        warning: A sentence with the number of those cells and an example of each kind, or None.
    """

    values: NDArray[T]
    warning: str | None


class DistinctTexts:
    """The distinct texts of a column, so that each is parsed once.

    Args:
        cells: Pairs of a row number and a cell.
        column: The column's name.

    Attributes:
        texts: Each distinct text, with its whitespace collapsed and its HTML entities decoded.
        counts: The number of cells with each text.
    """

    def __init__(self, cells: Iterable[tuple[int, Cell]], column: str) -> None:
        self.column = column
        indices: dict[str, int] = {}
        self._first_rows, self._cell_indices = array("q"), array("q")
        for row, cell in cells:
            index = indices.setdefault(format_cell(cell).strip()[:_MAX_CHARS], len(indices))
            self._cell_indices.append(index)
            if index == len(self._first_rows):
                self._first_rows.append(row)
        self.texts = [" ".join(html.unescape(text).split()) for text in indices]
        self.counts = np.bincount(np.asarray(self._cell_indices))

    def describe_first(self, mask: NDArray[np.bool_]) -> str:
        """Return the first text that `mask` selects, with its row, for a message."""
        index = int(mask.argmax())
        return f"{self.texts[index]!r} in row {self._first_rows[index]}"

    def build_column[T: (np.float64, np.datetime64)](
        self, values: NDArray[T], is_outlier: NDArray[np.bool_], noun: str
    ) -> ParsedColumn[T]:
        """Return the column, or raise AbsaError if no cell has a value.

        Args:
            values: The value of each of `texts`, or NaN or NaT.
            is_outlier: Which of `values` are left out.
            noun: What a value is: "date" or "rating".
        """
        is_blank = np.array([not text for text in self.texts], dtype=bool)
        masks = {"blank": is_blank, "unreadable": np.isnan(values) & ~is_blank, "out of range": is_outlier}
        counts = [int(self.counts[mask].sum()) for mask in masks.values()]
        causes = "; ".join(
            f"{count:,} {cause}" + ("" if mask is is_blank else f", such as {self.describe_first(mask)}")
            for count, (cause, mask) in zip(counts, masks.items(), strict=True)
            if count
        )
        if sum(counts) == len(self._cell_indices):
            raise AbsaError(
                f"Column {self.column!r} holds no {noun}s: {causes or 'no cells'}. Choose another."
            )
        values = np.where(is_outlier, np.array(None, dtype=values.dtype), values)
        warning = f"Reviews without a {noun} in column {self.column!r}: {causes}." if causes else None
        return ParsedColumn(values[self._cell_indices], warning)
