"""Reads and writes Parquet with DuckDB, which takes 40 MB and so is imported only when it is used."""

import glob
import json
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import AbsaError
from .nested import expand_records
from .rows import Cell, Row, format_cell
from .source import Source

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_TEXT = "VARCHAR"
_MAX_DECIMAL_DIGITS = 38
_SQL_TYPES = {bool: "BOOLEAN", int: "BIGINT", float: "DOUBLE", date: "DATE", time: "TIME"}
_COMMON_TYPES = {frozenset({"BIGINT", "DOUBLE"}): "DOUBLE", frozenset({"DATE", "TIMESTAMP"}): "TIMESTAMP"}
_ENCODER = json.JSONEncoder(ensure_ascii=False, default=format_cell)


def read_rows(source: Source) -> Iterator[Row]:
    """Yield the rows of `source`, with their types."""
    return expand_records(_read_records(source.path), source, source.options.records_path)


def _read_records(path: Path) -> Iterator[Row]:
    with _open_database(lambda cause: AbsaError(f"{path} cannot be read as Parquet: {cause}")) as database:
        database.execute("FROM read_parquet(?, hive_partitioning = false)", [_escape_path(path)])
        names = [name for name, *_ in database.description]
        while chunk := database.fetchmany(1000):
            yield from (Row(dict(zip(names, cells, strict=True))) for cells in chunk)


def infer_column_types(rows: Iterable[Mapping[str, Cell]]) -> dict[str, str]:
    """Return for each column of `rows` an SQL type that holds all its values exactly, or else text."""
    value_types: defaultdict[str, set[str]] = defaultdict(set)
    inexact_as_double: set[str] = set()
    decimal_digits: dict[str, tuple[int, int]] = {}  # before and after the point
    for row in rows:
        for name, value in row.items():
            if value is not None:
                value_types[name].add(_get_sql_type(value))
            if isinstance(value, int) and abs(value) > 2**53:
                inexact_as_double.add(name)
            elif isinstance(value, Decimal) and value.is_finite():
                whole, scale = decimal_digits.get(name, (0, 0))
                decimal_digits[name] = (
                    max(whole, value.adjusted() + 1),
                    max(scale, -int(value.as_tuple().exponent)),
                )

    def choose_type(name: str, types: set[str]) -> str:
        if types == {"DECIMAL"} and sum(decimal_digits[name]) <= _MAX_DECIMAL_DIGITS:
            return f"DECIMAL({_MAX_DECIMAL_DIGITS}, {decimal_digits[name][1]})"
        if len(types) == 1 and types != {"DECIMAL"}:
            return types.pop()
        return _TEXT if name in inexact_as_double else _COMMON_TYPES.get(frozenset(types), _TEXT)

    return {name: choose_type(name, types) for name, types in value_types.items()}


def write_rows(
    path: Path, names: Iterable[str], types: Mapping[str, str], rows: Iterable[Mapping[str, Cell]]
) -> None:
    """Write the columns `names` of `rows` to `path`. `types` has their SQL types, and the default is text."""
    columns = {name: types.get(name, _TEXT) for name in names}
    # Each row is passed as a JSON list, so that no column's name or value is ever read as SQL.
    fields = ", ".join(
        f"cells[{number}]::{sql_type} AS {_quote_identifier(name)}"
        for number, (name, sql_type) in enumerate(columns.items(), 1)
    )
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as directory:
        staging_path, max_line_length = Path(directory, "rows"), 0
        with staging_path.open("w", encoding="utf-8", errors="replace") as file:
            for row in rows:
                max_line_length = max(
                    max_line_length, file.write(_ENCODER.encode({"cells": [*map(row.get, columns)]}) + "\n")
                )
        source = (
            "read_json($source, format = 'newline_delimited', columns = {cells: 'VARCHAR[]'}, "
            f"hive_partitioning = false, maximum_object_size = {max(2**21, 4 * max_line_length)})"
        )
        with _open_database(OSError) as database:
            database.execute(
                f"COPY (SELECT {fields} FROM {source}) TO $target (FORMAT parquet, ROW_GROUP_SIZE 2048)",
                {"source": _escape_path(staging_path), "target": str(path.absolute())},
            )


@contextmanager
def _open_database(make_error: Callable[[str], Exception]) -> Iterator[DuckDBPyConnection]:
    import duckdb

    offline = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    try:
        with duckdb.connect(config={**offline, "threads": 1, "temp_directory": ""}) as database:
            yield database.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
    except duckdb.Error as error:
        raise make_error(str(error)) from None


def _escape_path(path: Path) -> str:
    """Return `path` for DuckDB, which interprets a path as a glob pattern."""
    return glob.escape(str(path.absolute()))


def _quote_identifier(name: str) -> str:
    return '"' + (name.replace('"', '""').replace("\0", "") or "unnamed") + '"'


def _get_sql_type(value: Cell) -> str:
    if isinstance(value, datetime):
        return "TIMESTAMPTZ" if value.tzinfo else "TIMESTAMP"
    if isinstance(value, Decimal) and value.is_finite():
        return "DECIMAL"
    if isinstance(value, time) and value.tzinfo:
        return _TEXT
    if isinstance(value, int) and value.bit_length() > 63:
        return _TEXT
    return _SQL_TYPES.get(type(value), _TEXT)
