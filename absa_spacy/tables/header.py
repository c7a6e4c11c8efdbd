"""Finds the header of a grid: below any titles, and with the extra rows that survey tools add."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from .names import (
    count_words,
    is_column_name,
    is_metadata_name,
    is_number_or_date,
    is_question,
    is_question_code,
    is_review_name,
    normalize_name,
)

_MAX_TITLE_ROWS = 30
_MAX_SINGLE_COLUMN_TITLE_ROWS = 4
_SENTENCE_WORDS = 4
_MISSING_VALUES = ("", "na", "null", "none", "nan", "unknown", "-")
_QUALTRICS_MARKER = '{"ImportId"'
_QUALTRICS_LABELS = ("startdate", "enddate", "recordeddate", "responseid", "ipaddress")
_SURVEYMONKEY_MARKERS = ("Response", "Open-Ended Response")

type TextRow = Sequence[str]


@dataclass
class Header:
    """The column names of a grid.

    Attributes:
        start: The index of the header's first row.
        end: The index of the first row of data.
        names: The name of each column, which may be blank or repeated.
        is_evident: Whether the rows cannot be data as well.
        aliases: Maps a question's code to its index in `names`.
    """

    start: int
    end: int
    names: list[str]
    is_evident: bool = True
    aliases: dict[str, int] = field(default_factory=dict)


def count_column_names(row: TextRow) -> int:
    """Return the number of distinct cells in `row` that are usual column names or survey questions."""
    return sum(is_column_name(cell) or is_question(cell) for cell in set(row))


def find_header(rows: Sequence[TextRow], start: int | None = None) -> Header:
    """Return the header of a grid.

    Args:
        rows: The grid's first rows, with stripped cells. At least one cell is not blank.
        start: The index of the header's first row, if the user gave it.
    """
    is_evident = True
    if start is None:
        start, is_evident = _find_start(rows)
    header = Header(start, start + 1, list(rows[start]), is_evident)
    for index in (index for index in range(start + 1, len(rows)) if any(rows[index])):
        row = rows[index]
        if _is_question_row(rows[start], row, rows[index + 1 :]) and header.end == start + 1:
            header.aliases = {code: column for column, code in enumerate(header.names) if code}
            header.names = [text or code for code, text in zip_longest(header.names, row, fillvalue="")]
        elif _is_option_row(rows[start], row) and header.end == start + 1:
            header.names = _join_options(header.names, row)
        elif not _is_import_id_row(row):
            break
        header.end, header.is_evident = index + 1, True
    return header


def _find_start(rows: Sequence[TextRow]) -> tuple[int, bool]:
    """Return the index of the row that has the most column names, and whether it is evidently a header."""
    indices = [index for index, row in enumerate(rows) if any(row)]
    if all(_count_cells(rows[index]) == 1 for index in indices):
        return _find_single_name(rows, indices)
    fill_counts = Counter(column for row in rows for column, cell in enumerate(row) if cell)
    full_columns = [column for column, count in fill_counts.items() if 2 * count >= len(indices)]
    # Values such as "Email" and "Price" resemble column names, but recur in their columns.
    distinct_rows = {tuple(row) for row in rows if _count_cells(row) > 1}
    value_counts = Counter(pair for row in distinct_rows for pair in enumerate(row))

    def list_unique_cells(row: TextRow) -> list[str]:
        return [cell for column, cell in enumerate(row) if value_counts[column, cell] <= 1]

    def spans_table(row: TextRow) -> bool:
        covered_count = sum(column < len(row) and bool(row[column]) for column in full_columns)
        return _count_cells(row) > 1 and 3 * covered_count >= 2 * len(full_columns)

    ranks: dict[int, tuple[bool, int, bool]] = {}
    for previous, index in zip([-1, *indices], indices[:_MAX_TITLE_ROWS], strict=False):
        row = rows[index]
        if previous in ranks and (
            _is_question_row(rows[previous], row, rows[index + 1 :]) or _is_option_row(rows[previous], row)
        ):
            continue
        name_count = count_column_names(list_unique_cells(row))
        if any(_count_cells(rows[above]) >= _count_cells(row) for above in ranks):
            # Below a full row, this one may be data. A question in it may be a review.
            name_count = sum(map(is_column_name, set(list_unique_cells(row))))
            if _has_sentence(row) or (previous == index - 1 and 3 * name_count <= 2 * _count_cells(row)):
                name_count = min(name_count, 1)
        if name_count > 1 or not any(map(is_number_or_date, row)):
            ranks[index] = (name_count > 1 or spans_table(row), name_count, spans_table(row))
    if not ranks:
        return indices[0], False
    start = max(ranks, key=ranks.__getitem__)
    row, name_count = rows[start], ranks[start][1]
    may_be_data = any(map(is_number_or_date, row)) and (start > indices[0] or _has_sentence(row))
    if name_count > 1 and not may_be_data:
        return start, True
    # With this little evidence, a full row above could be data, unless it is a label and its value.
    has_full_title = any(spans_table(title) and not title[0].endswith(":") for title in rows[:start])
    if has_full_title and any(rows[start - 1]):
        return indices[0], False
    if _count_cells(row) == 1 and not is_column_name("".join(row)):
        return start, False
    is_named = any(map(is_column_name, list_unique_cells(row))) and not _has_sentence(row)
    return start, is_named or _labels_number_column(row, rows[start + 1 :])


def _find_single_name(rows: Sequence[TextRow], indices: list[int]) -> tuple[int, bool]:
    """Like `_find_start`, for one column. Only a usual name is evident, since a question can be a review."""
    is_name = [is_column_name("".join(rows[index])) for index in indices[: _MAX_SINGLE_COLUMN_TITLE_ROWS + 2]]
    # A title such as "Customer feedback" is a usual name too, so the last of consecutive names is taken.
    for position, index in enumerate(indices[: _MAX_SINGLE_COLUMN_TITLE_ROWS + 1]):
        if is_name[position] and not any(is_name[position + 1 : position + 2]):
            return index, True
    return indices[0], False


def _count_cells(row: TextRow) -> int:
    return sum(map(bool, row))


def _has_sentence(row: TextRow) -> bool:
    return any(count_words(cell) >= _SENTENCE_WORDS and not is_question(cell) for cell in row)


def _labels_number_column(row: TextRow, rows_below: Sequence[TextRow]) -> bool:
    """Return whether a cell of `row` is a label above a column of numbers or dates.

    Values such as "A12" and "not rated" also occur in such columns. So a label that has a digit, or is beside
    a sentence, must be a usual name or a survey's question.
    """
    has_sentence = _has_sentence(row)
    for label, *cells in zip_longest(row, *rows_below, fillvalue=""):
        values = list(filter(None, cells))
        if values and label not in values and 5 * sum(map(is_number_or_date, values)) >= 4 * len(values):
            is_plain = not has_sentence and not any(map(str.isdigit, label))
            if is_plain and normalize_name(label[:100]) not in _MISSING_VALUES:
                return True
            if (
                is_column_name(label)
                or is_metadata_name(label)
                or is_question(label)
                or _has_sentence([label])
            ):
                return True
    return False


def _is_import_id_row(row: TextRow) -> bool:
    return any(cell.replace("'", '"').startswith(_QUALTRICS_MARKER) for cell in row)


def _is_question_row(codes: TextRow, row: TextRow, rows_below: Sequence[TextRow]) -> bool:
    """Return whether `row` is Qualtrics's second row, which has the text for each of `codes`."""
    if _is_import_id_row(row) or any(map(is_number_or_date, row)):
        return False
    if _is_import_id_row(next(filter(any, rows_below), ())):
        return _count_cells(codes) >= _count_cells(row)
    pairs = [(code, text) for code, text in zip(codes, row, strict=False) if code and text]
    if any(normalize_name(text) in _QUALTRICS_LABELS for _, text in pairs):
        return any(is_question_code(code) or normalize_name(code) in _QUALTRICS_LABELS for code in codes)
    questions = [text for code, text in pairs if is_question_code(code)]
    # An answer such as "Yes" recurs in its column, and a question does not.
    columns = zip_longest(row, *(other for other in rows_below if other != row), fillvalue="")
    if not questions or any(text and text in cells for text, *cells in columns):
        return False
    return (
        any(is_question(text) or is_review_name(text) for text in questions)
        or all(text.endswith(("?", ":")) for text in questions)
        or any(code == text for code, text in pairs)
        or _labels_number_column(row, rows_below)
    )


def _is_option_row(questions: TextRow, row: TextRow) -> bool:
    """Return whether `row` is SurveyMonkey's second row, which has the answer options of `questions`."""
    if _SURVEYMONKEY_MARKERS[1] in row:
        return True
    if row[0] or not questions[0] or _count_cells(questions) < 2:
        return False
    has_unnamed_option = any(text and not name for name, text in zip_longest(questions, row))
    return _SURVEYMONKEY_MARKERS[0] in row or (
        has_unnamed_option and is_column_name(questions[0]) and not row[1]
    )


def _join_options(questions: TextRow, options: TextRow) -> list[str]:
    """Return "Question - Option" for each column. `questions` has each above its first option only."""
    names, question = [], ""
    for cell, option in zip_longest(questions, options, fillvalue=""):
        question = cell or question
        if option in ("", *_SURVEYMONKEY_MARKERS):
            names.append(question if option else cell)
        else:
            names.append(f"{question} - {option}" if question else option)
    return names
