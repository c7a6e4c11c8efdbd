"""What a column's name, or a cell's text, says about its content."""

import re
from collections.abc import Iterable
from functools import lru_cache

PROSE_WORDS = 3  # the least mean word count of a column of prose
_LISTED_NAMES = 30

_REVIEW_NAME = re.compile(
    r"(verified|customer|client|guest|user|product|full|raw|clean|cleaned|your|additional|other|general)?"
    r"(review|comment|feedback|message|text|body|content|sentence|opinion|verbatim|tweet|remark|complaint)s?"
    r"(text|body|content|description|comments?|details?|original|display)?"
)
# Nouns that end the name of a column that holds no review.
_METADATA_NOUNS = frozenset(
    """id uuid index no number date time timestamp at year month rating ratings stars score nps name author
    user username reviewer customer respondent email url link address country city location region language
    product item sku asin brand model variant variation version category type status source label sentiment
    price count question tags""".split()  # noqa: SIM905
)
# Nouns that name a column of text that may or may not be the review.
_TEXT_NOUNS = frozenset(
    """title headline summary subject description response responses answer answers reply pros cons note
    notes reason details""".split()  # noqa: SIM905
)
_BUSINESS = r"owner|seller|shop|store|merchant|vendor|company|business|developer|management|agent|staff|our"
_REPLY_NAME = re.compile(
    rf"\brepl(y|ies)\b|\b({_BUSINESS}) (response|answer|comment|message)|\bresponse (from|by)\b"
)
_PRODUCT_NAME = re.compile(r"\b(product|item|app|hotel|business) (description|title|details)$")
_QUESTION = re.compile(
    r"(?=.*\byour?\b).*\?|(please|tell us|describe|rate|any|anything|what|how|why|which)\b.*(\?|\byour?\b)",
    re.IGNORECASE | re.DOTALL,
)
_QUESTION_CODE = re.compile(r"(?:Q|QID|V)\d+(?:[._#]\w+)*")
_WRAPPER_KEYS = re.compile(r"(\.(label|value|rendered|\d+))+$")
_NUMBER_OR_DATE = re.compile(
    r"[\W_]*\d(?:[\d\W]|(?<=\d)[TZ]|[AP]M|GMT|UTC|(?<=\d[- ])[A-Z][a-z]{2}(?=[- ]\d))*"
)
_WORD = re.compile(r"(?<!\S)[^\W\d_]+(?:['’][a-z]+)?[.,!?]*(?!\S)")  # not part of a URL or an id


def normalize_name(name: str) -> str:
    """Return `name` without letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.casefold()) or name.strip()


def format_names(names: Iterable[str]) -> str:
    """Return `names` as a list for a message."""
    quoted = [repr(name[:200]) for name in names]
    remainder = f" and {len(quoted) - _LISTED_NAMES:,} more" if len(quoted) > _LISTED_NAMES else ""
    return ", ".join(quoted[:_LISTED_NAMES]) + remainder


def count_words(text: str) -> int:
    """Return the number of words in the start of `text`."""
    return len(_WORD.findall(text[:300]))


def is_number_or_date(text: str) -> bool:
    """Return whether `text` is a number, a date or a time."""
    return len(text) < 50 and _NUMBER_OR_DATE.fullmatch(text) is not None


def is_question(text: str) -> bool:
    """Return whether `text` addresses a respondent, as a survey's question does."""
    return _QUESTION.match(text[:300]) is not None


def is_question_code(text: str) -> bool:
    """Return whether `text` is the code of a Qualtrics question, such as "Q2" or "Q4_1_TEXT"."""
    return _QUESTION_CODE.fullmatch(text[:50]) is not None


@lru_cache(maxsize=4096)
def is_review_name(name: str) -> bool:
    """Return whether `name` is such as "Review Text", "comments" or "content.label"."""
    *parents, leaf = _WRAPPER_KEYS.sub("", name[:200]).split(".")
    if is_reply_name(name) or not _TEXT_NOUNS.isdisjoint(_split_words(" ".join(parents[-1:]))):
        return False
    return _REVIEW_NAME.fullmatch("".join(_split_words(leaf)).rstrip("0123456789")) is not None


def is_reply_name(name: str) -> bool:
    """Return whether `name` is such as "Owner response" or "reply.text"."""
    return not is_question(name) and _REPLY_NAME.search(" ".join(_split_words(name))) is not None


def is_response_name(name: str) -> bool:
    """Return whether `name` could mean a respondent's answer as well as a business's reply."""
    words = _split_words(name)
    return len(words) <= 3 and not {"response", "responses", "answer", "answers"}.isdisjoint(words)


def is_metadata_name(name: str) -> bool:
    """Return whether `name` is such as "id", "authorName" or "Product description"."""
    words = _split_words(_WRAPPER_KEYS.sub("", name[:200]).rpartition(".")[2])
    # "Reason for score" and "Feedback on product" are not about their last noun.
    if not 0 < len(words) <= 3 or is_question(name) or not {"for", "of", "on", "about"}.isdisjoint(words):
        return False
    return words[-1] in _METADATA_NOUNS or _PRODUCT_NAME.search(" ".join(_split_words(name))) is not None


def is_column_name(text: str) -> bool:
    """Return whether `text` is a usual column name, such as "Order ID", and so no value."""
    words = _split_words(text)
    if not 0 < len(words) <= 3 or text.endswith((".", "!")):
        return False
    if is_review_name(text) or is_question_code(text):
        return True
    # "Great product" and "Five Stars" also end in such a noun.
    is_identifier = " " not in text or words[-1] in ("id", "date", "name", "rating", "url", "title")
    return is_identifier and (words[-1] in _METADATA_NOUNS or words[-1] in _TEXT_NOUNS)


def _split_words(name: str) -> list[str]:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_./#*-]", " ", name[:200]).lower().split()
