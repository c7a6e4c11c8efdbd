"""Reads a file, or a directory of files, in any supported format as one table."""

import logging
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from ..core.errors import AbsaError
from .limits import DepthError, LimitError, check_cells, check_column_count
from .options import DEFAULT_OPTIONS, ReaderOptions
from .rows import Cells, Row, flatten_cells
from .source import GZIP_SUFFIX, Source
from .spool import Spool

logger = logging.getLogger(__name__)

WORK_DIRECTORY_SUFFIX = ".absa-partial"  # of the directory of an unfinished job
_WORD_SEPARATOR = re.compile(r"(?<=[^\W\d_])[\s_-]+(?=[^\W_])")  # unlike those of "_id" and "Q1_1"
_SAMPLE_ROWS = 2000
_TEXT_READERS = {
    ".csv": "delimited",
    ".tsv": "delimited",
    ".txt": "plain_text",
    ".json": "json_document",
    ".jsonl": "json_lines",
    ".ndjson": "json_lines",
    ".jsonlines": "json_lines",
}
_READERS = (
    _TEXT_READERS | dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbook") | {".parquet": "parquet"}
)
SUFFIXES = (*_READERS, GZIP_SUFFIX)
# The readers that each option applies to.
_OPTION_READERS = {
    "delimiter": ("delimited", "plain_text"),
    "sheet": ("workbook",),
    "records_path": ("json_document", "json_lines", "parquet"),
}


class Table:
    """An input's rows, on disk. All are read at once, so that a bad file fails before the analysis starts.

    Args:
        rows: The rows.
        name: What error messages call the input.
        sources: The files that `rows` are read from.

    Attributes:
        columns: The names of the top-level columns, as an ordered set.
        file_columns: The columns of each `Row.file`.
        ambiguities: As in `Source`, for all files.
        aliases: As in `Source`, for all files.
    """

    def __init__(self, rows: Iterable[Row], name: str, sources: Iterable[Source] = ()) -> None:
        self.name = name
        self.rows: Spool[Row] = Spool()
        self.columns: dict[str, None] = {}
        self.file_columns: dict[str | None, set[str]] = {}
        self._spellings: dict[str, str] = {}  # the first column with each normalized name
        for row in rows:
            if not row.cells.keys() <= self.columns.keys():
                row.cells = self._add_columns(row.cells)
            self.file_columns.setdefault(row.file, set()).update(row.cells)
            self.rows.append(row)
        self.ambiguities = [message for source in sources for message in source.ambiguities]
        self.aliases = {code: column for source in sources for code, column in source.aliases.items()}
        if not self.rows:
            raise AbsaError(" ".join([f"There are no rows in {name}.", *self.ambiguities[:1]]))

    def sample_rows(self) -> Iterator[Row]:
        """Yield a few thousand rows at most, at even intervals."""
        return islice(self.rows, 0, None, max(1, len(self.rows) // _SAMPLE_ROWS))

    def list_fields(self) -> list[str]:
        """Return the name of each scalar in the sample of rows. That of a nested one is dotted."""
        return list({name: None for row in self.sample_rows() for name, _ in flatten_cells(row.cells)})

    def _add_columns(self, cells: Cells) -> Cells:
        """Return `cells` with known spellings: names that differ only in case or spacing are one column."""
        renamed: Cells = {}
        for name, cell in cells.items():
            if name not in self.columns:
                known_name = self._spellings.setdefault(
                    _WORD_SEPARATOR.sub("", name.strip().casefold()), name
                )
                name = name if known_name in cells or known_name in renamed else known_name
                self.columns[name] = None
            renamed[name] = cell
        try:
            check_column_count(len(self.columns))
        except LimitError as error:
            raise AbsaError(f"{self.name} {error}") from None
        return renamed


def read_table(path: Path, options: ReaderOptions = DEFAULT_OPTIONS) -> Table:
    """Read a file, or all supported files in and below a directory, in the order of their paths.

    Args:
        path: The file or directory.
        options: The options for what is not evident.

    Returns:
        The table. Its cells have the types of their format, which in CSV is always text.

    Raises:
        AbsaError: The input is missing, invalid or past a limit.
    """
    if not path.exists():
        raise AbsaError(f"There is no file or directory {path}.")
    if not path.is_dir():
        return _read_single_file(Source(path, str(path), options))
    sources = {
        (name := file.relative_to(path).as_posix()): Source(file, str(file), options, f"{name}: ")
        for file in _list_files(path)
    }
    rows = (
        Row(row.cells, row.problem, name) for name, source in sources.items() for row in _read_rows(source)
    )
    return Table(rows, str(path), sources.values())


def read_lines(stream: BinaryIO, name: str, options: ReaderOptions = DEFAULT_OPTIONS) -> Table:
    """Read `stream` with `options`, as a .txt file is read. `name` is what error messages call it."""
    with TemporaryDirectory() as directory:
        path = Path(directory, "input.txt")
        try:
            with path.open("wb") as file:
                shutil.copyfileobj(stream, file)
        except OSError as error:
            raise AbsaError(f"Cannot copy {name} to {directory}: {error.strerror or error}.") from None
        return _read_single_file(Source(path, name, options))


def _read_single_file(source: Source) -> Table:
    if (reader := _get_reader(source.path)) is None:
        raise AbsaError(
            f"{source.name} is in no supported format. These are {', '.join(_READERS)}, "
            f"and the text formats compressed as {GZIP_SUFFIX}."
        )
    for option, readers in _OPTION_READERS.items():
        if getattr(source.options, option) is not None and reader not in readers:
            flag = "--" + option.replace("_", "-")
            raise AbsaError(f"{flag} does not apply to the format of {source.name}. Remove the option.")
    if not source.path.is_file():  # a pipe, which can be read only once
        with source.path.open("rb") as stream:
            return read_lines(stream, source.name, source.options)
    return Table(_read_rows(source), source.name, [source])


def _get_reader(path: Path) -> str | None:
    """Return the name of the module that reads `path`."""
    if path.suffix.lower() == GZIP_SUFFIX:
        return _TEXT_READERS.get(Path(path.stem).suffix.lower() or ".txt")
    return _READERS.get(path.suffix.lower() or ".txt")


def _read_rows(source: Source) -> Iterator[Row]:
    reader = import_module(f".{_get_reader(source.path)}", __package__)
    try:
        for row in reader.read_rows(source):
            check_cells(row.cells.values())
            yield row
    except RecursionError:
        raise AbsaError(f"{source.name} {DepthError()}") from None
    except LimitError as error:
        raise AbsaError(f"{source.name} {error}") from None
    except UnicodeError:
        raise AbsaError(
            f"{source.name} is not text in the encoding {source.encoding.removesuffix('-sig')}. "
            "Name its encoding with --encoding, such as cp1252 or utf-16. A workbook needs its own suffix."
        ) from None
    except (EOFError, zlib.error) as error:
        raise AbsaError(f"{source.name} is damaged or incomplete: {error}. Get a new copy.") from None
    except OSError as error:
        raise AbsaError(f"Cannot read {source.name}: {error.strerror or error}.") from None


def _list_files(directory: Path) -> list[Path]:
    """Return the supported files, without hidden files, Excel's lock files and those of unfinished jobs."""
    files = [
        path
        for path in sorted(directory.rglob("*"))
        if path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(directory).parts)
        and not any(part.endswith(WORK_DIRECTORY_SUFFIX) for part in path.parts)
    ]
    supported = [path for path in files if path.suffix and _get_reader(path)]
    if skipped := sorted(set(files).difference(supported)):
        logger.info(
            "Files in other formats that were skipped: %s, such as %s.", len(skipped), skipped[0].name
        )
    return supported
