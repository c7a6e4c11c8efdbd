"""Converts a grid of cells, as in a CSV file or a worksheet, to rows with named columns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

from ..core.errors import AbsaError
from .columns import UNPARSED
from .header import Header, find_header
from .limits import check_column_count
from .names import format_names
from .rows import Cell, Row, format_cell, make_unique_name
from .source import Source

SAMPLE_ROWS = 100


def format_sample(rows: Iterable[Sequence[Cell]]) -> list[list[str]]:
    """Return `rows` as stripped text, without each row's trailing blank cells."""
    return [[format_cell(cell).strip() for cell in row[: _get_width(row)]] for row in rows]


class Grid:
    """The cells of a file or a worksheet, split into a header and data.

    Args:
        rows: The cells of each row, from row 1.
        source: The file, with the user's options.

    Attributes:
        header: The header, or None if every cell is blank.
        sample: The first rows of data, as text.
    """

    def __init__(self, rows: Iterable[Sequence[Cell]], source: Source) -> None:
        self._source = source
        self._remaining_rows = iter(rows)
        header_row = source.options.header_row
        self._first_rows = list(islice(self._remaining_rows, header_row or 0))
        for row in self._remaining_rows:
            self._first_rows.append(row)
            if _get_width(row):
                break
        self._first_rows += islice(self._remaining_rows, SAMPLE_ROWS)
        self._text_rows = format_sample(self._first_rows)
        width = max(map(len, self._text_rows), default=0)
        check_column_count(width)
        self.header: Header | None = None
        if width and source.options.no_header:
            # The most frequent width, since an unquoted delimiter widens a row.
            self.header = Header(
                0, 0, [""] * Counter(map(len, filter(None, self._first_rows))).most_common()[0][0]
            )
        elif width and header_row is None:
            self.header = find_header(self._text_rows)
        elif header_row and any(self._text_rows[header_row - 1 : header_row]):
            self.header = find_header(self._text_rows, header_row - 1)
        self.sample = self._text_rows[self.header.end if self.header else 0 :]

    def read_rows(self) -> Iterator[Row]:
        """Yield the rows of data, and log the rows that are skipped."""
        if not (header := self.header):
            if any(self.sample):
                raise AbsaError(
                    f"{self._source.name} has nothing in row {self._source.options.header_row}. "
                    "Give --header-row the number of the row of column names."
                )
            return
        cell_count = max(len(header.names), len(self._first_rows[header.start]) if header.end else 0)
        names = _make_names([*header.names, *repeat("", cell_count - len(header.names))])
        column_count = max([len(header.names), *(min(len(row), cell_count) for row in self.sample)])
        self._report_header(header, names)
        header_rows = [_normalize_row(row) for row in self._text_rows[header.start : header.end] if row]
        header_starts = {row[0] for row in header_rows}
        skipped_count = short_count = 0
        for cells in chain(self._first_rows[header.end :], self._remaining_rows):
            width = _get_width(cells)
            is_header = width and _normalize_cell(cells[0]) in header_starts
            # In a table of one column, a blank cell is an empty review.
            if (
                not cells
                or (not width and column_count > 1)
                or (is_header and _normalize_row(cells[:width]) in header_rows)
            ):
                skipped_count += 1
                continue
            row = Row(dict(zip(names[:column_count], chain(cells, repeat(None)), strict=False)))
            short_count += len(cells) < len(header.names)
            if width > cell_count:
                row.cells[make_unique_name(UNPARSED, row.cells)] = format_cell(list(cells[cell_count:width]))
                row.problem = f"The row has {width} cells and the header {cell_count}. Is a quote missing?"
            elif width > column_count:
                extra_cells = zip(names[column_count:], cells[column_count:], strict=False)
                row.cells |= {name: cell for name, cell in extra_cells if cell not in (None, "")}
            yield row
        if skipped_count:
            self._source.log_info(
                f"Blank rows and repeats of the header that were skipped: {skipped_count:,}."
            )
        if short_count:
            message = f"Rows with fewer cells than the header: {short_count:,}. Their last columns are empty."
            self._source.log_warning(message)

    def _report_header(self, header: Header, names: list[str]) -> None:
        source = self._source
        source.aliases |= {code: names[index] for code, index in header.aliases.items()}
        if title_count := sum(map(any, self._text_rows[: header.start])):
            source.log_info(
                f"Rows above the header that were skipped: {title_count:,}. "
                f"The header is row {header.start + 1}. Use --header-row to choose another."
            )
        if header.end - header.start > 1:
            source.log_info(f"Reading rows {header.start + 1} to {header.end} as the header of a survey.")
        if not header.is_evident:
            source.ambiguities.append(
                f"It is not evident whether {source.name} has a header. Row {header.start + 1} is "
                f"{format_names(header.names)}. Add --no-header if that is a review, or --header-row "
                "with the number of the row of column names. For wrongly split columns, add --delimiter."
            )


def _make_names(labels: list[str]) -> list[str]:
    """Return a distinct name for each of `labels`."""
    names: dict[str, None] = {}
    counts: Counter[str] = Counter()
    for number, label in enumerate(labels, 1):
        name = label or f"column_{number}"
        counts[name] += 1
        names[make_unique_name(name if counts[name] == 1 else f"{name}_{counts[name]}", names)] = None
    return list(names)


def _normalize_cell(cell: Cell) -> str:
    return format_cell(cell).strip().casefold()


def _normalize_row(cells: Sequence[Cell]) -> list[str]:
    return list(map(_normalize_cell, cells))


def _get_width(cells: Sequence[Cell]) -> int:
    """Return the number of cells up to the last one that is not blank."""
    width = len(cells)
    while width and (cells[width - 1] is None or not format_cell(cells[width - 1]).strip()):
        width -= 1
    return width
