"""`spacy project run release` from start to end, on the project's own sentences and tiny backbones."""

import os
import re
import shutil
import signal
from dataclasses import replace
from pathlib import Path

import pytest
import spacy
import srsly
import tiny
from project_fixtures import (
    OPINIONS,
    ROOT,
    TERMS,
    copy_project,
    make_sentences,
    start_workflow,
    write_assets,
    write_source,
)

from absa_spacy import AbsaError
from absa_spacy.data.catalog import DATASETS
from absa_spacy.data.docbins import load_docs
from absa_spacy.data.sources import SOURCES
from scripts.release.config import STUDENT_DIR, load_release_config
from scripts.release.corpus import DATASET_NAMES
from scripts.release.export import SHIPPED_DIR, STAGING_DIR, export_student
from scripts.release.training import distill_student, generate_soft_labels
from scripts.stages import run_stage
from scripts.standoff import import_labels
from scripts.variables import parse_variables

CONFIG = """
gpu_batch_multiplier = 4
max_dev_loss = 0.0
sampling_weights = {{ "domains-*" = 6, "semeval14-*" = 1, "m3_v2-14*" = 1, memd-hotel = 1, written = 1 }}
teachers.base = {{ backbone = '{teacher}', steps = 150, batch_size = 150, learning_rate = 3e-3 }}
distillation.sentence_counts = {{ reviews = 200, pooled = 100 }}

[student]
backbone = '{student}'
steps = 60
batch_size = 150
learning_rate = 3e-3
prune_step = 10
pruned_width = 96
checkpoint_interval = 20

[[distillation.rounds]]
steps = 200
soft_label_share = 0.3
kept_layers = [0]
sampling_weights = {{ "hard-*" = 1 }}
"""


def make_domain_rows(seed, count):
    """Half of the sentences have a term, and half an opinion with no term."""
    rows = []
    for index, (text, term, opinion) in enumerate(make_sentences(seed, count)):
        text = text if index % 2 else text.replace(term, "it")
        span = [text.index(opinion), text.index(opinion) + len(opinion)]
        label = {"opinions": [span], "polarity": OPINIONS[opinion], "category": "food"}
        rows.append(
            {
                "text": text,
                "labels": [label | {"term": [0, len(term)], "category": TERMS[term]} if index % 2 else label],
            }
        )
    return rows


def write_project_data(directory, data_dir):
    splits = {
        "train": make_domain_rows(1, 80),
        "dev": make_domain_rows(2, 30),
        "test": make_domain_rows(3, 30),
        "hard": make_domain_rows(4, 10) + make_domain_rows(3, 30)[:1],
    }
    for source in SOURCES:
        texts = [text for text, _, _ in make_sentences(source.path)]
        if source.domain == "headphones":
            texts += [row["text"] for rows in splits.values() for row in rows]
        write_source(data_dir, source, texts)
    (labels_dir := directory / "labels/headphones").mkdir(parents=True)
    for split, rows in splits.items():
        srsly.write_jsonl(labels_dir / f"{split}.jsonl", rows)
    categories = {name: {"names": [name, term], "description": f"the {term}"} for term, name in TERMS.items()}
    srsly.write_json(labels_dir / "categories.json", categories)
    import_labels(labels_dir.parent, data_dir)
    shutil.copytree(ROOT / "data/behaviour", directory / "data/behaviour")
    shutil.copy(ROOT / "data/frames.txt", directory / "data")
    shutil.copytree(ROOT / "data/domains/constructions", directory / "data/domains/constructions")
    (directory / "data/written").mkdir()
    for name in ("printers", "podcasts"):
        shutil.copy(ROOT / f"data/written/{name}.txt", directory / "data/written")
    for path in directory.glob("data/domains/constructions/*.jsonl"):
        srsly.write_jsonl(path, list(srsly.read_jsonl(path))[:5])


@pytest.fixture(scope="module")
def released(tmp_path_factory, backbone):
    """The project's directory and the output of a second run. The first is killed during distillation."""
    directory = tmp_path_factory.mktemp("release")
    data_dir = directory / "own $data \\n"
    write_assets(data_dir, [DATASETS[name] for name in DATASET_NAMES])
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(directory)
        write_project_data(directory, data_dir)
    copy_project(directory, data_dir)
    teacher = tiny.make_backbone(directory / "teacher", "roberta")
    (directory / "configs/release.toml").write_text(CONFIG.format(teacher=teacher, student=backbone))
    first_output = ""
    with start_workflow(directory, "release", data_dir=data_dir) as process:
        for line in process.stdout:
            first_output += line
            if line.startswith("Step 20 of 200"):
                os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == -signal.SIGKILL, first_output
    with start_workflow(directory, "release", data_dir=data_dir) as process:
        second_output = process.stdout.read()
    assert process.returncode == 0, second_output
    return directory, second_output


@pytest.fixture
def config(released, tmp_path, monkeypatch):
    """The release's config, in a copy of the finished project."""
    shutil.copytree(released[0], tmp_path / "copy")
    monkeypatch.chdir(tmp_path / "copy")
    return load_release_config(parse_variables([]))


def test_an_interrupted_release_resumes(released):
    _, output = released
    assert re.findall(r"([\w-]+) is up to date", output) == [
        "pool",
        "base",
        "reviews-0-200",
        "pooled-0-100",
        "student",
    ]
    assert "Resuming from step" in output


def test_the_released_model_finds_an_opinion_with_no_term(released):
    nlp = spacy.load(released[0] / SHIPPED_DIR)
    doc = nlp("it is awful 7")
    assert [(x.text, x.polarity, x.aspects) for x in doc._.opinions] == [("awful", "negative", ())]
    assert doc._.sentiment.polarity == "negative"
    assert tiny.get_term_polarities(nlp("screen is great 7")) == [("screen", "positive")]
    encoder_config = nlp.get_pipe("absa").model.weights.config
    assert (encoder_config["intermediate_size"], encoder_config["num_hidden_layers"]) == (96, 1)


def test_the_meta_records_the_config_the_data_and_the_scores(released):
    meta = srsly.read_json(released[0] / "en_absa/meta.json")
    assert meta["recipe"]["trainer"]["steps"] == 200
    assert meta["recipe"]["previous"]["trainer"]["steps"] == 60
    assert "corpus/pool/train/domains-headphones.spacy" in meta["recipe"]["data"]
    records = {
        (x["system"], x["dataset"], x["metric"]): x["value"]
        for x in srsly.read_jsonl(released[0] / "metrics/results.jsonl")
    }
    assert records["en_absa", "domains", "statement_f1"] == pytest.approx(
        100 * meta["performance"]["statement_f1"]
    )
    assert min(records["en_absa", "domains", "statement_f1"], meta["dev_scores"]["domains statement_f1"]) > 90


def test_no_dev_or_test_sentence_is_among_the_unlabelled(released):
    lines = set((released[0] / "corpus/unlabelled/reviews.txt").read_text().splitlines())
    dev, test = ({row["text"] for row in make_domain_rows(seed, 30)} for seed in (2, 3))
    assert lines.isdisjoint(dev | test)
    assert {row["text"] for row in make_domain_rows(1, 80)} <= lines


def test_only_the_round_reads_the_hard_sentences_and_none_is_a_test_sentence(config):
    paths = config.rounds[0].training_paths.keys() - config.teachers["base"].training_paths.keys()
    assert {path.stem for path in paths} == {"hard-constructions", "hard-headphones"}
    assert [doc.text for doc in load_docs(max(paths))] == [row["text"] for row in make_domain_rows(4, 10)]


def test_a_changed_backbone_invalidates_what_depends_on_it(config, tmp_path):
    other = tiny.make_backbone(tmp_path / "other", "cased")
    with pytest.raises(AbsaError, match="Run the step generate-soft-labels"):
        distill_student(replace(config, student=replace(config.student, backbone=other)))
    with pytest.raises(AbsaError, match="Run the step train-teachers"):
        generate_soft_labels(
            replace(config, teachers={"base": replace(config.teachers["base"], backbone=other)})
        )


def test_a_larger_sentence_count_keeps_the_other_shards_and_invalidates_the_round(config, caplog):
    caplog.set_level("INFO")
    config = replace(config, soft_label_counts=config.soft_label_counts | {"pooled": 120})
    generate_soft_labels(config)
    assert "reviews-0-200 is up to date" in caplog.text
    assert "pooled-0-120: 120 of 120 sentences" in caplog.text
    with pytest.raises(AbsaError, match="Run the step distill"):
        export_student(config, "test")


def test_a_worse_model_stays_in_the_staging_directory(config):
    shipped_bytes = (SHIPPED_DIR / "absa/model").read_bytes()
    untrained = replace(config.student, trainer=replace(config.student.trainer, steps=1))
    config = replace(config, teachers={}, student=untrained, rounds=[])
    distill_student(config)
    with pytest.raises(AbsaError, match="is unchanged"):
        export_student(config, "test")
    assert (
        (SHIPPED_DIR / "absa/model").read_bytes()
        == shipped_bytes
        != (STAGING_DIR / "absa/model").read_bytes()
    )
    assert not (STUDENT_DIR / "checkpoint.pt").exists()


def test_a_stage_keeps_partial_output_only_for_an_equal_fingerprint(tmp_path):
    seen = []

    def build():
        seen.append((tmp_path / "partial").exists())
        (tmp_path / "partial").touch()
        raise KeyboardInterrupt

    for steps in (1, 1, 2):
        with pytest.raises(KeyboardInterrupt):
            run_stage(tmp_path, {"steps": steps}, build)
    assert seen == [False, True, False]


def test_the_shipped_config_scales_to_a_gpu(monkeypatch):
    monkeypatch.chdir(ROOT)
    cpu, gpu = (
        load_release_config(parse_variables([f"--vars.gpu={gpu}"])).student.trainer for gpu in (-1, 0)
    )
    assert gpu.batch_size == 4 * cpu.batch_size
    assert gpu.steps * gpu.batch_size == cpu.steps * cpu.batch_size


def test_an_unknown_teacher_is_refused(monkeypatch):
    monkeypatch.chdir(ROOT)
    with pytest.raises(AbsaError, match=f"{Path('configs/release.toml')} has no key or section 'huge'"):
        load_release_config(parse_variables(["--vars.teachers=huge"]))
