"""Reads and writes CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

from .dialect_detection import choose_dialect
from .grid import SAMPLE_ROWS, Grid
from .rows import Cell, Row, format_cell
from .source import Source

_SAMPLE_CHARS = 2**20
_EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?\W*', re.IGNORECASE)
# A signed number is no formula. Leading apostrophes match, so that adding one is reversible.
_FORMULA = re.compile(r"(?![+-][\d.,]+\Z)'*(?:[\t\r]|\s*[=+\-@])")


def read_grid(source: Source) -> Grid:
    """Return the cells of the delimited file `source`, all as text."""
    lines = source.read_lines()
    sample, char_count = [], 0
    for line in islice(lines, 3 * SAMPLE_ROWS + (source.options.header_row or 0)):
        sample.append(line)
        if (char_count := char_count + len(line)) > _SAMPLE_CHARS:
            break
    delimiter = source.options.delimiter
    if sample and (hint := _EXCEL_HINT.fullmatch(sample[0])):
        delimiter, sample = delimiter or hint[1], sample[1:]
    dialect = choose_dialect(sample, source.options, delimiter)
    return Grid(dialect.split_rows(chain(sample, lines), source), source)


def read_rows(source: Source) -> Iterator[Row]:
    """Yield the rows of the delimited file `source`."""
    return read_grid(source).read_rows()


def write_rows(path: Path, names: Sequence[str], rows: Iterable[Mapping[str, Cell]]) -> None:
    """Write the columns `names` of `rows` to `path`, as CSV in which no cell is a formula."""
    # Excel needs the byte-order mark to read UTF-8.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_escape_formula, names))
        writer.writerows(map(_escape_formula, map(row.get, names)) for row in rows)


def unescape_formula(cell: Cell) -> Cell:
    """Return `cell` without the apostrophe that `write_rows` puts before a formula."""
    return cell[1:] if isinstance(cell, str) and cell.startswith("'") and _FORMULA.match(cell) else cell


def _escape_formula(value: Cell) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return "'" + value if _FORMULA.match(value) else value
    return format_cell(value)
