import json
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from label_files import (
    LAPTOP_TERMS,
    invoke_cli,
    make_annotation,
    make_rows,
    make_task,
    write_jsonl,
    write_table,
)

from absa_spacy import AbsaError
from absa_spacy.core.annotation import Annotation, Term
from absa_spacy.core.metrics import score_annotations
from absa_spacy.training.disagreements import list_disagreements
from absa_spacy.training.label_pairs import predict_label_pairs
from absa_spacy.training.label_scores import compare_pipelines, compute_scores
from absa_spacy.training.labels import LabelledText

# Where PyTorch is installed, spaCy imports it, so only the package's own imports of it fail.
WITHOUT_PYTORCH = """
import builtins
import_module = builtins.__import__
def import_checked(name, importer=None, *args, **kwargs):
    is_own = (importer or {}).get("__name__", "").startswith("absa_spacy")
    assert not (is_own and name.partition(".")[0] in ("torch", "transformers", "spacy_transformers")), name
    return import_module(name, importer, *args, **kwargs)
builtins.__import__ = import_checked
from absa_spacy.cli import main
main()
"""


def make_pairs(outcomes):
    """Return one text for each of `outcomes`, whose one term has the right polarity if it is true."""
    return [
        (
            Annotation([Term(0, 3, "positive" if is_correct else "negative")]),
            Annotation([Term(0, 3, "positive")]),
        )
        for is_correct in outcomes
    ]


@pytest.fixture
def labels_path(tmp_path):
    """Twenty plain sentences. The labels of five contradict their text."""
    tasks = [make_task(f"The {part} is terrible.", part, "negative") for part in LAPTOP_TERMS]
    tasks += [
        make_task(f"The {part} is excellent.", part, "negative" if index < 5 else "positive")
        for index, part in enumerate(LAPTOP_TERMS)
    ]
    return write_jsonl(tmp_path / "labels.jsonl", tasks)


def test_evaluate_prints_scores_and_writes_disagreements_without_pytorch(labels_path, tmp_path):
    arguments = [
        sys.executable,
        "-c",
        WITHOUT_PYTORCH,
        "evaluate",
        labels_path,
        "-o",
        tmp_path / "errors.xlsx",
    ]
    output = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    lines = {line.split()[0]: line.split()[1:] for line in output.splitlines() if "_f1" in line}
    assert list(lines) == ["e2e_f1", "span_f1", "statement_f1", "complaint_f1"]
    f1, low, _, high = lines["e2e_f1"][:4]
    assert 50 < float(low) < float(f1) == 75 < float(high) < 100
    table = pd.read_excel(tmp_path / "errors.xlsx", engine="calamine")
    assert table[["row", "disagreement", "subject", "labelled", "predicted"]].to_numpy().tolist() == [
        [row, "polarity", part, "negative", "positive"] for row, part in enumerate(LAPTOP_TERMS[:5], 11)
    ]


def test_a_pipeline_does_not_differ_from_itself(labels_path):
    report = json.loads(invoke_cli("evaluate", labels_path, "--baseline", "en_absa", "--json").stdout)
    assert (report["text_count"], report["verdict"]) == (20, "too_few_texts")
    assert report["scores"]["e2e"]["baseline_f1"] == report["scores"]["e2e"]["f1"] == 0.75
    assert report["scores"]["e2e"]["change_interval"] == [0, 0]


def test_categories_come_from_the_labels(tmp_path):
    rows = make_rows(1, "The waiter was rude.", ("waiter", "rude", "negative", "service"))
    rows += make_rows(2, "The pizza was delicious.", ("pizza", "delicious", "positive", "food"))
    scores = json.loads(invoke_cli("evaluate", write_table(tmp_path / "a.csv", rows), "--json").stdout)[
        "scores"
    ]
    assert scores["category_polarity"]["f1"] == scores["triplet"]["f1"] == 1
    assert scores["category"]["interval"] is None


def test_a_column_of_dislikes_is_scored_as_analyze_reads_it(tmp_path):
    rows = make_rows(1, "The cafeteria", ("cafeteria", None, "negative", None), column="cons")
    path = write_table(tmp_path / "labels.csv", rows)
    recalls = [
        json.loads(invoke_cli("evaluate", path, "--json", flag).stdout)["scores"]["complaint"]["recall"]
        for flag in ("--detect-questions", "--no-detect-questions")
    ]
    assert recalls == [1, 0]


def test_a_named_column_must_be_in_the_labels(tmp_path):
    rows = make_rows(1, "The cafeteria", ("cafeteria", None, "negative", None), column="Answer 2")
    arguments = ["evaluate", write_table(tmp_path / "labels.csv", rows), "--json", "--dislikes-column"]
    assert json.loads(invoke_cli(*arguments, "answer_2").stdout)["scores"]["complaint"]["recall"] == 1
    with pytest.raises(AbsaError, match=r"the column 'answer_3'.*'Answer 2'"):
        invoke_cli(*arguments, "answer_3")


@pytest.mark.parametrize(
    ("field", "unlabelled_sentence"),
    [("complete", "The keyboard is awful."), ("opinions_complete", "Stopped working after two months.")],
)
def test_a_statement_that_incomplete_labels_may_omit_is_not_an_error(shipped, field, unlabelled_sentence):
    text = f"The screen is great. {unlabelled_sentence}"
    labels = make_annotation(text, ("screen", "great", "positive", None))
    texts = [LabelledText(text, replace(labels, **{field: value}), 1) for value in (True, False)]
    exhaustive, incomplete = predict_label_pairs(shipped, texts, with_categories=False)
    assert compute_scores([exhaustive])["statement"].counts.precision < 1
    assert {score.counts.f1 for score in compute_scores([incomplete]).values()} == {1}
    assert list(list_disagreements(texts[1:], [incomplete])) == []


@pytest.mark.parametrize(("name", "message"), [("labels.jsonl", "overwrite its input"), ("a.txt", "ends in")])
def test_an_unsuitable_output_is_refused(labels_path, name, message):
    with pytest.raises(AbsaError, match=message):
        invoke_cli("evaluate", labels_path, "-o", labels_path.with_name(name))


def test_each_kind_of_disagreement_has_a_row():
    text = "Nice phone, the battery life is too short, it creaks, bought on Monday."
    gold = make_annotation(
        text,
        ("phone", "Nice", "positive", ""),
        ("battery life", "too short", "negative", "power"),
        (None, "creaks", "negative", ""),
    )
    gold.marks_products = gold.terms[0].is_product = True
    predicted = make_annotation(
        text,
        ("phone", "Nice", "positive", None),
        ("battery", "short", "positive", "size"),
        ("Monday", None, "neutral", None),
    )
    texts = [LabelledText(text, gold, 7)]
    assert [row[1:5] for row in list_disagreements(texts, [(predicted, gold)])] == [
        ("kind", "phone", "product", "aspect"),
        ("term", "battery life", "battery life", "battery"),
        ("polarity", "battery life", "negative", "positive"),
        ("opinions", "battery life", "too short", "short"),
        ("category", "battery life", "power", "size"),
        ("missed", "creaks", "negative", None),
        ("spurious", "Monday", None, "neutral"),
        ("review_category", "power", "negative", None),
        ("review_category", "size", None, "positive"),
        ("review_polarity", None, "conflict", "positive"),
    ]
    assert compute_scores([(predicted, gold)])["product"].counts.recall == 0


def test_the_interval_has_the_width_of_a_binomial_one():
    low, high = compute_scores(make_pairs([True] * 320 + [False] * 80))["e2e"].interval
    assert (low, high) == pytest.approx((0.8 - 1.96 * 0.02, 0.8 + 1.96 * 0.02), abs=0.006)


def test_a_perfect_score_is_not_certain():
    assert compute_scores(make_pairs([True] * 30))["e2e"].interval == pytest.approx((0.9, 1))


@settings(max_examples=10)
@given(st.lists(st.booleans(), min_size=15, max_size=40))
def test_scores_equal_the_metrics_and_lie_in_their_intervals(outcomes):
    pairs = make_pairs(outcomes)
    expected = score_annotations(pairs)
    for name, score in compute_scores(pairs).items():
        assert score.counts.f1 == expected[f"{name}_f1"]
        assert score.interval.low - 1e-6 <= score.counts.f1 <= score.interval.high + 1e-6


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ([False] * 12, [True] * 12, "too_few_texts"),
        ([False] * 8 + [True] * 32, [True] * 40, "better"),
        ([True] * 40, [False] * 8 + [True] * 32, "worse"),
        ([False] * 5 + [True] * 35, [True] * 37 + [False] * 3, "undecided"),
    ],
)
def test_a_verdict_needs_enough_texts_and_an_interval_that_excludes_zero(before, after, verdict):
    assert compare_pipelines(make_pairs(before), make_pairs(after)).verdict == verdict
