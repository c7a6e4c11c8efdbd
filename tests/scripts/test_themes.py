import pytest

from absa_spacy.insights.profiles import read_basis
from scripts.themes import compute_b_cubed, exclude_domain


def test_b_cubed_matches_a_hand_calculation():
    # Precision by item: 2/3, 2/3, 1/3, 1. Recall by item: 1, 1, 1/2, 1/2.
    assert compute_b_cubed([0, 0, 0, 1], "aabb") == pytest.approx((2 / 3, 3 / 4, 12 / 17))


def test_no_name_of_the_scored_domain_stays_in_the_basis():
    basis = read_basis()
    own_names = {category.name for category in basis if category.domain == "games"}
    remaining = exclude_domain(basis, "games", ["Battery | power"])
    assert own_names
    assert {*own_names, "battery"}.isdisjoint(category.name for category in remaining)
    assert {item.domain for item in basis} - {item.domain for item in remaining} == {"games", "video_games"}
