"""The table of results and the progress bar. No control character from an input reaches the terminal."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import batched

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table
from rich.text import Text
from typer import Exit

from ..core.errors import AbsaError
from ..tables import columns as c
from ..tables.result_rows import CATEGORY_KIND, build_rows
from ..tables.result_types import STATUS_LABELS, ReviewResult
from .console import escape_control_characters

_POLARITY_STYLES = {"positive": "green", "negative": "red", "conflict": "yellow"}
_POLARITY_HEADERS = ("Polarity", "Review")
_REVIEWS_PER_TABLE = 200  # a table is laid out in memory, so a long input gets several
_BROKEN_PIPE_EXIT_CODE = 141  # what a shell reports for a process that SIGPIPE ended


def track_progress[T](items: Iterable[T], total: int, description: str = "Analysing") -> Iterator[T]:
    """Yield `items`, of which there are `total`, with a bar named `description` on a terminal."""
    console = Console(stderr=True)
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=2,
        disable=not console.is_terminal,
    ) as progress:
        yield from progress.track(items, total, description=description)


@contextmanager
def handle_stdout_errors() -> Iterator[None]:
    """Flush stdout after the block. A closed pipe exits silently; another write error raises AbsaError."""
    if sys.stdout is None:
        raise AbsaError("Standard output is closed. Give a file with -o.")
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # The interpreter flushes stdout at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise Exit(_BROKEN_PIPE_EXIT_CODE) from None
        raise AbsaError(
            f"Cannot write to standard output: {error.strerror or error}. The output is incomplete. "
            "Free some disk space, or give a file with -o, which also lets the job resume."
        ) from None


class _ResultConsole(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # for handle_stdout_errors


def print_results(results: Iterable[ReviewResult]) -> None:
    """Print `results` to stdout, with one line for each row that a result table has."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # its encoding may lack a review's characters
    console = _ResultConsole()
    for batch in batched(results, _REVIEWS_PER_TABLE, strict=False):
        lines = [line for result in batch for line in _build_lines(result)]
        category_header = ["Category"] if any(line.get("Category") for line in lines) else []
        headers = ["Row", "Review", "Aspect", "Polarity", "Opinions", *category_header, "Sentence"]
        columns = (
            Column(name, overflow="fold", no_wrap=name in ("Row", *_POLARITY_HEADERS)) for name in headers
        )
        table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for line in lines:
            table.add_row(*(_style_cell(name, line.get(name)) for name in headers))
        console.print(table)


def _style_cell(header: str, value: object) -> Text:
    text = escape_control_characters(str(value or ""))
    return Text(text, _POLARITY_STYLES.get(text, "") if header in _POLARITY_HEADERS else "")


def _build_lines(result: ReviewResult) -> list[dict[str, object]]:
    lines: list[dict[str, object]] = []
    for row in build_rows(result, with_details=False):
        labels = {
            "opinion": "(no term)",
            CATEGORY_KIND: "(implied)",
            "product": f"{row.get(c.ASPECT)} (product)",
        }
        if c.KIND in row:
            line = {name.title(): row.get(name) for name in (c.POLARITY, c.OPINIONS, c.CATEGORY, c.SENTENCE)}
            line["Aspect"] = labels.get(str(row[c.KIND]), row.get(c.ASPECT))
        else:
            label = "none" if result.status == "ok" else STATUS_LABELS[result.status]
            text = result.reason if result.status == "error" else " ".join(result.texts.values())
            line = {"Aspect": f"({label})", "Sentence": text}
        lines.append(line | {"Row": result.row})
    lines[0]["Review"] = result.review_polarity
    return lines
