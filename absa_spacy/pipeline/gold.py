"""Splits a Doc's gold labels by window."""

from dataclasses import dataclass, replace

from spacy.tokens import Doc

from .. import storage
from ..core.annotation import Annotation, Offsets
from ..text.windows import Window, WordRange, make_windows
from ..text.wordpieces import Wordpieces


@dataclass(slots=True)
class GoldWindow:
    """A window, and the labels inside it. Their offsets index the whole Doc."""

    window: Window
    labels: Annotation

    def get_word_range(self, offsets: Offsets) -> WordRange:
        """Return the window's words that overlap the characters `offsets`."""
        return self.window.get_word_range(*offsets)


def make_gold_windows(
    reference: Doc, wordpieces: Wordpieces, doc_index: int, spans_key: str | None = None
) -> list[GoldWindow]:
    """Return the windows of `reference` with their labels. No sentence boundary splits a term or a mention.

    Args:
        reference: A Doc with gold labels.
        wordpieces: The encoder's tokenizer.
        doc_index: The index of `reference` in its batch.
        spans_key: The preferred span group of the terms. See `storage.find_spans_key`.
    """
    labels, text = storage.read(reference, storage.find_spans_key(reference, spans_key)), reference.text
    spans = [(item.start, item.end) for item in (*(labels.terms or ()), *(labels.mentions or ()))]
    return [
        GoldWindow(window, _select_window_labels(labels, window))
        for window in make_windows(text, wordpieces, doc_index, spans)
    ]


def _select_window_labels(labels: Annotation, window: Window) -> Annotation:
    def contains_span(start: int, end: int) -> bool:
        first, stop = window.get_word_range(start, end)
        return first < stop and window.starts[0] <= start and end <= window.ends[-1]

    selected = replace(labels)
    if labels.terms is not None:
        selected.terms = [
            replace(term, opinions=[opinion for opinion in term.opinions if contains_span(*opinion)])
            for term in labels.terms
            if contains_span(term.start, term.end)
        ]
    if labels.opinions is not None:
        selected.opinions = [opinion for opinion in labels.opinions if contains_span(*opinion.offsets)]
    if labels.mentions is not None:
        selected.mentions = [
            mention
            for mention in labels.mentions
            if contains_span(mention.start, mention.end)
            or (mention.implicit and mention.start < window.ends[-1] and window.starts[0] < mention.end)
        ]
    sentences = [x for x in labels.sentences or () if x.start < window.ends[-1] and window.starts[0] < x.end]
    selected.sentences = sentences or None
    return selected
