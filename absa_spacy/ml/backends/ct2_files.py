"""Serializes BERT or RoBERTa weights as CTranslate2's `TransformerEncoderSpec`, in memory.

`ctranslate2.specs` can only write to a directory, and imports torch wherever it is installed. The binary
format is versioned, and CTranslate2 keeps reading old versions.
"""

import json
import struct

import numpy as np

from ...core.arrays import Arrays
from .weights import SCALE_SUFFIX, DamagedModelError, Weights

ENCODER_TYPES = ("bert", "roberta")
_BINARY_VERSION, _SPEC_REVISION, _GELU = 6, 1, 3
_DTYPES = ("float32", "int8", "int16")
_LINEAR_LAYERS = {
    "self_attention/linear_0": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "self_attention/linear_1": ["attention.output.dense"],
    "ffn/linear_0": ["intermediate.dense"],
    "ffn/linear_1": ["output.dense"],
}
_LAYER_NORMS = {
    "self_attention/layer_norm": "attention.output.LayerNorm",
    "ffn/layer_norm": "output.LayerNorm",
}


def build_model_files(weights: Weights) -> dict[str, bytes]:
    """Return the `files` argument of `ctranslate2.Encoder` for `weights`."""
    try:
        variables = _map_variables(weights)
        config = {"layer_norm_epsilon": weights.config["layer_norm_eps"]}
    except KeyError as error:  # possible in format 1, which has no checksum
        raise DamagedModelError.from_cause(f"{error} is missing") from error
    parts: list[bytes | memoryview] = [
        struct.pack("I", _BINARY_VERSION),
        _pack_string("TransformerEncoderSpec"),
    ]
    parts.append(struct.pack("II", _SPEC_REVISION, len(variables)))
    for name, value in variables.items():
        layout = (value.ndim, *value.shape, _DTYPES.index(value.dtype.name), value.nbytes)
        parts += [_pack_string(f"encoder/{name}"), struct.pack(f"=B{value.ndim}IBI", *layout), value.data]
    parts.append(struct.pack("I", 0))  # no aliases
    tokens = {"unk_token": "<unk>", "bos_token": "<s>", "eos_token": "</s>"}  # required, but inputs are ids
    return {
        "model.bin": b"".join(parts),
        "config.json": json.dumps(tokens | config).encode(),
        "vocabulary.json": json.dumps(list(tokens.values())).encode(),
    }


def _pack_string(text: str) -> bytes:
    return struct.pack("H", len(text) + 1) + text.encode() + b"\0"


def _map_variables(weights: Weights) -> Arrays:
    config, tensors = weights.config, weights.tensors

    def map_norm(target: str, source: str) -> Arrays:
        return {f"{target}/gamma": tensors[f"{source}.weight"], f"{target}/beta": tensors[f"{source}.bias"]}

    first_position = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    positions = tensors["encoder.embeddings.position_embeddings.weight"][first_position:]
    word_embeddings = "encoder.embeddings.word_embeddings.weight"
    variables = {
        "activation": np.array(_GELU, np.int8),
        "embeddings_merge": np.array(0, np.int8),
        "num_heads": np.array(config["num_attention_heads"], np.int16),
        "pre_norm": np.array(False, np.int8),
        "scale_embeddings": np.array(False, np.int8),
        "embeddings_0/weight": tensors[word_embeddings],
        "embeddings_0/weight_scale": tensors[word_embeddings + SCALE_SUFFIX],
        # The tagger reads one segment, so its embedding is a constant.
        "position_encodings/encodings": positions
        + tensors["encoder.embeddings.token_type_embeddings.weight"][0],
        **map_norm("layernorm_embedding", "encoder.embeddings.LayerNorm"),
    }
    for index in range(config["num_hidden_layers"]):
        layer = f"encoder.encoder.layer.{index}"
        for target, sources in _LINEAR_LAYERS.items():
            for part in ("weight", "weight" + SCALE_SUFFIX, "bias"):
                first, *rest = (tensors[f"{layer}.{source}.{part}"] for source in sources)
                variables[f"layer_{index}/{target}/{part}"] = (
                    np.concatenate([first, *rest]) if rest else first
                )
        for target, source in _LAYER_NORMS.items():
            variables |= map_norm(f"layer_{index}/{target}", f"{layer}.{source}")
    return variables
