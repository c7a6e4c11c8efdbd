"""The span extractor as a spaCy component."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from spacy.tokens import Doc

from ...core.annotation import Annotation, CategoryMention, Term, aggregate_polarities
from ...core.arrays import Arrays
from ...core.errors import AbsaError
from ...text.windows import Window, WordRange, make_windows
from ..base import AspectPipe
from ..categories.names import Category
from ..gold import GoldWindow
from ..prediction import WindowPrediction
from .inputs import EncoderInput, build_input_arrays
from .loop import Extraction, IterationCallback, classify_spans, run_mask_loop
from .targets import (
    TrainingInstance,
    build_target_arrays,
    generate_masked_instances,
    list_category_targets,
    list_term_targets,
    sample_negative_categories,
)

_TASK_LAYERS = {"terms": "terms", "categories": "mentions"}  # the Annotation field that each task learns
_OTHER_ENTITY_PROBABILITY = 0.15  # the paper repeats every row with the wrong entity, at twice the cost


class SpanExtractor(AspectPipe):
    """Extracts the spans of a premise, which is the reviewed entity or a category, with the mask loop."""

    def get_network_labels(self) -> list[str]:
        return self.model.options["labels"]

    @property
    def entailment_threshold(self) -> float:
        """The minimum entailment probability at which a sentence discusses a category."""
        return self.cfg.get("entailment_threshold", 0.5)

    @property
    def predicts_categories(self) -> bool:
        return "categories" in self.model.options["tasks"]

    def extract_spans(
        self,
        windows: Sequence[Window],
        premise: str,
        min_entailment: float = 0.0,
        on_iteration: IterationCallback | None = None,
    ) -> list[Extraction]:
        """Return an Extraction for each of `windows` and `premise`. See `run_mask_loop` for the options."""
        return run_mask_loop(self.model, self._build_rows(windows, [premise]), min_entailment, on_iteration)

    def predict_windows(self, docs: Sequence[Doc], windows: list[Window]) -> list[WindowPrediction]:
        options, categories = self.model.options, self.categories
        has_term_task = "terms" in options["tasks"]
        if has_term_task:
            predictions = [WindowPrediction(x.terms) for x in self.extract_spans(windows, options["entity"])]
        else:
            predictions = [WindowPrediction() for _ in windows]
        rows = self._build_rows(windows, [category.query_text for category in categories])
        extractions = iter(run_mask_loop(self.model, rows, self.entailment_threshold))
        for window, prediction in zip(windows, predictions, strict=True):
            pairs = [(category.name, next(extractions)) for category in categories]
            for name, extraction in sorted(pairs, key=lambda pair: -pair[1].entailment):
                if extraction.entailment >= self.entailment_threshold:
                    _add_category(prediction, window, name, extraction, adds_terms=not has_term_task)
            confident_terms = (term for term in prediction.terms if term.confidence >= self.threshold)
            prediction.terms = sorted(confident_terms, key=lambda term: term.start)
        return predictions

    def classify_spans(
        self, docs: Sequence[Doc], windows: list[Window], spans: list[list[WordRange]]
    ) -> list[list[Term]]:
        return classify_spans(self.model, self._build_rows(windows, [self.model.options["entity"]]), spans)

    def classify_categories(self, queries: Sequence[tuple[str, Category]]) -> list[str]:
        """Return a polarity for each of `queries`, pairs of a text and a category that it discusses.

        If no sentence entails the category, the sentence with the highest entailment gives the polarity.
        """
        rows_by_query = [
            self._build_rows(make_windows(text, self.model.wordpieces), [category.query_text])
            for text, category in queries
        ]
        all_rows = list(chain.from_iterable(rows_by_query))
        all_extractions = iter(run_mask_loop(self.model, all_rows, self.entailment_threshold))
        predictions = []
        for rows in rows_by_query:
            extractions = [next(all_extractions) for _ in rows]
            polarities = [
                polarity
                for extraction in extractions
                if extraction.entailment >= self.entailment_threshold
                for polarity in [term.polarity for term in extraction.terms] or [extraction.polarity]
            ]
            most_entailed = max(extractions, key=lambda extraction: extraction.entailment)
            predictions.append(aggregate_polarities(polarities or [most_entailed.polarity]))
        return predictions

    def _build_rows(self, windows: Sequence[Window], premises: Sequence[str]) -> list[EncoderInput]:
        premise_ids = [self.model.wordpieces.encode(premise).ids for premise in premises]
        return [EncoderInput(window, ids) for window in windows for ids in premise_ids]

    def build_network_options(self, gold: list[Annotation], labels: list[str]) -> dict[str, object]:
        options = self.model.attrs["options"]
        for task in options["tasks"]:
            if task not in _TASK_LAYERS:
                raise AbsaError(f'Unknown task {task!r}. The tasks are "terms" and "categories".')
            if not any(getattr(entry, _TASK_LAYERS[task]) for entry in gold):
                raise AbsaError(
                    f"This data has no {task}. Remove {task!r} from `tasks`, or choose other data."
                )
        counts = Counter(mention.category for entry in gold for mention in entry.mentions or ())
        if "categories" in options["tasks"] and not self.categories:
            self.categories = sorted(counts)
        return options | {"labels": labels, "category_counts": dict(counts)}

    def build_training_arrays(self, docs: Sequence[Doc], gold: list[GoldWindow]) -> Arrays | None:
        options = self.model.options
        instances = [instance for window in gold for instance in self._generate_instances(window)]
        if not instances:
            return None
        inputs = build_input_arrays([instance.row for instance in instances], self.model.wordpieces)
        return inputs | build_target_arrays(instances, options["labels"], options["loop"])

    def _generate_instances(self, gold: GoldWindow) -> Iterator[TrainingInstance]:
        options, labels = self.model.options, gold.labels
        if "terms" in options["tasks"] and labels.terms is not None and labels.complete:
            is_entailed = random.random() >= _OTHER_ENTITY_PROBABILITY
            (row,) = self._build_rows([gold.window], [options["entity" if is_entailed else "other_entity"]])
            targets = list_term_targets(gold, labels.terms)
            yield from generate_masked_instances(row, targets, is_entailed, options["loop"])
        if "categories" in options["tasks"] and labels.mentions is not None:
            categories = {category.name: category for category in self.categories}
            present = {mention.category for mention in labels.mentions}
            negatives = sample_negative_categories(present, options["category_counts"], options["negatives"])
            for name in sorted(present) + negatives:
                (row,) = self._build_rows([gold.window], [categories.get(name, Category(name)).query_text])
                if name in present:
                    targets = list_category_targets(gold, name)
                    yield from generate_masked_instances(row, targets, True, options["loop"])
                else:
                    yield TrainingInstance(row, is_entailed=False, targets=None)


def _add_category(
    prediction: WindowPrediction, window: Window, name: str, extraction: Extraction, *, adds_terms: bool
) -> None:
    """Add the mentions of the category `name` to `prediction`. A term keeps the first category it gets."""
    confidence = extraction.entailment
    if not extraction.terms:
        mention = CategoryMention(*window.owned_range, name, extraction.polarity, confidence, implicit=True)
        prediction.mentions.append(mention)
    for span in extraction.terms:
        prediction.mentions.append(CategoryMention(span.start, span.end, name, span.polarity, confidence))
        overlapping = [term for term in prediction.terms if term.start < span.end and span.start < term.end]
        for term in overlapping:
            term.category = term.category or name
        if adds_terms and not overlapping:
            prediction.terms.append(replace(span, category=name))
