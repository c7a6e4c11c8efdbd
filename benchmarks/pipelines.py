"""Jobs and encoder inputs for a loaded pipeline."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import cast

from spacy.language import Language

from absa_spacy.core.arrays import Arrays
from absa_spacy.core.cpu import count_usable_cores
from absa_spacy.ml.backends.base import EncoderModel
from absa_spacy.ml.backends.exported import ExportedModel
from absa_spacy.pipeline.lookup import find_pipe
from absa_spacy.pipeline.tagger.inputs import build_window_arrays
from absa_spacy.text.windows import make_batch_windows

from .timing import Job


def get_model(nlp: Language) -> EncoderModel:
    """Return the model of the aspect component in `nlp`."""
    return find_pipe(nlp).model


def make_pipe_job(
    nlp: Language, texts: Sequence[str], attributes: Sequence[str] = ("aspects", "aspect_categories")
) -> Job:
    """Return a job that runs `nlp.pipe` on `texts`, and reads the extension `attributes` of every Doc."""

    def run_pipe() -> None:
        for doc in nlp.pipe(texts):
            for attribute in attributes:
                doc._.get(attribute)

    return run_pipe


def make_encoder_job(nlp: Language, batches: list[Arrays]) -> Job:
    """Return a job that runs only the encoder of the exported pipeline `nlp` on `batches`, on every core."""
    model = cast(ExportedModel, get_model(nlp))

    def run_encoder() -> None:
        with ThreadPoolExecutor(2 * count_usable_cores()) as executor:  # keeps the encoder's queue filled
            list(executor.map(lambda batch: model.encode(batch["ids"], batch["lengths"]).shape, batches))

    return run_encoder


def build_encoder_batches(nlp: Language, texts: Sequence[str]) -> list[Arrays]:
    """Return the inputs of the encoder of `nlp` for `texts`, with all their windows grouped by length."""
    model = get_model(nlp)
    windows = make_batch_windows(texts, model.wordpieces)
    groups = model.group_rows([len(window.ids) + 2 for window in windows])
    return [build_window_arrays([windows[index] for index in group], model.wordpieces) for group in groups]


def count_wordpieces(batches: list[Arrays]) -> int:
    """Return the number of wordpieces in `batches`, without padding."""
    return sum(int(batch["lengths"].sum()) for batch in batches)
