"""Continues an encoder's masked language modelling on review text."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from thinc.api import get_torch_default_device
from transformers import AutoModelForMaskedLM, AutoTokenizer

from ..core.arrays import Array, Arrays
from ..ml.networks.backbone import Tensors
from ..text.wordpieces import Wordpieces
from .config import TrainerConfig
from .trainer import train_steps

logger = logging.getLogger(__name__)

_ROW_LENGTH = 64  # wordpieces, the two special tokens included
_MASKED_SHARE = 0.2


class _MaskedLanguageModel(torch.nn.Module):
    """Computes the vocabulary's logits at the masked positions alone."""

    def __init__(self, backbone: str) -> None:
        super().__init__()
        self.model = AutoModelForMaskedLM.from_pretrained(backbone, dtype=torch.float32)

    def forward(self, batch: Tensors) -> Tensors:
        head = self.model.lm_head if hasattr(self.model, "lm_head") else self.model.cls
        states = self.model.base_model(batch["ids"]).last_hidden_state.flatten(end_dim=1)
        return {"loss": torch.nn.functional.cross_entropy(head(states[batch["positions"]]), batch["targets"])}


def post_train_encoder(
    backbone: str,
    sentences: Sequence[str],
    config: TrainerConfig,
    output_dir: Path,
    checkpoint_path: Path | None = None,
) -> None:
    """Train `backbone` on `sentences`, and save it to `output_dir`, for a config to name as its backbone."""
    tokenizer = AutoTokenizer.from_pretrained(backbone)
    wordpieces = Wordpieces.from_transformers(tokenizer)
    encodings = wordpieces.tokenizer.encode_batch_fast(sentences, add_special_tokens=False)
    text = np.array([piece for encoding in encodings for piece in encoding.ids])
    network = _MaskedLanguageModel(backbone).to(get_torch_default_device())
    row_count = config.batch_size // _ROW_LENGTH
    train_steps(
        network,
        lambda _: _sample_masked_batch(text, wordpieces, row_count),
        config,
        checkpoint_path=checkpoint_path,
    )
    network.model.save_pretrained(output_dir)
    tokenizer.save_pretrained(output_dir)
    logger.info("Post-training read %d wordpieces", config.steps * row_count * _ROW_LENGTH)


def _sample_masked_batch(text: Array, wordpieces: Wordpieces, row_count: int) -> Arrays:
    """BERT's recipe: of the chosen wordpieces, a tenth stay and a tenth become another of the text."""
    rng, length = np.random.default_rng(random.getrandbits(64)), _ROW_LENGTH - 2
    ids = text[rng.integers(len(text) - length, size=(row_count, 1)) + np.arange(length)]
    ids = np.pad(ids, ((0, 0), (1, 1)), constant_values=(wordpieces.cls, wordpieces.sep))
    inner = np.arange(ids.size).reshape(ids.shape)[:, 1:-1].ravel()
    positions = rng.choice(inner, int(_MASKED_SHARE * len(inner)), replace=False)
    targets, tenth = ids.flat[positions], len(positions) // 10
    ids.flat[positions[tenth:]] = wordpieces.mask
    ids.flat[positions[:tenth]] = rng.choice(text, tenth)
    ids.flat[positions[-tenth:]] = targets[-tenth:]
    return {"ids": ids, "positions": positions, "targets": targets}
