"""Exports a tagger to int8 in a staging directory, and replaces the shipped model if it is no worse."""

import logging
import shutil
from importlib.metadata import version
from pathlib import Path

import spacy
from spacy.language import Language

from absa_spacy.core.errors import AbsaError
from absa_spacy.core.files import commit_output
from absa_spacy.pipeline.lookup import find_pipe
from absa_spacy.training.export import export_tagger

from ..stages import require_stage
from .calibration import calibrate_tagger
from .config import PIPELINE_NAME, TEACHERS_DIR, WORK_DIR, Fingerprint, ModelConfig, ReleaseConfig
from .measures import measure_dev

logger = logging.getLogger(__name__)

SHIPPED_DIR = Path("en_absa/pipeline")
STAGING_DIR, LARGE_DIR = WORK_DIR / "staging", WORK_DIR / "lg"


def export_student(config: ReleaseConfig, command: str) -> None:
    """Export and calibrate the student, and make it the shipped model.

    Raises:
        AbsaError: If its mean dev score is more than `config.max_dev_loss` below the shipped model's.
    """
    directory, model, recipe = config.list_student_stages()[-1]
    require_stage(directory, recipe, "distill")
    nlp = _export_calibrated(directory, "absa", model, recipe, command)
    _save_pipeline(nlp, STAGING_DIR)
    if SHIPPED_DIR.exists():
        new_scores, old_scores = nlp.meta["dev_scores"], measure_dev(spacy.load(SHIPPED_DIR))
        for name, score in new_scores.items():
            logger.info(
                "%s: %.1f on dev data, against the shipped model's %.1f", name, score, old_scores[name]
            )
        if new_scores["mean"] < old_scores["mean"] - config.max_dev_loss:
            raise AbsaError(
                f"The new model's mean dev score is {new_scores['mean']}, and the shipped model's is "
                f"{old_scores['mean']}. {SHIPPED_DIR} is unchanged, and the new model is in {STAGING_DIR}."
            )
    shutil.rmtree(previous_dir := WORK_DIR / "previous", ignore_errors=True)
    SHIPPED_DIR.parent.mkdir(exist_ok=True)
    commit_output(STAGING_DIR, SHIPPED_DIR, previous_dir)
    copy_package_meta()


def copy_package_meta() -> None:
    """Copy the shipped meta.json to the package's directory, where `spacy info` reads it."""
    shutil.copyfile(SHIPPED_DIR / "meta.json", SHIPPED_DIR.parent / "meta.json")


def export_best_teacher(config: ReleaseConfig, command: str) -> None:
    """Export the selected teacher with the best mean dev score to LARGE_DIR."""
    if not config.teachers:
        raise AbsaError("No teacher is selected. Set --vars.teachers.")
    candidates = []
    for name, teacher in config.teachers.items():
        require_stage(TEACHERS_DIR / name, recipe := teacher.compute_fingerprint(), "train-teachers")
        candidates.append(_export_calibrated(TEACHERS_DIR / name, "absa_lg", teacher, recipe, command))
        logger.info("The teacher %s has the dev scores %s", name, candidates[-1].meta["dev_scores"])
    _save_pipeline(max(candidates, key=lambda nlp: nlp.meta["dev_scores"]["mean"]), LARGE_DIR)


def _export_calibrated(
    stage_dir: Path, name: str, model: ModelConfig, recipe: Fingerprint, command: str
) -> Language:
    """Calibration follows quantisation, so that it fits the model that ships."""
    nlp = export_tagger(find_pipe(spacy.load(stage_dir / PIPELINE_NAME)))
    calibrate_tagger(find_pipe(nlp))
    nlp.meta.update(
        name=name,
        version=version("en-absa"),
        description="Aspect-based sentiment analysis: terms, opinions, polarity and categories",
        license="MIT (code). Some training data is reported as non-commercial: see the model card.",
        requirements=[f"en-absa>={version('en-absa')}"],
        backbone=model.backbone,
        seed=model.trainer.seed,
        command=command,
        recipe=recipe,
        dev_scores=measure_dev(nlp),
    )
    return nlp


def _save_pipeline(nlp: Language, directory: Path) -> None:
    shutil.rmtree(directory, ignore_errors=True)
    nlp.to_disk(directory)
