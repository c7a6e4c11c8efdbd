"""Seeded simulations: planted effects are found, and shuffled columns flag next to nothing."""

from dataclasses import dataclass, replace

import numpy as np
import pytest
import statsmodels.api as sm
from pages.reviews import make_review

from absa_spacy.insights.statistics import (
    REPORT_ALPHA,
    TrendTest,
    estimate_rating_effects,
    find_higher_groups,
)

THEME_COUNT = 20
ALPHA = REPORT_ALPHA / THEME_COUNT
FIRST_DATE = np.datetime64("2025-01-01")


@dataclass(frozen=True)
class Simulation:
    has_complaint: np.ndarray  # by review and theme
    groups: np.ndarray
    dates: np.ndarray
    ratings: np.ndarray

    @property
    def complaints(self):
        return [np.flatnonzero(column) for column in self.has_complaint.T]


def simulate_reviews(rng, review_count):
    """Theme 0 costs a star, 1 rises, 2 falls, and 3 is higher in group 2, which also rates lower.

    Theme 4 has no effect, but accompanies theme 0. The ratings are skewed towards 5.
    """
    groups, days = rng.choice(4, review_count, p=[0.5, 0.25, 0.2, 0.05]), rng.integers(0, 365, review_count)
    probabilities = np.tile(np.geomspace(0.2, 0.004, THEME_COUNT), (review_count, 1))
    probabilities[:, 1], probabilities[:, 2] = 0.04 + 0.16 * days / 365, np.where(days < 240, 0.15, 0.03)
    probabilities[:, 3] = np.where(groups == 2, 0.25, 0.07)
    has_complaint = rng.random(probabilities.shape) < probabilities
    has_complaint[:, 4] |= has_complaint[:, 0] & (rng.random(review_count) < 0.6)
    noise = rng.choice(3, review_count, p=[0.75, 0.15, 0.1])
    ratings = 5.0 - has_complaint[:, 0] - (groups == 2) - noise
    return Simulation(has_complaint, groups, FIRST_DATE + days.astype("timedelta64[D]"), ratings)


def list_flags(simulation):
    complaints = simulation.complaints
    trend_test = TrendTest(simulation.dates, np.sort(simulation.dates)[len(simulation.dates) // 2])
    effects = estimate_rating_effects(simulation.ratings, simulation.groups, complaints, ALPHA)
    flags = {(theme, "rating") for theme, effect in enumerate(effects) if effect and effect.is_significant}
    for theme, indices in enumerate(complaints):
        flags |= {(theme, group) for group in find_higher_groups(simulation.groups, indices, ALPHA)}
        if trend := trend_test.detect_trend(indices, ALPHA):
            flags.add((theme, trend))
    return flags


def test_planted_effects_are_found_and_confounded_ones_are_not():
    rng = np.random.default_rng(0)
    expected = {(0, "rating"), (1, "rising"), (2, "falling"), (3, 2)}
    reports = [list_flags(simulate_reviews(rng, 2000)) for _ in range(20)]
    assert all(flags >= expected for flags in reports)
    assert sum(flags > expected for flags in reports) <= 1


@pytest.mark.parametrize("review_count", [150, 2000])
def test_shuffled_columns_flag_at_most_one_report_in_twenty(review_count):
    rng = np.random.default_rng(1)
    flagged_count = 0
    for _ in range(100):
        simulation = simulate_reviews(rng, review_count)
        shuffled = {
            name: rng.permutation(getattr(simulation, name)) for name in ("groups", "dates", "ratings")
        }
        flagged_count += bool(list_flags(replace(simulation, **shuffled)))
    assert flagged_count <= 5


def test_effects_agree_with_statsmodels():
    simulation = simulate_reviews(np.random.default_rng(2), 3000)
    simulation.ratings[::7] = np.nan
    design = np.column_stack([simulation.has_complaint[:, :12], np.eye(4)[simulation.groups]])
    fit = sm.OLS(simulation.ratings, design, missing="drop").fit()
    expected = np.maximum(*(np.diff(each.conf_int(0.05)) for each in (fit, fit.get_robustcov_results("HC3"))))
    effects = estimate_rating_effects(simulation.ratings, simulation.groups, simulation.complaints[:12], 0.05)
    assert [effect.estimate for effect in effects] == pytest.approx(fit.params[:12], abs=1e-3)
    assert [effect.high - effect.low for effect in effects] == pytest.approx(expected[:12, 0], abs=1e-3)


def test_an_effect_that_cannot_be_separated_is_not_estimated():
    simulation = simulate_reviews(np.random.default_rng(3), 500)
    first, second = simulation.complaints[:2]
    predictors = [first, second, second, np.flatnonzero(simulation.groups == 1), first[:4]]
    effects = estimate_rating_effects(simulation.ratings, simulation.groups, predictors, ALPHA)
    assert [effect is not None for effect in effects] == [True, False, False, False, False]


def test_themes_and_categories_get_every_test_and_findings(build_summary):
    simulation = simulate_reviews(np.random.default_rng(4), 2000)
    terms = ["battery", "screen", "delivery", "price"]
    reviews = [
        make_review(
            "Bad "
            + " ".join(
                f"[-{term}|{term.title()}]" for term, is_set in zip(terms, row, strict=True) if is_set
            ),
            model="ABCD"[group],
            day=str(day),
            stars=rating,
        )
        for row, group, day, rating in zip(
            simulation.has_complaint[:, :4],
            simulation.groups,
            simulation.dates,
            simulation.ratings.tolist(),
            strict=True,
        )
    ]
    synonyms = "".join(f"{term}:\n" for term in terms)
    summary = build_summary(reviews, synonyms, group_by="model", date_column="day", rating_column="stars")
    for themes in (summary.themes, summary.categories):
        flags = {
            theme.name.lower(): (theme.rating_effect.is_significant, theme.trend, theme.higher_in)
            for theme in themes
        }
        assert flags == {
            "battery": (True, None, ()),
            "screen": (False, "rising", ()),
            "delivery": (False, "falling", ()),
            "price": (False, None, ("C",)),
        }
    assert [(finding.kind, finding.name) for finding in summary.findings] == [
        ("complaint", "Battery"),
        ("rating_effect", "Battery"),
        ("rising", "Screen"),
        ("falling", "Delivery"),
        ("group", "Price"),
    ]
    assert all(summary.categories[finding.theme_index].name in finding.text for finding in summary.findings)
