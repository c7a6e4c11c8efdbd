"""`python -m scripts STEP` is what each command of project.yml runs. Each step imports its work."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import srsly
import typer

from absa_spacy.cli import run_app
from absa_spacy.core.errors import AbsaError

from . import paper, paper_grid
from .results import format_table, save_records
from .stages import compute_checksums, describe_backbone, run_stage
from .variables import load_variables

if TYPE_CHECKING:
    from .components import ComponentRun
    from .release.config import ReleaseConfig

logger = logging.getLogger("scripts")
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _get_local_dir() -> Path | None:
    return Path(data_dir).expanduser() if (data_dir := load_variables().data_dir) else None


def _load_release_config() -> ReleaseConfig:
    from .release.config import load_release_config

    return load_release_config(load_variables())


def _make_run(component: str) -> ComponentRun:
    from .components import ComponentRun

    variables = load_variables()
    return ComponentRun(component, variables.dataset, variables.tasks)


def _fetch_datasets(names: list[str]) -> None:
    from absa_spacy.data import assets, catalog

    paths = [path for name in names for path in catalog.get_dataset(name).assets]
    logger.info("Verified %d files", len(assets.fetch(Path(), paths, _get_local_dir())))


def _convert_datasets(names: list[str]) -> None:
    from absa_spacy.data.catalog import build_corpus

    for name in names:
        logger.info("%s: %s", name, build_corpus(name, Path("assets"), Path("corpus")))


def _format_release_command() -> str:
    return load_variables().format_command("release", "teachers")


@app.command("check")
def check_components(components: list[str]) -> None:
    for component in components:
        _make_run(component).check_requirements()


@app.command("fetch")
def fetch_dataset() -> None:
    _fetch_datasets([load_variables().dataset])


@app.command("convert")
def convert_dataset() -> None:
    _convert_datasets([load_variables().dataset])


@app.command("train")
def train_component(component: str) -> None:
    variables, run = load_variables(), _make_run(component)
    epochs = variables.iim_epochs if component == "iim" else variables.span_epochs
    fingerprint = {
        "backbone": describe_backbone(variables.backbone),
        "settings": [epochs, variables.seed, run.task_names],
        "inputs": compute_checksums([run.config_path, *run.get_split_path("train").parent.iterdir()]),
    }
    run_stage(
        run.directory,
        fingerprint,
        lambda: run.train_pipeline(variables.backbone, epochs, variables.seed, variables.gpu),
    )


@app.command("evaluate")
def evaluate_component(component: str) -> None:
    variables = load_variables()
    workflow, *names = ("all", "iim_epochs") if component == "iim" else ("span", "tasks", "span_epochs")
    _make_run(component).write_scores(
        variables.format_command(workflow, "dataset", "backbone", *names), variables.gpu
    )


@app.command("package")
def package_component(component: str) -> None:
    _make_run(component).build_package()


@app.command("scores")
def record_scores(components: list[str]) -> None:
    records = [x for name in components for x in srsly.read_json(_make_run(name).directory / "scores.json")]
    save_records(records)
    logger.info("%s", format_table(records))


@app.command()
def fetch_paper() -> None:
    _fetch_datasets(paper_grid.DATASETS)


@app.command()
def convert_paper() -> None:
    _convert_datasets(paper_grid.DATASETS)


@app.command()
def post_train() -> None:
    from absa_spacy.data.unlabelled import REVIEWS, get_sentences_path, read_sentences
    from absa_spacy.ml.device import select_gpu
    from absa_spacy.training.config import TrainerConfig
    from absa_spacy.training.post_training import post_train_encoder

    variables, directory = load_variables(), paper.POST_TRAINED_DIR
    select_gpu(variables.gpu)
    config = TrainerConfig(
        steps=variables.post_train_steps, learning_rate=4e-5, batch_size=2048, checkpoint_interval=50
    )
    sentences, checkpoint_path = read_sentences(Path("corpus"), REVIEWS), directory / "checkpoint.pt"
    fingerprint = {
        "backbone": describe_backbone(variables.base_backbone),
        "trainer": asdict(config),
        "data": compute_checksums([get_sentences_path(Path("corpus"), REVIEWS)]),
    }
    run_stage(
        directory,
        fingerprint,
        lambda: post_train_encoder(variables.base_backbone, sentences, config, directory, checkpoint_path),
    )
    checkpoint_path.unlink(missing_ok=True)


@app.command()
def train_paper() -> None:
    paper.run_experiments(load_variables())


@app.command("scores-paper")
def record_paper_scores() -> None:
    paper.record_paper_scores()


@app.command()
def prepare_corpus() -> None:
    from .release import corpus

    corpus.prepare_corpus(_get_local_dir())


@app.command()
def train_teachers() -> None:
    from .release import training

    training.train_teachers(_load_release_config())


@app.command()
def generate_soft_labels() -> None:
    from .release import training

    training.generate_soft_labels(_load_release_config())


@app.command("distill")
def distill_student() -> None:
    from .release import training

    training.distill_student(_load_release_config())


@app.command()
def export_release() -> None:
    from .release.export import export_student

    export_student(_load_release_config(), _format_release_command())


@app.command()
def evaluate_release() -> None:
    from .release.evaluation import evaluate_pipeline
    from .release.export import SHIPPED_DIR

    evaluate_pipeline(SHIPPED_DIR)


@app.command("package-lg")
def package_teacher() -> None:
    from .release.evaluation import evaluate_pipeline
    from .release.export import LARGE_DIR, export_best_teacher
    from .wheels import build_wheel

    export_best_teacher(_load_release_config(), _format_release_command())
    evaluate_pipeline(LARGE_DIR)
    build_wheel(LARGE_DIR, "absa_lg", "en-absa", "Aspect-based sentiment analysis on a large encoder")


@app.command()
def import_labels() -> None:
    from . import standoff

    if not (labels_dir := load_variables().labels_dir):
        raise AbsaError("Name the labelled sentences with --vars.labels_dir.")
    standoff.import_labels(Path(labels_dir), Path("assets"))


if __name__ == "__main__":
    run_app(app, "scripts")
