"""`spacy project run` as a researcher runs it, on our own sentences and a tiny backbone."""

import os
import re
import shutil
import subprocess
import sys

import pytest
import srsly
from project_fixtures import ROOT, copy_project, start_workflow, write_assets
from weasel.util import load_project_config, split_command

from absa_spacy import AbsaError
from absa_spacy.data.catalog import DATASETS
from scripts.components import ComponentRun
from scripts.results import fill_tables, make_metric_records, save_records
from scripts.variables import load_variables, parse_variables

DATASET = "semeval16/restaurants"
DATA_DIR = "own $data \\n"


@pytest.fixture
def project(tmp_path, backbone):
    """Runs a workflow in a copy of the project whose checksums are those of the fixtures."""
    write_assets(tmp_path / DATA_DIR, [DATASETS[DATASET]])
    copy_project(tmp_path, tmp_path / DATA_DIR)

    def run_workflow(workflow):
        variables = {
            "dataset": DATASET,
            "backbone": backbone,
            "data_dir": tmp_path / DATA_DIR,
            "iim_epochs": 4,
        }
        with start_workflow(tmp_path, workflow, **variables, span_epochs=1) as process:
            output = process.stdout.read()
        return subprocess.CompletedProcess(process.args, process.returncode, output)

    return run_workflow


@pytest.mark.parametrize("is_windows", [False, True])
@pytest.mark.parametrize("value", ["plain", r"C:\new data\$x", r"^iim\.m1$", 'a "b" c'])
def test_weasel_reads_every_command_as_written(monkeypatch, is_windows, value):
    monkeypatch.setattr("weasel.util.commands.is_windows", is_windows)
    written = srsly.read_yaml(ROOT / "project.yml")
    names = [
        name for name, default in written["vars"].items() if isinstance(default, str) and name != "dataset"
    ]
    loaded = load_project_config(ROOT, overrides={f"vars.{name}": value for name in names})
    for expected, command in zip(written["commands"], loaded["commands"], strict=True):
        assert [split_command(line) for line in command["script"]] == [x.split() for x in expected["script"]]
    monkeypatch.chdir(ROOT)
    variables = parse_variables(
        ["run", "all", ".", "--vars.only", value, "--force", f"--vars.data_dir={value}"]
    )
    assert variables.only == variables.data_dir == value


@pytest.mark.parametrize(
    ("option", "message"), [("--vars.sed=1", "no variable 'sed'"), ("--vars.seed=a", "must be a number")]
)
def test_an_invalid_variable_is_refused(monkeypatch, option, message):
    monkeypatch.chdir(ROOT)
    with pytest.raises(AbsaError, match=message):
        parse_variables([option])


def test_a_step_outside_weasel_is_refused():
    with pytest.raises(AbsaError, match="spacy project run"):
        load_variables()


def test_all_ends_with_two_wheels_and_their_scores(project, parser, tmp_path):
    first = project("all")
    assert first.returncode == 0, first.stdout
    assert f"| `span_extractor` | `{DATASET}` |" in first.stdout
    measured = {
        (row["system"], row["metric"]) for row in srsly.read_jsonl(tmp_path / "metrics/results.jsonl")
    }
    assert measured >= {
        ("iim", "e2e_f1"),
        ("span_extractor", "category_f1"),
        ("span_extractor", "review_polarity_accuracy"),
    }

    for wheel in (tmp_path / "packages").glob("*/*.whl"):
        shutil.unpack_archive(wheel, tmp_path / "installed", "zip")
    assert (
        "Requires-Dist: en-absa[train]" in next(tmp_path.glob("installed/en_absa_iim-*/METADATA")).read_text()
    )
    code = (
        "import spacy; iim, span = spacy.load('en_absa_iim'), spacy.load('en_absa_span'); "
        "print(iim('Nice lid').has_annotation('DEP'), 'aspects' in span('Nice lid').spans)"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed"), "HF_HUB_OFFLINE": "1"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) == "True True\n"

    (tmp_path / "training" / DATASET / "iim" / "scores.json").unlink()  # as if interrupted in that step
    second = project("all")
    skipped = re.findall(r"Skipping '([\w-]+)'", second.stdout)
    assert skipped == ["convert", "package-iim", "evaluate-span", "package-span"]
    assert second.stdout.count("is up to date") == 2


def test_a_corrupt_asset_stops_the_run(project, tmp_path):
    next((tmp_path / DATA_DIR).glob("semeval16/*SB1_v2.xml")).write_text("cut short")
    result = project("span")
    assert result.returncode != 0
    assert "put a valid copy" in result.stdout
    assert not (tmp_path / "training").exists()


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (ComponentRun("span_extractor", "semeval14/laptops", "categories"), "has no categories"),
        (
            ComponentRun("span_extractor", "semeval14/restaurants", "terms,reviews"),
            "has no reviews",
        ),
        (ComponentRun("iim", "semeval16/laptops"), "has no terms to train iim"),
        (ComponentRun("iim", "dmaste/toy"), "no training split"),
    ],
)
def test_an_impossible_task_is_refused_before_training(run, message):
    with pytest.raises(AbsaError, match=message):
        run.check_requirements()


def test_seeds_are_averaged_and_another_command_replaces_them(tmp_path, monkeypatch):
    def save_score(score, seed, command, **options):
        run = {"seed": seed, "backbone": "tiny", "command": command}
        save_records(make_metric_records("iim", DATASET, {"e2e_f1": score}, **run), **options)
        return [(record["value"], record["seeds"]) for record in srsly.read_jsonl("metrics/results.jsonl")]

    monkeypatch.chdir(tmp_path)
    save_score(0.1, 0, "long")
    save_score(0.5, 0, "long")
    assert save_score(0.6, 1, "long") == [(55, [0, 1])]
    assert save_score(0.2, 0, "short") == [(20, [0])]
    assert save_score(0.3, 1, "short", replaces_systems=True) == [(30, [1])]


def test_the_docs_tables_match_the_results():
    rows = list(srsly.read_jsonl(ROOT / "metrics/results.jsonl"))
    pages = [page.read_text("utf-8") for page in (*ROOT.glob("docs/*.md"), *ROOT.glob("en_absa/*.md"))]
    assert any("<!-- results:" in page for page in pages)
    assert [fill_tables(page, rows) for page in pages] == pages
