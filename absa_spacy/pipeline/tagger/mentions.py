"""Decodes the category head's scores into statements' categories and category mentions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.annotation import CategoryMention, Offsets, OpinionLabel, Term
from ...core.arrays import Array
from ...core.probabilities import sigmoid
from .calibration import Calibration
from .scores import MASKED_SCORE, BatchScores
from .spans import Located, pool_spans


@dataclass(frozen=True, slots=True)
class CategoryDecoder:
    """Applies the thresholds of `calibration` to the columns of `scores` for the categories `names`."""

    scores: BatchScores
    calibration: Calibration
    names: list[str]

    def assign_categories(self, statements: Sequence[Located[Term | OpinionLabel]]) -> None:
        """Set the `category` of each of `statements` to its best match, if that is probable enough."""
        if not (statements and self.names):
            return
        probabilities = sigmoid(pool_spans(self.scores.category_logits, [span for span, _ in statements]))
        best = zip(probabilities.argmax(-1).tolist(), probabilities.max(-1).tolist(), strict=True)
        for (_, statement), (column, probability) in zip(statements, best, strict=True):
            if probability >= self.calibration.best_category:
                statement.category = self.names[column]

    def find_mentions(
        self, terms: Sequence[Located[Term]], unlinked_opinions: Sequence[Located[OpinionLabel]]
    ) -> list[list[CategoryMention]]:
        """Return each window's mentions.

        They are the categories of `terms` and of `unlinked_opinions`, and others that the window implies.
        """
        windows = self.scores.windows
        mentions: list[list[CategoryMention]] = [[] for _ in windows]
        if not self.names:
            return mentions
        probabilities, word_weights = self._pool_windows()
        columns = {name: column for column, name in enumerate(self.names)}

        def add_mention(row: int, offsets: Offsets | None, category: str, polarity: str) -> None:
            confidence = max(probabilities.item(row, columns[category]), self.calibration.best_category)
            start, end = offsets or windows[row].owned_range
            mention = CategoryMention(start, end, category, polarity, confidence, implicit=offsets is None)
            if mention not in mentions[row]:
                mentions[row].append(mention)

        for span, term in terms:
            if term.category is not None:
                add_mention(span.row, (term.start, term.end), term.category, term.polarity)
        for span, opinion in unlinked_opinions:
            if opinion.category and opinion.polarity and windows[span.row].owns_offset(opinion.start):
                add_mention(span.row, None, opinion.category, opinion.polarity)
        for row, name, polarity in self._find_implied(probabilities, word_weights):
            if all(mention.category != name for mention in mentions[row]):
                add_mention(row, None, name, polarity)
        return mentions

    def _pool_windows(self) -> tuple[Array, Array]:
        """Return each category's probability by row, and each word's unnormalized weight in it."""
        logits = self.scores.category_logits
        # A word counts only towards its best category, or it would raise all the similar ones.
        is_counted = self.scores.word_mask & (logits == logits.max(-1, keepdims=True))
        logits = np.where(is_counted, logits, MASKED_SCORE)
        max_logits = logits.max(1)
        word_weights = np.exp(logits - max_logits[:, None])
        return sigmoid(max_logits + np.log(word_weights.sum(1))), word_weights

    def _find_implied(self, probabilities: Array, word_weights: Array) -> list[tuple[int, str, str]]:
        """Return the row, the name and the polarity of each category that a window implies."""
        is_implied = probabilities >= self.calibration.other_category
        if not self.scores.heads.statements:  # no opinion supplies the window's most probable category
            is_best = probabilities == probabilities.max(1, keepdims=True)
            is_implied = np.where(is_best, probabilities >= self.calibration.best_category, is_implied)
        rows, columns = np.nonzero(is_implied)
        polarity_logits = self.scores.get_columns("polarity")[rows]
        labels = np.einsum("mw,mwp->mp", word_weights[rows, :, columns], polarity_logits).argmax(-1)
        return [
            (row, self.names[column], self.scores.heads.labels[label])
            for row, column, label in zip(rows.tolist(), columns.tolist(), labels.tolist(), strict=True)
        ]
