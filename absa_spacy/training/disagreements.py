"""Lists where a pipeline's predictions differ from a user's labels, and writes that as a table."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..core.annotation import Annotation, Offsets, Statement, get_text_polarity, list_statements
from ..core.errors import AbsaError
from ..core.files import check_output_path, write_atomically
from ..core.metrics import AnnotationPair, spans_overlap
from ..tables import delimited, json_lines
from ..tables.columns import LIST_SEPARATOR
from .label_pairs import has_text_polarity
from .labels import LabelledText

_SUFFIXES = (".csv", ".xlsx", ".jsonl")
_SHEET = "Disagreements"
_COLUMN_WIDTHS = {"row": 7, "disagreement": 18, "subject": 25, "labelled": 25, "predicted": 25, "text": 80}


class Disagreement(NamedTuple):
    """A row of the table. docs/corrections.md lists the values of `disagreement`."""

    row: int
    disagreement: str
    subject: str | None  # the term, the opinion that has no term, or the category
    labelled: str | None
    predicted: str | None
    confidence: float | None  # of the prediction
    text: str
    column: str | None


# The fields of a Disagreement from `disagreement` to `confidence`.
type _Difference = tuple[str, str | None, str | None, str | None, float | None]


def list_disagreements(
    texts: Sequence[LabelledText], pairs: Sequence[AnnotationPair]
) -> Iterator[Disagreement]:
    """Yield the disagreements in `pairs`, which `predict_label_pairs` returned for `texts`."""
    for text, (predicted, gold) in zip(texts, pairs, strict=True):
        differences = [
            *_compare_statements(text.text, predicted, gold),
            *_compare_categories(predicted, gold),
        ]
        polarities = get_text_polarity(gold), get_text_polarity(predicted)
        if has_text_polarity(gold) and polarities[0] != polarities[1]:
            differences.append(("review_polarity", None, *polarities, None))
        for difference in differences:
            yield Disagreement(text.row, *difference, text.text, text.column)


def _compare_statements(text: str, predicted: Annotation, gold: Annotation) -> Iterator[_Difference]:
    if gold.terms is None:
        return
    actual_statements = [
        item for item in list_statements(predicted) if item.term or gold.opinions is not None
    ]
    for expected, actual in _align_statements(list_statements(gold), actual_statements):
        if expected and actual:
            subject = _join_spans(text, expected.spans[:1])
            for name, *values in _list_fields(text, expected, actual, gold):
                if values[0] != values[1]:
                    yield name, subject, values[0], values[1], actual.confidence
        elif expected:
            yield "missed", _join_spans(text, expected.spans[:1]), expected.polarity, None, None
        elif actual:
            yield "spurious", _join_spans(text, actual.spans[:1]), None, actual.polarity, actual.confidence


def _align_statements(
    expected: list[Statement], actual: list[Statement]
) -> list[tuple[Statement | None, Statement | None]]:
    """Pair overlapping statements one to one, those with the same first span before the others."""
    candidates = sorted(
        (first.spans[0] != second.spans[0], not spans_overlap(first.spans[:1], second.spans[:1]), i, j)
        for i, first in enumerate(expected)
        for j, second in enumerate(actual)
        if spans_overlap(first.spans, second.spans)
    )
    unmatched, matches = dict(enumerate(actual)), dict[int, Statement]()
    for *_, i, j in candidates:
        if i not in matches and j in unmatched:
            matches[i] = unmatched.pop(j)
    return [
        *((statement, matches.get(index)) for index, statement in enumerate(expected)),
        *((None, statement) for statement in unmatched.values()),
    ]


def _list_fields(
    text: str, expected: Statement, actual: Statement, gold: Annotation
) -> Iterator[tuple[str, str | None, str | None]]:
    """Yield the name and both values of each field that `gold` labels."""
    sides = (expected, actual)
    terms = [_join_spans(text, item.spans[:1]) if item.term else None for item in sides]
    yield "term", terms[0], terms[1]
    yield "polarity", expected.polarity, actual.polarity
    if gold.linked:
        opinions = [_join_spans(text, item.term.opinions if item.term else item.spans) for item in sides]
        yield "opinions", opinions[0], opinions[1]
    if gold.mentions is not None and expected.category is not None:
        yield "category", expected.category or None, actual.category
    if gold.marks_products and expected.term and actual.term:
        kinds = ["product" if term.is_product else "aspect" for term in (expected.term, actual.term)]
        yield "kind", kinds[0], kinds[1]


def _compare_categories(predicted: Annotation, gold: Annotation) -> Iterator[_Difference]:
    """Compare the text's categories, whether a statement has them or they are implied."""
    if gold.mentions is None:
        return
    sides = (gold.mentions, predicted.mentions or [])
    for name in sorted({mention.category for mentions in sides for mention in mentions}):
        expected, actual = (
            LIST_SEPARATOR.join(sorted({x.polarity for x in mentions if x.category == name})) or None
            for mentions in sides
        )
        if expected != actual:
            confidence = max((x.confidence for x in sides[1] if x.category == name), default=None)
            yield "review_category", name, expected, actual, confidence


def _join_spans(text: str, spans: Iterable[Offsets]) -> str | None:
    return LIST_SEPARATOR.join(text[start:end] for start, end in sorted(spans)) or None


def check_table_path(path: Path, labels_path: Path) -> None:
    """Raise AbsaError if the table cannot be written to `path`, or would replace `labels_path`."""
    check_output_path(path, [labels_path])
    if path.suffix.lower() not in _SUFFIXES or path.is_dir():
        raise AbsaError(
            f"The output must be a file whose name ends in {', '.join(_SUFFIXES)}, unlike {path}."
        )


def write_disagreements(disagreements: Iterable[Disagreement], path: Path) -> None:
    """Write `disagreements` to `path` atomically, in the format that its suffix names."""
    rows = (disagreement._asdict() for disagreement in disagreements)
    with write_atomically(path) as temporary_path:
        match path.suffix.lower():
            case ".csv":
                delimited.write_rows(temporary_path, Disagreement._fields, rows)
            case ".jsonl":
                with temporary_path.open("w", encoding="utf-8", newline="") as file:
                    json_lines.write_rows(file, rows)
            case _:
                from ..tables.xlsx_writer import WorkbookWriter

                workbook = WorkbookWriter()
                workbook.add_sheet(_SHEET, Disagreement._fields, _COLUMN_WIDTHS)
                for row in rows:
                    workbook.append_row(_SHEET, row)
                workbook.save(temporary_path)
