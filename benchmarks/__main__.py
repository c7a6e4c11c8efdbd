"""`python -m benchmarks`."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from huggingface_hub.utils import disable_progress_bars
from typer import Argument, Option

from absa_spacy.cli import run_app

from . import commands, components, formats, library, load, peer_comparison, service
from .environments import WORK_DIRECTORY
from .inputs import BenchmarkInputs
from .table import TABLE_HEADER, Measurement, describe_environment, write_group


class Group(StrEnum):
    """A set of measurements that is run and recorded together. Each has a table in docs/speed.md."""

    PEERS = "peers"
    LIBRARY = "library"
    COMMANDS = "commands"
    FORMATS = "formats"
    REPORT = "report"
    EVALUATE = "evaluate"
    ADAPT = "adapt"
    SERVE = "serve"
    LOAD = "load"
    START = "start"
    MEMORY = "memory"
    REPORT_MEMORY = "report-memory"
    TRAINING = "training"
    PYTORCH = "pytorch"
    LARGE = "large"


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def run_benchmarks(
    groups: Annotated[list[Group] | None, Argument(help="The groups to run. By default, all.")] = None,
    exports: Annotated[
        Path | None, Option(exists=True, file_okay=False, help="A directory of files of reviews.")
    ] = None,
    large: Annotated[Path | None, Option(exists=True, help="The directory of en_absa_lg.")] = None,
    iim: Annotated[Path | None, Option(exists=True, help="The directory of en_absa_iim.")] = None,
    span_extractor: Annotated[Path | None, Option(exists=True, help="A span extractor's directory.")] = None,
    tuning: Annotated[bool, Option(help="Use the tuning half of the inputs, not the held-out half.")] = False,
    write: Annotated[bool, Option(help="Replace the table of each group in docs/speed.md.")] = False,
) -> None:
    """Measure en_absa's speed and memory. A pipeline that is not given is replaced by a placeholder."""
    if write and tuning:
        raise typer.BadParameter("The docs record only the held-out half.", param_hint="--write")
    benchmarks: dict[Group, Callable[[BenchmarkInputs], Iterator[Measurement]]] = {
        Group.PEERS: peer_comparison.measure_peers,
        Group.LIBRARY: library.measure_library,
        Group.COMMANDS: commands.measure_analyze,
        Group.FORMATS: formats.measure_formats,
        Group.REPORT: commands.measure_report,
        Group.EVALUATE: commands.measure_evaluate,
        Group.ADAPT: commands.measure_adapt,
        Group.SERVE: service.measure_service,
        Group.LOAD: load.measure_load,
        Group.START: commands.measure_startup,
        Group.MEMORY: commands.measure_memory,
        Group.REPORT_MEMORY: commands.measure_report_memory,
        Group.TRAINING: components.measure_training,
        Group.PYTORCH: partial(components.measure_pytorch, iim_path=iim, span_extractor_path=span_extractor),
        Group.LARGE: partial(components.measure_large_model, path=large),
    }
    disable_progress_bars()
    WORK_DIRECTORY.mkdir(exist_ok=True)
    inputs = BenchmarkInputs(exports, tuning)
    print(describe_environment(), "", TABLE_HEADER, sep="\n", flush=True)
    for group in groups or Group:
        measurements = []
        for measurement in benchmarks[group](inputs):
            measurements.append(measurement)
            print(measurement.format_row(), flush=True)
        if write:
            write_group(group, measurements)


if __name__ == "__main__":
    run_app(app)
