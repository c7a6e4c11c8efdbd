"""The settings of one training run."""

import math
from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True, kw_only=True)
class TrainerConfig:
    """The learning rate rises linearly over `warmup_share` of the steps, and then falls linearly to 0."""

    steps: int
    learning_rate: float
    batch_size: int  # wordpieces
    head_rate: float = 1.0  # the learning rate of new layers, as a multiple of the encoder's
    warmup_share: float = 0.05
    dropout: float = 0.1
    weight_decay: float = 0.01
    seed: int = 0
    prune_step: int = 0  # the step before which the feed-forward layers are narrowed
    pruned_width: int | None = None  # their width after that; None disables pruning
    checkpoint_interval: int = 100  # steps

    def get_learning_rate(self, step: int) -> float:
        """Return the learning rate of `step`, which counts from 0."""
        warmup_steps = max(1.0, self.warmup_share * self.steps)
        return self.learning_rate * min(
            (step + 1) / warmup_steps, (self.steps - step) / (self.steps - warmup_steps + 1)
        )

    def scale_batches(self, multiplier: int) -> Self:
        """Return a run over the same amount of data, in batches that are `multiplier` times as large."""
        return replace(
            self,
            steps=math.ceil(self.steps / multiplier),
            prune_step=self.prune_step // multiplier,
            batch_size=self.batch_size * multiplier,
            learning_rate=self.learning_rate * multiplier**0.25,
        )
