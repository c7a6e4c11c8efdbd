"""A PyTorch network as a Thinc model, with the training step that both components share."""

import pickle
import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property
from typing import Any, Self, cast

import numpy as np
import torch
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_wrapper import HFWrapper
from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
from thinc.api import ArgsKwargs, Model, Optimizer, get_torch_default_device
from transformers.utils import logging

from ...core.arrays import Arrays
from ...core.errors import AbsaError
from ...text.wordpieces import Wordpieces
from ..networks.backbone import Network, Tensors, as_tensors, has_fast_bfloat16
from .base import EncoderModel
from .optimizer import AdamW, set_dropout

# Thinc switches a module between training and evaluation mode around each call, so calls must not overlap.
_FORWARD_LOCK = threading.RLock()


class TorchModel(EncoderModel):
    """Empty until `build_network` loads the backbone, or `from_bytes` restores a trained network."""

    predicts_in_bfloat16 = False
    max_batch_pieces, max_padding_ratio = 2048, 0.1  # the recurrent blocks need many rows to keep a core busy

    def __init__(self, network_class: type[Network], backbone: str, head_rate: float, **attrs: Any) -> None:
        self.network_class, self.backbone, self.head_rate = network_class, backbone, head_rate
        self._optimizer: AdamW | None = None
        super().__init__(
            "absa_pytorch", _forward, layers=[self._wrap_network(HFObjects(None, None, None))], attrs=attrs
        )

    def __getstate__(self) -> tuple[dict[str, object], bytes]:
        """Pickle tensors by value. multiprocessing would send a file descriptor for each, and allows 256."""
        attributes, slots = cast(tuple[dict[str, object], dict[str, object]], super().__getstate__())
        state = attributes | slots
        return state, pickle.dumps({name: state.pop(name) for name in ("_layers", "_optimizer")})

    def __setstate__(self, state: tuple[dict[str, object], bytes]) -> None:
        attributes, pickled_tensors = state
        for name, value in (attributes | pickle.loads(pickled_tensors)).items():
            setattr(self, name, value)

    def _wrap_network(self, objects: HFObjects) -> Model[Any, Any]:
        return HFWrapper(objects, _convert_inputs, _convert_outputs, model_cls=self.network_class)

    def build_network(self, options: dict[str, Any]) -> None:
        """Load the backbone, and add the untrained heads that `options` describes."""
        logging.disable_progress_bar()
        logging.set_verbosity_error()  # suppresses the warning about unused pretraining heads
        try:
            objects = huggingface_from_pretrained(self.backbone, {}, {})
        except OSError as error:
            raise AbsaError(
                f"Could not load the backbone {self.backbone!r}. Name a Hugging Face model that this "
                f"machine can download, or a directory that holds one.\n{error}"
            ) from error
        objects.transformer.config.absa = options
        objects.transformer = self.network_class(objects.transformer)
        self.set_network(objects)

    def set_network(self, objects: HFObjects) -> None:
        """Replace the tokenizer and the network with those of `objects`."""
        objects.transformer.to(get_torch_default_device())
        self.layers[0] = self._wrap_network(objects)
        self._reset_caches()

    def from_bytes(self, bytes_data: bytes) -> Self:
        super().from_bytes(bytes_data)
        self._reset_caches()
        return self

    def _reset_caches(self) -> None:
        self._optimizer = None
        vars(self).pop("wordpieces", None)

    @property
    def objects(self) -> HFObjects:
        objects = self.layers[0].shims[0]._hfmodel  # type: ignore[attr-defined]
        if objects.transformer is None:
            raise AbsaError("This component has no weights yet. Train it, or load a trained pipeline.")
        return objects

    @property
    def network(self) -> Network:
        return self.objects.transformer

    @cached_property
    def wordpieces(self) -> Wordpieces:
        return Wordpieces.from_transformers(self.objects.tokenizer)

    @property
    def options(self) -> dict[str, Any]:
        return self.network.config.absa

    def accumulate_gradients(self, batch: Arrays, dropout: float) -> float:
        """Add the gradient of the batch's loss to the weights' gradients, and return the loss."""
        set_dropout(self.network, dropout)
        outputs, backprop = self.begin_update(batch)
        backprop({"loss": np.ones((), dtype=np.float32)})
        return float(outputs["loss"])

    def finish_update(self, optimizer: Optimizer) -> None:
        """Apply the accumulated gradients, with the settings of Thinc's `optimizer`."""
        if self._optimizer is None:
            self._optimizer = AdamW(self.network, self.head_rate, (optimizer.b1, optimizer.b2), optimizer.eps)
        self._optimizer.apply_gradients(optimizer.learn_rate, optimizer.L2, optimizer.grad_clip)


def autocast_for_training(device: str) -> torch.autocast:
    """Return a context that computes in bfloat16 if `device` supports it natively."""
    return torch.autocast(device, torch.bfloat16, enabled=has_fast_bfloat16(device))


def _forward(model: TorchModel, batch: Arrays, is_train: bool) -> tuple[Arrays, Callable[[Arrays], Any]]:
    use_autocast = is_train or model.predicts_in_bfloat16
    with _FORWARD_LOCK, autocast_for_training("cpu") if use_autocast else nullcontext():
        if model.threads:
            torch.set_num_threads(model.threads)
        return model.layers[0](batch, is_train)


def _convert_inputs(
    wrapper: Model[Any, Any], batch: Arrays, is_train: bool
) -> tuple[ArgsKwargs, Callable[..., None]]:
    device = wrapper.shims[0].device  # type: ignore[attr-defined]
    return ArgsKwargs(args=(as_tensors(batch, device),), kwargs={}), lambda _: None


def _convert_outputs(
    wrapper: Model[Any, Any], inputs_outputs: tuple[Arrays, Tensors], is_train: bool
) -> tuple[Arrays, Callable[[Arrays], ArgsKwargs]]:
    _, outputs = inputs_outputs

    def convert_gradients(gradients: Arrays) -> ArgsKwargs:
        tensors = [outputs[name] for name in gradients]
        output_gradients = [torch.from_numpy(gradients[name]).to(outputs[name]) for name in gradients]
        return ArgsKwargs(args=(tensors,), kwargs={"grad_tensors": output_gradients})

    return {
        name: tensor.detach().float().cpu().numpy() for name, tensor in outputs.items()
    }, convert_gradients
