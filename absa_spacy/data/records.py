"""The output of every reader: a text with its Annotation, merged from the labels in the file."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ..core.annotation import (
    CONFLICT,
    Annotation,
    CategoryMention,
    Offsets,
    OpinionLabel,
    Term,
    aggregate_polarities,
)
from .spacing import join_words


@dataclass(frozen=True, slots=True)
class Label:
    """One annotation as a file has it. Without a `term`, the aspect is implicit."""

    polarity: str
    term: Offsets | None = None
    opinion: Offsets | None = None
    category: str | None = None
    is_product: bool = False


@dataclass(slots=True)
class Record:
    """A text with its gold labels."""

    text: str
    annotation: Annotation
    tokens: list[Offsets] | None = None  # None unless the file is tokenised
    counts: Counter[str] = field(default_factory=Counter)  # of the file's labels, before merging


class TokenizedText:
    """A tokenised text, which maps token indices to character offsets."""

    def __init__(self, words: Sequence[str]) -> None:
        self.text = join_words(words)
        self.tokens: list[Offsets] = []
        end = 0
        for word in words:
            start = self.text.index(word, end)
            end = start + len(word)
            self.tokens.append((start, end))

    def get_offsets(self, start: int, end: int) -> Offsets:
        """Return the character offsets of the tokens from index `start` up to `end`, which is excluded."""
        if not 0 <= start < end <= len(self.tokens):
            raise ValueError(f"tokens {start} to {end - 1} are not a span of its {len(self.tokens)} tokens")
        return self.tokens[start][0], self.tokens[end - 1][1]

    def to_record(self, labels: Sequence[Label], layers: Collection[str]) -> Record:
        """Return the result of `make_record` for this text, with its tokens."""
        record = make_record(self.text, labels, layers)
        record.tokens = self.tokens
        return record


def make_record(text: str, labels: Sequence[Label], layers: Collection[str]) -> Record:
    """Merge labels into the `layers` that the set has: "terms", "opinions" and "categories"."""
    if not text.strip():
        raise ValueError("the text is empty")
    annotation = Annotation()
    if "terms" in layers:
        annotation.terms = _merge_terms(labels)
    if "opinions" in layers:
        annotation.opinions = _merge_opinions(labels)
        annotation.opinions_complete = all(label.opinion or label.polarity == "neutral" for label in labels)
        annotation.linked = True
    if "categories" in layers:
        text_span = (0, len(text.rstrip()))
        annotation.mentions = [
            CategoryMention(*(term or text_span), category, polarity, implicit=term is None)
            for term, category, polarity in dict.fromkeys(
                (label.term, label.category, label.polarity) for label in labels
            )
            if category is not None
        ]
    implicit_count = sum(label.term is None for label in labels)
    return Record(text, annotation, counts=Counter(annotations=len(labels), without_term=implicit_count))


def _merge_terms(labels: Iterable[Label]) -> list[Term]:
    return [
        Term(
            *span,
            polarity,
            opinions=sorted({label.opinion for label in group if label.opinion}),
            category=category,
            is_product=any(label.is_product for label in group),
        )
        for span, polarity, category, group in _group_by_span(labels, lambda label: label.term)
    ]


def _merge_opinions(labels: Iterable[Label]) -> list[OpinionLabel]:
    return [
        OpinionLabel(*span, polarity, category=category)
        for span, polarity, category, _ in _group_by_span(labels, lambda label: label.opinion)
    ]


def _group_by_span(
    labels: Iterable[Label], get_span: Callable[[Label], Offsets | None]
) -> Iterator[tuple[Offsets, str, str | None, list[Label]]]:
    """Yield each distinct span with its aggregated polarity, its category and its labels."""
    by_span: defaultdict[Offsets, list[Label]] = defaultdict(list)
    for label in labels:
        if span := get_span(label):
            by_span[span].append(label)
    for span, group in sorted(by_span.items()):
        polarities = {label.polarity for label in group}
        polarity = CONFLICT if CONFLICT in polarities else aggregate_polarities(polarities)
        category = next((label.category for label in group if label.polarity == polarity), group[0].category)
        yield span, polarity, category, group


def count_records(records: Iterable[Record]) -> dict[str, int]:
    """Return the non-zero counts of texts and labels in `records`."""
    counts: Counter[str] = Counter()
    reviews = set()
    for record in records:
        gold = record.annotation
        counts.update(texts=1, unlabelled=int(not get_gold_layers(gold)))
        counts.update(record.counts)
        counts.update(
            terms=len(gold.terms or ()),
            conflict_terms=sum(term.polarity == CONFLICT for term in gold.terms or ()),
            opinions=len(gold.opinions or ()),
            category_mentions=len(gold.mentions or ()),
        )
        reviews.add(gold.review)
    counts["reviews"] = len(reviews - {None})
    return dict(+counts)


def get_gold_layers(annotation: Annotation) -> set[str]:
    """Return the names of the layers that are labelled."""
    layers = {"terms": annotation.terms, "opinions": annotation.opinions, "categories": annotation.mentions}
    return {name for name, layer in layers.items() if layer is not None}
