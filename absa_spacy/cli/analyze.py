"""`absa analyze`."""

import logging
import re
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..analysis.options import AnalysisOptions
from ..core.errors import AbsaError
from ..tables.options import ReaderOptions
from .option_groups import add_option_group
from .review_options import ReviewOptions

if TYPE_CHECKING:
    from ..tables.result_types import ReviewResult
    from ..tables.table import Table

logger = logging.getLogger(__name__)

_STANDARD_STREAM = "-"
_PATH_PATTERN = re.compile(r"[\w:~./\\-]*(?:\w\.[a-z][a-z0-9]{1,6}|[/\\].*[/\\].*|/)|\.{0,2}/\S+")


@add_option_group(ReviewOptions)
def analyze(
    arguments: ReviewOptions,
    source: Annotated[
        str | None,
        Argument(
            metavar="[INPUT]",
            help="A file of reviews (CSV, Excel, JSON, JSONL, Parquet, TXT...), a directory, or a text. "
            "Without it, standard input is read, one text a line.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            help="A .jsonl, .csv, .xlsx or .parquet file, or - for JSONL on standard output.",
        ),
    ] = None,
    check_count: Annotated[
        int | None,
        Option(
            "--check",
            metavar="N",
            min=1,
            help="Write only the N reviews most worth checking, to correct and give to absa adapt.",
        ),
    ] = None,
    ray_address: Annotated[
        str | None,
        Option(
            "--ray",
            metavar="ADDRESS",
            help="Run on a Ray cluster, or on a new one with 'local'. -o is then a directory.",
        ),
    ] = None,
) -> None:
    """Find the aspects and opinions in reviews, and the sentiment of each."""
    analysis_options, input_options = arguments.build_analysis_options(), arguments.build_reader_options()
    _run_analysis(_parse_source(source), output, analysis_options, input_options, ray_address, check_count)


def _run_analysis(
    source: Path | str | None,
    output: Path | None,
    analysis_options: AnalysisOptions,
    input_options: ReaderOptions,
    ray_address: str | None,
    check_count: int | None,
) -> None:
    from ..analysis.job import AnalysisJob
    from ..analysis.output import check_result_path, write_results
    from ..analysis.reviews import ReviewTable
    from ..analysis.selection import select_reviews_to_check
    from ..analysis.summary import JobSummary
    from ..tables.columns import has_result_columns
    from .terminal import track_progress

    output_path = None if output == Path(_STANDARD_STREAM) else output
    if output_path:
        input_path = Path("/dev/stdin") if source is None else source if isinstance(source, Path) else None
        check_result_path(output_path, input_path, is_directory=bool(ray_address))
    elif ray_address:
        raise AbsaError("--ray needs -o and a directory to write.")
    if check_count and (
        ray_address or not output_path or output_path.suffix.lower() not in (".csv", ".xlsx")
    ):
        raise AbsaError("--check writes a table to correct. Give -o a .xlsx or .csv file, without --ray.")
    table = _read_source(source, input_options)
    if has_result_columns(table.columns) and not analysis_options.text_columns:
        raise AbsaError(
            f"{table.name} holds the output of absa analyze, which repeats a review for each finding. "
            "Give it to absa report, or analyse the original reviews."
        )
    reviews = ReviewTable.from_table(table, analysis_options)
    job, summary = AnalysisJob(reviews, reviews.options, ray_address), JobSummary()
    if not output_path:
        with closing(job.run()) as results:
            _write_to_stdout(summary.count_results(results), as_jsonl=output is not None)
        if len(reviews) > 1:
            logger.info("%s", summary)
        return
    selected: list[ReviewResult] = []

    def filter_results(results: Iterable[ReviewResult]) -> Iterable[ReviewResult]:
        counted = summary.count_results(track_progress(results, len(reviews)))
        if not check_count:
            return counted
        selected.extend(select_reviews_to_check(counted, check_count))
        if not selected:
            raise AbsaError(f"There is no analysed review to check. {summary}")
        return selected

    write_results(job, reviews, output_path, filter_results)
    logger.info("Wrote %s. %s", output_path, summary)
    if selected:
        logger.info(
            "Reviews to check: %d. Correct their rows, put yes under 'reviewed', and give %s to absa adapt.",
            len(selected),
            output_path,
        )


def _parse_source(argument: str | None) -> Path | str | None:
    """Return a path, a text, or None for stdin. A mistyped file name is a path, so that it is an error."""
    from ..tables.table import SUFFIXES

    if argument is None or argument == _STANDARD_STREAM:
        return None
    resembles_path = argument.lower().endswith(tuple(SUFFIXES)) or _PATH_PATTERN.fullmatch(argument[:300])
    return Path(argument) if argument and (resembles_path or Path(argument).exists()) else argument


def _read_source(source: Path | str | None, input_options: ReaderOptions) -> Table:
    from ..tables.columns import TEXT
    from ..tables.rows import Row
    from ..tables.table import Table, read_lines, read_table

    if isinstance(source, Path):
        return read_table(source, input_options)
    if source is not None:
        return Table([Row({TEXT: source})], "the text")
    if sys.stdin is None or sys.stdin.isatty():
        raise AbsaError('Give a file, a directory or a text, as in: absa analyze "The screen is great."')
    return read_lines(sys.stdin.buffer, "standard input", input_options)


def _write_to_stdout(results: Iterable[ReviewResult], *, as_jsonl: bool) -> None:
    from ..tables import json_lines
    from ..tables.result_records import build_record
    from .terminal import handle_stdout_errors, print_results

    with handle_stdout_errors():
        if as_jsonl:
            json_lines.write_rows(sys.stdout, (dict(build_record(result)) for result in results))
        else:
            print_results(results)
