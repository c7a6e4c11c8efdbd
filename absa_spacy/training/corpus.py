"""The readers, the batcher and the callback that the configs name."""

import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from spacy import registry
from spacy.language import Language
from spacy.training import Example

from ..core.errors import AbsaError
from ..data.docbins import load_docs
from ..storage import DETAILS_KEY
from .batches import plan_batches

type Reader = Callable[[Language], Iterable[Example]]


@registry.readers("absa.Corpus.v1")
def make_corpus(path: str | None) -> Reader:
    """A DocBin, parsed once by the pipeline's frozen components and not again on each epoch."""

    def read_examples(nlp: Language) -> Iterator[Example]:
        if path is None:
            raise AbsaError("Name the data with --paths.train and --paths.dev.")
        references = load_docs(Path(path))
        trained_names = [
            name for name in nlp.pipe_names if name not in nlp.config["training"]["frozen_components"]
        ]
        for doc, reference in zip(
            nlp.pipe((doc.text for doc in references), disable=trained_names), references, strict=True
        ):
            doc.tensor = doc.tensor[:0]  # spaCy copies the Doc on every step
            yield Example(doc, reference)

    return read_examples


@registry.batchers("absa.batch_by_source.v1")
def make_batcher(words: int) -> Callable[[Iterable[Example]], list[list[Example]]]:
    """Batches of about `words` words, of like length to save padding. Each data set with categories has
    batches of its own, so that few names are encoded for a batch."""

    rng = random.Random(random.getrandbits(64))
    return lambda examples: plan_batches(examples, _get_category_source, len, words, rng)


def _get_category_source(example: Example) -> str:
    details = example.reference.spans.get(DETAILS_KEY)
    return details.attrs["source"] if details is not None and details.attrs.get("has_categories") else ""


@registry.callbacks("absa.evaluate_in_bfloat16.v1")
def make_bfloat16_callback() -> Callable[[Language, dict[str, int]], None]:
    """For `[training.before_update]`: score the dev data in the training steps' precision, which is up to
    three times quicker. The saved pipeline predicts in float32."""

    def before_update(nlp: Language, progress: dict[str, int]) -> None:
        for _, pipe in nlp.pipeline:
            if hasattr(model := getattr(pipe, "model", None), "predicts_in_bfloat16"):
                model.predicts_in_bfloat16 = True  # type: ignore[union-attr]

    return before_update
