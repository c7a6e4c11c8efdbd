"""A table of reviews whose text columns, and their questions, are known."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..core.errors import AbsaError
from ..tables.columns import FILE
from ..tables.evident_column import LIST_INDEX
from ..tables.names import format_names, is_metadata_name, is_reply_name, is_review_name
from ..tables.result_types import ReviewResult
from ..tables.rows import format_cell, get_cell, make_unique_name
from ..tables.table import Table
from ..tables.text_column import choose_text_columns, resolve_column
from .options import AnalysisOptions
from .questions import detect_question_polarity

logger = logging.getLogger(__name__)

_WORD = re.compile(r"\b(?!(?:true|false|yes|null|nan)\b)[^\W\d_]{3}", re.IGNORECASE)
_TWO_WORDS = re.compile(r"[^\W\d_],?\s+[^\W\d_]")


@dataclass(frozen=True)
class ReviewTable:
    """Iterates over `table` as results that are not yet analysed.

    Attributes:
        table: The input.
        options: The options of its analysis, with every text column and question under its exact name.
    """

    table: Table
    options: AnalysisOptions

    @classmethod
    def from_table(cls, table: Table, options: AnalysisOptions) -> ReviewTable:
        """Return `table` with the text columns and questions that `options` name, or the evident ones."""
        likes = [resolve_column(table, name) for name in options.likes_columns]
        dislikes = [resolve_column(table, name) for name in options.dislikes_columns]
        if both := set(likes) & set(dislikes):
            raise AbsaError(f"The column {both.pop()!r} is given for both likes and dislikes. Choose one.")
        names = [*options.text_columns, *likes, *dislikes]
        if not names and options.detect_questions:
            names = _find_answer_columns(table)
        text_columns = choose_text_columns(table, names)
        for name in text_columns if options.detect_questions else ():
            if name not in (*likes, *dislikes) and (polarity := detect_question_polarity(name)):
                (likes if polarity == "positive" else dislikes).append(name)
                logger.info(
                    "The column %r asks for %s, so a bare phrase in it counts as %s. "
                    "--no-detect-questions switches this off.",
                    name,
                    *(("likes", "praise") if polarity == "positive" else ("dislikes", "a complaint")),
                )
        return cls(
            table, replace(options, text_columns=text_columns, likes_columns=likes, dislikes_columns=dislikes)
        )

    @property
    def text_columns(self) -> Sequence[str]:
        return self.options.text_columns

    @property
    def other_columns(self) -> list[str]:
        """The columns that are carried to the output, and the one that names a row's file in a directory."""
        names = [name for name in self.table.columns if name not in self.text_columns]
        return names if None in self.table.file_columns else [*names, self._file_column]

    @property
    def _file_column(self) -> str:
        return make_unique_name(FILE, self.table.columns)

    def __len__(self) -> int:
        return len(self.table.rows)

    def __iter__(self) -> Iterator[ReviewResult]:
        file_column = self._file_column
        for row_number, row in enumerate(self.table.rows, 1):
            texts = {name: format_cell(get_cell(row.cells, name)) for name in self.text_columns}
            columns = {name: cell for name, cell in row.cells.items() if name not in texts}
            if row.file is not None:
                columns[file_column] = row.file
            yield ReviewResult(row_number, columns, texts, "error" if row.problem else "ok", row.problem)


def _find_answer_columns(table: Table) -> list[str]:
    """Return the columns of likes and dislikes, with those of reviews beside them, or else []."""
    fields = list(dict.fromkeys([*table.columns, *table.list_fields()]))
    fields = [name for name in fields if name in table.columns or not LIST_INDEX.search(name)]
    questions = list(filter(detect_question_polarity, fields))
    # A column "likes" may hold counts. Beside a column of phrases, one of single words is an answer too.
    if not _filter_columns(table, questions, _TWO_WORDS):
        return []
    if table.ambiguities:  # naming the columns would confirm the reader's guess at the header
        raise AbsaError(table.ambiguities[0])
    names = _filter_columns(table, questions, _WORD)
    others = [name for name in fields if not (name in names or is_metadata_name(name) or is_reply_name(name))]
    others = _filter_columns(table, others, _TWO_WORDS)
    review_names = list(filter(is_review_name, others))
    if others and not review_names and len(set(map(detect_question_polarity, names))) == 1:
        review_names = choose_text_columns(table)  # one question alone would omit what reviewers wrote
    names += review_names
    names = [name for name in dict.fromkeys([*fields, *names]) if name in names]
    if len(fields) > 1:
        skipped = format_names(name for name in others if name not in names)
        logger.info(
            "Taking the reviews from the columns %s%s. Use --text-column to choose others.",
            format_names(names),
            f", and not from {skipped}" if skipped else "",
        )
    return names


def _filter_columns(table: Table, names: list[str], pattern: re.Pattern[str]) -> list[str]:
    """Return those of the columns `names` in which some text matches `pattern`."""
    remaining = set(names)
    for row in table.rows if names else ():
        cells = ((name, get_cell(row.cells, name)) for name in remaining)
        remaining -= {name for name, cell in cells if isinstance(cell, str) and pattern.search(cell)}
        if not remaining:
            break
    return [name for name in names if name not in remaining]
