"""Each output format holds the same results, and reads back without analysing again."""

import json
from pathlib import Path

import polars
import pytest
from analysis.builders import SUFFIXES, make_result, read_csv, write_csv, write_result_file
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from absa_spacy import AbsaError
from absa_spacy.analysis.options import AnalysisOptions
from absa_spacy.analysis.source import load_results

HEADER = ["id", "title", "body", "polarity", "input_polarity", "Status", "kind", "opinions"]
ROWS = [
    [
        "00123",
        "Lovely screen",
        "Great design, but the battery life is awful.",
        "mine",
        "also mine",
        "=1+1",
        "a",
        "b",
    ],
    ["12345678901234567890", "=Rude staff", "-The pasta was delicious.\r\nIt cost a fortune.", *"abcde"],
    ["3", " ", "", *"abcde"],
    ["4", "Sehr schlecht", "Der Akku ist nach zwei Stunden leer.", *"abcde"],
]
MARKED = (
    "Nice [+!phone], but it {-keeps crashing#software}. <-I paid a lot.#price> "
    "The [+screen#display] is {crisp}."
)
MARKED_SENTENCES = [
    "The [-battery#power] is {weak} and {slow}.",
    "[+!Phone] of the year!",
    "It {-froze; twice#software} and {-crashed#software@0.4}.",
    "{+Works}, and {=arrived on Monday}.",
    "<-Half my salary went on it.#price>",
    "The [=box#packaging], the [=box] and the [+café#food@0.5].",
    "=SUM(A1) 😀 is no formula.",
]


@pytest.fixture(scope="module")
def reviews_path(tmp_path_factory):
    rows = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    return write_csv(tmp_path_factory.mktemp("formats") / "reviews.csv", rows)


@pytest.fixture(scope="module", params=[["body"], ["title", "body"]], ids="+".join)
def expected(request, reviews_path):
    return list(
        load_results(reviews_path, AnalysisOptions(text_columns=request.param, categories="restaurant"))
    )


def test_results_keep_the_input(expected):
    assert [result.columns | result.texts for result in expected] == [
        dict(zip(HEADER, row, strict=True)) for row in ROWS
    ]
    assert [result.status for result in expected] == ["ok", "ok", "empty", "not_english"]
    assert [result.review_polarity for result in expected[::2]] == ["conflict", None]
    for result in expected:
        assert len({category.name for category in result.categories}) == len(result.categories)
        for statement in result.statements:
            for span in (statement, statement.sentence, *statement.opinions):
                assert result.texts[statement.column][span.start_char : span.end_char] == span.text


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_output_reads_back_as_the_same_results(run_analyze, reviews_path, expected, suffix):
    columns = [f"--text-column={column}" for column in expected[0].texts]
    run_analyze(reviews_path, "-o", name := f"out{suffix}", "--categories", "restaurant", *columns)
    assert list(load_results(name)) == expected
    assert [path.name for path in Path().iterdir()] == [name]
    with pytest.raises(AbsaError, match="already analysed"):
        load_results(name, AnalysisOptions(threshold=0.9))


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(max_examples=15)
@given(data=st.data())
def test_every_kind_of_statement_survives_a_round_trip(tmp_path_factory, suffix, data):
    texts = st.lists(st.sampled_from(MARKED_SENTENCES), min_size=1, max_size=4).map(" ".join)
    columns = data.draw(st.sampled_from([["review"], ["text"], ["title", "opinions"]]))
    reviews = data.draw(
        st.lists(st.fixed_dictionaries(dict.fromkeys(columns, texts)), min_size=1, max_size=3)
    )
    results = [
        make_result({name: review[name] for name in columns}, row, review_polarity="mine")
        for row, review in enumerate(reviews, 1)
    ]
    path = write_result_file(tmp_path_factory.mktemp("round_trip") / f"out{suffix}", results)
    assert list(load_results(path)) == results


def test_jsonl_lists_the_opinions_that_have_no_term(tmp_path):
    record = json.loads(write_result_file(tmp_path / "out.jsonl", [make_result(MARKED)]).read_text())
    assert [(aspect["text"], aspect["is_product"]) for aspect in record["aspects"]] == [
        ("phone", True),
        ("screen", False),
    ]
    assert record["opinions"] == [
        {
            "text": "keeps crashing",
            "start_char": 19,
            "end_char": 33,
            "polarity": "negative",
            "confidence": 0.9,
            "category": "software",
            "column": "review",
            "sentence": "Nice phone, but it keeps crashing.",
        }
    ]
    assert record["review_polarity"] == "conflict"


def test_a_table_has_one_row_for_each_statement_and_implied_category(tmp_path):
    rows = read_csv(write_result_file(tmp_path / "out.csv", [make_result(MARKED), make_result("Hm.", 2)]))
    names = ("kind", "aspect", "opinions", "category", "polarity", "review_polarity")
    assert [tuple(map(row.get, names)) for row in rows] == [
        ("product", "phone", "", "", "positive", "conflict"),
        ("opinion", "", "keeps crashing", "software", "negative", "conflict"),
        ("aspect", "screen", "crisp", "display", "positive", "conflict"),
        ("category", "", "", "price", "negative", "conflict"),
        ("", "", "", "", "", "neutral"),
    ]


def test_parquet_keeps_an_input_column_whose_name_clashes(run_analyze, reviews_path):
    run_analyze(reviews_path, "-o", "out.parquet", "--text-column", "body")
    frame = polars.read_parquet("out.parquet")
    assert frame.filter(row=1).select("aspect", "polarity", "input_polarity", "id", "text").rows() == [
        ("design", "positive", "mine", "00123", ROWS[0][2]),
        ("battery life", "negative", "mine", "00123", ROWS[0][2]),
    ]
    assert frame.filter(row=3).select("aspect", "status").rows() == [(None, "empty")]


def test_a_workbook_also_has_reviews_and_a_summary(tmp_path):
    path = write_result_file(tmp_path / "out.xlsx", [make_result(MARKED), make_result("A dim [-Screen].", 2)])
    workbook = CalamineWorkbook.from_path(path)
    assert workbook.sheet_names == ["Aspects", "Reviews", "Summary"]
    aspects, reviews, summary = (
        workbook.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in workbook.sheet_names
    )
    assert {row[aspects[0].index("reviewed")] for row in aspects[1:]} == {""}
    assert len(reviews) == 3
    first_review = dict(zip(*reviews[:2], strict=True))
    assert first_review["aspects"] == "phone: positive; screen: positive"
    assert (first_review["opinions"], first_review["review_polarity"]) == (
        "keeps crashing: negative",
        "conflict",
    )
    assert ["Rows analysed", 2, "", "", ""] in summary
    assert ["screen", 2, 1, 1, 0] in summary


def test_rows_of_a_directory_name_their_file(run_analyze):
    Path("in").mkdir()
    Path("in/a.txt").write_text("Good screen.\n")
    Path("in/b.jsonl").write_text('{"text": "Bad screen.", "file": "mine"}\n')
    run_analyze("in", "-o", "out.csv")
    rows = {(row["row"], row["file"], row["file_2"]) for row in read_csv("out.csv")}
    assert rows == {("1", "", "a.txt"), ("2", "mine", "b.jsonl")}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"aspects": [{"text": "phone"}]}, r"aspects\.0\.start_char"),
        ({"status": "fine"}, "status"),
        ({"text_column": "body"}, "'review', which has no text"),
    ],
)
def test_a_malformed_record_is_reported_with_its_row(tmp_path, change, message):
    path = write_result_file(tmp_path / "out.jsonl", [make_result(MARKED, 7)])
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(AbsaError, match=f"row number 7 .*{message}"):
        load_results(path)


def test_an_unpunctuated_text_gives_sentences_of_bounded_length():
    result = make_result("great [+food] and " * 500)
    assert max(len(item.sentence.text) for item in result.statements) == 1000 + len("food")
    assert all(
        item.sentence.start_char <= item.start_char < item.sentence.end_char for item in result.statements
    )


def test_a_lone_surrogate_survives_jsonl(tmp_path):
    results = [make_result("Bad [-fan\ud83d] {-broke \ud83d}.")]
    assert list(load_results(write_result_file(tmp_path / "out.jsonl", results))) == results


def test_concatenated_jsonl_files_keep_every_review(tmp_path):
    path = write_result_file(
        tmp_path / "out.jsonl", [make_result("Good [+lid]."), make_result("Bad [-fan].")]
    )
    assert [result.aspects[0].text for result in load_results(path)] == ["lid", "fan"]
