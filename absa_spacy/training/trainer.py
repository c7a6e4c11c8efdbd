"""The training loop of teachers, distillation, post-training and `absa adapt`."""

import logging
import random
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import fmean

import torch
from torch import nn

from ..core.arrays import Arrays
from ..core.files import write_atomically
from ..ml.backends.optimizer import AdamW, set_dropout
from ..ml.backends.pytorch import autocast_for_training
from ..ml.networks.backbone import as_tensors
from .config import TrainerConfig
from .pruning import prune_feed_forward

logger = logging.getLogger(__name__)

_BETAS, _EPSILON, _MAX_GRADIENT_NORM = (0.9, 0.98), 1e-8, 1.0
_PRUNING_BATCHES = 40


def train_steps(
    network: nn.Module,
    get_batch: Callable[[int], Arrays],
    config: TrainerConfig,
    *,
    uses_dropout: Callable[[int], bool] = lambda _: True,
    checkpoint_path: Path | None = None,
    track_progress: Callable[[range], Iterable[int]] = iter,
) -> None:
    """Train `network` in place. It maps a batch of tensors to a dict with a `loss`.

    Python's and torch's generators are seeded from `config.seed` and the step before each step. So a step's
    index is its whole random state, and a resumed run equals an uninterrupted one.

    Args:
        network: The module to train, on its device.
        get_batch: Returns the batch of a step. It may draw from the `random` module.
        config: The schedule, dropout and pruning.
        uses_dropout: Returns whether a step applies `config.dropout`.
        checkpoint_path: The file to resume from if it exists, and to save to. The caller deletes it.
        track_progress: Wraps the range of steps, to show progress.
    """
    device = next(network.parameters()).device

    def load_batch(step: int) -> dict[str, torch.Tensor]:
        random.seed(f"{config.seed}/{step}")
        torch.manual_seed(random.getrandbits(63))
        return as_tensors(get_batch(step), device)

    checkpoint = None
    if checkpoint_path and checkpoint_path.exists():
        checkpoint = torch.load(checkpoint_path, map_location=device, weights_only=True)
    first_step = checkpoint["step"] if checkpoint else 0
    if config.pruned_width and first_step > config.prune_step:
        prune_feed_forward(network, config.pruned_width, [])  # only for the checkpoint's shapes
    optimizer = AdamW(network, config.head_rate, _BETAS, _EPSILON)
    if checkpoint:
        network.load_state_dict(checkpoint["network"])
        optimizer.load_state_dict(checkpoint["optimizer"])
        logger.info("Resuming from step %d of %d", first_step, config.steps)
    network.train()
    losses = []
    for step in track_progress(range(first_step, config.steps)):
        if config.pruned_width and step == config.prune_step:
            prune_feed_forward(
                network, config.pruned_width, map(load_batch, range(min(_PRUNING_BATCHES, config.steps)))
            )
            optimizer = AdamW(network.train(), config.head_rate, _BETAS, _EPSILON)
        set_dropout(network, config.dropout if uses_dropout(step) else 0)
        with autocast_for_training(device.type):
            loss = network(load_batch(step))["loss"]
        loss.backward()
        optimizer.apply_gradients(config.get_learning_rate(step), config.weight_decay, _MAX_GRADIENT_NORM)
        losses.append(loss.item())
        if checkpoint_path and (step + 1) % config.checkpoint_interval == 0:
            state = {"step": step + 1, "network": network.state_dict(), "optimizer": optimizer.state_dict()}
            with write_atomically(checkpoint_path) as temporary_path:
                torch.save(state, temporary_path)
            logger.info("Step %d of %d: mean loss %.3f", step + 1, config.steps, fmean(losses))
            losses.clear()
    network.eval()
