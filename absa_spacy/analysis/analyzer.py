"""Runs a loaded pipeline over batches of reviews."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import batched
from typing import TYPE_CHECKING

import numpy as np

from .. import storage
from ..core.annotation import Annotation
from ..core.arrays import Array
from ..pipeline.lookup import find_pipe
from ..tables.result_types import ReviewResult
from .answers import apply_question
from .docs import build_result, screen_texts
from .options import AnalysisOptions

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

type Batch = list[ReviewResult]

# A memory zone stops the vocabulary from growing, but also the tokenizer's cache. So the first words,
# which are the frequent ones, are processed outside it.
_MAX_CACHED_WORDS = 20_000
# The batches of one zone are one stream, so that the encoder does not idle between them.
_BATCHES_PER_ZONE = 6
_PIPE_BATCH_SIZE = 1000


class Analyzer:
    """Analyses reviews. One that has a `review_polarity` is already analysed, and only gains its vectors.

    Args:
        nlp: A pipeline from `load_pipeline`.
        options: Of these, `with_vectors`, `likes_columns` and `dislikes_columns` apply.
    """

    def __init__(self, nlp: Language, options: AnalysisOptions) -> None:
        self._nlp, self._options = nlp, options
        self._with_vectors = options.with_vectors and getattr(find_pipe(nlp), "keep_word_states", False)

    def analyze_batches(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """Yield the results of each of `batches`, in order, without `row` and `columns`."""
        for group in batched(batches, _BATCHES_PER_ZONE, strict=False):
            screened = [
                [screen_texts(review.texts, self._nlp.max_length) for review in batch] for batch in group
            ]
            accepted = [
                review
                for batch, results in zip(group, screened, strict=True)
                for review, result in zip(batch, results, strict=True)
                if result is None
            ]
            with self._nlp.memory_zone() if len(self._nlp.vocab) > _MAX_CACHED_WORDS else nullcontext():
                analyzed = self._analyze_reviews(accepted)
                for results in screened:
                    yield [result or next(analyzed) for result in results]

    def _analyze_reviews(self, reviews: Batch) -> Iterator[ReviewResult]:
        texts = [text for review in reviews for text in review.texts.values()]
        docs = self._nlp.pipe(texts, batch_size=_PIPE_BATCH_SIZE)
        done_count = 0
        try:
            for review in reviews:
                yield self._build_result(review, {column: next(docs) for column in review.texts})
                done_count += 1
        except ValueError as error:
            if len(reviews) > 1:  # bisect, to find the review that raises
                middle = (done_count + len(reviews)) // 2
                yield from self._analyze_reviews(reviews[done_count:middle])
                yield from self._analyze_reviews(reviews[middle:])
            else:
                self._nlp("Good.")  # if this raises too, the fault is in the pipeline, and the job stops
                yield ReviewResult(0, {}, reviews[0].texts, "error", f"The text cannot be analysed: {error}")

    def _build_result(self, review: ReviewResult, docs: dict[str, Doc]) -> ReviewResult:
        result = review
        if review.review_polarity is None:
            annotations = {
                column: self._read_annotation(doc, column, review.texts[column])
                for column, doc in docs.items()
            }
            result = build_result(review.texts, annotations)
        if self._with_vectors and result.statements:
            result = replace(result, vectors=_pool_statement_vectors(result, docs))
        return result

    def _read_annotation(self, doc: Doc, column: str, text: str) -> Annotation:
        if column in self._options.likes_columns:
            return apply_question(storage.read(doc), text, "positive")
        if column in self._options.dislikes_columns:
            return apply_question(storage.read(doc), text, "negative")
        return storage.read(doc)


def _pool_statement_vectors(result: ReviewResult, docs: dict[str, Doc]) -> Array:
    from ..pipeline.tagger.word_states import pool_word_states

    vectors = []
    for column, doc in docs.items():
        if span_groups := [statement.spans for statement in result.statements if statement.column == column]:
            vectors.append(pool_word_states(doc, span_groups))
    return np.concatenate(vectors).astype(np.float16)
