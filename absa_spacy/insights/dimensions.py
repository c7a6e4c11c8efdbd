"""Breaks the reviews of each theme down by group, date and rating, and applies the tests."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .columns import InputColumns, Mask
from .evidence import Indices, ReviewTable
from .periods import build_timeline
from .statistics import REPORT_ALPHA, TrendTest, estimate_rating_effects, find_higher_groups
from .summary import Breakdown, Group, MeanRating, RatingEffect, RatingScale, ShareChange, Theme, Timeline

_MAX_GROUPS = 50
_TOP_THEME_COUNT = 5


@dataclass(frozen=True, slots=True)
class ThemeReviews:
    """A theme's counts, and the indices of the reviews that complain about it and that praise it."""

    theme: Theme
    complaints: Indices
    praise: Indices


class Dimensions:
    """The values in `columns` of the input rows in `is_counted`, whose numbers are `rows`."""

    def __init__(self, columns: InputColumns, is_counted: Mask, rows: Indices) -> None:
        dates, ratings = columns.select_dates(is_counted), columns.select_ratings(is_counted)
        self.warnings = tuple(column.warning for column in (dates, ratings) if column and column.warning)
        self._groups = columns.select_groups(is_counted)
        self._is_copy = columns.is_copy[is_counted]
        self.group_column = self._groups.column if self._groups else None
        has_dates = dates is not None and not np.isnat(dates.values).all()
        self.timeline: Timeline | None = None
        period_indices = None
        if dates and has_dates:
            self.timeline, period_indices = build_timeline(dates)
        self.rating_scale = _describe_ratings(ratings.column, ratings.values) if ratings else None
        self.reviews = ReviewTable(
            rows=rows,
            group_indices=np.minimum(self._groups.indices, _MAX_GROUPS - 1) if self._groups else None,
            period_indices=period_indices,
            dates=dates.values if dates and has_dates else None,
            ratings=ratings.values if ratings and self.rating_scale else None,
        )

    def add_breakdowns(self, entry: ThemeReviews) -> Theme:
        """Return the theme of `entry` with its counts by group and period, and its mean ratings."""
        theme, reviews = entry.theme, self.reviews
        if reviews.group_indices is not None:
            theme = replace(theme, by_group=_count_by(reviews.group_indices, entry))
        if reviews.period_indices is not None:
            theme = replace(theme, by_period=_count_by(reviews.period_indices, entry))
        if reviews.dates is not None and self.timeline and self.timeline.split_date:
            split_date = np.datetime64(self.timeline.split_date)
            halves = reviews.dates < split_date, reviews.dates >= split_date
            shares = (float(half[entry.complaints].sum() / half.sum()) for half in halves)
            theme = replace(theme, share_change=ShareChange(*shares))
        if reviews.ratings is not None:
            theme = replace(
                theme,
                complaint_rating=_average_ratings(reviews.ratings[entry.complaints]),
                other_rating=_average_ratings(np.delete(reviews.ratings, entry.complaints)),
            )
        return theme

    def analyze_themes(self, entries: Sequence[ThemeReviews], test_count: int) -> tuple[Theme, ...]:
        """Return the themes of `entries` with every breakdown, and tests corrected for `test_count`."""
        alpha = REPORT_ALPHA / max(test_count, 1)
        trend_test = self._make_trend_test()
        themes = []
        for entry, effect in zip(entries, self._estimate_effects(entries, alpha), strict=True):
            theme = replace(self.add_breakdowns(entry), rating_effect=effect)
            if trend_test:
                theme = replace(theme, trend=trend_test.detect_trend(entry.complaints, alpha))
            if self._groups:
                indices = find_higher_groups(self._groups.indices, entry.complaints, alpha)
                theme = replace(theme, higher_in=tuple(self._groups.names[index] for index in indices))
            themes.append(theme)
        return tuple(themes)

    # A review that is listed under several groups is one observation, so the next two omit its copies.
    def _make_trend_test(self) -> TrendTest | None:
        if self.reviews.dates is None or not (self.timeline and self.timeline.split_date):
            return None
        dates = np.where(self._is_copy, np.datetime64("NaT", "D"), self.reviews.dates)
        return TrendTest(dates, np.datetime64(self.timeline.split_date))

    def _estimate_effects(self, entries: Sequence[ThemeReviews], alpha: float) -> list[RatingEffect | None]:
        if self.reviews.ratings is None:
            return [None] * len(entries)
        ratings = np.where(self._is_copy, np.nan, self.reviews.ratings)
        groups = self._groups.indices if self._groups else np.zeros(len(ratings), np.int32)
        predictors = [*(entry.complaints for entry in entries), *(entry.praise for entry in entries)]
        return estimate_rating_effects(ratings, groups, predictors, alpha)[: len(entries)]

    def list_groups(self, themes: Sequence[Theme], categories: Sequence[Theme]) -> tuple[Group, ...]:
        """Return the groups that `by_group` is aligned with, each with its top `themes` and `categories`."""
        if self._groups is None or self.reviews.group_indices is None:
            return ()
        names, groups = self._groups.names, []
        for index, count in enumerate(np.bincount(self.reviews.group_indices).tolist()):
            is_remainder = index == _MAX_GROUPS - 1 and len(names) > _MAX_GROUPS
            group = Group(
                name=f"All {len(names) - index:,} others" if is_remainder else names[index],
                review_count=count,
                is_remainder=is_remainder,
                top_themes=_list_top_themes(themes, index),
                top_categories=_list_top_themes(categories, index),
            )
            groups.append(group)
        return tuple(groups)


def _list_top_themes(themes: Sequence[Theme], group_index: int) -> tuple[str, ...]:
    counts = [
        (theme.by_group.complaint_counts[group_index], theme.name)
        for theme in themes
        if theme.by_group and not theme.is_product
    ]
    return tuple(
        name for count, name in sorted(counts, key=lambda item: -item[0])[:_TOP_THEME_COUNT] if count
    )


def _count_by(part_indices: Indices, entry: ThemeReviews) -> Breakdown:
    def count_reviews(reviews: Indices) -> tuple[int, ...]:
        return tuple(np.bincount(part_indices[reviews] + 1, minlength=part_indices.max() + 2)[1:].tolist())

    return Breakdown(count_reviews(entry.complaints), count_reviews(entry.praise))


def _average_ratings(ratings: NDArray[np.float64]) -> MeanRating:
    known = ratings[~np.isnan(ratings)]
    return MeanRating(float(known.mean()) if len(known) else None, len(known))


def _describe_ratings(column: str, ratings: NDArray[np.float64]) -> RatingScale | None:
    average = _average_ratings(ratings)
    if average.mean is None:
        return None
    return RatingScale(
        column=column,
        lowest=float(np.nanmin(ratings)),
        highest=float(np.nanmax(ratings)),
        mean=average.mean,
        review_count=average.review_count,
        left_out_count=len(ratings) - average.review_count,
    )
