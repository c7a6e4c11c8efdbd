"""Writes results in each output format."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path

from ..core.annotation import POLARITIES
from ..tables import columns as c
from ..tables import delimited, json_lines, parquet
from ..tables.result_records import build_record
from ..tables.result_rows import (
    ResultRow,
    build_review_row,
    build_rows,
    format_polarities,
    list_carried_columns,
    list_table_columns,
)
from ..tables.result_types import STATUS_LABELS, ReviewResult
from .reviews import ReviewTable
from .summary import JobSummary

# Takes the output's path, the input, and the results of the input's rows.
type ResultWriter = Callable[[Path, ReviewTable, Iterable[ReviewResult]], None]

PART_PATTERN = "part-*.parquet"
REVIEWS_PER_PART = 50_000
_MAX_SUMMARY_ASPECTS = 100
_SUMMARY_COLUMNS = ("item", "reviews", *POLARITIES)
_COLUMN_WIDTHS = {
    c.ROW: 7,
    c.ASPECT: 20,
    c.OPINIONS: 25,
    c.SENTENCE: 60,
    c.TEXT: 60,
    c.ASPECTS: 60,
    "item": 40,
}


def _write_jsonl(path: Path, reviews: ReviewTable, results: Iterable[ReviewResult]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        json_lines.write_rows(file, (dict(build_record(result)) for result in results))


def _write_csv(path: Path, reviews: ReviewTable, results: Iterable[ReviewResult]) -> None:
    header = list_table_columns(reviews.text_columns, reviews.other_columns)
    delimited.write_rows(path, header, _chain_rows(results))


def _write_parquet(path: Path, reviews: ReviewTable, results: Iterable[ReviewResult]) -> None:
    parquet.write_rows(path, *_infer_parquet_schema(reviews), _chain_rows(results))


def write_parquet_directory(directory: Path, reviews: ReviewTable, results: Iterable[ReviewResult]) -> None:
    """Create `directory`, and write the `results` of `reviews` to Parquet files that share one schema."""
    directory.mkdir()
    schema = _infer_parquet_schema(reviews)
    for index, part in groupby(results, key=lambda result: (result.row - 1) // REVIEWS_PER_PART):
        parquet.write_rows(directory / PART_PATTERN.replace("*", f"{index:05}"), *schema, _chain_rows(part))


def _write_xlsx(path: Path, reviews: ReviewTable, results: Iterable[ReviewResult]) -> None:
    from ..tables.xlsx_writer import WorkbookWriter

    columns = (reviews.text_columns, reviews.other_columns)
    review_columns = [
        c.ROW,
        *([c.TEXT] if len(reviews.text_columns) == 1 else []),
        *(c.ASPECTS, c.OPINIONS, c.CATEGORIES, c.REVIEW_POLARITY),
        *list_carried_columns(*columns),
        *(c.STATUS, c.REASON),
    ]
    workbook, summary = WorkbookWriter(), JobSummary()
    workbook.add_sheet(c.ASPECTS_SHEET, list_table_columns(*columns), _COLUMN_WIDTHS)
    workbook.add_sheet(c.REVIEWS_SHEET, review_columns, _COLUMN_WIDTHS)
    workbook.add_sheet(c.SUMMARY_SHEET, _SUMMARY_COLUMNS, _COLUMN_WIDTHS)
    review_counts: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by summary column, then by term
    for result in summary.count_results(results):
        for row in build_rows(result):
            workbook.append_row(c.ASPECTS_SHEET, row)
        aspects = result.aspects
        lists = {c.ASPECTS: format_polarities(aspects), c.OPINIONS: format_polarities(result.opinions)}
        workbook.append_row(c.REVIEWS_SHEET, build_review_row(result) | lists)
        pairs = {(key, aspect.text.lower()) for aspect in aspects for key in ("reviews", aspect.polarity)}
        for key, term in pairs:
            review_counts[key][term] += 1
    for row in _build_summary_rows(summary, review_counts):
        workbook.append_row(c.SUMMARY_SHEET, row)
    workbook.save(path)


WRITERS: dict[str, ResultWriter] = {
    ".jsonl": _write_jsonl,
    ".csv": _write_csv,
    ".parquet": _write_parquet,
    ".xlsx": _write_xlsx,
}


def _infer_parquet_schema(reviews: ReviewTable) -> tuple[list[str], dict[str, str]]:
    """Return the columns' names, and their types, which hold every value of the input."""
    input_types = parquet.infer_column_types(review.columns for review in reviews)
    types = {c.get_output_name(name, c.TABLE_COLUMNS): type_name for name, type_name in input_types.items()}
    own_types = c.LEADING_COLUMNS | c.TRAILING_COLUMNS
    types |= parquet.infer_column_types([{name: cell_type() for name, cell_type in own_types.items()}])
    header = list_table_columns(reviews.text_columns, reviews.other_columns)
    return [name for name in header if name != c.REVIEWED], types


def _build_summary_rows(summary: JobSummary, review_counts: dict[str, Counter[str]]) -> Iterator[ResultRow]:
    yield {"item": "All rows", "reviews": summary.status_counts.total()}
    for status, label in STATUS_LABELS.items():
        yield {"item": f"Rows {label}", "reviews": summary.status_counts[status]}
    yield {}
    yield {"item": f"The commonest aspects (at most {_MAX_SUMMARY_ASPECTS})"}
    totals = review_counts["reviews"]
    for term in sorted(totals, key=lambda term: (-totals[term], term))[:_MAX_SUMMARY_ASPECTS]:
        yield {"item": term, **{key: review_counts[key][term] for key in _SUMMARY_COLUMNS[1:]}}


def _chain_rows(results: Iterable[ReviewResult]) -> Iterator[ResultRow]:
    return chain.from_iterable(map(build_rows, results))
