"""Converts the reviewed rows of a result table to gold records."""

import json
from collections.abc import Iterator
from dataclasses import replace

from ..core.annotation import (
    Annotation,
    CategoryMention,
    Offsets,
    OpinionLabel,
    SentenceLabel,
    Term,
    list_opinions,
)
from ..data.records import Record
from ..tables import columns
from ..tables.result_cells import RowCells, parse_integer
from ..tables.result_corrections import ParsedRow, ReviewRows
from ..tables.result_reader import RowGroup
from ..tables.result_types import StatementResult
from ..tables.rows import format_cell
from ..text.sentences import expand_to_sentences, split_sentences

_REVIEWED_MARKS = {"yes", "y", "x", "true", "1", "1.0", "ok", "done", "reviewed", "✓", "✔"}
_UNREVIEWED_MARKS = {"", "no", "n", "false", "0", "0.0", "-"}


def is_marked(cells: RowCells) -> bool:
    """Return whether the `reviewed` cell of the row `cells` holds anything but a "no"."""
    return _get_mark(cells) not in _UNREVIEWED_MARKS


def _get_mark(cells: RowCells) -> str:
    return format_cell(cells.get(columns.REVIEWED)).strip().lower()


def parse_corrected_review(group: RowGroup) -> Iterator[tuple[str, Record]]:
    """Yield the gold records of the review `group`, each with the name of its text column.

    A text whose rows are all reviewed is one record. Otherwise each sentence whose rows all are is one.
    In a table of release 0.1.0, only the terms are labelled, with their opinions and categories.

    Raises:
        ValueError: If a cell is malformed.
    """
    if unknown_marks := set(map(_get_mark, group.rows)) - _REVIEWED_MARKS - _UNREVIEWED_MARKS:
        raise ValueError(f"{min(unknown_marks)!r} under {columns.REVIEWED!r} is neither yes nor no.")
    review = ReviewRows(group.rows, is_legacy=group.is_legacy, find_sentence=_find_sentence)
    parsed_rows = review.parse_rows()
    texts = {column: text for column, text in review.texts.items() if text.strip()}
    for column, text in texts.items():
        rows = [row for row in parsed_rows if row.column == column]
        annotation = _build_annotation([row for row in rows if is_marked(row.cells)], group.is_legacy)
        if not all(is_marked(row.cells) for row in rows):
            for start, end in _find_reviewed_sentences(text, rows):
                yield column, Record(text[start:end], _slice_annotation(annotation, start, end))
        elif rows:
            if len(texts) == 1 and (polarity := _get_edited_polarity(review, group)):
                annotation.sentences = [SentenceLabel(0, len(text), polarity, 0, 0)]
            yield column, Record(text, annotation)


def _find_sentence(text: str, span: Offsets) -> Offsets:
    return expand_to_sentences(span, split_sentences(text))


def _get_edited_polarity(review: ReviewRows, group: RowGroup) -> str | None:
    """Return `review_polarity` if it was edited. A corrected statement can contradict the predicted one."""
    details = (json.loads(format_cell(row.get(columns.DETAILS)).strip() or "{}") for row in group.rows)
    predicted = {entry.get("review_polarity") for entry in details} - {None}
    polarity = review.build_result().review_polarity
    return polarity if predicted and polarity not in predicted else None


def _find_reviewed_sentences(text: str, rows: list[ParsedRow]) -> Iterator[Offsets]:
    marks = [(_get_row_offset(row), is_marked(row.cells)) for row in rows]
    for start, end in split_sentences(text):
        if {mark for offset, mark in marks if start <= offset < end} == {True}:
            yield start, end


def _get_row_offset(row: ParsedRow) -> int:
    item = row.statement or next((mention for _, mention in row.mentions), None)
    return item.start_char if item else parse_integer(row.cells, columns.START, 0)


def _build_annotation(rows: list[ParsedRow], is_legacy: bool) -> Annotation:
    statements: dict[tuple[bool, Offsets], StatementResult] = {}
    for statement in (row.statement for row in rows if row.statement):
        if statements.setdefault((statement.has_term, statement.offsets), statement) is not statement:
            raise ValueError(f"{statement.text!r} has more rows than it has occurrences in the text.")
    # In a reviewed row, an empty category is a label. None would mean that it is not labelled.
    terms = [
        Term(*item.offsets, item.polarity, 1.0, item.spans[1:], item.category or "", item.is_product)
        for item in statements.values()
        if item.has_term
    ]
    annotation = Annotation(terms, linked=True)
    if is_legacy:
        return annotation
    annotation.opinions = [
        OpinionLabel(*item.offsets, item.polarity, category=item.category or "")
        for item in statements.values()
        if not item.has_term
    ]
    annotation.opinions = list_opinions(annotation)
    mentions = {
        (*mention.offsets, name, mention.polarity, 1.0, mention.implicit)
        for row in rows
        for name, mention in row.mentions
    }
    annotation.mentions = [CategoryMention(*values) for values in sorted(mentions)]
    annotation.marks_products = True
    return annotation


def _slice_annotation(annotation: Annotation, start: int, end: int) -> Annotation:
    """Return the labels of `annotation` between the offsets `start` and `end`, relative to `start`."""

    def shift_labels[T: (Term, OpinionLabel, CategoryMention)](labels: list[T]) -> list[T]:
        return [
            replace(label, start=label.start - start, end=min(label.end, end) - start)
            for label in labels
            if start <= label.start < end
        ]

    terms = shift_labels(annotation.terms or [])
    for term in terms:
        term.opinions = [(a - start, b - start) for a, b in term.opinions if start <= a and b <= end]
    return replace(
        annotation,
        terms=terms,
        opinions=annotation.opinions and shift_labels(annotation.opinions),
        mentions=annotation.mentions and shift_labels(annotation.mentions),
    )
