"""The mask loop: extract a span, mask it and encode again, until `[CLS]` is predicted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ...core.annotation import Term
from ...core.arrays import Array, Arrays
from ...core.probabilities import sigmoid, softmax
from ...ml.backends.base import EncoderModel
from ...text.windows import WordRange
from .inputs import EncoderInput, PieceRange, build_input_arrays, build_span_arrays


@dataclass(slots=True)
class Extraction:
    """The loop's result for one window and one premise."""

    entailment: float = 0.0
    polarity: str = ""  # of the window's first span or, if it has none, of the implicit aspect
    terms: list[Term] = field(default_factory=list)
    pass_count: int = 0


@dataclass(frozen=True, slots=True)
class LoopIteration:
    """One encoder pass over one row, and the terms that it extracted."""

    row: EncoderInput
    scores: Arrays
    entailment: float  # from the row's first pass
    terms: list[Term]


class _ScoredSpan(NamedTuple):
    start: int
    end: int
    probability: float


type IterationCallback = Callable[[LoopIteration], None]


def run_mask_loop(
    model: EncoderModel,
    rows: Sequence[EncoderInput],
    min_entailment: float = 0.0,
    on_iteration: IterationCallback | None = None,
) -> list[Extraction]:
    """Return an Extraction for each of `rows`.

    Each iteration batches all pending rows. A row stays pending only by masking a word, so the loop ends.

    Args:
        model: The span extractor's network.
        rows: The inputs, with no word masked.
        min_entailment: No span is extracted from a row whose entailment probability is lower.
        on_iteration: A function to call after each pass over a row.
    """
    labels, has_loop = model.options["labels"], model.options["loop"]
    extractions = [Extraction() for _ in rows]
    pending_rows = dict(enumerate(rows))
    while pending_rows:
        batch, pending_rows = list(pending_rows.items()), {}
        for batch_index, scores in _predict_rows(model, [row for _, row in batch]):
            row_index, row = batch[batch_index]
            extraction = extractions[row_index]
            spans = _decode_best_span(scores) if has_loop else _decode_all_spans(scores)
            polarities = softmax(scores["polarity"])
            if not extraction.pass_count:
                extraction.entailment = float(sigmoid(scores["entailment"]))
                extraction.polarity = labels[polarities[spans[0].start if spans else 0].argmax()]
            extraction.pass_count += 1
            new_terms = []
            for start, end, probability in spans if extraction.entailment >= min_entailment else ():
                word_range = row.get_word_range(start, end)
                new_terms.append(_make_term(row, word_range, polarities[start], labels, probability))
                if has_loop:
                    pending_rows[row_index] = replace(row, masked=(*row.masked, word_range))
            extraction.terms += new_terms
            if on_iteration:
                on_iteration(LoopIteration(row, scores, extraction.entailment, new_terms))
    for extraction in extractions:
        extraction.terms.sort(key=lambda term: term.start)
    return extractions


def classify_spans(
    model: EncoderModel, rows: Sequence[EncoderInput], spans: Sequence[list[WordRange]]
) -> list[list[Term]]:
    """Return, for each of `rows`, a Term for each of its word ranges in `spans`, from one pass of `model`."""
    piece_ranges = [list(map(row.get_piece_range, ranges)) for row, ranges in zip(rows, spans, strict=True)]
    terms: list[list[Term]] = [[] for _ in rows]
    for index, scores in _predict_rows(model, rows, piece_ranges):
        for word_range, polarity in zip(spans[index], softmax(scores["polarity"]), strict=False):
            terms[index].append(_make_term(rows[index], word_range, polarity, model.options["labels"], 1.0))
    return terms


def _predict_rows(
    model: EncoderModel, rows: Sequence[EncoderInput], spans: Sequence[list[PieceRange]] = ()
) -> Iterator[tuple[int, Arrays]]:
    """Yield the index and the scores of each of `rows`, in batch order."""
    for group in model.group_rows([len(row) for row in rows]):
        inputs = build_input_arrays([rows[index] for index in group], model.wordpieces)
        if spans:
            inputs |= build_span_arrays([spans[index] for index in group])
        outputs = model.predict(inputs)
        for batch_index, row_index in enumerate(group):
            yield row_index, {name: scores[batch_index] for name, scores in outputs.items()}


def _make_term(
    row: EncoderInput, word_range: WordRange, polarities: Array, labels: list[str], span_probability: float
) -> Term:
    confidence = span_probability * float(polarities.max())
    return Term(*row.window.get_offsets(*word_range), labels[polarities.argmax()], confidence)


def _decode_best_span(scores: Arrays) -> list[_ScoredSpan]:
    """Return the most probable span, or no span if that is `[CLS]`."""
    ends = scores["ends"].astype(int)
    joint = softmax(scores["start_logits"]) * softmax(scores["end_logits"])[ends]
    start = int(joint.argmax())
    return [_ScoredSpan(start, int(ends[start]), float(joint[start]) ** 0.5)] if start else []


def _decode_all_spans(scores: Arrays) -> list[_ScoredSpan]:
    """Return the disjoint spans with a probability above 0.5, for the ablation without the loop."""
    ends = scores["ends"].astype(int)
    joint = np.sqrt(sigmoid(scores["start_logits"]) * sigmoid(scores["end_logits"])[ends])
    spans: list[_ScoredSpan] = []
    for start in np.argsort(-joint).tolist():
        end = int(ends[start])
        if start and joint[start] > 0.5 and all(end < span.start or span.end < start for span in spans):
            spans.append(_ScoredSpan(start, end, float(joint[start])))
    return spans
