"""The options of an analysis, as plain data that can be sent to a worker process."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

DEFAULT_MODEL = "en_absa"

# A preset's name, names, pairs of a name and a description, or a mapping of names to descriptions.
type CategorySpec = str | Iterable[str | Sequence[str]] | Mapping[str, str]


@dataclass(frozen=True, slots=True, kw_only=True)
class AnalysisOptions:
    """How to analyse reviews. For `categories`, `scope` and `threshold`, None keeps the pipeline's setting.

    Attributes:
        model: A pipeline's package name or directory.
        categories: The categories to assign.
        scope: "all" or "features".
        threshold: The minimum confidence of an aspect, from 0 to 1.
        check_language: Whether to skip reviews that are not in English.
        text_columns: The columns of reviews. By default, the evident ones.
        likes_columns: Text columns that answer what the reviewer liked.
        dislikes_columns: Text columns that answer what the reviewer disliked.
        detect_questions: Whether a name such as "pros" or "cons" marks a column as one of those.
        workers: The number of processes. By default, one.
        gpu_id: The GPU to run on. By default, the CPU.
        with_vectors: Whether to set `ReviewResult.vectors`. It stays None unless the pipeline has a tagger.
    """

    model: str = DEFAULT_MODEL
    categories: CategorySpec | None = None
    scope: str | None = None
    threshold: float | None = None
    check_language: bool = True
    text_columns: Sequence[str] = ()
    likes_columns: Sequence[str] = ()
    dislikes_columns: Sequence[str] = ()
    detect_questions: bool = True
    workers: int | None = None
    gpu_id: int | None = None
    with_vectors: bool = False
