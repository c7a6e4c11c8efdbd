"""A rating is read correctly or counted as unreadable, and two scales are an error."""

import numpy as np
import pytest

from absa_spacy import AbsaError
from absa_spacy.tables.ratings import parse_ratings


def parse_cells(cells):
    return parse_ratings(enumerate(cells, 1), "rating")


SPELLINGS = {
    4: [
        4,
        "4",
        "4/5",
        "4.0 out of 5 stars",
        "four stars",
        "fourStar",
        "FOUR",
        "★★★★☆",
        "⭐️⭐️⭐️⭐️",
        "4-star",
        "Rated 4 out of 5",
        "4 - Good",
        "4 (Good)",
        "Good (4)",
        "4,0 von 5 Sternen",
        "4 stars out of 5",
        "4★",
    ],
    4.5: [4.5, "4,5", "4½", "★★★★½", "4.5 / 5.0"],
    80: ["80%", "80/100", "80"],
}


@pytest.mark.parametrize(("cell", "expected"), [(cell, key) for key in SPELLINGS for cell in SPELLINGS[key]])
def test_a_rating_is_read(cell, expected):
    assert parse_cells([cell]).values.tolist() == [expected]


@pytest.mark.parametrize(
    "text", ["5-Apr", "3-4", "2 people found this helpful", "$4", "n/a", "4/5/2024", "inf"]
)
def test_other_text_is_counted_as_unreadable(text):
    column = parse_cells(["4", text, ""])
    assert np.isnan(column.values).tolist() == [False, True, True]
    assert "1 blank; 1 unreadable" in column.warning


@pytest.mark.parametrize(
    "cells", [[1, 5, 4, 99], [1, 5, 4, -1], [1, 5, 4, 999], ["4/5", "3/5", "7/5"], [*[3, 4] * 10, 45]]
)
def test_an_outlier_is_left_out_and_counted(cells):
    column = parse_cells(cells)
    assert np.flatnonzero(np.isnan(column.values)).tolist() == [len(cells) - 1]
    assert "1 out of range" in column.warning and f"in row {len(cells)}" in column.warning


@pytest.mark.parametrize(
    "cells", [[0, 3, 10], [-2, -1, 0, 2], [-1, 0, 1], [5, 35, 80, 95, 100], [4, 9, 14, 20]]
)
def test_one_scale_is_kept_whole(cells):
    assert parse_cells(cells).values.tolist() == cells


@pytest.mark.parametrize(
    "cells",
    [["4/5", "8/10"], [1, "90%", 2], [1, 90, 2, 100], ["4/5", 8, 9], ["★★", "80%"], ["★★★☆☆", "8/10"]],
)
def test_two_scales_are_an_error(cells):
    with pytest.raises(AbsaError, match="mixes scales"):
        parse_cells(cells)
