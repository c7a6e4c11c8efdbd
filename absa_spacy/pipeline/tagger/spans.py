"""Decodes the words' boundary tag probabilities into well-formed spans."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ...core.arrays import Array
from ...ml.heads import BEGIN, END, INSIDE, OUTSIDE, SINGLE, compute_span_weights


class Candidate(NamedTuple):
    """The words from index `first` up to `stop` in a batch's `row`, and the probability of that span."""

    row: int
    first: int
    stop: int
    probability: float

    def list_words(self) -> list[tuple[int, int]]:
        """Return the row and the index of each word."""
        return [(self.row, word) for word in range(self.first, self.stop)]


type SpanIndices = tuple[int, int, int]  # a Candidate's `row`, `first` and `stop`
type Located[T] = tuple[Candidate, T]  # a label, with its words in the batch


def make_span_tags(word_count: int) -> list[int]:
    """Return the boundary tags of a span of `word_count` words."""
    return [SINGLE] if word_count == 1 else [BEGIN, *[INSIDE] * (word_count - 2), END]


def find_candidate_spans(tags: Array, word_counts: Sequence[int], min_probability: float) -> list[Candidate]:
    """Return every tag sequence S or B I* E whose probability exceeds `min_probability`.

    A sequence has the probability of its least probable tag. Adjacent tags are strongly correlated, so their
    product would penalise long terms.

    Args:
        tags: The probabilities by row, word and tag.
        word_counts: Each row's length without padding.
        min_probability: The exclusive lower bound.
    """
    candidates = []
    rows, firsts = np.nonzero(np.maximum(tags[..., BEGIN], tags[..., SINGLE]) > min_probability)
    for row, first, first_tags in zip(
        rows.tolist(), firsts.tolist(), tags[rows, firsts].tolist(), strict=True
    ):
        if first < word_counts[row] and first_tags[SINGLE] > min_probability:
            candidates.append(Candidate(row, first, first + 1, first_tags[SINGLE]))
        probability = first_tags[BEGIN]
        for last in range(first + 1, word_counts[row]):
            if probability <= min_probability:
                break
            last_tags = tags[row, last].tolist()
            if last_tags[END] > min_probability:
                candidates.append(Candidate(row, first, last + 1, min(probability, last_tags[END])))
            probability = min(probability, last_tags[INSIDE])
    return candidates


def select_disjoint(candidates: Sequence[Candidate], order: Iterable[int]) -> list[int]:
    """Select disjoint `candidates` greedily, in `order`. Return their indices in text order."""
    covered_words: set[tuple[int, int]] = set()
    selected = []
    for index in order:
        if covered_words.isdisjoint(words := candidates[index].list_words()):
            covered_words.update(words)
            selected.append(index)
    return sorted(selected, key=candidates.__getitem__)


def find_best_spans(tags: Array, word_counts: Sequence[int], min_probability: float) -> list[Candidate]:
    """Return a disjoint subset of the result of `find_candidate_spans`, in text order.

    Of two spans that overlap, the one is kept whose tags are more probable, relative to O on the same words.
    """
    candidates = find_candidate_spans(tags, word_counts, min_probability)
    log_tags = np.log(tags + 1e-9)
    log_odds = log_tags - log_tags[..., OUTSIDE, None]

    def compute_log_odds(index: int) -> float:
        row, first, stop, _ = candidates[index]
        span_tags = enumerate(make_span_tags(stop - first), first)
        return sum(log_odds.item(row, word, tag) for word, tag in span_tags)

    order = sorted(range(len(candidates)), key=compute_log_odds, reverse=True)
    return [candidates[index] for index in select_disjoint(candidates, order)]


def split_span_indices(spans: Sequence[SpanIndices | Candidate]) -> Array:
    """Return a matrix whose three rows hold the `row`, `first` and `stop` of `spans`."""
    return np.array([span[:3] for span in spans], np.int64).reshape(-1, 3).T.copy()


def pool_spans(scores: Array, spans: Sequence[Candidate]) -> Array:
    """Return the mean of `scores` over the words of each of `spans`."""
    rows, firsts, stops = split_span_indices(spans)
    return np.einsum("tw,twc->tc", compute_span_weights(firsts, stops, scores.shape[1]), scores[rows])
