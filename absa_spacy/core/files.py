"""Reads small text files, checks output paths, and writes outputs atomically."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .errors import AbsaError


def read_text(path: Path) -> str:
    """Return the content of the UTF-8 file `path`. Raise AbsaError if it cannot be read or decoded."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise AbsaError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise AbsaError(f"{path}, line {line}: not UTF-8 text. Save the file as UTF-8.") from error


def check_output_path(output: Path, inputs: Iterable[Path]) -> None:
    """Raise AbsaError if `output` overlaps one of `inputs`, or its parent directory is missing."""
    check_input_overlap(output, inputs)
    if not output.resolve().parent.is_dir():
        raise AbsaError(
            f"Cannot write {output.name}: there is no directory {output.parent}. Create it first."
        )


def check_writable(output: Path) -> None:
    """Raise AbsaError if `write_atomically` could not create `output` and its missing parent directories."""
    ancestor = next(filter(Path.exists, output.resolve().parents), output)
    if not (ancestor.is_dir() and os.access(ancestor, os.W_OK)):
        raise AbsaError(f"Cannot write {output}: {ancestor} is not a writable directory. Choose another.")


def check_input_overlap(output: Path, inputs: Iterable[Path]) -> None:
    """Raise AbsaError if `output` is one of `inputs`, contains one, or is inside one."""
    target = output.resolve()
    for source in filter(Path.exists, inputs):
        is_nested = target.is_relative_to(source.resolve()) or source.resolve().is_relative_to(target)
        if is_nested or (target.exists() and target.samefile(source)):
            raise AbsaError(
                f"The output {output} would overwrite its input, or become part of it. Choose another."
            )


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write a file or directory to. It replaces `path` if the block succeeds."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=".tmp-") as directory:
            temporary_path = Path(directory) / target.name
            yield temporary_path
            commit_output(temporary_path, target)
    except OSError as error:
        raise AbsaError(f"Cannot write {path}: {error.strerror or error}.") from error


def commit_output(temporary_path: Path, target: Path, backup_path: Path | None = None) -> None:
    """Flush the file or directory `temporary_path` to disk, and rename it to `target`.

    `target` keeps its permissions. If it is a directory and `backup_path` is given, it is moved there.
    """
    for path in filter(Path.is_file, [temporary_path, *temporary_path.rglob("*")]):
        with path.open("rb+") as file:
            os.fsync(file.fileno())
    if target.exists():
        shutil.copymode(target, temporary_path)
    if backup_path and target.is_dir():
        target.rename(backup_path)
    temporary_path.replace(target)
