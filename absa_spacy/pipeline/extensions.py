"""Registers the Doc extensions and displaCy's colours. Both are global, so importing registers nothing."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from spacy import registry
from spacy.tokens import Doc

from .getters import get_aspect_categories, get_aspects, get_opinions, get_sentiment

logger = logging.getLogger(__name__)

GETTERS: dict[str, Callable[[Doc], object]] = {
    "aspects": get_aspects,
    "aspect_categories": get_aspect_categories,
    "opinions": get_opinions,
    "sentiment": get_sentiment,
}
# Blue and orange, which remain distinct under the common forms of colour blindness.
_POLARITY_COLORS = {"positive": "#8fc1f0", "negative": "#f7a072", "conflict": "#d5b3f0"}
_COLORS_NAME = "absa.polarity_colors.v1"


def register_extensions() -> None:
    """Register `Doc._.aspects`, `aspect_categories`, `opinions` and `sentiment`, and displaCy's colours.

    Creating or unpickling a component calls this. Call it yourself to read stored Docs without a component.
    An extension or a colour that other code has registered is left unchanged.
    """
    for name in GETTERS:
        if not Doc.has_extension(name):
            Doc.set_extension(name, getter=partial(_get_value, name), setter=partial(_set_value, name))
        elif getattr(Doc.get_extension(name)[2], "func", None) is not _get_value:
            logger.warning(
                "Doc._.%s is registered by other code, and is left unchanged. "
                "Use absa_spacy.get_%s(doc) for en-absa's results.",
                name,
                name,
            )
    if _COLORS_NAME not in registry.displacy_colors:
        palettes = registry.displacy_colors.get_all().values()
        existing_labels = {label.lower() for x in palettes for label in (x() if callable(x) else x)}
        colors = {label: color for label, color in _POLARITY_COLORS.items() if label not in existing_labels}
        registry.displacy_colors.register(_COLORS_NAME, func=colors)


def _get_user_data_key(name: str) -> Any:  # spaCy's stubs allow only strings as keys
    """Return the key under which spaCy stores the value of the Doc extension `name`."""
    return "._.", name, None, None


def _get_value(name: str, doc: Doc) -> object:
    if doc.user_data and (key := _get_user_data_key(name)) in doc.user_data:
        return doc.user_data[key]
    return GETTERS[name](doc)


def _set_value(name: str, doc: Doc, value: object) -> None:
    """Store `value` as spaCy does for any extension, unless it equals the results that `doc` holds.

    `Doc.from_json` assigns the results' JSON form, which must not hide the results themselves.
    """
    results = GETTERS[name](doc)
    if isinstance(value, list | dict) and value == results:
        doc.user_data.pop(_get_user_data_key(name), None)
    else:
        doc.user_data[_get_user_data_key(name)] = value
