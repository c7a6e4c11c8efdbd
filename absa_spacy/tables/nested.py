"""Finds lists of reviews inside records, such as each product's reviews, and makes their items the rows."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..core.errors import AbsaError
from .columns import TEXT, TEXT_COLUMN
from .limits import check_cells
from .names import PROSE_WORDS, count_words, format_names, is_review_name, normalize_name
from .rows import Cell, Cells, Row, find_outer_path, flatten_cells, get_cell, make_unique_name
from .source import Source
from .spool import Spool

SAMPLE_RECORDS = 200
ROOT_PATH = "."
_CONTAINER_KEYS = ("data", "results", "items", "edges", "nodes", "records")


def has_prose(value: Cell) -> bool:
    """Return whether `value` has a text of several words, at any depth."""
    return any(isinstance(cell, str) and count_words(cell) >= PROSE_WORDS for _, cell in flatten_cells(value))


def is_review_list_path(path: str) -> bool:
    """Return whether `path` is such as "result.reviews" or "customerReviews.items"."""
    keys = [normalize_name(key) for key in path.split(".") if key not in _CONTAINER_KEYS]
    return bool(keys) and keys[-1].endswith(("reviews", "review", "reviewlist", "feedback", "feedbacks"))


def expand_records(rows: Iterable[Row], source: Source, path: str | None, prefix: str = "") -> Iterator[Row]:
    """Yield a row for each item of the lists at `path` in `rows`, with the fields of its parent.

    Args:
        rows: The outer records.
        source: Their file.
        path: A dotted path. ROOT_PATH or "" keeps `rows`. With None, an evident list of reviews is taken.
        prefix: The path of `rows` in the file, for messages.
    """
    rows = iter(rows)
    if path in ("", ROOT_PATH):
        return rows
    sample, lists = _sample_lists(rows, path)
    rows = chain(sample, rows)
    if path is None:
        candidates = _find_review_lists(sample, [name for name, is_prose in lists.items() if is_prose])
        if len(candidates) > 1:
            source.ambiguities.append(
                describe_candidates(source, [(prefix + name).rstrip(".") or name for name in candidates])
            )
        if len(candidates) != 1 or candidates == [ROOT_PATH]:
            return rows
        path = candidates[0]
        source.log_info(f"Reading the lists {prefix + path!r}. Use --records-path to choose others.")
        return expand_records(_expand_rows(rows, path), source, None, f"{prefix}{path}.")
    if (outer_path := find_outer_path(path, lists)) is None:
        raise AbsaError(
            describe_missing_path(source, [prefix[:-1] or ROOT_PATH, *(prefix + name for name in lists)])
        )
    inner_path = path[len(outer_path) + 1 :]
    return expand_records(_expand_rows(rows, outer_path), source, inner_path, f"{prefix}{outer_path}.")


def describe_candidates(source: Source, paths: Iterable[str]) -> str:
    """Return the message for `source`, in which each of `paths` may be the list of reviews."""
    return (
        f"It is not evident which list of {source.name} holds the reviews. "
        f"Choose with --records-path from {format_names(paths)}."
    )


def describe_missing_path(source: Source, paths: Iterable[str]) -> str:
    """Return the message for a `records_path` that is none of `paths` in `source`."""
    return (
        f"{source.name} has no list at --records-path {source.options.records_path!r}. "
        f"Its lists are {format_names(paths)}."
    )


def _sample_lists(rows: Iterator[Row], path: str | None) -> tuple[Spool[Row], dict[str, bool]]:
    """Return the first of `rows`, and for the path of each list in them whether it has prose.

    The sample extends until a record has the list at `path`, or else a review in its list of reviews.
    """
    sample, lists = Spool[Row](), dict[str, bool]()
    for row in rows:
        check_cells(row.cells.values())
        sample.append(row)
        for list_path, items in _find_lists(row.cells):
            lists[list_path] = lists.get(list_path, False) or has_prose(items)
        if len(sample) % SAMPLE_RECORDS == 0 and (
            find_outer_path(path, lists)
            if path
            else all(lists[name] for name in lists if is_review_list_path(name))
        ):
            break
    return sample, lists


def _find_review_lists(sample: Spool[Row], paths: list[str]) -> list[str]:
    """Return those of `paths` that may hold the reviews, with ROOT_PATH if the records have a text."""
    rows = islice(sample, SAMPLE_RECORDS)
    fields = [(name, cell) for row in rows for name, cell in row.cells.items() if isinstance(cell, str)]
    named = list(filter(is_review_list_path, paths))
    if any(is_review_name(name) or name == TEXT_COLUMN for name, _ in fields):
        return [ROOT_PATH, *named]
    if named:
        return named
    is_page = not any(has_prose(cell) for _, cell in fields)
    return [path for path in paths if is_page and path.rpartition(".")[2] in _CONTAINER_KEYS]


def _find_lists(cells: Cells, prefix: str = "") -> Iterator[tuple[str, list[Cell]]]:
    for key, value in cells.items():
        if isinstance(value, list):
            yield f"{prefix}{key}", value
        elif isinstance(value, dict):
            yield from _find_lists(value, f"{prefix}{key}.")


def _expand_rows(rows: Iterable[Row], path: str) -> Iterator[Row]:
    for row in rows:
        if row.problem:
            yield row
        elif (items := get_cell(row.cells, path)) is not None:
            parent = _remove_path(row.cells, path)
            for item in items if isinstance(items, list) else [items]:
                cells = dict(item) if isinstance(item, dict) else {TEXT: item}
                for name, cell in parent.items():
                    cells[make_unique_name(f"parent_{name}", cells) if name in cells else name] = cell
                yield Row(cells)


def _remove_path(cells: Cells, path: str) -> Cells:
    return {
        key: _remove_path(value, path[len(key) + 1 :])
        if isinstance(value, dict) and path.startswith(f"{key}.")
        else value
        for key, value in cells.items()
        if key != path
    }
