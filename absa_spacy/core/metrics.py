"""Micro precision, recall and F1 by character offsets. docs/models.md defines each metric."""

from collections.abc import Callable, Hashable, Iterable, Set
from functools import partial
from typing import NamedTuple

from .annotation import CONFLICT, Annotation, Offsets, Statement, list_statements

type AnnotationPair = tuple[Annotation, Annotation]  # predicted and gold

SIGNS = ("positive", "negative")


class MatchCounts(NamedTuple):
    """The counts behind one metric. The two matched counts differ only where matching is by overlap."""

    matched_predicted: int
    predicted: int
    matched_gold: int
    gold: int

    @property
    def precision(self) -> float:
        return self.matched_predicted / (self.predicted or 1)

    @property
    def recall(self) -> float:
        return self.matched_gold / (self.gold or 1)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def spans_overlap(first: Iterable[Offsets], second: Iterable[Offsets]) -> bool:
    """Return whether a span of `first` shares a character with a span of `second`."""
    second = list(second)
    return any(
        start < other_end and other_start < end for start, end in first for other_start, other_end in second
    )


def _statements_match(first: Statement, second: Statement) -> bool:
    """Return whether two statements have one polarity, and any of their spans overlap."""
    return first.polarity == second.polarity and spans_overlap(first.spans, second.spans)


def list_signed_statements(annotation: Annotation) -> list[Statement]:
    """Return the positive and negative statements. A term labelled `conflict` gives one of each sign."""
    opinion_polarities = {opinion.offsets: opinion.polarity for opinion in annotation.opinions or ()}
    signed = []
    for statement in list_statements(annotation):
        if statement.polarity in SIGNS:
            signed.append(statement)
        elif statement.polarity == CONFLICT:
            for sign, opposite in (SIGNS, SIGNS[::-1]):
                spans = [span for span in statement.spans if opinion_polarities.get(span) != opposite]
                signed.append(statement._replace(polarity=sign, spans=spans))
    return signed


def _count_statements(predicted: Annotation, gold: Annotation, signs: tuple[str, ...]) -> MatchCounts | None:
    """Count the statements with one of `signs`. Without gold opinions, those with no term are ignored."""
    if gold.terms is None:
        return None
    actual, expected = (
        [x for x in list_signed_statements(side) if x.polarity in signs] for side in (predicted, gold)
    )
    if gold.opinions is None:
        actual = [statement for statement in actual if statement.term]
    matches = [[_statements_match(first, second) for second in expected] for first in actual]
    return MatchCounts(
        sum(map(any, matches)), len(actual), sum(map(any, zip(*matches, strict=True))), len(expected)
    )


def _get_terms(labels: Annotation) -> Set[Hashable] | None:
    if labels.terms is None:
        return None
    return {(term.start, term.end, term.polarity) for term in labels.terms if term.polarity != CONFLICT}


def _get_signed_terms(labels: Annotation) -> Set[Hashable] | None:
    return (
        None
        if labels.terms is None
        else {(x.spans[0], x.polarity) for x in list_signed_statements(labels) if x.term}
    )


def _get_spans(labels: Annotation) -> Set[Hashable] | None:
    return None if labels.terms is None else {(term.start, term.end) for term in labels.terms}


def _get_triplets(labels: Annotation) -> Set[Hashable]:
    return {(t.start, t.end, t.polarity, opinion) for t in labels.terms or () for opinion in t.opinions}


def _get_signs(labels: Annotation) -> Set[Hashable]:
    polarities = {item.polarity for item in labels.sentences or list_statements(labels)}
    return {sign for sign in SIGNS if polarities & {sign, CONFLICT}}


def _get_categories(labels: Annotation) -> Set[Hashable] | None:
    return None if labels.mentions is None else {mention.category for mention in labels.mentions}


def _get_category_polarities(labels: Annotation) -> Set[Hashable] | None:
    return None if labels.mentions is None else {(m.category, m.polarity) for m in labels.mentions}


def _count_exact(
    predicted: Annotation,
    gold: Annotation,
    get_items: Callable[[Annotation], Set[Hashable] | None],
    needs_links: bool = False,
) -> MatchCounts | None:
    if (expected := get_items(gold)) is None or (needs_links and not gold.linked):
        return None
    actual = get_items(predicted) or set()
    return MatchCounts(matched := len(actual & expected), len(actual), matched, len(expected))


# Each gives one text's counts from its predicted and gold Annotation, or None if the gold lacks the layer.
METRICS: dict[str, Callable[[Annotation, Annotation], MatchCounts | None]] = {
    "e2e": partial(_count_exact, get_items=_get_terms),
    "signed_term": partial(_count_exact, get_items=_get_signed_terms),
    "span": partial(_count_exact, get_items=_get_spans),
    "triplet": partial(_count_exact, get_items=_get_triplets, needs_links=True),
    "statement": partial(_count_statements, signs=SIGNS),
    "complaint": partial(_count_statements, signs=("negative",)),
    "sentence": partial(_count_exact, get_items=_get_signs, needs_links=True),
    "category": partial(_count_exact, get_items=_get_categories),
    "category_polarity": partial(_count_exact, get_items=_get_category_polarities),
}


def sum_counts(counts: Iterable[MatchCounts]) -> MatchCounts:
    """Return the totals of `counts`."""
    return MatchCounts(*map(sum, zip((0, 0, 0, 0), *counts, strict=True)))


def score_annotations(
    pairs: Iterable[AnnotationPair], names: Iterable[str] = METRICS
) -> dict[str, float | None]:
    """Return `<name>_p`, `_r` and `_f1`, from 0 to 1, for each of `names`; None with no gold item."""
    counts: dict[str, list[MatchCounts]] = {name: [] for name in names}
    for predicted, gold in pairs:
        for name, text_counts in counts.items():
            if count := METRICS[name](predicted, gold):
                text_counts.append(count)
    scores: dict[str, float | None] = {}
    for name, text_counts in counts.items():
        total = sum_counts(text_counts)
        values = {"p": total.precision, "r": total.recall, "f1": total.f1}
        scores |= {f"{name}_{kind}": value if total.gold else None for kind, value in values.items()}
    return scores
