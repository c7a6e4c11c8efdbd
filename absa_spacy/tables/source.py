"""One input file, as the reader of each format receives it."""

import codecs
import gzip
import io
import logging
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, filterfalse
from pathlib import Path

from .limits import MAX_CELL_CHARS, check_cell_length
from .options import ReaderOptions

logger = logging.getLogger(__name__)

GZIP_SUFFIX = ".gz"
_BLOCK_BYTES = 2**16
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


@dataclass
class Source:
    """A file with its options, and what its reader found besides rows.

    Attributes:
        path: The file, which may be compressed with gzip.
        name: What error messages call the file.
        options: The user's options.
        log_prefix: What precedes each log message: the file's name, if it is one of a directory.
        ambiguities: Error messages for decisions that were not evident. Naming a text column confirms them.
        aliases: Maps a survey's question code, such as "Q2", to the name of its column.
    """

    path: Path
    name: str
    options: ReaderOptions
    log_prefix: str = ""
    ambiguities: list[str] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)

    def log_info(self, message: str) -> None:
        """Log `message`, which tells the user what the reader decided or skipped."""
        logger.info("%s%s", self.log_prefix, message)

    def log_warning(self, message: str) -> None:
        """Log `message`, which tells the user of rows that may be misread."""
        logger.warning("%s%s", self.log_prefix, message)

    def open_binary(self) -> io.BufferedReader | gzip.GzipFile:
        """Open the file, decompressed."""
        return gzip.open(self.path) if self.path.suffix.lower() == GZIP_SUFFIX else self.path.open("rb")

    def open_text(self) -> io.TextIOWrapper:
        """Open the file in its encoding, with its line ends unchanged."""
        return io.TextIOWrapper(self.open_binary(), self.encoding, newline="")

    def read_lines(self) -> Iterator[str]:
        """Yield the lines, with their line ends. Concatenated files may have a byte-order mark on any."""
        with self.open_text() as file:
            for line in iter(partial(file.readline, MAX_CELL_CHARS + 1), ""):
                check_cell_length(len(line))
                yield line.removeprefix("\ufeff")

    @cached_property
    def encoding(self) -> str:
        """The codec that `options.encoding` names, or else the one that chardet detects."""
        encoding = codecs.lookup(self.options.encoding or self._detect_encoding()).name
        if encoding.startswith(("ascii", "utf-8")):
            return "utf-8-sig"
        if not self.options.encoding:
            self.log_info(f"Reading the file in the encoding {encoding}. Use --encoding to name another.")
        return encoding

    def _detect_encoding(self) -> str:
        import chardet

        with self.open_binary() as file:
            # chardet examines a prefix, and ASCII alone does not tell UTF-8 from Windows-1252.
            blocks = iter(partial(file.read, _BLOCK_BYTES), b"")
            first_block = next(blocks, b"")
            sample = next(filterfalse(bytes.isascii, chain([first_block], blocks)), first_block)
            sample += next(blocks, b"")
        return chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)["encoding"] or "utf-8"
