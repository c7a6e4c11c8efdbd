"""The encoder's state of each word, stored in a Doc for callers that compare statements by meaning."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ...core.annotation import Offsets
from ...core.arrays import Array
from .scores import BatchScores

WORD_STATES_KEY = "absa_word_states"


def store_word_states(docs: Sequence[Doc], scores: BatchScores) -> None:
    """Add the word offsets and states of each window in `scores` to the `user_data` of its Doc."""
    for window, states, word_count in zip(
        scores.windows, scores.outputs["states"], scores.word_counts, strict=True
    ):
        docs[window.doc_index].user_data[WORD_STATES_KEY].append(
            (window.starts, window.ends, states[:word_count])
        )


def pool_word_states(doc: Doc, span_groups: Sequence[Sequence[Offsets]]) -> Array:
    """Return a row for each group of character spans: the mean state of the words that its spans overlap.

    `doc` comes from a tagger with `keep_word_states` set. A group that overlaps no word gets zeros.
    """
    if not (windows := doc.user_data[WORD_STATES_KEY]):
        return np.zeros((len(span_groups), 0), np.float32)
    starts, ends, states = (np.concatenate(parts) for parts in zip(*windows, strict=True))
    order = np.argsort(starts, kind="stable")
    starts, ends = starts[order], ends[order]
    pooled = np.zeros((len(span_groups), states.shape[1]), np.float32)
    for row, spans in zip(pooled, span_groups, strict=True):
        parts = [order[ends.searchsorted(start, "right") : starts.searchsorted(end)] for start, end in spans]
        if parts and len(words := np.concatenate(parts)):
            states[words].mean(0, out=row)
    return pooled
