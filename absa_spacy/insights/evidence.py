"""The sentences behind a Summary's figures. The numbers are in arrays, and the text is on disk."""

from dataclasses import dataclass
from enum import IntFlag

import numpy as np
from numpy.typing import NDArray

from ..core.annotation import Offsets
from ..tables.spool import Spool

type Indices = NDArray[np.int32]


class Stance(IntFlag):
    """A mention's polarity as bits, so that `stances & Stance.COMPLAINT` includes a conflict."""

    NEUTRAL = 0  # or any other label
    COMPLAINT = 1
    PRAISE = 2
    CONFLICT = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewTable:
    """One entry for each counted review. An array is None if the report has no such column.

    Attributes:
        rows: The input's `row` numbers.
        group_indices: Indices into `Summary.groups`.
        period_indices: Indices into `Timeline.periods`, and -1 for a review with no date.
        dates: NaT for a review with no date.
        ratings: NaN for a review with no rating.
    """

    rows: Indices
    group_indices: Indices | None
    period_indices: Indices | None
    dates: NDArray[np.datetime64] | None
    ratings: NDArray[np.float64] | None


@dataclass(frozen=True, slots=True, kw_only=True)
class SentenceTable:
    """Every sentence of the counted reviews, in input order, those with no statement included.

    Attributes:
        texts: As in the input, with any markup and entities.
        lengths: The lengths of `texts`.
        review_indices: Indices into the ReviewTable.
    """

    texts: Spool[str]
    lengths: Indices
    review_indices: Indices


@dataclass(frozen=True, slots=True, kw_only=True)
class SpanTable:
    """Each mention's spans: `offsets[bounds[i]:bounds[i + 1]]` are its term's, then its opinions'."""

    bounds: Indices
    offsets: Indices  # rows of a start and an end; (0, 0) in place of a missing term

    def get_spans(self, index: int) -> tuple[Offsets | None, list[Offsets]]:
        """Return the term, or None, and the opinions of mention `index`, as offsets in its sentence."""
        term, *opinions = map(tuple, self.offsets[self.bounds[index] : self.bounds[index + 1]].tolist())
        return (term if term[1] else None), opinions


@dataclass(frozen=True, slots=True, kw_only=True)
class MentionTable:
    """One entry for each statement, or for each mention of a category, in the order of the reviews.

    Attributes:
        sentence_indices: Indices into the SentenceTable.
        stances: Stance values.
        theme_indices: Indices into `Summary.themes` or `Summary.categories`. `Summary.unassigned` has the
            index `len(Summary.themes)`, and a statement that the synonyms file ignores has -1.
        term_indices: Indices into the theme's `terms`, and -1 if the term is not listed.
        opinion_masks: Bit i is set if the mention has the opinion at index i of the theme's `problems`, for a
            complaint, or of its `compliments`, for praise.
        featured: By theme index and by COMPLAINT or PRAISE, the mentions to quote, best first. They are
            from distinct reviews. A theme has an entry for each stance that it has mentions of.
    """

    sentence_indices: Indices
    stances: NDArray[np.int8]
    confidences: NDArray[np.float32]
    theme_indices: Indices
    term_indices: NDArray[np.int8]
    opinion_masks: NDArray[np.int16]
    spans: SpanTable
    featured: dict[tuple[int, Stance], list[int]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Evidence:
    """What a page needs to show the sentences behind any figure. Its temporary file is deleted with it."""

    reviews: ReviewTable
    sentences: SentenceTable
    statements: MentionTable
    category_mentions: MentionTable
