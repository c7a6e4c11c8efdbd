"""From a file of reviews or of results to the report's file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

from ..core.errors import AbsaError
from ..core.files import check_output_path
from ..core.pages import HTML_SUFFIXES, write_page
from ..insights import export
from ..insights.api import ReportKeywords, ReportRequest
from ..insights.build import ProgressTracker
from ..insights.findings import describe_counts
from ..insights.summary import Summary
from ..insights.synonyms import read_synonyms

_DEFAULT_TITLE = "What the reviews say"
_DATA_WRITERS = {".json": export.write_json, ".xlsx": export.write_workbook}
_HEADLINE_COUNT = 5


def write_report(
    source: Path | str,
    output: Path | str,
    *,
    title: str | None = None,
    write_synonyms: Path | str | None = None,
    track_progress: ProgressTracker | None = None,
    **keywords: Unpack[ReportKeywords],
) -> list[str]:
    """Write the report on `source`, and return its main figures in a few lines.

    Args:
        source: A file or a directory of reviews, or the output of `absa analyze`.
        output: The .html, .json or .xlsx file to write.
        title: The page's heading.
        write_synonyms: A new synonyms file to write, which lists the report's themes.
        track_progress: Takes the results and their number, and yields the results.
        **keywords: The other options of `absa report`, as in `absa_spacy.summarize`.
    """
    source_path, output_path = Path(source), Path(output)
    request = ReportRequest.from_keywords(keywords)
    synonyms_path = Path(request.options.synonyms) if request.options.synonyms else None
    input_paths = [source_path, synonyms_path] if synonyms_path else [source_path]
    check_output_path(output_path, input_paths)
    suffix = output_path.resolve().suffix.lower()
    if suffix not in (*HTML_SUFFIXES, *_DATA_WRITERS) or output_path.is_dir():
        raise AbsaError(
            f"The report must be a file whose name ends in .html, .json or .xlsx, unlike {output}."
        )
    if write_synonyms:
        _check_synonyms_path(Path(write_synonyms), output_path, input_paths)
    summary, evidence = request.build_insights(source_path, track_progress)
    if suffix in _DATA_WRITERS:
        _DATA_WRITERS[suffix](summary, output_path)
    else:
        from .page import render_page

        source_name = source_path.resolve().name
        page = render_page(summary, evidence, title=title or _DEFAULT_TITLE, source_name=source_name)
        write_page(output_path, page)
    if write_synonyms:
        export.write_synonyms(
            summary, read_synonyms(synonyms_path) if synonyms_path else {}, Path(write_synonyms)
        )
    return [describe_counts(summary.counts), *summary.warnings, *_iterate_headlines(summary)]


def _check_synonyms_path(path: Path, output_path: Path, input_paths: list[Path]) -> None:
    if path.exists() or path.resolve() == output_path.resolve():
        raise AbsaError(f"--write-synonyms would overwrite {path}. Give the name of a new file.")
    check_output_path(path, input_paths)


def _iterate_headlines(summary: Summary) -> Iterator[str]:
    features = [theme for theme in summary.themes if not theme.is_product]
    rankings = {
        "Top complaints": [(theme.complaint_count, theme.name) for theme in features],
        "Top praise": [(theme.praise_count, theme.name) for theme in features],
    }
    for heading, counts in rankings.items():
        top = sorted(counts, key=lambda item: -item[0])[:_HEADLINE_COUNT]
        if labels := [f"{name} ({count:,})" for count, name in top if count]:
            yield f"{heading}: {', '.join(labels)}."
    yield from (finding.text for finding in summary.findings if finding.kind not in ("complaint", "praise"))
