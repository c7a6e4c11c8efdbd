"""Results from an input that holds either reviews or the output of `absa analyze`."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import AbsaError
from ..tables.options import DEFAULT_OPTIONS, ReaderOptions
from ..tables.result_reader import is_result_table, read_saved_results
from ..tables.result_types import ReviewResult
from ..tables.rows import Row
from ..tables.spool import Spool
from ..tables.table import Table, read_table
from .docs import find_sentence
from .job import AnalysisJob
from .options import AnalysisOptions
from .reviews import ReviewTable

if TYPE_CHECKING:
    from spacy.language import Language


@dataclass(frozen=True)
class ResultSource:
    """One result for each input row, in order. The input has been read, and iterating runs the pipeline.

    Attributes:
        reviews: The rows before the pipeline runs. Their `row`, `columns` and `texts` are final.
        row_count: The number of results.
        text_columns: The keys of each result's `texts`.
        table: For `resolve_column`: a table with the input's columns.
        is_saved: Whether the input is the output of `absa analyze`.
    """

    reviews: Iterable[ReviewResult]
    row_count: int
    text_columns: list[str]
    table: Table
    is_saved: bool
    _job: AnalysisJob | None

    def __len__(self) -> int:
        return self.row_count

    def __iter__(self) -> Generator[ReviewResult]:
        yield from self._job.run() if self._job else self.reviews


def load_results(
    source: Path | str | Table,
    options: AnalysisOptions | None = None,
    reader_options: ReaderOptions = DEFAULT_OPTIONS,
    *,
    nlp: Language | None = None,
) -> ResultSource:
    """Read `source`, and return its results.

    Args:
        source: A file, a directory or a table, of reviews or of saved results.
        options: How to analyse. For saved results, `model` only computes the vectors, and an option that
            would change the results is an error.
        reader_options: How to read a file.
        nlp: A loaded pipeline to use in place of `options.model`.
    """
    options = options or AnalysisOptions()
    table = source if isinstance(source, Table) else read_table(Path(source), reader_options)
    if not is_result_table(table):
        reviews = ReviewTable.from_table(table, options)
        job = AnalysisJob(reviews, reviews.options, nlp=nlp)
        return ResultSource(reviews, len(reviews), list(reviews.text_columns), table, False, job)
    if _changes_results(options):
        raise AbsaError(
            f"{table.name} is already analysed, so the options for analysis would have no effect. "
            "Omit them, or start from the reviews."
        )
    results = Spool(read_saved_results(table, find_sentence))
    text_columns = list(dict.fromkeys(name for result in results for name in result.texts))
    inputs = Table((Row({**result.texts, **result.columns}) for result in results), table.name)
    vector_job = AnalysisJob(results, replace(options, check_language=False), nlp=nlp)
    return ResultSource(
        results, len(results), text_columns, inputs, True, vector_job if options.with_vectors else None
    )


def _changes_results(options: AnalysisOptions) -> bool:
    return (
        any(value is not None for value in (options.categories, options.scope, options.threshold))
        or bool(options.likes_columns or options.dislikes_columns)
        or not (options.check_language and options.detect_questions)
        or (options.model != AnalysisOptions().model and not options.with_vectors)
    )
