"""Finds either component in a pipeline, under any name."""

from typing import TYPE_CHECKING

from ..core.errors import AbsaError

if TYPE_CHECKING:
    from spacy.language import Language

    from .base import AspectPipe


def find_pipe(nlp: Language) -> AspectPipe:
    """Return the first enabled tagger or span extractor of `nlp`. Raise AbsaError if there is none."""
    from .base import AspectPipe  # imports spaCy, which importing this module must not

    for _, pipe in nlp.pipeline:
        if isinstance(pipe, AspectPipe):
            return pipe
    raise AbsaError(
        f"The pipeline has no component that finds aspects. It has {nlp.pipe_names}. "
        "Use en_absa, or a pipeline that was adapted or trained with en-absa."
    )
