"""Counts the reviews, terms and opinions of each theme or category."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .collection import Mentions
from .dimensions import ThemeReviews
from .evidence import Indices, MentionTable, Stance
from .keywords import is_bare_negation, is_keyword
from .phrases import PhraseIndex, split_words
from .quotes import QuoteSelector
from .summary import PhraseCount, Theme

UNASSIGNED_NAME = "Other"
_MAX_TERMS = 30
_MAX_OPINIONS = 10  # at most 15, the bits of `MentionTable.opinion_masks`
_MAX_OPINION_CANDIDATES = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Assignment:
    """Which theme each mention belongs to.

    Attributes:
        theme_indices: An index into `names`, `len(names)` for a mention that fits none, or -1 to ignore it.
        typicalities: From 0 to 1, how typical of its theme each mention is.
        product_index: The index of the product as a whole, or None.
        is_product_term: Whether each mention's term is the product, which no other theme lists as a term.
    """

    names: list[str]
    theme_indices: Indices
    typicalities: NDArray[np.float32]
    product_index: int | None = None
    is_product_term: NDArray[np.bool_]


class ThemeCounter:
    """Counts `mentions` by `assignment`. `rows` has each review's `row` number."""

    def __init__(
        self, mentions: Mentions, assignment: Assignment, phrases: PhraseIndex, rows: list[int]
    ) -> None:
        self._mentions, self._assignment, self._phrases, self._rows = mentions, assignment, phrases, rows
        self._term_indices = np.full(len(mentions), -1, np.int8)
        self._opinion_masks = np.zeros(len(mentions), np.int16)

    def count_themes(self, quotes: QuoteSelector) -> tuple[list[ThemeReviews], ThemeReviews, MentionTable]:
        """Return the themes, most complained of first, the unassigned mentions, and the evidence for both."""
        mentions, assignment = self._mentions, self._assignment
        names = [*assignment.names, UNASSIGNED_NAME]
        members = [np.flatnonzero(assignment.theme_indices == i).astype(np.int32) for i in range(len(names))]
        entries = [
            self._count_theme(name, members[index], is_product=index == assignment.product_index)
            for index, name in enumerate(names)
        ]
        order = sorted(range(len(names) - 1), key=lambda index: _get_rank(entries[index].theme))
        theme_indices = np.full(len(mentions), -1, np.int32)
        featured = {}
        for rank, index in enumerate([*order, len(order)]):
            theme_indices[members[index]] = rank
            for stance in (Stance.COMPLAINT, Stance.PRAISE):
                if len(indices := self._select_stance(members[index], stance)):
                    # A mention whose opinion is among the theme's most frequent ones is more typical.
                    weights = assignment.typicalities[indices] * np.where(
                        self._opinion_masks[indices] == 0, 0.8, 1
                    )
                    featured[rank, stance] = quotes.select_quotes(mentions, indices, weights, stance)
        table = MentionTable(
            sentence_indices=mentions.sentence_indices,
            stances=mentions.stances,
            confidences=mentions.confidences,
            theme_indices=theme_indices,
            term_indices=self._term_indices,
            opinion_masks=self._opinion_masks,
            spans=mentions.spans,
            featured=featured,
        )
        return [entries[index] for index in order], entries[-1], table

    def _select_stance(self, indices: Indices, stance: Stance) -> Indices:
        return indices[self._mentions.stances[indices] & stance != 0]

    def _count_theme(self, name: str, indices: Indices, *, is_product: bool) -> ThemeReviews:
        mentions = self._mentions
        complaints, praise = (
            np.unique(mentions.review_indices[self._select_stance(indices, stance)])
            for stance in (Stance.COMPLAINT, Stance.PRAISE)
        )
        has_term = mentions.term_spelling_ids[indices] >= 0
        with_term = indices[has_term if is_product else has_term & ~self._assignment.is_product_term[indices]]
        terms, term_count = self._rank_phrases(with_term, mentions.term_spelling_ids[with_term], is_term=True)
        # The opinions of a conflict could belong to either stance, so neither counts them.
        problems, compliments = (
            self._rank_phrases(*mentions.list_opinions(indices[mentions.stances[indices] == stance]))[0]
            for stance in (Stance.COMPLAINT, Stance.PRAISE)
        )
        review_count = len(np.unique(mentions.review_indices[indices]))
        theme = Theme(
            name=name,
            is_product=is_product,
            terms=tuple(term.text for term in terms),
            term_counts=tuple(term.review_count for term in terms),
            term_count=term_count,
            problems=problems,
            compliments=compliments,
            review_count=review_count,
            complaint_count=len(complaints),
            praise_count=len(praise),
            neutral_count=review_count - len(np.union1d(complaints, praise)),
            complaint_rows=tuple(sorted(map(self._rows.__getitem__, complaints.tolist()))),
            praise_rows=tuple(sorted(map(self._rows.__getitem__, praise.tolist()))),
        )
        return ThemeReviews(theme, complaints, praise)

    def _rank_phrases(
        self, indices: Indices, spelling_ids: Indices, *, is_term: bool = False
    ) -> tuple[tuple[PhraseCount, ...], int]:
        """Return the most used phrases and the number of phrases, and record each mention's rank."""
        phrase_ids = self._phrases.phrase_ids[spelling_ids]
        pairs = np.unique(phrase_ids.astype(np.int64) << 32 | self._mentions.review_indices[indices])
        distinct_ids, counts = np.unique(pairs >> 32, return_counts=True)
        top = np.argsort(-counts, kind="stable")[
            : _MAX_TERMS if is_term else _MAX_OPINION_CANDIDATES
        ].tolist()
        if not is_term:  # "stopped working" says more than "no" or "wish" does
            examples = spelling_ids[np.unique(phrase_ids, return_index=True)[1]]
            words = {index: split_words(self._phrases.spellings[examples[index]]) for index in top}
            top = [index for index in top if not is_bare_negation(words[index])]
            top.sort(key=lambda index: not (counts[index] > 1 and any(map(is_keyword, words[index]))))
            del top[_MAX_OPINIONS:]
        phrases = []
        for rank, index in enumerate(top):
            is_match = phrase_ids == distinct_ids[index]
            label = self._phrases.format_phrase(spelling_ids[is_match], is_term=is_term)
            phrases.append(PhraseCount(label, int(counts[index])))
            if is_term:
                self._term_indices[indices[is_match]] = rank
            else:
                self._opinion_masks[indices[is_match]] |= 1 << rank
        return tuple(phrases), len(distinct_ids)


def _get_rank(theme: Theme) -> tuple[int, int, int, str]:
    return -theme.complaint_count, -theme.praise_count, -theme.review_count, theme.name
