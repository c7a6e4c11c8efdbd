"""The tests of rating effects, trends and group differences.

Each takes the reviews with a complaint as an array of indices, and `alpha`: the probability of a false
positive that it may have for one theme.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse, special

from .evidence import Indices
from .summary import Direction, RatingEffect

REPORT_ALPHA = 0.01  # for each kind of test, the probability of any false positive in a report
MIN_COMPLAINT_COUNT = 5  # with fewer, a theme is not tested
_SPLIT_ALPHA = 0.01  # the level at which the two shares that are quoted for a trend must differ
_ROWS_PER_CHUNK = 2048


def estimate_rating_effects(
    ratings: NDArray[np.float64], group_indices: Indices, predictors: Sequence[Indices], alpha: float
) -> list[RatingEffect | None]:
    """Regress `ratings` on an indicator for each of `predictors`, with a fixed effect for each group.

    A standard error is the larger of the classical and the HC3 estimate (MacKinnon and White, 1985): the
    first is too small if complainers' ratings vary more than others', and the second if a few agree.
    The design matrix is never dense as a whole, so memory does not grow with reviews times themes.

    Args:
        ratings: Each review's rating, or NaN.
        group_indices: Each review's group.
        predictors: For each indicator, the indices of the reviews in which it is 1.
        alpha: Each interval has the confidence level `1 - alpha`.

    Returns:
        An effect for each predictor, or None if it is too rare or cannot be separated from the others.
    """
    effects: list[RatingEffect | None] = [None] * len(predictors)
    is_rated = ~np.isnan(ratings)
    rated = [indices[is_rated[indices]] for indices in predictors]
    columns = [column for column, indices in enumerate(rated) if len(indices) >= MIN_COMPLAINT_COUNT]
    if not columns or np.ptp(ratings[is_rated]) == 0:
        return effects
    bounds = np.cumsum([0, *(len(rated[column]) for column in columns)])
    design = sparse.csc_array(
        (np.ones(bounds[-1]), np.concatenate([rated[column] for column in columns]), bounds),
        shape=(len(ratings), len(columns)),
    ).tocsr()[is_rated]
    _, groups, group_sizes = np.unique(group_indices[is_rated], return_inverse=True, return_counts=True)
    averaging = sparse.csr_array((1 / group_sizes[groups], (groups, np.arange(len(groups)))))
    group_means = averaging @ design
    outcomes = ratings[is_rated] - (averaging @ ratings[is_rated])[groups]
    gram = (design.T @ design - group_means.T @ (group_means * group_sizes[:, None])).toarray()
    inverse, rank = linalg.pinvh(gram, atol=1e-6, return_rank=True)
    degrees_of_freedom = len(groups) - len(group_sizes) - rank
    if degrees_of_freedom < MIN_COMPLAINT_COUNT:
        return effects
    estimates = inverse @ (design.T @ outcomes)
    residuals = outcomes - design @ estimates + (group_means @ estimates)[groups]
    robust_variances = np.zeros(len(columns))
    for start in range(0, len(groups), _ROWS_PER_CHUNK):
        rows = slice(start, start + _ROWS_PER_CHUNK)
        centered = (design[rows] - group_means[groups[rows]]).toarray()
        influences = centered @ inverse
        leverages = (influences * centered).sum(1) + 1 / group_sizes[groups[rows]]
        robust_variances += (residuals[rows] / np.maximum(1 - leverages, 1e-6)) ** 2 @ influences**2
    classical_variances = residuals @ residuals / degrees_of_freedom * inverse.diagonal()
    errors = np.sqrt(np.maximum(classical_variances, robust_variances))
    margins = special.stdtrit(degrees_of_freedom, 1 - alpha / 2) * errors
    is_identified = np.isclose((inverse * gram).sum(1), 1, atol=1e-4)
    for column, estimate, margin, identified in zip(columns, estimates, margins, is_identified, strict=True):
        if identified:  # rounding keeps floating-point noise from making an exact fit significant
            values = (estimate, estimate - margin, estimate + margin)
            effects[column] = RatingEffect(*(round(float(value), 4) + 0.0 for value in values))
    return effects


class TrendTest:
    """Tests whether complaints correlate with the rank of the date, which is a Wilcoxon rank-sum test.

    Args:
        dates: Each review's date, or NaT for a review that takes no part.
        split_date: The shares before this date and from it on must differ in the same direction, by Fisher's
            exact test. That also guards the rank test's approximation where most reviews share one date.
    """

    def __init__(self, dates: NDArray[np.datetime64], split_date: np.datetime64) -> None:
        from scipy import stats

        self._is_dated = ~np.isnat(dates)
        self._ranks = stats.rankdata(dates[self._is_dated].astype(np.int64))
        self._is_later = dates[self._is_dated] >= split_date

    def detect_trend(self, complaints: Indices, alpha: float) -> Direction | None:
        """Return the direction in which the share of `complaints` changes, if that is significant."""
        from scipy import stats

        indicator = np.zeros(len(self._is_dated), bool)
        indicator[complaints] = True
        indicator = indicator[self._is_dated]
        if not MIN_COMPLAINT_COUNT <= indicator.sum() < len(indicator) or np.ptp(self._ranks) == 0:
            return None
        correlation = stats.pearsonr(indicator.astype(float), self._ranks)
        half = self._is_later if correlation.statistic > 0 else ~self._is_later
        split_p_value = stats.hypergeom.sf(indicator[half].sum() - 1, len(half), indicator.sum(), half.sum())
        if correlation.pvalue >= alpha or split_p_value >= _SPLIT_ALPHA:
            return None
        return "rising" if correlation.statistic > 0 else "falling"


def find_higher_groups(group_indices: Indices, complaints: Indices, alpha: float) -> list[int]:
    """Return the groups with a larger share of `complaints` than all other reviews, most significant first.

    The test is Fisher's, one-sided, with `alpha` divided among the groups that are large enough to test.
    """
    from scipy import stats

    sizes = np.bincount(group_indices)
    counts = np.bincount(group_indices[complaints], minlength=len(sizes))
    groups = np.flatnonzero(counts >= MIN_COMPLAINT_COUNT)
    p_values = stats.hypergeom.sf(counts[groups] - 1, len(group_indices), len(complaints), sizes[groups])
    is_significant = p_values * np.count_nonzero(sizes >= MIN_COMPLAINT_COUNT) < alpha
    return groups[is_significant][np.argsort(p_values[is_significant], kind="stable")].tolist()
