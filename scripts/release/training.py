"""The stages that train the teachers, generate their soft labels, and distill the student."""

import logging
import math
import random
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import batched
from pathlib import Path
from typing import cast

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import fix_random_seed
from transformers import AutoTokenizer

from absa_spacy import storage
from absa_spacy.core.annotation import POLARITIES
from absa_spacy.core.arrays import Arrays
from absa_spacy.core.files import write_atomically
from absa_spacy.data.docbins import load_docs
from absa_spacy.data.unlabelled import read_sentences
from absa_spacy.ml.device import select_gpu
from absa_spacy.pipeline.categories.sampling import CategorySampler
from absa_spacy.pipeline.lookup import find_pipe
from absa_spacy.pipeline.tagger.pipe import Tagger
from absa_spacy.text.wordpieces import Wordpieces
from absa_spacy.training.batches import GoldBatches, MixedBatches
from absa_spacy.training.export import export_tagger, get_network, make_tagger_pipeline
from absa_spacy.training.pruning import prune_layers
from absa_spacy.training.soft_labels import TeacherEnsemble, load_batches, save_batches
from absa_spacy.training.trainer import train_steps

from ..stages import require_stage, run_stage
from .config import CORPUS_DIR, PIPELINE_NAME, TEACHERS_DIR, ModelConfig, ReleaseConfig, Shard

logger = logging.getLogger(__name__)

_HEADS = {"opinions": True, "categories": True, "statements": True}
_SHARD_FILE = "batches.safetensors"


def train_teachers(config: ReleaseConfig) -> None:
    """Train each selected teacher on the gold data."""
    select_gpu(config.gpu)
    for name, teacher in config.teachers.items():
        directory = TEACHERS_DIR / name
        run_stage(directory, teacher.compute_fingerprint(), partial(_train_tagger, teacher, directory))


def generate_soft_labels(config: ReleaseConfig) -> None:
    """Save the teachers' mean probabilities on the unlabelled sentences, as the student's batches."""
    if not config.teachers:
        logger.info("No teacher is selected, so there are no soft labels")
        return
    for name, teacher in config.teachers.items():
        require_stage(TEACHERS_DIR / name, teacher.compute_fingerprint(), "train-teachers")
    select_gpu(config.gpu)
    get_ensemble = cache(partial(_load_ensemble, config))
    student = Wordpieces.from_transformers(AutoTokenizer.from_pretrained(config.student.backbone))

    def write_shard(shard: Shard) -> None:
        sentences = read_sentences(CORPUS_DIR, shard.file_name)[shard.start : shard.stop]
        ensemble = get_ensemble()
        fix_random_seed(shard.start)
        batches = list(ensemble.generate_batches(sentences, student, config.student.trainer.batch_size))
        save_batches(batches, shard.directory / _SHARD_FILE)
        labelled_count = sum(len(batch["ids"]) for batch in batches)
        logger.info("%s: %d of %d sentences", shard.directory, labelled_count, len(sentences))

    for shard in config.list_shards():
        run_stage(shard.directory, config.describe_soft_labels(shard.file_name), partial(write_shard, shard))


def distill_student(config: ReleaseConfig) -> None:
    """Train the student on gold data, and then in each round on soft labels mixed with gold batches."""
    soft_labels = []
    for shard in config.list_shards() if config.rounds else ():
        require_stage(shard.directory, config.describe_soft_labels(shard.file_name), "generate-soft-labels")
        soft_labels += load_batches(shard.directory / _SHARD_FILE)
    select_gpu(config.gpu)
    previous_dir = None
    for directory, model, fingerprint in config.list_student_stages():
        run_stage(directory, fingerprint, partial(_train_tagger, model, directory, previous_dir, soft_labels))
        previous_dir = directory


def _train_tagger(
    model: ModelConfig, directory: Path, previous_dir: Path | None = None, soft_labels: Sequence[Arrays] = ()
) -> None:
    """Train the pipeline of the stage in `previous_dir` further, or else a new one on `model.backbone`."""
    pipeline_dir, checkpoint_path = directory / PIPELINE_NAME, directory / "checkpoint.pt"
    if not pipeline_dir.exists():
        fix_random_seed(model.trainer.seed)
        weighted_sets = [(load_docs(path), weight) for path, weight in model.training_paths.items()]
        if previous_dir:
            nlp = spacy.load(previous_dir / PIPELINE_NAME)
        else:
            nlp = _build_pipeline(model.backbone, (doc for docs, _ in weighted_sets for doc in docs))
        tagger = cast(Tagger, find_pipe(nlp))
        network = get_network(tagger)
        if model.kept_layers is not None:
            prune_layers(network, model.kept_layers)
        if model.frozen_layers:
            network.freeze_lower_layers(model.frozen_layers)
        gold = GoldBatches(tagger, weighted_sets, model.trainer.batch_size, model.trainer.seed)
        logger.info("Training %s. An epoch of gold data is %d steps", directory, gold.epoch_length)
        batches = MixedBatches(gold, soft_labels, model.soft_label_share, model.trainer.seed)
        train_steps(
            network,
            batches.__getitem__,
            model.trainer,
            uses_dropout=batches.is_gold,  # soft labels are too many to overfit
            checkpoint_path=checkpoint_path,
        )
        with write_atomically(pipeline_dir) as temporary_path:
            nlp.to_disk(temporary_path)
    checkpoint_path.unlink(missing_ok=True)


def _build_pipeline(backbone: str, gold_docs: Iterable[Doc]) -> Language:
    nlp, tagger = make_tagger_pipeline({"model": {"backbone": backbone, **_HEADS}, "reword_categories": True})
    tagger.build_network(list(map(storage.read, gold_docs)), list(POLARITIES))
    return nlp


def _load_ensemble(config: ReleaseConfig) -> TeacherEnsemble:
    teachers = [find_pipe(spacy.load(TEACHERS_DIR / name / PIPELINE_NAME)) for name in config.teachers]
    if config.gpu < 0:  # int8 is about twice as fast
        teachers = [find_pipe(export_tagger(teacher)) for teacher in teachers]
    return TeacherEnsemble(teachers, _sample_query_texts(config))


def _sample_query_texts(config: ReleaseConfig) -> list[str]:
    """Return the category names of about one epoch of gold batches."""
    random.seed(0)
    sampler, query_texts = CategorySampler(paraphrase=True), []
    for path, weight in config.student.training_paths.items():
        labelled = [(doc.text, storage.read(doc)) for doc in load_docs(path)]
        for batch in batched(labelled * math.ceil(weight), 32, strict=False):
            query_texts += [query.query_text for query in sampler.sample_queries(list(batch), [])]
    return query_texts
