"""One text's labels as plain data in character offsets, for gold data and predictions alike."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

type Offsets = tuple[int, int]

POLARITIES = ("positive", "negative", "neutral")
CONFLICT = "conflict"
SCOPES = ("all", "features")


@dataclass(slots=True)
class Term:
    """An aspect term. `opinions` has the offsets of the opinions that are linked to it."""

    start: int
    end: int
    polarity: str
    confidence: float = 1.0
    opinions: list[Offsets] = field(default_factory=list)
    category: str | None = None
    is_product: bool = False


@dataclass(slots=True)
class OpinionLabel:
    """An opinion phrase, linked to terms or not. `polarity` is None in gold data that does not give it."""

    start: int
    end: int
    polarity: str | None = None
    confidence: float = 1.0
    category: str | None = None

    @property
    def offsets(self) -> Offsets:
        return self.start, self.end


@dataclass(slots=True)
class SentenceLabel:
    """A sentence's polarity, and the probabilities that it holds praise and a complaint."""

    start: int
    end: int
    polarity: str
    praise: float
    complaint: float


@dataclass(slots=True)
class CategoryMention:
    """A category's mention: a term or, if `implicit`, the sentence or review that implies it."""

    start: int
    end: int
    category: str
    polarity: str
    confidence: float = 1.0
    implicit: bool = False


@dataclass(slots=True)
class Annotation:
    """A layer that is not labelled is None. An empty list means that the text has no such item."""

    terms: list[Term] | None = None
    mentions: list[CategoryMention] | None = None
    opinions: list[OpinionLabel] | None = None  # every opinion, linked to a term or not
    sentences: list[SentenceLabel] | None = None
    # The remaining fields describe gold data only.
    linked: bool = False  # whether `Term.opinions` was labelled
    complete: bool = True  # False where `terms` lists only some of the text's terms
    opinions_complete: bool = True  # False where the text has a judgement whose opinion span is not labelled
    marks_products: bool = False  # whether `Term.is_product` was labelled
    scope: str | None = None  # the definition of an aspect that the labels follow
    source: str = ""  # the data set; its texts share one inventory of categories
    review: str | None = None  # the review that a sentence comes from
    review_level: bool = False  # whether `mentions` are labels of a whole review


class Statement(NamedTuple):
    """A term with its opinions, or an opinion that has no term. `spans` starts with the term, if any."""

    spans: list[Offsets]
    polarity: str
    confidence: float
    category: str | None
    term: Term | None


def list_opinions(annotation: Annotation) -> list[OpinionLabel]:
    """Return every opinion of `annotation` that has a polarity, in text order.

    A linked opinion with no polarity of its own takes its first term's polarity, confidence and category.
    """
    opinions = {opinion.offsets: opinion for opinion in annotation.opinions or () if opinion.polarity}
    for term in annotation.terms or ():
        for offsets in term.opinions:
            if offsets not in opinions:
                opinions[offsets] = OpinionLabel(*offsets, term.polarity, term.confidence, term.category)
    return [opinions[offsets] for offsets in sorted(opinions)]


def list_statements(annotation: Annotation) -> list[Statement]:
    """Return the statements of `annotation`, in the text order of their first span."""
    terms = annotation.terms or ()
    linked = {offsets for term in terms for offsets in term.opinions}
    statements = [
        Statement(
            [(term.start, term.end), *term.opinions], term.polarity, term.confidence, term.category, term
        )
        for term in terms
    ]
    statements += [
        Statement([opinion.offsets], opinion.polarity, opinion.confidence, opinion.category, None)
        for opinion in annotation.opinions or ()
        if opinion.polarity and opinion.offsets not in linked
    ]
    return sorted(statements, key=lambda statement: statement.spans[0])


def aggregate_polarities(polarities: Iterable[str]) -> str:
    """Return the sign of the sum of `polarities`, or `conflict` where both signs occur and cancel out."""
    counts = Counter(polarities)
    balance = counts["positive"] - counts["negative"]
    if balance:
        return "positive" if balance > 0 else "negative"
    if counts["positive"] or counts[CONFLICT]:
        return CONFLICT
    return counts.most_common(1)[0][0]  # neutral, or the most frequent of a model's own labels


def unite_polarities(polarities: Iterable[str]) -> str:
    """Return `conflict` if `polarities` has both signs, else the one sign that it has, else `neutral`."""
    signs = set(polarities) & {"positive", "negative", CONFLICT}
    return CONFLICT if len(signs) > 1 else next(iter(signs), "neutral")


def get_text_polarity(annotation: Annotation) -> str:
    """Return the polarity of the whole text: of its sentences or, without that layer, of its statements."""
    return unite_polarities(item.polarity for item in annotation.sentences or list_statements(annotation))
