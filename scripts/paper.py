"""Runs the experiments of the papers' tables that are not finished yet, and records their scores."""

import json
import logging
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import srsly

from absa_spacy.core.cpu import make_thread_environment
from absa_spacy.core.errors import AbsaError

from .paper_grid import Experiment, list_experiments
from .results import format_table, save_records
from .variables import Variables

logger = logging.getLogger(__name__)

OUTPUT_DIR, POST_TRAINED_DIR = Path("training/paper"), Path("training/post_trained")


def run_experiments(variables: Variables) -> None:
    """Train and score the papers' grid. Each run has a directory with its log and, once done, its scores."""
    if (
        min(variables.seeds, variables.folds, variables.jobs) < 1
        or variables.folds > 10
        or variables.effort <= 0
    ):
        raise AbsaError("seeds and jobs must be at least 1, folds from 1 to 10, and effort above 0.")
    grid = list_experiments(
        base=variables.base_backbone,
        small=variables.backbone,
        papers=variables.paper_backbone,
        post_trained=POST_TRAINED_DIR,
        seeds=variables.seeds,
        folds=variables.folds,
    )
    selected = _select_experiments(grid, variables.only)
    command = variables.format_command("paper", *([] if variables.effort == 1 else ["effort"]))
    remaining = [run for run in selected if not _is_done(OUTPUT_DIR / run.name, command)]
    logger.info("%d of %d runs are done", len(selected) - len(remaining), len(selected))
    environment = os.environ | (make_thread_environment(1) if variables.jobs > 1 else {})

    def run_experiment(run: Experiment) -> bool:
        scaled = run.scale_steps(variables.effort)
        return _run_subprocess(scaled, OUTPUT_DIR / run.name, command, variables.gpu, environment)

    with ThreadPoolExecutor(variables.jobs) as pool:
        outcomes = zip(remaining, pool.map(run_experiment, remaining), strict=True)
        failed = [run.name for run, has_succeeded in outcomes if not has_succeeded]
    if failed:
        logs = "".join(f"\n  {OUTPUT_DIR / name / 'log.txt'}" for name in failed)
        raise AbsaError(f"These runs failed. Run the same command to try them again.{logs}")


def record_paper_scores() -> None:
    """Add every finished run's scores to metrics/results.jsonl and the docs."""
    records = [
        record for path in sorted(OUTPUT_DIR.glob("*/scores.json")) for record in srsly.read_json(path)
    ]
    if not records:
        raise AbsaError(f"{OUTPUT_DIR} has no finished runs. Run: spacy project run paper")
    save_records(records)
    logger.info("%s", format_table(records))


def _select_experiments(grid: list[Experiment], pattern: str) -> list[Experiment]:
    try:
        chosen = [run for run in grid if re.search(pattern, run.name)]
    except re.error as error:
        raise AbsaError(f"{pattern!r} is not a regular expression: {error}.") from error
    if not chosen:
        raise AbsaError(f"No run's name matches {pattern!r}. They look like {grid[0].name}.")
    return chosen


def _is_done(directory: Path, command: str) -> bool:
    """Return whether `directory` holds scores of `command`, which includes a non-default effort."""
    path = directory / "scores.json"
    return path.is_file() and srsly.read_json(path)[0]["command"] == command


def _run_subprocess(
    run: Experiment, directory: Path, command: str, gpu: int, environment: dict[str, str]
) -> bool:
    directory.mkdir(parents=True, exist_ok=True)
    job = {"experiment": asdict(run), "directory": str(directory), "command": command, "gpu": gpu}
    logger.info("Started %s", run.name)
    start = time.monotonic()
    with (directory / "log.txt").open("wb") as log:
        process = subprocess.run(
            [sys.executable, "-u", "-m", f"{__package__}.paper_run"],
            input=json.dumps(job).encode(),
            stdout=log,
            stderr=subprocess.STDOUT,
            env=environment,
        )
    if process.returncode:
        lines = (directory / "log.txt").read_text("utf-8", "replace").splitlines()
        logger.error("FAILED %s, exit status %d\n  %s", run.name, process.returncode, "\n  ".join(lines[-3:]))
    else:
        first = srsly.read_json(directory / "scores.json")[0]
        seconds = time.monotonic() - start
        logger.info("Finished %s in %.0f s: %s %s", run.name, seconds, first["metric"], first["value"])
    return not process.returncode
