"""Unlabelled variants of labelled sentences, for teachers to label."""

import random
import re
from collections.abc import Iterator

from spacy.tokens import Doc

from .. import storage
from .joined import join_clauses


def make_variants(docs: list[Doc], count: int, rng: random.Random) -> Iterator[str]:
    """Yield `count` variants of each Doc: with terms replaced at random, or joined to another Doc."""
    labelled = [(doc.text, storage.read(doc).terms or []) for doc in docs]
    term_texts = [text[term.start : term.end] for text, terms in labelled for term in terms]
    for text, terms in labelled * count:
        for term in reversed(terms):
            if rng.random() < 0.6:
                text = text[: term.start] + rng.choice(term_texts) + text[term.end :]
        if rng.random() < 0.35:
            text, _ = join_clauses(text, rng.choice(labelled)[0], rng.random() < 0.6, rng)
        yield add_typing_noise(text, rng) if rng.random() < 0.3 else text


def add_typing_noise(text: str, rng: random.Random) -> str:
    """Return `text` in lower case with no punctuation, or badly spaced, or with one word deleted."""
    words = text.split()
    del words[rng.randrange(len(words))]
    variants = [
        re.sub(r"[,.!;:']", "", text).lower(),
        re.sub(r"[.!]+$", rng.choice(["", "!!!", "...", " :)", " :("]), text).replace(", ", ","),
        " ".join(words),
    ]
    return rng.choice(variants)
