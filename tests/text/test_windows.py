import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from absa_spacy.text.batches import group_by_length
from absa_spacy.text.markup import mask_markup
from absa_spacy.text.sentences import expand_to_sentences, split_sentences
from absa_spacy.text.windows import MAX_PIECES, make_windows


@pytest.mark.parametrize(
    "sentences",
    [
        ["Good price.", "The lid broke!!", "I sent it back"],
        ["Dr. Roe charged $3.50 for it, e.g. twice... and left."],
        ["It isn't.", "So what?"],
        ["It came on Jan. 5 and broke in Feb. already.", "Acme Inc. never replied."],
        ["They had no plan B.", "Service was slow.", "Our guide J. Smith was kind."],
        ["We got a C.", "The rest was fine.", "I wrote to Acme Ltd.", "Nobody replied."],
        ["Good bass.", "ANC is weak.", "2) No case.", "- No cable"],
        [
            "The keys, ports, etc. are flimsy.",
            'The 8 oz. steak (wow!) and the "Wow Burger!" were dry.',
            "The 15 in. lid bends",
        ],
    ],
)
@pytest.mark.parametrize("separator", ["", " ", "\n", "<br />", "</p> <p>"])
def test_sentences_are_split_at_any_separator(sentences, separator):
    text = separator.join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


@pytest.mark.parametrize("run", ["\n", " \n", ".", "!?", "<a ", "&"])
def test_long_runs_keep_the_word_after_them(run):
    text = run * 200_000 + "word"
    assert split_sentences(text)[-1][1] == len(text)


def test_lower_case_sentences_are_split():
    assert split_sentences("we went in. bad food! nice view") == [(0, 11), (12, 21), (22, 31)]


@pytest.mark.parametrize("word", ["caf&eacute;", "entr&eacute;e", "&eacute;clair"])
def test_an_entity_stays_in_its_word(shipped, word):
    (window,) = make_windows(f"the {word} here", shipped.get_pipe("absa").model.wordpieces)
    assert window.get_offsets(1, 2) == (4, 4 + len(word))


def test_a_wrapped_line_is_one_sentence():
    assert split_sentences("The battery\nlife is awful\n\nnext") == [(0, 25), (27, 31)]


@given(
    st.lists(
        st.sampled_from(["<b>", "<br/>", "&amp;", "&#34;", "&nope;", "’", "a < b"]) | st.text(max_size=4)
    ).map("".join)
)
def test_masked_markup_keeps_its_offsets(text):
    assert len(mask_markup(text)) == len(text)


@given(
    st.lists(st.sampled_from(["battery", "unbelievableness", "!", "x" * 90, "😀"]), max_size=12),
    st.integers(1, 60),
)
def test_every_word_has_exactly_one_owner(shipped, words, repeats):
    text = " ".join(words * repeats)
    wordpieces = shipped.get_pipe("absa").model.wordpieces
    windows = make_windows(text, wordpieces)
    owned = [start for window in windows for start in window.starts if window.owns_offset(start)]
    assert owned == [match.start() for match in re.finditer(r"\S+", text)]
    assert all(len(window.ids) <= MAX_PIECES for window in windows)


@given(st.lists(st.integers(1, 40)), st.sampled_from([0, 0.3]))
def test_groups_stay_within_max_pieces_and_max_padding_ratio(lengths, padding):
    groups = group_by_length(lengths, max_pieces=100, max_padding_ratio=padding)
    assert sorted(index for group in groups for index in group) == list(range(len(lengths)))
    for sizes in ([lengths[index] for index in group] for group in groups):
        assert (1 - padding) * max(sizes) * len(sizes) <= sum(sizes) <= max(sizes) * len(sizes) <= 100


@given(st.text("Aa. \n", min_size=1), st.data())
def test_an_expanded_span_covers_the_sentences_that_it_overlaps(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    sentences = split_sentences(text)
    edges = [x for first, last in sentences if first < end and start < last for x in (first, last)]
    assert expand_to_sentences((start, end), sentences) == (min([start, *edges]), max([end, *edges]))
