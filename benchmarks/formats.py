"""The time to read each input format, for a small and a large file."""

import json
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

import pandas as pd
import polars as pl
import xlwt

from absa_spacy.tables.table import read_table
from absa_spacy.tables.text_column import choose_text_columns

from .environments import make_command_job
from .inputs import BenchmarkInputs, build_review_rows
from .table import COUNT, PRECISE_RATIO, Measurement
from .timing import time_jobs

_SMALL_ROW_COUNT, _LARGE_ROW_COUNT = 20, 50_000  # an .xls sheet has at most 65,536 rows
_ODS_MEDIA_TYPE = "application/vnd.oasis.opendocument.spreadsheet"


def _list_rows(frame: pd.DataFrame) -> list[list[str | int]]:
    return [list(frame.columns), *frame.to_numpy().tolist()]


def _write_xls(frame: pd.DataFrame, path: Path) -> None:
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Reviews")
    for row_index, row in enumerate(_list_rows(frame)):
        for column_index, value in enumerate(row):
            sheet.write(row_index, column_index, value)
    workbook.save(path)


def _write_ods(frame: pd.DataFrame, path: Path) -> None:
    def format_cell(value: str | int) -> str:
        attributes = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return (
            f"<table:table-cell office:value-type={attributes}>"
            f"<text:p>{escape(str(value))}</text:p></table:table-cell>"
        )

    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    rows = "".join(
        f"<table:table-row>{''.join(map(format_cell, row))}</table:table-row>" for row in _list_rows(frame)
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", _ODS_MEDIA_TYPE, zipfile.ZIP_STORED)
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {namespaces}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {namespaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Reviews">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def _write_nested_json(frame: pd.DataFrame, path: Path) -> None:
    records = [{"id": row.pop("id"), "review": row} for row in frame.to_dict("records")]
    path.write_text(json.dumps({"data": {"reviews": records}}), "utf-8")


# By display name: the file's suffix, and its writer.
FORMATS: dict[str, tuple[str, Callable[[pd.DataFrame, Path], object]]] = {
    "CSV": (".csv", lambda frame, path: frame.to_csv(path, index=False)),
    "gzipped CSV": (".csv.gz", lambda frame, path: frame.to_csv(path, index=False)),
    "UTF-16 TSV": (".tsv", lambda frame, path: frame.to_csv(path, index=False, sep="\t", encoding="utf-16")),
    "plain text": (".txt", lambda frame, path: path.write_text("\n".join(frame["text"]), "utf-8")),
    "JSONL": (".jsonl", lambda frame, path: frame.to_json(path, orient="records", lines=True)),
    "nested JSON": (".json", _write_nested_json),
    "Parquet": (".parquet", lambda frame, path: pl.DataFrame(frame.to_dict("list")).write_parquet(path)),
    "XLSX": (".xlsx", lambda frame, path: frame.to_excel(path, index=False)),
    "XLS": (".xls", _write_xls),
    "ODS": (".ods", _write_ods),
}


def write_input_files(directory: Path, texts: list[str], row_count: int) -> list[Path]:
    """Write `row_count` rows, which cycle through `texts`, to `directory` in each of FORMATS."""
    # The row's index makes each text distinct, so that no format stores it only once.
    lines = (f"{' '.join(text.split())} #{index}" for index, text in enumerate(cycle(texts)))
    frame = pd.DataFrame(build_review_rows(islice(lines, row_count)))
    paths = []
    for suffix, write_file in FORMATS.values():
        paths.append(directory / f"reviews-{row_count}{suffix}")
        write_file(frame, paths[-1])
    return paths


def read_input_file(path: Path, expected_row_count: int) -> None:
    """Read the file at `path` and choose its text column. Raise ValueError if rows are missing."""
    table = read_table(path)
    choose_text_columns(table, ())
    if len(table.rows) != expected_row_count:
        raise ValueError(f"{path.name} has {expected_row_count} rows, but {len(table.rows)} were read.")


def measure_formats(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Measure each format's reading rate, and its effect on a short run of `absa analyze`."""
    with TemporaryDirectory() as directory:
        large_paths = write_input_files(Path(directory), inputs.reviews, _LARGE_ROW_COUNT)
        times = time_jobs(*(partial(read_input_file, p, _LARGE_ROW_COUNT) for p in large_paths), rounds=2)
        for name, seconds in zip(FORMATS, times, strict=True):
            label = f"Rows a second, reading {_LARGE_ROW_COUNT:,} from {name}"
            yield Measurement(label, _LARGE_ROW_COUNT / seconds, COUNT)
        small_paths = write_input_files(Path(directory), inputs.reviews, _SMALL_ROW_COUNT)
        jobs = (make_command_job("absa", "analyze", path, "-o", "-") for path in small_paths)
        csv_seconds, *times = time_jobs(*jobs, rounds=3)
    for name, seconds in zip(list(FORMATS)[1:], times, strict=True):
        label = f"Time of `absa analyze` on {_SMALL_ROW_COUNT} rows of {name}, against CSV"
        yield Measurement(label, seconds / csv_seconds, PRECISE_RATIO)
