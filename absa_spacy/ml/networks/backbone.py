"""The pretrained encoder that both networks are built around."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers import AttentionInterface, AutoModel, PretrainedConfig, PreTrainedModel

from ...core.arrays import Arrays
from ...core.errors import AbsaError

type Tensors = dict[str, Tensor]

# The values of `config.model_type` for which the packed encoder equals the stock one. Others mix
# wordpieces outside attention, or add an attention bias, and packing would change their output.
SUPPORTED_MODEL_TYPES = (
    "albert",
    "bert",
    "camembert",
    "data2vec-text",
    "distilbert",
    "electra",
    "ernie",
    "gte",
    "jina_embeddings_v3",
    "modernbert",
    "nomic_bert",
    "roberta",
    "roberta-prelayernorm",
    "xlm-roberta",
    "xlm-roberta-xl",
)
_ATTENTION_IMPLEMENTATION = "absa_packed"
_PACKED_LENGTH_MULTIPLE = 32
# All but cuDNN's backend, which builds a new execution plan for each input shape.
_SDPA_BACKENDS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


def as_tensors(arrays: Arrays, device: torch.device | None = None) -> Tensors:
    """Convert each of `arrays` to a tensor on `device` (default: the CPU)."""
    return {name: torch.as_tensor(array, device=device) for name, array in arrays.items()}


class Dropout(nn.Dropout):
    """Dropout that samples one random byte per value. On a CPU, torch's takes a sixth of a training step."""

    def forward(self, values: Tensor) -> Tensor:
        threshold = round(256 * self.p)
        if not (self.training and threshold and values.is_cpu):
            return super().forward(values)
        bits = torch.empty(values.numel() // 8 + 1, dtype=torch.int64, device=values.device)
        samples = bits.random_(-(2**63), None).view(torch.uint8)[: values.numel()].view(values.shape)
        return values * (samples >= threshold).to(values.dtype).mul_(256 / (256 - threshold))


class EncoderInput(NamedTuple):
    """Padded rows of wordpieces."""

    ids: Tensor  # (rows, wordpieces)
    lengths: Tensor  # of each row, without padding
    segments: Tensor | None = None  # token type ids; ignored if the encoder has fewer than two types


class SequencePacker:
    """Converts between padded rows and one sequence of their unmasked positions.

    The packed length is rounded up with copies of the first wordpiece, because oneDNN compiles new kernels
    for each input shape.
    """

    def __init__(self, mask: Tensor) -> None:
        self.mask = mask
        indices = mask.flatten().nonzero()[:, 0]
        self._pack_indices = nn.functional.pad(indices, (0, -len(indices) % _PACKED_LENGTH_MULTIPLE))
        self._unpack_indices = (mask.flatten().cumsum(0) - 1).clamp(min=0)
        self.packed_length = len(self._pack_indices)

    def pack(self, rows: Tensor) -> Tensor:
        """Convert (rows, length, ...) to (1, packed length, ...)."""
        return rows.flatten(end_dim=1).index_select(0, self._pack_indices)[None]

    def unpack(self, packed: Tensor) -> Tensor:
        """Invert `pack`. Padding repeats each row's last wordpiece."""
        return packed[0].index_select(0, self._unpack_indices).unflatten(0, self.mask.shape)


def _compute_packed_attention(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    packers: Sequence[SequencePacker],
    scaling: float,
    sliding_window: int | None = None,
    **unused_options: object,
) -> tuple[Tensor, None]:
    """Attend within each row. This is the only step of the encoder that unpacks the sequence.

    On a CPU it runs in float32, because bfloat16's kernels are several times slower on short rows.
    """
    unpacked = [
        _unpack_groups((part.float() if part.is_cpu else part).transpose(1, 2), packers)
        for part in (query, key, value)
    ]
    outputs = [
        _attend_within_rows(packer, parts, scaling, sliding_window)
        for packer, *parts in zip(packers, *unpacked, strict=True)
    ]
    return torch.cat(outputs, dim=1), None


def _unpack_groups(packed: Tensor, packers: Sequence[SequencePacker]) -> list[Tensor]:
    groups = packed.split([packer.packed_length for packer in packers], dim=1)
    return [packer.unpack(group) for packer, group in zip(packers, groups, strict=True)]


def _attend_within_rows(
    packer: SequencePacker, parts: Sequence[Tensor], scaling: float, sliding_window: int | None
) -> Tensor:
    """Return the packed output for `parts`: the query, key and value, each (rows, length, heads, width)."""
    query, key, value = (part.transpose(1, 2) for part in parts)
    mask = packer.mask[:, None, None]
    if sliding_window is not None:
        positions = torch.arange(mask.shape[-1], device=mask.device)
        distances = (positions[:, None] - positions).abs()
        # The diagonal gives a padding position one key, so that its softmax is defined.
        mask = (mask & (distances < sliding_window)) | (distances == 0)
    with torch.autocast("cpu", enabled=False), sdpa_kernel(_SDPA_BACKENDS):
        if query.is_cpu and query.requires_grad:  # on short rows, a third faster than any backend's gradient
            logits = torch.add(torch.where(mask, 0.0, -torch.inf), query @ key.mT, alpha=scaling)
            output = logits.softmax(-1) @ value
        else:
            output = nn.functional.scaled_dot_product_attention(query, key, value, mask, scale=scaling)
    return packer.pack(output.transpose(1, 2))


AttentionInterface.register(_ATTENTION_IMPLEMENTATION, _compute_packed_attention)


class Network(nn.Module):
    """An encoder and heads. `config.absa` holds the heads' options, so the config alone rebuilds it."""

    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__()
        self.config = encoder.config
        _validate_architecture(self.config)
        self.encoder = encoder.float()
        encoder.pooler = None  # type: ignore[assignment]
        encoder.set_attn_implementation(_ATTENTION_IMPLEMENTATION)
        # With frozen embeddings, words outside the training data stay comparable with the others.
        encoder.get_input_embeddings().requires_grad_(False)
        for name, module in list(encoder.named_modules()):
            if isinstance(module, nn.Dropout):
                encoder.set_submodule(name, Dropout(module.p))

    @classmethod
    def from_config(cls, config: PretrainedConfig) -> Self:
        """Build a network with random weights from the encoder's `config`."""
        return cls(AutoModel.from_config(config))

    def encode_groups(self, *groups: EncoderInput) -> list[Tensor]:
        """Return the last hidden states of each of `groups`, as (rows, wordpieces, width).

        All rows run as one unpadded sequence, so that each weight is read and gets its gradient once.
        """
        packers = [SequencePacker(make_length_mask(group.lengths, group.ids.shape[1])) for group in groups]
        inputs = [self._build_embedding_inputs(group) for group in groups]
        packed_inputs = {
            name: torch.cat(
                [packer.pack(rows[name]) for packer, rows in zip(packers, inputs, strict=True)], dim=1
            )
            for name in inputs[0]
        }
        # Set here, because Thinc disables a caller's CUDA autocast.
        use_half_precision = groups[0].ids.is_cuda and (not self.training or has_fast_bfloat16("cuda"))
        with (
            torch.autocast("cuda", torch.bfloat16 if self.training else torch.float16)
            if use_half_precision
            else nullcontext()
        ):
            output = self.encoder(**packed_inputs, packers=packers)
        return _unpack_groups(output.last_hidden_state.float(), packers)

    def freeze_lower_layers(self, layer_count: int) -> None:
        """Stop training the embeddings and the first `layer_count` layers of a BERT or RoBERTa encoder."""
        for module in (self.encoder.embeddings, self.encoder.encoder.layer[:layer_count]):
            module.requires_grad_(False)

    def _build_embedding_inputs(self, group: EncoderInput) -> Tensors:
        ids, _, segments = group
        # RoBERTa and its variants start their position ids after the padding id.
        first_position = getattr(self.encoder.embeddings, "padding_idx", -1) + 1
        inputs = {"input_ids": ids, "position_ids": torch.ones_like(ids).cumsum(1) - 1 + first_position}
        if segment_count := getattr(self.config, "type_vocab_size", 0):
            inputs["token_type_ids"] = ids * 0 if segments is None or segment_count < 2 else segments
        return inputs


def _validate_architecture(config: PretrainedConfig) -> None:
    if config.model_type not in SUPPORTED_MODEL_TYPES:
        raise AbsaError(
            f"A backbone with model_type {config.model_type!r} is not supported. "
            f"Choose one of these types: {', '.join(SUPPORTED_MODEL_TYPES)}."
        )
    if getattr(config, "is_decoder", False):
        raise AbsaError("A backbone with is_decoder = true is not supported. Choose a bidirectional encoder.")


@cache
def has_fast_bfloat16(device: str) -> bool:
    """Return whether `device` ("cpu" or "cuda") has native bfloat16. Emulation is twenty times slower."""
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device == "cpu" and torch.cpu._is_avx512_bf16_supported()


def make_length_mask(lengths: Tensor, width: int) -> Tensor:
    """Return a (rows, `width`) mask that is true for the first `lengths` positions of each row."""
    return torch.arange(width, device=lengths.device) < lengths[:, None]
