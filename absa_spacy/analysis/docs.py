"""Converts the annotations of processed Docs to a ReviewResult."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from .. import storage
from ..core.annotation import Annotation, Offsets, get_text_polarity, list_statements, unite_polarities
from ..tables.columns import TEXT
from ..tables.result_records import ReviewRecord, build_record
from ..tables.result_types import (
    MentionResult,
    ReviewResult,
    ReviewTexts,
    StatementKind,
    StatementResult,
    build_categories,
    slice_span,
)
from ..text.sentences import expand_to_sentences, split_sentences

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Each statement holds its sentence, so without a limit an unpunctuated text would give a quadratic result.
_MAX_SENTENCE_CHARS = 1000


def build_doc_record(doc: Doc, row: int = 1) -> ReviewRecord:
    """Return the JSONL record of a `doc` that the pipeline has processed, with the row number `row`."""
    texts = {TEXT: doc.text}
    result = screen_texts(texts) or build_result(texts, {TEXT: storage.read(doc)})
    result.row = row
    return build_record(result)


def screen_texts(texts: ReviewTexts, max_length: int | None = None) -> ReviewResult | None:
    """Return the result of a review whose `texts` are blank or longer than `max_length`, and else None."""
    if not any(map(str.strip, texts.values())):
        return ReviewResult(0, {}, texts, "empty")
    if max_length is not None and (length := max(map(len, texts.values()))) > max_length:
        reason = f"The text has {length:,} characters, and the limit is {max_length:,}."
        return ReviewResult(0, {}, texts, "error", reason)
    return None


def build_result(texts: ReviewTexts, annotations: Mapping[str, Annotation]) -> ReviewResult:
    """Return the result of the review with `texts`, from each text column's entry in `annotations`."""
    statements, named_mentions = [], []
    for column, text in texts.items():
        statements += _build_statements(annotations[column], column, text)
        for mention in annotations[column].mentions or ():
            result = MentionResult(
                text[mention.start : mention.end],
                mention.start,
                mention.end,
                polarity=mention.polarity,
                confidence=mention.confidence,
                implicit=mention.implicit,
                column=column,
            )
            named_mentions.append((mention.category, result))
    polarity = unite_polarities(map(get_text_polarity, annotations.values()))
    return ReviewResult(
        0, {}, texts, "ok", None, statements, build_categories(named_mentions, texts), polarity
    )


def find_sentence(text: str, span: Offsets, sentences: list[Offsets] | None = None) -> Offsets:
    """Return the sentence around `span` or, of a very long one, the part that is near it.

    Args:
        text: The text that `span` indexes.
        span: A statement's offsets.
        sentences: The sentences of `text`, if they are known.
    """
    start, end = expand_to_sentences(span, sentences or split_sentences(text))
    if end - start <= _MAX_SENTENCE_CHARS:
        return start, end
    return max(start, span[0] - _MAX_SENTENCE_CHARS // 2), min(end, span[1] + _MAX_SENTENCE_CHARS // 2)


def _build_statements(annotation: Annotation, column: str, text: str) -> list[StatementResult]:
    if not (statements := list_statements(annotation)):
        return []
    sentences: list[Offsets] = [(label.start, label.end) for label in annotation.sentences or ()]
    sentences = sentences or split_sentences(text)
    results = []
    for ((start, end), *opinions), polarity, confidence, category, term in statements:
        kind: StatementKind = "opinion" if term is None else "product" if term.is_product else "aspect"
        results.append(
            StatementResult(
                text[start:end],
                start,
                end,
                kind=kind,
                polarity=polarity,
                confidence=confidence,
                opinions=tuple(slice_span(text, *offsets) for offsets in opinions),
                category=category,
                column=column,
                sentence=slice_span(text, *find_sentence(text, (start, end), sentences)),
            )
        )
    return results
