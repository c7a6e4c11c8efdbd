"""`absa_spacy.analyze`: a DataFrame or an iterable of texts in, the rows of a result table out."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NotRequired, Protocol, TypedDict, Unpack, cast, overload

from ..core.errors import AbsaError
from ..pipeline.lookup import find_pipe
from ..tables import columns as c
from ..tables.result_rows import ResultRow, build_rows
from ..tables.result_types import Status
from ..tables.rows import Row, format_cell, make_unique_name
from ..tables.table import Table
from .job import AnalysisJob
from .loading import load_pipeline
from .options import DEFAULT_MODEL, AnalysisOptions, CategorySpec
from .reviews import ReviewTable

if TYPE_CHECKING:
    from spacy.language import Language

_INDEX_KEY = "index"
_COLUMN_TYPES = {
    name: cell_type
    for name, cell_type in (c.LEADING_COLUMNS | c.TRAILING_COLUMNS).items()
    if name not in (c.REVIEWED, c.DETAILS)
}


class DataFrame(Protocol):
    """A pandas or Polars DataFrame. Neither library is a dependency."""

    @property
    def columns(self) -> Iterable[object]: ...


class FindingRow(TypedDict):
    """One row of the list that `analyze` returns. docs/cli.md describes each key."""

    row: int
    aspect: str | None
    polarity: str | None
    opinions: str | None
    category: str | None
    confidence: float | None
    sentence: str | None
    text: str
    kind: str | None
    review_polarity: str | None
    categories: str | None
    status: Status
    reason: str
    start_char: int | None
    end_char: int | None
    index: NotRequired[Hashable]  # the label in a pandas Series


class _AnalyzeKeywords(TypedDict, total=False):
    model: str | Path | Language
    categories: CategorySpec | None
    scope: str | None
    threshold: float | None
    check_language: bool
    text_column: str | Sequence[str]
    likes_column: str | Sequence[str]
    dislikes_column: str | Sequence[str]
    detect_questions: bool


@overload
def analyze[F: DataFrame](texts: F, **keywords: Unpack[_AnalyzeKeywords]) -> F: ...
@overload
def analyze(texts: Iterable[object], **keywords: Unpack[_AnalyzeKeywords]) -> list[FindingRow]: ...
def analyze(
    texts: DataFrame | Iterable[object],
    *,
    model: str | Path | Language = DEFAULT_MODEL,
    categories: CategorySpec | None = None,
    scope: str | None = None,
    threshold: float | None = None,
    check_language: bool = True,
    text_column: str | Sequence[str] = (),
    likes_column: str | Sequence[str] = (),
    dislikes_column: str | Sequence[str] = (),
    detect_questions: bool = True,
) -> DataFrame | list[FindingRow]:
    """Return one row for each statement and implied category, and one for a text that has neither.

    Args:
        texts: A pandas or Polars DataFrame, or any iterable of texts. A missing value is an empty text.
        model: A pipeline's package name or directory, or a loaded pipeline, which keeps its own settings.
        categories: The categories to assign.
        scope: "all" or "features".
        threshold: The minimum confidence of an aspect, from 0 to 1.
        check_language: Whether to skip texts that are not in English.
        text_column: A DataFrame's column or columns of reviews. By default, the evident ones.
        likes_column: The column or columns that answer what reviewers liked.
        dislikes_column: The column or columns that answer what reviewers disliked.
        detect_questions: Whether a name such as "pros" or "cons" marks a column as one of those.

    Returns:
        For a DataFrame, one of the same library, with the input's other columns and, in pandas, its index.
        Otherwise a list of dicts, which for a pandas Series have its labels under "index".
    """
    is_frame = _is_frame(texts)
    options = AnalysisOptions(
        model=str(model) if isinstance(model, str | Path) else DEFAULT_MODEL,
        categories=categories,
        scope=scope,
        threshold=threshold,
        check_language=check_language,
        text_columns=_list_names(text_column) or ([] if is_frame else [_get_series_name(texts)]),
        likes_columns=_list_names(likes_column),
        dislikes_columns=_list_names(dislikes_column),
        detect_questions=detect_questions,
    )
    if isinstance(model, str | Path):
        nlp = load_pipeline(options)
    elif any(setting is not None for setting in (categories, scope, threshold)):
        raise AbsaError("A loaded pipeline keeps its own settings. Set them on nlp.get_pipe('absa').")
    else:
        find_pipe(nlp := model)
    rows: list[ResultRow] = []
    text_columns = options.text_columns
    if input_rows := list(_iterate_rows(texts)):
        reviews = ReviewTable.from_table(Table(input_rows, _describe_data(texts)), options)
        text_columns = reviews.text_columns
        results = AnalysisJob(reviews, reviews.options, nlp=nlp).run()
        rows = [row for result in results for row in build_rows(result, with_details=False)]
    if is_frame:
        return _build_frame(cast(DataFrame, texts), rows, text_columns)
    return _build_dicts(texts, rows)


def read_frame(data: DataFrame | Iterable[object]) -> Table:
    """Return a pandas or Polars DataFrame as a table. Any other `data` is one column of texts."""
    return Table(_iterate_rows(data), _describe_data(data))


def _is_frame(data: object) -> bool:
    return hasattr(type(data), "columns")  # a pandas Series also has its labels as attributes


def _describe_data(data: object) -> str:
    return "the DataFrame" if _is_frame(data) else "the texts"


def _list_names(names: object) -> list[str]:
    """Return `names`, one column label or several, as strings."""
    is_collection = isinstance(names, Iterable) and not isinstance(names, str)
    return [str(name) for name in (cast(Iterable[object], names) if is_collection else [names])]


def _get_series_name(data: object) -> str:
    name = getattr(data, "name", None)
    return name if _get_library(data) and isinstance(name, str) and name.strip() else c.TEXT


def _get_library(data: object) -> str | None:
    packages = (base.__module__.partition(".")[0] for base in type(data).__mro__)
    return next((name for name in packages if name in ("pandas", "polars")), None)


def _list_column_names(frame: DataFrame) -> list[str]:
    names: dict[str, None] = {}
    for label in frame.columns:
        names[make_unique_name(str(label), names)] = None
    return list(names)


def _iterate_rows(data: DataFrame | Iterable[object]) -> Iterator[Row]:
    if not _is_frame(data) and isinstance(data, Iterable):
        name, texts = _get_series_name(data), [data] if isinstance(data, str | dict) else data
        return (Row({name: _format_text(text)}) for text in texts)
    records: Iterable[Sequence[object]]
    if hasattr(data, "itertuples"):
        records = data.itertuples(index=False, name=None)
    elif hasattr(data, "iter_rows"):
        records = data.iter_rows()
    else:
        raise AbsaError(
            f"Give a pandas or Polars DataFrame, or an iterable of texts, not {type(data).__name__}."
        )
    names = _list_column_names(cast(DataFrame, data))
    return (Row(dict(zip(names, record, strict=True))) for record in records)


def _format_text(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        raise AbsaError(
            f"Give texts, not values of type {type(value).__name__}. For a table, pass a DataFrame."
        )
    return format_cell(value)


def _list_positions(rows: list[ResultRow]) -> list[int]:
    """Return the 0-based position in the input of each of `rows`."""
    return [cast(int, row[c.ROW]) - 1 for row in rows]


def _build_dicts(texts: object, rows: list[ResultRow]) -> list[FindingRow]:
    names = [name for name in _COLUMN_TYPES if name != c.COLUMN]
    # Polars infers a column's type from its first rows, which seldom have a reason.
    dicts = [{name: row.get(name) for name in names} | {c.REASON: row[c.REASON] or ""} for row in rows]
    if _get_library(texts) == "pandas" and hasattr(texts, "index"):
        for row, label in zip(dicts, texts.index.take(_list_positions(rows)), strict=True):
            row[_INDEX_KEY] = label
    return cast(list[FindingRow], dicts)


def _build_frame(frame: DataFrame, rows: list[ResultRow], text_columns: Sequence[str]) -> DataFrame:
    """Return `rows` as a DataFrame. The carried columns come from `frame`, and so keep their dtypes."""
    carried = {
        position: c.get_output_name(name, c.TABLE_COLUMNS)
        for position, name in enumerate(_list_column_names(frame))
        if name not in text_columns or len(text_columns) > 1
    }
    columns = {name: [row.get(name) for row in rows] for name in _COLUMN_TYPES}
    order = [*c.LEADING_COLUMNS, *carried.values(), *c.TRAILING_COLUMNS]
    order = [name for name in order if name not in (c.REVIEWED, c.DETAILS)]
    if _get_library(frame) == "polars":
        import polars

        taken = cast("polars.DataFrame", frame)[polars.Series(_list_positions(rows), dtype=polars.Int64)]
        inputs = [taken.to_series(position).alias(name) for position, name in carried.items()]
        return polars.DataFrame(columns, schema=_COLUMN_TYPES).hstack(inputs)[order]
    import pandas

    taken = cast("pandas.DataFrame", frame).iloc[_list_positions(rows), list(carried)]
    dtypes = {int: "Int64", float: "float64", str: object}
    outputs = {
        name: pandas.array(cells, dtype=dtypes[_COLUMN_TYPES[name]]) for name, cells in columns.items()
    }
    other_labels = {str(label): label for label in taken.columns if not isinstance(label, str)}
    result = taken.set_axis(list(carried.values()), axis="columns").assign(**outputs)[order]
    return cast(DataFrame, result.rename(columns=other_labels))
