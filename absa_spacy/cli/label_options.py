"""The options that `absa evaluate` and `absa adapt` share, and the pipeline and labels that they select."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Argument

from ..analysis.category_option import parse_category_option
from ..analysis.options import DEFAULT_MODEL, AnalysisOptions
from ..core.annotation import SCOPES, Annotation
from ..core.errors import AbsaError
from ..tables.options import ReaderOptions
from . import options, reader_options

if TYPE_CHECKING:
    from spacy.language import Language

    from ..analysis.questions import QuestionPolarity
    from ..training.label_pairs import Postprocessor
    from ..training.labels import LabelledText

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class LabelOptions:
    """A group for `add_option_group`."""

    labels: Annotated[
        Path,
        Argument(
            metavar="LABELS", help="A corrected table of absa analyze, Prodigy-style JSONL, or a DocBin."
        ),
    ]
    model: options.Model = DEFAULT_MODEL
    categories: options.Categories = None
    scope: options.Scope = None
    likes_columns: options.LikesColumns = None
    dislikes_columns: options.DislikesColumns = None
    detect_questions: options.DetectQuestions = True
    gpu_id: options.GpuId = None
    encoding: reader_options.Encoding = None
    delimiter: reader_options.Delimiter = None
    header_row: reader_options.HeaderRow = None
    sheet: reader_options.Sheet = None


class LabelledPipeline(NamedTuple):
    """A pipeline, the labels to compare it with, and what `absa analyze` applies to its predictions."""

    nlp: Language
    texts: list[LabelledText]
    postprocess: Postprocessor


def load_labelled_pipeline(arguments: LabelOptions, threshold: float | None = None) -> LabelledPipeline:
    """Return what `arguments` select, with any `threshold`. The labels' scope, if any, is the default."""
    from ..analysis.loading import load_pipeline
    from ..pipeline.lookup import find_pipe
    from ..training.labels import read_labels

    analysis_options = AnalysisOptions(
        model=arguments.model,
        categories=parse_category_option(arguments.categories),
        scope=arguments.scope,
        threshold=threshold,
        gpu_id=arguments.gpu_id,
    )
    input_options = ReaderOptions(
        encoding=arguments.encoding,
        delimiter=arguments.delimiter,
        header_row=arguments.header_row,
        sheet=arguments.sheet,
    )
    pipe = find_pipe(nlp := load_pipeline(analysis_options))
    texts = read_labels(arguments.labels, pipe.labels, input_options, nlp.max_length)
    scopes = {text.labels.scope for text in texts}
    if arguments.scope is None and len(scopes) == 1 and (scope := scopes.pop()) in set(SCOPES) - {pipe.scope}:
        pipe.scope = scope
        logger.info("Using the scope %r, which the labels follow. --scope chooses another.", scope)
    return LabelledPipeline(nlp, texts, make_question_postprocessor(arguments, texts))


def make_question_postprocessor(arguments: LabelOptions, texts: Sequence[LabelledText]) -> Postprocessor:
    """Return the function that applies each column's question, as `absa analyze` does with `arguments`.

    Raise AbsaError if `arguments` name a column that none of `texts` is from.
    """
    from ..analysis.answers import apply_question
    from ..analysis.questions import detect_question_polarity

    columns = list(dict.fromkeys(text.column for text in texts if text.column is not None))
    polarities: dict[str | None, QuestionPolarity | None] = {}
    if arguments.detect_questions:
        polarities.update((column, detect_question_polarity(column)) for column in columns)
    polarities.update((_find_column(name, columns), "positive") for name in arguments.likes_columns or ())
    polarities.update((_find_column(name, columns), "negative") for name in arguments.dislikes_columns or ())

    def apply_column_question(predicted: Annotation, text: LabelledText) -> Annotation:
        polarity = polarities.get(text.column)
        return apply_question(predicted, text.text, polarity) if polarity else predicted

    return apply_column_question


def _find_column(name: str, columns: list[str]) -> str:
    from ..tables.names import format_names, normalize_name

    for normalize in (str, normalize_name):
        if matches := [column for column in columns if normalize(column) == normalize(name)]:
            return matches[0]
    raise AbsaError(
        f"No labelled text is from the column {name!r}. The labels' columns are: "
        f"{format_names(columns) or 'none'}. Correct the name, or omit the option."
    )
