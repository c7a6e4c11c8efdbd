"""Selects what each section shows, for the themes and for the user's categories alike."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..insights.evidence import MentionTable, Stance
from ..insights.summary import MIN_RELIABLE_COUNT, Breakdown, Group, Period, Summary, Theme, View

_RANKING_LENGTH = 10
_MAX_CATEGORY_BARS = 30
_COLUMN_COUNT = 6  # themes in a table by group or by period
_MAX_TREND_CHARTS = 12
_PRAISE_CHART_COUNT = 3
_LABEL_END_LENGTH = 100  # characters kept at each end of a longer group name


@dataclass(frozen=True, slots=True)
class Share:
    """The `count` of `total` reviews, in the group or period at `index`, that take a stance on a theme."""

    index: int
    count: int
    total: int

    @property
    def fraction(self) -> float:
        return self.count / self.total if self.total else 0.0

    @property
    def is_reliable(self) -> bool:
        return self.total >= MIN_RELIABLE_COUNT


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A theme with its `index` in a MentionTable, and an `id` that is unique in the page."""

    id: int
    index: int
    theme: Theme

    def get_count(self, stance: Stance) -> int:
        """Return the number of reviews with `stance`, which is COMPLAINT or PRAISE."""
        return self.theme.complaint_count if stance == Stance.COMPLAINT else self.theme.praise_count


@dataclass(frozen=True)
class ThemeView:
    """The themes or the categories of `summary`. `first_id` is the id of the first entry."""

    name: View
    summary: Summary
    mentions: MentionTable
    first_id: int

    @cached_property
    def entries(self) -> list[Entry]:
        """Every entry, in the order of the mention table's theme indices."""
        summary = self.summary
        themes = summary.categories if self.name == "categories" else (*summary.themes, summary.unassigned)
        return [Entry(self.first_id + index, index, theme) for index, theme in enumerate(themes) if theme]

    @cached_property
    def product(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.theme.is_product), None)

    @cached_property
    def unassigned(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.theme is self.summary.unassigned), None)

    @cached_property
    def features(self) -> list[Entry]:
        """The entries that are ranked: all but the product and the unassigned statements."""
        return [entry for entry in self.entries if entry not in (self.product, self.unassigned)]

    @cached_property
    def has_differences(self) -> bool:
        """Whether any entry is significantly higher in some group."""
        return any(entry.theme.higher_in for entry in self.entries)

    def list_top_entries(self, stance: Stance) -> list[Entry]:
        """Return the entries with the most reviews of `stance`, and none with no such review."""
        return [entry for entry in self._sort_features(stance)[:_RANKING_LENGTH] if entry.get_count(stance)]

    def list_bars(self, stance: Stance) -> list[Entry]:
        """Return the entries of the bar chart. The user named the categories, so a count of 0 is shown."""
        return (
            self.list_top_entries(stance)
            if self.name == "themes"
            else self._sort_features(stance)[:_MAX_CATEGORY_BARS]
        )

    def _sort_features(self, stance: Stance) -> list[Entry]:
        return sorted(self.features, key=lambda entry: -entry.get_count(stance))

    def list_columns(self, stance: Stance) -> list[Entry]:
        """Return the columns of the table by group."""
        return self.list_top_entries(stance)[:_COLUMN_COUNT]

    def list_rating_rows(self) -> list[Entry]:
        """Return the top complaints and all with a significant effect, by effect. No estimate sorts last."""
        ranked = self.list_top_entries(Stance.COMPLAINT)
        effects = {entry: entry.theme.rating_effect for entry in self.features}
        estimates = {entry: effect.estimate for entry, effect in effects.items() if effect}
        entries = [
            entry
            for entry, effect in effects.items()
            if entry in ranked or (effect and effect.is_significant)
        ]
        return sorted(entries, key=lambda entry: estimates.get(entry, float("inf")))

    def list_changes(self) -> list[Entry]:
        """Return the entries with a trend: the rising first, and the product last in each direction."""
        entries = [entry for entry in self.entries if entry.theme.trend]
        return sorted(entries, key=lambda entry: (entry.theme.trend != "rising", entry.theme.is_product))

    def list_trend_charts(self, stance: Stance) -> list[Entry]:
        """Return the entries to chart over time. For complaints, those with a trend come first."""
        if stance == Stance.PRAISE:
            return self.list_top_entries(stance)[:_PRAISE_CHART_COUNT]
        changes = self.list_changes()[:_MAX_TREND_CHARTS]
        entries = list(dict.fromkeys(changes + self.list_top_entries(stance)))
        return entries[: _COLUMN_COUNT if len(changes) <= _COLUMN_COUNT else _MAX_TREND_CHARTS]

    def list_shares(self, entry: Entry, stance: Stance, dimension: Literal["group", "period"]) -> list[Share]:
        """Return the share of reviews with `stance` on `entry`, for each part of `dimension`."""
        timeline = self.summary.timeline
        parts: Sequence[Group | Period] = self.summary.groups
        breakdown = entry.theme.by_group
        if dimension == "period":
            parts, breakdown = timeline.periods if timeline else (), entry.theme.by_period
        breakdown = breakdown or Breakdown((0,) * len(parts), (0,) * len(parts))
        counts = breakdown.complaint_counts if stance == Stance.COMPLAINT else breakdown.praise_counts
        return [Share(index, counts[index], part.review_count) for index, part in enumerate(parts)]

    def list_differences(self, group_index: int) -> list[tuple[Entry, Share, float]]:
        """Return each entry that is significantly higher in a group, its share there, and that elsewhere."""
        group = self.summary.groups[group_index]
        other_total = self.summary.counts.counted - group.review_count
        differences = []
        for entry in self.entries:
            if group.name in entry.theme.higher_in:
                share = self.list_shares(entry, Stance.COMPLAINT, "group")[group_index]
                differences.append((entry, share, (entry.theme.complaint_count - share.count) / other_total))
        return differences

    def list_pooled_differences(self) -> list[tuple[Entry, str]]:
        """Return each entry that is significantly higher in a pooled group, with that group's name."""
        listed_names = {group.name for group in self.summary.groups}
        return [
            (entry, name)
            for entry in self.entries
            for name in entry.theme.higher_in
            if name not in listed_names
        ]

    def list_group_ranking(self, group_index: int) -> list[tuple[Entry, Share]]:
        """Return a group's own top complaints, with their shares."""
        group = self.summary.groups[group_index]
        entries = {entry.theme.name: entry for entry in self.features}
        return [
            (entries[name], self.list_shares(entries[name], Stance.COMPLAINT, "group")[group_index])
            for name in (group.top_themes if self.name == "themes" else group.top_categories)
        ]


def compute_scale_maximum(shares: Sequence[Share]) -> float:
    """Return the highest reliable fraction of `shares` or, if that is 0, the highest of all."""
    reliable_maximum = max((share.fraction for share in shares if share.is_reliable), default=0)
    return reliable_maximum or max((share.fraction for share in shares), default=0)


def build_group_labels(groups: Sequence[Group]) -> list[str]:
    """Return a distinct label for each group. A very long name loses its middle, never its end."""
    labels = []
    occurrences: Counter[str] = Counter()
    for group in groups:
        label = group.name
        if len(label) > 2 * _LABEL_END_LENGTH:
            label = f"{label[:_LABEL_END_LENGTH]}…{label[-_LABEL_END_LENGTH:]}"
        occurrences[label] += 1
        labels.append(label if occurrences[label] == 1 else f"{label} ({occurrences[label]})")
    return labels
