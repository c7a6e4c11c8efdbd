"""Files as people save them give the clean file's rows, or a message that names the cause."""

import csv
import gzip
import json
from datetime import UTC, datetime
from decimal import Decimal

import pandas
import polars
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from absa_spacy import AbsaError
from absa_spacy.tables.table import read_table

FIRST, SECOND = "Great design, but the battery life is awful.", 'The café was "fine"; no more.'
ROWS = [{"id": "00123", "review": FIRST}, {"id": "00124", "review": SECOND}]
CLEAN = f'id,review\n00123,"{FIRST}"\n00124,"The café was ""fine""; no more."\n'


def get_cells(table):
    return [row.cells for row in table.rows]


def get_column(table, name):
    return [row.cells[name] for row in table.rows]


VARIANTS = {
    "clean.csv": CLEAN,
    "CAPITALS.CSV": CLEAN,
    "byte-order-mark.csv": "\ufeff" + CLEAN,
    "windows.csv": CLEAN.replace("\n", "\r\n"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "semicolons.csv": f'id;review\n00123;{FIRST}\n00124;"The café was ""fine""; no more."\n',
    "excel-hint.csv": "sep=,\n" + CLEAN,
    "title.csv": '"Reviews, spring",\n\nExported on Monday\n' + CLEAN,
    "title-with-a-comma.tsv": f"Reviews, March 2025\nid\treview\n00123\t{FIRST}\n00124\t{SECOND}",
    "title-named-like-reviews.csv": "Customer reviews\n" + CLEAN,
    "title-as-wide.csv": "Exported:,2025-04-01\n" + CLEAN,
    "title-split-by-its-comma.csv": "Reviews, March 2025\n" + CLEAN,
    "titles-as-pairs.csv": "Report:,Customer reviews\nProduct,Kettle\n\n" + CLEAN,
    "empty-rows.csv": CLEAN.replace("\n", "\n,\n\n"),
    "spaced.csv": CLEAN.replace(',"', ', "').replace("id,", "id, "),
    "trailing-commas.csv": CLEAN.replace("\n", ",,\n"),
    "repeated-header.csv": CLEAN.replace("00124", "id,review\n00124"),
    "joined-files.csv": CLEAN.replace("00124", '\ufeff"ID","Review"\n00124'),
    "unquoted.tsv": f"id\treview\n00123\t{FIRST}\n00124\t{SECOND}",
    "list.json": "\ufeff" + json.dumps(ROWS, indent=1),
    "wrapped.json": json.dumps({"tags": ["a"], "data": {"count": 2, "reviews": ROWS}}),
    "pandas-columns.json": pandas.DataFrame(ROWS).to_json(),
    "pandas-index.json": pandas.DataFrame(ROWS).to_json(orient="index"),
    "pandas-split.json": pandas.DataFrame(ROWS).to_json(orient="split"),
    "column-lists.json": json.dumps({"id": ["00123", "00124"], "review": [FIRST, SECOND]}),
    "pages.json": json.dumps([[row] for row in ROWS]),
    "grid.json": json.dumps([["id", "review"], ["00123", FIRST], ["00124", SECOND]]),
    "list.jsonl": json.dumps(ROWS, indent=1),
    "commas.jsonl": ",\n".join(map(json.dumps, ROWS)),
    "indented.jsonl": "\n".join(json.dumps(row, indent=1) for row in ROWS),
    "json-lines.txt": "\n".join(map(json.dumps, ROWS)),
    "json-list.txt": json.dumps(ROWS, indent=1),
    "lines.json": "\n".join(map(json.dumps, ROWS)),
    "lines.jsonl": "\r\n\r\n".join(map(json.dumps, ROWS)),
    "letter-case.jsonl": json.dumps(ROWS[0]) + "\n" + json.dumps(ROWS[1]).replace("review", "Review"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_ways_of_saving_give_the_same_rows(read_content, reader_log, name):
    assert get_cells(read_content(name, VARIANTS[name])) == ROWS
    assert "encoding" not in reader_log.text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.jsonl"])
def test_the_encoding_is_detected_or_given(read_content, reader_log, name, encoding):
    lines = [json.dumps(row, ensure_ascii=False) for row in ROWS]
    content = (CLEAN if name == "a.csv" else "\n".join(lines)).encode(encoding)
    assert get_cells(read_content(name, content)) == ROWS
    assert f"encoding {encoding}" in reader_log.text
    with pytest.raises(AbsaError, match="--encoding"):
        read_content(name, content, encoding="utf-8")
    assert get_cells(read_content(name, content, encoding=encoding)) == ROWS


def test_a_byte_order_mark_is_not_part_of_a_name(read_content):
    assert (
        get_cells(read_content("a.csv", f"\ufeff{CLEAN}".encode("utf-16-le"), encoding="utf-16-le")) == ROWS
    )


def test_keys_that_differ_in_more_than_case_and_spacing_stay_apart(read_content):
    rows = [{"_id": 1, "price $": 2, "Q1_1": 3}, {"id": 4, "price €": 5, "Q11": 6}]
    assert get_cells(read_content("a.json", json.dumps(rows))) == rows
    assert list(read_content("a.json", '[{"Review Text": "a"}, {"review_text": "b"}]').columns) == [
        "Review Text"
    ]


def test_a_text_file_with_regular_columns_is_a_table(read_content):
    table = read_content("a.txt", f'Ticket,Customer said,Stars\n1,"{FIRST}",4\n2,Too loud,1\n')
    assert get_column(table, "Customer said") == [FIRST, "Too loud"]


def test_a_delimiter_in_one_review_does_not_split_a_single_column(read_content):
    texts = ["Too loud", "Far too hot", "Good;bad"]
    assert get_column(read_content("a.csv", "\n".join(["review", *texts])), "review") == texts


@pytest.mark.parametrize("above", ["", "Spring survey\n\n", "Customer feedback\n", "Reviews, March 2025\n"])
def test_commas_do_not_split_a_single_column(read_content, above):
    table = read_content("a.csv", f'{above}review\n{FIRST}\nCheap, but loud\n""\n')
    assert get_cells(table) == [{"review": FIRST}, {"review": "Cheap, but loud"}, {"review": ""}]


def test_a_single_column_skips_its_repeated_name_and_no_other(read_content):
    table = read_content("a.csv", "review\nGood\nComment\nReview\nBad\n")
    assert get_column(table, "review") == ["Good", "Comment", "Bad"]


@pytest.mark.parametrize(
    "title", ["Customer reviews", "Export,,April,", "Export,,,April", "Exported:,1/4/25"]
)
def test_a_title_is_skipped_where_the_last_column_is_mostly_blank(read_content, title):
    table = read_content("a.csv", f"{title}\nid,stars,review,reply\n1,5,Good,\n2,1,Bad,\n3,2,Poor,Sorry\n")
    assert get_column(table, "review") == ["Good", "Bad", "Poor"]


@pytest.mark.parametrize("header", ["user,type,answer", ",type,answer"])
def test_a_value_named_like_reviews_is_no_header(read_content, header):
    table = read_content("a.csv", f"{header}\nann,comment,Good\nbo,feedback,Bad\n")
    assert get_column(table, "answer") == ["Good", "Bad"]


@pytest.mark.parametrize(
    "content",
    [
        "channel,topic,review\nPhone,Service,{}\nEmail,Price,Too dear\nChat,Fit,Bad\n",
        "who,channel,topic,review\nAnn,Phone,Service,{}\nBo,Email,Product,Too dear\nCy,Chat,Fit,Bad\n",
        "ticket,kind,topic,said\nT-a,Complaint,Price,{}\nT-b,Praise,Fit,Too dear\nT-c,Other,Product,Bad\n",
        "name,verified_purchase,review\nAnn,Verified Purchase,{}\nBo,,Too dear\nCy,,Bad\n",
        "Who,Delivery,Price,comment\nAnn,delivery,,{}\nBo,,price,Too dear\nCy,,,Bad\n",
        "Q1,Q2\nYes,{}\nNo,Too dear\nYes,Bad\n",
    ],
)
@pytest.mark.parametrize("text", ["The lid rattles and gets hot", "Why did you change the lid?", "Good"])
def test_a_row_of_data_is_not_taken_for_the_header(read_content, content, text):
    table = read_content("a.csv", content.format(text))
    assert get_column(table, list(table.columns)[-1]) == [text, "Too dear", "Bad"]


@pytest.mark.parametrize(
    "top",
    [
        "id;visits;answer\n;Response;Open-Ended Response",
        "id;;answer\n;Response;Open-Ended Response",
        "id;visits;answer\n1;Often;Great teachers, content, and pace",
        "id;visits;answer\nann;Often;Content",
        "Survey;Customer Feedback\nTell us who you are.;visits;answer",
        "Reviews, March\nid;visits;answer",
    ],
)
def test_a_header_that_names_no_reviews_is_found(read_content, top):
    table = read_content("a.csv", top + "\n7;Often;The room was cold" * 5)
    assert table.rows[-1].cells["answer"] == "The room was cold"


@pytest.mark.parametrize("orient", ["columns", "index", "split"])
def test_json_keys_that_are_ids_are_kept(read_content, orient):
    saved = pandas.DataFrame({"review": ["Good", "Bad"]}, index=["a7", "b9"]).to_json(orient=orient)
    assert get_cells(read_content("a.json", saved)) == [
        {"index": "a7", "review": "Good"},
        {"index": "b9", "review": "Bad"},
    ]


@pytest.mark.parametrize(
    "saved",
    [
        {"reviews": ["Good"]},
        {"data": {"reviews": ["Good"]}},
        {"text": "Good"},
        {"data": {"reviews": ["Good"]}, "meta": {"page": 1}},
        {"message": "All were found", "reviews": ["Good"]},
    ],
)
def test_json_texts_are_found_inside_objects(read_content, saved):
    assert get_cells(read_content("a.json", json.dumps(saved))) == [{"text": "Good"}]


def test_json_tags_are_not_taken_for_reviews(read_content):
    one = {"review": FIRST, "tags": ["verified", "mobile app"]}
    assert get_cells(read_content("a.json", json.dumps(one))) == [one]
    assert get_cells(read_content("a.json", json.dumps({"message": "ok", "data": [FIRST]}))) == [
        {"text": FIRST}
    ]


def test_a_stray_quote_swallows_no_row(read_content):
    table = read_content("a.tsv", 'id\ttext\n1\t"Great" sound\n2\t"Never closed\n3\tFine\n')
    assert get_column(table, "text") == ['"Great" sound', '"Never closed', "Fine"]


def test_rows_that_cannot_be_read_are_kept_with_a_reason(read_content):
    _, wide, _ = read_content("a.csv", "id,text\n1,Good\n2,Cheap, but loud\n3,Bad\n").rows
    assert "3 cells" in wide.problem and "but loud" in wide.cells["unparsed"]
    _, broken = read_content("a.jsonl", '{"text": "Good"}\n{"text": "Cut of').rows
    assert "Line 2" in broken.problem and broken.cells == {"unparsed": '{"text": "Cut of'}


def test_a_header_is_kept_above_rows_that_are_mostly_wider(read_content):
    table = read_content("a.csv", "id,text\n1,Cheap, but loud\n2,Fast, but hot\n3,Bad\n")
    assert [bool(row.problem) for row in table.rows] == [True, True, False]
    assert get_cells(read_content("a.csv", "id,text,\n1,Good,x\n")) == [
        {"id": "1", "text": "Good", "column_3": "x"}
    ]


def test_repeated_and_missing_names_lose_no_column(read_content):
    assert get_cells(read_content("a.csv", ",text,text\n1,a,b\n")) == [
        {"column_1": "1", "text": "a", "text_2": "b"}
    ]


def test_plain_text_has_a_row_for_every_line(read_content):
    table = read_content("a.txt", "One\u2028line\r\n\r\n Two \r\n")
    assert get_column(table, "text") == ["One\u2028line", "", " Two "]


def test_json_keeps_numbers_exact(read_content):
    row = {"text": "Good", "id": 123456789012345678901234, "stars": 4.5, "user": {"scores": [0.1]}}
    assert get_cells(read_content("a.json", json.dumps([row]))) == [row]


def test_parquet_keeps_its_types_whatever_its_name(tmp_path):
    row = {"text": "Good", "id": 2**62, "price": Decimal("1.50"), "at": datetime(2024, 1, 5, 9, tzinfo=UTC)}
    polars.DataFrame([row]).write_parquet(tmp_path / "a1'.parquet")
    path = (tmp_path / "a1'.parquet").rename(tmp_path / "a[1]'.parquet")
    polars.DataFrame({"text": ["Another file"]}).write_parquet(tmp_path / "a1'.parquet")
    assert get_cells(read_table(path)) == [row]


def test_a_directory_is_one_table(tmp_path, reader_log):
    (tmp_path / "b").mkdir()
    files = {"a.csv": CLEAN, "b/c.jsonl": '{"Review": "Good"}', "logo.png": "", "~$a.xlsx": "", ".a.csv": "x"}
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    table = read_table(tmp_path)
    assert get_cells(table) == [*ROWS, {"review": "Good"}]
    assert [row.file for row in table.rows] == ["a.csv", "a.csv", "b/c.jsonl"]
    assert "logo.png" in reader_log.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "no rows"),
        ("a.csv", "id,review\n", "no rows"),
        ("a.xlsx", "id,review\n", "as a workbook"),
        ("a.parquet", "id,review\n", "as Parquet"),
        ("a.json", '[{"text": "Cut', "not valid JSON"),
        ("a.json", '{"old": [{"a": 1}], "new": [{"a": 2}]}', "--records-path from 'old', 'new'"),
        ("a.csv.gz", "id,review", "Not a gzipped file"),
        ("a.csv.gz", gzip.compress(CLEAN.encode(), mtime=0)[:-12], "damaged or incomplete"),
        ("a.docx", "", "no supported format"),
    ],
)
def test_an_unusable_file_is_explained(read_content, name, content, message):
    with pytest.raises(AbsaError, match=message):
        read_content(name, content)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.lists(st.text('ab ,;\t"|\r\n=é'), min_size=1, max_size=6), st.sampled_from(",;\t"))
@example(["\r\t", "a\nb\tb"], "\t")
def test_any_text_survives_any_delimiter(tmp_path_factory, texts, delimiter):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("id", "review"), *enumerate(texts)])
    assert [row.cells["review"] for row in read_table(path).rows] == texts
