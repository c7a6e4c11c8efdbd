"""The models that a config can name. Each imports its library only when it is built."""

from collections.abc import Sequence
from importlib.util import find_spec

from spacy import registry
from thinc.api import Model

from ..core.arrays import Arrays
from ..core.errors import AbsaError


def require_training_libraries() -> None:
    """Raise AbsaError unless the `train` extra is installed."""
    if not (find_spec("torch") and find_spec("spacy_transformers")):
        raise AbsaError('This needs PyTorch. In a clone of en-absa, run: pip install ".[train]"')


@registry.architectures("absa.Tagger.v1")
def build_tagger(
    backbone: str,
    lstm: bool = False,
    iia: bool = False,
    sam: bool = False,
    transformer: bool = False,
    gcn_layers: int = 0,
    unified_tags: bool = False,
    opinions: bool = False,
    categories: bool = False,
    statements: bool = False,
    head_rate: float = 5.0,
) -> Model[Arrays, Arrays]:
    """Return the model of `absa_tagger`. docs/components.md describes each parameter."""
    require_training_libraries()
    from .backends.pytorch import TorchModel
    from .networks.tagger import TaggerNetwork

    if unified_tags and categories:
        raise AbsaError("Categories need a polarity head of their own. Set unified_tags = false.")
    if statements and (unified_tags or not opinions):
        raise AbsaError("statements = true needs opinions = true and unified_tags = false.")
    blocks = {"lstm": lstm, "iia": iia, "sam": sam, "transformer": transformer, "gcn_layers": gcn_layers}
    heads = {
        "unified": unified_tags,
        "opinions": opinions,
        "categories": categories,
        "statements": statements,
    }
    return TorchModel(TaggerNetwork, backbone, head_rate, blocks=blocks, heads=heads)


@registry.architectures("absa.ExportedTagger.v1")
def build_exported_tagger() -> Model[Arrays, Arrays]:
    """Return an empty int8 model, which loading a pipeline fills."""
    from .backends.exported import ExportedModel

    return ExportedModel()


@registry.architectures("absa.SpanExtractor.v1")
def build_span_extractor(
    backbone: str,
    tasks: Sequence[str] = ("terms",),
    entity: str = "product",
    other_entity: str = "weather",
    negatives: int = 3,
    cross_attention: bool = True,
    loop: bool = True,
    span_weight: float = 1.0,
    polarity_weight: float = 1.0,
    entailment_weight: float = 1.0,
    head_rate: float = 5.0,
) -> Model[Arrays, Arrays]:
    """Return the model of `absa_span_extractor`. docs/components.md describes each parameter."""
    require_training_libraries()
    from .backends.pytorch import TorchModel
    from .networks.span_extractor import SpanExtractorNetwork

    options = {
        "tasks": list(tasks),
        "entity": entity,
        "other_entity": other_entity,
        "negatives": negatives,
        "cross_attention": cross_attention,
        "loop": loop,
        "loss_weights": {"span": span_weight, "polarity": polarity_weight, "entailment": entailment_weight},
    }
    return TorchModel(SpanExtractorNetwork, backbone, head_rate, options=options)
