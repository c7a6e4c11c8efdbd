"""Subprocesses, and virtual environments that uv creates in the ignored work directory."""

import subprocess
import sys
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path

from .timing import Job

PROJECT_ROOT = Path(__file__).parents[1]
WORK_DIRECTORY = PROJECT_ROOT / "benchmarks" / "work"
# The `absa` command of the current interpreter, which has the extras.
ABSA_COMMAND = (sys.executable, "-c", "from absa_spacy.cli import main; main()")


def run_command(*command: object, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    """Return the standard output of `command`. If it fails, exit with its standard error."""
    arguments = list(map(str, command))
    process = subprocess.run(arguments, capture_output=True, text=True, check=False, cwd=cwd, env=env)
    if process.returncode:
        sys.exit(f"{' '.join(arguments)} failed:\n{process.stderr[-3000:]}")
    return process.stdout


def create_environment(name: str, *requirements: str, python: str = sys.executable) -> Path:
    """Install `requirements` in the environment `name` of the interpreter `python`. Return its `bin`."""
    directory, uv = WORK_DIRECTORY / name, (sys.executable, "-m", "uv")
    if not directory.exists():
        run_command(*uv, "venv", "--python", python, directory)
    run_command(*uv, "pip", "install", "--compile-bytecode", "--python", directory, *requirements)
    return directory / "bin"


@cache
def install_base_package() -> Path:
    """Install this checkout with no extra, once per run. Return the environment's `bin`."""
    return create_environment("base", "--reinstall-package=en-absa", str(PROJECT_ROOT))


def make_command_job(program: str, *arguments: object) -> Job:
    """Return a job that runs `program` of the base install with `arguments`."""
    # In the checkout, Python would import its packages instead of the installed ones.
    return partial(run_command, install_base_package() / program, *arguments, cwd=WORK_DIRECTORY)
