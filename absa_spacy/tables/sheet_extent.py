"""Refuses a worksheet that would exhaust memory, before it is loaded.

calamine allocates the whole rectangle around a sheet's values, 32 bytes a cell, however few are filled.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile

from .limits import LimitError, check_column_count

MAX_SPARSE_CELLS = 5_000_000
MAX_CELLS_PER_VALUE = 20  # in a sheet with more than MAX_SPARSE_CELLS
MAX_COMPRESSION_RATIO = 200  # of a workbook's part with more than _LARGE_PART_BYTES
_LARGE_PART_BYTES = 50_000_000
_XLSX_VALUE = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)><(?!/)""")
# BIFF8's DIMENSIONS record: the first row, the row count, the first column and the column count.
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\x00\x00(...\x00).\x00(..)\x00\x00", re.DOTALL)
_XLS_VALUE_BYTES = 6  # the least that a value takes
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


@dataclass
class _Extent:
    row_count: int = 0
    column_count: int = 0
    value_count: int = 0


def check_archive(archive: ZipFile) -> None:
    """Raise LimitError if `archive`, an XLSX or ODS file, is too large to open.

    An ODS file is loaded whole, so all its sheets are checked here.
    """
    for part in archive.infolist():
        if part.file_size > max(_LARGE_PART_BYTES, MAX_COMPRESSION_RATIO * part.compress_size):
            raise LimitError(
                f"expands to more than {MAX_COMPRESSION_RATIO} times its size. Save the reviews as CSV."
            )
    if "content.xml" in archive.namelist():
        with archive.open("content.xml") as file:
            for sheet, extent in _measure_ods_sheets(file):
                _check_extent(sheet, extent)


def check_xlsx_sheet(archive: ZipFile, sheet: str) -> None:
    """Raise LimitError if the worksheet named `sheet` is too sparse or too wide. ODS is not checked here."""
    if "xl/workbook.xml" not in archive.namelist():
        return
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
    for element in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if element.get("name") == sheet:
            target = next(targets[value] for key, value in element.items() if key.endswith("}id"))
            with archive.open(str(PurePosixPath("/xl", target)).lstrip("/")) as file:
                _check_extent(sheet, _measure_xlsx_sheet(file))


def check_xls(content: bytes) -> None:
    """Raise LimitError if a sheet of the XLS file `content`, which is loaded whole, is too sparse."""
    for number, match in enumerate(_XLS_DIMENSIONS.finditer(content), 1):
        row_count, column_count = (int.from_bytes(field, "little") for field in match.groups())
        if row_count <= 2**16 and column_count <= 2**8:
            _check_extent(str(number), _Extent(row_count, column_count, len(content) // _XLS_VALUE_BYTES))


def _check_extent(sheet: str, extent: _Extent) -> None:
    if extent.row_count * extent.column_count > max(
        MAX_SPARSE_CELLS, MAX_CELLS_PER_VALUE * extent.value_count
    ):
        raise LimitError(
            f"has a nearly empty sheet, {sheet!r}, that extends to row {extent.row_count:,} and column "
            f"{extent.column_count:,}. The limit for such a sheet is {MAX_SPARSE_CELLS:,} cells. "
            "Delete the stray cells outside the table (Ctrl+End finds the last), or choose another --sheet."
        )
    check_column_count(extent.column_count)


def _measure_xlsx_sheet(file: IO[bytes]) -> _Extent:
    """Return the extent of the values in `file`. Its <dimension> is optional, and counts formatted blanks."""
    extent, overlap = _Extent(), b""
    for block in iter(partial(file.read, 2**20), b""):
        if references := _XLSX_VALUE.findall(overlap + block):
            columns, rows = map(set, zip(*references, strict=True))
            letters = max(columns, key=lambda letters: (len(letters), letters))
            column = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
            extent.column_count = max(extent.column_count, column)
            extent.row_count = max(extent.row_count, *map(int, rows))
            extent.value_count += len(references)
        overlap = block[-200:]
    return extent


def _measure_ods_sheets(file: IO[bytes]) -> Iterator[tuple[str, _Extent]]:
    extent, row_count = _Extent(), 0
    for _, element in ElementTree.iterparse(file):
        if element.tag == f"{_ODS_TABLE}table-row":
            row_count += int(element.get(f"{_ODS_TABLE}number-rows-repeated", 1))
            column_count = 0
            for cell in element:
                column_count += int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
                if cell.get(_ODS_VALUE_TYPE):
                    extent = _Extent(
                        row_count, max(extent.column_count, column_count), extent.value_count + 1
                    )
            element.clear()
        elif element.tag == f"{_ODS_TABLE}table":
            yield element.get(f"{_ODS_TABLE}name", ""), extent
            extent, row_count = _Extent(), 0
