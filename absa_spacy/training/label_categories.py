"""Reconciles the category names in a user's labels with those of a component."""

import logging
from collections import Counter
from collections.abc import Sequence

from ..pipeline.base import AspectPipe
from ..pipeline.categories.names import Category
from .labels import LabelledText, list_labels

logger = logging.getLogger(__name__)


def configure_categories(pipe: AspectPipe, texts: Sequence[LabelledText]) -> bool:
    """Add the categories that `texts` name to those of `pipe`. Return whether categories can be scored."""
    configured = pipe.categories
    if not (categories := resolve_categories(texts, configured)):
        return False
    if not pipe.predicts_categories:
        logger.warning("The pipeline was not trained to find categories, so those of the labels are ignored.")
        return False
    pipe.categories = categories
    if added_count := len(categories) - len(configured):
        logger.info(
            "Took %d category names from the labels, with no description. --categories can give those.",
            added_count,
        )
    return True


def resolve_categories(texts: Sequence[LabelledText], configured: Sequence[Category]) -> list[Category]:
    """Return `configured`, then the other categories that `texts` name; or [] if they name none.

    Names that differ only in letter case or spacing are one category, and the labels are renamed in place.
    """
    labels = [label for text in texts for label in list_labels(text.labels) if label.category]
    categories = {_normalize_name(category.name): category for category in configured}
    configured_names = {category.name for category in configured}
    for name, _ in Counter(label.category or "" for label in labels).most_common():
        categories.setdefault(_normalize_name(name), Category(name))
    for label in labels:
        if label.category not in configured_names:
            label.category = categories[_normalize_name(label.category or "")].name
    return list(dict.fromkeys([*configured, *categories.values()])) if labels else []


def _normalize_name(name: str) -> str:
    return " ".join(name.casefold().split())
