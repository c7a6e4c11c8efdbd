"""Detects reviews that are not in English. An uncertain text counts as English."""

import re
from functools import cached_property
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

_SAMPLE_CHARS = 400
_WORD = re.compile(r"[^\W\d_]+")
_MIN_ENGLISH_SHARE = 0.1  # of the words of a text that is English whatever its other words are
_MIN_ODDS = 100  # of another language against English, in a text with none of _FOREIGN_WORDS
# Short English resembles some of the identifier's rare languages, so only these count in Latin script.
_LATIN_SCRIPT_LANGUAGES = frozenset(
    "af az ca cs da de es et fi fr gl hr hu id is it lt lv ms nl no pl pt ro sk sl sq sv sw tl tr vi".split()  # noqa: SIM905
)
_LAST_LATIN_LETTER = "\u036f"
_SHORT_TEXT_WORDS = 8
_NOT_A_LANGUAGE = "zxx"


def _load_words(file_name: str) -> frozenset[str]:
    text = files("absa_spacy.analysis").joinpath(file_name).read_text("utf-8")
    return frozenset(re.sub("#.*", "", text).split())


_ENGLISH_WORDS = _load_words("english_words.txt")
_FOREIGN_WORDS = _load_words("foreign_words.txt")


class LanguageDetector:
    """Loads py3langid's model when a text first needs it. The model's 80 MB are freed with this object."""

    def detect_foreign_language(self, text: str) -> str | None:
        """Return the ISO 639 code of the language of `text`, or None if it may be English."""
        start = max(0, (len(text) - _SAMPLE_CHARS) // 2)
        sample = text[start : start + _SAMPLE_CHARS].lower()
        words = _WORD.findall(sample)
        if sum(map(_ENGLISH_WORDS.__contains__, words)) >= _MIN_ENGLISH_SHARE * len(words):
            return None
        is_latin = max("".join(words)) <= _LAST_LATIN_LETTER
        has_foreign_word = not _FOREIGN_WORDS.isdisjoint(words)
        # One or two words may be a name or a dish, such as "Crème brûlée".
        if is_latin and len(words) <= 2 and not has_foreign_word:
            return None
        probabilities = dict(self._identifier.rank(sample))
        is_short = is_latin and len(words) < _SHORT_TEXT_WORDS
        language = next(code for code in probabilities if code in _LATIN_SCRIPT_LANGUAGES or not is_short)
        min_odds = 2 if has_foreign_word else _MIN_ODDS
        is_foreign = language != _NOT_A_LANGUAGE and probabilities[language] > min_odds * probabilities["en"]
        return language if is_foreign else None

    @cached_property
    def _identifier(self) -> LanguageIdentifier:
        from py3langid.langid import MODEL_FILE, LanguageIdentifier

        return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
