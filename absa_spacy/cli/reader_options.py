"""The options for the fields of `ReaderOptions`. Each defaults to None, and NoHeader to False."""

from typing import Annotated

from typer import Option

_PANEL = "Input format"

Encoding = Annotated[
    str | None,
    Option("--encoding", help="The input's encoding, such as cp1252 or utf-16.", rich_help_panel=_PANEL),
]
Delimiter = Annotated[
    str | None,
    Option("--delimiter", help="The character between cells, such as ';', or 'tab'.", rich_help_panel=_PANEL),
]
HeaderRow = Annotated[
    int | None,
    Option("--header-row", help="The number of the row of column names, from 1.", rich_help_panel=_PANEL),
]
NoHeader = Annotated[
    bool,
    Option(
        "--no-header",
        help="The first row is data. The columns are named column_1, column_2...",
        rich_help_panel=_PANEL,
    ),
]
Sheet = Annotated[
    str | None, Option("--sheet", help="The name or number of the worksheet to read.", rich_help_panel=_PANEL)
]
RecordsPath = Annotated[
    str | None,
    Option(
        "--records-path",
        help="The dotted path of the list of reviews in a JSON file, such as result.reviews.",
        rich_help_panel=_PANEL,
    ),
]
