"""Removes an encoder's layers, or neurons of its feed-forward layers."""

from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import nn

from ..core.errors import AbsaError
from ..ml.networks.backbone import Tensors


def prune_layers(network: Any, kept_indices: Sequence[int]) -> None:
    """Keep the encoder's layers at `kept_indices`, which count from 0."""
    layers = network.encoder.encoder.layer
    if not kept_indices or not set(kept_indices) <= set(range(len(layers))):
        raise AbsaError(f"kept_layers is {kept_indices}. It must list indices from 0 to {len(layers) - 1}.")
    network.encoder.encoder.layer = nn.ModuleList(layers[index] for index in sorted(set(kept_indices)))
    network.config.num_hidden_layers = len(network.encoder.encoder.layer)


def prune_feed_forward(network: Any, width: int, batches: Iterable[Tensors]) -> None:
    """Keep the `width` neurons of each layer whose removal would, to first order, most change the loss."""
    if not 0 < width <= (neuron_count := network.config.intermediate_size):
        raise AbsaError(
            f"pruned_width must be from 1 to {neuron_count}, the width of the feed-forward layers."
        )
    layers = network.encoder.encoder.layer
    output_weights = [layer.output.dense.weight for layer in layers]
    importance = output_weights[0].new_zeros(len(layers), neuron_count)
    network.eval()
    for batch in batches:
        loss = network(batch)["loss"]
        for total, weight, gradient in zip(
            importance, output_weights, torch.autograd.grad(loss, output_weights), strict=True
        ):
            total += (weight.detach() * gradient).sum(0).abs()
    for layer, kept in zip(layers, importance.topk(width).indices, strict=True):
        input_layer, output_layer = layer.intermediate.dense, layer.output.dense
        input_layer.weight, input_layer.bias = (
            nn.Parameter(input_layer.weight[kept]),
            nn.Parameter(input_layer.bias[kept]),
        )
        output_layer.weight = nn.Parameter(output_layer.weight[:, kept].contiguous())
        input_layer.out_features = output_layer.in_features = width
    network.config.intermediate_size = width
