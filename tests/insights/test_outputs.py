"""`absa report` and `absa_spacy.summarize`, on each kind of input and output."""

import json
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
import spacy
from pages.reviews import make_review, write_results
from python_calamine import CalamineWorkbook
from typer.testing import CliRunner

from absa_spacy import AbsaError, summarize
from absa_spacy.cli import app
from absa_spacy.report import write_report

EXAMPLES = Path(__file__).parents[2] / "examples"
RELEASED = Path(__file__).parents[1] / "released" / "0.1.0"
COLUMNS = {"group_by": "product", "date_column": "date", "rating_column": "rating"}
TEXTS = ["The battery is terrible.", "The sound is wonderful.", "The battery is awful."]


def run_command(*arguments):
    CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def example_summary(shipped):
    return summarize(EXAMPLES / "reviews.csv", model=shipped, **COLUMNS)


@pytest.fixture
def results_path(tmp_path):
    return write_results(tmp_path / "results.jsonl", [make_review("The [-lid] is {loose}.")])


def test_json_on_saved_results_has_the_figures_of_summarize_on_the_reviews(tmp_path, example_summary):
    run_command("analyze", EXAMPLES / "reviews.csv", "-o", tmp_path / "results.xlsx")
    options = [f"--{name.replace('_', '-')}={column}" for name, column in COLUMNS.items()]
    run_command("report", tmp_path / "results.xlsx", "-o", tmp_path / "report.json", *options)
    report = json.loads((tmp_path / "report.json").read_text("utf-8"))
    assert report == example_summary.to_dict()
    keys = {
        "name",
        "is_product",
        "terms",
        "complaint_rows",
        "praise_rows",
        "trend",
        "higher_in",
        "rating_effect",
    }
    assert report["themes"][0].keys() > keys
    assert report["themes"][0]["rating_effect"].keys() == {"estimate", "low", "high"}


def test_a_workbook_has_the_figures_of_summarize(tmp_path, shipped, example_summary):
    lines = write_report(EXAMPLES / "reviews.csv", tmp_path / "report.xlsx", model=shipped, **COLUMNS)
    assert "Left out: empty 1, not in English 1, repeated 1." in lines[0]
    workbook = CalamineWorkbook.from_path(tmp_path / "report.xlsx")
    sheets = {
        name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in workbook.sheet_names
    }
    header, *rows = sheets["Themes"]
    for row, record in zip(rows, example_summary.to_records(), strict=False):
        expected = {name: "" if value is None else value for name, value in record.items()}
        assert dict(zip(header, row, strict=True)) == pytest.approx(expected, abs=1e-4)
    theme = example_summary.themes[0]
    listed = [row[3] for row in sheets["Rows"] if row[1:3] == [theme.name, "negative"]]
    assert tuple(listed) == theme.complaint_rows
    assert {"Overview", "Groups", "By group", "By period", "Phrases"} < sheets.keys()


@pytest.mark.parametrize(
    "make_input",
    [
        list,
        pd.Series,
        lambda texts: pl.DataFrame({"review": texts}),
        lambda texts: [{"review": text} for text in texts],
    ],
)
def test_summarize_takes_data_in_memory_and_leaves_the_pipeline_unchanged(shipped, make_input):
    summary = summarize(make_input(TEXTS), model=shipped, check_language=False)
    frame = pd.DataFrame(summary.to_records())
    assert frame[["name", "complaint_count", "praise_count"]].values.tolist() == [
        ["battery", 2, 0],
        ["sound", 0, 1],
    ]
    assert not shipped("Good.").user_data


def test_a_category_that_nobody_mentions_is_listed():
    summary = summarize(TEXTS, categories="battery,parking", check_language=False)
    assert [(item.name, item.complaint_count) for item in summary.categories] == [
        ("battery", 2),
        ("parking", 0),
    ]


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet", "xlsx"])
def test_results_of_the_first_release_are_reported(shipped, suffix):
    summary = summarize(
        RELEASED / f"aspects.{suffix}", model=shipped, synonyms=EXAMPLES / "synonyms.txt", **COLUMNS
    )
    records = map(json.loads, (RELEASED / "aspects.jsonl").read_text("utf-8").splitlines())
    expected = {
        record["row"]
        for record in records
        for aspect in record["aspects"]
        if aspect["polarity"] == "negative" and aspect["text"].lower().startswith("batter")
    }
    [battery] = (theme for theme in summary.themes if theme.name == "battery")
    assert expected
    assert expected <= set(battery.complaint_rows)
    assert summary.categories


@pytest.mark.parametrize("pipeline_name", ["exported", "span_extractor"])
def test_a_pipeline_without_a_category_head_gets_themes(pipeline_name):
    nlp, text = spacy.load(RELEASED / pipeline_name), "Great design, but the battery life is awful."
    expected = {aspect.text for aspect in nlp(text)._.aspects}
    summary = summarize([text], model=nlp, check_language=False)
    assert expected
    assert {term for theme in summary.themes for term in theme.terms} == expected


def test_a_lone_surrogate_survives_in_json(tmp_path, shipped):
    source = write_results(tmp_path / "results.jsonl", [make_review("Bad [-lid].", model="A\ud83d")])
    write_report(source, tmp_path / "report.json", model=shipped, group_by="model")
    assert json.loads((tmp_path / "report.json").read_text("utf-8"))["groups"][0]["name"] == "A\ud83d"


@pytest.mark.parametrize("make_link", [Path.symlink_to, Path.hardlink_to])
def test_the_input_is_never_overwritten(tmp_path, results_path, make_link):
    make_link(tmp_path / "link.json", results_path)
    for output_path in (results_path, tmp_path / "link.json"):
        with pytest.raises(AbsaError, match="would overwrite its input"):
            write_report(results_path, output_path)


@pytest.mark.parametrize(
    ("output_name", "options", "message"),
    [
        ("report.csv", {}, "ends in .html, .json or .xlsx"),
        ("missing/report.html", {}, "no directory"),
        ("report.html", {"synonyms": "missing.txt"}, "Cannot read missing.txt"),
        ("report.html", {"write_synonyms": EXAMPLES / "synonyms.txt"}, "would overwrite"),
        ("report.html", {"threshold": 0.5}, "already analysed"),
    ],
)
def test_a_bad_argument_is_explained(tmp_path, results_path, output_name, options, message):
    with pytest.raises(AbsaError, match=message):
        write_report(results_path, tmp_path / output_name, **options)


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="groupby"):
        summarize(TEXTS, groupby="product")
