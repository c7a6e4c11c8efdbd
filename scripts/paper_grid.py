"""Lists the runs of the papers' tables, in order of priority."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

_LAPTOPS = "m1/laptop14"
_IIM_DATASETS = (
    *("m1/rest_total", "m2/res14", "m2/res15"),
    *("m3_v1/14lap", "m3_v1/14res", "m3_v1/15res", "m3_v1/16res"),
)
_SPAN_DATASETS = [f"semeval{year}/{domain}" for year in (16, 15, 14) for domain in ("laptops", "restaurants")]
_TWITTER_FOLDS = [f"m1/twitter{fold}" for fold in range(1, 11)]
DATASETS = [_LAPTOPS, *_IIM_DATASETS, *_TWITTER_FOLDS, *_SPAN_DATASETS]

_ABLATION_SEEDS = 3
_IIM_ABLATIONS: dict[str, dict[str, Any]] = {
    "iim-linear": {"lstm": False, "iia": False, "sam": False, "transformer": False, "gcn_layers": 0},
    "iim-no-iia": {"iia": False},
    "iim-no-sam": {"sam": False},
    "iim-no-gcn": {"gcn_layers": 0},
}
_GCN_DEPTHS = {f"iim-gcn-{depth}": {"gcn_layers": depth} for depth in (1, 3, 4)}  # `iim` has 2
_SPAN_ABLATIONS = {
    "span_extractor-no-cross-attention": {"cross_attention": False},
    "span_extractor-no-loop": {"loop": False},
    "span_extractor-neither": {"cross_attention": False, "loop": False},
}
_SPAN_OPTIONS = {"negatives": 8}


@dataclass(frozen=True)
class Experiment:
    system: str  # a component, and after a hyphen its variant
    dataset: str
    backbone: str  # as the results name it
    epochs: float
    evaluations: int = 5
    min_steps: int = 0  # a small data set needs more epochs
    options: dict[str, Any] = field(default_factory=dict)  # of the component's model
    weights: str = ""  # a directory to load in place of `backbone`
    seed: int = 0

    @property
    def name(self) -> str:
        encoder = Path(self.weights or self.backbone).name
        return f"{self.system}.{self.dataset.replace('/', '-')}.{encoder}.seed{self.seed}"

    def scale_steps(self, step_multiplier: float) -> Self:
        return replace(
            self,
            epochs=self.epochs * step_multiplier,
            evaluations=math.ceil(self.evaluations * step_multiplier),
            min_steps=round(self.min_steps * step_multiplier),
        )


def list_experiments(
    *, base: str, small: str, papers: str, post_trained: Path, seeds: int, folds: int
) -> list[Experiment]:
    """Return the grid's runs, with every run's first seed before any second seed."""
    large_iim = Experiment("iim", _LAPTOPS, base, epochs=5, evaluations=4, min_steps=300)
    small_iim = Experiment("iim", _LAPTOPS, small, epochs=10)
    small_span = Experiment(
        "span_extractor", _LAPTOPS, small, epochs=5, evaluations=3, min_steps=900, options=_SPAN_OPTIONS
    )
    ablations = _make_variants(small_iim, _IIM_ABLATIONS)
    first = [
        small_iim,
        *(replace(large_iim, dataset=name) for name in (_LAPTOPS, *_IIM_DATASETS, *_TWITTER_FOLDS[:folds])),
        replace(large_iim, backbone=papers),
        replace(large_iim, system="iim-ptr", backbone=f"{base} (post-trained)", weights=str(post_trained)),
        *ablations,
        *_make_variants(small_iim, _GCN_DEPTHS),
        *(replace(small_span, dataset=name) for name in (*_SPAN_DATASETS, _LAPTOPS)),
        *_make_variants(small_span, _SPAN_ABLATIONS),
    ]

    def repeat_seeds(runs: list[Experiment], count: int) -> list[Experiment]:
        return [replace(run, seed=seed) for seed in range(count) for run in runs]

    ordered = [*repeat_seeds(first, seeds), *repeat_seeds([small_iim, *ablations], _ABLATION_SEEDS)]
    by_name: dict[str, Experiment] = {}
    for run in ordered:
        by_name.setdefault(run.name, run)
    return list(by_name.values())


def _make_variants(run: Experiment, variants: dict[str, dict[str, Any]]) -> list[Experiment]:
    return [replace(run, system=name, options=run.options | options) for name, options in variants.items()]
