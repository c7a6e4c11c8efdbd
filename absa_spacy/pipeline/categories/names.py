"""Parses the `categories` setting, and defines its presets."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...core.errors import AbsaError

# A preset's name, names, pairs of a name and a description, or descriptions by name.
type CategoriesArgument = str | Iterable[str | Sequence[str | None]] | Mapping[str, str | None] | None

MAX_CATEGORIES = 1000
_SURROGATE = re.compile("[\ud800-\udfff]")


class Category(NamedTuple):
    """A category's name, which results report, and an optional description."""

    name: str
    description: str = ""

    @property
    def query_text(self) -> str:
        """The encoder's input: `FOOD#STYLE_OPTIONS` is "food style options"."""
        name = re.sub(r"[#_]+", " ", self.name).strip()
        name = name.lower() if name.isupper() else name
        return f"{name}: {self.description}" if self.description else name


_RESTAURANT = {
    "AMBIENCE#GENERAL": "atmosphere, decor, music and seating",
    "DRINKS#PRICES": "cost of wine and drinks",
    "DRINKS#QUALITY": "taste of wine and drinks",
    "DRINKS#STYLE_OPTIONS": "wine list and choice of drinks",
    "FOOD#PRICES": "cost and value of dishes",
    "FOOD#QUALITY": "taste and freshness of dishes",
    "FOOD#STYLE_OPTIONS": "portions, presentation and menu",
    "LOCATION#GENERAL": "neighborhood and view",
    "RESTAURANT#GENERAL": "overall opinion of the place",
    "RESTAURANT#MISCELLANEOUS": "suited to an occasion or group",
    "RESTAURANT#PRICES": "overall cost and value",
    "SERVICE#GENERAL": "staff, waiters and waiting",
}
# The pairs of entity and attribute that occur in SemEval-2016's laptop training data.
_LAPTOP = {
    "BATTERY": "MISCELLANEOUS OPERATION_PERFORMANCE QUALITY",
    "COMPANY": "GENERAL",
    "CPU": "DESIGN_FEATURES MISCELLANEOUS OPERATION_PERFORMANCE QUALITY",
    "DISPLAY": "DESIGN_FEATURES GENERAL OPERATION_PERFORMANCE QUALITY USABILITY",
    "FANS_COOLING": "DESIGN_FEATURES OPERATION_PERFORMANCE QUALITY",
    "GRAPHICS": "DESIGN_FEATURES GENERAL MISCELLANEOUS QUALITY",
    "HARDWARE": "GENERAL OPERATION_PERFORMANCE QUALITY",
    "HARD_DISC": "DESIGN_FEATURES QUALITY",
    "KEYBOARD": "DESIGN_FEATURES GENERAL OPERATION_PERFORMANCE QUALITY USABILITY",
    "LAPTOP": "CONNECTIVITY DESIGN_FEATURES GENERAL MISCELLANEOUS OPERATION_PERFORMANCE PORTABILITY PRICE "
    "QUALITY USABILITY",
    "MEMORY": "DESIGN_FEATURES",
    "MOTHERBOARD": "QUALITY",
    "MOUSE": "DESIGN_FEATURES GENERAL OPERATION_PERFORMANCE QUALITY USABILITY",
    "MULTIMEDIA_DEVICES": "DESIGN_FEATURES GENERAL MISCELLANEOUS OPERATION_PERFORMANCE QUALITY USABILITY",
    "OPTICAL_DRIVES": "OPERATION_PERFORMANCE QUALITY",
    "OS": "DESIGN_FEATURES GENERAL MISCELLANEOUS OPERATION_PERFORMANCE QUALITY USABILITY",
    "PORTS": "DESIGN_FEATURES OPERATION_PERFORMANCE QUALITY",
    "POWER_SUPPLY": "DESIGN_FEATURES MISCELLANEOUS OPERATION_PERFORMANCE QUALITY",
    "SHIPPING": "PRICE QUALITY",
    "SOFTWARE": "DESIGN_FEATURES GENERAL MISCELLANEOUS OPERATION_PERFORMANCE PRICE QUALITY USABILITY",
    "SUPPORT": "MISCELLANEOUS PRICE QUALITY",
    "WARRANTY": "GENERAL PRICE",
}
PRESETS = {
    "restaurant": [Category(*pair) for pair in _RESTAURANT.items()],
    "laptop": [
        Category(f"{entity}#{name}") for entity, attributes in _LAPTOP.items() for name in attributes.split()
    ],
}


def parse_categories(value: CategoriesArgument) -> list[Category]:
    """Return the categories that `value` specifies. Raise AbsaError if it is invalid."""
    if value is None:
        return []
    if isinstance(value, str):
        if value not in PRESETS:
            raise AbsaError(
                f"{value!r} is not a preset ({', '.join(PRESETS)}). For your own categories give a list, "
                f"such as {[name.strip() for name in value.split(',')]!r}."
            )
        return list(PRESETS[value])
    if not isinstance(value, Iterable):
        raise AbsaError(f"Categories must be a list of names or a preset, not {value!r}.")
    categories = [_parse_category(item) for item in (value.items() if isinstance(value, Mapping) else value)]
    if len(categories) > MAX_CATEGORIES:
        raise AbsaError(f"{len(categories):,} categories are too many. Give at most {MAX_CATEGORIES:,}.")
    if invalid := [category for category in categories if _SURROGATE.search("".join(category))]:
        raise AbsaError(f"The category {invalid[0].name[:40]!r} is not valid Unicode. Remove its surrogates.")
    name_counts = Counter(category.name for category in categories)
    if repeated := sorted(name for name, count in name_counts.items() if count > 1):
        raise AbsaError(f"These categories are given twice: {', '.join(repeated)}. Give each name once.")
    return categories


def _parse_category(item: object) -> Category:
    match item:
        case str(name) | (str(name), None) if name.strip():
            return Category(str(name))  # not a subclass, such as NumPy's
        case (str(name), str(description)) if name.strip():
            return Category(str(name), description.strip())
    raise AbsaError(f"A category must be a name or a pair of name and description, not {item!r}.")
