"""`absa analyze --check N` writes the reviews that are most worth checking."""

from dataclasses import replace
from pathlib import Path

import pytest
from analysis.builders import make_result, read_csv, write_csv

from absa_spacy import AbsaError
from absa_spacy.analysis.selection import select_reviews_to_check
from absa_spacy.analysis.source import load_results

EXAMPLES = Path(__file__).parents[2] / "examples" / "reviews.csv"


def select_rows(marked_texts, count):
    results = [make_result(marked, row) for row, marked in enumerate(marked_texts, 1)]
    return [result.row for result in select_reviews_to_check(results, count)]


def test_uncertain_reviews_come_first():
    assert select_rows(["Bad [-fan@0.99].", "Odd [-lid@0.4].", "It {-hums@0.6}."], 2) == [2, 3]


def test_a_review_with_no_statement_is_uncertain():
    assert select_rows(["Bad [-fan@0.9].", "It hums."], 1) == [2]


def test_one_uncertain_term_does_not_fill_the_selection():
    lids = [f"{adjective} [-lid@0.4]." for adjective in ("Odd", "Old", "Red", "Big")]
    assert select_rows([*lids, "Odd [-fan@0.6].", "Odd [-key@0.65]."], 3) == [1, 5, 6]


def test_repeated_and_unanalysed_reviews_are_skipped():
    results = [
        make_result("Odd [-lid].", 1),
        make_result("odd  [-lid]!", 2),
        replace(make_result("", 3), status="empty"),
    ]
    assert [result.row for result in select_reviews_to_check(results, 5)] == [1]


def test_the_table_has_whole_reviews_under_their_input_rows(run_analyze):
    assert "Reviews to check: 5." in run_analyze(EXAMPLES, "--check", 5, "-o", "check.csv").stderr
    all_results = list(load_results(EXAMPLES))
    reviewed = write_csv("reviewed.csv", [row | {"reviewed": "yes"} for row in read_csv("check.csv")])
    selected = list(load_results(reviewed))
    assert len(selected) == 5
    assert selected == [all_results[result.row - 1] for result in selected]


@pytest.mark.parametrize("output", [[], ["-o", "check.parquet"]])
def test_the_output_must_be_editable(run_analyze, output):
    with pytest.raises(AbsaError, match=r"\.xlsx or \.csv"):
        run_analyze(EXAMPLES, "--check", 5, *output)
