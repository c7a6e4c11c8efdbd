import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from absa_spacy.data.leaks import LeakFilter

LONG = "The hinge didn't survive a week in my bag, and the shop would not replace it."
OTHER = "My cat ignores the scratching post but sleeps in its box all day."


@pytest.fixture(scope="module")
def tests():
    return LeakFilter(spacy.blank("en").pipe([f"{LONG} Great! Dim screen.", "Slow. Very slow."]))


@pytest.mark.parametrize(
    "text",
    [
        LONG,
        "dim screen",
        "slow , very slow",
        "the hinge did n ' t survive a week in my bag , and the shop would not replace it",
        f"{OTHER} {LONG} {OTHER}",
        f"{OTHER[:-1]} and {LONG.lower()}",
        "survive a week in my bag, and the shop would not replace it.",
        LONG.replace("The hinge", "The hinges"),
        "Great! Dim screen. Ok.",
    ],
)
def test_copies_leak(tests, text):
    assert tests.leaks(text)


@pytest.mark.parametrize("text", [OTHER, "A great hinge.", "", "!!!"])
def test_other_text_passes(tests, text):
    assert not tests.leaks(text)
    assert tests.cuts(text) == []


def test_a_stock_phrase_costs_only_its_sentence(tests):
    text = f"{OTHER} GREAT!! {OTHER}"
    assert not tests.leaks(text)
    assert [text[start:end] for start, end in tests.cuts(text)] == ["GREAT!!"]


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([" ", "  ", " , ", ". ", "\xa0", "-", ""]), min_size=1))
def test_spacing_and_punctuation_do_not_hide_a_copy(tests, gaps):
    assert tests.leaks("".join(word + gaps[at % len(gaps)] for at, word in enumerate(LONG.upper().split())))
