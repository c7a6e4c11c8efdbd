"""Finds the column that evidently holds the reviews, from the columns' names and texts."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from ..core.errors import AbsaError
from .columns import UNPARSED
from .names import (
    PROSE_WORDS,
    count_words,
    format_names,
    is_metadata_name,
    is_question,
    is_reply_name,
    is_response_name,
    is_review_name,
)
from .rows import flatten_cells
from .table import Table

logger = logging.getLogger(__name__)

_DOMINANCE = 3  # how many times the words of any other column the reviews must have
_SENTENCE_WORDS = 5  # more than in a label, such as "Neither agree nor disagree"
_REPLY_OPENING = re.compile(
    r"((dear|hi|hello)\b.{0,40}?)?\b(thank(s| you)\b.{0,15}\bfor (your|writing|the (review|feedback)|taking|"
    r"sharing|letting|reaching)|we('re|’re| are) (\w+ )?(sorry|glad)|sorry to hear|we apologi[sz]e)",
    re.IGNORECASE,
)
LIST_REMEDY = "To read the items of a list as rows, give its path to --records-path."
LIST_INDEX = re.compile(r"\.\d+(?=\.|$)")


@dataclass(eq=False)
class _ColumnStatistics:
    """Statistics of a column's distinct texts, so that a product's description counts once."""

    name: str
    texts: Counter[str]

    def __post_init__(self) -> None:
        self.word_count = sum(map(count_words, self.texts))
        self.mean_words = self.word_count / max(1, len(self.texts))
        # Multiple-choice answers repeat, and the names of people and products are in title case.
        is_label = len(self.texts) < 0.7 * self.texts.total() or self._is_mostly(str.istitle)
        self.is_label = is_label and self.mean_words < _SENTENCE_WORDS
        self.is_prose = self.mean_words >= PROSE_WORDS and not self.is_label
        is_reply = (
            len(self.texts) > 1 and self._is_mostly(_REPLY_OPENING.match) and not self.has_word("review")
        )
        # A column "Customer" may hold what each customer wrote.
        is_quote = self.has_word("customer|user|respondent") and self.mean_words >= _SENTENCE_WORDS
        self.is_excluded = (
            is_reply or is_reply_name(self.name) or (is_metadata_name(self.name) and not is_quote)
        )

    def has_word(self, pattern: str) -> bool:
        return re.search(pattern, self.name, re.IGNORECASE) is not None

    def _is_mostly(self, predicate: Callable[[str], object]) -> bool:
        return 2 * sum(bool(predicate(text)) for text in self.texts) > len(self.texts)

    def has_far_more_words(self, other: _ColumnStatistics) -> bool:
        return self.word_count >= _DOMINANCE * other.word_count


def find_evident_column(table: Table) -> str:
    """Return and log the name of the column of reviews in `table`, or raise AbsaError with the candidates."""
    if table.ambiguities:
        raise AbsaError(table.ambiguities[0])
    columns = sorted(_measure_columns(table), key=lambda column: -column.word_count)
    if not columns:
        raise AbsaError(f"No row of {table.name} can be read. {table.rows[0].problem or 'All are empty.'}")
    if len(columns) == 1:
        return columns[0].name
    candidates = [column for column in columns if not column.is_excluded]
    chosen = _choose_column(candidates)
    # Where a list has several texts, one of them is not all the reviews, and a field beside it may be none.
    list_sizes = Counter(LIST_INDEX.sub(".#", column.name) for column in candidates if column.word_count)
    long_lists = [column for column in candidates if list_sizes[LIST_INDEX.sub(".#", column.name)] > 1]
    is_ambiguous = any(column.is_prose for column in long_lists) and not (
        chosen and is_review_name(chosen.name)
    )
    if chosen is None or chosen in long_lists or is_ambiguous:
        names = [column.name for column in columns if column.word_count] or [
            column.name for column in columns
        ]
        raise AbsaError(
            f"It is not evident which column of {table.name} holds the reviews. Choose with --text-column "
            f"from {format_names(names)}.{' ' + LIST_REMEDY if long_lists else ''}"
        )
    others = format_names(column.name for column in columns if column.is_prose and column is not chosen)
    logger.info(
        "Taking the reviews from the column %r%s. Use --text-column to choose another.",
        chosen.name,
        f", and not from {others}" if others else "",
    )
    return chosen.name


def _choose_column(candidates: list[_ColumnStatistics]) -> _ColumnStatistics | None:
    """Return the one column that is named like a review, or else the one with by far the most words.

    Args:
        candidates: In descending order of their word count.
    """
    worded = [column for column in candidates if column.word_count]
    prose = [column for column in worded if column.is_prose]
    # An API may give the same texts twice, as `text.text` and `originalText.text`.
    by_texts = {frozenset(column.texts): column for column in reversed(worded) if is_review_name(column.name)}
    named = [column for column in by_texts.values() if column.is_prose] or [*by_texts.values()]
    named = named or [column for column in candidates if is_review_name(column.name)]
    if len(named) == 1 and not any(
        _is_competitor(other, named[0]) for other in prose if other is not named[0]
    ):
        return named[0]
    if not prose:
        answers = [column for column in worded if is_question(column.name) or is_response_name(column.name)]
        return answers[0] if len(answers) == len(worded) == 1 else None
    # A longer column may be the business's, so it beats only a named column of yes and no, or of nothing.
    longest = prose[0]
    if any(column is not longest and column.mean_words > 1 for column in named):
        return (
            longest
            if longest in named and longest.has_word("review") and _dominates_all(longest, prose)
            else None
        )
    if is_response_name(longest.name) and any(not other.is_label for other in worded if other is not longest):
        return None
    return longest if _dominates_all(longest, prose) else None


def _dominates_all(column: _ColumnStatistics, columns: list[_ColumnStatistics]) -> bool:
    return all(column.has_far_more_words(other) for other in columns if other is not column)


def _is_competitor(other: _ColumnStatistics, named: _ColumnStatistics) -> bool:
    """Return whether `other`, a column of prose, could hold the reviews in spite of the name of `named`."""
    if not named.is_prose:
        return other.has_far_more_words(named) and not (named.word_count and is_response_name(other.name))
    if other.word_count > named.word_count and len(other.texts) > _DOMINANCE * len(named.texts):
        return True
    # Beside a customer's answers, "Comments" or "Message" may be the staff's, or just one more question.
    is_answer = is_question(other.name) or other.has_word("customer|guest")
    return is_answer and not named.has_word("review|customer|guest")


def _measure_columns(table: Table) -> list[_ColumnStatistics]:
    texts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in table.sample_rows():
        for name, cell in flatten_cells(row.cells):
            counter = texts[name]
            if isinstance(cell, str) and cell.strip():
                counter[cell[:300]] += 1
    return [_ColumnStatistics(name, counter) for name, counter in texts.items() if name != UNPARSED]
