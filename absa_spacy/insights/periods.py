"""Divides the reviews' dates into calendar periods."""

from collections.abc import Callable
from datetime import date, timedelta

import numpy as np

from .columns import ColumnValues
from .evidence import Indices
from .summary import Period, PeriodUnit, Timeline, format_date

_MAX_PERIODS = 20
# For each unit: the first day of the period that contains a date, and the label of a period's first day.
_UNITS: dict[PeriodUnit, tuple[Callable[[date], date], Callable[[date], str]]] = {
    "day": (lambda day: day, format_date),
    "week": (lambda day: day - timedelta(day.weekday()), format_date),
    "month": (lambda day: day.replace(day=1), lambda day: f"{day:%b %Y}"),
    "quarter": (
        lambda day: date(day.year, (day.month - 1) // 3 * 3 + 1, 1),
        lambda day: f"Q{day.month // 3 + 1} {day.year}",
    ),
    "year": (lambda day: date(day.year, 1, 1), lambda day: str(day.year)),
}


def build_timeline(dates: ColumnValues[np.datetime64]) -> tuple[Timeline, Indices]:
    """Return the shortest periods that fit a chart, and each review's period, or -1 if it has no date."""
    is_dated = ~np.isnat(dates.values)
    days, day_counts = np.unique(dates.values[is_dated], return_counts=True)
    calendar = np.arange(days[0], days[-1] + np.timedelta64(1, "D")).tolist()
    starts = {unit: sorted(set(map(get_start, calendar))) for unit, (get_start, _) in _UNITS.items()}
    unit: PeriodUnit = next((unit for unit in _UNITS if len(starts[unit]) <= _MAX_PERIODS), "year")
    indices = np.searchsorted(np.array(starts[unit], days.dtype), dates.values, side="right") - 1
    counts = np.bincount(indices[is_dated]).tolist()
    imbalances = np.abs(2 * np.cumsum(day_counts)[:-1] - day_counts.sum())
    timeline = Timeline(
        column=dates.column,
        first_date=calendar[0],
        last_date=calendar[-1],
        split_date=days[imbalances.argmin() + 1].item() if len(days) > 1 else None,
        unit=unit,
        periods=tuple(
            Period(_UNITS[unit][1](start), start, count)
            for start, count in zip(starts[unit], counts, strict=True)
        ),
        left_out_count=int(np.count_nonzero(~is_dated)),
    )
    return timeline, np.where(is_dated, indices, -1).astype(np.int32)
