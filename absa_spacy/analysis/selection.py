"""Selects the reviews that are most worth checking by hand: uncertain, and unlike each other."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from ..core.annotation import unite_polarities
from ..tables.result_types import ReviewResult

_MIN_CANDIDATES = 10_000  # only this many of the most uncertain reviews are kept in memory
_MISSED_STATEMENT_UNCERTAINTY = 0.5
_CHARS_PER_ROW = 100  # reading this much text takes about as long as checking one row
_MAX_KEY_WORDS = 20
_WORD = re.compile(r"\w+")


class _Prediction(NamedTuple):
    uncertainty: float  # the probability that it is wrong
    words: frozenset[str]


def select_reviews_to_check(results: Iterable[ReviewResult], count: int) -> list[ReviewResult]:
    """Return at most `count` of `results`, with distinct texts, the most informative first.

    Each step takes the review with the highest uncertainty for its length. A prediction's uncertainty is
    discounted by how often its words occur in the reviews that are already selected.
    """
    word_counts: Counter[str] = Counter()

    def compute_score(result: ReviewResult) -> float:
        predictions = _list_predictions(result)
        gain = sum(
            uncertainty * sum(1 / (1 + word_counts[word]) for word in sorted(words)) / len(words)
            for uncertainty, words in predictions
            if words
        )
        length = sum(map(len, result.texts.values()))
        return gain / math.sqrt((1 + len(predictions)) * (1 + length / _CHARS_PER_ROW))

    candidates = heapq.nlargest(max(_MIN_CANDIDATES, count), _skip_duplicates(results), key=compute_score)
    # Scores only fall, so a stale score is an upper bound, and only the heap's top needs computing again.
    heap = [(-compute_score(result), index) for index, result in enumerate(candidates)]
    selected: list[ReviewResult] = []
    while heap and len(selected) < count:
        stale_score, index = heapq.heappop(heap)
        if (score := -compute_score(candidates[index])) > stale_score:
            heapq.heappush(heap, (score, index))
            continue
        selected.append(candidates[index])
        word_counts.update(word for _, words in _list_predictions(candidates[index]) for word in words)
    return selected


def _skip_duplicates(results: Iterable[ReviewResult]) -> Iterator[ReviewResult]:
    """Yield the analysed results, without those whose words repeat an earlier one's."""
    digests = set()
    for result in results:
        words = " ".join(_WORD.findall(" ".join(result.texts.values()).lower()))
        digest = blake2b(words.encode(), digest_size=8).digest()
        if result.status == "ok" and digest not in digests:
            digests.add(digest)
            yield result


def _extract_words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower())[:_MAX_KEY_WORDS])


def _list_predictions(result: ReviewResult) -> list[_Prediction]:
    """Return the findings of `result`, and one more if its statements do not explain its polarity."""
    predictions = [_Prediction(1 - item.confidence, _extract_words(item.text)) for item in result.statements]
    predictions += (
        _Prediction(1 - mention.confidence, frozenset([category.name]))
        for category in result.categories
        for mention in category.mentions
        if mention.implicit
    )
    stated_polarity = unite_polarities(statement.polarity for statement in result.statements)
    if not result.statements or stated_polarity != result.review_polarity:
        words = _extract_words(" ".join(result.texts.values()))
        predictions.append(_Prediction(_MISSED_STATEMENT_UNCERTAINTY, words))
    return predictions
