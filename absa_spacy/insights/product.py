"""Finds the terms that stand for the product as a whole, under any of its names."""

from itertools import compress

import numpy as np
from numpy.typing import NDArray

from .collection import Collection
from .evidence import Indices
from .keywords import is_keyword
from .phrases import PhraseIndex, split_words, stem_word

PRODUCT_WORDS = (
    *("product", "item", "purchase", "buy", "device", "unit", "gadget", "thing"),
    *("it", "this", "these", "they", "them", "one"),
)
_MIN_PRODUCT_SCORE = 0.28
_MAIN_NAME_SHARE = 0.02  # of all terms' occurrences
_PRIOR_COUNT = 10  # so that no term is frequent in a handful of reviews


def find_product_terms(
    collection: Collection, phrases: PhraseIndex, term_ids: Indices, overall_shares: NDArray[np.float32]
) -> set[int]:
    """Return the phrase ids of PRODUCT_WORDS, and of the terms that mostly stand for the product.

    A term's score is the mean probability that its statements are verdicts on the whole. It is up to three
    times that if the model marks the term as the product, which results of 0.1.0 do not record, or if it is
    written as a proper name. It is up to twice that for a frequent term, and doubled again if the term
    shares a word with a frequent name of the product.

    Args:
        collection: The statements.
        phrases: Their phrases.
        term_ids: The phrase id of each statement's term, or -1.
        overall_shares: The result of `ProfileSpace.compute_overall_shares`.
    """
    statements = collection.statements
    is_capitalized = np.array([*(text[:2].istitle() for text in collection.spellings), False])
    starts_sentence = statements.spans.offsets[statements.spans.bounds[:-1], 0] == 0
    is_proper = is_capitalized[statements.term_spelling_ids] & ~starts_sentence
    is_named = average_by_id(collection.is_product | is_proper, term_ids)
    scores = average_by_id(overall_shares, term_ids) * (1 + 2 * is_named)

    has_term = term_ids >= 0
    ids, first, counts = np.unique(term_ids[has_term], return_index=True, return_counts=True)
    frequencies = np.minimum(counts / (_MAIN_NAME_SHARE * counts.sum() + _PRIOR_COUNT), 1)
    scores[ids] *= 1 + frequencies
    texts = (collection.spellings[index] for index in statements.term_spelling_ids[has_term][first])
    term_stems = [set(map(stem_word, filter(is_keyword, split_words(text)))) for text in texts]
    is_main_name = (scores[ids] >= _MIN_PRODUCT_SCORE) & (frequencies >= 0.5)
    main_stems = set[str]().union(*compress(term_stems, is_main_name))
    scores[ids[~np.array([main_stems.isdisjoint(stems) for stems in term_stems], bool)]] *= 2
    return {*map(phrases.add_phrase, PRODUCT_WORDS), *np.flatnonzero(scores >= _MIN_PRODUCT_SCORE).tolist()}


def average_by_id(values: NDArray[np.float32] | NDArray[np.bool_], ids: Indices) -> NDArray[np.float64]:
    """Return the mean of `values` for each of `ids`. The last item, which the id -1 indexes, is 0."""
    has_id, length = ids >= 0, ids.max() + 2
    return np.bincount(ids[has_id], values[has_id], length) / np.bincount(ids[has_id], None, length).clip(1)
