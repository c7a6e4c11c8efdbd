"""Aggregates category mentions into one summary a category."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from .annotation import aggregate_polarities


class ScoredMention(Protocol):
    @property
    def polarity(self) -> str: ...

    @property
    def confidence(self) -> float: ...


class CategorySummary[M: ScoredMention](NamedTuple):
    name: str
    polarity: str
    confidence: float
    mentions: tuple[M, ...]


def aggregate_mentions[M: ScoredMention](named_mentions: Iterable[tuple[str, M]]) -> list[CategorySummary[M]]:
    """Return one summary a category, in order of first mention, with its mentions' highest confidence.

    Args:
        named_mentions: Pairs of a category's name and a mention of it.
    """
    mentions_by_name: defaultdict[str, list[M]] = defaultdict(list)
    for name, mention in named_mentions:
        mentions_by_name[name].append(mention)
    return [
        CategorySummary(
            name,
            aggregate_polarities(mention.polarity for mention in mentions),
            max(mention.confidence for mention in mentions),
            tuple(mentions),
        )
        for name, mentions in mentions_by_name.items()
    ]
