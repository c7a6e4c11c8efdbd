"""The other pipelines: `en_absa_iim`, the span extractor, a large export, and the training loop."""

import copy
import io
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import cast
from unittest.mock import patch

import spacy
import torch
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import train

from absa_spacy.core.arrays import Arrays
from absa_spacy.core.cpu import count_usable_cores
from absa_spacy.ml.backends.pytorch import TorchModel, autocast_for_training
from absa_spacy.ml.networks.backbone import EncoderInput, Tensors, as_tensors
from absa_spacy.pipeline.lookup import find_pipe
from absa_spacy.pipeline.span_extractor.pipe import SpanExtractor
from absa_spacy.text.windows import make_batch_windows
from absa_spacy.training.export import export_tagger

from .environments import PROJECT_ROOT, WORK_DIRECTORY, run_command
from .inputs import SEMEVAL_DIRECTORY, BenchmarkInputs
from .peer_comparison import MINILM
from .pipelines import build_encoder_batches, get_model, make_encoder_job, make_pipe_job
from .table import PERCENT, Measurement
from .timing import time_job, time_jobs

_PLACEHOLDER_STEPS = {"iim": 20, "span_extractor": 200}  # only the mask loop's speed depends on its weights
_WARM_UP_STEPS, _TIMED_STEPS = 5, 40
_CONFIG_OVERRIDES = {
    "paths.train": str(SEMEVAL_DIRECTORY / "laptops" / "train.spacy"),
    "paths.dev": str(SEMEVAL_DIRECTORY / "laptops" / "dev.spacy"),
    "paths.backbone": MINILM,
    "training.optimizer.learn_rate.initial_rate": 0.0002,
}


def _get_torch_model(nlp: Language) -> TorchModel:
    return cast(TorchModel, get_model(nlp))


def measure_pytorch(
    inputs: BenchmarkInputs, iim_path: Path | None, span_extractor_path: Path | None
) -> Iterator[Measurement]:
    """Measure the pipelines at `iim_path` and `span_extractor_path`. For None, a placeholder is trained."""
    iim_nlp = spacy.load(iim_path or _train_placeholder("iim"))
    extractor_nlp = spacy.load(span_extractor_path or _train_placeholder("span_extractor"))
    torch.set_num_threads(count_usable_cores())
    sentences = inputs.sentences[:512]
    network = _get_torch_model(iim_nlp).network.eval()
    batches = [as_tensors(batch) for batch in build_encoder_batches(iim_nlp, sentences)]

    @torch.inference_mode()
    def encode_and_parse() -> None:
        for batch in batches:
            network.encode_groups(EncoderInput(batch["ids"], batch["lengths"]))
        list(iim_nlp.pipe(sentences, disable=["absa"]))

    baseline_seconds, iim_seconds, extractor_seconds = time_jobs(
        encode_and_parse, make_pipe_job(iim_nlp, sentences), make_pipe_job(extractor_nlp, sentences), rounds=2
    )
    name = "`en_absa_iim`, against its bare encoder plus the parser"
    yield Measurement(name, baseline_seconds / iim_seconds, PERCENT, 0.75)
    yield Measurement("The span extractor, against `en_absa_iim`", iim_seconds / extractor_seconds, PERCENT)
    extractor = cast(SpanExtractor, find_pipe(extractor_nlp))
    windows = make_batch_windows(sentences, extractor.model.wordpieces)
    pass_count = sum(
        result.pass_count for result in extractor.extract_spans(windows, extractor.model.options["entity"])
    )
    yield Measurement("The mask loop's encoder passes a sentence", pass_count / len(sentences), "{:.1f}")


def measure_large_model(inputs: BenchmarkInputs, path: Path | None) -> Iterator[Measurement]:
    """Measure the exported pipeline at `path`. For None, an untrained placeholder is exported."""
    nlp, sentences = spacy.load(path or _export_large_placeholder()), inputs.sentences[:1000]
    small_seconds, large_seconds, encoder_seconds = time_jobs(
        make_pipe_job(spacy.load("en_absa"), sentences),
        make_pipe_job(nlp, sentences),
        make_encoder_job(nlp, build_encoder_batches(nlp, sentences)),
        rounds=2,
    )
    yield Measurement("`en_absa_lg`, against `en_absa`", small_seconds / large_seconds, PERCENT)
    name = "`en_absa_lg`, against its own bare encoder"
    yield Measurement(name, encoder_seconds / large_seconds, PERCENT, 0.9)


def measure_training(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Measure spaCy's training loop. In each step, a copy of the network takes a plain PyTorch step too."""
    steps = {"training.max_steps": _WARM_UP_STEPS + _TIMED_STEPS, "training.eval_frequency": 10**6}
    nlp = init_nlp(spacy.util.load_config(PROJECT_ROOT / "configs" / "iim.cfg", _CONFIG_OVERRIDES | steps))
    torch.set_num_threads(count_usable_cores())
    model = _get_torch_model(nlp)
    accumulate_gradients, network = model.accumulate_gradients, copy.deepcopy(model.network).train()
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, lr=1e-5, fused=True)
    start_times: list[float] = []
    baseline_times: list[float] = []

    def run_baseline_step(batch: Tensors) -> None:
        with autocast_for_training("cpu"):
            loss = network(batch)["loss"]
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()

    def run_both_steps(batch: Arrays, dropout: float) -> float:
        start_times.append(time.perf_counter())
        baseline_job = partial(run_baseline_step, as_tensors(batch))
        # The first to run on a shape waits for oneDNN to compile kernels, so the order alternates.
        if is_baseline_first := len(start_times) % 2:
            baseline_times.append(time_job(baseline_job))
        loss = accumulate_gradients(batch, dropout)
        if not is_baseline_first:
            baseline_times.append(time_job(baseline_job))
        return loss

    with patch.object(model, "accumulate_gradients", run_both_steps):
        train(nlp, stdout=io.StringIO())
    baseline_seconds = sum(baseline_times[_WARM_UP_STEPS:-1])
    spacy_seconds = start_times[-1] - start_times[_WARM_UP_STEPS] - baseline_seconds
    name = "`spacy train` steps a second, against a bare PyTorch loop"
    yield Measurement(name, baseline_seconds / spacy_seconds, PERCENT, 0.85)


def _train_placeholder(config_name: str) -> Path:
    if not (model_path := WORK_DIRECTORY / config_name / "model-last").exists():
        steps = dict.fromkeys(
            ("training.max_steps", "training.eval_frequency"), _PLACEHOLDER_STEPS[config_name]
        )
        options = [f"--{name}={value}" for name, value in (_CONFIG_OVERRIDES | steps).items()]
        config_path = PROJECT_ROOT / "configs" / f"{config_name}.cfg"
        temporary_directory = WORK_DIRECTORY / f"{config_name}.part"
        run_command(sys.executable, "-m", "spacy", "train", config_path, "-o", temporary_directory, *options)
        temporary_directory.rename(model_path.parent)
    return model_path


def _export_large_placeholder() -> Path:
    """Export `roberta-base` with randomly initialized heads of the same layout as `en_absa`'s."""
    if not (path := WORK_DIRECTORY / "large").exists():
        nlp = spacy.blank("en")
        nlp.add_pipe("absa_tagger", config={"model": {"backbone": "FacebookAI/roberta-base"}})
        _get_torch_model(nlp).build_network(get_model(spacy.load("en_absa")).options)
        find_pipe(nlp).finalize_loading()
        export_tagger(find_pipe(nlp)).to_disk(path)
    return path
