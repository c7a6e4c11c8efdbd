"""The exported model file: int8 safetensors with one scale per row, under PyTorch's parameter names.

Format 2 adds a CRC-32 of all other tensors. Format 1, which release 0.1.0 wrote, has no checksum.
"""

import json
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
import safetensors.numpy
from tokenizers import Tokenizer

from ...core.arrays import Arrays
from ...core.errors import AbsaError
from ...text.wordpieces import Wordpieces

FORMAT_VERSION = 2
SCALE_SUFFIX = "_scale"  # weight / scale[:, None] is the original, as in CTranslate2
_DESCRIPTION = "description"  # UTF-8 JSON, stored as a tensor of bytes
_CHECKSUM = "checksum"
_INT8_MAX = 127


class DamagedModelError(AbsaError):
    """The model file differs from what was exported."""

    @staticmethod
    def from_cause(cause: str) -> DamagedModelError:
        """Return the error for `cause`, a clause that says what is wrong with the file."""
        return DamagedModelError(
            f"The pipeline's model file is damaged: {cause}. Install or copy the pipeline again, "
            "or write it again with `absa export`."
        )


@dataclass(frozen=True)
class Weights:
    """The contents of an exported model file."""

    tensors: Arrays
    config: dict[str, Any]  # the encoder's Hugging Face config, with the heads' options under "absa"
    wordpieces: Wordpieces

    @staticmethod
    def quantize(tensors: Arrays, config: dict[str, Any], wordpieces: Wordpieces) -> Weights:
        """Convert the encoder's matrices and word embeddings to int8.

        tensors: The network's float32 state dict.
        config: The encoder's Hugging Face config, with the heads' options under "absa".
        wordpieces: The encoder's tokenizer.
        """
        quantized = {}
        for name, tensor in tensors.items():
            if (name.startswith("encoder.encoder.") and tensor.ndim == 2) or "word_embeddings" in name:
                row_maxima = np.abs(tensor).max(axis=1)
                scale = (_INT8_MAX / np.where(row_maxima > 1e-12, row_maxima, _INT8_MAX)).astype(np.float32)
                quantized[name + SCALE_SUFFIX] = scale
                tensor = np.rint(tensor * scale[:, None]).astype(np.int8)
            quantized[name] = tensor
        return Weights(quantized, config, wordpieces)

    def dequantize(self) -> Arrays:
        """Return the network's state dict in float32."""
        return {
            name: tensor / self.tensors[name + SCALE_SUFFIX][:, None] if tensor.dtype == np.int8 else tensor
            for name, tensor in self.tensors.items()
            if not name.endswith(SCALE_SUFFIX)
        }

    def to_bytes(self) -> bytes:
        """Serialize in the current format."""
        wordpieces = vars(self.wordpieces) | {"tokenizer": self.wordpieces.tokenizer.to_str()}
        description = json.dumps({"format": FORMAT_VERSION, "config": self.config, "wordpieces": wordpieces})
        tensors = self.tensors | {_DESCRIPTION: np.frombuffer(description.encode(), np.uint8)}
        checksum = np.array([_compute_checksum(tensors)], np.uint32)
        return safetensors.numpy.save(tensors | {_CHECKSUM: checksum})

    @staticmethod
    def from_bytes(data: bytes) -> Weights:
        """Deserialize `data`. Raise AbsaError if it is damaged, or its format is newer than this release."""
        try:
            return _deserialize_weights(data)
        except AbsaError:
            raise
        except Exception as error:  # tokenizers raises a bare Exception
            raise DamagedModelError.from_cause(f"it cannot be parsed ({error})") from error


def _deserialize_weights(data: bytes) -> Weights:
    tensors = safetensors.numpy.load(data)
    checksum = tensors.pop(_CHECKSUM, None)
    if checksum is not None and checksum.item() != _compute_checksum(tensors):
        raise DamagedModelError.from_cause("its checksum does not match")
    description = json.loads(tensors.pop(_DESCRIPTION).tobytes())
    if description["format"] > FORMAT_VERSION:
        raise AbsaError("This pipeline was exported by a later release. Upgrade en-absa.")
    if checksum is None:
        if description["format"] > 1:
            raise DamagedModelError.from_cause("its checksum is missing")
        _validate_quantization(tensors)
    wordpieces = description["wordpieces"]
    wordpieces["tokenizer"] = Tokenizer.from_str(wordpieces["tokenizer"])
    return Weights(tensors, description["config"], Wordpieces(**wordpieces))


def _compute_checksum(tensors: Arrays) -> int:
    checksum = 0
    for name, tensor in sorted(tensors.items()):
        checksum = zlib.crc32(f"{name} {tensor.dtype.name} {tensor.shape}".encode(), checksum)
        checksum = zlib.crc32(np.ascontiguousarray(tensor).data, checksum)
    return checksum


def _validate_quantization(tensors: Arrays) -> None:
    """Detect zeroed blocks in format 1: a quantized row contains ±127, or is all zeros with a scale of 1."""
    for name, tensor in tensors.items():
        if tensor.dtype == np.int8:
            scale = tensors[name + SCALE_SUFFIX]
            has_full_range = (tensor.max(axis=1) == _INT8_MAX) | (tensor.min(axis=1) == -_INT8_MAX)
            if not np.all((has_full_range & (scale > 0)) | (scale == 1)):
                raise DamagedModelError.from_cause(f"tensor {name} has invalid rows")
