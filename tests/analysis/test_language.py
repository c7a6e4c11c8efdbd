"""The language check keeps English that names foreign dishes, and marks short foreign reviews."""

from pathlib import Path

import pytest

from absa_spacy.analysis.language import LanguageDetector

FILES = Path(__file__).parents[1] / "tables" / "files"
ENGLISH = [
    *(FILES / "dishes.txt").read_text("utf-8").splitlines(),
    "Soggy pommes frites, rubbery coq au vin",
    "Outstanding bún bò Huế",
    "Café latte",
    "Pad thai",
    "Meh.",
    "Love it",
    "ok",
    "Nice product A+",
    "Die fast",
    "Crème brûlée",
    "God tier earbuds",
    "broken charging dock",
    "Pad thai, tom yum, sushi",
    "BAD SOUND, NO BASS",
    "Samsung Galaxy S4",
    "5/5 👍",
    "",
]
FOREIGN = [
    *(FILES / "foreign_short.txt").read_text("utf-8").splitlines(),
    "Bon produit",
    "Muito bom",
    "Péssimo",
    "Der Service war super, die Lieferung aber zu langsam.",
    "很好",
    "Der Akku ist schlecht.",
    "La batería es terrible.",
    "Отличный звук",
]


@pytest.fixture(scope="module")
def detector():
    return LanguageDetector()


@pytest.mark.parametrize("text", ENGLISH)
def test_english_is_kept(detector, text):
    assert detector.detect_foreign_language(text) is None


@pytest.mark.parametrize("text", FOREIGN)
def test_another_language_is_detected(detector, text):
    assert detector.detect_foreign_language(text) not in (None, "en")
