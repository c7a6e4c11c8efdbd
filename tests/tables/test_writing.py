"""Every carried value survives every output format, and text never becomes a formula."""

import csv
import json
import zipfile
from datetime import UTC, date, datetime, time
from decimal import Decimal

import polars
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from absa_spacy.tables import delimited, json_lines, parquet, xlsx_writer
from absa_spacy.tables.rows import format_cell
from absa_spacy.tables.table import read_table

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "'=1", "{=A1}"]
NAMES = ["id", "text"]
VALUE_TYPES = [
    st.text(min_size=1),
    st.lists(st.sampled_from(["_", "x0041", "x005F", "\r", "\0"]), min_size=1).map("".join),
    st.booleans(),
    st.integers(),
    st.floats(allow_nan=False, allow_infinity=False),
    st.decimals(allow_nan=False, allow_infinity=False),
    st.dates(),
    st.times(),
    st.datetimes(),
    st.datetimes(timezones=st.just(UTC)),
    st.datetimes(datetime(1899, 1, 1)).map(lambda value: value.replace(microsecond=0)),
    st.lists(st.integers() | st.text(), max_size=3),
    st.dictionaries(st.text(), st.integers(), max_size=3),
]
# A column has one type, or two.
COLUMNS = st.tuples(st.sampled_from(VALUE_TYPES), st.sampled_from(VALUE_TYPES) | st.just(st.none())).flatmap(
    lambda types: st.lists(st.one_of(types), min_size=1, max_size=6)
)


def make_rows(values):
    return [{"id": number, "text": value} for number, value in enumerate(values)]


def write_file(path, rows):
    if path.suffix == ".csv":
        delimited.write_rows(path, NAMES, rows)
    elif path.suffix == ".parquet":
        parquet.write_rows(path, NAMES, parquet.infer_column_types(rows), rows)
    elif path.suffix == ".jsonl":
        with path.open("w", encoding="utf-8") as file:
            json_lines.write_rows(file, rows)
    else:
        writer = xlsx_writer.WorkbookWriter()
        writer.add_sheet("Aspects", NAMES)
        for row in rows:
            writer.append_row("Aspects", row)
        writer.save(path)
    return path


def read_values(path):
    return [row.cells["text"] for row in read_table(path).rows]


def is_same_value(actual, original):
    """A value may become its exact text, and a date is the same as its midnight."""
    if original is None or isinstance(original, str):
        return (actual or None) == original
    if isinstance(actual, str):
        if isinstance(original, list | dict | float):
            return json.loads(actual) == original
        return actual.lower() == format_cell(original).lower()
    if {type(actual), type(original)} == {date, datetime}:
        day, moment = sorted([actual, original], key=lambda value: isinstance(value, datetime))
        return datetime.combine(day, time.min) == moment
    return actual == original and isinstance(actual, bool) == isinstance(original, bool)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet", ".jsonl"])
@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(COLUMNS)
@example([*FORMULAS, "'-5", "_x000D_", "a\r\nb", "\x1b[2J\0", " ", "00123", "😀" * 17_000, "long " * 15_000])
@example([datetime(2024, 1, 5), datetime(2024, 1, 5, 9, 30, 59)])
@example([date(2024, 1, 5), 7, 0.1 + 0.2, True])
@example([2**53 + 1, 0.5])
@example([Decimal("1.5"), Decimal("1E+40")])
@example(["<r>text</r>", "_x0020__x0020_", "http://example.com", "é"])
@example(["_x005F_x0041_", "_x0041_x0042_x0043_", "_x0041\0", "_x000d_", "_x0041", "\uffff_x0041\ufffe"])
def test_every_value_survives_every_format(tmp_path_factory, suffix, values):
    actual = read_values(write_file(tmp_path_factory.getbasetemp() / f"values{suffix}", make_rows(values)))
    for cell, value in zip(actual, values, strict=True):
        assert is_same_value(delimited.unescape_formula(cell) if suffix == ".csv" else cell, value)


def test_csv_escapes_formulas_but_not_numbers(tmp_path):
    delimited.write_rows(tmp_path / "a.csv", ["=id", "text"], make_rows([*FORMULAS[:-1], "-5", "-1.5"]))
    header, *rows = csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert header == ["'=id", "text"]
    assert [text for _, text in rows] == [*(f"'{text}" for text in FORMULAS[:-1]), "-5", "-1.5"]


def test_a_workbook_has_no_formulas(tmp_path):
    with zipfile.ZipFile(write_file(tmp_path / "a.xlsx", make_rows(FORMULAS))) as archive:
        assert b"<f" not in archive.read("xl/worksheets/sheet1.xml")


def test_only_values_that_excel_would_change_are_written_as_text(tmp_path):
    typed = [date(2024, 1, 5), 7, datetime(2024, 1, 5, 9, 30), 4.5, True]
    values = [12345678901234567, date(1850, 1, 2), datetime(2024, 1, 5, tzinfo=UTC), *typed]
    expected = ["12345678901234567", "1850-01-02", "2024-01-05T00:00:00+00:00", *typed]
    assert read_values(write_file(tmp_path / "a.xlsx", make_rows(values))) == expected


def test_a_full_sheet_continues_on_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx_writer, "MAX_ROWS", 3)
    path = write_file(tmp_path / "a.xlsx", make_rows("abcde"))
    assert CalamineWorkbook.from_path(path).sheet_names == ["Aspects", "Aspects 2", "Aspects 3"]
    assert read_values(path) == list("abcde")


def test_a_workbook_that_cannot_be_saved_raises_os_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        write_file(tmp_path / "missing" / "a.xlsx", make_rows("a"))


def test_parquet_columns_take_a_type_that_holds_every_value(tmp_path):
    typed = {"id": 2**62, "ok": True, "price": Decimal("1.50"), "at": datetime(2024, 1, 5, 9, tzinfo=UTC)}
    name = 'x"; DROP TABLE $source --'
    rows = [typed | {"stars": 4, "mixed": 1, name: ["a"]}, typed | {"stars": 4.5, "mixed": "n/a", name: None}]
    parquet.write_rows(tmp_path / "a.parquet", rows[0], parquet.infer_column_types(rows), rows)
    first = polars.read_parquet(tmp_path / "a.parquet").row(0, named=True)
    assert first == typed | {"stars": 4.0, "mixed": "1", name: '["a"]'}
