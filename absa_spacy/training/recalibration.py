"""Refits the confidence of a fine-tuned tagger on held-out labels."""

from collections.abc import Sequence

import numpy as np

from ..core.probabilities import logit, sigmoid
from ..pipeline.tagger.calibration import OPINIONS, make_uncalibrated_weights
from ..pipeline.tagger.pipe import Tagger
from .calibration import CachedScores, fit_logistic_regression, update_calibration
from .evaluation import Outcome, list_opinion_outcomes, list_term_outcomes
from .labels import LabelledText, make_gold_docs

_BIAS_FEATURE = 3  # the constant column of `build_confidence_features`
_MIN_SLOPE = 0.2  # a positive slope keeps the order of the predictions


def recalibrate_tagger(tagger: Tagger, held_out: Sequence[LabelledText]) -> None:
    """Apply Platt scaling to the confidences of the terms and opinions of `tagger`, and to their thresholds.

    The default thresholds move with the confidences, so the same statements are predicted as before. That
    keeps `held_out` valid for scoring. A few dozen texts can fit two parameters, but not a threshold.
    """
    if not (texts := [text for text in held_out if text.labels.terms is not None and text.labels.complete]):
        return
    cached = CachedScores(tagger, make_gold_docs(texts))
    if not cached.decoders:
        return
    pairs, scores = cached.predict_pairs(), cached.decoders[0][1].scores
    term_feature_count = scores.find_term_candidates(tagger.heads.scopes[0]).features.shape[1]
    _rescale_confidence(tagger, tagger.heads.scopes, term_feature_count, list_term_outcomes(pairs))
    if tagger.heads.statements:
        outcomes = list_opinion_outcomes(
            (predicted, gold)
            for predicted, gold in pairs
            if gold.opinions is not None and gold.opinions_complete
        )
        _rescale_confidence(tagger, [OPINIONS], scores.find_opinion_candidates().features.shape[1], outcomes)


def _rescale_confidence(tagger: Tagger, keys: list[str], feature_count: int, outcomes: list[Outcome]) -> None:
    """Fit a slope and a bias on the logits of `outcomes`, and apply them to the calibration of `keys`."""
    if not outcomes:
        return
    confidences, is_correct = map(np.array, zip(*outcomes, strict=True))
    features = np.stack([logit(confidences), np.ones_like(confidences)], axis=-1)
    slope, bias = fit_logistic_regression(features, is_correct, prior=np.array([1.0, 0.0])).tolist()
    if slope < _MIN_SLOPE:  # keep the mean of the fitted logits
        slope, bias = _MIN_SLOPE, bias + (slope - _MIN_SLOPE) * features[:, 0].mean()
    calibration = tagger.calibration
    confidence, thresholds = dict(calibration.confidence), dict(calibration.thresholds)
    for key in keys:
        weights = slope * np.array(confidence.get(key) or make_uncalibrated_weights(feature_count))
        weights[_BIAS_FEATURE] += bias
        confidence[key] = weights.tolist()
        thresholds[key] = sigmoid(slope * logit(np.array(calibration.get_threshold(key))) + bias).item()
    update_calibration(tagger, confidence=confidence, thresholds=thresholds)
