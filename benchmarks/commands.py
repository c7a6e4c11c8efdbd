"""Whole processes in the base install: the commands' speed, start-up time, memory and disk use."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from absa_spacy.data.docbins import load_docs, save_docs

from .environments import ABSA_COMMAND, WORK_DIRECTORY, install_base_package, make_command_job, run_command
from .inputs import SEMEVAL_DIRECTORY, BenchmarkInputs, write_reviews
from .table import COUNT, MEGABYTES, PERCENT, PRECISE_RATIO, SECONDS, Measurement
from .timing import Job, time_job, time_jobs

_OUTPUT_FORMATS = ("jsonl", "csv", "xlsx", "parquet")
_PIPE_SCRIPT = """
import csv, sys, spacy
texts = (row["text"] for row in csv.DictReader(open(sys.argv[1], encoding="utf-8", newline="")))
for doc in spacy.load("en_absa").pipe(texts):
    doc._.aspects
"""
_FIRST_RESULT_SCRIPT = "import spacy; spacy.load('en_absa')('The screen is great.')._.aspects"
_REPORT_OPTIONS = ("--group-by", "product", "--date-column", "date", "--rating-column", "rating")
_SMALL_INPUT_SIZE = 200
_LARGE_REPORT_REVIEWS = 20_000
_MEMORY_REVIEWS = 200_000
_SHORT_REVIEW_CHARS = 120


def _make_pipe_process_job(input_path: Path) -> Job:
    return make_command_job("python", "-c", _PIPE_SCRIPT, input_path)


def _generate_reviews(inputs: BenchmarkInputs, count: int) -> Iterator[str]:
    """Yield `count` reviews, each with a new word. To save time, 99 in 100 are short."""
    short = cycle(text for text in inputs.reviews if len(text) <= _SHORT_REVIEW_CHARS)
    any_length = cycle(inputs.reviews)
    return (f"#{index:x} {next(short if index % 100 else any_length)}" for index in range(count))


def measure_analyze(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Measure `absa analyze` to each output format."""
    with TemporaryDirectory() as directory:
        input_path = write_reviews(Path(directory, "reviews.csv"), inputs.reviews)
        jobs = [
            make_command_job("absa", "analyze", input_path, "-o", Path(directory, f"out.{suffix}"))
            for suffix in _OUTPUT_FORMATS
        ]
        pipe_seconds, *times = time_jobs(_make_pipe_process_job(input_path), *jobs, rounds=2)
    for suffix, seconds in zip(_OUTPUT_FORMATS, times, strict=True):
        yield Measurement(
            f"`absa analyze` to {suffix}, against `nlp.pipe`", pipe_seconds / seconds, PERCENT, 0.85
        )


def measure_report(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Measure `absa report` with groups, dates and ratings, on reviews and on saved results."""
    large_input = list(_generate_reviews(inputs, _LARGE_REPORT_REVIEWS))
    for texts in (inputs.reviews[:_SMALL_INPUT_SIZE], inputs.reviews, large_input):
        with TemporaryDirectory() as directory:
            input_path = write_reviews(Path(directory, "reviews.csv"), texts)
            results_path, page_path = Path(directory, "results.jsonl"), Path(directory, "report.html")
            make_command_job("absa", "analyze", input_path, "-o", results_path)()
            pipe_seconds, report_seconds, saved_seconds = time_jobs(
                _make_pipe_process_job(input_path),
                make_command_job("absa", "report", input_path, "-o", page_path, *_REPORT_OPTIONS),
                make_command_job("absa", "report", results_path, "-o", page_path, *_REPORT_OPTIONS),
                rounds=2,
            )
        name = f"`absa report` on {len(texts):,} reviews"
        minimum = 0.8 if len(texts) > _SMALL_INPUT_SIZE else None
        yield Measurement(f"{name}, against `nlp.pipe`", pipe_seconds / report_seconds, PERCENT, minimum)
        yield Measurement(f"{name}, from their saved results", saved_seconds, SECONDS)


def measure_evaluate(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Measure `absa evaluate` on a small and a large DocBin."""
    sentences = set(inputs.sentences)
    paths = sorted(SEMEVAL_DIRECTORY.glob("*/*.spacy"))
    all_docs = [doc for path in paths for doc in load_docs(path) if doc.text.strip() in sentences]
    for docs in (all_docs[:_SMALL_INPUT_SIZE], all_docs):
        with TemporaryDirectory() as directory:
            save_docs(docs, labels_path := Path(directory, "labels.spacy"))
            input_path = write_reviews(Path(directory, "reviews.csv"), (doc.text for doc in docs))
            pipe_seconds, evaluate_seconds = time_jobs(
                _make_pipe_process_job(input_path),
                make_command_job("absa", "evaluate", labels_path),
                rounds=2,
            )
        name = f"`absa evaluate` on {len(docs):,} sentences, against `nlp.pipe`"
        yield Measurement(name, pipe_seconds / evaluate_seconds, PERCENT)


def measure_adapt(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Measure one run of `absa adapt`. It needs PyTorch, so it runs in the current environment."""
    docs = islice(load_docs(SEMEVAL_DIRECTORY / "laptops" / "test.spacy"), _SMALL_INPUT_SIZE)
    with TemporaryDirectory() as directory:
        save_docs(docs, labels_path := Path(directory, "labels.spacy"))
        seconds = time_job(
            partial(run_command, *ABSA_COMMAND, "adapt", labels_path, "-o", f"{directory}/out")
        )
    yield Measurement(f"`absa adapt` on {_SMALL_INPUT_SIZE} sentences", seconds, SECONDS)


def measure_startup(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Measure the time to the first result, the imports of `absa --help`, and the size of the install."""
    jobs = (make_command_job("python", "-c", script) for script in ("import spacy", _FIRST_RESULT_SCRIPT))
    import_seconds, result_seconds = time_jobs(*jobs, rounds=7)
    name = "Time to the first result, against `import spacy`"
    yield Measurement(name, result_seconds / import_seconds, PRECISE_RATIO, maximum=1.3)
    bin_directory = install_base_package()
    command: list[str | Path] = [bin_directory / "python", "-Ximporttime", bin_directory / "absa", "--help"]
    import_log = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    spacy_module_count = sum(line.split()[-1].partition(".")[0] == "spacy" for line in import_log)
    yield Measurement("Modules of spaCy that `absa --help` imports", spacy_module_count, COUNT, maximum=0)
    byte_count = sum(path.lstat().st_size for path in bin_directory.parent.rglob("*") if path.is_file())
    yield Measurement("Base install on disk", byte_count / 1e6, MEGABYTES, maximum=500)


def measure_memory(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Measure the peak memory of `absa analyze` on reviews whose new words would grow the vocabulary."""
    with TemporaryDirectory() as directory:
        input_path = write_reviews(Path(directory, "reviews.csv"), _generate_reviews(inputs, _MEMORY_REVIEWS))
        command = (install_base_package() / "absa", "analyze", input_path, "-o", f"{directory}/out.jsonl")
        peaks = _sample_peak_memory(*command)
    name = f"Peak memory of `absa analyze` over {_MEMORY_REVIEWS:,} reviews"
    yield Measurement(name, peaks[-1], MEGABYTES, maximum=400)
    growth = peaks[-1] / peaks[len(peaks) // 4] - 1
    yield Measurement("Its growth after the first quarter of the run", growth, PERCENT, maximum=0.05)


def measure_report_memory(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Measure the peak memory of `absa report` with groups, dates and ratings, and the size of its page."""
    with TemporaryDirectory() as directory:
        input_path = write_reviews(Path(directory, "reviews.csv"), _generate_reviews(inputs, _MEMORY_REVIEWS))
        page_path = Path(directory, "report.html")
        command = (install_base_package() / "absa", "report", input_path, "-o", page_path, *_REPORT_OPTIONS)
        peaks = _sample_peak_memory(*command)
        page_megabytes = page_path.stat().st_size / 1e6
    name = f"Peak memory of `absa report` over {_MEMORY_REVIEWS:,} reviews"
    yield Measurement(name, peaks[-1], MEGABYTES, maximum=600)
    yield Measurement("The size of its page", page_megabytes, MEGABYTES, maximum=10)


def _sample_peak_memory(*command: object) -> list[float]:
    """Run `command`, and return its peak resident megabytes so far (Linux's VmHWM), five times a second."""
    peaks, arguments = [], list(map(str, command))
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, cwd=WORK_DIRECTORY) as process:
        while process.poll() is None:
            if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
                peaks.append(int(peak[1]) * 1024 / 1e6)
            time.sleep(0.2)
        if process.returncode:
            sys.exit(f"{' '.join(arguments)} failed:\n{process.communicate()[1]}")
    return peaks
