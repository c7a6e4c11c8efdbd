"""The release's config, and the directory and fingerprint of each stage that follows from it."""

import tomllib
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from absa_spacy.core.errors import AbsaError
from absa_spacy.core.files import read_text
from absa_spacy.data.unlabelled import get_sentences_path
from absa_spacy.training.config import TrainerConfig

from ..stages import compute_checksums, describe_backbone
from ..variables import Variables

CORPUS_DIR, WORK_DIR = Path("corpus"), Path("training/release")
TEACHERS_DIR, STUDENT_DIR = WORK_DIR / "teachers", WORK_DIR / "student"
SOFT_LABELS_DIR, ROUNDS_DIR = WORK_DIR / "soft_labels", WORK_DIR / "rounds"
PIPELINE_NAME = "pipeline"  # of the trained pipeline's directory inside a stage's
_SHARD_SIZE = 5_000  # sentences; an interruption loses at most one shard
_PRUNING_KEYS = ("prune_step", "pruned_width")

type Fingerprint = dict[str, object]


@dataclass(frozen=True)
class ModelConfig:
    """A teacher's, the student's or a round's section, with the shared sampling weights merged in."""

    backbone: str
    trainer: TrainerConfig
    sampling_weights: dict[str, float]
    frozen_layers: int = 0  # the number of the encoder's lowest layers that are not trained
    soft_label_share: float = 0  # of a round's steps
    kept_layers: list[int] | None = None  # the indices of the layers that a round keeps; None keeps all

    @cached_property
    def training_paths(self) -> dict[Path, float]:
        """Each training file with its sampling weight. A key of the config is a glob pattern."""
        paths: dict[Path, float] = {}
        for pattern, weight in self.sampling_weights.items():
            if not (matches := sorted(CORPUS_DIR.glob(f"pool/train/{pattern}.spacy"))):
                raise AbsaError(f"No training set matches {pattern!r}. Run: spacy project run prepare-corpus")
            paths |= dict.fromkeys(matches, weight)
        return paths

    def compute_fingerprint(self) -> Fingerprint:
        """Return everything that training this model on gold data depends on."""
        return {
            "backbone": describe_backbone(self.backbone),
            "frozen_layers": self.frozen_layers,
            "trainer": asdict(self.trainer) | {"checkpoint_interval": None},
            "sampling_weights": self.sampling_weights,
            "data": compute_checksums(self.training_paths),
        }


class Shard(NamedTuple):
    """A range of sentences of one unlabelled file."""

    file_name: str
    start: int
    stop: int

    @property
    def directory(self) -> Path:
        return SOFT_LABELS_DIR / f"{self.file_name}-{self.start}-{self.stop}"


class StudentStage(NamedTuple):
    """One training run of the student: on gold data, or a round of distillation."""

    directory: Path
    model: ModelConfig
    fingerprint: Fingerprint


@dataclass(frozen=True)
class ReleaseConfig:
    """configs/release.toml describes each field. `teachers` has only those that the run selects."""

    teachers: dict[str, ModelConfig]
    soft_label_counts: dict[str, int]
    student: ModelConfig
    rounds: list[ModelConfig]
    max_dev_loss: float
    gpu: int

    def list_shards(self) -> list[Shard]:
        """Return the shards of soft labels. A larger count adds shards, and leaves the full ones valid."""
        return [
            Shard(name, start, min(start + _SHARD_SIZE, count))
            for name, count in self.soft_label_counts.items()
            for start in range(0, count, _SHARD_SIZE)
        ]

    def describe_soft_labels(self, *file_names: str) -> Fingerprint:
        """Return what the soft labels of `file_names` depend on. They hold the student's wordpiece ids."""
        return {
            "teachers": {name: teacher.compute_fingerprint() for name, teacher in self.teachers.items()},
            "student_backbone": describe_backbone(self.student.backbone),
            "batch_size": self.student.trainer.batch_size,
            "data": compute_checksums(get_sentences_path(CORPUS_DIR, name) for name in file_names),
        }

    def list_student_stages(self) -> list[StudentStage]:
        """Return the student's stages. Each continues from the one before, and the last is exported."""
        stages = [StudentStage(STUDENT_DIR, self.student, self.student.compute_fingerprint())]
        for number, model in enumerate(self.rounds, 1):
            fingerprint = model.compute_fingerprint() | {
                "kept_layers": model.kept_layers,
                "soft_label_share": model.soft_label_share,
                "sentence_counts": self.soft_label_counts,
                "soft_labels": self.describe_soft_labels(*self.soft_label_counts),
                "previous": stages[-1].fingerprint,
            }
            stages.append(StudentStage(ROUNDS_DIR / str(number), model, fingerprint))
        return stages


def load_release_config(variables: Variables) -> ReleaseConfig:
    """Read the file that `variables.release_config` names, for the selected teachers and device."""
    path = Path(variables.release_config)
    try:
        config = tomllib.loads(read_text(path))
        multiplier = config["gpu_batch_multiplier"] if variables.gpu >= 0 else 1
        parse_model = partial(_parse_model, config["sampling_weights"], multiplier)
        names = [name for name in variables.teachers.split(",") if name != "none"]
        student, distillation = config["student"], config["distillation"]
        round_defaults = {key: value for key, value in student.items() if key not in _PRUNING_KEYS}
        return ReleaseConfig(
            teachers={name: parse_model(**config["teachers"][name]) for name in names},
            soft_label_counts=distillation["sentence_counts"],
            student=parse_model(**student),
            rounds=[parse_model(**round_defaults | section) for section in distillation["rounds"] if names],
            max_dev_loss=config["max_dev_loss"],
            gpu=variables.gpu,
        )
    except KeyError as error:
        raise AbsaError(f"{path} has no key or section {error}.") from error
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise AbsaError(f"{path} is invalid: {error}.") from error


def _parse_model(shared_weights: dict[str, float], batch_multiplier: int, /, **section: Any) -> ModelConfig:
    trainer_options = {key: section.pop(key) for key in TrainerConfig.__dataclass_fields__ if key in section}
    return ModelConfig(
        trainer=TrainerConfig(**trainer_options).scale_batches(batch_multiplier),
        sampling_weights=shared_weights | section.pop("sampling_weights", {}),
        **section,
    )
