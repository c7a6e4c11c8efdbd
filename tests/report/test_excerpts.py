"""The offsets that the page's script uses to mark a sentence's spans."""

from hypothesis import given
from hypothesis import strategies as st

from absa_spacy.report.excerpts import map_to_utf16_offsets, split_sentence

CONTEXTS = st.lists(st.sampled_from(["a", " ", "é", "😀", "&amp;", "&#128512;", "&", "<b>"])).map("".join)


@given(CONTEXTS, st.text("ab😀", min_size=1, max_size=8), CONTEXTS, st.integers(4, 30))
def test_a_term_keeps_its_text_after_decoding_and_shortening(before, term, after, context_length):
    start, end = len(before), len(before) + len(term)
    segments = split_sentence(before + term + after, [(start, end)], context_length)
    offsets = map_to_utf16_offsets(segments)
    text = "".join(segment.text for segment in segments)
    assert text.encode("utf-16-le")[2 * offsets[start] : 2 * offsets[end]].decode("utf-16-le") == term
    assert len(text) <= len(term) + 2 * (context_length + 1)
    assert ("…" in text) == (max(len(before), len(after)) > context_length)
