"""Writes XLSX workbooks in which no value becomes a formula, and none is rounded or truncated."""

import hashlib
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from .rows import Cell, format_cell
from .spool import Spool

if TYPE_CHECKING:
    from xlsxwriter import Workbook

MAX_ROWS = 1_048_576  # of a sheet, with its header
OVERFLOW_SHEET = "Long cells"
OVERFLOW_CHARS = 16_000  # of a long text, in each of its cells
OVERFLOW_MARKER = re.compile(rf" \[continued on the sheet {OVERFLOW_SHEET}, number (\d+)\]\Z")
_NEEDS_ESCAPE = re.compile(r"_(?=x[0-9a-fA-F]{4})|[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_MAX_CELL_UNITS = 32_767  # of UTF-16, in which a character takes one or two
_MAX_EXACT_INTEGER = 10**15  # Excel keeps 15 digits
_DEFAULT_WIDTH = 14.0
_DATETIME_WIDTH = 19.0  # Excel shows ##### for a date that does not fit

type _Value = str | bool | int | float | date | None


@dataclass
class _Sheet:
    columns: Sequence[str]
    widths: dict[str, float]
    rows: Spool[list[_Value]] = field(default_factory=Spool)


class WorkbookWriter:
    """Collects the rows of several sheets on disk, and saves them as one workbook."""

    def __init__(self) -> None:
        self._sheets: dict[str, _Sheet] = {}
        self._overflow = _Sheet(("number", "continuation"), {})
        self._overflow_numbers: dict[bytes, int] = {}  # by the digest of the text

    def add_sheet(
        self, sheet: str, columns: Sequence[str], widths: Mapping[str, float] | None = None
    ) -> None:
        """Add a sheet named `sheet`, with the header `columns`. `widths` are in characters, by column."""
        self._sheets[sheet] = _Sheet(columns, dict(widths or {}))

    def append_row(self, sheet: str, row: Mapping[str, Cell]) -> None:
        """Append `row`, which maps column names to values, to the sheet named `sheet`."""
        target = self._sheets[sheet]
        values = [self._convert_value(row.get(column)) for column in target.columns]
        for column, value in zip(target.columns, values, strict=True):
            if isinstance(value, datetime):
                target.widths.setdefault(column, _DATETIME_WIDTH)
        target.rows.append(values)

    def save(self, path: Path) -> None:
        """Write the workbook to `path`, or raise OSError. A sheet past MAX_ROWS continues as "Name 2"."""
        from xlsxwriter import Workbook
        from xlsxwriter.exceptions import FileCreateError

        sheets = self._sheets | ({OVERFLOW_SHEET: self._overflow} if self._overflow.rows else {})
        with TemporaryDirectory(ignore_cleanup_errors=True) as directory:
            workbook = Workbook(path, {"constant_memory": True, "tmpdir": directory, "use_zip64": True})
            for name, sheet in sheets.items():
                rows = iter(sheet.rows)
                for number, _ in zip(count(1), range(0, len(sheet.rows) or 1, MAX_ROWS - 1)):
                    part_name = name if number == 1 else f"{name} {number}"
                    _write_sheet(workbook, part_name, sheet, islice(rows, MAX_ROWS - 1))
            try:
                workbook.close()
            except FileCreateError as error:
                raise error.args[0] from None

    def _convert_value(self, value: Cell) -> _Value:
        """Return `value` if a cell can hold it exactly, and otherwise its text."""
        if value is None or (isinstance(value, int | float | date) and _fits_cell(value)):
            return value
        text = format_cell(value)
        if not text.isascii():
            text = text.encode(errors="replace").decode()  # a lone surrogate
        if len(text) > OVERFLOW_CHARS and len(text.encode("utf-16-le")) > 2 * _MAX_CELL_UNITS:
            return self._store_overflow(text)
        return text or None

    def _store_overflow(self, text: str) -> str:
        digest = hashlib.sha256(text.encode()).digest()
        if digest not in self._overflow_numbers:
            number = self._overflow_numbers[digest] = len(self._overflow_numbers) + 1
            for start in range(OVERFLOW_CHARS, len(text), OVERFLOW_CHARS):
                self._overflow.rows.append([number, text[start : start + OVERFLOW_CHARS]])
        number = self._overflow_numbers[digest]
        return f"{text[:OVERFLOW_CHARS]} [continued on the sheet {OVERFLOW_SHEET}, number {number}]"


def _write_sheet(workbook: Workbook, name: str, sheet: _Sheet, rows: Iterable[list[_Value]]) -> None:
    worksheet = workbook.add_worksheet(name)
    # XlsxWriter's own method misses sequences that share an underscore, such as "_x005F_x0041_".
    worksheet._escape_control_characters = _escape_text
    bold = workbook.add_format({"bold": True})
    date_format = workbook.add_format({"num_format": "yyyy-mm-dd"})
    datetime_format = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
    for index, column in enumerate(sheet.columns):
        worksheet.set_column(index, index, sheet.widths.get(column, _DEFAULT_WIDTH))
        worksheet.write_string(0, index, column.encode(errors="replace").decode(), bold)
    row_index = 0
    for row_index, values in enumerate(rows, 1):
        for index, value in enumerate(values):
            if isinstance(value, str):
                worksheet.write_string(row_index, index, value)
            elif isinstance(value, date):
                cell_format = datetime_format if isinstance(value, datetime) else date_format
                worksheet.write_datetime(row_index, index, value, cell_format)
            elif value is not None:
                worksheet.write(row_index, index, value)
    worksheet.freeze_panes(1, 0)
    worksheet.autofilter(0, 0, row_index, len(sheet.columns) - 1)


def _escape_text(value: str | float) -> str:
    """Return `value` with "_xHHHH_" for each control character, and each "_" that could start an escape."""
    return _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", str(value))


def _fits_cell(value: float | date) -> bool:
    if isinstance(value, int):
        return abs(value) < _MAX_EXACT_INTEGER
    if isinstance(value, float):
        # XlsxWriter writes 16 significant digits, and a float may need 17.
        return math.isfinite(value) and float(f"{value:.16G}") == value
    if isinstance(value, datetime) and (value.tzinfo or value.microsecond):
        return False
    return value.year > 1900
