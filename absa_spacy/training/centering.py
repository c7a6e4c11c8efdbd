"""Centres an encoder's hidden states before quantisation, without changing the function that it computes.

int8 inference scales each hidden state by its largest value. RoBERTa's states have a few features that are
nearly constant and about 40 times as large as the rest, which leaves the others few levels.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from ..ml.networks.backbone import Network, Tensors


class _Sublayer(NamedTuple):
    """An attention or feed-forward block of a post-norm encoder."""

    input_norm: nn.LayerNorm  # its output is the block's input and residual
    input_layers: list[nn.Linear]
    output_layer: nn.Linear


@torch.no_grad()
def center_hidden_states(network: Network, batch: Tensors) -> Network:
    """Return a copy of `network` in which each block's input has a median of 0 on `batch`.

    The median moves from the layer norm's bias to the biases of the layers that read the state and of the
    layer that the residual is added to.
    """
    network = deepcopy(network).eval()
    sublayers = list(_iterate_sublayers(network.encoder))
    medians: dict[nn.Module, Tensor] = {}

    def record_median(norm: nn.Module, inputs: object, states: Tensor) -> None:
        medians[norm] = states.flatten(end_dim=-2).median(0).values.float()

    hooks = [sublayer.input_norm.register_forward_hook(record_median) for sublayer in sublayers]
    network(batch)
    for hook, (norm, input_layers, output_layer) in zip(hooks, sublayers, strict=True):
        hook.remove()
        norm.bias.sub_(median := medians[norm])
        output_layer.bias.add_(median)
        for layer in input_layers:
            layer.bias.add_(layer.weight @ median)
    return network


def _iterate_sublayers(encoder: Any) -> Iterator[_Sublayer]:
    norm = encoder.embeddings.LayerNorm
    for layer in encoder.encoder.layer:
        attention, projection = layer.attention.self, layer.attention.output
        yield _Sublayer(norm, [attention.query, attention.key, attention.value], projection.dense)
        yield _Sublayer(projection.LayerNorm, [layer.intermediate.dense], layer.output.dense)
        norm = layer.output.LayerNorm
