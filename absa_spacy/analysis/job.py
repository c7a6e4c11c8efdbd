"""Turns reviews into results, in order, in this process, in worker processes or on Ray."""

import gc
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..tables.result_types import ReviewResult
from . import workers
from .analyzer import Analyzer, Batch
from .batches import merge_results, select_pending, split_reviews
from .journal import Journal
from .language import LanguageDetector
from .options import AnalysisOptions

if TYPE_CHECKING:
    from spacy.language import Language


@dataclass(frozen=True)
class AnalysisJob:
    """The analysis of `reviews`, which are iterated over several times.

    Attributes:
        reviews: The reviews. One whose `status` is not "ok" passes through unchanged.
        options: How to analyse them.
        ray_address: The address of a Ray cluster to run on, or "local".
        nlp: A loaded pipeline, which runs in this process in place of `options.model`.
    """

    reviews: Iterable[ReviewResult]
    options: AnalysisOptions
    ray_address: str | None = None
    nlp: Language | None = None

    def run(self, journal: Journal | None = None) -> Generator[ReviewResult]:
        """Yield one result a review. Batches in `journal` are loaded from it, and the others added to it."""
        languages = self._detect_foreign_languages() if self.options.check_language else {}

        def iterate_batches() -> Iterator[Batch]:
            return split_reviews(_mark_language(review, languages.get(review.row)) for review in self.reviews)

        # Workers read ahead, so they iterate over the reviews separately.
        all_pending = map(select_pending, iterate_batches())
        unfinished = (pending for pending in all_pending if not (journal and journal.has_batch(pending)))
        with closing(self._analyze_batches(unfinished)) as analyzed:
            for batch in iterate_batches():
                pending = select_pending(batch) if journal else []
                if journal and journal.has_batch(pending):
                    results = journal.load_batch(pending)
                else:
                    results = next(analyzed)
                    if journal:
                        journal.save_batch(pending, results)
                yield from merge_results(batch, results)
        if self.nlp is None:
            gc.collect()  # frees the pipeline before a writer's final step, which has its peak of memory

    def _detect_foreign_languages(self) -> dict[int, str]:
        """Return each foreign review's language, by row. The detector is freed before the pipeline loads."""
        detector = LanguageDetector()
        return {
            review.row: language
            for review in self.reviews
            if (language := detector.detect_foreign_language("\n".join(review.texts.values())))
        }

    def _analyze_batches(self, batches: Iterable[Batch]) -> Generator[Batch]:
        if self.nlp is not None:
            yield from Analyzer(self.nlp, self.options).analyze_batches(batches)
        elif self.ray_address is None:
            yield from workers.analyze_batches(batches, self.options)
        else:
            from . import cluster

            yield from cluster.analyze_batches(batches, self.options, self.ray_address)


def _mark_language(review: ReviewResult, language: str | None) -> ReviewResult:
    if language is None or review.status != "ok":
        return review
    return replace(review, status="not_english", reason=f"The language seems to be {language}.")
