"""Links terms to the opinions that are about them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...core.annotation import OpinionLabel, Term
from .scores import BatchScores
from .spans import Candidate, Located


class Link(NamedTuple):
    """A term, one of its opinions, and that opinion's words."""

    term: Term
    opinion_span: Candidate
    opinion: OpinionLabel


def find_links(
    scores: BatchScores,
    terms: Sequence[Located[Term]],
    opinions: Iterable[Located[OpinionLabel]],
    min_probability: float,
) -> list[Link]:
    """Return the links between `terms` and `opinions` that have `min_probability` under `scores`.

    An opinion of the opposite sign is not linked, so that it is counted as a statement of its own.
    """
    opinions_by_row = defaultdict(list)
    for span, opinion in opinions:
        opinions_by_row[span.row].append((span, opinion))
    probabilities = scores.compute_links([span for span, _ in terms]).tolist()
    return [
        Link(term, span, opinion)
        for (term_span, term), word_probabilities in zip(terms, probabilities, strict=True)
        for span, opinion in opinions_by_row[term_span.row]
        if (span.stop <= term_span.first or term_span.stop <= span.first)
        and opinion.polarity in (None, "neutral", term.polarity)
        and max(word_probabilities[span.first : span.stop]) >= min_probability
    ]


def apply_links(links: Iterable[Link]) -> None:
    """Add each opinion in `links` to its term, and give it the first category that one of its terms has."""
    for term, _, opinion in links:
        start = opinion.start
        if term.opinions and start < term.opinions[-1][1]:  # the negation was tagged as a separate span
            start = min(start, term.opinions.pop()[0])
        term.opinions.append((start, opinion.end))
        opinion.category = opinion.category or term.category


def select_unlinked(
    opinions: Iterable[Located[OpinionLabel]], links: Iterable[Link]
) -> list[Located[OpinionLabel]]:
    """Return those of `opinions` that share no word with an opinion in `links`."""
    linked_words = {word for link in links for word in link.opinion_span.list_words()}
    return [(span, opinion) for span, opinion in opinions if linked_words.isdisjoint(span.list_words())]
