"""From reviews or saved results to a Summary and its Evidence."""

import gc
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..analysis.job import AnalysisJob
from ..analysis.loading import load_pipeline
from ..analysis.options import AnalysisOptions
from ..analysis.source import ResultSource, load_results
from ..core.errors import AbsaError
from ..pipeline.lookup import find_pipe
from ..tables.options import DEFAULT_OPTIONS, ReaderOptions
from ..tables.result_types import ReviewResult
from ..tables.spool import Spool
from ..tables.table import Table
from .collection import Collection, Collector
from .columns import InputColumns, Mask
from .counts import ThemeCounter
from .dimensions import Dimensions
from .evidence import Evidence
from .findings import describe_counts, list_findings
from .options import InsightOptions
from .profiles import ProfileSpace, read_basis
from .quotes import QuoteSelector
from .summary import ReviewCounts, Summary
from .synonyms import Synonyms, read_synonyms
from .themes import assign_categories, assign_themes, build_phrase_index

if TYPE_CHECKING:
    from spacy.language import Language

type ProgressTracker = Callable[[Iterable[ReviewResult], int], Iterable[ReviewResult]]


def build_insights(
    source: Path | str | Table,
    options: InsightOptions | None = None,
    analysis_options: AnalysisOptions | None = None,
    reader_options: ReaderOptions = DEFAULT_OPTIONS,
    *,
    nlp: Language | None = None,
    track_progress: ProgressTracker | None = None,
) -> tuple[Summary, Evidence]:
    """Return the figures of a report on `source`, and the sentences behind them.

    Args:
        source: A file, a directory or a table, of reviews or of saved results.
        options: The synonyms file, and the columns to break the figures down by.
        analysis_options: How to analyse reviews. For saved results, `model` only compares the statements.
        reader_options: How to read a file.
        nlp: A loaded pipeline to use in place of `analysis_options.model`.
        track_progress: Takes the results and their number, and yields the results.
    """
    options = options or InsightOptions()
    analysis_options = replace(analysis_options or AnalysisOptions(), with_vectors=True)
    synonyms = read_synonyms(Path(options.synonyms)) if options.synonyms else {}
    results = load_results(source, analysis_options, reader_options, nlp=nlp)
    columns = InputColumns(results, options)
    model = _inspect_pipeline(nlp or load_pipeline(analysis_options))
    gc.collect()  # frees a pipeline that was loaded here, before the job loads the language detector
    with _keep_word_states(nlp):
        stream = track_progress(results, len(results)) if track_progress else results
        if not model.has_category_head:
            vector_options = AnalysisOptions(with_vectors=True, check_language=False)
            stream = AnalysisJob(Spool(stream), vector_options).run()
        collector = Collector(() if results.is_saved else model.category_names)
        is_counted, counts = _collect_results(stream, columns, collector)
    if not counts.counted:
        raise AbsaError(f"There is nothing to report on in {results.table.name}. {describe_counts(counts)}")
    collection = collector.build_collection()
    dimensions = Dimensions(columns, is_counted, collection.rows)
    return _summarize_collection(collection, dimensions, model.space, synonyms, counts, results)


@dataclass(frozen=True, slots=True)
class _PipelineInfo:
    space: ProfileSpace
    category_names: list[str]
    has_category_head: bool  # without one, the default pipeline provides the vectors and `space`


def _inspect_pipeline(nlp: Language) -> _PipelineInfo:
    pipe = find_pipe(nlp)
    has_category_head = hasattr(pipe, "heads") and pipe.heads.categories
    encoder = pipe if has_category_head else find_pipe(load_pipeline(AnalysisOptions()))
    names = [category.name for category in pipe.categories]
    return _PipelineInfo(ProfileSpace(read_basis(), encoder.encode_names), names, has_category_head)


@contextmanager
def _keep_word_states(nlp: Language | None) -> Iterator[None]:
    """Turn `keep_word_states` on in the caller's pipeline, until the block ends."""
    pipe = find_pipe(nlp) if nlp else None
    if pipe is None or getattr(pipe, "keep_word_states", True):
        yield
        return
    pipe.keep_word_states = True
    try:
        yield
    finally:
        pipe.keep_word_states = False


def _collect_results(
    results: Iterable[ReviewResult], columns: InputColumns, collector: Collector
) -> tuple[Mask, ReviewCounts]:
    is_counted = np.zeros(len(columns.is_repeat), bool)
    tally: Counter[str] = Counter()
    for index, result in enumerate(results):
        if result.status != "ok":
            tally[result.status if result.status in ("empty", "not_english") else "failed"] += 1
        elif columns.is_repeat[index]:
            tally["repeated"] += 1
        else:
            collector.add_review(result)
            is_counted[index] = True
            tally["without_statements"] += not result.statements
    counts = ReviewCounts(
        rows=len(is_counted),
        counted=int(is_counted.sum()),
        empty=tally["empty"],
        not_english=tally["not_english"],
        repeated=tally["repeated"],
        failed=tally["failed"],
        without_statements=tally["without_statements"],
        ignored_statements=0,
    )
    return is_counted, counts


def _summarize_collection(
    collection: Collection,
    dimensions: Dimensions,
    space: ProfileSpace,
    synonyms: Synonyms,
    counts: ReviewCounts,
    results: ResultSource,
) -> tuple[Summary, Evidence]:
    phrases = build_phrase_index(collection, synonyms)
    assignment = assign_themes(collection, phrases, space, synonyms)
    rows, quotes = collection.rows.tolist(), QuoteSelector(collection, dimensions.reviews.ratings)
    theme_counter = ThemeCounter(collection.statements, assignment, phrases, rows)
    theme_entries, unassigned, statements = theme_counter.count_themes(quotes)
    category_assignment = assign_categories(collection, assignment)
    category_counter = ThemeCounter(collection.category_mentions, category_assignment, phrases, rows)
    category_entries, _, category_mentions = category_counter.count_themes(quotes)
    test_count = len(theme_entries) + len(category_entries)
    themes = dimensions.analyze_themes(theme_entries, test_count)
    categories = dimensions.analyze_themes(category_entries, test_count)
    summary = Summary(
        findings=(),
        counts=replace(counts, ignored_statements=int(np.count_nonzero(assignment.theme_indices < 0))),
        themes=themes,
        unassigned=dimensions.add_breakdowns(unassigned) if unassigned.theme.review_count else None,
        categories=categories,
        text_columns=tuple(results.text_columns),
        group_column=dimensions.group_column,
        groups=dimensions.list_groups(themes, categories),
        timeline=dimensions.timeline,
        ratings=dimensions.rating_scale,
        warnings=dimensions.warnings,
    )
    evidence = Evidence(
        reviews=dimensions.reviews,
        sentences=collection.sentences,
        statements=statements,
        category_mentions=category_mentions,
    )
    return replace(summary, findings=list_findings(summary)), evidence
