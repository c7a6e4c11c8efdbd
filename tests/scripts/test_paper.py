"""The papers' grid, on our own sentences and a tiny backbone."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
import srsly
import tiny

from absa_spacy import AbsaError
from absa_spacy.data.docbins import save_docs
from scripts.components import ComponentRun
from scripts.measures import compute_label_drift, score_sentences
from scripts.paper import record_paper_scores, run_experiments
from scripts.paper_grid import DATASETS, list_experiments
from scripts.results import fill_tables, make_metric_records, save_records
from scripts.variables import parse_variables


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name in ("configs", "project.yml", "scripts"):
        (tmp_path / name).symlink_to(Path(__file__).parents[2] / name)
    monkeypatch.chdir(tmp_path)


def save_corpus(dataset, **splits):
    for split, sentences in splits.items():
        save_docs(tiny.make_gold_docs(sentences), Path("corpus", dataset, f"{split}.spacy"))


def test_a_failed_run_stops_no_other_and_a_finished_one_is_kept(project, backbone, parser, caplog):
    caplog.set_level("INFO", "scripts")
    seen = tiny.SENTENCES[:5]
    save_corpus("m1/rest_total", train=seen, dev=seen, test=tiny.SENTENCES[4:8])
    variables = replace(parse_variables([]), jobs=2, effort=0.01, base_backbone=backbone)
    with pytest.raises(AbsaError, match="iim-ptr"):
        run_experiments(replace(variables, only="rest_total|iim-ptr"))
    assert "spacy project run post-train" in caplog.text
    (directory,) = Path("training/paper").glob("*rest_total*")
    assert sorted(path.name for path in directory.iterdir()) == ["log.txt", "scores.json"]
    assert "3 test sentences are in neither" in (directory / "log.txt").read_text()

    caplog.clear()
    run_experiments(replace(variables, only="rest_total"))
    assert caplog.messages == ["1 of 1 runs are done"]

    record_paper_scores()
    records = list(srsly.read_jsonl("metrics/results.jsonl"))
    assert {(record["dataset"], record["metric"]) for record in records} >= {
        ("m1/rest_total", "label_drift"),
        ("m1/rest_total-unleaked", "e2e_f1"),
    }
    assert {record["command"] for record in records} == {"spacy project run paper . --vars.effort 0.01"}


def test_data_without_terms_trains_categories(project, backbone):
    save_corpus("semeval15/laptops", **dict.fromkeys(("train", "dev", "test"), tiny.SENTENCES[:2]))
    run = ComponentRun("span_extractor", "semeval15/laptops")
    nlp = run.train_pipeline(backbone, epochs=1, seed=0, gpu=-1, evaluations=1)
    assert list(run.score_test(nlp)) == ["category_f1", "category_polarity_f1"]


def test_seeds_and_folds_widen_the_grid():
    grid = partial(list_experiments, base="base", small="small", papers="bert", post_trained=Path("post"))
    usual, wide = grid(seeds=1, folds=1), grid(seeds=4, folds=10)
    assert {run.name for run in usual} < {run.name for run in wide}
    assert {run.dataset for run in wide} == set(DATASETS)
    assert [run.seed for run in usual if run.system == "iim-no-sam"] == [0, 1, 2]


@pytest.mark.parametrize(
    ("tags", "share"),
    [
        ([1, 2, 3, 0, 8, 4], 0),  # B I E, and two terms side by side
        ([1, 6, 3], 1),  # the polarity changes inside a term
        ([1, 0, 3, 0, 4], 2 / 3),  # a term is cut in two
        ([4, 0, 2], 1 / 2),  # a stray I
        ([0, 0], 0),
    ],
)
def test_label_drift(tags, share):
    assert compute_label_drift([tags]) == share


def test_the_loop_takes_a_pass_for_each_term_and_one_more(span_extractor):
    scores = score_sentences(span_extractor, tiny.make_gold_docs(tiny.SENTENCES[:2]), ["terms"])
    rows = make_metric_records("span_extractor", "own", scores, seed=0, backbone="tiny", command="test")
    values = {row["metric"]: row["value"] for row in rows}
    assert (values["span_f1"], values["passes_per_sentence"]) == (100, 2.5)


def test_a_comparison_has_the_spread_and_the_published_figure(project):
    save_records(
        [
            record
            for system in ("iim", "other")
            for seed, score in enumerate([0.60, 0.62, 0.64])
            for record in make_metric_records(
                system, "m1/laptop14", {"e2e_f1": score}, seed=seed, backbone="a/b", command=""
            )
        ]
    )
    page = fill_tables(
        "<!-- compared: e2e_f1 where iim -->\n<!-- end -->", list(srsly.read_jsonl("metrics/results.jsonl"))
    )
    assert page.splitlines()[3:-1] == ["| `iim` | `m1/laptop14` | b | 3 | 62.00 ± 2.00 (published: 66.01) |"]
