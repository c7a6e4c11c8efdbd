"""The interface between a pipeline component and its model, on PyTorch or CTranslate2."""

from collections.abc import Iterable, Iterator
from typing import Any

from thinc.api import Model

from ...core.arrays import Arrays
from ...text.batches import group_by_length
from ...text.wordpieces import Wordpieces


class EncoderModel(Model[Arrays, Arrays]):
    """Maps a batch of named input arrays to named output arrays."""

    threads: int | None = None  # None uses every core that is available to the process
    # The limits of a batch on a CPU.
    max_batch_pieces: int
    max_padding_ratio: float

    @property
    def wordpieces(self) -> Wordpieces:
        """The encoder's tokenizer."""
        raise NotImplementedError

    @property
    def options(self) -> dict[str, Any]:
        """The description of the network's heads and blocks that was saved with its weights."""
        raise NotImplementedError

    def group_rows(self, lengths: list[int]) -> list[list[int]]:
        """Return batches of indices into `lengths`, within this device's limits of size and padding."""
        if self.ops.device_type == "gpu":
            return group_by_length(lengths, max_pieces=16384, max_padding_ratio=0.3)
        return group_by_length(
            lengths, max_pieces=self.max_batch_pieces, max_padding_ratio=self.max_padding_ratio
        )

    def predict_all(self, batches: Iterable[Arrays]) -> Iterator[Arrays]:
        """Return the outputs of `batches` in order. A model with a thread pool submits them all at once."""
        return map(self.predict, batches)
