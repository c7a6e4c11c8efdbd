"""Recognizes a table that one JSON object holds by column or by key, as pandas and databases save it."""

from collections.abc import Iterable, Sequence

from .json_stream import load_spools
from .names import is_column_name, is_review_name
from .rows import Cell, Cells, make_unique_name
from .spool import Spool

_INDEX = "index"


def extract_frame_records(frame: Cells) -> list[Cells] | None:
    """Return the records in `frame`, or None if it is not evidently such a table."""
    values = list(frame.values())
    lists = [value for value in values if isinstance(value, list | Spool)]
    match frame:
        case {"columns": list(names), "data": list() | Spool() as rows} if all(
            isinstance(row, list) and len(row) == len(names) for row in rows
        ):
            labels = [str(name.get("name") if isinstance(name, dict) else name) for name in names]
            records = [dict(zip(labels, row, strict=True)) for row in rows]
            keys = load_spools(frame.get(_INDEX))
            return _add_keys(keys, records) if isinstance(keys, list) and len(keys) == len(rows) else records
    if len(lists) == len(values) > 1 and len(set(map(len, lists))) == 1 and any(map(is_column_name, frame)):
        if any(isinstance(cell, dict | list) for cells in lists for cell in cells):
            return None
        return [dict(zip(frame, row, strict=True)) for row in zip(*lists, strict=True)]
    objects = [value for value in values if isinstance(value, dict)]
    if not objects or len(objects) < len(values):
        return None
    outer_keys, inner_keys = list(frame), list({key: None for value in objects for key in value})
    if len(objects) == 1 and any(isinstance(cell, list | dict | Spool) for cell in objects[0].values()):
        return None  # a wrapper, such as "data"
    if len(objects) > 1 and len(inner_keys) == sum(map(len, objects)):
        return None  # parts that share no key, such as "data" and "meta"
    if _are_row_keys(outer_keys, inner_keys):
        return _add_keys(
            outer_keys, ({key: load_spools(cell) for key, cell in row.items()} for row in objects)
        )
    if _are_row_keys(inner_keys, outer_keys):
        columns = dict(zip(outer_keys, objects, strict=True))
        records = [
            {name: load_spools(cells.get(key)) for name, cells in columns.items()} for key in inner_keys
        ]
        return _add_keys(inner_keys, records)
    return None


def _are_row_keys(keys: list[str], other_keys: list[str]) -> bool:
    return bool(keys) and (all(map(str.isdigit, keys)) or any(map(is_review_name, other_keys)))


def _add_keys(keys: Sequence[Cell], records: Iterable[Cells]) -> list[Cells]:
    """Add `keys` as a column, unless they only number the records."""
    if all(str(key) == str(number) for number, key in enumerate(keys)):
        return list(records)
    return [{make_unique_name(_INDEX, row): key} | row for key, row in zip(keys, records, strict=True)]
