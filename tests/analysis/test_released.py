"""The result files that release 0.1.0 wrote open whole, and its rules for corrections still hold."""

import json
from pathlib import Path

import pytest
from analysis.builders import SUFFIXES, list_categories, list_statements, read_csv, write_csv

from absa_spacy.analysis.source import load_results
from absa_spacy.tables.result_records import build_record

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0"
RECORDS = [json.loads(line) for line in (RELEASED / "aspects.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_value_is_read(suffix):
    records = [build_record(result) for result in load_results(RELEASED / f"aspects{suffix}")]
    for record in records:
        assert record.pop("opinions") == []
        assert (record.pop("review_polarity") is None) == (record["status"] != "ok")
        for aspect in record["aspects"]:
            assert aspect.pop("is_product") is False
    assert records == RECORDS


def test_an_emptied_aspect_deletes_its_row_and_keeps_implied_categories(tmp_path):
    rows = [row | {"aspect": ""} for row in read_csv(RELEASED / "aspects.csv")]
    results = list(load_results(write_csv(tmp_path / "corrected.csv", rows)))
    assert not any(result.statements for result in results)
    expected = [
        {item["name"] for item in record["categories"] if any(m["implicit"] for m in item["mentions"])}
        for record in RECORDS
    ]
    assert any(expected)
    assert [set(list_categories(result)) for result in results] == expected


def test_a_corrected_row_moves_its_category(tmp_path):
    case = next(row for row in read_csv(RELEASED / "aspects.csv") if row["aspect"] == "case")
    (result,) = load_results(
        write_csv(tmp_path / "corrected.csv", [case | {"category": "build", "polarity": "Neutral"}])
    )
    assert list_statements(result) == [("aspect", "case", "neutral")]
    assert list_categories(result) == {"build": "neutral"}


@pytest.mark.parametrize(
    "carried", [{"kind": "product"}, {"Kind": "opinion"}, {"review_polarity": "mine"}, {"input_kind": "a"}]
)
def test_a_name_that_is_now_reserved_stays_an_input_column(tmp_path, carried):
    row = read_csv(RELEASED / "aspects.csv")[0]
    (result,) = load_results(write_csv(tmp_path / "old.csv", [row | carried]))
    assert result.columns.items() >= carried.items()
    assert list_statements(result) == [("aspect", "sound", "positive")]


def test_a_carried_key_named_opinions_stays_an_input_column(tmp_path):
    (path := tmp_path / "old.jsonl").write_text(json.dumps(RECORDS[0] | {"opinions": ["mine"]}))
    (result,) = load_results(path)
    assert (result.columns["opinions"], result.opinions) == (["mine"], [])
