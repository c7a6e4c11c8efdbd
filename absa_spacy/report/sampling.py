"""Orders the sentences so that any prefix is a stratified random sample."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..insights.evidence import Evidence, MentionTable

type Strata = NDArray[np.int64]


def order_sentences(evidence: Evidence) -> NDArray[np.intp]:
    """Return all sentence indices, in the order in which they enter a page of limited size.

    The featured quotes come first, then one sentence for every bar, cell and listed phrase. After that, each
    stratum's share grows with the square root of its size. The order is the same on every run.
    """
    sentence_count = len(evidence.sentences.lengths)
    random_keys = np.random.default_rng(0).permutation(sentence_count)
    # Sentences with no statement form two strata, by whether their review has a statement.
    strata = find_empty_review_sentences(evidence).astype(np.int64)
    strata[evidence.statements.sentence_indices] = 2
    priorities = _compute_priorities(strata, random_keys)
    for table in (evidence.statements, evidence.category_mentions):
        mention_keys = random_keys[table.sentence_indices]
        for strata in _list_stratifications(table, evidence):
            np.minimum.at(priorities, table.sentence_indices, _compute_priorities(strata, mention_keys))
        for mention_indices in table.featured.values():
            priorities[table.sentence_indices[mention_indices[:1]]] = -1
    return np.lexsort((random_keys, priorities))


def find_empty_review_sentences(evidence: Evidence) -> NDArray[np.bool_]:
    """Return a mask of the sentences whose review has no statement."""
    review_indices = evidence.sentences.review_indices
    is_empty = np.ones(len(evidence.reviews.rows), bool)
    is_empty[review_indices[evidence.statements.sentence_indices]] = False
    return is_empty[review_indices]


def _list_stratifications(table: MentionTable, evidence: Evidence) -> Iterator[Strata]:
    """Yield each mention's stratum by theme and stance, crossed with each other filter of the page."""
    theme_strata = table.theme_indices.astype(np.int64) << 2 | table.stances
    review_indices = evidence.sentences.review_indices[table.sentence_indices]
    review_columns = (evidence.reviews.group_indices, evidence.reviews.period_indices)
    filters = [column[review_indices] for column in review_columns if column is not None]
    filters += [table.term_indices.astype(np.int32), table.opinion_masks.astype(np.int32)]
    for indices in filters:
        yield (theme_strata << 32) + indices


def _compute_priorities(strata: Strata, random_keys: NDArray[np.int64]) -> NDArray[np.float64]:
    """Return each item's rank in its stratum, divided by the square root of the stratum's size."""
    order = np.lexsort((random_keys, strata))
    _, starts, sizes = np.unique(strata[order], return_index=True, return_counts=True)
    priorities = np.empty(len(order))
    priorities[order] = (np.arange(len(order)) - np.repeat(starts, sizes)) / np.repeat(np.sqrt(sizes), sizes)
    return priorities
