"""Joins two labelled sentences, as examples that a clause about another aspect changes no polarity."""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from spacy.tokens import Doc

from .. import storage
from ..core.annotation import Annotation
from .records import Record

_CONTRASTS = [", but ", " but ", ", although ", "; however, ", ", though ", ", while ", ", and ", ", ", " "]
_AGREEMENTS = [", and ", " and ", ", ", "; ", ", plus ", " "]
_MAX_TOKENS = 16


def join_clauses(first: str, second: str, is_contrast: bool, rng: random.Random) -> tuple[str, int]:
    """Return `first` and `second` joined by a random connective, and the offset of `second` in that."""
    start = first.rstrip(".!? ") + rng.choice(_CONTRASTS if is_contrast else _AGREEMENTS)
    if second[1:2].islower() and second[0].isascii():
        second = second[0].lower() + second[1:]
    return start + second, len(start)


def join_pairs(docs: Iterable[Doc], count: int, seed: int = 0) -> list[Record]:
    """Return `count` records that each join two short `docs` of one source and scope, with terms only."""
    groups = defaultdict(list)
    for doc in docs:
        gold = storage.read(doc)
        if gold.terms and len(doc) <= _MAX_TOKENS and gold.terms[-1].end <= len(doc.text.rstrip(".!? ")):
            groups[gold.source, gold.scope].append((doc.text, gold.terms))
    rng, records = random.Random(seed), []
    for key in rng.choices(list(groups), [len(group) for group in groups.values()], k=count):
        (first, terms), (second, second_terms) = rng.choices(groups[key], k=2)
        text, shift = join_clauses(first, second, terms[-1].polarity != second_terms[0].polarity, rng)
        shifted = [replace(term, start=term.start + shift, end=term.end + shift) for term in second_terms]
        joined_terms = [replace(term, opinions=[], category=None) for term in terms + shifted]
        records.append(Record(text, Annotation(joined_terms, scope=key[1], source="joined")))
    return records
