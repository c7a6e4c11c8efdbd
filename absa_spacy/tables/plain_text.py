"""Reads a text file: one text a line, unless it is evidently a table or JSON."""

import re
from collections.abc import Iterator
from itertools import islice

from . import json_lines
from .columns import TEXT
from .delimited import read_grid
from .grid import Grid
from .limits import LimitError
from .names import format_names, is_column_name, is_review_name
from .rows import Row
from .source import Source

_JSON_START = re.compile(r'[\[\s]*\{\s*"[^"]*"\s*:')


def read_rows(source: Source) -> Iterator[Row]:
    """Yield the rows of `source`. Outside a table each line is a row, even a blank one."""
    options = source.options
    if options.delimiter or options.header_row:
        return read_grid(source).read_rows()
    if not options.no_header:
        if _JSON_START.match("".join(islice(source.read_lines(), 3))):
            return json_lines.read_rows(source)
        if grid := _find_table(source):
            return grid.read_rows()
    return (Row({TEXT: line.rstrip("\r\n")}) for line in source.read_lines())


def _find_table(source: Source) -> Grid | None:
    try:
        grid = read_grid(source)
    except LimitError:  # the commas of a long text are no columns
        return None
    if not (header := grid.header) or not header.is_evident:
        return None
    rows = list(filter(None, grid.sample))
    if len(header.names) == 1:
        is_table = header.start == 0 and (header.end > 1 or is_review_name(header.names[0]))
    else:
        has_tabs = any("\t" in line for line in islice(source.read_lines(), header.start, header.end))
        # Other delimiters are usual in prose, so they need column names, or several regular columns.
        is_named = 2 * sum(map(is_column_name, header.names)) > len(header.names)
        is_regular = max(map(len, rows), default=0) == len(header.names) > 2
        is_table = (has_tabs or is_named or is_regular) and 2 * sum(len(row) > 1 for row in rows) >= len(rows)
    if is_table:
        source.log_info(
            f"Reading a table with the columns {format_names(header.names)}. "
            "Add --no-header to read each line as a text."
        )
    return grid if is_table else None
