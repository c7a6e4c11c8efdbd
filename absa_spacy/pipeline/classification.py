"""Classifies the polarity of Spans that the user supplies."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from spacy.tokens import Doc, Span

from ..core.annotation import Term
from ..core.doc_reference import DocReference
from ..core.errors import AbsaError
from ..core.results import Aspect
from ..text.windows import Window, WordRange, make_windows
from .getters import make_aspect

if TYPE_CHECKING:
    from .base import AspectPipe


def classify_user_spans(pipe: AspectPipe, spans: list[Span]) -> list[Aspect]:
    """Return an Aspect for each of `spans`, with the polarity that `pipe` predicts for it."""
    indices_by_doc = _group_by_doc(spans)
    docs = list(indices_by_doc)
    texts = {doc: doc.text for doc in docs}
    windows: list[Window] = []
    queries: list[dict[int, WordRange]] = []  # for each window, the words of each span, by the span's index
    for doc_index, doc in enumerate(docs):
        doc_windows = make_windows(texts[doc], pipe.model.wordpieces, doc_index)
        doc_queries: defaultdict[int, dict[int, WordRange]] = defaultdict(dict)
        for span_index in indices_by_doc[doc]:
            for window_index, word_range in _find_word_ranges(spans[span_index], doc_windows):
                doc_queries[window_index][span_index] = word_range
        windows += [doc_windows[window_index] for window_index in doc_queries]
        queries += doc_queries.values()

    # A span in several windows gets the most confident prediction. A span with no word keeps this default.
    default_polarity = "neutral" if "neutral" in pipe.labels else pipe.labels[0]
    best_terms = [Term(span.start_char, span.end_char, default_polarity, 0.0) for span in spans]
    predictions = pipe.classify_spans(docs, windows, [list(query.values()) for query in queries])
    for query, terms in zip(queries, predictions, strict=True):
        for span_index, term in zip(query, terms, strict=True):
            if term.confidence > best_terms[span_index].confidence:
                term.start, term.end = spans[span_index].start_char, spans[span_index].end_char
                best_terms[span_index] = term
    references = {doc: DocReference(doc) for doc in docs}
    return [
        make_aspect(term, texts[span.doc], references[span.doc])
        for span, term in zip(spans, best_terms, strict=True)
    ]


def _group_by_doc(spans: list[Span]) -> dict[Doc, list[int]]:
    indices_by_doc = defaultdict(list)
    for index, span in enumerate(spans):
        if not isinstance(span, Span):
            raise AbsaError(f"classify takes Spans, such as doc.ents or doc[2:4], not {type(span).__name__}.")
        if not len(span):
            raise AbsaError(f"The Span at index {index} is empty, so it cannot be classified.")
        indices_by_doc[span.doc].append(index)
    return indices_by_doc


def _find_word_ranges(span: Span, windows: list[Window]) -> Iterable[tuple[int, WordRange]]:
    """Yield the index of each of `windows` that has words of `span`, with the range of those words."""
    first_index = bisect_right(windows, span.start_char, key=lambda window: window.owned_range[1])
    stop_index = bisect_left(windows, span.end_char, key=lambda window: window.owned_range[0])
    for index in range(first_index, stop_index):
        first_word, stop_word = windows[index].get_word_range(span.start_char, span.end_char)
        if first_word < stop_word:
            yield index, (first_word, stop_word)
