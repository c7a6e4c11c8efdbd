"""A ReviewResult as a JSONL record, and back."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, NotRequired, TypedDict, cast

from ..core.annotation import unite_polarities
from ..core.results import MentionDict, TextSpanDict
from . import columns as c
from .result_types import (
    CategoryResult,
    MentionResult,
    ReviewResult,
    ReviewTexts,
    StatementKind,
    StatementResult,
    Status,
    TextSpan,
    locate_sentence,
    sort_statements,
)

if TYPE_CHECKING:
    from pydantic import TypeAdapter


class OpinionRecord(TextSpanDict):
    """An opinion that has no term."""

    polarity: str
    confidence: float
    category: str | None
    column: str
    sentence: str


class AspectRecord(OpinionRecord):
    opinions: list[TextSpanDict]
    is_product: NotRequired[bool]  # absent in the files of release 0.1.0


class MentionRecord(MentionDict):
    column: str


class CategoryRecord(TypedDict):
    name: str
    polarity: str
    confidence: float
    mentions: list[MentionRecord]


class ReviewRecord(TypedDict):
    """One line of JSONL. The input's other columns follow these keys."""

    row: int
    text: str | dict[str, str]
    aspects: list[AspectRecord]
    opinions: list[OpinionRecord]
    categories: list[CategoryRecord]
    review_polarity: str | None
    status: Status
    reason: str | None
    text_column: str | None


def build_record(result: ReviewResult) -> ReviewRecord:
    """Return `result` as a JSONL record. With several text columns, `text` maps each name to its text."""
    (column, text), *other_texts = result.texts.items()
    record = ReviewRecord(
        row=result.row,
        text=result.texts if other_texts else text,
        aspects=[_build_aspect_record(aspect) for aspect in result.aspects],
        opinions=[_build_opinion_record(opinion) for opinion in result.opinions],
        categories=[_build_category_record(category) for category in result.categories],
        review_polarity=result.review_polarity,
        status=result.status,
        reason=result.reason,
        text_column=None if other_texts else column,
    )
    return cast(ReviewRecord, {**record, **c.rename_input_columns(result.columns, c.RECORD_KEYS)})


def _build_span_record(span: TextSpan) -> TextSpanDict:
    return {"text": span.text, "start_char": span.start_char, "end_char": span.end_char}


def _build_opinion_record(statement: StatementResult) -> OpinionRecord:
    return {
        **_build_span_record(statement),
        "polarity": statement.polarity,
        "confidence": statement.confidence,
        "category": statement.category,
        "column": statement.column,
        "sentence": statement.sentence.text,
    }


def _build_aspect_record(aspect: StatementResult) -> AspectRecord:
    opinions = [_build_span_record(opinion) for opinion in aspect.opinions]
    return {**_build_opinion_record(aspect), "opinions": opinions, "is_product": aspect.is_product}


def _build_category_record(category: CategoryResult) -> CategoryRecord:
    mentions: list[MentionRecord] = [
        {
            **_build_span_record(mention),
            "polarity": mention.polarity,
            "confidence": mention.confidence,
            "implicit": mention.implicit,
            "column": mention.column,
        }
        for mention in category.mentions
    ]
    return {
        "name": category.name,
        "polarity": category.polarity,
        "confidence": category.confidence,
        "mentions": mentions,
    }


def parse_record(cells: Mapping[str, object]) -> ReviewResult:
    """Return the result that the JSONL record `cells` holds. Raise ValueError if it is malformed."""
    # In a record of release 0.1.0, a key `opinions` or `review_polarity` is a column of the input.
    is_legacy = not (c.REVIEW_POLARITY in cells and isinstance(cells.get(c.OPINIONS), list))
    added_keys: dict[str, object] = {c.OPINIONS: [], c.REVIEW_POLARITY: None} if is_legacy else {}
    record = _validate_record(
        {c.REASON: None, c.TEXT_COLUMN: None, **cells, c.TEXT: cells.get(c.TEXT) or "", **added_keys}
    )
    text = record["text"]
    texts = text if isinstance(text, dict) else {record["text_column"] or c.TEXT: text}
    statements = [_parse_statement(opinion, "opinion", [], texts) for opinion in record["opinions"]]
    for aspect in record["aspects"]:
        kind: StatementKind = "product" if aspect.get("is_product") else "aspect"
        statements.append(_parse_statement(aspect, kind, aspect["opinions"], texts))
    review_polarity = record["review_polarity"]
    if review_polarity is None and record["status"] == "ok":
        review_polarity = unite_polarities(statement.polarity for statement in statements)
    return ReviewResult(
        record["row"],
        c.restore_input_columns(cells, c.LEGACY_RECORD_KEYS if is_legacy else c.RECORD_KEYS),
        texts,
        record["status"],
        record["reason"],
        sort_statements(statements, texts),
        [_parse_category(category, texts) for category in record["categories"]],
        review_polarity,
    )


@cache
def _build_validator() -> TypeAdapter[ReviewRecord]:
    from pydantic import TypeAdapter

    return TypeAdapter(ReviewRecord)


def _validate_record(cells: Mapping[str, object]) -> ReviewRecord:
    from pydantic import ValidationError

    try:
        return _build_validator().validate_python(cells)
    except ValidationError as error:
        first_error = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first_error['loc']))}: {first_error['msg']}.") from None


def _get_column_text(record: OpinionRecord | MentionRecord, texts: ReviewTexts) -> str:
    if record["column"] not in texts:
        raise ValueError(f"{record['text']!r} is in the column {record['column']!r}, which has no text.")
    return texts[record["column"]]


def _parse_statement(
    record: OpinionRecord, kind: StatementKind, opinions: list[TextSpanDict], texts: ReviewTexts
) -> StatementResult:
    span = TextSpan(record["text"], record["start_char"], record["end_char"])
    return StatementResult(
        span.text,
        *span.offsets,
        kind=kind,
        polarity=record["polarity"],
        confidence=record["confidence"],
        opinions=tuple(TextSpan(**opinion) for opinion in opinions),
        category=record["category"],
        column=record["column"],
        sentence=locate_sentence(_get_column_text(record, texts), record["sentence"], span, None),
    )


def _parse_category(record: CategoryRecord, texts: ReviewTexts) -> CategoryResult:
    for mention in record["mentions"]:
        _get_column_text(mention, texts)
    mentions = tuple(MentionResult(**mention) for mention in record["mentions"])
    return CategoryResult(record["name"], record["polarity"], record["confidence"], mentions)
