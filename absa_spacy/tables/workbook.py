"""Reads XLSX, XLSM, XLS and ODS workbooks, with calamine."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from itertools import islice, zip_longest
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile, is_zipfile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ..core.errors import AbsaError
from .columns import SHEET, has_result_columns
from .grid import Grid
from .names import PROSE_WORDS, count_words, format_names, is_question, is_review_name, normalize_name
from .rows import Cell, Row, format_cell, make_unique_name
from .sheet_extent import check_archive, check_xls, check_xlsx_sheet
from .source import Source
from .xlsx_writer import OVERFLOW_CHARS, OVERFLOW_MARKER, OVERFLOW_SHEET


def read_rows(source: Source) -> Iterator[Row]:
    """Yield the rows of the sheet in the options, or else of the main sheet and those with its header."""
    sheets = _load_sheets(source)
    overflow = _read_overflow(sheets.pop(OVERFLOW_SHEET)) if OVERFLOW_SHEET in sheets else {}
    grids = {name: Grid(_read_cells(sheet, overflow), source) for name, sheet in sheets.items()}
    grids = {name: grid for name, grid in grids.items() if grid.header} or grids
    if not grids:
        return
    # The output of `absa analyze` also lists its reviews on a second sheet, without the user's corrections.
    result_sheet = next(
        (name for name, grid in grids.items() if grid.header and has_result_columns(grid.header.names)), None
    )
    is_result_file = result_sheet is not None
    main_sheet = result_sheet or _choose_main_sheet(sheets, grids, source)
    chosen = [name for name, grid in grids.items() if _get_names(grid) == _get_names(grids[main_sheet])]
    if not is_result_file and len(grids) > 1:
        skipped = [name for name in grids if name not in chosen]
        remainder = f", and not {format_names(skipped)}" if skipped else ""
        source.log_info(f"Reading the sheets {format_names(chosen)}{remainder}. Use --sheet to choose one.")
    for name in chosen:
        for row in grids[name].read_rows():
            if len(chosen) > 1 and not is_result_file:
                row.cells[make_unique_name(SHEET, row.cells)] = name
            yield row


def _load_sheets(source: Source) -> dict[str, CalamineSheet]:
    """Return the sheets that may be read and are not empty, by name."""
    try:
        with ZipFile(source.path) if is_zipfile(source.path) else nullcontext() as archive:
            if archive:
                check_archive(archive)
            else:
                check_xls(source.path.read_bytes())
            with source.path.open("rb") as file:
                workbook = CalamineWorkbook.from_filelike(file)
            sheets = {}
            for name in _list_sheets(workbook, source):
                if archive:
                    check_xlsx_sheet(archive, name)
                sheets[name] = workbook.get_sheet_by_name(name, load_merged_cells=False)
    except PasswordError:
        raise AbsaError(f"{source.name} is protected by a password. Save a copy without it.") from None
    except (CalamineError, BadZipFile, ParseError, KeyError, ValueError) as error:
        raise AbsaError(
            f"{source.name} cannot be read as a workbook: {error}. "
            "Open it in a spreadsheet program, and save it as .xlsx or .csv."
        ) from None
    return {name: sheet for name, sheet in sheets.items() if sheet.height}


def _list_sheets(workbook: CalamineWorkbook, source: Source) -> list[str]:
    names, requested = workbook.sheet_names, source.options.sheet
    if requested is None:
        worksheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        if hidden := [sheet.name for sheet in worksheets if sheet.visible != SheetVisibleEnum.Visible]:
            source.log_info(
                f"Hidden sheets that were skipped: {format_names(hidden)}. Use --sheet to read one."
            )
        return [sheet.name for sheet in worksheets if sheet.name not in hidden]
    by_key = {str(number): name for number, name in enumerate(names, 1)}
    by_key |= {name.strip().casefold(): name for name in names}
    if (name := by_key.get(str(requested).strip().casefold())) is None:
        raise AbsaError(
            f"{source.name} has no sheet {requested!r}. Give --sheet one of {format_names(names)}."
        )
    return [name, OVERFLOW_SHEET] if OVERFLOW_SHEET in names else [name]


def _choose_main_sheet(sheets: Mapping[str, CalamineSheet], grids: Mapping[str, Grid], source: Source) -> str:
    """Return the longest of the sheets that have prose or a column named like a review."""
    named = [
        name
        for name, grid in grids.items()
        if grid.header and any(is_review_name(cell) or is_question(cell) for cell in grid.header.names)
    ]
    candidates = [name for name, grid in grids.items() if name in named or _has_prose(grid)] or list(grids)
    main_sheet = max(candidates, key=lambda name: sheets[name].height)
    if named and main_sheet not in named:
        source.ambiguities.append(
            f"It is not evident which sheet of {source.name} holds the reviews. "
            f"Choose with --sheet from {format_names(candidates)}."
        )
    return main_sheet


def _has_prose(grid: Grid) -> bool:
    columns = ([count_words(cell) for cell in cells if cell] for cells in zip_longest(*grid.sample))
    return any(sum(counts) >= PROSE_WORDS * len(counts) > 0 for counts in columns)


def _get_names(grid: Grid) -> list[str] | None:
    return sorted(map(normalize_name, grid.header.names)) if grid.header else None


def _read_cells(sheet: CalamineSheet, overflow: Mapping[int, str]) -> Iterator[list[Cell]]:
    """Yield each row from row 1, without the empty columns to the left of the table."""

    def restore_value(cell: Cell) -> Cell:
        if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
            return int(cell)
        if overflow and isinstance(cell, str) and (marker := OVERFLOW_MARKER.match(cell, OVERFLOW_CHARS)):
            return cell[:OVERFLOW_CHARS] + overflow.get(int(marker[1]), marker[0])
        return cell.value if isinstance(cell, CellError) else cell

    for cells in sheet.iter_rows(preserve_errors=True, empty_as_none=True):
        yield [None if cell is None else restore_value(cell) for cell in cells[-sheet.width :]]


def _read_overflow(sheet: CalamineSheet) -> dict[int, str]:
    pieces: defaultdict[int, list[str]] = defaultdict(list)
    for number, *cells in islice(_read_cells(sheet, {}), 1, None):
        if isinstance(number, int):
            pieces[number] += map(format_cell, cells[:1])
    return {number: "".join(texts) for number, texts in pieces.items()}
