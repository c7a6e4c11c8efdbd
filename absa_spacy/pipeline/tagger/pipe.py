"""The tagger as a spaCy component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import batched

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...core.annotation import Annotation, Term
from ...core.arrays import Array, Arrays
from ...core.errors import AbsaError
from ...ml.backends.base import EncoderModel
from ...ml.heads import Heads
from ...text.windows import Window, WordRange
from ..base import AspectPipe
from ..categories.names import Category
from ..categories.sampling import CategorySampler
from ..gold import GoldWindow
from ..prediction import WindowPrediction
from ..scorer import Scorer, score_examples
from ..settings import PipeSettings
from .calibration import OPINIONS, Calibration
from .decoding import Decoder
from .inputs import build_name_arrays, build_syntax_arrays, build_window_arrays
from .scores import BatchScores, resolve_scope
from .targets import build_category_arrays, build_target_arrays
from .word_states import WORD_STATES_KEY, store_word_states

_NAMES_PER_BATCH = 32
_MAX_CACHED_CATEGORY_LISTS = 64  # a server alternates between its clients' lists


class Tagger(AspectPipe):
    """Scores every word in one encoder pass. `keep_word_states` stores the input of `pool_word_states`."""

    keep_word_states = False

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: EncoderModel,
        settings: PipeSettings,
        *,
        scorer: Scorer | None = score_examples,
        reword_categories: bool = False,
    ) -> None:
        """See `AspectPipe`. With `reword_categories`, training also uses paraphrases of category names."""
        super().__init__(nlp, name, model, settings, scorer=scorer)
        self.category_sampler = CategorySampler(reword_categories)
        self._heads: Heads | None = None
        self._name_vectors: dict[tuple[Category, ...], Array] = {}

    def finalize_loading(self) -> None:
        self._heads, self._name_vectors = None, {}
        super().finalize_loading()

    @property
    def heads(self) -> Heads:
        """The layout of the loaded network's output."""
        self._heads = self._heads or Heads(**self.model.options["heads"])
        return self._heads

    @property
    def calibration(self) -> Calibration:
        """The decoder's fitted parameters."""
        return Calibration(**self.cfg.get("calibration", {}))

    def get_default_threshold(self) -> float:
        scope = resolve_scope(self.scope, self.heads) if self._has_weights else self.scope
        return self.calibration.get_threshold(scope)

    def get_network_labels(self) -> list[str]:
        return self.heads.labels

    @property
    def predicts_categories(self) -> bool:
        return self.heads.categories

    def predict_windows(self, docs: Sequence[Doc], windows: list[Window]) -> Iterator[WindowPrediction]:
        threshold, keeps_states = self.threshold, self.keep_word_states
        for doc in docs if keeps_states else ():
            doc.user_data[WORD_STATES_KEY] = []

        def decode_batch(_: list[int], decoder: Decoder) -> list[WindowPrediction]:
            if keeps_states:
                store_word_states(docs, decoder.scores)
            return decoder.predict_windows(threshold)

        return _decode_in_order(self.start_decoders(docs, windows), decode_batch)

    def classify_spans(
        self, docs: Sequence[Doc], windows: list[Window], spans: list[list[WordRange]]
    ) -> list[list[Term]]:
        def decode_batch(indices: list[int], decoder: Decoder) -> list[list[Term]]:
            return decoder.classify_spans([spans[index] for index in indices])

        return list(_decode_in_order(self.start_decoders(docs, windows), decode_batch))

    def start_decoders(
        self, docs: Sequence[Doc], windows: list[Window]
    ) -> Iterator[tuple[list[int], Decoder]]:
        """Start the network, and yield the indices of each batch's windows with a decoder of its scores."""
        categories, calibration, heads = self.categories, self.calibration, self.heads
        extra_inputs = {"name_vectors": self._get_category_vectors(categories)} if categories else {}
        if self.keep_word_states:
            extra_inputs["keep_states"] = np.ones(1)
        # A threshold that the user sets also applies to opinions with no term.
        opinion_threshold = self.cfg.get("threshold", calibration.get_threshold(OPINIONS))
        settings = (calibration, self.scope, [category.name for category in categories], opinion_threshold)
        groups = self.model.group_rows([len(window.ids) + 2 for window in windows])
        batches = [[windows[index] for index in group] for group in groups]
        outputs = self.model.predict_all(self._build_inputs(docs, batch) | extra_inputs for batch in batches)
        return (
            (group, Decoder(BatchScores(heads, batch, output), *settings))
            for group, batch, output in zip(groups, batches, outputs, strict=True)
        )

    def encode_names(self, texts: Sequence[str]) -> Array:
        """Return a vector for each of `texts`. Its product with a word's state is their category logit."""
        wordpieces = self.model.wordpieces
        by_length: dict[int, list[int]] = {}  # with no padding, no name's vector depends on the others
        for index, text in enumerate(texts):
            by_length.setdefault(len(wordpieces.encode(text)), []).append(index)
        groups = [
            group
            for indices in by_length.values()
            for group in batched(indices, _NAMES_PER_BATCH, strict=False)
        ]
        batches = (build_name_arrays([texts[index] for index in group], wordpieces) for group in groups)
        vectors = np.concatenate([output["name_vectors"] for output in self.model.predict_all(batches)])
        return vectors[np.argsort(np.concatenate(groups))]

    def _get_category_vectors(self, categories: list[Category]) -> Array:
        if (vectors := self._name_vectors.get(key := tuple(categories))) is None:
            vectors = self.encode_names([category.query_text for category in categories])
            self._name_vectors = dict(
                [*self._name_vectors.items(), (key, vectors)][-_MAX_CACHED_CATEGORY_LISTS:]
            )
        return vectors

    def _build_inputs(self, docs: Sequence[Doc], windows: list[Window]) -> Arrays:
        inputs = build_window_arrays(windows, self.model.wordpieces)
        blocks = self.model.options["blocks"]
        if blocks["iia"] or blocks["gcn_layers"]:
            inputs |= build_syntax_arrays(windows, docs, needs_arcs=blocks["gcn_layers"] > 0)
        return inputs

    def build_network_options(self, gold: list[Annotation], labels: list[str]) -> dict[str, object]:
        heads, blocks = self.model.attrs["heads"], self.model.attrs["blocks"]
        if all(entry.terms is None for entry in gold):
            raise AbsaError("The tagger learns terms, and this data has none. Choose a data set with terms.")
        for layer, attribute in (("opinions", "opinions"), ("categories", "mentions")):
            if heads[layer] and all(getattr(entry, attribute) is None for entry in gold):
                raise AbsaError(f"This data has no {layer}. Set {layer} = false, or choose other data.")
        scopes = sorted({entry.scope for entry in gold if entry.scope and entry.terms is not None}) or ["all"]
        return {"heads": {"labels": labels, "scopes": scopes, **heads}, "blocks": blocks}

    def build_training_arrays(self, docs: Sequence[Doc], gold: list[GoldWindow]) -> Arrays:
        self._name_vectors = {}
        batch = self._build_inputs(docs, [entry.window for entry in gold])
        batch |= build_target_arrays(gold, self.heads)
        if self.heads.categories:
            queries = self.category_sampler.sample_queries(
                [(entry.window.text, entry.labels) for entry in gold], self.categories
            )
            if queries:
                batch |= build_name_arrays([query.query_text for query in queries], self.model.wordpieces)
                batch |= build_category_arrays(gold, queries, self.heads)
        return batch


def _decode_in_order[T](
    decoders: Iterable[tuple[list[int], Decoder]], decode: Callable[[list[int], Decoder], list[T]]
) -> Iterator[T]:
    """Yield one result a window. Nothing is decoded until the first result is requested."""
    results: dict[int, T] = {}
    for indices, decoder in decoders:
        results.update(zip(indices, decode(indices, decoder), strict=True))
    yield from map(results.pop, range(len(results)))
