"""Splits reviews into batches, and merges each batch with its analysis."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ..core.streams import split_into_batches
from ..tables.result_types import ReviewResult

if TYPE_CHECKING:
    from .analyzer import Batch

# Large enough for the encoder to sort texts by length, and small enough to bound memory.
MAX_BATCH_ROWS = 1000
MAX_BATCH_CHARS = 150_000


def split_reviews(reviews: Iterable[ReviewResult]) -> Iterator[Batch]:
    """Yield `reviews` in batches that end at MAX_BATCH_ROWS rows or MAX_BATCH_CHARS characters."""
    return split_into_batches(
        reviews,
        lambda review: sum(map(len, review.texts.values())),
        max_items=MAX_BATCH_ROWS,
        max_size=MAX_BATCH_CHARS,
    )


def _needs_pipeline(review: ReviewResult) -> bool:
    """Return whether `review` is not yet analysed, or is a saved result whose statements need vectors."""
    return review.status == "ok" and (review.review_polarity is None or bool(review.statements))


def select_pending(batch: Batch) -> Batch:
    """Return the reviews in `batch` that need the pipeline, without `row` and `columns`."""
    return [replace(review, row=0, columns={}) for review in batch if _needs_pipeline(review)]


def merge_results(batch: Batch, results: Batch) -> Batch:
    """Return `batch`, with each review that `select_pending` chose replaced by the next of `results`."""
    remaining = iter(results)
    return [
        replace(next(remaining), row=review.row, columns=review.columns)
        if _needs_pipeline(review)
        else review
        for review in batch
    ]
