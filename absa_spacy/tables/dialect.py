"""Splits delimited text into cells with the `csv` module, and recovers from unpaired quotes."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from statistics import median_low

from .limits import MAX_CELL_CHARS, MAX_ROW_LINES, LimitError
from .names import is_number_or_date
from .source import Source

_INCH_MARK = re.compile(r'\d"')
_BACKSLASH_ESCAPE = re.compile(r'\\(["\\])')


class _LineBuffer:
    """An iterator of lines that can return to the start of the current row."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.row_lines: list[str] = []
        self.line_number = 1  # of the first of `row_lines`
        self._unread, self._rewound = iter(lines), deque[str]()
        self._rewound_count = 0

    def __iter__(self) -> Iterator[str]:
        while (line := self._rewound.popleft() if self._rewound else next(self._unread, None)) is not None:
            self.row_lines.append(line)
            if len(self.row_lines) > MAX_ROW_LINES:
                raise csv.Error("line limit")
            yield line

    def rewind_row(self) -> None:
        # Without this limit, a file in which every line opens a quote takes quadratic time.
        self._rewound_count += len(self.row_lines)
        if self._rewound_count > 3 * MAX_ROW_LINES + 10 * self.line_number:
            raise LimitError(
                f"has too many unclosed quotes, as on line {self.line_number:,}. Export it again."
            )
        self._rewound.extendleft(reversed(self.row_lines))
        self.row_lines = []

    def end_row(self) -> None:
        self.line_number += len(self.row_lines)
        self.row_lines = []


@dataclass(frozen=True)
class Dialect:
    """The character between cells, and whether a space follows it."""

    delimiter: str
    is_spaced: bool = False

    def split_rows(self, lines: Iterable[str], source: Source | None = None) -> Iterator[list[str]]:
        """Yield the cells of each row in `lines`. Quotes that do not pair up are text, and join no rows.

        Args:
            lines: The lines of the file, with their line ends.
            source: The file, for logging.
        """
        csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARS))
        buffer = _LineBuffer(lines)
        reader = self._make_reader(buffer)
        while True:
            try:
                cells = next(reader, None)
            except csv.Error as error:
                if "limit" in str(error):
                    self._check_long_row(buffer)
                cells, reader = self._parse_with_escapes(buffer), self._make_reader(buffer)
            if cells is None:
                return
            if not cells or (
                len(buffer.row_lines) > 1 and self._are_separate_rows(buffer, len(cells), source)
            ):
                buffer.rewind_row()
                cells = self._split_literally(next(iter(buffer)))
            buffer.end_row()
            yield cells

    def _check_long_row(self, buffer: _LineBuffer) -> None:
        """Raise LimitError for a row past a limit, unless it is many rows after an unclosed quote."""
        counts = [line.count(self.delimiter) for line in buffer.row_lines[:100]]
        if counts[0] and not median_low(counts):
            raise LimitError(
                f"has a cell of more than {MAX_CELL_CHARS:,} characters or {MAX_ROW_LINES:,} lines, "
                f"from line {buffer.line_number:,}. Split or remove it."
            )

    def _parse_with_escapes(self, buffer: _LineBuffer) -> list[str]:
        """Parse the current row again, with the backslash escapes of MySQL and PHP. Return [] on failure."""
        if any('\\"' in line for line in buffer.row_lines):
            buffer.rewind_row()
            with suppress(csv.Error):
                return next(self._make_reader(map(_convert_backslash_escapes, buffer)))
        return []

    def _make_reader(self, lines: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=self.is_spaced, strict=True)

    def _split_literally(self, line: str) -> list[str]:
        cells = line.rstrip("\r\n").split(self.delimiter) if line.strip("\r\n") else []
        return [match[1] if (match := re.fullmatch(r' *"([^"]*)" *', cell)) else cell for cell in cells]

    def _are_separate_rows(self, buffer: _LineBuffer, width: int, source: Source | None) -> bool:
        """Return whether each line of the current row, which a pair of quotes joins, is evidently a row."""
        lines, line_number = buffer.row_lines, buffer.line_number
        rows = [cells for line in lines if (cells := self._split_literally(line))]
        if len(rows) < 2 or any(len(row) < width for row in rows):
            return False
        if width > 1 and any(row[1].startswith(" ") != self.is_spaced for row in rows):
            return False
        has_inch_mark, has_tabs = bool(_INCH_MARK.search(lines[-1])), self.delimiter == "\t"
        # One comma on each line is usual in a quoted cell, as in "1,5 litres".
        is_wide = width > 2 or (width == 2 and has_tabs and len(rows) > 2)
        has_number_column = any(all(is_number_or_date(row[index]) for row in rows) for index in range(width))
        # If only some lines start with a number, the others continue a cell.
        is_aligned = {(len(row), is_number_or_date(row[0])) for row in rows} in (
            {(width, True)},
            {(width, False)},
        )
        is_evident = (is_wide and is_aligned) or (
            width > 1 and has_number_column and (is_wide or has_tabs or has_inch_mark)
        )
        if source and is_evident:
            source.log_warning(f"A quote on line {line_number:,} is not closed in its row, so it is text.")
        elif source and (has_inch_mark or (width > 1 and (has_number_column or is_aligned))):
            source.log_warning(
                f"A quote joins lines {line_number:,} to {line_number + len(lines) - 1:,} into one row. "
                "If they are separate reviews, remove it."
            )
        return is_evident


def _convert_backslash_escapes(line: str) -> str:
    return _BACKSLASH_ESCAPE.sub(lambda match: '""' if match[1] == '"' else match[1], line)
