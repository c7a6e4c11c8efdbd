"""`en_absa` from Python, against its own encoder and across kinds of input."""

from collections.abc import Iterator
from functools import partial
from typing import cast

import spacy
from spacy.language import Language

from absa_spacy.core.arrays import Arrays
from absa_spacy.core.cpu import count_usable_cores
from absa_spacy.ml.backends.exported import ExportedModel
from absa_spacy.pipeline.categories.names import PRESETS
from absa_spacy.pipeline.lookup import find_pipe

from .inputs import BenchmarkInputs
from .pipelines import build_encoder_batches, count_wordpieces, get_model, make_encoder_job, make_pipe_job
from .table import PERCENT, Measurement
from .timing import Job, time_jobs

_ROUNDS = 4
_MATRIX_SIZES = (512, 1024, 2048)
_ALL_ATTRIBUTES = ("aspects", "aspect_categories", "opinions", "sentiment")


def measure_library(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Measure `nlp.pipe` and `classify`, with `nlp.pipe` on sentences as the baseline."""
    nlp, sentences = spacy.load("en_absa"), inputs.sentences
    categories = [list(category) for category in PRESETS["laptop"][:50]]
    nlp_with_categories = spacy.load("en_absa", config={"components.absa.categories": categories})
    batches = build_encoder_batches(nlp, sentences)
    other_inputs = {
        "whole reviews": inputs.reviews[:500],
        "one long document": [inputs.document],
        "a stream that mixes all three": inputs.mixed,
    }
    # By name: the job, its wordpiece count, and the minimum for its wordpiece rate relative to the baseline.
    wordpiece_count = count_wordpieces(batches)
    variants = {
        "Also reading `opinions` and `sentiment`, against `aspects` alone": (
            make_pipe_job(nlp, sentences, _ALL_ATTRIBUTES),
            wordpiece_count,
            0.9,
        ),
        "`classify` with five spans a sentence, against `nlp.pipe`": (
            _make_classify_job(nlp, sentences),
            wordpiece_count,
            0.85,
        ),
        "`nlp.pipe` with 50 categories, against none": (
            make_pipe_job(nlp_with_categories, sentences),
            wordpiece_count,
            0.9,
        ),
    }
    for name, texts in other_inputs.items():
        variants[f"Wordpieces a second on {name}, against sentences"] = (
            make_pipe_job(nlp, texts),
            count_wordpieces(build_encoder_batches(nlp, texts)),
            0.85,
        )
    pipe_seconds, encoder_seconds, *times = time_jobs(
        make_pipe_job(nlp, sentences),
        make_encoder_job(nlp, batches),
        *(job for job, _, _ in variants.values()),
        rounds=_ROUNDS,
    )
    name = "`nlp.pipe`, reading every aspect, against its own bare encoder"
    yield Measurement(name, encoder_seconds / pipe_seconds, PERCENT, 0.9)
    for (name, (_, count, minimum)), seconds in zip(variants.items(), times, strict=True):
        yield Measurement(name, (count / seconds) / (wordpiece_count / pipe_seconds), PERCENT, minimum)
    peak_rate = _measure_matrix_rate()
    name = f"The bare encoder, against the int8 matrix rate ({peak_rate / 1e9:,.0f} billion a second)"
    yield Measurement(name, _count_multiply_adds(nlp, batches) / encoder_seconds / peak_rate, PERCENT)


def _make_classify_job(nlp: Language, sentences: list[str]) -> Job:
    docs = [nlp.make_doc(text) for text in sentences]
    spans = [doc[index * len(doc) // 5 :][:1] for doc in docs for index in range(5)]
    return partial(find_pipe(nlp).classify, spans)


def _count_multiply_adds(nlp: Language, batches: list[Arrays]) -> int:
    """Return the multiply-adds of the encoder's int8 layers on `batches`."""
    tensors = cast(ExportedModel, get_model(nlp)).weights.tensors
    weight_count = sum(
        tensor.size
        for name, tensor in tensors.items()
        if name.startswith("encoder.encoder.") and tensor.ndim == 2
    )
    return count_wordpieces(batches) * weight_count


def _measure_matrix_rate() -> float:
    """Return the most int8 multiply-adds a second that oneDNN reaches on square matrices, on every core."""
    import torch

    torch.set_num_threads(count_usable_cores())

    def make_matmul_job(size: int) -> Job:
        """Not `torch._int_mm`, which uses a naive loop on a processor without VNNI."""
        matrix, onednn = torch.randint(0, 127, (size, size), dtype=torch.int8), torch.ops.onednn
        inputs = (matrix.to(torch.uint8), 1.0, 0)  # with a scale and a zero point, like the weights
        weights = (onednn.qlinear_prepack(matrix, matrix.shape), torch.ones(size), torch.zeros(size).long())
        return partial(
            onednn.qlinear_pointwise, *inputs, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        )

    times = time_jobs(*map(make_matmul_job, _MATRIX_SIZES), rounds=20)
    return max(size**3 / seconds for size, seconds in zip(_MATRIX_SIZES, times, strict=True))
