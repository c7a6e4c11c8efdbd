"""The columns of the tagger's one linear map, which its loss and its decoder both read."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.arrays import Array

OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
BOUNDARY_TAGS = 5
IGNORED = -100  # a target that is not labelled
PAIR_WIDTH = 32
SENTENCE_POLARITIES = ("positive", "negative")  # the `sentence` columns: praise and complaint
CATEGORY_SCALE = 2.0  # the length of a category name's vector
_DISTANCE_EDGES = np.array([-15, -9, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 16])


@dataclass(frozen=True)
class Heads:
    labels: list[str]
    scopes: list[str]  # one boundary head for each definition of an aspect in the training data
    unified: bool  # IIM's single softmax over boundary and polarity, in place of one for each
    opinions: bool
    categories: bool
    statements: bool = False  # the polarity of opinions and of sentences; needs `opinions`

    @cached_property
    def columns(self) -> dict[str, slice]:
        """Where each head's scores are. A head that every scope has is named like `boundary:all`."""
        tags = 1 + (BOUNDARY_TAGS - 1) * len(self.labels) if self.unified else BOUNDARY_TAGS
        widths = {f"boundary:{scope}": tags for scope in self.scopes}
        if not self.unified:
            widths["polarity"] = len(self.labels)
        if self.opinions:
            widths |= {f"opinion:{scope}": BOUNDARY_TAGS for scope in self.scopes}
            widths |= {"term_vector": PAIR_WIDTH, "opinion_vector": PAIR_WIDTH}
            widths["distance"] = len(_DISTANCE_EDGES) + 1
        if self.categories:
            widths["salience"] = 1  # added to the word's match with every category
        if self.statements:
            widths |= {"opinion_polarity": len(self.labels), "sentence": len(SENTENCE_POLARITIES)}
        stops = np.cumsum(list(widths.values())).tolist()
        return {name: slice(stop - widths[name], stop) for name, stop in zip(widths, stops, strict=True)}

    @property
    def width(self) -> int:
        return max(columns.stop for columns in self.columns.values())


def compute_distance_buckets(firsts: Array, stops: Array, words: int) -> Array:
    """For each term and each word of its window, the `distance` column that holds the pair's bias."""
    positions = np.arange(words)
    distances = np.minimum(positions - firsts[:, None], 0) + np.maximum(positions - stops[:, None] + 1, 0)
    return np.searchsorted(_DISTANCE_EDGES, distances, side="right")


def compute_span_weights(firsts: Array, stops: Array, words: int) -> Array:
    """For each term, the weights that average its words."""
    positions = np.arange(words)
    inside = (positions >= firsts[:, None]) & (positions < stops[:, None])
    return (inside / (stops - firsts)[:, None]).astype(np.float32)
