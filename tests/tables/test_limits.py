"""An input past a stated limit is refused with a message that names the limit."""

import gzip
import io
import json
import zipfile
from pathlib import Path

import pytest

from absa_spacy import AbsaError
from absa_spacy.tables.limits import MAX_CELL_CHARS, MAX_COLUMNS, MAX_DEPTH
from absa_spacy.tables.table import read_table

FILES = Path(__file__).parent / "files"


def make_nested_record(depth):
    return '{"text": "Good", "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"


def edit_archive(file, part, old, new):
    output = io.BytesIO()
    with (
        zipfile.ZipFile(FILES / file) as original,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert old in original.read(part)
        for name in original.namelist():
            copy.writestr(name, original.read(name).replace(old, new, name == part))
    return output.getvalue()


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("bigint.json", "4,300 digits"),
        ("deep.json", "100 levels"),
        ("far.xls", "row 65,536 and column 256"),
        ("far_mid.xlsx", "row 1,048,576 and column 26"),
        ("far_mid2.xlsx", "row 5,000 and column 16,384"),
    ],
)
def test_a_sample_file_is_refused(file, message):
    with pytest.raises(AbsaError, match=message):
        read_table(FILES / file)


ODS_END = b"</table:table>"
ODS_STRAY_CELL = (
    b'<table:table-row table:number-rows-repeated="900000"><table:table-cell/></table:table-row>'
    b"<table:table-row>"
    b'<table:table-cell table:number-columns-repeated="99"/>'
    b'<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
)
EXCESSIVE_INPUTS = {
    "brackets.json": (lambda: "[" * 100_000 + "]" * 100_000, "100 levels"),
    "objects.json": (lambda: '{"a":' * 100_000, "100 levels"),
    "deep.jsonl": (lambda: make_nested_record(MAX_DEPTH + 1), "100 levels"),
    "deeper.jsonl": (lambda: make_nested_record(500_000), "100 levels"),
    "wide.csv": (lambda: "text," * MAX_COLUMNS + "id\n1\n", "10,000 columns"),
    "wide.jsonl": (lambda: "\n".join(f'{{"{key}": 1}}' for key in range(MAX_COLUMNS + 1)), "10,000 columns"),
    "line.txt.gz": (lambda: gzip.compress(b"a" * (MAX_CELL_CHARS + 1), 1), "10,000,000 characters"),
    "cell.json": (lambda: json.dumps(["a" * (MAX_CELL_CHARS + 1)]), "10,000,000 characters"),
    "cell.csv": (lambda: 'id,text\n1,"' + ("a" * 999 + "\n") * 10_001 + '"', "10,000,000 characters"),
    "lines.csv": (lambda: 'id,text\n1,"' + "a\n" * 100_001 + '"', "100,000 lines"),
    "quotes.csv": (lambda: "id,text\n" + 'a","b\n' * 20_000, "unclosed quotes"),
    "stray.ods": (
        lambda: edit_archive("reviews.ods", "content.xml", ODS_END, ODS_STRAY_CELL + ODS_END),
        "column 100",
    ),
    "inflated.xlsx": (
        lambda: edit_archive("far_mid.xlsx", "xl/worksheets/sheet1.xml", b"awful", b"a" * 51_000_000),
        "200 times",
    ),
}


@pytest.mark.parametrize("file", EXCESSIVE_INPUTS)
def test_an_input_past_a_limit_is_refused(read_content, file):
    make_content, message = EXCESSIVE_INPUTS[file]
    with pytest.raises(AbsaError, match=message):
        read_content(file, make_content())


def test_an_input_at_a_limit_is_read(read_content):
    assert len(read_content("a.jsonl", make_nested_record(MAX_DEPTH)).rows) == 1
    assert len(read_content("a.csv", ",".join(["text"] * MAX_COLUMNS) + "\n1\n").columns) == MAX_COLUMNS


def test_an_unclosed_quote_in_a_long_file_is_text(read_content):
    assert len(read_content("a.tsv", 'id\ttext\n1\t"Never closed\n' + "2\tFine\n" * 100_001).rows) == 100_002


def test_a_distant_cell_with_only_a_format_is_ignored(read_content):
    cell = b'<c r="Z1048576" t="inlineStr"><is><t>x</t></is></c>'
    content = edit_archive("far_mid.xlsx", "xl/worksheets/sheet1.xml", cell, b'<c r="Z1048576" s="0"/>')
    assert len(read_content("a.xlsx", content).rows) == 2
