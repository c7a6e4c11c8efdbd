"""Recomputes attention weights, which PyTorch's fused kernel does not return."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

from ..core.arrays import Array
from ..core.probabilities import softmax

if TYPE_CHECKING:
    from torch import Tensor, nn


class Attention(Protocol):
    """A single-head attention module."""

    query: nn.Linear
    key: nn.Linear


@contextmanager
def record_attention(attention: Attention) -> Iterator[Callable[[], Array]]:
    """Yield a function that returns the weights of the latest forward pass, with a row for each query.

    Args:
        attention: The module to hook. Its batches must hold one unpadded sequence.
    """
    outputs: dict[nn.Module, Array] = {}

    def store_output(layer: nn.Module, _: object, output: Tensor) -> None:
        outputs[layer] = output[0].detach().float().cpu().numpy()

    def compute_weights() -> Array:
        queries, keys = outputs[attention.query], outputs[attention.key]
        return softmax(queries @ keys.T / keys.shape[-1] ** 0.5)

    with (
        attention.query.register_forward_hook(store_output),
        attention.key.register_forward_hook(store_output),
    ):
        yield compute_weights
