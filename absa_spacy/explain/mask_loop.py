"""Figures for the span extractor: one heat map for each round of its mask loop."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import TYPE_CHECKING, cast

import numpy as np
from spacy.tokens import Doc

from ..core.arrays import Array
from ..core.probabilities import sigmoid, softmax
from ..pipeline.getters import get_aspect_categories
from ..pipeline.span_extractor.loop import LoopIteration
from ..pipeline.span_extractor.pipe import SpanExtractor
from ..text.windows import Window
from .attention import Attention, record_attention
from .figures import HeatMap, HeatMapRow, list_words

if TYPE_CHECKING:
    from ..ml.backends.pytorch import TorchModel

_PREFIX_COLUMN_COUNT = 3  # [CLS], the premise and [SEP]


def build_mask_loop_figures(pipe: SpanExtractor, doc: Doc, window: Window) -> Iterator[HeatMap]:
    """Yield the rounds for terms, then those for each category that occurs in `doc`.

    Args:
        pipe: The component that annotated `doc`.
        doc: The annotated text.
        window: The sentence of `doc` to run the loop on.
    """
    if "terms" in pipe.model.options["tasks"]:
        yield from _record_rounds(pipe, window, pipe.model.options["entity"], 0.0)
    found_names = {category.name for category in get_aspect_categories(doc, pipe.spans_key)}
    for category in pipe.categories:
        if category.name in found_names:
            yield from _record_rounds(pipe, window, category.query_text, pipe.entailment_threshold)


def _record_rounds(pipe: SpanExtractor, window: Window, premise: str, min_entailment: float) -> list[HeatMap]:
    heat_maps: list[HeatMap] = []
    cross_attention = cast(Attention | None, cast("TorchModel", pipe.model).network.cross_attention)
    with record_attention(cross_attention) if cross_attention else nullcontext() as compute_weights:

        def add_heat_map(iteration: LoopIteration) -> None:
            title = f"Premise “{premise}”, round {len(heat_maps) + 1}"
            # Only a category has min_entailment > 0. One that reaches it with no span is implicit.
            is_implicit = not (heat_maps or iteration.terms) and 0 < min_entailment <= iteration.entailment
            weights = compute_weights() if compute_weights else None
            rows = _build_rows(iteration, pipe.model.options["loop"], weights, is_implicit)
            note = "" if heat_maps else f"Entailment {iteration.entailment:.0%}. "
            note += _describe_outcome(iteration, pipe, min_entailment, is_implicit)
            heat_maps.append(HeatMap(title, note, _list_columns(iteration, premise), rows))

        pipe.extract_spans([window], premise, min_entailment, add_heat_map)
    return heat_maps


def _list_columns(iteration: LoopIteration, premise: str) -> list[str]:
    words = list_words(iteration.row.window)
    for first, stop in iteration.row.masked:
        words[first:stop] = ["[MASK]"] * (stop - first)
    return ["[CLS]", premise, "[SEP]", *words, "[SEP]"]


def _build_rows(
    iteration: LoopIteration, has_loop: bool, attention_weights: Array | None, is_implicit: bool
) -> list[HeatMapRow]:
    """Return the boundary and attention rows. The wordpieces of a word, and of the premise, are summed."""
    row = iteration.row
    first_positions = [row.get_piece_range((word, word + 1))[0] for word in range(len(row.window.starts))]
    column_starts = [0, 1, first_positions[0] - 1, *first_positions, len(row) - 1]
    word_ranges = [row.window.get_word_range(term.start, term.end) for term in iteration.terms]
    boundaries = {"start": [first for first, _ in word_ranges], "end": [stop - 1 for _, stop in word_ranges]}
    rows = []
    for boundary, word_indices in boundaries.items():
        logits = iteration.scores[f"{boundary}_logits"]
        # Without the loop, each wordpiece has its own sigmoid and the logit of [CLS] is unused.
        probabilities = softmax(logits) if has_loop else np.pad(sigmoid(logits[1:]), (1, 0))
        marked_columns = [_PREFIX_COLUMN_COUNT + index for index in word_indices]
        rows.append(HeatMapRow(boundary, np.add.reduceat(probabilities, column_starts), marked_columns))
    if attention_weights is not None:
        queries = [("[CLS]", 0)] if is_implicit else []
        queries += [
            (f"“{row.window.text[term.start : term.end]}”", row.get_piece_range(word_range)[0])
            for term, word_range in zip(iteration.terms, word_ranges, strict=True)
        ]
        rows += [
            HeatMapRow(f"cross-attention of {name}", np.add.reduceat(attention_weights[index], column_starts))
            for name, index in queries
        ]
    return rows


def _describe_outcome(
    iteration: LoopIteration, pipe: SpanExtractor, min_entailment: float, is_implicit: bool
) -> str:
    polarities = softmax(iteration.scores["polarity"])
    if is_implicit:
        return f"No span names it, so it is implicit, and {pipe.labels[polarities[0].argmax()]}."
    if iteration.entailment < min_entailment:
        return f"That is below {min_entailment:.0%}, so no span is extracted."
    if not iteration.terms:
        return "No span is left, so this is the last round."
    row, descriptions = iteration.row, []
    for term in iteration.terms:
        polarity_probability = polarities[
            row.get_piece_range(row.window.get_word_range(term.start, term.end))[0]
        ].max()
        descriptions.append(
            f"“{row.window.text[term.start : term.end]}” as {term.polarity}: "
            f"span {term.confidence / polarity_probability:.0%} × polarity {polarity_probability:.0%} "
            f"= confidence {term.confidence:.0%}"
            + (", below the threshold" if term.confidence < pipe.threshold else "")
        )
    return (
        f"Extracts {'; '.join(descriptions)}. "
        "A span's probability is the geometric mean of its start and end probabilities."
    )
