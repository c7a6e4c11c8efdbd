"""Builds the tagger's input arrays, which are the same for PyTorch and for an exported model."""

from bisect import bisect_right
from collections.abc import Sequence

from spacy.tokens import Doc

from ...core.arrays import Arrays
from ...core.doc_reference import get_covering_span
from ...core.errors import AbsaError
from ...text.batches import get_row_lengths, pad_rows
from ...text.windows import Window
from ...text.wordpieces import Wordpieces

BOUNDARY_POS_TAGS = ("NOUN", "PROPN")
EMOTION_POS_TAGS = ("VERB", "ADJ", "ADV", "SCONJ")


def build_window_arrays(windows: Sequence[Window], wordpieces: Wordpieces) -> Arrays:
    """Return the padded inputs for `windows`, with the special tokens of `wordpieces`."""
    rows = [[wordpieces.cls, *window.ids, wordpieces.sep] for window in windows]
    first_pieces = [window.first_pieces for window in windows]
    return {
        "ids": pad_rows(rows, wordpieces.pad),
        "lengths": get_row_lengths(rows),
        "first_pieces": pad_rows(first_pieces, -1) + 1,
        "word_counts": get_row_lengths(first_pieces),
    }


def build_name_arrays(query_texts: Sequence[str], wordpieces: Wordpieces) -> Arrays:
    """Return the padded inputs for the categories' `query_texts`, tokenized by `wordpieces`."""
    rows = [
        [wordpieces.cls, *wordpieces.encode(query_text).ids, wordpieces.sep] for query_text in query_texts
    ]
    return {"name_ids": pad_rows(rows, wordpieces.pad), "name_lengths": get_row_lengths(rows)}


def build_syntax_arrays(windows: Sequence[Window], docs: Sequence[Doc], needs_arcs: bool) -> Arrays:
    """Return the POS flags and dependency heads of the words of `windows`, from the tokens of `docs`.

    Raise AbsaError if a Doc has no POS tags or, with `needs_arcs`, no parse.
    """
    for doc in {docs[window.doc_index] for window in windows}:
        if not (doc.has_annotation("POS") and (doc.has_annotation("DEP") or not needs_arcs)):
            raise AbsaError(
                "IIM's iia and gcn blocks need part-of-speech tags and a dependency parse, and this Doc has "
                "none. Run `python -m spacy download en_core_web_sm` and put its tok2vec, tagger, parser and "
                "attribute_ruler before this component, as configs/iim.cfg does; or train with iia = false "
                "and gcn_layers = 0."
            )
    boundary, emotion, governors = [], [], []
    for window in windows:
        tokens = list(get_covering_span(docs[window.doc_index], window.starts[0], window.ends[-1]))
        token_starts = [token.idx for token in tokens]
        word_tokens = [tokens[max(0, bisect_right(token_starts, start) - 1)] for start in window.starts]
        first_words = {token.i: word for word, token in reversed(list(enumerate(word_tokens)))}
        boundary.append([token.pos_ in BOUNDARY_POS_TAGS for token in word_tokens])
        emotion.append([token.pos_ in EMOTION_POS_TAGS for token in word_tokens])
        # The head of a token's later words is its first word. An arc that leaves the window is dropped.
        governors.append(
            [
                first_words.get(token.head.i, -1) if first_words[token.i] == word else first_words[token.i]
                for word, token in enumerate(word_tokens)
            ]
        )
    return {
        "boundary_words": pad_rows(boundary, 0),
        "emotion_words": pad_rows(emotion, 0),
        "governors": pad_rows(governors, -1),
    }
