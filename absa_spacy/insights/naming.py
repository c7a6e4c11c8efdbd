"""Names a theme from the words of its own statements."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from .collection import Collection
from .evidence import Indices
from .keywords import is_keyword
from .phrases import choose_spelling, clip_label, split_words, stem_word, strip_determiner, strip_phrase

type _Stems = tuple[str, ...]

_SAMPLE_SIZE = 400  # statements of each theme
_MAX_WORDS = 3
_FRAGMENT_WEIGHT = 0.15  # of an occurrence inside a longer term or an opinion, where a whole term has 1
_COMPOUND_FACTOR = 1.5
_FIT_FACTOR = 4.0
_MIN_FIT = 0.3
# A term is frequent if this share of a theme's statements use it, plus this count; or a tenth do.
_MIN_NAME_SHARE, _MIN_NAME_COUNT = 0.04, 2
_MIN_NOUN_SHARE = 0.1  # of a phrase's occurrences, those as a whole term
_NOUN_SUFFIXES = ("ing", "ion", "ions", "ment", "ity", "ness")


class ThemeNamer:
    """Ranks the phrases of each theme by how frequent they are in it, and how rare elsewhere.

    Args:
        collection: The statements.
        members: The indices of each theme's statements.
        is_product_term: For each statement, whether its term is the product, which no name may contain.
    """

    def __init__(
        self, collection: Collection, members: Sequence[Indices], is_product_term: NDArray[np.bool_]
    ) -> None:
        self._collection, self._is_product_term = collection, is_product_term
        self._totals: defaultdict[_Stems, float] = defaultdict(float)
        self._sizes = list(map(len, members))
        self._phrases = [self._count_phrases(indices) for indices in members]

    def _count_phrases(self, indices: Indices) -> dict[_Stems, tuple[float, Counter[str], Counter[str]]]:
        """Return each phrase's estimated count, and its spellings as a whole term and as a fragment."""
        statements, spellings = self._collection.statements, self._collection.spellings
        sample = np.random.default_rng(0).permutation(indices)[:_SAMPLE_SIZE]
        terms: defaultdict[_Stems, Counter[str]] = defaultdict(Counter)
        fragments: defaultdict[_Stems, Counter[str]] = defaultdict(Counter)
        counts: Counter[_Stems] = Counter()
        for index in sample.tolist():
            term_id, *opinion_ids = statements.spelling_ids[
                slice(*statements.spans.bounds[index : index + 2])
            ]
            term = "" if term_id < 0 else strip_determiner(strip_phrase(spellings[term_id]))
            texts = [spellings[opinion_id].lower() for opinion_id in opinion_ids]
            is_own_term = term and not self._is_product_term[index]
            found = dict(
                ngram for text in [*texts, *([term] if is_own_term else [])] for ngram in _list_ngrams(text)
            )
            if is_own_term and any(map(is_keyword, split_words(term))):
                found.pop(stems := _stem_phrase(term), None)
                terms[stems][term] += 1
                counts[stems] += 1
            for stems, text in found.items():
                fragments[stems][text] += 1
                counts[stems] += 1
        scale = len(indices) / max(len(sample), 1)
        for stems, count in counts.items():
            self._totals[stems] += scale * count
        return {stems: (scale * count, terms[stems], fragments[stems]) for stems, count in counts.items()}

    def iterate_names(self, theme_index: int, name_fits: Mapping[str, float]) -> Iterator[str]:
        """Yield the possible names of the theme at `theme_index`, best first.

        `name_fits` says, from 0 to 1, how well some names of the basis fit it. One that the theme's own
        statements use is preferred, since it names a subject as an analyst would.
        """
        phrases = self._phrases[theme_index]
        basis_names = {_stem_phrase(name): name for name in sorted(name_fits, key=name_fits.__getitem__)}
        size = self._sizes[theme_index]
        min_count = min(_MIN_NAME_SHARE * size + _MIN_NAME_COUNT, size / 10)
        fits = {stems: name_fits[name] for stems, name in basis_names.items()}

        def compute_score(stems: _Stems) -> float:
            count, terms, fragments = phrases[stems]
            weight = terms.total() + _FRAGMENT_WEIGHT * fragments.total()
            factor = (1 + _FIT_FACTOR * fits.get(stems, 0)) * (_COMPOUND_FACTOR if len(stems) > 1 else 1)
            return weight * factor * count / self._totals[stems]

        def is_noun(stems: _Stems) -> bool:
            _, terms, fragments = phrases[stems]
            return terms.total() >= _MIN_NOUN_SHARE * (terms.total() + fragments.total())

        ranking = sorted(phrases, key=compute_score, reverse=True)
        # "performance" is a better name than "works", or than a term that few of the statements use.
        if ranking and not (is_noun(ranking[0]) and phrases[ranking[0]][0] >= min_count):
            ranking.sort(key=lambda stems: fits.get(stems, 0) < _MIN_FIT)
        for stems in ranking:
            _, terms, fragments = phrases[stems]
            if is_noun(stems):
                yield clip_label(choose_spelling(terms))
            else:  # the basis has the noun: "cancellations" for "cancelled"
                weights = Counter({text: count * _weigh_fragment(text) for text, count in fragments.items()})
                yield basis_names.get(stems) or clip_label(choose_spelling(weights))


def _weigh_fragment(text: str) -> int:
    """Prefer the form that reads as a noun after "complaints about": "waiting" to "waited"."""
    return 10 if text.lower().endswith(_NOUN_SUFFIXES) else 1


def _stem_phrase(text: str) -> _Stems:
    return tuple(map(stem_word, split_words(text)))


def _list_ngrams(text: str) -> list[tuple[_Stems, str]]:
    """Return the stems and the text of each run of words in `text` that starts and ends with a keyword."""
    words = split_words(text)
    stems, keywords = _stem_phrase(text), [index for index, word in enumerate(words) if is_keyword(word)]
    return [
        (stems[first : last + 1], " ".join(words[first : last + 1]))
        for position, first in enumerate(keywords)
        for last in keywords[position : position + _MAX_WORDS]
        if last - first < _MAX_WORDS
    ]
