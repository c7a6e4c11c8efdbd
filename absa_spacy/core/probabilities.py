"""Converts between logits and probabilities, in NumPy."""

import numpy as np

from .arrays import Array


def softmax(logits: Array, axis: int = -1) -> Array:
    weights = np.exp(logits - logits.max(axis, keepdims=True))
    return weights / weights.sum(axis, keepdims=True)


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def logit(probabilities: Array) -> Array:
    probabilities = np.clip(probabilities, 1e-5, 1 - 1e-5)
    return np.log(probabilities / (1 - probabilities))
