"""Fits a tagger's confidence and thresholds on dev data."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from itertools import product
from typing import Any

import numpy as np
from spacy.tokens import Doc

from .. import storage
from ..core.annotation import Annotation, OpinionLabel, Term
from ..core.arrays import Array
from ..core.metrics import AnnotationPair
from ..core.probabilities import sigmoid
from ..pipeline.prediction import WindowPrediction, merge_predictions
from ..pipeline.tagger.calibration import OPINIONS, make_uncalibrated_weights
from ..pipeline.tagger.pipe import Tagger
from ..pipeline.tagger.spans import select_disjoint
from ..text.windows import make_batch_windows
from .evaluation import is_opinion_correct, is_term_correct

logger = logging.getLogger(__name__)

_NEWTON_STEPS = 25
_MIN_FITTED_CONFIDENCE = 0.15  # candidates far below every threshold would dominate the fit


class CachedScores:
    """The network's scores on `gold`, with `tagger`'s current categories, to decode under many settings."""

    def __init__(self, tagger: Tagger, gold: Sequence[Doc]) -> None:
        self.tagger, self.gold = tagger, [storage.read(doc) for doc in gold]
        self.windows = make_batch_windows((doc.text for doc in gold), tagger.model.wordpieces)
        self.decoders = list(tagger.start_decoders(gold, self.windows))

    def predict_pairs(self) -> list[AnnotationPair]:
        """Return each text's prediction under the tagger's current calibration, with its gold Annotation."""
        calibration = self.tagger.calibration
        predictions: dict[int, WindowPrediction] = {}
        for indices, decoder in self.decoders:
            decoder.calibration, decoder.opinion_threshold = calibration, calibration.get_threshold(OPINIONS)
            threshold = calibration.get_threshold(decoder.scope)
            predictions.update(zip(indices, decoder.predict_windows(threshold), strict=True))
        ordered = (predictions[index] for index in range(len(self.windows)))
        return list(zip(merge_predictions(self.windows, ordered, len(self.gold)), self.gold, strict=True))


def fit_confidence(cached: CachedScores, key: str) -> None:
    """Fit the confidence of the terms of the scope `key`, or of OPINIONS, to the gold labels of `cached`."""
    features, outcomes = [], []
    for _, decoder in cached.decoders:
        scores = decoder.scores
        spans, polarities, rows = (
            scores.find_opinion_candidates() if key == OPINIONS else scores.find_term_candidates(key)
        )
        confidences = sigmoid(rows @ make_uncalibrated_weights(rows.shape[1]))
        for index in select_disjoint(spans, np.argsort(-confidences).tolist()):
            if confidences[index] >= _MIN_FITTED_CONFIDENCE:
                row, first, stop, _ = spans[index]
                window = decoder.windows[row]
                features.append(rows[index])
                outcomes.append(
                    _is_correct(
                        key,
                        *window.get_offsets(first, stop),
                        polarities[index],
                        cached.gold[window.doc_index],
                    )
                )
    if features:
        prior = make_uncalibrated_weights(len(features[0]))
        weights = fit_logistic_regression(np.array(features), np.array(outcomes), prior).round(4).tolist()
        update_calibration(cached.tagger, confidence=cached.tagger.calibration.confidence | {key: weights})


def update_calibration(tagger: Tagger, **values: Any) -> None:
    """Set fields of `tagger.calibration`. A scope's name, or OPINIONS, sets that default threshold."""
    fields = asdict(tagger.calibration)
    thresholds = {name: values.pop(name) for name in values.keys() - fields.keys()}
    calibration = replace(tagger.calibration, **{"thresholds": fields["thresholds"] | thresholds} | values)
    tagger.cfg["calibration"] = asdict(calibration)


def search_grid(apply: Callable[..., None], score: Callable[[], float], **grid: Sequence[float]) -> None:
    """Call `apply` with each combination of `grid`, and last with the one whose `score` is highest."""
    combinations = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    scores = []
    for combination in combinations:
        apply(**combination)
        scores.append(score())
    best = combinations[scores.index(max(scores))]
    apply(**best)
    logger.info("Chose %s on dev data, which scores %.1f", best, 100 * max(scores))


def _is_correct(key: str, start: int, end: int, polarity: str, gold: Annotation) -> bool:
    if key == OPINIONS:
        return is_opinion_correct(OpinionLabel(start, end, polarity), gold)
    return is_term_correct(Term(start, end, polarity), gold)


def fit_logistic_regression(features: Array, outcomes: Array, prior: Array) -> Array:
    """Return the weights, by Newton's method. A penalty keeps those of a small sample near `prior`."""
    weights = np.zeros_like(prior)
    for _ in range(_NEWTON_STEPS):
        predicted = sigmoid(features @ weights)
        gradient = features.T @ (predicted - outcomes) + weights - prior
        hessian = (features.T * predicted * (1 - predicted)) @ features + np.eye(len(weights))
        weights -= np.linalg.solve(hessian, gradient)
    return weights
