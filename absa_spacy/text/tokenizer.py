"""spaCy's English tokenizer, changed to split at punctuation with no space and to run in linear time.

Every change is a regular expression in a stock `Tokenizer`, which spaCy can save and pickle.
"""

import re
from collections.abc import Callable, Iterable

import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer

# spaCy strips affixes one at a time and rereads the chunk for each. Longer chunks only get infixes.
_MAX_CHUNK_CHARS = 64
_LETTER = r"[^\W\d_]"
_INFIXES = (
    r"&(?:amp|quot|apos|nbsp|lt|gt|#\d{1,7})\b;?",
    r"""[!?;()\[\]{}<>"“”*=|~\\—\u200b\ufe0f\u2600-\u27bf\U0001f000-\U0001faff]""",
    r"(?<!\d)[,:/]|[,:/](?!\d)",  # but not in 1,000 or 9:30 or 1/2
    rf"(?<=\w\w)\.(?={_LETTER})|(?<={_LETTER}{{2}})\.|(?<=\W)\.(?!\d)|\.(?={_LETTER}{{2}})",  # not 3.5, U.S.
    rf"--+|(?<={_LETTER})(?:-(?!\w)|[+&](?={_LETTER}{{2}}))|(?<=\W)-(?={_LETTER})",
)
# spaCy ignores an infix that starts a chunk, as in `-battery`, so this matches just after it.
_AFTER_BULLET = rf"(?<=^[^\w@#])(?={_LETTER})"
# spaCy's own pattern is quadratic, and takes `good.battery` for a host name.
_URL = re.compile(
    r"(?:https?://|www\.).{1,2000}$|(?:[\w.+-]{1,64}@)?[\w.-]{1,64}\.(?:com|org|net|edu|gov)(?:/.{0,2000})?$"
)


@spacy.registry.tokenizers("absa.Tokenizer.v1")
def make_tokenizer() -> Callable[[Language], Tokenizer]:
    """Return the callback for `[nlp.tokenizer]`."""
    return build_tokenizer


def build_tokenizer(nlp: Language) -> Tokenizer:
    """Return a tokenizer with the Vocab of `nlp`, and its language's rules extended."""
    rules = nlp.Defaults
    # Each pattern starts with a lookaround, so that the long list of alternatives is not tried on letters.
    prefixes = rf"(?s)^(?![a-z]|.{{{_MAX_CHUNK_CHARS}}})(?:{_join_patterns(rules.prefixes)})"
    suffixes = (
        rf"(?s)(?!(?<=[A-Za-z])[A-Za-z])(?<!.{{{_MAX_CHUNK_CHARS}}})(?:{_join_patterns(rules.suffixes)})$"
    )
    infixes = rf"(?=\W)(?:{_join_patterns([*(rules.infixes or ()), *_INFIXES])})|{_AFTER_BULLET}"
    return Tokenizer(
        nlp.vocab,
        rules=rules.tokenizer_exceptions,
        prefix_search=re.compile(prefixes).search,
        suffix_search=re.compile(suffixes).search,
        infix_finditer=re.compile(infixes).finditer,
        url_match=_URL.match,
    )


def _join_patterns(patterns: Iterable[str | re.Pattern[str]] | None) -> str:
    joined = "|".join(pattern for pattern in patterns or () if isinstance(pattern, str) and pattern.strip())
    # spaCy writes its character classes as thousands of \uXXXX escapes. Unescaped, they compile faster.
    return joined.encode("raw_unicode_escape").decode("raw_unicode_escape")
