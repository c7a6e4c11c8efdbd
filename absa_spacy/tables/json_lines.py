"""Reads and writes JSONL: an object, or a text, on each line."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TextIO

from . import json_document
from .columns import UNPARSED
from .json_stream import DECODER
from .nested import expand_records
from .rows import Cell, Row, format_cell
from .source import Source

_DOCUMENT_START = re.compile(r"\s*(\[\s*\{|[\[{]\s*$)")  # of a list of objects, or of indented JSON
_ENCODER = json.JSONEncoder(default=format_cell, allow_nan=False)


def read_rows(source: Source) -> Iterator[Row]:
    """Yield the records of `source`. A line that is not JSON becomes a row with a problem."""
    if _DOCUMENT_START.match(next(source.read_lines(), "")):
        return json_document.read_rows(source)
    rows = (_parse_line(line, number) for number, line in enumerate(source.read_lines(), 1) if line.strip())
    return expand_records(rows, source, source.options.records_path)


def write_rows(file: TextIO, rows: Iterable[Mapping[str, Cell]]) -> None:
    """Write each of `rows` to `file` as a line. NaN becomes null, and infinity the text "inf"."""
    for row in rows:
        try:
            line = _ENCODER.encode(row)
        except ValueError:
            lax_line = json.dumps(row, default=format_cell)
            line = json.dumps(
                json.loads(lax_line, parse_constant=lambda name: format_cell(float(name)) or None)
            )
        file.write(line + "\n")


def _parse_line(line: str, number: int) -> Row:
    try:
        return Row.from_value(DECODER.decode(line.rstrip().removesuffix(",")))
    except ValueError as error:
        problem = f"Line {number} is not valid JSON: {getattr(error, 'msg', error)}."
        return Row({UNPARSED: line.rstrip("\r\n")}, problem)
