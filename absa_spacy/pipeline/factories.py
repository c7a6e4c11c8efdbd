"""The factories that spaCy finds through entry points.

Every `Language()` on the machine imports this module, so it defers heavy imports and changes no global state
but spaCy's function registries.
"""

from typing import TYPE_CHECKING, cast

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from thinc.api import Model

from ..ml import architectures  # noqa: F401  (registers the architectures)
from ..text import tokenizer  # noqa: F401  (registers the tokenizer)
from .scorer import Scorer

if TYPE_CHECKING:
    from ..ml.backends.base import EncoderModel
    from .categories.names import CategoriesArgument

_ASSIGNS = ["doc.spans", "doc._.aspects", "doc._.aspect_categories", "doc._.opinions", "doc._.sentiment"]
_DEFAULT_CONFIG = {
    "categories": None,
    "threshold": None,
    "scope": None,
    "spans_key": None,
    "scorer": {"@scorers": "absa.Scorer.v1"},
}
_SCORE_WEIGHTS: dict[str, float | None] = {"e2e_f1": 1.0, "e2e_p": 0.0, "e2e_r": 0.0}


# spaCy validates a config against the factory's signature. So each factory lists every key, with annotations
# that need no deferred import. The setters validate `categories`, with clearer errors.
@Language.factory(
    "absa_tagger",
    assigns=_ASSIGNS,
    default_config={
        "model": {"@architectures": "absa.Tagger.v1", "backbone": "sentence-transformers/all-MiniLM-L6-v2"},
        "reword_categories": False,
        **_DEFAULT_CONFIG,
    },
    default_score_weights=_SCORE_WEIGHTS,
)
def make_tagger(
    nlp: Language,
    name: str,
    model: Model,
    reword_categories: bool,
    categories: object,
    threshold: float | None,
    scope: str | None,
    spans_key: str | None,
    scorer: Scorer | None,
) -> TrainablePipe:
    """Return a Tagger. docs/components.md describes the config."""
    from .settings import PipeSettings
    from .tagger.pipe import Tagger

    settings = PipeSettings(cast("CategoriesArgument", categories), threshold, scope, spans_key)
    return Tagger(
        nlp, name, cast("EncoderModel", model), settings, scorer=scorer, reword_categories=reword_categories
    )


@Language.factory(
    "absa_span_extractor",
    assigns=_ASSIGNS,
    default_config={
        "model": {"@architectures": "absa.SpanExtractor.v1", "backbone": "SpanBERT/spanbert-base-cased"},
        **_DEFAULT_CONFIG,
    },
    default_score_weights=_SCORE_WEIGHTS | {"category_f1": 0.5, "category_polarity_f1": 0.5},
)
def make_span_extractor(
    nlp: Language,
    name: str,
    model: Model,
    categories: object,
    threshold: float | None,
    scope: str | None,
    spans_key: str | None,
    scorer: Scorer | None,
) -> TrainablePipe:
    """Return a SpanExtractor. docs/components.md describes the config."""
    from .settings import PipeSettings
    from .span_extractor.pipe import SpanExtractor

    settings = PipeSettings(cast("CategoriesArgument", categories), threshold, scope, spans_key)
    return SpanExtractor(nlp, name, cast("EncoderModel", model), settings, scorer=scorer)
