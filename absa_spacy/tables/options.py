"""The options that decide what is not evident from an input file."""

from dataclasses import dataclass

from ..core.errors import AbsaError

_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}


@dataclass(frozen=True, kw_only=True)
class ReaderOptions:
    """How to read an input. Each default leaves the decision to the file's content.

    Attributes:
        encoding: A Python codec name, such as "cp1252".
        delimiter: The character between the cells of a text file, or its name, such as "tab".
        header_row: The 1-based number of the row that holds the column names, as a spreadsheet shows it.
        no_header: Whether the first row is data. The columns are then named column_1, column_2...
        sheet: The name or 1-based number of the worksheet to read.
        records_path: The dotted path of the list of records in a JSON file, such as "result.reviews".
    """

    encoding: str | None = None
    delimiter: str | None = None
    header_row: int | None = None
    no_header: bool = False
    sheet: str | None = None
    records_path: str | None = None

    def __post_init__(self) -> None:
        if self.encoding is not None:
            try:
                "".encode(self.encoding)
            except LookupError, ValueError:
                raise AbsaError(
                    f"Unknown --encoding {self.encoding!r}. Examples: utf-8, cp1252, utf-16."
                ) from None
        if self.delimiter is not None:
            delimiter = _DELIMITER_NAMES.get(self.delimiter.lower(), self.delimiter)
            if len(delimiter) != 1 or delimiter in '"\\\r\n':
                raise AbsaError(
                    f"Invalid --delimiter {self.delimiter!r}. Give one character, such as ';', or 'tab'."
                )
            object.__setattr__(self, "delimiter", delimiter)
        if self.header_row is not None and self.header_row < 1:
            raise AbsaError(f"Invalid --header-row {self.header_row}. Rows are numbered from 1.")
        if self.header_row is not None and self.no_header:
            raise AbsaError("--header-row and --no-header contradict each other. Give one of them.")


DEFAULT_OPTIONS = ReaderOptions()
