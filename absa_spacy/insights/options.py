"""The options of a report that do not affect the analysis."""

from dataclasses import dataclass
from pathlib import Path

from ..core.errors import AbsaError
from ..tables.dates import DateOrder


@dataclass(frozen=True, slots=True, kw_only=True)
class InsightOptions:
    """What to break the figures down by. Column names match in any letter case.

    Attributes:
        synonyms: A file that renames, merges and splits themes.
        group_by: A column of products or versions to compare.
        date_column: A column of dates, for trends.
        date_order: How to read a date such as 01/02/2024.
        rating_column: A column of ratings, for rating effects.
    """

    synonyms: Path | str | None = None
    group_by: str | None = None
    date_column: str | None = None
    date_order: DateOrder | None = None
    rating_column: str | None = None

    def __post_init__(self) -> None:
        if self.date_order and not self.date_column:
            raise AbsaError("--date-order needs --date-column.")
