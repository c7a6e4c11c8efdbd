"""Parses the value of `--categories`."""

import csv
from pathlib import Path

from ..core.errors import AbsaError
from ..core.files import read_text
from ..pipeline.categories.names import PRESETS
from .options import CategorySpec


def parse_category_option(value: str | None) -> CategorySpec | None:
    """Return the categories in `value`: a preset's name, a file's path, or names separated by commas."""
    if value is None or value in PRESETS:
        return value
    path = Path(value)
    if path.is_file():
        return _read_category_file(path)
    if path.suffix.lower() in (".txt", ".csv", ".tsv", ".json"):
        raise AbsaError(f"There is no file of categories {path}.")
    rows = csv.reader(value.splitlines(), skipinitialspace=True)
    names = [name.strip() for row in rows for name in row if name.strip()]
    if not names:
        raise AbsaError("--categories is empty. Give names separated by commas, a preset or a file.")
    return names


def _read_category_file(path: Path) -> list[str | list[str]]:
    if path.suffix.lower() not in ("", ".txt"):
        raise AbsaError(f"{path} must be a .txt file with a name, or 'name: description', on each line.")
    lines = read_text(path).splitlines()
    pairs = [[part.strip() for part in line.split(":", 1)] for line in lines if line.strip()]
    if not pairs:
        raise AbsaError(f"There are no categories in {path}.")
    return [pair if any(pair[1:]) else pair[0] for pair in pairs]
