import pickle

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import absa_spacy.text.tokenizer  # noqa: F401  (registers it)

UNSPACED_TEXT = "Fair price.The food(cold)service " + "!" * 200 + "battery"


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en", config={"nlp": {"tokenizer": {"@tokenizers": "absa.Tokenizer.v1"}}})


def tokenize_text(nlp, text):
    return [token.text for token in nlp(text)]


@pytest.mark.parametrize(
    "spaced",
    [
        "price . The",
        "good . battery",
        "battery ! screen",
        "food ( cold ) service",
        "/ > battery",
        "good < br",
        "good , but",
        "Pros : Sound",
        "sound / bass",
        "battery 😀",
        "🥹 battery",
        "- battery",
        "battery -",
        "sound &amp; bass",
        "did n't",
    ],
)
def test_splits_text_with_missing_spaces(nlp, spaced):
    assert tokenize_text(nlp, spaced.replace(" ", "")) == spaced.split()


@pytest.mark.parametrize(
    "word", ["3.5", "1,000", "9:30", "1/2", "U.S.", "e.g.", "w/o", ":)", "AT&T", "https://example.com/a?b=1"]
)
def test_keeps_numbers_abbreviations_and_addresses(nlp, word):
    assert tokenize_text(nlp, word) == [word]


def test_plain_text_is_split_as_spacy_splits_it(nlp):
    text = 'We didn\'t love the 13" screen (too dim), but at $450.99 it\'s a well-made, 2kg "bargain"...'
    assert tokenize_text(nlp, text) == tokenize_text(spacy.blank("en"), text)


def test_other_alphabets_and_symbols_are_split_as_spacy_splits_them(nlp):
    text = "Un café. Très-bien ★★ ©2020 хорошо. ÉÉ. ±5°C."
    assert tokenize_text(nlp, text) == tokenize_text(spacy.blank("en"), text)


@settings(max_examples=200)
@given(st.text() | st.text("aB1 .,!()<>/'-&;\n\xa0😀", max_size=150))
def test_text_is_never_altered(nlp, text):
    assert nlp(text).text == text


@pytest.mark.parametrize("unit", ["!", "(a", "a.", ".", "'s", ":)", "a@", "$", "http://", "😀"])
def test_a_long_chunk_keeps_the_words_around_it(nlp, unit):
    text = "screen," + unit * (30_000 // len(unit)) + ",battery"
    doc = nlp(text)
    assert (doc[0].text, doc[-1].text) == ("screen", "battery")


def test_survives_saving_and_pickling(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    from_bytes = spacy.blank("en")
    from_bytes.tokenizer.from_bytes(nlp.tokenizer.to_bytes())
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert tokenize_text(copy, UNSPACED_TEXT) == tokenize_text(nlp, UNSPACED_TEXT)


def test_memory_zone_frees_new_words(nlp):
    for _ in range(2):
        with nlp.memory_zone():
            assert tokenize_text(nlp, "zorblat!quuxify") == ["zorblat", "!", "quuxify"]
    assert "zorblat" not in nlp.vocab
