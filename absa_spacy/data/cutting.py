"""Removes sentences from a labelled Doc."""

from dataclasses import replace

from spacy.tokens import Doc

from .. import storage
from ..core.annotation import Offsets
from .docbins import make_doc
from .records import Record


def cut_sentences(doc: Doc, cuts: list[Offsets]) -> Doc | None:
    """Return `doc` without the spans `cuts` and their labels, or None if no valid Doc remains."""
    gold = storage.read(doc)
    if gold.mentions:  # an implicit category does not say which sentence it came from
        return None
    text, tokens = "", []
    new_offsets: dict[int, int] = {}
    for token in doc:
        start, end = token.idx, token.idx + len(token)
        if not any(start < cut_end and cut_start < end for cut_start, cut_end in cuts):
            tokens.append((len(text), len(text) + len(token)))
            new_offsets.update(zip(range(start, end), range(*tokens[-1]), strict=True))
            text += token.text_with_ws

    def shift_spans(spans: list[Offsets]) -> list[Offsets]:
        return [
            (new_offsets[start], new_offsets[end - 1] + 1)
            for start, end in spans
            if {start, end - 1} <= new_offsets.keys()
        ]

    if gold.terms:
        gold.terms = [
            replace(term, start=start, end=end, opinions=shift_spans(term.opinions))
            for term in gold.terms
            for start, end in shift_spans([(term.start, term.end)])
        ]
    if gold.opinions:
        gold.opinions = [
            replace(opinion, start=start, end=end)
            for opinion in gold.opinions
            for start, end in shift_spans([opinion.offsets])
        ]
    return make_doc(Record(text, gold, tokens)) if tokens else None
