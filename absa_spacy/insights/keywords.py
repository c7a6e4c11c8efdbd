"""The words of a phrase that can say what it is about."""

from array import array
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from spacy.lang.en.stop_words import STOP_WORDS

from .phrases import split_words, stem_word

# Words that judge any subject alike.
_GENERIC_WORDS = """
    issue problem trouble complaint complain flaw downside drawback con pro fail failure mistake fault wrong
    bad worse worst poor terrible horrible awful useless ridiculous annoy irritate frustrate disappoint hate
    good better best great nice fine ok okay excellent amazing awesome perfect wonderful fantastic love like
    happy wish want need lack thank sorry thing lot way little bit sure dont doesnt didnt cant wont
"""
_GENERIC_STEMS = frozenset(map(stem_word, _GENERIC_WORDS.split()))
_SUBJECT_STOP_WORDS = {"call", "name", "front", "back", "top", "bottom", "side", "amount", "part"}
# Negators, and the auxiliaries and adverbs that accompany them.
_NEGATION_WORDS = """
    no not never none nor without cannot do does did is are was were be been has have had can could will would
    should any at all even longer just only so too very
"""
_NEGATION_SET = frozenset(_NEGATION_WORDS.split())
_MIN_ACRONYM_LENGTH = 3


def is_bare_negation(words: Sequence[str]) -> bool:
    """Return whether `words` negate without saying what: "does not" and "never", but not "not enough"."""
    return bool(words) and all("'" in word or word.lower() in _NEGATION_SET for word in words)


def is_keyword(word: str) -> bool:
    """Return whether `word` can name a subject, unlike a function word, a number or a generic judgement."""
    is_function_word = "'" in word or (word.lower() in STOP_WORDS and word.lower() not in _SUBJECT_STOP_WORDS)
    return not (is_function_word or word.isdigit() or stem_word(word) in _GENERIC_STEMS)


def build_keyword_matrix(texts: Sequence[str], is_term: Sequence[bool]) -> sparse.csr_array:
    """Return a row for each of `texts`, with a 1 in the column of each of its keywords' stems.

    An acronym has the words of the term that it abbreviates, if that is among `texts` too.
    """
    expansions = _find_expansions([text for text, flag in zip(texts, is_term, strict=True) if flag])
    stem_ids: dict[str, int] = {}
    columns, bounds = array("i"), array("i", [0])
    for text in texts:
        words = (part for word in split_words(text) for part in expansions.get(word, (word,)))
        stems = dict.fromkeys(map(stem_word, filter(is_keyword, words)))
        columns.extend(stem_ids.setdefault(stem, len(stem_ids)) for stem in stems)
        bounds.append(len(columns))
    entries = np.ones(len(columns), np.float32), np.asarray(columns), np.asarray(bounds)
    return sparse.csr_array(entries, shape=(len(bounds) - 1, len(stem_ids)))


def _find_expansions(terms: Sequence[str]) -> dict[str, list[str]]:
    """Map an acronym to the words of a term with those initials. A chance match has only one spelling."""
    spellings: dict[tuple[str, ...], list[list[str]]] = {}
    for words in map(split_words, terms):
        if len(words) >= _MIN_ACRONYM_LENGTH:
            spellings.setdefault(tuple(map(stem_word, words)), []).append(words)
    repeated = sorted((group for group in spellings.values() if len(group) > 1), key=len)
    return {"".join(word[0] for word in words).upper(): words for words, *_ in repeated}
