"""The workflow variables: the defaults in project.yml, and the overrides of `spacy project run`.

Weasel substitutes a variable into JSON text and then into a command line, which corrupts `$` and backslashes,
and on Windows keeps quotes. So the commands hold no variable, and a step reads the overrides from the
arguments of the Weasel process that started it.
"""

import shlex
from dataclasses import dataclass, fields
from itertools import pairwise
from pathlib import Path

import psutil
import srsly
from weasel.util import parse_config_overrides

from absa_spacy.core.errors import AbsaError

_PREFIX = "vars."


@dataclass(frozen=True)
class Variables:
    """project.yml describes each."""

    dataset: str
    backbone: str
    tasks: str
    iim_epochs: float
    span_epochs: float
    seed: int
    gpu: int
    data_dir: str
    base_backbone: str
    paper_backbone: str
    post_train_steps: int
    seeds: int
    folds: int
    only: str
    jobs: int
    effort: float
    release_config: str
    teachers: str
    labels_dir: str

    def format_command(self, workflow: str, *names: str) -> str:
        """Return the command that runs `workflow` with these values of the variables in `names`."""
        values = ((name, getattr(self, name)) for name in names)
        options = [
            f"--vars.{name} {f'{value:g}' if isinstance(value, float) else shlex.quote(value)}"
            for name, value in values
        ]
        return " ".join(["spacy project run", workflow, *(["."] if options else []), *options])


def load_variables() -> Variables:
    """Return the variables of the running workflow.

    Raises:
        AbsaError: If Weasel did not start this process, or an override has an unknown name or a wrong type.
    """
    for process in psutil.Process().parents():
        arguments = process.cmdline()
        if any(
            Path(first).stem in ("project", "weasel") and second == "run"
            for first, second in pairwise(arguments)
        ):
            return parse_variables(arguments)
    raise AbsaError("Run this step with: spacy project run STEP")


def parse_variables(arguments: list[str]) -> Variables:
    """Return project.yml's variables, with the `--vars.NAME` options of `arguments` applied."""
    options = [
        argument
        for previous, argument in pairwise(["", *arguments])
        if argument.startswith(f"--{_PREFIX}")
        or (previous.startswith(f"--{_PREFIX}") and "=" not in previous)
    ]
    values = srsly.read_yaml("project.yml")["vars"]
    for key, value in parse_config_overrides(options).items():
        if (name := key.removeprefix(_PREFIX).replace("-", "_")) not in values:
            raise AbsaError(f"There is no variable {name!r}. project.yml has: {', '.join(values)}.")
        values[name] = value
    for field in fields(Variables):
        try:
            values[field.name] = field.type(str(values[field.name]))  # type: ignore[operator]
        except ValueError as error:
            raise AbsaError(f"--vars.{field.name} must be a number, not {values[field.name]!r}.") from error
    return Variables(**values)
