"""Summed losses that skip IGNORED targets. A target is a label or, from a teacher, probabilities."""

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from ..heads import IGNORED

MASKED_LOGIT = -1e4  # the logit of a position that cannot be chosen


def compute_class_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Return the cross-entropy of a softmax over the last axis of `logits`."""
    if labels.is_floating_point():  # an ignored target is a row of zeros
        return -(labels * logits.log_softmax(-1)).sum()
    return cross_entropy(logits.flatten(end_dim=-2), labels.flatten(), ignore_index=IGNORED, reduction="sum")


def compute_binary_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Return the cross-entropy of a sigmoid of each of `logits`."""
    is_labelled = (labels != IGNORED).float()
    return binary_cross_entropy_with_logits(
        logits.float(), labels * is_labelled, is_labelled, reduction="sum"
    )
