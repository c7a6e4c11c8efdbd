"""The shipped pipeline, which `spacy.load("en_absa")` opens."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from spacy.language import Language
from spacy.util import load_model_from_path

if TYPE_CHECKING:
    from absa_spacy import AspectPipe

PIPELINE = Path(__file__).parent / "pipeline"


def load(*, exclude: str | Iterable[str] = (), **overrides: Any) -> Language:
    """Return the pipeline. `exclude` and `overrides` are the keyword arguments of `spacy.load`."""
    # The config builds the tokenizer, and the model reads nothing from the vocab. Both are slow to load.
    excluded = [exclude] if isinstance(exclude, str) else list(exclude)
    nlp = load_model_from_path(PIPELINE, exclude=[*excluded, "tokenizer", "vocab"], **overrides)
    # spaCy passes a host's Vocab to source the component, which must then leave the host's sentences unset.
    if overrides.get("vocab", True) is not True and "absa" in nlp.component_names:
        cast("AspectPipe", nlp.get_pipe("absa")).sets_sentence_starts = False
    return nlp
