"""The result of one review: plain data that every result format is written from and read back into."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from ..core.annotation import Offsets
from ..core.categories import aggregate_mentions

if TYPE_CHECKING:
    from ..core.arrays import Array

type Status = Literal["ok", "empty", "not_english", "error"]
type StatementKind = Literal["aspect", "product", "opinion"]
type ReviewTexts = dict[str, str]  # a review's texts, by column
type SentenceFinder = Callable[[str, Offsets], Offsets]  # from a text and a span to the span's sentence

STATUS_LABELS: dict[Status, str] = {
    "ok": "analysed",
    "empty": "empty",
    "not_english": "not in English",
    "error": "failed",
}


@dataclass(frozen=True, slots=True)
class TextSpan:
    """A substring of a review's text, with its character offsets."""

    text: str
    start_char: int
    end_char: int

    @property
    def offsets(self) -> Offsets:
        return self.start_char, self.end_char


@dataclass(frozen=True, slots=True, kw_only=True)
class StatementResult(TextSpan):
    """A term with its opinions or, if `kind` is "opinion", an opinion that has no term.

    `text` and the offsets are those of the term, or of that opinion.
    """

    kind: StatementKind  # "product" is a term for the reviewed thing as a whole
    polarity: str
    confidence: float
    opinions: tuple[TextSpan, ...] = ()  # those that are linked to the term
    category: str | None = None
    column: str  # the key of `ReviewResult.texts` whose text the offsets index
    sentence: TextSpan

    @property
    def has_term(self) -> bool:
        return self.kind != "opinion"

    @property
    def is_product(self) -> bool:
        return self.kind == "product"

    @property
    def spans(self) -> list[Offsets]:
        """The offsets of the statement's own span, then those of its linked opinions."""
        return [self.offsets, *(opinion.offsets for opinion in self.opinions)]


@dataclass(frozen=True, slots=True, kw_only=True)
class MentionResult(TextSpan):
    """A mention of a category: a term or, if `implicit`, the sentence that implies it."""

    polarity: str
    confidence: float
    implicit: bool
    column: str


@dataclass(frozen=True, slots=True)
class CategoryResult:
    """A category that a review discusses, aggregated over all its text columns."""

    name: str
    polarity: str
    confidence: float
    mentions: tuple[MentionResult, ...]


@dataclass(slots=True)
class ReviewResult:
    """One input row. Only a row whose `status` is "ok" has statements, categories or a polarity."""

    row: int  # counts from 1, without the header
    columns: dict[str, object]  # the input's other columns, with its own types: str in CSV
    texts: ReviewTexts  # each text column's text as given; "" for a missing value
    status: Status = "ok"
    reason: str | None = None  # why `status` is "not_english" or "error"
    statements: list[StatementResult] = field(default_factory=list)  # by column, then by offsets
    categories: list[CategoryResult] = field(default_factory=list)
    review_polarity: str | None = None
    # One float16 row a statement, if `AnalysisOptions.with_vectors` is set. No result file holds it.
    vectors: Array | None = field(default=None, compare=False, repr=False)

    @property
    def aspects(self) -> list[StatementResult]:
        """The statements that have a term."""
        return [statement for statement in self.statements if statement.has_term]

    @property
    def opinions(self) -> list[StatementResult]:
        """The statements that have no term."""
        return [statement for statement in self.statements if not statement.has_term]


def slice_span(text: str, start: int, end: int) -> TextSpan:
    """Return the span of `text` from offset `start` to offset `end`."""
    return TextSpan(text[start:end], start, end)


def locate_sentence(
    text: str, sentence: str, span: TextSpan, find_sentence: SentenceFinder | None
) -> TextSpan:
    """Return the occurrence of `sentence` in `text` that covers `span`.

    A row that was copied from another sentence has none. Then `find_sentence` decides or, without it, the
    sentence is all of `text`.
    """
    start = text.find(sentence, max(0, span.end_char - len(sentence)), span.start_char + len(sentence))
    if start >= 0:
        return TextSpan(sentence, start, start + len(sentence))
    return slice_span(text, *(find_sentence(text, span.offsets) if find_sentence else (0, len(text))))


def sort_statements(statements: Iterable[StatementResult], texts: ReviewTexts) -> list[StatementResult]:
    """Return `statements` in the order of their columns in `texts`, then of their offsets."""
    columns = list(texts)
    return sorted(statements, key=lambda statement: (columns.index(statement.column), statement.offsets))


def build_categories(
    named_mentions: Iterable[tuple[str, MentionResult]], texts: ReviewTexts
) -> list[CategoryResult]:
    """Aggregate pairs of a category's name and a mention in `texts`, in order of first mention."""
    columns = list(texts)
    ordered = sorted(
        named_mentions, key=lambda pair: (columns.index(pair[1].column), pair[1].start_char, pair[0])
    )
    return [CategoryResult(*summary) for summary in aggregate_mentions(ordered)]
