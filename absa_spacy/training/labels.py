"""Reads a user's labels: a DocBin, Prodigy-style JSONL, or a corrected table of `absa analyze`."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from spacy.tokens import Doc

from .. import storage
from ..core.annotation import CONFLICT, POLARITIES, Annotation, CategoryMention, OpinionLabel, Term
from ..core.errors import AbsaError
from ..data.docbins import load_docs, make_doc
from ..data.records import Record
from ..tables import columns
from ..tables.options import DEFAULT_OPTIONS, ReaderOptions
from ..tables.result_cells import normalize_polarity
from ..tables.result_reader import RowGroup, group_review_rows, is_result_table
from ..tables.rows import Cells, Row, format_cell
from ..tables.table import Table, read_table
from .corrections import is_marked, parse_corrected_review

logger = logging.getLogger(__name__)

_MAX_REPORTED_ERRORS = 20


@dataclass(frozen=True, slots=True)
class LabelledText:
    """A text with its gold labels.

    Attributes:
        text: The text, which the offsets of `labels` index.
        labels: A layer that the source does not label is None.
        row: The number of the Doc, of the JSONL line, or under `row` in the table. It counts from 1.
        column: In a table, the name of the text's column in the analysed file.
    """

    text: str
    labels: Annotation
    row: int
    column: str | None = None


# A Doc's or a row's description, and a function that returns its texts or raises ValueError.
type _LabelSource = tuple[str, Callable[[], list[LabelledText]]]


def read_labels(
    path: Path,
    polarities: Sequence[str] = (),
    options: ReaderOptions = DEFAULT_OPTIONS,
    max_length: int | None = None,
) -> list[LabelledText]:
    """Return the labelled texts in the file `path`.

    Args:
        path: A DocBin, Prodigy-style JSONL, or a corrected table.
        polarities: The pipeline's polarities. A label may also be one of POLARITIES, or "conflict".
        options: The options for reading JSONL or a table.
        max_length: The limit on a text's characters, if any.

    Raises:
        AbsaError: If the file has no labels, or invalid ones. The message lists those with their rows.
    """
    if path.suffix.lower() == ".spacy":
        sources = _list_docbin_sources(path)
    else:
        table = read_table(path, options)
        is_prodigy = "spans" in table.columns and not _has_review_marks(table)
        sources = _list_prodigy_sources(table) if is_prodigy else _list_table_sources(table)
    accepted_polarities = list(dict.fromkeys([*polarities, *POLARITIES, CONFLICT]))
    texts, errors = [], []
    for location, parse_texts in sources:
        try:
            for text in parse_texts():
                if max_length is not None and len(text.text) > max_length:
                    raise ValueError(f"the text has over {max_length:,} characters. Split it.")
                _normalize_polarities(text.labels, accepted_polarities)
                # spaCy cannot store a lone surrogate, such as half an emoji. The "?" keeps the offsets.
                texts.append(replace(text, text=text.text.encode(errors="replace").decode()))
        except ValueError as error:
            errors.append(f"  {location}: {error}")
    if errors:
        details = "\n".join(errors[:_MAX_REPORTED_ERRORS])
        raise AbsaError(f"Labels to correct in {path}: {len(errors)}.\n{details}")
    if not texts:
        raise AbsaError(f"{path} has no labelled text.")
    return texts


def convert_docs(docs: Iterable[Doc]) -> list[LabelledText]:
    """Return the labels that `docs` hold in their span groups.

    In a Doc that a pipeline annotated, only the terms and their polarities are labels. A user cannot edit the
    other results, so they would score and train the model on its own predictions.
    """
    texts, predicted_count = [], 0
    for number, doc in enumerate(docs, 1):
        labels = replace(storage.read(doc), sentences=None)  # only a table labels the text's polarity
        if storage.has_predictions(doc):
            predicted_count += 1
            labels = Annotation(labels.terms and [Term(x.start, x.end, x.polarity) for x in labels.terms])
        texts.append(LabelledText(doc.text, labels, number))
    if predicted_count:
        logger.info(
            "A pipeline annotated %d Docs. Only their terms and polarities are labels.", predicted_count
        )
    return texts


def make_gold_docs(texts: Iterable[LabelledText]) -> list[Doc]:
    """Return a Doc with the labels of each of `texts`."""
    return [make_doc(Record(text.text, text.labels)) for text in texts]


def list_labels(annotation: Annotation) -> list[Term | OpinionLabel | CategoryMention]:
    """Return the terms, opinions and mentions of `annotation`."""
    return [*(annotation.terms or ()), *(annotation.opinions or ()), *(annotation.mentions or ())]


def _normalize_polarities(annotation: Annotation, polarities: Sequence[str]) -> None:
    """Replace each polarity in `annotation` with the one of `polarities` that it means, as "POS" does."""
    by_key = {normalize_polarity(name.lower()): name for name in reversed(polarities)}
    for label in list_labels(annotation):
        if label.polarity is None:
            continue
        if (key := normalize_polarity(label.polarity.strip().lower())) not in by_key:
            raise ValueError(f"the polarity {label.polarity!r} is not one of {', '.join(polarities)}.")
        label.polarity = by_key[key]


def _list_docbin_sources(path: Path) -> Iterator[_LabelSource]:
    unlabelled_count = 0
    for text in convert_docs(load_docs(path)):
        labels = text.labels
        if text.text.strip() and (labels.terms is not None or labels.mentions is not None):
            yield f"Doc {text.row}", partial(list, [text])
        else:
            unlabelled_count += 1
    if unlabelled_count:
        logger.info(
            'Skipped %d Docs with no text or no doc.spans["%s"].', unlabelled_count, storage.ASPECTS_KEY
        )


def _list_prodigy_sources(table: Table) -> Iterator[_LabelSource]:
    declined_count = 0
    for number, row in enumerate(table.rows, 1):
        if _get_answer(row.cells) in ("reject", "ignore"):
            declined_count += 1
        else:
            yield f"row {number}", partial(_parse_prodigy_task, row, number)
    if declined_count:
        logger.info("Skipped %d rows whose answer is 'reject' or 'ignore'.", declined_count)


def _get_answer(task: Cells) -> str:
    return format_cell(task.get("answer")).strip().lower() or "accept"


def _parse_prodigy_task(row: Row, number: int) -> list[LabelledText]:
    text, spans = row.cells.get("text"), row.cells.get("spans") or []
    if row.problem or not isinstance(text, str) or not text.strip() or not isinstance(spans, list):
        raise ValueError(row.problem or 'it needs a "text" and a list of "spans".')
    if _get_answer(row.cells) != "accept":
        raise ValueError(f"the answer {row.cells['answer']!r} is not accept, reject or ignore.")
    terms = sorted((_parse_prodigy_span(span, text) for span in spans), key=lambda term: term.start)
    return [LabelledText(text, Annotation(terms), number)]


def _parse_prodigy_span(span: object, text: str) -> Term:
    match span:
        case {"start": int(start), "end": int(end), "label": str(label), **others}:
            words, category = text[start:end], others.get("category")
            if not (0 <= start < end <= len(text) and words.strip()) or others.get("text", words) != words:
                raise ValueError(f"{span} does not match the text, which has {words!r} there.")
            start, end = end - len(words.lstrip()), start + len(words.rstrip())
            return Term(
                start, end, label, category=None if category is None else format_cell(category).strip()
            )
    raise ValueError(f'{span} needs integers "start" and "end", and a "label".')


def _has_review_marks(table: Table) -> bool:
    return columns.REVIEWED in map(str.lower, table.columns) and is_result_table(table)


def _list_table_sources(table: Table) -> Iterator[_LabelSource]:
    if not _has_review_marks(table):
        raise AbsaError(
            f'{table.name} has no labels. Give a DocBin, JSONL with "text" and "spans", or the table '
            f"that absa analyze wrote, with yes under {columns.REVIEWED!r} in the rows that you checked."
        )
    row_counts: Counter[bool] = Counter()  # by whether the row is marked
    for group in group_review_rows(table):
        row_counts.update(marks := list(map(is_marked, group.rows)))
        if any(marks):
            yield f"the review in row {group.row}", partial(_parse_row_group, group)
    if not row_counts[True]:
        raise AbsaError(
            f"No row of {table.name} is marked as reviewed. Put yes under {columns.REVIEWED!r} in the rows "
            "that you checked."
        )
    if row_counts[False]:
        logger.info(
            "Skipped %d rows that are not marked as reviewed, and their sentences.", row_counts[False]
        )


def _parse_row_group(group: RowGroup) -> list[LabelledText]:
    return [
        LabelledText(record.text, record.annotation, group.row, column)
        for column, record in parse_corrected_review(group)
    ]
