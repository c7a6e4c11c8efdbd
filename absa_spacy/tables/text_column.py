"""Chooses the columns of a table that hold the reviews."""

from collections.abc import Sequence

from ..core.errors import AbsaError
from .columns import UNPARSED
from .evident_column import LIST_INDEX, LIST_REMEDY, find_evident_column
from .names import (
    format_names,
    normalize_name,
)
from .rows import find_outer_path, flatten_cells, get_cell
from .table import Table


def choose_text_columns(table: Table, names: Sequence[str] = ()) -> list[str]:
    """Return the names of the columns of reviews, which may be dotted.

    Args:
        table: The input.
        names: The columns that the user named. Without any, the evident column is taken, and logged.

    Raises:
        AbsaError: A column is missing, or none is evident. The message lists the candidates.
    """
    chosen = list(dict.fromkeys(resolve_column(table, name) for name in names)) or [
        find_evident_column(table)
    ]
    for name in chosen if names else ():
        cells = [cell for row in table.sample_rows() if (cell := get_cell(row.cells, name)) is not None]
        if cells and all(isinstance(cell, list | dict) for cell in cells):
            fields = dict.fromkeys(field for cell in cells for field, _ in flatten_cells(cell, name))
            raise AbsaError(
                f"The column {name!r} of {table.name} holds lists or objects. Give --text-column one of "
                f"its fields, {format_names(fields)}, or choose a list of reviews with --records-path."
            )
    for file, columns in table.file_columns.items():
        is_present = any(find_outer_path(name, columns) is not None for name in chosen)
        if not is_present and columns != {UNPARSED}:
            raise AbsaError(
                f"{file} has no column {format_names(chosen)}. Its columns are "
                f"{format_names(sorted(columns))}. Give --text-column once for each name that the files use."
            )
    return chosen


def resolve_column(table: Table, name: str) -> str:
    """Return the column of `table` that `name` means: in any letter case, dotted, or as a question's code.

    Raises:
        AbsaError: No column matches, or several do.
    """
    if name in table.columns:
        return name
    columns = dict.fromkeys(table.list_fields())
    spellings = {column: column for column in table.columns | columns}
    for normalize in (str, lambda text: text.strip().casefold(), normalize_name):
        for candidates in (spellings, table.aliases):
            matches = [column for key, column in candidates.items() if normalize(key) == normalize(name)]
            if len(matches) == 1 and matches[0] in spellings:
                return matches[0]
    if "." in name and any(get_cell(row.cells, name) is not None for row in table.rows):
        return name
    remedies = table.ambiguities[:1]
    if any(map(LIST_INDEX.search, columns)):
        remedies.append(LIST_REMEDY)
    raise AbsaError(
        " ".join(
            [f"{table.name} has no column {name!r}. Its columns are {format_names(columns)}.", *remedies]
        )
    )
