"""Parses a column of dates. A text is parsed whole or counted as unreadable, never in part."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from typing import Literal

import numpy as np
from dateutil import parser
from numpy.typing import NDArray

from ..core.errors import AbsaError
from .parsed_column import DistinctTexts, ParsedColumn
from .rows import Cell

type DateOrder = Literal["dmy", "mdy", "ymd"]
type _Days = NDArray[np.datetime64]

_LOCALES = ("en", "de", "de_AT", "fr", "es", "it", "pt", "nl")
# Outside these lie the placeholders for a missing date, such as 1900-01-01, 1970-01-01 and 9999-12-31.
_FIRST_DAY, _LAST_DAY = np.datetime64("1971-01-01"), np.datetime64("2098-12-31")
_MIN_OUTLIER_GAP = np.timedelta64(5 * 365, "D")
_MAX_OUTLIER_SHARE = 0.05

_PREFIX = re.compile(
    r"^(\D*(\b(on|am|vom|le|el|il|em|op)|:)|(review|post|updat|publish|submitt|edit|stay|visit)ed|written) ",
    re.I,
)
_TIME = re.compile(
    r"""((?<=\d)T|^|,?\ (-\ |at\ |um\ |à\ )?)
    (\d\d?[:h]\d\d(:\d\d([.,:]\d+)?)?(\ ?([AP]\.?M\b\.?|Uhr))?
     | (?<=\d{4}\ )\d\d?\.\d\d(\.\d\d)? | \d\d?\ ?[AP]M\b)
    (\ ?(?-i:Z|UTC|[A-Z]{1,3}[SDEMK]T|[BI]ST)\b)?(\ ?[+-]\d\d?(:?\d\d)?\b)?
    (\ (UTC|\(.*\)|[a-z]+/\w+)|\[.*\])?""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMERIC_DATE = re.compile(
    r"(?:[A-Za-z]+day,? |[MTWFS][a-z]{2},? )?(\d{1,4})[-/. 年]+(\d\d?)[-/., 月]+(\d{1,4})[.日Z]?"
)
_NUMERIC_FORMATS = {"dmy": "%d %m %y", "mdy": "%m %d %y", "ymd": "%y %m %d"}
_SHORT_DATE = re.compile(r"\d\d\W+\d\d?\W+\d\d")
_YEAR_AND_MONTH = re.compile(r"(\d{4})[-/](\d\d?)|(\d\d?)[-/](\d{4})")
_COMPACT_DATE = re.compile(r"((?:19|20)\d{6})(?:T?\d{6}Z?|\.0)?")
_EXCEL_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3}){0,3}(?:\.\d+)?")


def parse_dates(
    cells: Iterable[tuple[int, Cell]], column: str, order: DateOrder | None = None
) -> ParsedColumn[np.datetime64]:
    """Parse a column of dates. Each is the day as written, whatever its time zone.

    Args:
        cells: Pairs of a row number and a cell.
        column: The column's name, for messages.
        order: The order of a date such as 01/02/24. By default, the column's other dates must show it.

    Raises:
        AbsaError: The order is not evident, or no cell is a date.
    """
    distinct = DistinctTexts(cells, column)
    texts = [_TIME.sub(" ", _PREFIX.sub("", text)).strip(" ,'") for text in distinct.texts]
    days = _parse_texts(texts, order) if order else _parse_in_evident_order(texts, distinct)
    return distinct.build_column(days, _find_outliers(days, distinct.counts), "date")


def _parse_in_evident_order(texts: list[str], distinct: DistinctTexts) -> _Days:
    day_first, month_first, year_first = (_parse_texts(texts, order) for order in ("dmy", "mdy", "ymd"))
    has_day_first, has_month_first = ~np.isnat(day_first), ~np.isnat(month_first)
    proofs = [
        mask for mask in (has_day_first & ~has_month_first, has_month_first & ~has_day_first) if mask.any()
    ]
    prefers_day_first = has_day_first & (has_day_first & ~has_month_first).any()
    days = np.where(prefers_day_first | ~has_month_first, day_first, month_first)
    is_short = np.array([_SHORT_DATE.fullmatch(text) is not None for text in texts], dtype=bool)
    is_short &= ~np.isnat(days) | ~np.isnat(year_first)
    if is_short.any() and _may_be_year_first(year_first[is_short], days[is_short], texts[is_short.argmax()]):
        raise AbsaError(
            f"In column {distinct.column!r}, {distinct.describe_first(is_short)} could have the year first "
            "or last. Add --date-order ymd, --date-order dmy or --date-order mdy."
        )
    is_ambiguous = has_day_first & has_month_first & (day_first != month_first)
    if is_ambiguous.any() and len(proofs) != 1:
        conflict = f" The column has both orders: {' and '.join(map(distinct.describe_first, proofs))}."
        raise AbsaError(
            f"In column {distinct.column!r}, {distinct.describe_first(is_ambiguous)} could have the day or "
            f"the month first.{conflict if proofs else ''} Add --date-order dmy or --date-order mdy."
        )
    return days


def _may_be_year_first(year_first: _Days, year_last: _Days, example: str) -> bool:
    """Compare two readings of dates such as 24-02-13. A day read as a year gives scattered or older dates."""
    if np.isnat(year_first).any() or np.isnat(year_last).any():
        return not np.isnat(year_first).any()
    is_more_recent = year_last.max() < year_first.min() and year_first.max() <= np.datetime64("today")
    span, other_span = np.ptp(year_first), np.ptp(year_last)
    return bool(is_more_recent or span < other_span or (span == other_span and "-" in example))


def _parse_texts(texts: list[str], order: DateOrder) -> _Days:
    return np.array([_parse_text(text, order) for text in texts], dtype="datetime64[D]")


@lru_cache(maxsize=2**15)
def _parse_text(text: str, order: DateOrder) -> date | None:
    with suppress(ValueError, OverflowError):
        if match := _NUMERIC_DATE.fullmatch(text):
            pattern = _NUMERIC_FORMATS["ymd" if len(match[1]) == 4 else order]
            has_century = 4 in map(len, match.groups())
            return date.strptime(" ".join(match.groups()), pattern.replace("y", "Y" if has_century else "y"))
        if match := _YEAR_AND_MONTH.fullmatch(text):
            return date(int(match[1] or match[4]), int(match[2] or match[3]), 1)
        if match := _COMPACT_DATE.fullmatch(text):
            return date.fromisoformat(match[1])
        if match := _EXCEL_SERIAL.fullmatch(text):
            return date(1899, 12, 30) + timedelta(days=int(match[1]))
        if match := _UNIX_TIME.fullmatch(text):
            return date(1970, 1, 1) + timedelta(seconds=int(match[1]))
        return _parse_with_month_name(text, year_first=order == "ymd")
    return None


def _parse_with_month_name(text: str, *, year_first: bool) -> date | None:
    vocabulary = _load_vocabulary()
    if not any(map(vocabulary.month, re.findall(r"[^\W\d_]+", text))):
        return None
    # dateutil takes a missing year or month from `default`, so such a text gives two different dates.
    first, second = (
        parser.parse(text, vocabulary, default=default, ignoretz=True, yearfirst=year_first)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 1))
    )
    return first.date() if first == second and first.time() == time.min else None


@cache
def _load_vocabulary() -> parser.parserinfo:
    """Return dateutil's vocabulary, with CLDR's month names for `_LOCALES`."""
    from babel.dates import get_month_names

    tables = [
        get_month_names(width, locale=locale) for locale in _LOCALES for width in ("wide", "abbreviated")
    ]
    months = [
        (*english, *(table[number].rstrip(".") for table in tables))
        for number, english in enumerate(parser.parserinfo.MONTHS, 1)
    ]
    filler_words = [*parser.parserinfo.JUMP, "de", "del", "er", "º", "the"]
    return type("Vocabulary", (parser.parserinfo,), {"MONTHS": months, "JUMP": filler_words})()


def _find_outliers(days: _Days, counts: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Select the placeholders, and the few dates that a gap of years separates from the rest."""
    is_outlier = (days < _FIRST_DAY) | (days > _LAST_DAY)
    is_valid = ~np.isnat(days) & ~is_outlier
    ordered = np.sort(np.repeat(days[is_valid], counts[is_valid]))
    if len(ordered) >= 4:
        tail_count = max(1, int(_MAX_OUTLIER_SHARE * len(ordered)))
        min_gap = max(_MIN_OUTLIER_GAP, ordered[-1 - tail_count] - ordered[tail_count])
        for index in np.flatnonzero(np.diff(ordered) > min_gap):
            is_outlier |= days <= ordered[index] if index < tail_count else days > ordered[index]
    return is_outlier
