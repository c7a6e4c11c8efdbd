"""Model-labelled sentences from frames, such as a list or a comparison, filled with one domain's terms."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..core.files import read_text
from .generated_words import NEGATIVE_ADJECTIVES, POSITIVE_ADJECTIVES
from .records import Label, Record, make_record
from .written import SIGNS

_CHOICE = re.compile(r"<([^<>]*)>")
_SLOT = re.compile(r"\[([-+0])\]")
_ADJECTIVES = {"GOOD": POSITIVE_ADJECTIVES, "BAD": NEGATIVE_ADJECTIVES}


def fill_frames(path: Path, sources: Iterable[Record], count: int, seed: int = 0) -> Iterator[Record]:
    """Yield labelled sentences, each a random frame whose slots hold terms of one domain.

    Args:
        path: The file of frames, one a line.
        sources: Supply the terms: those with an opinion, in records that are valid for both scopes.
        count: The number of sentences.
        seed: The seed of all random choices.
    """
    frames = [line for line in read_text(path).splitlines() if not line.startswith("#")]
    by_domain = defaultdict(set)
    for record in sources:
        for term in record.annotation.terms or ():
            if term.opinions and record.annotation.scope is None:
                by_domain[record.annotation.source].add(record.text[term.start : term.end].lower())
    rng, domains = random.Random(seed), [sorted(terms) for terms in by_domain.values()]
    for _ in range(count):
        yield _fill_frame(rng.choice(frames), rng.choice(domains), rng)


def _fill_frame(frame: str, terms: list[str], rng: random.Random) -> Record:
    while _CHOICE.search(frame):  # the innermost first
        frame = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), frame)
    frame = re.sub("GOOD|BAD", lambda slot: rng.choice(_ADJECTIVES[slot[0]]), frame)
    text, *rest = _SLOT.split(frame)
    labels = []
    for sign, following, term in zip(rest[::2], rest[1::2], rng.sample(terms, len(rest) // 2), strict=True):
        labels.append(Label(SIGNS[sign], (len(text), len(text) + len(term))))
        text += term + following
    return make_record(text[0].upper() + text[1:], labels, ["terms"])
