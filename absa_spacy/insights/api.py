"""`absa_spacy.summarize`, and the keyword arguments that it shares with `write_report`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, cast

from ..analysis.category_option import parse_category_option
from ..analysis.frames import DataFrame, read_frame
from ..analysis.options import AnalysisOptions, CategorySpec
from ..core.errors import AbsaError
from ..tables.dates import DateOrder
from ..tables.options import ReaderOptions
from ..tables.rows import Cells, Row
from ..tables.table import Table
from .build import ProgressTracker, build_insights
from .evidence import Evidence
from .options import InsightOptions
from .summary import Summary

if TYPE_CHECKING:
    from spacy.language import Language


class ReportKeywords(TypedDict, total=False):
    """The fields of InsightOptions, AnalysisOptions and ReaderOptions, which document them."""

    synonyms: Path | str | None
    group_by: str | None
    date_column: str | None
    date_order: DateOrder | None
    rating_column: str | None
    model: str | Path | Language
    categories: CategorySpec | None
    scope: str | None
    threshold: float | None
    check_language: bool
    text_column: str | Sequence[str]  # as in `absa_spacy.analyze`: another name for `text_columns`
    text_columns: Sequence[str] | None
    likes_column: str | Sequence[str]
    dislikes_column: str | Sequence[str]
    detect_questions: bool
    workers: int | None
    gpu_id: int | None
    encoding: str | None
    delimiter: str | None
    header_row: int | None
    no_header: bool
    sheet: str | None
    records_path: str | None


@dataclass(frozen=True, slots=True)
class ReportRequest:
    """ReportKeywords, sorted into the arguments of `build_insights`."""

    options: InsightOptions
    analysis_options: AnalysisOptions
    reader_options: ReaderOptions
    nlp: Language | None

    @classmethod
    def from_keywords(cls, keywords: ReportKeywords) -> ReportRequest:
        """Raise TypeError for an unknown name in `keywords`, and AbsaError for a bad value."""
        if unknown := [name for name in keywords if name not in ReportKeywords.__optional_keys__]:
            raise TypeError(f"Unexpected keyword argument {unknown[0]!r}.")
        values: dict[str, Any] = {name: value for name, value in keywords.items() if value is not None}
        for name in ("text_column", "likes_column", "dislikes_column"):
            names = values.pop(name, None) or values.get(f"{name}s", ())
            values[f"{name}s"] = [names] if isinstance(names, str) else list(names)
        if isinstance(values.get("categories"), str | Path):
            values["categories"] = parse_category_option(str(values["categories"]))
        nlp = None
        if isinstance(values.get("model"), str | Path):
            values["model"] = str(values["model"])
        elif (nlp := values.pop("model", None)) and values.keys() & {"categories", "scope", "threshold"}:
            raise AbsaError("A loaded pipeline keeps its own settings. Set them on nlp.get_pipe('absa').")

        def select_fields(options_type: type) -> dict[str, Any]:
            return {field.name: values[field.name] for field in fields(options_type) if field.name in values}

        return cls(
            InsightOptions(**select_fields(InsightOptions)),
            AnalysisOptions(**select_fields(AnalysisOptions)),
            ReaderOptions(**select_fields(ReaderOptions)),
            nlp,
        )

    def build_insights(
        self, source: Path | Table, track_progress: ProgressTracker | None = None
    ) -> tuple[Summary, Evidence]:
        """Return the result of `build_insights` on `source` with these options."""
        options = self.options, self.analysis_options, self.reader_options
        return build_insights(source, *options, nlp=self.nlp, track_progress=track_progress)


def summarize(
    source: str | PathLike[str] | DataFrame | Iterable[object], **keywords: Unpack[ReportKeywords]
) -> Summary:
    """Return the figures of `absa report`: themes, rating effects, trends and group differences.

    Args:
        source: The path of reviews or of saved results, a pandas or Polars DataFrame, a list of dicts,
            or any iterable of texts.
        **keywords: The options of `absa report`, such as `group_by="product"`. `model` can also be a loaded
            pipeline, and `categories` a list of names.
    """
    request = ReportRequest.from_keywords(keywords)
    return request.build_insights(_convert_source(source))[0]


def _convert_source(source: str | PathLike[str] | DataFrame | Iterable[object]) -> Path | Table:
    if isinstance(source, str | PathLike):
        return Path(source)
    if isinstance(source, list) and source and all(isinstance(item, dict) for item in source):
        return Table((Row(cast(Cells, item)) for item in source), "the records")
    return read_frame(source)
