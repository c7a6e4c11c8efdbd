"""Converts between a PyTorch tagger and its torch-free int8 form."""

from typing import TYPE_CHECKING, Any, cast

import spacy
from spacy.language import Language

from ..core.arrays import Arrays
from ..core.errors import AbsaError
from ..ml.architectures import require_training_libraries
from ..ml.backends.ct2_files import ENCODER_TYPES
from ..ml.backends.exported import ExportedModel
from ..ml.backends.weights import Weights
from ..pipeline.tagger.inputs import build_window_arrays
from ..pipeline.tagger.pipe import Tagger
from ..text.windows import make_batch_windows

if TYPE_CHECKING:
    from ..ml.backends.pytorch import TorchModel
    from ..ml.networks.backbone import Network

_BATCH_SIZE = 1000
_CENTERING_STRIDE = 40  # selects about 40 of the replay sentences


def export_tagger(tagger: object) -> Language:
    """Return an int8 pipeline of `tagger` alone, named `absa`. Raise AbsaError if it cannot be exported."""
    if not isinstance(tagger, Tagger):
        raise AbsaError(
            "Only absa_tagger can be exported: the span extractor's heads are not one linear map."
        )
    if isinstance(tagger.model, ExportedModel):
        raise AbsaError("This pipeline is exported already.")
    if blocks := [name for name, value in tagger.model.options["blocks"].items() if value]:
        raise AbsaError(f"IIM's blocks need PyTorch. To export, train with these off: {', '.join(blocks)}.")
    network = get_network(tagger)
    config = network.config.to_dict() | {"_name_or_path": ""}
    if config["model_type"] not in ENCODER_TYPES or config["hidden_act"] != "gelu":
        raise AbsaError(
            f"A {config['model_type']} encoder cannot be exported. Train on BERT, RoBERTa or MiniLM."
        )
    tensors = _compute_centered_tensors(tagger)
    nlp, exported = make_tagger_pipeline({"model": {"@architectures": "absa.ExportedTagger.v1"}})
    exported.cfg.update(tagger.cfg)
    exported.model.from_bytes(Weights.quantize(tensors, config, tagger.model.wordpieces).to_bytes())
    exported.finalize_loading()
    return nlp


def _compute_centered_tensors(tagger: Tagger) -> Arrays:
    from ..ml.networks.backbone import as_tensors
    from .centering import center_hidden_states
    from .replay import read_replay_sentences

    network, wordpieces = get_network(tagger), tagger.model.wordpieces
    windows = make_batch_windows(read_replay_sentences()[::_CENTERING_STRIDE], wordpieces)
    batch = as_tensors(build_window_arrays(windows, wordpieces), next(network.parameters()).device)
    state = center_hidden_states(network, batch).state_dict()
    return {name: tensor.cpu().numpy() for name, tensor in state.items()}


def convert_to_pytorch(exported: Tagger) -> Language:
    """Return a trainable pipeline with the dequantized weights of `exported`."""
    require_training_libraries()
    import torch
    from spacy_transformers.data_classes import HFObjects
    from transformers import AutoConfig, PreTrainedTokenizerFast

    from ..ml.networks.tagger import TaggerNetwork

    assert isinstance(exported.model, ExportedModel)
    weights = exported.model.weights
    network = TaggerNetwork.from_config(AutoConfig.for_model(**weights.config))
    network.load_state_dict({name: torch.tensor(tensor) for name, tensor in weights.dequantize().items()})
    pieces = weights.wordpieces
    special = {
        f"{name}_token": pieces.tokenizer.id_to_token(getattr(pieces, name))
        for name in ("cls", "sep", "pad", "mask")
    }
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=pieces.tokenizer, **special)
    nlp, tagger = make_tagger_pipeline({})
    tagger.cfg.update(exported.cfg)
    tagger.model.set_network(HFObjects(tokenizer, network, None))
    tagger.finalize_loading()
    return nlp


def get_network(tagger: Tagger) -> Network:
    """Return the PyTorch module of `tagger`, which is not exported."""
    return cast("TorchModel", tagger.model).network


def make_tagger_pipeline(config: dict[str, Any]) -> tuple[Language, Any]:
    """Return a new pipeline whose one component is a tagger with `config`, and that tagger."""
    nlp_config = {"tokenizer": {"@tokenizers": "absa.Tokenizer.v1"}, "batch_size": _BATCH_SIZE}
    nlp = spacy.blank("en", config={"nlp": nlp_config})
    tagger: Any = nlp.add_pipe("absa_tagger", "absa", config=config)
    return nlp, tagger
