"""Samples the category names that a training batch is scored against, and finds their gold mentions."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from ...core.annotation import Annotation, CategoryMention, Offsets, Statement, list_statements
from .names import Category
from .paraphrases import ATTRIBUTE_SYNONYMS, ENTITY_SYNONYMS, KNOWN_QUERY_TEXTS, paraphrase_name, split_name

# The maximum number of each kind of query in a batch.
_PRESENT_NAMES, _ABSENT_NAMES, _BROAD_NAMES, _TERM_NAMES, _PROBLEM_NAMES = 16, 4, 5, 8, 2
_MAX_PROBLEM_WORDS = 3

type AnnotatedText = tuple[str, Annotation]


@dataclass(frozen=True)
class LabelQuery:
    """A text that stands for one or more categories of the data set `source`."""

    query_text: str
    source: str
    names: frozenset[str]

    def find_mentions(self, text: str, labels: Annotation) -> list[CategoryMention] | None:
        """Return the gold mentions that match this query, or None if `labels` do not determine them."""
        if labels.mentions is None or labels.source != self.source:
            return None
        return [mention for mention in labels.mentions if mention.category in self.names] + [
            CategoryMention(opinion.start, opinion.end, opinion.category, opinion.polarity)
            for opinion in labels.opinions or ()
            if opinion.category in self.names and opinion.polarity
        ]


@dataclass(frozen=True)
class TermQuery:
    """A term as a category of its own. Thousands of terms help the model generalise to unseen names."""

    query_text: str

    def find_mentions(self, text: str, labels: Annotation) -> list[CategoryMention] | None:
        """Return the gold mentions that match this query, or None if `labels` do not determine them."""
        statements = [x for x in list_statements(labels) if _get_term_text(text, x) == self.query_text]
        if statements:
            return _make_mentions(statements, self.query_text)
        has_similar_word = any(word[:4] in text.lower() for word in self.query_text.split())
        return None if has_similar_word or labels.mentions is not None else []


@dataclass(frozen=True)
class ProblemQuery:
    """A complaint as a category, such as "rude staff". Praise of its subject does not match it."""

    query_text: str
    source: str
    category: str

    def find_mentions(self, text: str, labels: Annotation) -> list[CategoryMention] | None:
        """Return the gold mentions that match this query, or None if `labels` do not determine them."""
        if labels.mentions is None or labels.source != self.source:
            return None
        if statements := [statement for statement, query in _list_problems(text, labels) if query == self]:
            return _make_mentions(statements, self.query_text)
        is_related = any(m.category == self.category and m.polarity == "negative" for m in labels.mentions)
        return None if is_related else []


type CategoryQuery = LabelQuery | TermQuery | ProblemQuery


class CategorySampler:
    """With `paraphrase`, names are paraphrased, and terms and complaints serve as names too."""

    def __init__(self, paraphrase: bool) -> None:
        self.paraphrase = paraphrase
        self._names: defaultdict[str, set[str]] = defaultdict(set)  # by data set
        self._problems: defaultdict[tuple[str, str], set[ProblemQuery]] = defaultdict(set)  # and by term

    def add_inventory(self, texts: Iterable[AnnotatedText]) -> None:
        """Record the names and complaints of `texts`, so that later batches can use them as negatives."""
        for text, labels in texts:
            self._names[labels.source].update(mention.category for mention in labels.mentions or ())
            for statement, query in _list_problems(text, labels) if self.paraphrase else ():
                if term_text := _get_term_text(text, statement):
                    self._problems[labels.source, term_text].add(query)

    def sample_queries(self, batch: list[AnnotatedText], categories: list[Category]) -> list[CategoryQuery]:
        """Return the queries for `batch`. `categories` has the descriptions of those names that have one."""
        rng = random.Random(random.getrandbits(64))
        self.add_inventory(batch)
        query_texts = {category.name: category.query_text for category in categories}
        present: defaultdict[str, set[str]] = defaultdict(set)
        for _, labels in batch:
            if labels.mentions is not None:
                present[labels.source].update(mention.category for mention in labels.mentions)
        queries: list[CategoryQuery] = []
        for source, names in present.items():
            absent = self._names[source] - names
            for name in _sample_set(names, _PRESENT_NAMES, rng) + _sample_set(absent, _ABSENT_NAMES, rng):
                plain_text = query_texts.get(name, Category(name).query_text)
                query_text = paraphrase_name(name, rng) if self.paraphrase else plain_text
                queries.append(LabelQuery(query_text, source, frozenset([name])))
            if self.paraphrase:
                queries += self._sample_broad_queries(source, rng)
        if self.paraphrase:
            queries += (
                self._sample_problem_queries(batch, rng) if queries else _sample_term_queries(batch, rng)
            )
        return queries

    def _sample_broad_queries(self, source: str, rng: random.Random) -> list[CategoryQuery]:
        """Return queries that name an entity or an attribute alone, as users do: "battery", "price"."""
        groups = defaultdict(set)
        for name in self._names[source]:
            for part in split_name(name):
                if part in ENTITY_SYNONYMS or part in ATTRIBUTE_SYNONYMS:
                    groups[part].add(name)
        return [
            LabelQuery(
                rng.choice((ENTITY_SYNONYMS | ATTRIBUTE_SYNONYMS)[part]), source, frozenset(groups[part])
            )
            for part in _sample_set(groups, _BROAD_NAMES, rng)
        ]

    def _sample_problem_queries(self, batch: list[AnnotatedText], rng: random.Random) -> list[CategoryQuery]:
        """Return complaints that `batch` makes, and complaints about terms that it praises."""
        complaints = {query for text, labels in batch for _, query in _list_problems(text, labels)}
        praised_terms = {
            (labels.source, _get_term_text(text, statement))
            for text, labels in batch
            for statement in list_statements(labels)
            if statement.polarity == "positive"
        }
        opposed = [
            _sample_set(self._problems[key], 1, rng)[0]
            for key in _sample_set(praised_terms & self._problems.keys(), _PROBLEM_NAMES, rng)
        ]
        return [*_sample_set(complaints, _PROBLEM_NAMES, rng), *opposed]


def _sample_term_queries(batch: list[AnnotatedText], rng: random.Random) -> list[CategoryQuery]:
    terms = {text[term.start : term.end].lower() for text, labels in batch for term in labels.terms or ()}
    short_terms = {term for term in terms - KNOWN_QUERY_TEXTS if len(term.split()) <= 2}
    return [TermQuery(term) for term in _sample_set(short_terms, _TERM_NAMES, rng)]


def _list_problems(text: str, labels: Annotation) -> Iterator[tuple[Statement, ProblemQuery]]:
    """Yield each short complaint that has a category, named by its first opinion and its term."""
    for statement in list_statements(labels):
        has_opinion = statement.term is None or statement.term.opinions
        if statement.polarity == "negative" and statement.category and has_opinion:
            name = " ".join(_get_span_text(text, span) for span in reversed(statement.spans[:2]))
            if len(name.split()) <= _MAX_PROBLEM_WORDS:
                yield statement, ProblemQuery(name, labels.source, statement.category)


def _get_span_text(text: str, span: Offsets) -> str:
    return text[span[0] : span[1]].lower()


def _get_term_text(text: str, statement: Statement) -> str:
    return _get_span_text(text, statement.spans[0]) if statement.term else ""


def _make_mentions(statements: list[Statement], name: str) -> list[CategoryMention]:
    return [
        CategoryMention(*span, name, statement.polarity)
        for statement in statements
        for span in statement.spans
    ]


def _sample_set[T](items: Collection[T], count: int, rng: random.Random) -> list[T]:
    """Sample independently of the order of `items`, which differs between processes."""
    return rng.sample(sorted(items, key=str), min(count, len(items)))
