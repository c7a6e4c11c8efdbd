"""Parses the rows of one review in a result table, which a user may have corrected."""

import re
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

from ..core.annotation import Offsets, unite_polarities
from . import columns as c
from .result_cells import (
    KNOWN_POLARITIES,
    RowCells,
    get_category,
    get_stripped_cell,
    has_opinions,
    normalize_polarity,
    parse_details,
    parse_integer,
    parse_number,
    parse_polarity,
)
from .result_rows import CATEGORY_KIND, PackedMention, RowDetails
from .result_types import (
    STATUS_LABELS,
    MentionResult,
    ReviewResult,
    ReviewTexts,
    SentenceFinder,
    StatementKind,
    StatementResult,
    Status,
    TextSpan,
    build_categories,
    locate_sentence,
    slice_span,
    sort_statements,
)
from .rows import format_cell

_KINDS = ("aspect", "product", "opinion", CATEGORY_KIND)


@dataclass(slots=True)
class ParsedRow:
    """What one row states. A row that was emptied has no statement and no mentions."""

    cells: RowCells
    column: str  # the text column that the row is about
    statement: StatementResult | None = None
    mentions: list[tuple[str, MentionResult]] = field(default_factory=list)  # with each category's name


def split_joined_reviews(rows: list[RowCells]) -> list[list[RowCells]]:
    """Split `rows`, which have one row number, by review. Joined tables repeat row numbers."""
    if len({format_cell(row.get(c.TEXT)) for row in rows} - {""}) < 2:
        return [rows]
    names: set[str] = set()
    for row in rows:
        with suppress(ValueError):  # ReviewRows reports it
            names.update(parse_details(row).get("text_columns", ()))
    names = names or {get_stripped_cell(row, c.COLUMN) for row in rows} - {""}
    # A review with several text columns has them all on every row, under their own names.
    key_columns = [c.get_output_name(name, c.TABLE_COLUMNS) for name in names] if len(names) > 1 else []
    key_columns = [name for name in key_columns if name in rows[0]] or [c.TEXT]
    groups: dict[tuple[str, ...], list[RowCells]] = {}
    bare_rows: list[RowCells] = []
    for row in rows:
        key = tuple(format_cell(row.get(name)) for name in key_columns)
        (groups.setdefault(key, []) if any(key) else bare_rows).append(row)
    first_group, *other_groups = groups.values() or [[]]
    return [first_group + bare_rows, *other_groups]


class ReviewRows:
    """The rows of one review. The constructor and the methods raise ValueError for a malformed cell.

    Args:
        rows: The review's rows, in the table's order.
        is_legacy: Whether release 0.1.0 wrote the table. There, a row with no `aspect` states nothing,
            and the implied categories have no row.
        find_sentence: Gives the sentence of a statement that is not in its row's `sentence`.
    """

    def __init__(
        self, rows: list[RowCells], *, is_legacy: bool, find_sentence: SentenceFinder | None = None
    ) -> None:
        self._rows, self._is_legacy, self._find_sentence = rows, is_legacy, find_sentence
        self._details = [parse_details(row) for row in rows]
        self._review_details = RowDetails()
        for details in self._details:
            self._review_details.update(details)
        # A row that the user added may have only the cells of its statement.
        self._first_row = next((row for row in rows if row.get(c.STATUS)), rows[0])
        reserved = c.LEGACY_TABLE_COLUMNS if is_legacy else c.TABLE_COLUMNS
        self._columns = c.restore_input_columns(self._first_row, reserved)
        self.texts = self._extract_texts()

    def _extract_texts(self) -> ReviewTexts:
        if "text_columns" not in self._review_details:
            # Without `details`, the rows still give each text that has a statement.
            rows = [row for row in self._rows if format_cell(row.get(c.TEXT)) and row.get(c.COLUMN)]
            texts = {format_cell(row[c.COLUMN]): format_cell(row[c.TEXT]) for row in reversed(rows)}
            first_text = {
                format_cell(self._first_row.get(c.COLUMN)) or c.TEXT: format_cell(self._first_row.get(c.TEXT))
            }
            return dict(reversed(texts.items())) or first_text
        names = self._review_details["text_columns"]
        row_texts = {format_cell(row.get(c.COLUMN)): row.get(c.TEXT) for row in self._rows}
        return {name: format_cell(self._columns.pop(name, row_texts.get(name))) for name in names}

    def parse_rows(self) -> list[ParsedRow]:
        """Return what each row states. A copied row takes the next occurrence of its term or opinion."""
        parsed_rows = []
        used_offsets: dict[tuple[str, bool], set[Offsets]] = {}
        for cells, details in zip(self._rows, self._details, strict=True):
            row = ParsedRow(cells, self._find_column(cells))
            kind = self._resolve_kind(cells, details)
            if kind == CATEGORY_KIND:
                row.mentions = [self._parse_mention(row, details)]
            elif kind:
                used = used_offsets.setdefault((row.column, kind == "opinion"), set())
                row.statement = self._parse_statement(row, details, cast(StatementKind, kind), used)
                row.mentions = self._list_mentions(row.statement, details)
                used.add(row.statement.offsets)
            parsed_rows.append(row)
        return parsed_rows

    def build_result(self) -> ReviewResult:
        """Return the review's result, with its corrections."""
        parsed_rows = self.parse_rows()
        statements = sort_statements((row.statement for row in parsed_rows if row.statement), self.texts)
        mentions = [mention for row in parsed_rows for mention in row.mentions]
        mentions += map(self._unpack_mention, self._review_details.get("other_mentions", ()))
        status = get_stripped_cell(self._first_row, c.STATUS).lower() or "ok"
        if status not in STATUS_LABELS:
            raise ValueError(f"{status!r} under {c.STATUS!r} is not one of {', '.join(STATUS_LABELS)}.")
        return ReviewResult(
            parse_integer(self._first_row, c.ROW),
            self._columns,
            self.texts,
            cast(Status, status),
            format_cell(self._first_row.get(c.REASON)) or None,
            statements,
            build_categories(dict.fromkeys(mentions), self.texts),
            self._resolve_review_polarity(statements) if status == "ok" else None,
        )

    def _resolve_review_polarity(self, statements: list[StatementResult]) -> str:
        """Return the value that any row was edited to, or else the predicted one, or that of `statements`."""
        rows = [] if self._is_legacy else self._rows
        values = {normalize_polarity(get_stripped_cell(row, c.REVIEW_POLARITY)) for row in rows} - {""}
        predicted = self._review_details.get("review_polarity")
        edited = sorted(values - {predicted})
        if len(edited) > 1 or not set(edited) <= set(KNOWN_POLARITIES):
            raise ValueError(
                f"{c.REVIEW_POLARITY!r} is {' and '.join(map(repr, edited))}, "
                f"and must be one of {', '.join(KNOWN_POLARITIES)}."
            )
        return next(iter(edited), predicted) or unite_polarities(item.polarity for item in statements)

    def _find_column(self, cells: RowCells) -> str:
        """Return the `column` in `cells` or, if that was emptied, the column that has their phrase."""
        if (column := format_cell(cells.get(c.COLUMN))) in self.texts:
            return column
        text, words = (
            format_cell(cells.get(c.TEXT)),
            get_stripped_cell(cells, c.ASPECT) or get_stripped_cell(cells, c.OPINIONS),
        )
        return max(self.texts, key=lambda name: (self.texts[name] == text, words in self.texts[name]))

    def _resolve_kind(self, cells: RowCells, details: RowDetails) -> str | None:
        """Return None if the cell that names the row's finding is empty."""
        has_aspect = bool(get_stripped_cell(cells, c.ASPECT))
        if self._is_legacy:
            return "aspect" if has_aspect else None
        kind = get_stripped_cell(cells, c.KIND).lower() or details.get("kind", "")
        if kind and kind not in _KINDS:
            raise ValueError(f"{kind!r} under {c.KIND!r} is not one of {', '.join(_KINDS)}.")
        if has_aspect:
            return "product" if kind == "product" else "aspect"
        if kind in ("opinion", "") and has_opinions(cells, details):
            return "opinion"
        return CATEGORY_KIND if kind in (CATEGORY_KIND, "") and get_category(cells, details) else None

    def _parse_statement(
        self, row: ParsedRow, details: RowDetails, kind: StatementKind, used: Container[Offsets]
    ) -> StatementResult:
        text, start = self.texts[row.column], parse_integer(row.cells, c.START, 0)
        opinions = [slice_span(text, *offsets) for offsets in details.get("opinions", ())]
        predicted_cell = c.LIST_SEPARATOR.join(opinion.text for opinion in opinions).strip()
        opinions_cell = (
            get_stripped_cell(row.cells, c.OPINIONS) if c.OPINIONS in row.cells else predicted_cell
        )
        if kind == "opinion":
            span, opinions = _locate_phrase(text, opinions_cell, start, used), []
        else:
            span = _locate_phrase(text, get_stripped_cell(row.cells, c.ASPECT), start, used)
            if opinions_cell != predicted_cell:
                phrases = filter(None, map(str.strip, opinions_cell.split(c.LIST_SEPARATOR.strip())))
                opinions = [_locate_phrase(text, phrase, span.start_char) for phrase in phrases]
        return StatementResult(
            span.text,
            *span.offsets,
            kind=kind,
            polarity=parse_polarity(row.cells, span.text),
            confidence=parse_number(row.cells, c.CONFIDENCE, 1.0),
            opinions=tuple(opinions),
            category=get_category(row.cells, details),
            column=row.column,
            sentence=locate_sentence(text, format_cell(row.cells.get(c.SENTENCE)), span, self._find_sentence),
        )

    def _list_mentions(
        self, statement: StatementResult, details: RowDetails
    ) -> list[tuple[str, MentionResult]]:
        """Return the predicted mentions in `details` or, if `statement` was edited, one for its own span."""
        if statement.category is None:
            return []
        as_found = (*statement.offsets, statement.polarity, statement.category)
        if "mentions" in details and details.get("as_found") == as_found:
            return [self._unpack_mention(packed) for packed in details["mentions"]]
        span = statement if statement.has_term else statement.sentence
        values = (statement.polarity, statement.confidence, not statement.has_term)
        return [self._unpack_mention((statement.category, statement.column, *span.offsets, *values))]

    def _parse_mention(self, row: ParsedRow, details: RowDetails) -> tuple[str, MentionResult]:
        text, name = self.texts[row.column], get_category(row.cells, details) or ""
        predicted = details.get("as_found") if details.get("kind") == CATEGORY_KIND else None
        span = slice_span(text, *predicted[:2]) if predicted else TextSpan(text, 0, len(text))
        if (sentence := get_stripped_cell(row.cells, c.SENTENCE)) and sentence != span.text.strip():
            span = _locate_phrase(text, sentence, parse_integer(row.cells, c.START, 0))
        values = (parse_polarity(row.cells, name), parse_number(row.cells, c.CONFIDENCE, 1.0))
        return self._unpack_mention((name, row.column, *span.offsets, *values, details.get("implicit", True)))

    def _unpack_mention(self, packed: PackedMention) -> tuple[str, MentionResult]:
        name, column, start, end, polarity, confidence, implicit = packed
        column = column if column in self.texts else next(iter(self.texts))  # the table may lack `column`
        text = self.texts[column][start:end]
        return name, MentionResult(
            text, start, end, polarity=polarity, confidence=confidence, implicit=implicit, column=column
        )


def _locate_phrase(text: str, phrase: str, offset: int, used: Container[Offsets] = ()) -> TextSpan:
    """Return the occurrence of `phrase` nearest to `offset`. Prefer whole words, then those not `used`."""

    def rank_occurrence(match: re.Match[str]) -> tuple[bool, bool, bool, int]:
        start, end = match.span()
        is_in_word = text[max(0, start - 1) : start].isalnum() or text[end : end + 1].isalnum()
        return is_in_word and start != offset, (start, end) in used, match[0] != phrase, abs(start - offset)

    if text.startswith(phrase, offset) and (offset, offset + len(phrase)) not in used:
        return slice_span(text, offset, offset + len(phrase))
    matches = list(re.finditer(re.escape(phrase), text, re.IGNORECASE))
    if not matches:
        raise ValueError(f"{phrase!r} is not in its text.")
    return slice_span(text, *min(matches, key=rank_occurrence).span())
