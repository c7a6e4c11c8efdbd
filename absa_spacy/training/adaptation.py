"""Fine-tunes an exported tagger on a user's labels."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import fix_random_seed

from ..core.errors import AbsaError
from ..ml.backends.exported import ExportedModel
from ..pipeline.lookup import find_pipe
from ..pipeline.tagger.pipe import Tagger
from .batches import GoldBatches, MixedBatches
from .checksums import add_training_checksums, compute_checksum, get_training_checksums
from .config import TrainerConfig
from .export import convert_to_pytorch, export_tagger, get_network
from .label_categories import configure_categories
from .label_pairs import Postprocessor, predict_label_pairs
from .label_scores import MIN_VERDICT_TEXTS, Comparison, compare_pipelines
from .labels import LabelledText, convert_docs, make_gold_docs
from .pseudo_labels import complete_labels
from .recalibration import recalibrate_tagger
from .replay import generate_replay_batches
from .trainer import train_steps

type ProgressTracker = Callable[[range], Iterable[int]]

MIN_TEXTS = 10
_HELD_OUT_RATIO, _MAX_HELD_OUT_RATIO = 0.2, 1 / 3
_MIN_EPOCHS, _MAX_EPOCHS = 2, 8
_TARGET_WORDPIECES = 200_000  # of the user's texts over all epochs, within the limits on epochs
_MIN_BATCH_SIZE, _MAX_BATCH_SIZE = 40, 400  # wordpieces
_MIN_EPOCH_STEPS = 8  # a few short texts get small batches, so that there are enough steps
_REPLAY_RATIO = 0.4  # of the steps
_LEARNING_RATE, _HEAD_RATE, _WARMUP_SHARE = 1.5e-4, 2.0, 0.1
# The keys of the base pipeline's meta that still hold for the adapted one.
_INHERITED_META_KEYS = ("backbone", "license", "requirements")


@dataclass(frozen=True)
class AdaptationResult:
    """The adapted pipeline, and its comparison with the base pipeline on the held-out texts."""

    nlp: Language
    training_count: int
    comparison: Comparison


def adapt(base: Language, gold: Sequence[Doc], *, seed: int = 0) -> AdaptationResult:
    """Fine-tune `base` on the labels that the Docs `gold` hold. See `adapt_pipeline`."""
    return adapt_pipeline(base, convert_docs(gold), seed=seed)


def adapt_pipeline(
    base: Language,
    texts: Sequence[LabelledText],
    *,
    seed: int = 0,
    postprocess: Postprocessor | None = None,
    track_progress: ProgressTracker = iter,
) -> AdaptationResult:
    """Return a fine-tuned, exported and recalibrated copy of `base`.

    Args:
        base: An exported pipeline. It gains the categories that `texts` name, and keeps its weights.
        texts: The labels. A fifth to a third of the texts are held out.
        seed: Seeds the split and the training.
        postprocess: What `absa analyze` applies to a prediction. It is scored, and is not trained.
        track_progress: Wraps the range of training steps.
    """
    tagger = get_adaptable_tagger(base)
    training, held_out = split_texts(texts, seed, get_training_checksums(tagger))
    with_categories = configure_categories(tagger, texts)
    before = predict_label_pairs(base, held_out, with_categories=with_categories, postprocess=postprocess)
    completed = complete_labels(base, training, with_categories=with_categories, postprocess=postprocess)
    gold = make_gold_docs(completed)
    nlp = export_tagger(_train_copy(tagger, gold, seed, track_progress))
    adapted = get_adaptable_tagger(nlp)
    recalibrate_tagger(adapted, held_out)
    add_training_checksums(adapted, training)
    nlp.meta.update(
        {key: base.meta[key] for key in _INHERITED_META_KEYS if key in base.meta},
        name=f"{base.meta['name'].removesuffix('_adapted')}_adapted",
        description="Adapted from {lang}_{name} {version}".format_map(base.meta),
    )
    after = predict_label_pairs(nlp, held_out, with_categories=with_categories, postprocess=postprocess)
    return AdaptationResult(nlp, len(training), compare_pipelines(before, after))


def get_adaptable_tagger(nlp: Language) -> Tagger:
    """Return the tagger of `nlp`. Raise AbsaError unless it is an exported one."""
    tagger = find_pipe(nlp)
    if not (isinstance(tagger, Tagger) and isinstance(tagger.model, ExportedModel)):
        raise AbsaError(
            "absa adapt starts from an exported pipeline, such as en_absa. Run `absa export` first."
        )
    return tagger


def split_texts(
    texts: Sequence[LabelledText], seed: int, trained_checksums: Iterable[str] = ()
) -> tuple[list[LabelledText], list[LabelledText]]:
    """Return the texts to train on, and one of each held-out text. No text is in both lists.

    Args:
        texts: The labels.
        seed: Seeds the choice.
        trained_checksums: Those of the texts that the base pipeline was trained on, which are not held out.
    """
    checksums = [compute_checksum(text.text) for text in texts]
    distinct = dict(zip(checksums, texts, strict=True))
    if (count := sum(map(_has_label, distinct.values()))) < MIN_TEXTS:
        raise AbsaError(
            f"Only {count} different texts have a labelled aspect, opinion or category. "
            f"Label at least {MIN_TEXTS}; 200 work well."
        )
    candidates = sorted(distinct.keys() - set(trained_checksums))
    held_out_count = math.ceil(_HELD_OUT_RATIO * len(candidates))
    if _MAX_HELD_OUT_RATIO * len(candidates) >= MIN_VERDICT_TEXTS:
        held_out_count = max(held_out_count, MIN_VERDICT_TEXTS)
    random.Random(seed).shuffle(candidates)
    # Equally spaced indices into the sorted list stratify the split by whether a text has a label.
    candidates.sort(key=lambda checksum: not _has_label(distinct[checksum]))
    held_out = {
        (checksum := candidates[index * len(candidates) // held_out_count]): distinct[checksum]
        for index in range(held_out_count)
    }
    training = [text for text, checksum in zip(texts, checksums, strict=True) if checksum not in held_out]
    return training, list(held_out.values())


def _has_label(text: LabelledText) -> bool:
    return bool(text.labels.terms or text.labels.opinions or text.labels.mentions)


def _train_copy(tagger: Tagger, gold: list[Doc], seed: int, track_progress: ProgressTracker) -> Tagger:
    """Return a PyTorch copy of `tagger`, trained on batches of `gold` that alternate with replay batches."""
    fix_random_seed(seed)
    trainable = find_pipe(convert_to_pytorch(tagger))
    assert isinstance(trainable, Tagger)
    wordpiece_count = sum(len(tagger.model.wordpieces.encode(doc.text)) + 2 for doc in gold)
    batch_size = min(max(wordpiece_count // _MIN_EPOCH_STEPS, _MIN_BATCH_SIZE), _MAX_BATCH_SIZE)
    epochs = min(max(_TARGET_WORDPIECES // wordpiece_count, _MIN_EPOCHS), _MAX_EPOCHS)
    gold_batches = GoldBatches(trainable, [(gold, 1)], batch_size, seed)
    steps = math.ceil(epochs * gold_batches.epoch_length / (1 - _REPLAY_RATIO))
    replay_batches = generate_replay_batches(tagger, math.ceil(_REPLAY_RATIO * steps), batch_size)
    config = TrainerConfig(
        steps=steps,
        learning_rate=_LEARNING_RATE,
        batch_size=batch_size,
        head_rate=_HEAD_RATE,
        warmup_share=_WARMUP_SHARE,
        seed=seed,
    )
    batches = MixedBatches(gold_batches, replay_batches, _REPLAY_RATIO, seed)
    train_steps(get_network(trainable), batches.__getitem__, config, track_progress=track_progress)
    return trainable
