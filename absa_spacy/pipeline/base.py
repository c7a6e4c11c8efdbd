"""The base class of the tagger and the span extractor: batching, storage, scoring and the training step."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Span
from spacy.training import Example, validate_examples, validate_get_examples
from thinc.api import Optimizer

from .. import storage
from ..core.annotation import Annotation, Term
from ..core.arrays import Arrays
from ..core.errors import AbsaError
from ..core.results import Aspect
from ..core.streams import split_into_batches
from ..ml.backends.base import EncoderModel
from ..text.windows import Window, WordRange, make_batch_windows
from .classification import classify_user_spans
from .extensions import register_extensions
from .gold import GoldWindow, make_gold_windows
from .prediction import WindowPrediction, merge_predictions
from .scorer import Scorer, Scores, score_examples
from .sentence_starts import has_absa_tokenizer, has_sentence_component, set_sentence_starts
from .settings import PipeSettings, PipeSettingsMixin

if TYPE_CHECKING:
    from ..ml.backends.pytorch import TorchModel

_MAX_BATCH_TOKENS = 30_000  # bounds memory when a batch's texts are long
_MIN_READ_AHEAD_TOKENS = 2_000  # a smaller batch is yielded before more of the stream is read


class AspectPipe(PipeSettingsMixin, TrainablePipe):
    """A component that finds aspects, opinions and categories, and stores them in `doc.spans`."""

    model: EncoderModel

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: EncoderModel,
        settings: PipeSettings,
        *,
        scorer: Scorer | None = score_examples,
    ) -> None:
        """Create the component, and register the Doc extensions.

        Args:
            nlp: The pipeline that the component is created for.
            name: The component's name in `nlp`.
            model: The network, which gets its weights from `initialize`, `from_disk` or `from_bytes`.
            settings: The values in the component's config.
            scorer: The function that `score` calls, or None for no scores.
        """
        self.vocab, self.model, self.name, self.scorer = nlp.vocab, model, name, scorer
        self.cfg = {}
        self._nlp = nlp
        self.sets_sentence_starts = False
        self._initialize_settings(settings)
        register_extensions()

    def __setstate__(self, state: tuple[object, ...]) -> None:
        super().__setstate__(state)
        register_extensions()

    def predict_windows(self, docs: Sequence[Doc], windows: list[Window]) -> Iterable[WindowPrediction]:
        """Return a prediction for each of `windows` of `docs`. The model may still be running on return."""
        raise NotImplementedError

    def classify_spans(
        self, docs: Sequence[Doc], windows: list[Window], spans: list[list[WordRange]]
    ) -> list[list[Term]]:
        """Return, for each of `windows` of `docs`, a Term for each of its word ranges in `spans`."""
        raise NotImplementedError

    def build_network_options(self, gold: list[Annotation], labels: list[str]) -> dict[str, object]:
        """Return the options of a network that can learn `gold`, with `labels` as its polarities."""
        raise NotImplementedError

    def get_network_labels(self) -> list[str]:
        """Return the polarities that the loaded network predicts."""
        raise NotImplementedError

    def build_training_arrays(self, docs: Sequence[Doc], gold: list[GoldWindow]) -> Arrays | None:
        """Return the network's inputs and targets for `gold`, or None if it has no target."""
        raise NotImplementedError

    @property
    def labels(self) -> tuple[str, ...]:
        """The polarities that the model predicts. It is empty until the model has weights."""
        return tuple(self.get_network_labels()) if self._has_weights else ()

    @property
    def threads(self) -> int | None:
        """The number of threads that run the encoder. None uses every core available to the process."""
        return self.model.threads

    @threads.setter
    def threads(self, count: int | None) -> None:
        self.model.threads = count

    @property
    def is_trainable(self) -> bool:
        """False for an exported model."""
        return hasattr(self.model, "accumulate_gradients")

    def finalize_loading(self) -> None:
        super().finalize_loading()
        self.sets_sentence_starts = has_absa_tokenizer(self._nlp)

    def __call__(self, doc: Doc) -> Doc:
        """Annotate `doc` in place, and return it."""
        return super().__call__(doc)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Annotate the Docs of `stream` in batches of at most `batch_size`, and yield them in order.

        The encoder runs on one batch while the previous batch is yielded and the next is read.
        """
        batches = _split_docs(stream, batch_size)
        previous: Iterator[Doc] = iter(())
        while True:
            try:
                if not (docs := next(batches, None)):
                    break
                current = self._annotate_lazily(docs)
            except Exception:
                yield from previous  # an error in a later batch must not discard this one
                raise
            yield from previous
            if sum(map(len, docs)) < _MIN_READ_AHEAD_TOKENS:
                yield from current
            previous = current
        yield from previous

    def _annotate_lazily(self, docs: list[Doc]) -> Iterator[Doc]:
        """Start the model now, and wait when the first Doc is requested. Errors go to spaCy's handler."""

        def yield_docs(wait_for_annotations: Callable[[], list[Annotation]]) -> Iterator[Doc]:
            try:
                self.set_annotations(docs, wait_for_annotations())
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

        try:
            return yield_docs(self._start_prediction(docs))
        except Exception as error:
            self.get_error_handler()(self.name, self, docs, error)
            return iter(())

    def predict(self, docs: Iterable[Doc]) -> list[Annotation]:
        """Return an Annotation for each of `docs`, without modifying them."""
        return [annotation for batch in _split_docs(docs) for annotation in self._start_prediction(batch)()]

    def _start_prediction(self, docs: list[Doc]) -> Callable[[], list[Annotation]]:
        """Start the model on `docs`, and return a function that waits for their Annotations."""
        windows = make_batch_windows((doc.text for doc in docs), self.model.wordpieces)
        predictions = self.predict_windows(docs, windows)
        return lambda: merge_predictions(windows, predictions, len(docs))

    def set_annotations(self, docs: Iterable[Doc], annotations: list[Annotation]) -> None:
        """Store `annotations`, the output of `predict`, in `docs`."""
        spans_key = self.spans_key
        is_sentence_source = self.sets_sentence_starts and not has_sentence_component(self._nlp)
        for doc, annotation in zip(docs, annotations, strict=True):
            storage.write(doc, annotation, spans_key)
            # A sourced component keeps its own pipeline's Vocab, so a host's Docs have another.
            if is_sentence_source and doc.vocab is self.vocab:
                set_sentence_starts(doc, annotation)

    def classify(self, spans: Iterable[Span]) -> list[Aspect]:
        """Return an Aspect for each of `spans`, from any Docs. `confidence` is that of the polarity alone."""
        return classify_user_spans(self, list(spans))

    def score(self, examples: Iterable[Example], **kwargs: object) -> Scores:
        """Return the scorer's metrics for `examples`. It gets `kwargs` and `spans_key` as keywords."""
        return super().score(examples, **{"spans_key": self.spans_key} | kwargs)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
    ) -> None:
        """Build a network for the training data. An exported model is left unchanged.

        Args:
            get_examples: A function that returns the training examples.
            nlp: Unused. spaCy passes it to every component.
            labels: The polarities to predict, by default those in the data. A term with another polarity
                is used to train span extraction only.
        """
        if not self.is_trainable:
            return
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        references = (example.reference for example in get_examples())
        gold = [storage.read(doc, storage.find_spans_key(doc, self.spans_key)) for doc in references]
        polarities = {
            item.polarity for entry in gold for item in (*(entry.terms or ()), *(entry.mentions or ()))
        }
        if not polarities:
            raise AbsaError(
                f'The training data has no aspects. Put them in doc.spans["{self.spans_key}"], labelled by '
                "polarity, or make the DocBin with `absa convert`."
            )
        self.build_network(gold, list(labels or sorted(polarities)))

    def build_network(self, gold: list[Annotation], labels: list[str]) -> None:
        """Build an untrained network for `gold` and the polarities `labels`."""
        cast("TorchModel", self.model).build_network(self.build_network_options(gold, labels))
        self.finalize_loading()

    def make_training_batch(self, examples: Sequence[Example]) -> Arrays | None:
        """Return the network's inputs and targets for `examples`, or None if they have no target."""
        gold = [
            window
            for index, example in enumerate(examples)
            for window in make_gold_windows(example.reference, self.model.wordpieces, index, self.spans_key)
        ]
        return self.build_training_arrays([example.predicted for example in examples], gold) if gold else None

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Train on one batch, and return `losses`.

        Args:
            examples: The batch.
            drop: The dropout rate.
            sgd: The optimizer to step. With None, gradients accumulate until `finish_update`.
            losses: A dict to add the batch's loss to, under the component's name.
        """
        losses = {} if losses is None else losses
        if not self.is_trainable:
            warnings.warn(
                f"{self.name} is exported, so update does not train it. Use `absa adapt`.", stacklevel=2
            )
            return losses
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        losses.setdefault(self.name, 0.0)
        if batch := self.make_training_batch(examples):
            losses[self.name] += cast("TorchModel", self.model).accumulate_gradients(batch, drop)
            if sgd not in (None, False):
                self.finish_update(sgd)
        return losses

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """Load the weights and settings from the directory `path`, except the fields in `exclude`."""
        super().from_disk(path, exclude=exclude)
        self.finalize_loading()
        return self

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """Load the weights and settings from `bytes_data`, except the fields in `exclude`."""
        super().from_bytes(bytes_data, exclude=exclude)
        self.finalize_loading()
        return self


def _split_docs(stream: Iterable[Doc], batch_size: int | None = None) -> Iterator[list[Doc]]:
    return split_into_batches(stream, len, max_items=batch_size, max_size=_MAX_BATCH_TOKENS)
