"""Writes a Summary as JSON, as an Excel workbook, or as a synonyms file to edit."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from ..core.files import write_atomically
from ..tables.rows import Cell
from ..tables.xlsx_writer import WorkbookWriter
from .phrases import make_key
from .summary import Group, Period, Record, Summary, Theme, build_theme_record
from .synonyms import IGNORE, PRODUCT, Synonyms, format_synonyms

_MIN_PHRASE_SHARE = 0.8  # a phrase is listed under the theme that has this share of its uses
_DECIMAL_COUNT = 4
_COLUMN_WIDTHS = {"name": 26, "group": 26, "item": 26, "text": 40, "value": 100} | dict.fromkeys(
    ("terms", "problems", "compliments", "top_themes", "top_categories"), 60
)


def write_json(summary: Summary, path: Path) -> None:
    """Write `summary.to_dict()` to `path` atomically."""
    # "backslashreplace" turns a lone surrogate into its JSON escape.
    with (
        write_atomically(path) as temporary_path,
        temporary_path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file,
    ):
        json.dump(summary.to_dict(), file, ensure_ascii=False, allow_nan=False, indent=1)
        file.write("\n")


def write_workbook(summary: Summary, path: Path) -> None:
    """Write `summary` to `path` atomically, with a sheet for each table that has rows."""
    unassigned = [summary.unassigned] if summary.unassigned else []
    sheets = {
        "Themes": (
            build_theme_record(theme, summary.counts.counted) for theme in [*summary.themes, *unassigned]
        ),
        "Categories": iter(summary.to_records("categories")),
        "Overview": _iterate_overview(summary),
        "Groups": _iterate_groups(summary),
        "By group": _iterate_breakdowns(summary, by_group=True),
        "By period": _iterate_breakdowns(summary, by_group=False),
        "Phrases": _iterate_phrases(summary),
        "Rows": _iterate_rows(summary),
    }
    writer = WorkbookWriter()
    for sheet, records in sheets.items():
        for index, record in enumerate(records):
            if index == 0:
                writer.add_sheet(sheet, list(record), _COLUMN_WIDTHS)
            writer.append_row(sheet, {name: _round_float(value) for name, value in record.items()})
    with write_atomically(path) as temporary_path:
        writer.save(temporary_path)


def _round_float(value: Cell) -> Cell:
    """WorkbookWriter stores a float as text if Excel cannot hold all its digits."""
    return round(value, _DECIMAL_COUNT) if isinstance(value, float) else value


def _iterate_themes(summary: Summary) -> Iterator[tuple[Record, Theme]]:
    for view, themes in (("themes", summary.themes), ("categories", summary.categories)):
        for theme in themes:
            yield {"view": view, "name": theme.name}, theme


def _iterate_overview(summary: Summary) -> Iterator[Record]:
    items: list[tuple[str, str | int | float]] = [("finding", finding.text) for finding in summary.findings]
    items += asdict(summary.counts).items()
    if summary.ratings:
        items.append(("mean_rating", summary.ratings.mean))
    if summary.timeline and summary.timeline.split_date:
        items.append(("split_date", summary.timeline.split_date.isoformat()))
    items += [("warning", warning) for warning in summary.warnings]
    return ({"item": item, "value": value} for item, value in items)


def _iterate_groups(summary: Summary) -> Iterator[Record]:
    for group in summary.groups:
        record: Record = {"group": group.name, "review_count": group.review_count}
        record["top_themes"] = "; ".join(group.top_themes)
        yield record | ({"top_categories": "; ".join(group.top_categories)} if summary.categories else {})


def _iterate_breakdowns(summary: Summary, *, by_group: bool) -> Iterator[Record]:
    periods = summary.timeline.periods if summary.timeline else ()
    parts: Sequence[Group | Period] = summary.groups if by_group else periods
    for key, theme in _iterate_themes(summary):
        if breakdown := theme.by_group if by_group else theme.by_period:
            for part, complaint_count, praise_count in zip(
                parts, breakdown.complaint_counts, breakdown.praise_counts, strict=True
            ):
                record = key | {
                    "group" if by_group else "period": part.name,
                    "review_count": part.review_count,
                    "complaint_count": complaint_count,
                    "complaint_share": complaint_count / part.review_count if part.review_count else None,
                    "praise_count": praise_count,
                }
                yield record | ({"is_higher": part.name in theme.higher_in} if by_group else {})


def _list_phrases(theme: Theme) -> list[tuple[str, str, int]]:
    """Return the kind, the text and the review count of each phrase that `theme` lists."""
    return [
        *(("term", text, count) for text, count in zip(theme.terms, theme.term_counts, strict=True)),
        *(("problem", phrase.text, phrase.review_count) for phrase in theme.problems),
        *(("compliment", phrase.text, phrase.review_count) for phrase in theme.compliments),
    ]


def _iterate_phrases(summary: Summary) -> Iterator[Record]:
    for key, theme in _iterate_themes(summary):
        for kind, text, count in _list_phrases(theme):
            yield key | {"kind": kind, "text": text, "review_count": count}


def _iterate_rows(summary: Summary) -> Iterator[Record]:
    for key, theme in _iterate_themes(summary):
        for polarity, rows in (("negative", theme.complaint_rows), ("positive", theme.praise_rows)):
            for row in rows:
                yield key | {"polarity": polarity, "row": row}


def write_synonyms(summary: Summary, synonyms: Synonyms, path: Path) -> None:
    """Write a synonyms file to `path` that reproduces the themes of `summary`, which `synonyms` shaped."""
    unassigned = [summary.unassigned] if summary.unassigned else []
    totals: Counter[str] = Counter()
    for theme in [*summary.themes, *unassigned]:
        for _, text, count in _list_phrases(theme):
            totals[make_key(text)] += count
    listed = {make_key(phrase) for phrases in synonyms.values() for phrase in phrases}

    def select_phrases(theme: Theme) -> Sequence[str]:
        # The name is repeated among the phrases, so that the line keeps it when the user renames the theme.
        return [
            *(synonyms.get(PRODUCT, ()) if theme.is_product else synonyms.get(theme.name, [theme.name])),
            *(
                text
                for kind, text, count in _list_phrases(theme)
                if count >= _MIN_PHRASE_SHARE * totals[make_key(text)]
                and make_key(text) not in listed
                and (kind == "term" or (kind == "problem" and count > 1 and not theme.is_product))
            ),
        ]

    lines = {theme.name: select_phrases(theme) for theme in summary.themes if not theme.is_product}
    product = next((theme for theme in summary.themes if theme.is_product), None)
    lines[PRODUCT] = select_phrases(product) if product else synonyms.get(PRODUCT, [])
    lines[IGNORE] = synonyms.get(IGNORE, [])
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(format_synonyms(lines), encoding="utf-8", errors="replace")
