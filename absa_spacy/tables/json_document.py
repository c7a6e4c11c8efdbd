"""Reads JSON: finds the list of records in a document."""

import sys
from collections.abc import Iterator
from itertools import chain, islice

from ..core.errors import AbsaError
from .grid import Grid
from .json_frames import extract_frame_records
from .json_stream import JsonStream, load_spools
from .limits import LimitError, check_cells
from .names import format_names, is_review_name
from .nested import (
    ROOT_PATH,
    SAMPLE_RECORDS,
    describe_candidates,
    describe_missing_path,
    expand_records,
    has_prose,
    is_review_list_path,
)
from .rows import Cell, Row, find_outer_path, flatten_cells, make_unique_name
from .source import Source
from .spool import Spool

type _Records = list[Cell] | Spool[Cell]

_STATUS_KEYS = ("errors", "warnings", "messages", "message", "error")  # of an API's response


def read_rows(source: Source) -> Iterator[Row]:
    """Yield the records at the options' `records_path`, or else those of the evident list of reviews."""
    document = _load_document(source)
    lists = dict(_find_lists(document, ROOT_PATH))
    inner_path = source.options.records_path
    if inner_path is not None and inner_path.endswith("*"):
        return _read_sibling_lists(lists, inner_path[:-1], source)
    if inner_path is None:
        path = _choose_list(document, lists, source)
    elif (path := find_outer_path(inner_path, lists)) is not None:
        inner_path = inner_path[len(path) + 1 :]
    elif ROOT_PATH in lists:
        path = ROOT_PATH
    elif inner_path != ROOT_PATH:
        raise AbsaError(describe_missing_path(source, [*lists] or [ROOT_PATH]))
    rows = _convert_records([load_spools(document)] if path is None else lists[path], source)
    return expand_records(rows, source, inner_path, "" if path in (None, ROOT_PATH) else f"{path}.")


def _read_sibling_lists(lists: dict[str, _Records], prefix: str, source: Source) -> Iterator[Row]:
    """Yield the records of each list whose path starts with `prefix`, with its key as a column."""
    if not (paths := [path for path in lists if path.startswith(prefix)]):
        raise AbsaError(describe_missing_path(source, lists))
    for path in paths:
        for row in _convert_records(lists[path], source):
            row.cells[make_unique_name("list", row.cells)] = path.removeprefix(prefix)
            yield row


def _load_document(source: Source) -> Cell:
    with source.open_text() as file:
        try:
            return JsonStream(file).load_document()
        except UnicodeError:
            raise
        except ValueError as error:
            if "integer string conversion" in str(error):
                digit_count = sys.get_int_max_str_digits()
                raise LimitError(
                    f"has a number of more than {digit_count:,} digits. Put it in quotes."
                ) from None
            raise AbsaError(
                f"{source.name} is not valid JSON: {error}. Correct it, or export it again."
            ) from None


def _find_lists(value: Cell, path: str) -> Iterator[tuple[str, _Records]]:
    """Yield the path and the items of each list or table in `value` that is not inside another."""
    if isinstance(value, list | Spool):
        yield path, value
    elif isinstance(value, dict):
        if (records := extract_frame_records(value)) is not None:
            yield path, list[Cell](records)
        else:
            for key, child in value.items():
                yield from _find_lists(child, key if path == ROOT_PATH else f"{path}.{key}")


def _choose_list(document: Cell, lists: dict[str, _Records], source: Source) -> str | None:
    """Return the path of the list of reviews, or None if `document` is one review."""
    if ROOT_PATH in lists:
        return ROOT_PATH
    ranks = {path: _rank_list(path, records) for path, records in lists.items()}
    best_rank = max(ranks.values(), default=(False,) * 4)
    is_prose, is_named, _, has_objects = best_rank
    if isinstance(document, dict) and not is_named and not (is_prose and has_objects):
        texts = [key for key, cell in document.items() if isinstance(cell, str) and key not in _STATUS_KEYS]
        if any(map(is_review_name, texts)):
            return None
    candidates = [path for path, rank in ranks.items() if rank == best_rank]
    if not candidates:
        return None
    if len(candidates) > 1:
        wildcard_path = "".join(candidates[0].rpartition(".")[:2]) + "*"
        raise AbsaError(
            f"{describe_candidates(source, candidates)} Give {wildcard_path!r} to read all its siblings."
        )
    skipped = [path for path, rank in ranks.items() if rank[0] and path != candidates[0]]
    remainder = f", and not {format_names(skipped)}" if skipped else ""
    source.log_info(f"Reading the list {candidates[0]!r}{remainder}. Use --records-path to choose another.")
    return candidates[0]


def _rank_list(path: str, records: _Records) -> tuple[bool, bool, bool, bool]:
    """Return whether a list has: prose, a review's name anywhere, one in its path, and objects."""
    sample = list(islice(records, SAMPLE_RECORDS))
    check_cells(sample)
    if path.rpartition(".")[2] in _STATUS_KEYS[:2]:
        return False, False, False, False
    has_named_path = is_review_list_path(path)
    names = {name for record in sample for name, cell in flatten_cells(record) if isinstance(cell, str)}
    is_named = has_named_path or any(map(is_review_name, names))
    has_objects = any(isinstance(record, dict | list) for record in sample)
    return has_named_path or any(map(has_prose, sample)), is_named, has_named_path, has_objects


def _convert_records(records: _Records, source: Source) -> Iterator[Row]:
    lists = (record if isinstance(record, list) else [record] for record in records)
    match next(iter(records), None):
        case [dict(), *_] | []:  # pages of records
            return map(Row.from_value, chain.from_iterable(lists))
        case list():
            return Grid(lists, source).read_rows()
    return map(Row.from_value, records)
