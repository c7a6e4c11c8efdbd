"""The limits on an input's size, and the errors for an input that exceeds them."""

from collections.abc import Collection

MAX_DEPTH = 100
MAX_CELL_CHARS = 10_000_000
MAX_COLUMNS = 10_000
MAX_ROW_LINES = 100_000  # of a row in a delimited file


class LimitError(Exception):
    """The input exceeds a limit. The message continues a sentence that starts with the input's name."""


class DepthError(LimitError):
    def __init__(self) -> None:
        super().__init__(f"has values nested more than {MAX_DEPTH} levels deep. Remove or flatten them.")


def check_cell_length(char_count: int) -> None:
    """Raise LimitError if `char_count` exceeds MAX_CELL_CHARS."""
    if char_count > MAX_CELL_CHARS:
        raise LimitError(
            f"has a cell or line of more than {MAX_CELL_CHARS:,} characters. Split or remove it."
        )


def check_column_count(column_count: int) -> None:
    """Raise LimitError if `column_count` exceeds MAX_COLUMNS."""
    if column_count > MAX_COLUMNS:
        raise LimitError(f"has more than {MAX_COLUMNS:,} columns. Delete those that are not needed.")


def check_cells(cells: Collection[object], depth: int = 1) -> None:
    """Raise LimitError if one of `cells`, which lie at the level `depth`, is too long or too deep."""
    if depth > MAX_DEPTH:
        raise DepthError
    for cell in cells:
        if isinstance(cell, str):
            check_cell_length(len(cell))
        elif isinstance(cell, list | dict):
            check_cells(cell.values() if isinstance(cell, dict) else cell, depth + 1)
