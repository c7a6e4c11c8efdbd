"""Selects dev data by a hash, so that a text has the same split in every set and on every run."""

import re
from hashlib import blake2b

from ..text.markup import mask_markup

_TEXT_SHARE = 0.10
_REVIEW_SHARE = 0.15


def normalize_text(text: str) -> str:
    """Return the letters and digits of `text` in lower case, as a key that its copies share."""
    return re.sub(r"[\W_]+", "", mask_markup(text).lower())


def is_dev_text(text: str) -> bool:
    """Return whether `text` belongs to the dev split."""
    return _hash_to_fraction(normalize_text(text)) < _TEXT_SHARE


def is_dev_review(review_id: str) -> bool:
    """Return whether the review with `review_id` belongs to the dev split."""
    return _hash_to_fraction(review_id) < _REVIEW_SHARE


def _hash_to_fraction(key: str) -> float:
    return int.from_bytes(blake2b(key.encode(), digest_size=4).digest()) / 2**32
