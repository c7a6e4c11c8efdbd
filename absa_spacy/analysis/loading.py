"""Loads the pipeline that an AnalysisOptions names."""

from dataclasses import replace
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import AbsaError
from ..pipeline.lookup import find_pipe
from .options import DEFAULT_MODEL, AnalysisOptions

if TYPE_CHECKING:
    from spacy.language import Language


def load_pipeline(options: AnalysisOptions, thread_count: int | None = None) -> Language:
    """Return the pipeline `options.model` with the settings in `options`, or raise AbsaError.

    Args:
        options: Of these, `model`, `categories`, `scope`, `threshold`, `gpu_id` and `with_vectors` apply.
        thread_count: The number of the encoder's threads. By default, one for each usable core.
    """
    import spacy

    from ..ml.device import select_gpu

    select_gpu(options.gpu_id)
    try:
        nlp = spacy.load(options.model)
    except AbsaError, MemoryError:
        raise
    except Exception as error:  # the parsers of a pipeline's files raise many unrelated types
        raise AbsaError(_describe_load_error(options.model, error)) from error
    pipe = find_pipe(nlp)
    settings = {"categories": options.categories, "scope": options.scope, "threshold": options.threshold}
    for name, value in (settings | {"threads": thread_count}).items():
        if value is not None:
            setattr(pipe, name, value)
    if options.with_vectors and hasattr(pipe, "keep_word_states"):
        pipe.keep_word_states = True
    return nlp


def _find_pipeline_directory(model: str) -> Path:
    package = find_spec(model) if model.isidentifier() else None
    return Path(package.origin).parent if package and package.origin else Path(model)


def _describe_load_error(model: str, error: Exception) -> str:
    if not _find_pipeline_directory(model).exists():
        return (
            f"The pipeline {model!r} cannot be loaded: it is neither an installed package nor a directory. "
            f"Check the name, or omit --model to use {DEFAULT_MODEL}."
        )
    cause = " ".join(str(error).split())[:300].rstrip(".") or type(error).__name__
    if model == DEFAULT_MODEL:
        remedy = "Reinstall en-absa, with pip's --force-reinstall."
    else:
        remedy = "Restore it from a copy, or export or adapt it again."
    return f"The pipeline {model!r} cannot be loaded: {cause}. A file of it is missing or damaged. {remedy}"


def compute_fingerprint(options: AnalysisOptions) -> str:
    """Return a string that changes with the package's version, `options` or a file of their pipeline."""
    paths = sorted(_find_pipeline_directory(options.model).rglob("*"))
    files = [
        (path.name, path.stat().st_size, path.stat().st_mtime_ns)
        for path in paths
        if path.is_file() and path.suffix != ".pyc"
    ]
    return repr((version("en-absa"), replace(options, workers=None), files))
