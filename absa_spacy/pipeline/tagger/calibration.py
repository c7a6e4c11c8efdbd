"""The decoder's parameters that are fitted on dev data, and the features of its confidence."""

from dataclasses import dataclass, field

import numpy as np

from ...core.arrays import Array
from ...core.probabilities import logit, sigmoid

OPINIONS = "opinions"  # the key of opinions in `Calibration.confidence` and `thresholds`, beside the scopes
_DEFAULT_THRESHOLD = 0.35


@dataclass(frozen=True)
class Calibration:
    """Saved in the component's `cfg`. The defaults apply to a model that has not been calibrated."""

    # The weights of a logistic regression on `build_confidence_features`.
    confidence: dict[str, list[float]] = field(default_factory=dict)
    # The minimum confidences, unless the user sets a threshold.
    thresholds: dict[str, float] = field(default_factory=dict)
    opinion: float = 0.3  # the minimum probability of an opinion's span, where a scope has its own head
    link: float = 0.4  # the minimum probability of a link between a term and an opinion
    statement_link: float = 0.3  # the same in the scope "all", where an unlinked opinion is a statement
    best_category: float = 0.3  # the minimum probability of a statement's category
    other_category: float = 0.5  # the minimum probability of a category that a sentence only implies
    praise: float = 0.5  # the minimum probabilities that give a sentence its polarity
    complaint: float = 0.5

    def get_threshold(self, key: str) -> float:
        """Return the default threshold of a scope's terms, or of OPINIONS."""
        return self.thresholds.get(key, _DEFAULT_THRESHOLD)

    def compute_confidences(self, key: str, features: Array) -> list[float]:
        """Return the confidence of each row of `features`, for a scope's terms or for OPINIONS."""
        weights = self.confidence.get(key) or make_uncalibrated_weights(features.shape[1])
        return sigmoid((features * weights).sum(-1)).tolist()


def build_confidence_features(span: Array, polarity: Array, *others: Array) -> Array:
    """Return a row of features for each candidate, from its probabilities."""
    logits = map(logit, (span, polarity, span * polarity))
    return np.stack([*logits, np.ones_like(span), *map(logit, others)], axis=-1)


def make_uncalibrated_weights(feature_count: int) -> Array:
    """Return the weights that make the confidence the span's probability times the polarity's."""
    return np.eye(feature_count)[2]
