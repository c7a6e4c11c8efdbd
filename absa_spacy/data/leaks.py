"""Detects the sentences of test sets in other text."""

from collections.abc import Iterable

from spacy.tokens import Doc

from ..core.annotation import Offsets
from ..text.sentences import split_sentences
from .splits import normalize_text

# Texts do not share this many letters and digits by chance. Shorter sentences may be common phrases.
_PASSAGE_LENGTH = 40
# Passages are indexed at this interval, which keeps the index small.
_STRIDE = 8


class LeakFilter:
    """Finds sentences that equal a sentence of `docs`, or that share a long passage with one.

    The passages match copies that are spelled a little differently or split at other offsets.
    """

    def __init__(self, docs: Iterable[Doc | str]) -> None:
        self._sentences: set[str] = set()
        self._passages: set[str] = set()
        self.add_texts(docs)

    def add_texts(self, docs: Iterable[Doc | str]) -> None:
        """Add the sentences of `docs` to those that the filter detects."""
        for text in set(map(str, docs)):
            self._sentences.add(normalize_text(text))
            for start, end in split_sentences(text):
                key = normalize_text(text[start:end])
                self._sentences.add(key)
                if (last := len(key) - _PASSAGE_LENGTH) >= 0:
                    indices = (*range(0, last, _STRIDE), last)
                    self._passages.update(key[index : index + _PASSAGE_LENGTH] for index in indices)
        self._sentences.discard("")

    def add_filter(self, other: LeakFilter) -> None:
        """Add the sentences that `other` detects."""
        self._sentences |= other._sentences
        self._passages |= other._passages

    def leaks(self, text: str) -> bool:
        """Return whether `text` must be dropped. `cuts` handles a text that only shares a short sentence."""
        return self.cuts(text) is None

    def cuts(self, text: str) -> list[Offsets] | None:
        """Return the short test sentences ("Great!") to cut from `text`, or None if it must be dropped."""
        key = normalize_text(text)
        passages = [key[index : index + _PASSAGE_LENGTH] for index in range(len(key) - _PASSAGE_LENGTH + 1)]
        if key in self._sentences or not self._passages.isdisjoint(passages):
            return None
        if len(sentences := split_sentences(text)) == 1:
            return []
        keys = {(start, end): normalize_text(text[start:end]) for start, end in sentences}
        shared = [sentence for sentence in sentences if keys[sentence] in self._sentences]
        return None if 2 * sum(len(keys[sentence]) for sentence in shared) > len(key) else shared
