"""One run of the papers' tables, in a process of its own. Its arguments come as JSON on standard input."""

import json
import logging
import shutil
import sys
from pathlib import Path

import srsly
import torch

from absa_spacy.cli.console import configure_logging
from absa_spacy.core.errors import AbsaError
from absa_spacy.core.files import write_atomically
from absa_spacy.data.docbins import load_docs
from absa_spacy.data.splits import normalize_text

from .components import ComponentRun
from .measures import score_sentences
from .paper_grid import Experiment
from .results import make_metric_records

logger = logging.getLogger("scripts.paper_run")

_LEAKING_DATASET = (
    "m1/rest_total"  # joins three years' data, and a later year trains on an earlier year's test
)


def run_experiment(experiment: Experiment, directory: Path, command: str, gpu: int) -> None:
    """Train and score `experiment`, write `directory/scores.json`, and delete the weights."""
    if experiment.weights and not Path(experiment.weights, "config.json").is_file():
        raise AbsaError(f"{experiment.weights} holds no encoder. Run: spacy project run post-train")
    overrides = {f"components.absa.model.{name}": value for name, value in experiment.options.items()}
    component = experiment.system.partition("-")[0]
    run = ComponentRun(component, experiment.dataset, overrides=overrides, output=directory / "weights")
    run.check_requirements()
    try:
        nlp = run.train_pipeline(
            experiment.weights or experiment.backbone,
            experiment.epochs,
            experiment.seed,
            gpu,
            evaluations=experiment.evaluations,
            min_steps=experiment.min_steps,
        )
    finally:
        shutil.rmtree(run.directory, ignore_errors=True)
    scores = {run.dataset: run.score_test(nlp)}
    if run.dataset == _LEAKING_DATASET:
        seen = {
            normalize_text(doc.text)
            for name in ("train", "dev")
            for doc in load_docs(run.get_split_path(name))
        }
        unseen = [
            doc for doc in load_docs(run.get_split_path("test")) if normalize_text(doc.text) not in seen
        ]
        logger.info("%d test sentences are in neither the training nor the dev data", len(unseen))
        scores[f"{run.dataset}-unleaked"] = score_sentences(nlp, unseen, run.learned_tasks)
    rows = [
        row
        for dataset, values in scores.items()
        for row in make_metric_records(
            experiment.system,
            dataset,
            values,
            seed=experiment.seed,
            backbone=experiment.backbone,
            command=command,
        )
    ]
    with write_atomically(directory / "scores.json") as temporary_path:
        srsly.write_json(temporary_path, rows)


def main() -> None:
    configure_logging("absa_spacy", "scripts")
    job = json.load(sys.stdin)
    if job["gpu"] >= 0:
        torch.set_float32_matmul_precision("high")
        torch.backends.cuda.enable_cudnn_sdp(False)  # it builds an execution plan for each input shape
    try:
        run_experiment(Experiment(**job["experiment"]), Path(job["directory"]), job["command"], job["gpu"])
    except AbsaError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
