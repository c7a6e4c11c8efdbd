"""Checksums of the texts that `absa adapt` trained a pipeline on, which exclude those texts from scores."""

import logging
import re
from collections.abc import Iterable, Sequence
from hashlib import blake2b

from ..core.errors import AbsaError
from ..pipeline.base import AspectPipe
from .labels import LabelledText

logger = logging.getLogger(__name__)

_CHECKSUMS_KEY = "training_checksums"  # in the component's `cfg`


def compute_checksum(text: str) -> str:
    """Return a checksum of `text` that ignores letter case, spacing and punctuation."""
    words = " ".join(re.findall(r"\w+", text.casefold())) or text
    return blake2b(words.encode(errors="replace"), digest_size=6).hexdigest()


def get_training_checksums(pipe: AspectPipe) -> set[str]:
    """Return the checksums of the texts that `pipe` was trained on."""
    return set(pipe.cfg.get(_CHECKSUMS_KEY, "").split())


def add_training_checksums(pipe: AspectPipe, texts: Sequence[LabelledText]) -> None:
    """Record in `pipe` that it was trained on `texts`."""
    checksums = get_training_checksums(pipe) | {compute_checksum(text.text) for text in texts}
    pipe.cfg[_CHECKSUMS_KEY] = " ".join(sorted(checksums))


def exclude_trained_texts(texts: Sequence[LabelledText], pipes: Iterable[AspectPipe]) -> list[LabelledText]:
    """Return those of `texts` that none of `pipes` was trained on. Raise AbsaError if none remains."""
    checksums = {checksum for pipe in pipes for checksum in get_training_checksums(pipe)}
    unseen = [text for text in texts if not checksums or compute_checksum(text.text) not in checksums]
    if not unseen:
        raise AbsaError("absa adapt trained on all these texts. Give other labels, or --include-trained.")
    if skipped_count := len(texts) - len(unseen):
        logger.info(
            "Skipped %d texts that absa adapt trained on. --include-trained scores them.", skipped_count
        )
    return unseen
