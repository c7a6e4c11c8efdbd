"""Measures each word's effect on the statements of its sentence by deleting it. Works for any pipeline."""

from collections.abc import Iterator

import numpy as np
from spacy.language import Language

from .. import storage
from ..core.annotation import Annotation, Statement, list_opinions, list_statements
from ..core.metrics import spans_overlap
from ..text.windows import Window
from .figures import HeatMap, HeatMapRow, list_words

_MIN_MARKED_LOSS = 0.2


def build_occlusion_figures(nlp: Language, spans_key: str, window: Window) -> Iterator[HeatMap]:
    """Yield a heat map of the confidence that each statement loses without each word, unless none is found.

    Args:
        nlp: The pipeline to run, once for each word.
        spans_key: The key under which its component stores results.
        window: The sentence, or the part of a long sentence, to analyze.
    """
    origin = window.starts[0]
    text = window.text[origin : window.ends[-1]]
    if not (statements := list_statements(storage.read(nlp(text), spans_key))):
        return
    # Spaces replace the word, so that the offsets of the other words are unchanged.
    variants = (
        text[: start - origin] + " " * (end - start) + text[end - origin :]
        for start, end in zip(window.starts, window.ends, strict=True)
    )
    predictions = [storage.read(doc, spans_key) for doc in nlp.pipe(variants)]
    rows = []
    for statement in statements:
        start, end = statement.spans[0]
        if window.owns_offset(origin + start):
            confidences = np.array([_find_confidence(statement, predicted) for predicted in predictions])
            losses = np.maximum(statement.confidence - confidences, 0)
            marked_columns = np.flatnonzero(losses >= _MIN_MARKED_LOSS).tolist()
            rows.append(HeatMapRow(f"{text[start:end]} ({statement.polarity})", losses, marked_columns))
    if rows:
        note = (
            "The points of confidence that a result loses when one word is deleted and the model runs again. "
            "A result that disappears or changes polarity loses them all. "
            f"Losses of {100 * _MIN_MARKED_LOSS:.0f} or more are marked."
        )
        yield HeatMap("Words that count", note, list_words(window), rows)


def _find_confidence(statement: Statement, predicted: Annotation) -> float:
    """Return the confidence in `predicted` of the term of `statement` or, if it has none, of its opinion.

    It is 0 if no span overlaps with the same polarity. An opinion that has gained a term still matches.
    """
    candidates = (predicted.terms or ()) if statement.term else list_opinions(predicted)
    return max(
        (
            other.confidence
            for other in candidates
            if other.polarity == statement.polarity
            and spans_overlap(statement.spans[:1], [(other.start, other.end)])
        ),
        default=0.0,
    )
