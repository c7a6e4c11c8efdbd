"""The figure types that the page's template renders."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import ClassVar

from markupsafe import Markup

from ..core.arrays import Array
from ..text.windows import Window

# Widths in characters. One line of a heat map fits an A4 page in the print font.
_LINE_WIDTH = 84
_MIN_COLUMN_WIDTH = 3
_COLUMN_PADDING = 2


@dataclass(frozen=True)
class HeatMapRow:
    """One value from 0 to 1 for each column. `marked_columns` has those that the result is computed from."""

    name: str
    values: Array
    marked_columns: Collection[int] = ()


@dataclass(frozen=True)
class HeatMap:
    """A table of percentages with a column for each word."""

    kind: ClassVar[str] = "heat_map"
    title: str
    note: str
    columns: list[str]
    rows: list[HeatMapRow]

    def is_marked(self, column: int) -> bool:
        """Return whether any row marks the column with index `column`."""
        return any(column in row.marked_columns for row in self.rows)

    def wrap_columns(self) -> list[range]:
        """Return the column indices of each line: the fewest lines that fit a page, of similar widths."""
        layouts = (list(self._fill_lines(max_width)) for max_width in range(1, _LINE_WIDTH + 1))
        return min(layouts, key=len)  # the narrowest of those with the fewest lines

    def _fill_lines(self, max_width: int) -> Iterator[range]:
        first = line_width = 0
        for index, word in enumerate(self.columns):
            width = max(len(word), _MIN_COLUMN_WIDTH) + _COLUMN_PADDING
            if line_width and line_width + width > max_width:
                yield range(first, index)
                first, line_width = index, 0
            line_width += width
        yield range(first, len(self.columns))


@dataclass(frozen=True)
class ConfidenceRow:
    """A candidate span, the probabilities that its confidence is computed from, and its outcome."""

    text: str
    role: str
    span_probability: float
    polarity: str
    polarity_probability: float
    sentence_probability: float | None  # None if the model has no sentence head
    confidence: float
    outcome: str


@dataclass(frozen=True)
class ConfidenceTable:
    """The derivation of each candidate's confidence."""

    kind: ClassVar[str] = "confidence_table"
    title: str
    note: str
    rows: list[ConfidenceRow]


@dataclass(frozen=True)
class Diagram:
    """An SVG image whose text is already escaped."""

    kind: ClassVar[str] = "diagram"
    title: str
    note: str
    svg: Markup


type Figure = HeatMap | ConfidenceTable | Diagram


def list_words(window: Window) -> list[str]:
    """Return the text of each word of `window`."""
    return [window.text[start:end] for start, end in zip(window.starts, window.ends, strict=True)]
