"""The figures of a report, as plain data. The fields' names are the keys of the JSON output.

Every count is of distinct reviews.
"""

from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Literal

type Direction = Literal["rising", "falling"]
type PeriodUnit = Literal["day", "week", "month", "quarter", "year"]
type View = Literal["themes", "categories"]
type FindingKind = Literal["complaint", "praise", "rating_effect", "rising", "falling", "group"]
type Record = dict[str, str | int | float | bool | None]

MIN_RELIABLE_COUNT = 20  # a share or a mean of fewer reviews is too noisy to compare


@dataclass(frozen=True, slots=True)
class PhraseCount:
    """A term or an opinion, in its most frequent spelling, and the number of reviews that use it."""

    text: str
    review_count: int


@dataclass(frozen=True, slots=True)
class RatingEffect:
    """The change in rating that goes with a complaint, with the other themes and the group held equal.

    The intervals of a report are simultaneous, so one that excludes 0 is significant.
    """

    estimate: float
    low: float
    high: float

    @property
    def is_significant(self) -> bool:
        return self.high < 0 or self.low > 0


@dataclass(frozen=True, slots=True)
class MeanRating:
    """The mean of `review_count` ratings, or None if that count is 0."""

    mean: float | None
    review_count: int


@dataclass(frozen=True, slots=True)
class ShareChange:
    """The shares of reviews, from 0 to 1, with a complaint before `Timeline.split_date` and from it on."""

    earlier_share: float
    later_share: float


@dataclass(frozen=True, slots=True)
class Breakdown:
    """Counts of reviews, aligned with `Summary.groups` or with `Timeline.periods`."""

    complaint_counts: tuple[int, ...]
    praise_counts: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Theme:
    """A theme, or one of the user's categories. The tests and the ratings are about its complaints.

    Attributes:
        is_product: Whether it holds the verdicts on the product as a whole.
        terms: Its most frequent terms. `term_counts` has their counts, and `term_count` counts all terms.
        problems: The most frequent opinions of its complaints, with specific ones that recur before generic
            ones such as "bad". `compliments` has those of its praise.
        review_count: The reviews that mention it.
        neutral_count: The reviews that mention it with neither a complaint nor praise.
        complaint_rows: The `row` numbers of the reviews with a complaint, in ascending order.
        trend: The direction of a significant change over time.
        higher_in: The groups that have a significantly larger share of complaints than the rest.
        rating_effect: None without ratings, or if too few rated reviews have the complaint.
        complaint_rating: The ratings of the reviews with a complaint. `other_rating` has those of the rest.
    """

    name: str
    is_product: bool
    terms: tuple[str, ...]
    term_counts: tuple[int, ...]
    term_count: int
    problems: tuple[PhraseCount, ...]
    compliments: tuple[PhraseCount, ...]
    review_count: int
    complaint_count: int
    praise_count: int
    neutral_count: int
    trend: Direction | None = None
    share_change: ShareChange | None = None
    higher_in: tuple[str, ...] = ()
    rating_effect: RatingEffect | None = None
    complaint_rating: MeanRating | None = None
    other_rating: MeanRating | None = None
    by_group: Breakdown | None = None
    by_period: Breakdown | None = None
    complaint_rows: tuple[int, ...] = field(repr=False)
    praise_rows: tuple[int, ...] = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    """A value of the group column or, if `is_remainder`, all the smallest groups together.

    Attributes:
        top_themes: The names of the five themes with the most complaints in it, without the product.
        top_categories: The same for the user's categories.
    """

    name: str
    review_count: int
    is_remainder: bool = False
    top_themes: tuple[str, ...] = ()
    top_categories: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Period:
    """A calendar period, with a label such as "Mar 2025"."""

    name: str
    start_date: date
    review_count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Timeline:
    """The reviews' dates. `periods` are consecutive, the empty ones included.

    Attributes:
        split_date: The date that divides the reviews most evenly, or None if they all have one date.
        left_out_count: The reviews whose date is blank, unreadable or an outlier.
    """

    column: str
    first_date: date
    last_date: date
    split_date: date | None
    unit: PeriodUnit
    periods: tuple[Period, ...]
    left_out_count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class RatingScale:
    """The reviews' ratings. `left_out_count` counts the blank, unreadable and outlying ones."""

    column: str
    lowest: float
    highest: float
    mean: float
    review_count: int
    left_out_count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewCounts:
    """What became of the input's rows.

    Attributes:
        rows: All rows: `counted`, and those left out as `empty`, `not_english`, `repeated` or `failed`.
        counted: The denominator of every share.
        without_statements: The counted reviews in which nothing was found.
        ignored_statements: The statements that the synonyms file leaves out.
    """

    rows: int
    counted: int
    empty: int
    not_english: int
    repeated: int
    failed: int
    without_statements: int
    ignored_statements: int

    def list_exclusions(self) -> list[tuple[str, int]]:
        """Return a label and a row count for each reason to leave a row out."""
        return [
            ("empty", self.empty),
            ("not in English", self.not_english),
            ("repeated", self.repeated),
            ("could not be analysed", self.failed),
        ]


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """One sentence of the report's opening, about the theme at `theme_index` in the list named `view`.

    `text` contains the theme's `name`. A finding of kind "group" has an index into `Summary.groups`.
    """

    kind: FindingKind
    text: str
    view: View
    name: str
    theme_index: int
    group_index: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """The figures of a report.

    Attributes:
        themes: Most complained of first. At most one has `is_product`.
        unassigned: The statements that fit no theme, or None if there is none. It is not tested.
        categories: The user's categories in the same order, those that nobody mentions included.
        groups: Largest first. Empty without a group column.
        warnings: Sentences on the dates and ratings that were left out, with counts and examples.
    """

    findings: tuple[Finding, ...]
    counts: ReviewCounts
    themes: tuple[Theme, ...]
    unassigned: Theme | None
    categories: tuple[Theme, ...]
    text_columns: tuple[str, ...]
    group_column: str | None
    groups: tuple[Group, ...]
    timeline: Timeline | None
    ratings: RatingScale | None
    warnings: tuple[str, ...]

    def to_dict(self) -> dict[str, object]:
        """Return the content of `absa report -o OUT.json`, with dates as ISO 8601 strings."""
        return asdict(self, dict_factory=_build_json_object)

    def to_records(self, view: View = "themes") -> list[Record]:
        """Return a flat dict for each theme in `view`, for `pandas.DataFrame` or `polars.DataFrame`."""
        themes = {"themes": self.themes, "categories": self.categories}[view]
        return [build_theme_record(theme, self.counts.counted) for theme in themes]


def build_theme_record(theme: Theme, counted: int) -> Record:
    """Return the scalar figures of `theme`. Its shares are of `counted` reviews."""
    effect, change = theme.rating_effect, theme.share_change
    return {
        "name": theme.name,
        "is_product": theme.is_product,
        "complaint_count": theme.complaint_count,
        "complaint_share": theme.complaint_count / counted,
        "praise_count": theme.praise_count,
        "praise_share": theme.praise_count / counted,
        "neutral_count": theme.neutral_count,
        "review_count": theme.review_count,
        "rating_effect": effect.estimate if effect else None,
        "rating_effect_low": effect.low if effect else None,
        "rating_effect_high": effect.high if effect else None,
        "complaint_rating": theme.complaint_rating.mean if theme.complaint_rating else None,
        "other_rating": theme.other_rating.mean if theme.other_rating else None,
        "trend": theme.trend,
        "earlier_share": change.earlier_share if change else None,
        "later_share": change.later_share if change else None,
        "higher_in": "; ".join(theme.higher_in),
        "terms": "; ".join(theme.terms),
        "problems": "; ".join(phrase.text for phrase in theme.problems),
        "compliments": "; ".join(phrase.text for phrase in theme.compliments),
    }


def format_date(day: date) -> str:
    """Return `day` in the form "1 Feb 2024"."""
    return f"{day.day} {day:%b %Y}"


def _build_json_object(items: list[tuple[str, object]]) -> dict[str, object]:
    def convert_value(value: object) -> object:
        if isinstance(value, date):
            return value.isoformat()
        return list(value) if isinstance(value, tuple) else value

    return {name: convert_value(value) for name, value in items}
