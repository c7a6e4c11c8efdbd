"""A ReviewResult as rows of a table: one for each statement, and for each category mention that has none."""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import TypedDict

from . import columns as c
from .result_types import CategoryResult, MentionResult, ReviewResult, StatementResult

type ResultRow = dict[str, object]  # an empty cell may be absent
# A category's name, then its mention's column, start_char, end_char, polarity, confidence and implicit.
type PackedMention = tuple[str, str, int, int, str, float, bool]

CATEGORY_KIND = "category"


class RowDetails(TypedDict, total=False):
    """The `details` cell: what the readable cells omit, and the predictions that show which were edited."""

    kind: str
    review_polarity: str | None
    text_columns: list[str]  # only if there are several
    opinions: list[tuple[int, int]]
    as_found: tuple[int, int, str, str]  # start_char, end_char, polarity and category, if there is a category
    mentions: list[PackedMention]  # those that last while `as_found` matches the row
    implicit: bool  # in a row of the kind "category"
    other_mentions: list[PackedMention]  # release 0.1.0 gave these no row


def list_table_columns(text_columns: Sequence[str], other_columns: Sequence[str]) -> list[str]:
    """Return a result table's header for an input with `text_columns` and `other_columns`."""
    return [*c.LEADING_COLUMNS, *list_carried_columns(text_columns, other_columns), *c.TRAILING_COLUMNS]


def list_carried_columns(text_columns: Sequence[str], other_columns: Sequence[str]) -> list[str]:
    """Return the output names of `other_columns`, after those of `text_columns` if there are several."""
    names = [*text_columns, *other_columns] if len(text_columns) > 1 else other_columns
    return [c.get_output_name(name, c.TABLE_COLUMNS) for name in names]


def build_review_row(result: ReviewResult) -> ResultRow:
    """Return the cells that all rows of `result` share."""
    column, text = next(iter(result.texts.items()))
    carried = {**result.texts, **result.columns} if len(result.texts) > 1 else result.columns
    return {
        c.ROW: result.row,
        c.TEXT: text,
        c.COLUMN: column,
        c.REVIEW_POLARITY: result.review_polarity,
        c.CATEGORIES: format_polarities(result.categories),
        c.STATUS: result.status,
        c.REASON: result.reason,
        **c.rename_input_columns(carried, c.TABLE_COLUMNS),
    }


def format_polarities(items: Iterable[StatementResult | CategoryResult]) -> str | None:
    """Return `items` as one cell, such as "price: negative; service: positive"."""
    pairs = ((item.name if isinstance(item, CategoryResult) else item.text, item.polarity) for item in items)
    return c.LIST_SEPARATOR.join(f"{name}: {polarity}" for name, polarity in pairs) or None


def build_rows(result: ReviewResult, *, with_details: bool = True) -> Iterator[ResultRow]:
    """Yield the rows of `result`. A review with no statement and no category has one row.

    Args:
        result: The review.
        with_details: Whether to fill the `details` cell, which reading the table back needs.
    """
    review_row = build_review_row(result)
    review_details = RowDetails(review_polarity=result.review_polarity)
    if len(result.texts) > 1:
        review_details["text_columns"] = list(result.texts)
    for cells, details in _build_item_cells(result) or [({}, RowDetails(kind=""))]:
        row = review_row | cells
        if with_details:
            row[c.DETAILS] = json.dumps(details | review_details)
        yield row


def _build_item_cells(result: ReviewResult) -> list[tuple[ResultRow, RowDetails]]:
    """Return the cells of each statement, and of each category mention that belongs to no statement."""
    items = [_build_statement_cells(statement) for statement in result.statements]
    owners_by_key: defaultdict[tuple[object, ...], list[tuple[int, RowDetails]]] = defaultdict(list)
    for statement, (_, details) in zip(result.statements, items, strict=True):
        # A term stands for an explicit mention, and an opinion with no term for its sentence's implicit one.
        key = (statement.category, statement.column, statement.polarity, not statement.has_term)
        owners_by_key[key].append((statement.start_char, details))
    for category in result.categories:
        for mention in category.mentions:
            candidates = owners_by_key[category.name, mention.column, mention.polarity, mention.implicit]
            first, stop = (bisect_left(candidates, offset, key=itemgetter(0)) for offset in mention.offsets)
            owners = [details for _, details in candidates[first:stop]]
            values = (mention.polarity, mention.confidence, mention.implicit)
            for details in owners:
                details["mentions"].append((category.name, mention.column, *mention.offsets, *values))
            if not owners:
                items.append(_build_mention_cells(category.name, mention))
    for cells, _ in items:
        cells[c.TEXT] = result.texts[str(cells[c.COLUMN])]
    return items


def _build_span_cells(item: StatementResult | MentionResult, kind: str, category: str | None) -> ResultRow:
    return {
        c.KIND: kind,
        c.POLARITY: item.polarity,
        c.CATEGORY: category,
        c.CONFIDENCE: item.confidence,
        c.COLUMN: item.column,
        c.START: item.start_char,
        c.END: item.end_char,
    }


def _build_statement_cells(statement: StatementResult) -> tuple[ResultRow, RowDetails]:
    opinions = statement.opinions if statement.has_term else (statement,)
    cells = _build_span_cells(statement, statement.kind, statement.category) | {
        c.ASPECT: statement.text if statement.has_term else None,
        c.OPINIONS: c.LIST_SEPARATOR.join(opinion.text for opinion in opinions) or None,
        c.SENTENCE: statement.sentence.text,
    }
    details = RowDetails(kind=statement.kind)
    if opinions:
        details["opinions"] = [opinion.offsets for opinion in opinions]
    if statement.category is not None:
        details["as_found"] = (*statement.offsets, statement.polarity, statement.category)
        details["mentions"] = []
    return cells, details


def _build_mention_cells(name: str, mention: MentionResult) -> tuple[ResultRow, RowDetails]:
    cells = _build_span_cells(mention, CATEGORY_KIND, name) | {c.SENTENCE: mention.text}
    as_found = (*mention.offsets, mention.polarity, name)
    return cells, RowDetails(kind=CATEGORY_KIND, as_found=as_found, implicit=mention.implicit)
