"""The featured quotes, which are part of the static page."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..insights.evidence import Evidence, ReviewTable, Stance
from ..insights.summary import format_date
from .excerpts import split_sentence
from .views import Entry, ThemeView

_CONTEXT_LENGTH = 240


class ReviewFields(NamedTuple):
    """What the page holds of a review, beside its text. A missing index is -1, and a missing value empty."""

    row: int
    group_index: int
    period_index: int
    date: str
    rating: str


@dataclass(frozen=True, slots=True)
class Quote:
    """`segments` pairs each part of the sentence with its role: "term", "opinion" or empty."""

    segments: list[tuple[str, str]]
    review: ReviewFields


def get_review_fields(reviews: ReviewTable, index: int) -> ReviewFields:
    """Return the fields of the review at `index` in `reviews`."""
    date = None if reviews.dates is None else reviews.dates[index].item()
    rating = np.nan if reviews.ratings is None else reviews.ratings[index].item()
    return ReviewFields(
        row=reviews.rows[index].item(),
        group_index=-1 if reviews.group_indices is None else reviews.group_indices[index].item(),
        period_index=-1 if reviews.period_indices is None else reviews.period_indices[index].item(),
        date=format_date(date) if date else "",
        rating="" if np.isnan(rating) else f"{rating:g}",
    )


def build_featured_quote(evidence: Evidence, view: ThemeView, entry: Entry, stance: Stance) -> Quote | None:
    """Return the best quote of `entry` with `stance`, or None if it has none that its rating supports."""
    if not (featured := view.mentions.featured.get((entry.index, stance))):
        return None
    sentence_index = view.mentions.sentence_indices[featured[0]].item()
    review_index = evidence.sentences.review_indices[sentence_index].item()
    if _contradicts_rating(evidence.reviews, review_index, stance):
        return None
    term, opinions = view.mentions.spans.get_spans(featured[0])
    roles = ({term: "term"} if term else {}) | dict.fromkeys(opinions, "opinion")
    segments = [
        (
            segment.text,
            next((role for (start, end), role in roles.items() if start <= segment.start < end), ""),
        )
        for segment in split_sentence(evidence.sentences.texts[sentence_index], roles, _CONTEXT_LENGTH)
    ]
    return Quote(segments, get_review_fields(evidence.reviews, review_index))


def _contradicts_rating(reviews: ReviewTable, index: int, stance: Stance) -> bool:
    """Return whether the rating at `index` is above mid-scale for a complaint, or below it for praise."""
    if reviews.ratings is None:
        return False
    offset = reviews.ratings[index] - (np.nanmin(reviews.ratings) + np.nanmax(reviews.ratings)) / 2
    return bool(offset > 0 if stance == Stance.COMPLAINT else offset < 0)
