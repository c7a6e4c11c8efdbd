"""Saves a pipeline to a directory of the user's choice, atomically."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import AbsaError
from ..core.files import write_atomically

if TYPE_CHECKING:
    from spacy.language import Language


def check_directory_unused(directory: Path) -> None:
    """Raise AbsaError if `directory` exists and is not an empty directory."""
    if directory.exists() and (not directory.is_dir() or any(directory.iterdir())):
        raise AbsaError(f"{directory} exists already. Name a new directory, or delete this one first.")


def save_pipeline(nlp: Language, directory: Path) -> None:
    """Write `nlp` to `directory`, which appears only once it is complete."""
    with write_atomically(directory) as temporary_path:
        nlp.to_disk(temporary_path)
