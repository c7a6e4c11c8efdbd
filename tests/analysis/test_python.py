"""`absa_spacy.analyze`."""

import pandas
import polars
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from absa_spacy import AbsaError, analyze

TEXTS = ["Great design, but the battery life is awful.", None, " "]


@pytest.mark.parametrize(
    "column", [list, iter, pandas.Series, lambda texts: pandas.Series(texts, dtype="string"), polars.Series]
)
def test_any_column_gives_rows_for_a_frame(nlp, column):
    rows = analyze(column(TEXTS), model=nlp)
    assert polars.DataFrame(rows).select("row", "aspect", "polarity", "status").rows() == [
        (1, "design", "positive", "ok"),
        (1, "battery life", "negative", "ok"),
        (2, None, None, "empty"),
        (3, None, None, "empty"),
    ]
    assert list(pandas.DataFrame(rows)["text"]) == [TEXTS[0], TEXTS[0], "", " "]


@pytest.mark.parametrize(
    "index",
    [
        pandas.Index([30, 10, 30], name="ticket"),
        pandas.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)], names=["shop", "number"]),
        pandas.date_range("2025-01-01", periods=3, tz="UTC"),
    ],
)
def test_a_pandas_frame_keeps_its_index_and_dtypes(nlp, index):
    columns = {
        "review": TEXTS,
        "stars": pandas.Categorical([3, 4, 5]),
        "kind": ["x", "y", "z"],
        7: [0.5, None, 1],
    }
    frame = pandas.DataFrame(columns, index=index)
    original = frame.copy()
    result = analyze(frame, model=nlp)
    pandas.testing.assert_frame_equal(frame, original)
    pandas.testing.assert_index_equal(result.index, index[[0, 0, 1, 2]])
    pandas.testing.assert_series_equal(result["stars"], frame["stars"].iloc[[0, 0, 1, 2]])
    assert result["aspect"].dropna().tolist() == ["design", "battery life"]
    assert result["input_kind"].tolist() == ["x", "x", "y", "z"]
    assert result[7].iloc[0] == 0.5
    assert [row["index"] for row in analyze(frame["review"], model=nlp)] == list(result.index)


def test_a_polars_frame_gives_a_polars_frame(nlp):
    frame = polars.DataFrame({"^id$": polars.Series([7, 8, 9], dtype=polars.UInt8), "body": TEXTS})
    result = analyze(frame, model=nlp, text_column="body")
    assert result["^id$"].to_list() == [7, 7, 8, 9]
    assert (result.schema["^id$"], result.schema["category"]) == (polars.UInt8, polars.String)
    assert result["review_polarity"].to_list() == ["conflict", "conflict", None, None]


@pytest.mark.parametrize("library", [pandas, polars])
def test_an_empty_input_gives_an_empty_result(nlp, library):
    result = analyze(library.DataFrame({"review": []}), model=nlp)
    assert (len(result), "aspect" in result.columns) == (0, True)
    assert analyze([], model=nlp) == []


def test_a_frames_and_a_columns_name_give_the_question(nlp):
    frame = pandas.DataFrame({"pros": ["The car park"], "cons": ["The car park"], "Q7": ["The car park"]})
    assert set(analyze(frame, model=nlp)[["column", "polarity"]].itertuples(index=False)) == {
        ("pros", "positive"),
        ("cons", "negative"),
    }
    assert analyze(frame["cons"], model=nlp)[0]["polarity"] == "negative"
    assert analyze(frame, model=nlp, likes_column="Q7")["polarity"].iloc[0] == "positive"


def test_one_string_is_one_text():
    assert {row["row"] for row in analyze(TEXTS[0])} == {1}


def test_a_text_in_another_language_is_marked(nlp):
    texts = [TEXTS[0], "Der Akku ist nach zwei Stunden leer."]
    assert [row["status"] for row in analyze(texts, model=nlp)] == ["ok", "ok", "not_english"]
    assert {row["status"] for row in analyze(texts, model=nlp, check_language=False)} == {"ok"}


def test_a_long_job_does_not_keep_every_word(nlp, monkeypatch):
    monkeypatch.setattr("absa_spacy.analysis.analyzer._MAX_CACHED_WORDS", 10)
    before = len(nlp.vocab.strings)
    rows = analyze((f"Great design x{number}" for number in range(20)), model=nlp)
    assert rows[-1]["text"] == "Great design x19"
    assert len(nlp.vocab.strings) == before


def test_invalid_arguments_are_reported(nlp):
    with pytest.raises(AbsaError, match="no column 'body'"):
        analyze(pandas.DataFrame({"review": TEXTS}), model=nlp, text_column="body")
    with pytest.raises(AbsaError, match="not LazyFrame"):
        analyze(polars.LazyFrame({"review": TEXTS}), model=nlp)
    for records in [{"review": TEXTS[0]}], {"review": TEXTS}:
        with pytest.raises(AbsaError, match="not values of type dict"):
            analyze(records, model=nlp)
    with pytest.raises(AbsaError, match="keeps its own settings"):
        analyze(TEXTS, model=nlp, threshold=0.5)


@settings(derandomize=True, deadline=None, max_examples=20, database=None)
@given(
    st.lists(st.one_of(st.none(), st.floats(), st.text(), st.text().map(lambda text: f"{text} {TEXTS[0]}")))
)
def test_every_value_has_a_row_with_exact_offsets(nlp, values):
    rows = analyze(values, model=nlp)
    assert list(dict.fromkeys(row["row"] for row in rows)) == list(range(1, len(values) + 1))
    for row in (row for row in rows if row["aspect"]):
        assert row["text"][row["start_char"] : row["end_char"]] == row["aspect"]
        assert row["aspect"] in row["sentence"]
