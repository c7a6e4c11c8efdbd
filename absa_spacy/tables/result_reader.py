"""Reads the output of `absa analyze` back, also after its rows were sorted, corrected or deleted."""

import logging
import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

from ..core.errors import AbsaError
from . import columns as c
from .delimited import unescape_formula
from .result_cells import KNOWN_POLARITIES, RowCells, parse_integer
from .result_corrections import ReviewRows, split_joined_reviews
from .result_records import parse_record
from .result_types import ReviewResult, SentenceFinder
from .rows import Row, format_cell
from .table import Table

logger = logging.getLogger(__name__)

_REQUIRED_RECORD_KEYS = {c.ROW, c.TEXT, c.ASPECTS, c.CATEGORIES, c.STATUS}


class RowGroup(NamedTuple):
    """One review's rows, with their cells as they were before writing."""

    row: int
    rows: list[RowCells]
    is_legacy: bool  # whether the table has the columns and the correction rules of release 0.1.0


def is_result_table(table: Table) -> bool:
    """Return whether `absa analyze` wrote `table`. Raise AbsaError if it wrote only some of its files."""
    answers = {
        columns >= _REQUIRED_RECORD_KEYS or c.has_result_columns(columns)
        for columns in table.file_columns.values()
    }
    if len(answers) > 1:
        raise AbsaError(f"{table.name} holds both reviews and the output of absa analyze. Name one file.")
    return answers.pop()


def read_saved_results(table: Table, find_sentence: SentenceFinder | None = None) -> Iterator[ReviewResult]:
    """Yield one result for each review in `table`, in the order of the `row` column.

    Args:
        table: The output of `absa analyze`.
        find_sentence: Gives the sentence of a statement that is not in its row's `sentence`.
    """
    unknown_polarities: Counter[str] = Counter()
    for row_number, rows, is_legacy in group_review_rows(table):
        try:
            if _is_record(rows[0]):
                results = [parse_record(record) for record in rows]
            else:
                results = [ReviewRows(rows, is_legacy=is_legacy, find_sentence=find_sentence).build_result()]
        except ValueError as error:
            raise AbsaError(
                f"In {table.name}, the review with row number {row_number} is not as absa analyze "
                f"writes it: {error}"
            ) from None
        for result in results:
            polarities = (statement.polarity for statement in result.statements)
            unknown_polarities.update(name for name in polarities if name not in KNOWN_POLARITIES)
            yield result
    for name, count in unknown_polarities.most_common():
        logger.warning("Statements whose polarity %r is neither praise nor a complaint: %d.", name, count)


def group_review_rows(table: Table) -> Iterator[RowGroup]:
    """Yield the rows of each review in `table`, by file and then by the `row` column."""
    current_files = {
        file
        for file, columns in table.file_columns.items()
        if set(map(str.lower, columns)) >= {c.KIND, c.REVIEW_POLARITY}
    }
    try:
        # The database is a temporary file, so that sorting takes little memory.
        with closing(sqlite3.connect("")) as database:
            database.execute("CREATE TABLE rows (file, number, cells)")
            for row in table.rows:
                row_number, cells = _decode_row(row, table.name)
                database.execute(
                    "INSERT INTO rows VALUES (?, ?, ?)", (row.file, row_number, pickle.dumps(cells))
                )
                if row.file not in current_files and _has_current_details(cells):
                    current_files.add(row.file)
            ordered_rows = database.execute("SELECT * FROM rows ORDER BY file, number, rowid")
            for (file, row_number), group in groupby(ordered_rows, key=lambda stored: stored[:2]):
                rows = [_normalize_names(pickle.loads(cells), file in current_files) for *_, cells in group]
                for review_rows in [rows] if _is_record(rows[0]) else split_joined_reviews(rows):
                    yield RowGroup(row_number, review_rows, file not in current_files)
    except sqlite3.OperationalError as error:
        raise AbsaError(
            f"Cannot sort {table.name} in a temporary file: {error}. Free some disk space, or set TMPDIR."
        ) from None


def _has_current_details(cells: RowCells) -> bool:
    """Return whether `cells` are newer than release 0.1.0, even if the column `kind` was deleted."""
    return format_cell(cells.get(c.DETAILS)).startswith('{"kind"')


def _decode_row(row: Row, table_name: str) -> tuple[int, RowCells]:
    cells = row.cells
    if (row.file or table_name).lower().removesuffix(".gz").endswith(".csv"):
        cells = {str(unescape_formula(name)): unescape_formula(cell) for name, cell in cells.items()}
    try:
        if row.problem:
            raise ValueError(row.problem)
        return parse_integer(cells if c.ROW in cells else _normalize_names(cells, False), c.ROW), cells
    except ValueError as error:
        raise AbsaError(f"A row of {table_name} is not as absa analyze writes it: {error}") from None


def _normalize_names(cells: RowCells, is_current: bool) -> RowCells:
    """Return `cells` with the names of the output columns in lower case."""
    if _is_record(cells):
        return cells
    reserved = c.TABLE_COLUMNS if is_current else c.LEGACY_TABLE_COLUMNS
    return {name.lower() if name.lower() in reserved else name: cell for name, cell in cells.items()}


def _is_record(cells: RowCells) -> bool:
    """Return whether `cells` is a line of JSONL, which holds a whole review."""
    return isinstance(cells.get(c.ASPECTS), list)
