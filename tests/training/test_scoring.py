"""Small examples, with their expected scores."""

import pytest

from absa_spacy.core.annotation import (
    Annotation,
    CategoryMention,
    OpinionLabel,
    SentenceLabel,
    Term,
    aggregate_polarities,
)
from absa_spacy.core.metrics import score_annotations
from absa_spacy.training.evaluation import compute_calibration_error, list_term_outcomes


def make_mentions(*pairs):
    return Annotation(mentions=[CategoryMention(0, 1, *pair) for pair in pairs])


def test_terms_need_the_exact_span_and_polarity():
    gold = [Term(0, 4, "positive"), Term(5, 9, "negative"), Term(10, 14, "neutral"), Term(20, 24, "conflict")]
    predicted = [Term(0, 4, "positive"), Term(5, 9, "positive"), Term(10, 13, "neutral")]
    no_terms = (Annotation([Term(0, 3, "positive")]), Annotation([]))
    unlabelled = (Annotation([Term(0, 3, "positive")]), Annotation())
    scores = score_annotations([(Annotation(predicted), Annotation(gold)), no_terms, unlabelled])
    assert [scores[f"e2e_{kind}"] for kind in ("p", "r", "f1")] == pytest.approx([1 / 4, 1 / 3, 2 / 7])
    assert scores["span_r"] == 2 / 4
    assert scores["triplet_f1"] is scores["category_f1"] is None


def test_a_triplet_needs_its_opinion_too():
    gold = Annotation([Term(0, 4, "positive", opinions=[(5, 9), (10, 14)])], linked=True)
    predicted = Annotation([Term(0, 4, "positive", opinions=[(5, 9), (10, 13), (20, 22)])])
    assert score_annotations([(predicted, gold)])["triplet_f1"] == pytest.approx(2 / 5)


def test_a_category_counts_once_a_sentence():
    gold = make_mentions(("FOOD", "positive"), ("FOOD", "negative"), ("SERVICE", "negative"))
    predicted = make_mentions(
        ("FOOD", "positive"), ("FOOD", "positive"), ("PRICE", "negative"), ("DRINKS", "neutral")
    )
    scores = score_annotations([(predicted, gold)])
    assert (scores["category_f1"], scores["category_polarity_f1"]) == pytest.approx((2 / 5, 2 / 6))


@pytest.mark.parametrize(
    ("polarities", "expected"),
    [
        ("positive negative positive", "positive"),
        ("neutral neutral negative", "negative"),
        ("positive negative neutral", "conflict"),
        ("neutral", "neutral"),
    ],
)
def test_polarities_aggregate_by_their_sum(polarities, expected):
    assert aggregate_polarities(polarities.split()) == expected


def test_calibration_error():
    predicted = [Term(0, 1, "a", 0.95), Term(2, 3, "a", 0.95), Term(4, 5, "a", 0.35), Term(6, 7, "a", 0.35)]
    outcomes = list_term_outcomes([(Annotation(predicted), Annotation(predicted[:3]))])
    assert compute_calibration_error(outcomes) == pytest.approx((0.1 + 0.3) / 4)


def test_statements_match_by_overlap_of_any_span():
    gold = Annotation(
        [Term(0, 4, "negative", opinions=[(5, 15)]), Term(30, 34, "positive"), Term(40, 44, "neutral")],
        opinions=[OpinionLabel(5, 15, "negative"), OpinionLabel(20, 28, "negative")],
    )
    opinions = [
        OpinionLabel(5, 8, "negative"),
        OpinionLabel(10, 15, "negative"),
        OpinionLabel(20, 28, "positive"),
    ]
    scores = score_annotations([(Annotation([Term(31, 34, "positive")], opinions=opinions), gold)])
    assert (scores["statement_p"], scores["statement_r"]) == pytest.approx((3 / 4, 2 / 3))
    assert (scores["complaint_p"], scores["complaint_r"], scores["signed_term_f1"]) == (1, 1 / 2, 0)


def test_a_term_with_both_signs_is_two_statements():
    opinions = [OpinionLabel(5, 9, "positive"), OpinionLabel(14, 19, "negative")]
    gold = Annotation([Term(0, 4, "conflict", opinions=[(5, 9), (14, 19)])], opinions=opinions)
    swapped = Annotation([], opinions=[OpinionLabel(5, 9, "negative"), OpinionLabel(14, 19, "negative")])
    scores = score_annotations([(swapped, gold)])
    assert (scores["statement_p"], scores["statement_r"]) == (1 / 2, 1 / 2)


def test_gold_without_opinions_does_not_penalise_those_with_no_term():
    terms = [Term(0, 4, "negative")]
    predicted = Annotation(terms, opinions=[OpinionLabel(9, 12, "negative")])
    assert score_annotations([(predicted, Annotation(terms))])["statement_f1"] == 1


def test_a_sentence_with_both_signs_counts_twice():
    gold = Annotation([Term(0, 4, "negative")], opinions=[], linked=True)
    scores = score_annotations(
        [(Annotation([], sentences=[SentenceLabel(0, 9, "conflict", 0.9, 0.9)]), gold)]
    )
    assert (scores["sentence_p"], scores["sentence_r"]) == (1 / 2, 1)
