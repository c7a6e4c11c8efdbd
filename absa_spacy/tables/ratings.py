"""Parses a column of ratings. A text is parsed whole or counted as unreadable, never in part."""

import math
import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..core.errors import AbsaError
from .parsed_column import DistinctTexts, ParsedColumn
from .rows import Cell

_MAX_POINTS, _MAX_PERCENT = 10, 100  # the tops of the two kinds of scale
_MAX_OUTLIER_SHARE = 0.1
_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER_WORD = re.compile(rf"\b({'|'.join(_WORDS)})(?=\b|_|star)")
_STARS = re.compile(r"((?:[★⭐🌟*] ?)+)(\.5)?([☆✩ ]*)")
_UNIT = (
    r"[ _-]?(?:stars?|points?|bubbles?|sterne?n?|étoiles?|estrellas?|estrelas?|stell[ae]|ster(?:ren)?|[★⭐]+)"
)
_RATING = re.compile(
    rf"""(?:(?:rated|rating|score|stars?)[:_]?\ ?)?
    (?P<value>[+-]?\d+(?:\.\d+)?(?:e[+-]\d\d?)?)(?:{_UNIT})?
    (?:\ ?(?P<percent>%) | \ ?(?:/|out\ of|of|von|sur|su|de|van)\ ?(?P<scale>[1-9]\d*)(?:\.0)?)?(?:{_UNIT})?
    (?:\ rating | \.  | (?:\ [-–=]\ ?|[-–=:.]\ |\ ?\(|=)[^\W\d_]\D*)?""",
    re.VERBOSE,
)
_LABEL_FIRST = re.compile(r"[^\W\d_][^\d(]* \((\d+)\)")  # "Very satisfied (5)"


def parse_ratings(cells: Iterable[tuple[int, Cell]], column: str) -> ParsedColumn[np.float64]:
    """Parse a column of ratings, which must be on one scale.

    Args:
        cells: Pairs of a row number and a cell.
        column: The column's name, for messages.

    Raises:
        AbsaError: The column mixes scales, or no cell is a rating.
    """
    distinct = DistinctTexts(cells, column)
    values, scales = np.array([_parse_text(text) for text in distinct.texts], dtype=float).reshape(-1, 2).T
    is_outlier = (np.abs(values) > _MAX_PERCENT) | (values > scales)
    values_in_range = np.where(is_outlier, np.nan, values)
    is_outlier |= _find_off_scale(values_in_range, np.where(is_outlier, np.nan, scales), distinct)
    # A negative code for "no answer", such as -1 or -99, on a scale that is not centered on zero.
    kept = values[~is_outlier & ~np.isnan(values)]
    top = kept.max(initial=0)
    is_centered = -top in kept or len(set(kept[(kept < 0) & (kept >= -top)])) > 1
    if top > 0:
        is_outlier |= values < (-top if is_centered else 0)
    return distinct.build_column(values, is_outlier, "rating")


def _find_off_scale(
    values: NDArray[np.float64], scales: NDArray[np.float64], distinct: DistinctTexts
) -> NDArray[np.bool_]:
    """Select the few `values` above the column's scale. Raise AbsaError if they form a second scale."""

    def make_error(first: NDArray[np.bool_], second: NDArray[np.bool_]) -> AbsaError:
        examples = f"{distinct.describe_first(first)} and {distinct.describe_first(second)}"
        return AbsaError(f"Column {distinct.column!r} mixes scales: {examples}. Convert them to one scale.")

    def get_share(mask: NDArray[np.bool_]) -> float:
        return int(distinct.counts[mask].sum()) / max(1, int(distinct.counts[~np.isnan(values)].sum()))

    stated_scales = np.unique(scales[~np.isnan(scales)])
    if len(stated_scales) > 1:
        raise make_error(scales == stated_scales[0], scales == stated_scales[1])
    top = stated_scales[0] if len(stated_scales) else _MAX_POINTS
    is_bare = np.isnan(scales) & (values > 0)
    if top == _MAX_PERCENT and is_bare.any() and values[is_bare].max() <= _MAX_POINTS:
        raise make_error(is_bare, scales == top)
    is_high, is_low = values > top, (values <= top) & (values > 0)
    is_one_code = (
        len(set(values[is_high])) == 1 and get_share(is_high) < 0.5 and values[is_high][0] > _MAX_POINTS
    )
    if get_share(is_high) <= _MAX_OUTLIER_SHARE or is_one_code:
        return is_high
    # Scores out of 100 leave no gap above 5, and few of them are so low.
    has_gap = get_share(is_low) >= 0.25 and values[is_high].min() >= 4 * min(5, values[is_low].max())
    if len(stated_scales) or (has_gap and values[is_high].max() > 2 * _MAX_POINTS):
        raise make_error(is_low, is_high)
    return np.zeros_like(is_high)


def _parse_text(text: str) -> tuple[float, float]:
    """Return the rating and the top of its scale, each NaN unless `text` gives it."""
    text = re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", text.casefold().lstrip("'"))
    text = re.sub(" ?½", ".5", text.replace("−", "-").replace("\ufe0f", ""))
    text = _NUMBER_WORD.sub(lambda word: str(_WORDS.index(word[0])), text)
    if stars := _STARS.fullmatch(text):
        rating = len(stars[1].replace(" ", "")) + 0.5 * bool(stars[2])
        hollow_count = len(stars[3].replace(" ", ""))
        return rating, rating + hollow_count if hollow_count and not stars[2] else math.nan
    if labelled := _LABEL_FIRST.fullmatch(text):
        return float(labelled[1]), math.nan
    if match := _RATING.fullmatch(text):
        return float(match["value"]), _MAX_PERCENT if match["percent"] else float(match["scale"] or "nan")
    return math.nan, math.nan
