"""The `absa` command. Each subcommand imports its work when it runs, so `--help` stays quick."""

import logging
import sys
from typing import Annotated

import typer

from ..core.errors import AbsaError
from .adapt import adapt
from .analyze import analyze
from .console import configure_logging
from .convert import convert
from .evaluate import evaluate
from .explain import explain
from .export import export
from .report import report
from .serve import serve

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(analyze)
app.command()(report)
app.command()(explain)
app.command()(serve)
app.command()(convert)
app.command()(evaluate)
app.command()(adapt)
app.command()(export)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        from importlib.metadata import version

        typer.echo(f"en-absa {version('en-absa')}")
        raise typer.Exit


@app.callback()
def parse_global_options(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit."),
    ] = False,
) -> None:
    """Aspect-based sentiment analysis: what a text talks about, and how it feels about each thing."""


def main() -> None:
    run_app(app)


def run_app(commands: typer.Typer, *logger_names: str) -> None:
    """Run `commands`, printing the library's log and that of `logger_names`. An AbsaError exits with 1."""
    configure_logging("absa_spacy", *logger_names)
    try:
        commands()
    except AbsaError as error:
        logging.getLogger(__name__).error("Error: %s", error)
        sys.exit(1)
