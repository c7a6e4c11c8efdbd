"""Chooses the delimiter of a text file."""

from collections import Counter
from collections.abc import Sequence

from .dialect import Dialect
from .grid import format_sample
from .header import count_column_names, find_header
from .names import is_number_or_date
from .options import ReaderOptions

_NO_DELIMITER = "\x1f"  # the unit separator, for a file of one column
_DELIMITERS = "\t;,|"
_SAMPLE_COLUMNS, _SAMPLE_CELL_CHARS = 200, 300
_MIN_SPLIT_SHARE = 0.8  # of the rows, if no header shows the delimiter


def choose_dialect(lines: Sequence[str], options: ReaderOptions, delimiter: str | None) -> Dialect:
    """Return the dialect that gives the clearest header, and then the most rows of one width.

    Args:
        lines: The file's first lines.
        options: The user's options for the header.
        delimiter: The delimiter, if it is known.
    """
    ranks: dict[Dialect, tuple[bool, int, float]] = {}
    for candidate in delimiter or _DELIMITERS:
        rows = list(Dialect(candidate).split_rows(lines))[(options.header_row or 1) - 1 :]
        rows = [[cell[:_SAMPLE_CELL_CHARS] for cell in row[:_SAMPLE_COLUMNS]] for row in rows]
        if not any(text_rows := format_sample(rows)):
            continue
        header = find_header(text_rows, 0 if options.header_row and any(text_rows[0]) else None)
        first_row, rows = rows[header.start], list(filter(None, rows[header.start :]))
        if len(first_row) < 2:
            continue
        # A space after the delimiter marks prose ("Cheap, but loud"), unless the row is evidently a header.
        is_spaced = candidate != "\t" and all(cell.startswith(" ") for cell in first_row[1:])
        name_count = count_column_names(header.names)
        has_numbers = any(is_number_or_date(cell.strip()) for cell in rows[-1])
        is_evident = header.is_evident and not options.no_header
        is_evident &= not is_spaced or name_count > 1 or has_numbers
        split_share = sum(len(row) > 1 for row in rows) / len(rows)
        if header.start and (len(rows) < 2 or split_share < 0.5):
            is_evident, split_share = False, 0  # one review in a single column has this character
        if delimiter or is_evident or (split_share >= _MIN_SPLIT_SHARE and not is_spaced):
            widths = Counter(len(row) for row in rows if len(row) > 1)
            ranks[Dialect(candidate, is_spaced)] = (is_evident, name_count, max(widths.values()) / len(rows))
    return max(ranks, key=ranks.__getitem__, default=Dialect(delimiter or _NO_DELIMITER))
