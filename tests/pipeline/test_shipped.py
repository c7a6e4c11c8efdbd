"""The shipped model's size, and its predictions on plain sentences."""

from pathlib import Path

import pytest

import en_absa
from absa_spacy import storage
from absa_spacy.data.behaviour import BEHAVIOUR_DIR, load_behaviour_suite, read_phrase_cases
from absa_spacy.training.evaluation import compute_pass_rate, predict_pairs

SUITE_DIR = Path(__file__).parents[2] / BEHAVIOUR_DIR


def get_opinion_texts(doc):
    return {aspect.text: [opinion.text for opinion in aspect.opinions] for aspect in doc._.aspects}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Great design, but the battery life is awful.", {"design": ["Great"], "battery life": ["awful"]}),
        ("They have great food and wine.", {"food": ["great"], "wine": ["great"]}),
        ("The staff were friendly and helpful.", {"staff": ["friendly", "helpful"]}),
        ("The screen isn&#39;t good.", {"screen": ["isn&#39;t good"]}),
        ("The screen is not good.", {"screen": ["not good"]}),
        ("The screen isn’t very bright.", {"screen": ["isn’t very bright"]}),
    ],
)
def test_opinions_belong_to_their_aspects(shipped, text, expected):
    assert get_opinion_texts(shipped(text)) == expected


@pytest.mark.parametrize(
    "text", ["I hate the battery!screen is great", "Good sound<br />battery is awful", "Awful battery😡"]
)
def test_terms_in_text_with_missing_spaces(shipped, text):
    assert ("battery", "negative") in [
        (aspect.span.text, aspect.polarity) for aspect in shipped(text)._.aspects
    ]


def test_fits_in_35_megabytes():
    assert 1e6 < sum(path.stat().st_size for path in en_absa.PIPELINE.rglob("*")) <= 35e6


def test_the_behaviour_suite_stays_above_its_minimum(shipped):
    docs = [doc for docs in load_behaviour_suite("test", SUITE_DIR).values() for doc in docs]
    assert compute_pass_rate(predict_pairs(shipped, docs)) >= 0.9


def test_the_hard_phrases_stay_above_their_minimum(shipped):
    cases = read_phrase_cases(SUITE_DIR)
    assert sum(case.is_satisfied_by(storage.read(shipped(case.text))) for case in cases) >= 23


@pytest.mark.parametrize(
    "text", ["They lost my suitcase", "Stopped working after two months", "Way too expensive"]
)
def test_a_complaint_needs_no_term(shipped, text):
    doc = shipped(text)
    assert {opinion.polarity for opinion in doc._.opinions} == {doc._.sentiment.polarity} == {"negative"}


def test_the_product_as_a_whole_is_marked(shipped):
    aspects = shipped("I love this phone, but the screen is awful.")._.aspects
    assert [(aspect.text, aspect.is_product) for aspect in aspects] == [("phone", True), ("screen", False)]


def test_praise_does_not_match_a_category_that_is_named_as_a_problem():
    nlp = en_absa.load(config={"components.absa.categories": ["cancelled flight", "lost luggage"]})
    assert nlp("Great flight, thanks!")._.aspect_categories == []
    assert [category.name for category in nlp("They cancelled my flight.")._.aspect_categories] == [
        "cancelled flight"
    ]
