"""Chooses the sentences that stand for a theme."""

import numpy as np
from numpy.typing import NDArray

from .collection import Collection, Mentions
from .evidence import Indices, Stance

_FEATURED_COUNT = 3
_CANDIDATE_COUNT = 30  # the best mentions, which are read from disk to skip repeats and questions
_IDEAL_LENGTHS = (30, 140)  # in characters


class QuoteSelector:
    """Ranks mentions of `collection` as quotes. `ratings` has each review's, or is None."""

    def __init__(self, collection: Collection, ratings: NDArray[np.float64] | None) -> None:
        self._sentences, statements = collection.sentences, collection.statements
        self._sentence_stances = np.zeros(len(self._sentences.lengths), np.int8)
        np.bitwise_or.at(self._sentence_stances, statements.sentence_indices, statements.stances)
        # From -1 to 1: the review's rating or, without one, the balance of its statements.
        complaints, praise = (
            np.bincount(
                statements.review_indices[statements.stances == stance], minlength=len(collection.rows)
            )
            for stance in (Stance.COMPLAINT, Stance.PRAISE)
        )
        self._review_tones = (praise - complaints) / np.maximum(praise + complaints, 1)
        if ratings is not None and (extent := np.nanmax(ratings) - np.nanmin(ratings)):
            tones = 2 * (ratings - np.nanmin(ratings)) / extent - 1
            self._review_tones = np.where(np.isnan(ratings), self._review_tones / 4, tones)

    def select_quotes(
        self, mentions: Mentions, indices: Indices, typicalities: NDArray[np.floating], stance: Stance
    ) -> list[int]:
        """Return the best of the mentions at `indices`, which all have `stance`.

        A mention whose review's rating agrees with `stance` comes first. After that, the score is the product
        of confidence, typicality and readability.
        """
        sentence_indices = mentions.sentence_indices[indices]
        lengths = self._sentences.lengths[sentence_indices]
        tones = self._review_tones[mentions.review_indices[indices]]
        agreements = np.sign(tones if stance == Stance.PRAISE else -tones)
        scores = mentions.confidences[indices] * typicalities
        scores *= np.minimum(lengths / _IDEAL_LENGTHS[0], 1) * np.minimum(_IDEAL_LENGTHS[1] / lengths, 1)
        scores *= np.where(self._sentence_stances[sentence_indices] == Stance.CONFLICT, 0.5, 1)
        scores *= np.where(np.diff(mentions.spans.bounds[[indices, indices + 1]], axis=0)[0] > 1, 1, 0.5)
        candidates = np.lexsort((-scores, -agreements))[:_CANDIDATE_COUNT].tolist()
        texts = {index: self._sentences.texts[sentence_indices[index]].casefold() for index in candidates}
        candidates.sort(key=lambda index: (-agreements[index], texts[index].endswith("?")))
        featured, used = [], set[str | int]()
        for index in candidates:
            identifiers: set[str | int] = {texts[index], int(mentions.review_indices[indices[index]])}
            if used.isdisjoint(identifiers):
                featured.append(int(indices[index]))
                used |= identifiers
        return featured[:_FEATURED_COUNT]
