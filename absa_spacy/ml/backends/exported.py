"""The tagger without PyTorch: an int8 encoder on CTranslate2, and the linear head in BLIS."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import batched, chain, islice
from typing import Any, NoReturn, Self

import ctranslate2
import numpy as np
from thinc.api import NumpyOps

from ...core.arrays import Array, Arrays
from ...core.cpu import count_usable_cores
from ...core.errors import AbsaError
from ...text.batches import group_by_length
from ...text.wordpieces import Wordpieces
from ..device import enable_avx512_kernels, load_cublas_12
from ..heads import CATEGORY_SCALE
from .base import EncoderModel
from .ct2_files import build_model_files
from .weights import Weights

type WordpieceIds = tuple[int, ...]

# In order of preference. Every device supports the last.
_COMPUTE_TYPES = {"cpu": ("int8", "float32"), "cuda": ("float16", "float32")}
_CPU_OPS = NumpyOps()  # its gemm is single-threaded, where NumPy's would compete with the encoder for cores
_PREFETCH_CHUNK_SIZE = 256  # windows
_PREFETCHED_BATCH_PIECES = 2048
_ENGINE_LOCK = threading.Lock()


@dataclass(frozen=True)
class _Engine:
    encoder: ctranslate2.Encoder
    executor: ThreadPoolExecutor


class _EngineCache(dict[tuple[int, int | None], _Engine]):
    """Engines by process id and thread count. They cannot be pickled or copied, so a copy is empty."""

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        return type(self), ()


class ExportedModel(EncoderModel):
    """Runs the weights that `absa export` wrote. It is empty until `from_bytes` loads them."""

    max_batch_pieces = 512
    max_padding_ratio = 0  # without padding, a row's int8 rounding is the same in any batch

    def __init__(self) -> None:
        super().__init__("absa_exported", _forward)
        self._weights: Weights | None = None
        self._engines = _EngineCache()
        self._prefetched: dict[WordpieceIds, tuple[Future[Array], int]] = {}
        # `require_gpu` selects a device for the calling thread, and leaves `ops.device_id` at 0.
        self._gpu_id: int | None = self.ops.xp.cuda.Device().id if self.ops.device_type == "gpu" else None

    @property
    def weights(self) -> Weights:
        if self._weights is None:
            raise AbsaError(
                "This component has no weights. Load it with spacy.load, or make them with `absa export`."
            )
        return self._weights

    @property
    def wordpieces(self) -> Wordpieces:
        return self.weights.wordpieces

    @property
    def options(self) -> dict[str, Any]:
        return self.weights.config["absa"]

    def to_bytes(self) -> bytes:
        return self.weights.to_bytes()

    def from_bytes(self, bytes_data: bytes) -> Self:
        self._weights, self._engines = Weights.from_bytes(bytes_data), _EngineCache()
        return self

    def group_rows(self, lengths: list[int]) -> list[list[int]]:
        if self._prefetched:  # padding never reaches the encoder, and each batch has a fixed cost to decode
            return group_by_length(lengths, max_pieces=_PREFETCHED_BATCH_PIECES, max_padding_ratio=1)
        return super().group_rows(lengths)

    def predict_all(self, batches: Iterable[Arrays]) -> Iterator[Arrays]:
        if self._prefetched:  # in the executor, they would wait behind every prefetched batch
            return map(self.predict, batches)
        batches = iter(batches)
        first_two = list(islice(batches, 2))
        if len(first_two) < 2:
            return map(self.predict, first_two)
        return self._get_engine().executor.map(self.predict, chain(first_two, batches))

    def encode(self, ids: Array, lengths: Array) -> Array:
        """Return the last hidden states, (rows, wordpieces, width), of padded `ids` with row `lengths`."""
        rows = [tuple(row[:length]) for row, length in zip(ids.tolist(), lengths.tolist(), strict=True)]
        prefetched = self._prefetched
        if not all(row in prefetched for row in rows):
            return self._run_encoder(rows)
        states = np.zeros((*ids.shape, self.weights.config["hidden_size"]), np.float32)
        for row, row_states in zip(rows, states, strict=True):
            future, index = prefetched[row]
            row_states[: len(row)] = future.result()[index, : len(row)]
        return states

    @contextmanager
    def prefetch_states(self, windows: Iterable[Sequence[int]]) -> Iterator[None]:
        """Start to encode `windows` in shared batches. Within the block, `encode` reuses their states.

        This lets calls with different settings share the encoder's batches.

        windows: The wordpiece ids of each window, without special tokens, in the order of their use.
        """
        executor, prefetched = self._get_engine().executor, {}
        # Rows are grouped by length only within a chunk, so that the first are ready before the last.
        for chunk in batched(windows, _PREFETCH_CHUNK_SIZE, strict=False):
            rows = [(self.wordpieces.cls, *ids, self.wordpieces.sep) for ids in chunk]
            for indices in self.group_rows([len(row) for row in rows]):
                batch = [rows[index] for index in indices]
                future = executor.submit(self._run_encoder, batch)
                prefetched.update({row: (future, index) for index, row in enumerate(batch)})
        self._prefetched = prefetched
        try:
            yield
        finally:
            self._prefetched = {}

    def _run_encoder(self, rows: list[WordpieceIds]) -> Array:
        states = self._get_engine().encoder.forward_batch(rows).last_hidden_state
        if states.device != "cpu":
            states = states.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu)
        return np.asarray(states)

    def _get_engine(self) -> _Engine:
        key = (os.getpid(), self.threads)  # threads do not survive a fork, so each process builds its own
        with _ENGINE_LOCK:
            if key not in self._engines:
                self._engines[key] = self._build_engine(self.threads or count_usable_cores())
        return self._engines[key]

    def _build_engine(self, thread_count: int) -> _Engine:
        if self._gpu_id is not None:
            load_cublas_12()
        enable_avx512_kernels()
        device, device_index = ("cpu", 0) if self._gpu_id is None else ("cuda", self._gpu_id)
        encoder = ctranslate2.Encoder(
            "absa",
            device,
            device_index=device_index,
            compute_type=select_compute_type(device, device_index),
            inter_threads=thread_count if device == "cpu" else 1,
            intra_threads=1,
            files=build_model_files(self.weights),
        )
        # Twice as many callers as encoder threads, so that batches are queued while some wait for the GIL.
        return _Engine(encoder, ThreadPoolExecutor(2 * thread_count))


def select_compute_type(device: str, device_index: int = 0) -> str:
    """Return the fastest CTranslate2 compute type that `device` ("cpu" or "cuda") `device_index` supports."""
    supported = ctranslate2.get_supported_compute_types(device, device_index)
    return next(compute_type for compute_type in _COMPUTE_TYPES[device] if compute_type in supported)


def _forward(model: ExportedModel, batch: Arrays, is_train: bool) -> tuple[Arrays, Callable[[Arrays], None]]:
    """Compute the outputs of `TaggerNetwork` with its blocks off, from the same inputs."""
    if "name_ids" in batch:
        states = model.encode(batch["name_ids"], batch["name_lengths"])
        sums = np.array(
            [row[:length].sum(0) for row, length in zip(states, batch["name_lengths"], strict=True)]
        )
        name_vectors = CATEGORY_SCALE * sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return {"name_vectors": name_vectors}, _reject_backprop
    wordpiece_states = model.encode(batch["ids"], batch["lengths"])
    states = wordpiece_states[np.arange(len(wordpiece_states))[:, None], batch["first_pieces"]]
    tensors = model.weights.tensors
    outputs = {"scores": _project_states(states, tensors["head.weight"]) + tensors["head.bias"]}
    if "name_vectors" in batch:
        outputs["matches"] = _project_states(states, batch["name_vectors"])
    if "keep_states" in batch:
        outputs["states"] = states
    return outputs, _reject_backprop


def _project_states(states: Array, matrix: Array) -> Array:
    row_count, word_count, width = states.shape
    product = _CPU_OPS.gemm(states.reshape(-1, width), matrix, trans2=True)
    return np.reshape(product, (row_count, word_count, -1))


def _reject_backprop(gradients: Arrays) -> NoReturn:
    raise AbsaError("An exported pipeline cannot be trained directly. Use `absa adapt`.")
