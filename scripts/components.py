"""Trains, scores and packages one of the papers' components on one data set."""

import logging
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.cli.train import train as spacy_train
from spacy.language import Language

from absa_spacy.core.errors import AbsaError
from absa_spacy.data.catalog import get_dataset
from absa_spacy.data.docbins import load_docs
from absa_spacy.ml.architectures import require_training_libraries
from absa_spacy.ml.device import select_gpu
from absa_spacy.pipeline.categories.names import PRESETS
from absa_spacy.training import evaluation
from absa_spacy.training.calibration import search_grid

from .measures import score_sentences
from .results import make_metric_records
from .wheels import build_wheel

logger = logging.getLogger(__name__)

PARSER = "en_core_web_sm"
_PACKAGES = {"iim": "absa_iim", "span_extractor": "absa_span"}
_BASE_WIDTH = 768
_ENCODER_RATES = {"base": 4e-5, "small": 2e-4}
_IIM_HEAD_RATES = {"base": 7.5, "small": 2.0}
_TASK_SCORES = {"terms": ("e2e_f1", "e2e_p", "e2e_r"), "categories": ("category_f1", "category_polarity_f1")}
_TERM_THRESHOLDS = [0.2, 0.3, 0.4, 0.5, 0.6]
_ENTAILMENT_THRESHOLDS = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95]


@dataclass(frozen=True)
class ComponentRun:
    """One component on one data set."""

    component: str  # "iim" or "span_extractor"
    dataset: str
    tasks: str = "auto"  # with commas between them; "auto" is all that the data gives
    overrides: dict[str, Any] = field(default_factory=dict)  # of the component's config
    output: Path | None = None

    @property
    def directory(self) -> Path:
        return self.output or Path("training", self.dataset, self.component)

    @property
    def config_path(self) -> Path:
        return Path("configs", f"{self.component}.cfg")

    @property
    def task_names(self) -> list[str]:
        available = sorted(get_dataset(self.dataset).tasks - {"opinions"}, reverse=True)
        requested = available if self.tasks == "auto" else self.tasks.split(",")
        requested = ["terms"] if self.component == "iim" else requested
        if missing := [task for task in requested if task not in available]:
            raise AbsaError(
                f"{self.dataset} has no {' or '.join(missing)} to train {self.component} on: it has "
                f"{', '.join(available)}. Choose other data with --vars.dataset or tasks with --vars.tasks; "
                "`spacy project run span` leaves the tagger out."
            )
        return requested

    def get_split_path(self, name: str) -> Path:
        return Path("corpus", self.dataset, f"{name}.spacy")

    def check_requirements(self) -> None:
        """Raise AbsaError if the data or the installed packages cannot train the component."""
        require_training_libraries()
        if "train" not in get_dataset(self.dataset).files:
            raise AbsaError(f"{self.dataset} has no training split. Choose other data with --vars.dataset.")
        logger.info("%s will be trained on: %s", self.component, ", ".join(self.task_names))
        if self.component == "iim" and not spacy.util.is_package(PARSER):
            raise AbsaError(f"IIM needs a parser. Run: python -m spacy download {PARSER}")

    def train_pipeline(
        self, backbone: str, epochs: float, seed: int, gpu: int, *, evaluations: int = 4, min_steps: int = 0
    ) -> Language:
        """Train, then save and return the best checkpoint, with thresholds. Both are chosen on dev data."""
        batch_words = spacy.util.load_config(self.config_path)["training"]["batcher"]["words"]
        if "categories" in self.learned_tasks:
            batch_words //= 2  # a sentence then makes three times the rows
        words = sum(map(len, load_docs(self.get_split_path("train"))))
        interval = math.ceil(max(min_steps, epochs * words / batch_words) / evaluations)
        size = _get_encoder_size(backbone)
        overrides = {
            "paths.train": str(self.get_split_path("train")),
            "paths.dev": str(self.get_split_path("dev")),
            "paths.backbone": backbone,
            "system.seed": seed,
            "training.batcher.words": batch_words,
            "training.eval_frequency": interval,
            "training.max_steps": interval * evaluations,
            "training.optimizer.learn_rate.warmup_steps": interval * evaluations // 12 + 1,
            "training.optimizer.learn_rate.initial_rate": _ENCODER_RATES[size],
        }
        if self.component == "iim":
            overrides["components.absa.model.head_rate"] = _IIM_HEAD_RATES[size]
        else:
            overrides |= self._build_span_overrides()
        spacy_train(self.config_path, self.directory, use_gpu=gpu, overrides=overrides | self.overrides)
        nlp = spacy.load(self.directory / "model-best")
        self._tune_thresholds(nlp)
        nlp.to_disk(self.directory / "model-best")
        return nlp

    @property
    def learned_tasks(self) -> list[str]:
        """The tasks that have a loss. Review-level polarity is aggregated from the sentences' categories."""
        return sorted({"categories" if task == "reviews" else task for task in self.task_names})

    def _build_span_overrides(self) -> dict[str, Any]:
        entities = ["laptops", "restaurants"] if "lap" in self.dataset else ["restaurants", "laptops"]
        if not any(word in self.dataset for word in ("lap", "res", "mams")):
            entities = ["product", "weather"]
        options = {"tasks": self.learned_tasks, "entity": entities[0], "other_entity": entities[1]}
        overrides: dict[str, Any] = {
            f"components.absa.model.{name}": value for name, value in options.items()
        }
        preset = entities[0].removesuffix("s")
        if "categories" in options["tasks"] and self.dataset.startswith("semeval16") and preset in PRESETS:
            overrides["components.absa.categories"] = preset
        # The log and the score leave out a task that is not learned.
        unlearned = [
            name for task, names in _TASK_SCORES.items() if task not in options["tasks"] for name in names
        ]
        overrides["training.score_weights"] = dict.fromkeys(unlearned)
        return overrides

    def _tune_thresholds(self, nlp: Language) -> None:
        """Predict the dev data once with the lowest thresholds, and filter that for the others."""
        pipe: Any = nlp.get_pipe("absa")
        pipe.threshold = _TERM_THRESHOLDS[0]
        if "categories" in self.learned_tasks:
            pipe.cfg["entailment_threshold"] = _ENTAILMENT_THRESHOLDS[0]
        pairs = evaluation.predict_pairs(nlp, load_docs(self.get_split_path("dev")))

        def tune_threshold(setting: str, thresholds: list[float], layer: str, metric: str) -> None:
            found = [getattr(predicted, layer) or [] for predicted, _ in pairs]

            def apply_threshold(**chosen: float) -> None:
                pipe.cfg.update(chosen)
                for (predicted, _), items in zip(pairs, found, strict=True):
                    setattr(predicted, layer, [item for item in items if item.confidence >= chosen[setting]])

            search_grid(
                apply_threshold, lambda: evaluation.score_pairs(pairs)[metric], **{setting: thresholds}
            )

        if "terms" in self.learned_tasks:
            tune_threshold("threshold", _TERM_THRESHOLDS, "terms", "e2e_f1")
        if "categories" in self.learned_tasks:
            tune_threshold("entailment_threshold", _ENTAILMENT_THRESHOLDS, "mentions", "category_f1")

    def score_test(self, nlp: Language) -> dict[str, float]:
        scores = score_sentences(nlp, load_docs(self.get_split_path("test")), self.learned_tasks)
        if "reviews" in self.task_names:
            reviews = load_docs(self.get_split_path("reviews_test"))
            scores["review_polarity_accuracy"] = evaluation.compute_review_polarity_accuracy(
                nlp.get_pipe("absa"), reviews
            )
        return scores

    def write_scores(self, command: str, gpu: int) -> None:
        """Write the test scores to scores.json, as measured by `command`."""
        select_gpu(gpu)
        nlp = spacy.load(self.directory / "model-best")
        seed, backbone = nlp.config["system"]["seed"], nlp.config["paths"]["backbone"]
        rows = make_metric_records(
            self.component, self.dataset, self.score_test(nlp), seed=seed, backbone=backbone, command=command
        )
        srsly.write_json(self.directory / "scores.json", rows)

    def build_package(self) -> None:
        description = f"Aspect-based sentiment analysis: {self.component}, trained on {self.dataset}"
        build_wheel(self.directory / "model-best", _PACKAGES[self.component], "en-absa[train]", description)


def _get_encoder_size(backbone: str) -> str:
    from transformers import AutoConfig

    try:
        return "base" if AutoConfig.from_pretrained(backbone).hidden_size >= _BASE_WIDTH else "small"
    except OSError as error:
        raise AbsaError(f"Could not load the backbone {backbone!r}. Set --vars.backbone.\n{error}") from error
