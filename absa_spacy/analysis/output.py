"""Runs a resumable job into a file, which appears only when it is complete."""

import logging
import shutil
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from ..core.errors import AbsaError
from ..core.files import check_output_path, commit_output
from ..tables.result_types import ReviewResult
from ..tables.table import WORK_DIRECTORY_SUFFIX
from .formats import PART_PATTERN, WRITERS, write_parquet_directory
from .job import AnalysisJob
from .journal import Journal
from .loading import compute_fingerprint
from .reviews import ReviewTable

logger = logging.getLogger(__name__)

type ResultFilter = Callable[[Iterable[ReviewResult]], Iterable[ReviewResult]]


def check_result_path(output_path: Path, input_path: Path | None, *, is_directory: bool) -> None:
    """Raise AbsaError if results cannot be written to `output_path`, or would replace `input_path`.

    Args:
        output_path: The file or directory to write.
        input_path: The file or directory of reviews, if there is one.
        is_directory: Whether the output is a directory of Parquet files.
    """
    check_output_path(output_path, [input_path] if input_path else [])
    suffix = output_path.suffix.lower()
    if not is_directory:
        if suffix not in WRITERS or output_path.is_dir():
            raise AbsaError(
                f"The output must be a file whose name ends in {', '.join(WRITERS)}, unlike {output_path}."
            )
    elif suffix in WRITERS.keys() - {".parquet"}:
        raise AbsaError(
            f"With --ray the output is a directory of Parquet files, so it cannot be {output_path.name}."
        )
    elif output_path.is_file() or not all(path.match(PART_PATTERN) for path in output_path.glob("*")):
        raise AbsaError(
            f"{output_path} exists, and is not the output of an earlier job. Choose a new directory."
        )


def write_results(
    job: AnalysisJob, reviews: ReviewTable, output_path: Path, filter_results: ResultFilter = iter
) -> None:
    """Run `job` in a work directory beside `output_path`, whose journal lets a stopped job resume.

    Args:
        job: The job. If it runs on Ray, the output is a directory of Parquet files.
        reviews: The job's input, which gives the output's columns.
        output_path: The file or directory to write.
        filter_results: Takes the job's results, and returns those to write.
    """
    write = write_parquet_directory if job.ray_address else WRITERS[output_path.suffix.lower()]
    target = output_path.resolve()
    work_directory = target.with_name(target.name + WORK_DIRECTORY_SUFFIX)
    staging_directory = work_directory / "staging"
    try:
        work_directory.mkdir(exist_ok=True)
        with closing(Journal(work_directory / "journal", compute_fingerprint(job.options))) as journal:
            if journal.is_resumed:
                logger.info("Resuming an unfinished job.")
            shutil.rmtree(staging_directory, ignore_errors=True)
            staging_directory.mkdir()
            try:
                with closing(job.run(journal)) as results:
                    write(staging_directory / "new", reviews, filter_results(results))
                commit_output(staging_directory / "new", target, staging_directory / "old")
            finally:
                shutil.rmtree(
                    staging_directory if journal.has_batches else work_directory, ignore_errors=True
                )
        shutil.rmtree(work_directory, ignore_errors=True)
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorname", None) == "SQLITE_BUSY":
            raise AbsaError(
                f"Another job is writing {output_path}. Wait for it, or choose another output."
            ) from None
        cause = getattr(error, "strerror", None) or error
        raise AbsaError(
            f"Cannot write {output_path}: {cause}. Fix that, and run the same command to resume."
        ) from None
