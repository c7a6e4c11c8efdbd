"""Decides which spellings of a term or an opinion are one phrase."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from inflection import pluralize
from snowballstemmer import stemmer

from ..text.markup import ZERO_WIDTH_SPACE, mask_markup
from .evidence import Indices

MAX_LABEL_LENGTH = 100
_DETERMINER = re.compile(r"^(?:(?:the|an?|this|these|that|those|my|our|your|his|her|its|it's|their) )+", re.I)
_EDGE_PUNCTUATION = " .,;:!?\"'*"
_JOINERS = re.compile(r"[ -]|'s$")
_WORD = re.compile(r"\w+(?:['&+.]\w+)*\+*")
_ENTITY = re.compile(r"&#?\w{1,8};")


def decode_entities(text: str) -> str:
    """Decode the HTML entities in `text`. Alone, `html.unescape` would turn "pens&notes" into "pens¬es"."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def clip_label(label: str) -> str:
    """Return `label`, cut to MAX_LABEL_LENGTH characters with an ellipsis if it is longer."""
    return label if len(label) <= MAX_LABEL_LENGTH else label[: MAX_LABEL_LENGTH - 1] + "…"


def strip_phrase(text: str) -> str:
    """Return `text` without markup, repeated whitespace, or punctuation at its ends."""
    return " ".join(mask_markup(text).replace(ZERO_WIDTH_SPACE, "").split()).strip(_EDGE_PUNCTUATION) or text


def strip_determiner(phrase: str) -> str:
    """Return `phrase` without a leading article or possessive."""
    return _DETERMINER.sub("", phrase)


def make_key(text: str) -> str:
    """Return what the spellings of `text` share: "The Wi-Fi", "wi fi" and "wifi" have one key."""
    return _JOINERS.sub("", strip_determiner(strip_phrase(text)).casefold())


def split_words(text: str) -> list[str]:
    """Return the words of `text`. A hyphen separates words, and an apostrophe does not."""
    return _WORD.findall(mask_markup(text).replace(ZERO_WIDTH_SPACE, ""))


@lru_cache(maxsize=50_000)
def stem_word(word: str) -> str:
    """Return what "Cancelled" and "cancellation" share."""
    return stemmer("english").stemWord(word.lower())  # a stemmer has state, so threads cannot share one


def map_plurals(keys: Iterable[str]) -> dict[str, str]:
    """Map each of `keys` to its singular if that is in `keys` too, so "bass" and "GPS" stay whole."""
    singulars = {key: key for key in keys}
    for key in sorted(singulars, key=lambda key: (len(key), key)):
        if len(key) > 1:
            for plural in (pluralize(key), key + ("es" if key.endswith("s") else "s")):
                if plural in singulars:
                    singulars[plural] = singulars[key]
    return singulars


def choose_spelling(counts: Counter[str]) -> str:
    """Return the most frequent spelling in `counts`, without an initial capital if it occurs without one."""
    totals: Counter[str] = Counter()
    for spelling, count in counts.items():
        totals[spelling.lower()] += count
    lower = min(totals, key=lambda spelling: (-totals[spelling], len(spelling), spelling))
    usual = max((count, spelling) for spelling, count in counts.items() if spelling.lower() == lower)[1]
    return lower if lower in counts and usual == lower.capitalize() else usual


class PhraseIndex:
    """Gives the spellings of one phrase one id.

    Args:
        spellings: The distinct texts of all terms and opinions.
        nouns: The texts whose singular and plural are one phrase. They need not be in `spellings`.

    Attributes:
        phrase_ids: The phrase id of each of `spellings`.
    """

    def __init__(self, spellings: Sequence[str], nouns: Iterable[str]) -> None:
        self.spellings = spellings
        self._singulars = {
            key: singular for key, singular in map_plurals(map(make_key, nouns)).items() if key != singular
        }
        self._ids: dict[str, int] = {}
        self.phrase_ids = np.fromiter(map(self.add_phrase, spellings), np.int32, len(spellings))

    def __len__(self) -> int:
        return len(self._ids)

    def add_phrase(self, text: str) -> int:
        """Return the phrase id of `text`, which is a new one if no spelling of it is known."""
        key = make_key(text)
        return self._ids.setdefault(self._singulars.get(key, key), len(self._ids))

    def format_phrase(self, spelling_ids: Indices, *, is_term: bool) -> str:
        """Return the label of the phrase whose occurrences have `spelling_ids`."""
        counts: Counter[str] = Counter()
        for spelling_id, count in zip(*np.unique(spelling_ids, return_counts=True), strict=True):
            text = strip_phrase(self.spellings[int(spelling_id)])
            counts[strip_determiner(text) if is_term else text.lower()] += int(count)
        return clip_label(choose_spelling(counts))
