"""Scores on a user's labels, and differences between two pipelines, with bootstrap intervals over texts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ..core.annotation import Annotation
from ..core.arrays import Array
from ..core.metrics import METRICS, AnnotationPair, MatchCounts
from .label_pairs import has_text_polarity

type Verdict = Literal["better", "worse", "mixed", "undecided", "too_few_texts"]

MIN_VERDICT_TEXTS = 30
MIN_INTERVAL_TEXTS = 15  # with a labelled item; on fewer, the bootstrap's intervals are far too narrow
_RESAMPLE_COUNT = 1000
_PERCENTILES = (2.5, 97.5)
_MAIN_METRICS = ("e2e", "statement", "category")
_NO_COUNTS = MatchCounts(0, 0, 0, 0)


class Interval(NamedTuple):
    """A 95% interval."""

    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Score:
    """One metric's totals. `interval` is that of the F1, or None if too few texts have a labelled item."""

    counts: MatchCounts
    interval: Interval | None


@dataclass(frozen=True, slots=True)
class Change:
    """One metric's F1 under two pipelines. `interval` is that of `after - before`, or None as in Score."""

    before: float
    after: float
    interval: Interval | None


@dataclass(frozen=True, slots=True)
class Comparison:
    """Two pipelines' scores on the same texts.

    Attributes:
        text_count: The number of texts.
        changes: By the name of the metric.
        overall: The mean over those of terms, statements and categories that have an interval, if any.
    """

    text_count: int
    changes: dict[str, Change]
    overall: Change | None

    @property
    def degraded_metrics(self) -> list[str]:
        """The metrics whose interval lies below 0."""
        return [name for name, change in self.changes.items() if change.interval and change.interval.high < 0]

    @property
    def verdict(self) -> Verdict:
        """The conclusion from `overall`. "mixed" means that it rose, and that a metric fell."""
        if self.text_count < MIN_VERDICT_TEXTS or not (self.overall and self.overall.interval):
            return "too_few_texts"
        if self.overall.interval.low > 0:
            return "mixed" if self.degraded_metrics else "better"
        return "worse" if self.overall.interval.high < 0 else "undecided"


def _count_products(predicted: Annotation, gold: Annotation) -> MatchCounts | None:
    if not gold.marks_products:
        return None
    actual, expected = (
        {(term.start, term.end) for term in side.terms or () if term.is_product} for side in (predicted, gold)
    )
    return MatchCounts(matched := len(actual & expected), len(actual), matched, len(expected))


def _count_text_signs(predicted: Annotation, gold: Annotation) -> MatchCounts | None:
    return METRICS["sentence"](predicted, gold) if has_text_polarity(gold) else None


_COUNTERS: dict[str, Callable[[Annotation, Annotation], MatchCounts | None]] = {
    name: count for name, count in METRICS.items() if name != "signed_term"
} | {"sentence": _count_text_signs, "product": _count_products}


def compute_scores(pairs: Sequence[AnnotationPair]) -> dict[str, Score]:
    """Return the Score of each metric for which `pairs` have a labelled item."""
    counts = _count_matches(pairs)
    resampled = _resample_f1(counts)
    return {
        name: Score(total, _compute_score_interval(resampled[:, index], counts[:, index]))
        for index, (name, total) in enumerate(zip(_COUNTERS, _sum_counts(counts), strict=True))
        if total.gold
    }


def compare_pipelines(before: Sequence[AnnotationPair], after: Sequence[AnnotationPair]) -> Comparison:
    """Compare two pipelines' predictions, `before` and `after`, for the same texts in the same order."""
    old_counts, new_counts = _count_matches(before), _count_matches(after)
    differences = _resample_f1(new_counts) - _resample_f1(old_counts)
    totals = zip(_COUNTERS, _sum_counts(old_counts), _sum_counts(new_counts), strict=True)
    changes = {
        name: Change(old.f1, new.f1, _compute_interval(differences[:, index], old_counts[:, index]))
        for index, (name, old, new) in enumerate(totals)
        if old.gold and new.gold
    }
    overall = None
    if names := [name for name in _MAIN_METRICS if name in changes and changes[name].interval]:
        mean_differences = differences[:, [list(_COUNTERS).index(name) for name in names]].mean(1)
        overall = Change(
            sum(changes[name].before for name in names) / len(names),
            sum(changes[name].after for name in names) / len(names),
            Interval(*np.percentile(mean_differences, _PERCENTILES).tolist()),
        )
    return Comparison(len(before), changes, overall)


def _count_matches(pairs: Sequence[AnnotationPair]) -> Array:
    """Return the fields of MatchCounts, by text and by metric."""
    rows = [[count(*pair) or _NO_COUNTS for count in _COUNTERS.values()] for pair in pairs]
    return np.array(rows, np.float32).reshape(len(pairs), len(_COUNTERS), len(_NO_COUNTS))


def _sum_counts(counts: Array) -> list[MatchCounts]:
    return [MatchCounts(*row) for row in counts.astype(np.int64).sum(0).tolist()]


def _resample_f1(counts: Array) -> Array:
    """Return the F1 by resample and by metric. The seed is fixed, so two calls draw the same texts."""
    rng, text_count = np.random.default_rng(0), len(counts)
    totals = [
        np.tensordot(np.bincount(indices, minlength=text_count).astype(np.float32), counts, 1).tolist()
        for indices in (rng.integers(text_count or 1, size=text_count) for _ in range(_RESAMPLE_COUNT))
    ]
    return np.array([[MatchCounts(*row).f1 for row in resample] for resample in totals])


def _compute_score_interval(resampled: Array, text_counts: Array) -> Interval | None:
    """Return the bootstrap interval or, if every resample is 0 or 1, that of the rule of three."""
    interval = _compute_interval(resampled, text_counts)
    if interval and interval.low == interval.high and interval.low in (0, 1):
        margin = 3 / _count_labelled_texts(text_counts)
        return Interval(max(0.0, interval.low - margin), min(1.0, interval.high + margin))
    return interval


def _count_labelled_texts(text_counts: Array) -> int:
    return int(np.count_nonzero(text_counts[:, MatchCounts._fields.index("gold")]))


def _compute_interval(resampled: Array, text_counts: Array) -> Interval | None:
    if _count_labelled_texts(text_counts) < MIN_INTERVAL_TEXTS:
        return None
    return Interval(*np.percentile(resampled, _PERCENTILES).tolist())
