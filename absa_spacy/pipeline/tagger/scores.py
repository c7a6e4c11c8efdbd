"""One batch's scores as probabilities and candidate spans, before any threshold is applied."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...core.arrays import Array, Arrays
from ...core.probabilities import sigmoid, softmax
from ...ml.heads import (
    OUTSIDE,
    PAIR_WIDTH,
    SENTENCE_POLARITIES,
    Heads,
    compute_distance_buckets,
    compute_span_weights,
)
from ...text.windows import Window
from .calibration import build_confidence_features
from .spans import Candidate, find_best_spans, find_candidate_spans, pool_spans, split_span_indices

_MIN_CANDIDATE_PROBABILITY = 0.05
MASKED_SCORE = -1e4


class Candidates(NamedTuple):
    """Possible terms or opinions, with each one's polarity and a row of confidence features."""

    spans: list[Candidate]
    polarities: list[str]
    features: Array


def resolve_scope(scope: str, heads: Heads) -> str:
    """Return `scope` or, if `heads` has no head for it, the first scope of `heads`."""
    return scope if scope in heads.scopes else heads.scopes[0]


class BatchScores:
    """The network's `outputs` for `windows`, laid out as `heads` describes."""

    def __init__(self, heads: Heads, windows: Sequence[Window], outputs: Arrays) -> None:
        self.heads, self.windows, self.outputs = heads, windows, outputs
        self.word_counts = [len(window.starts) for window in windows]
        self.width = outputs["scores"].shape[1]

    def get_columns(self, name: str) -> Array:
        """Return the scores of the head `name`, by row and word."""
        return self.outputs["scores"][..., self.heads.columns[name]]

    @cached_property
    def word_mask(self) -> Array:
        """True for each word that is not padding, with a trailing axis of length 1."""
        return (np.arange(self.width) < np.array(self.word_counts)[:, None])[..., None]

    @cached_property
    def category_logits(self) -> Array:
        """By row, word and category."""
        return self.outputs["matches"] + self.get_columns("salience")

    @cached_property
    def sentence_probabilities(self) -> Array:
        """By row, the probabilities of praise and of a complaint."""
        logits = np.where(self.word_mask, self.get_columns("sentence"), MASKED_SCORE)
        maxima = logits.max(1)
        return sigmoid(maxima + np.log(np.exp(logits - maxima[:, None]).sum(1)))

    def compute_boundary_tags(self, scope: str) -> Array:
        """Return each word's probabilities of O, B, I, E and S under the head of `scope`."""
        tags = softmax(self.get_columns(f"boundary:{scope}"))
        if self.heads.unified:
            return np.concatenate([tags[..., :1], self._split_by_label(tags).sum(-2)], axis=-1)
        return tags

    def classify_terms(self, spans: Sequence[Candidate], scope: str) -> tuple[list[str], Array]:
        """Return each span's most probable polarity, and its probability."""
        if self.heads.unified:
            logits = np.logaddexp.reduce(self._split_by_label(self.get_columns(f"boundary:{scope}")), axis=-1)
        else:
            logits = self.get_columns("polarity")
        return self._classify_spans(logits, spans)

    def find_term_candidates(self, scope: str) -> Candidates:
        """Return the possible terms of the head of `scope`. They may overlap."""
        spans = find_candidate_spans(
            self.compute_boundary_tags(scope), self.word_counts, _MIN_CANDIDATE_PROBABILITY
        )
        polarities, probabilities = self.classify_terms(spans, scope)
        span_probabilities = np.array([span.probability for span in spans])
        support = [self._compute_sentence_support(spans, polarities)] if self.heads.statements else []
        return Candidates(
            spans, polarities, build_confidence_features(span_probabilities, probabilities, *support)
        )

    def find_opinion_spans(self, scope: str, min_probability: float) -> list[Candidate]:
        """Return the disjoint opinion spans of the head of `scope` that exceed `min_probability`."""
        return find_best_spans(
            softmax(self.get_columns(f"opinion:{scope}")), self.word_counts, min_probability
        )

    def find_opinion_candidates(self) -> Candidates:
        """Return the possible opinions, which are disjoint. Needs the statement heads.

        An opinion's boundaries are often uncertain where its presence is not, so its confidence starts from
        the probability that its most probable word is inside an opinion.
        """
        tags = softmax(self.get_columns(f"opinion:{resolve_scope('all', self.heads)}"))
        spans = find_best_spans(tags, self.word_counts, _MIN_CANDIDATE_PROBABILITY)
        polarities, probabilities = self._classify_spans(self.get_columns("opinion_polarity"), spans)
        rows, firsts, stops = split_span_indices(spans)
        is_inside = compute_span_weights(firsts, stops, self.width) > 0
        maxima = ((1 - tags[rows, :, OUTSIDE]) * is_inside).max(-1)
        others = (
            np.array([span.probability for span in spans]),
            self._compute_sentence_support(spans, polarities),
        )
        return Candidates(spans, polarities, build_confidence_features(maxima, probabilities, *others))

    def compute_links(self, terms: Sequence[Candidate]) -> Array:
        """Return, for each term and each word of its window, the probability that the word is its opinion."""
        rows, firsts, stops = split_span_indices(terms)
        vectors = pool_spans(self.get_columns("term_vector"), terms)
        logits = np.einsum("td,twd->tw", vectors, self.get_columns("opinion_vector")[rows]) / PAIR_WIDTH**0.5
        buckets = compute_distance_buckets(firsts, stops, self.width)
        return sigmoid(
            logits + np.take_along_axis(pool_spans(self.get_columns("distance"), terms), buckets, 1)
        )

    def _compute_sentence_support(self, spans: Sequence[Candidate], polarities: list[str]) -> Array:
        """Return the probability that each span's sentence has its polarity. Neutral means neither sign."""
        by_row = [
            dict(zip(SENTENCE_POLARITIES, row, strict=True)) for row in self.sentence_probabilities.tolist()
        ]
        return np.array(
            [
                by_row[span.row].get(polarity, 1 - max(by_row[span.row].values()))
                for span, polarity in zip(spans, polarities, strict=True)
            ]
        )

    def _classify_spans(self, logits: Array, spans: Sequence[Candidate]) -> tuple[list[str], Array]:
        probabilities = softmax(pool_spans(logits, spans))
        polarities = [self.heads.labels[index] for index in probabilities.argmax(-1).tolist()]
        return polarities, probabilities.max(-1)

    def _split_by_label(self, unified_tags: Array) -> Array:
        return unified_tags[..., OUTSIDE + 1 :].reshape(*unified_tags.shape[:2], len(self.heads.labels), -1)
