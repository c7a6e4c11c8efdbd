"""Reads the formats of the public data sets, and detects a file's format."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from ...core.errors import AbsaError
from ...core.files import read_text
from ..records import Record
from .indexed import read_acos, read_dmaste, read_m3_v2, read_memd
from .quoted import read_quads
from .semeval import read_semeval14, read_semeval16
from .tagged import M2_FILES, read_m1, read_m2, read_m3_v1

READERS: dict[str, Callable[[Path], Iterator[Record]]] = {
    "semeval14": read_semeval14,
    "semeval15": read_semeval16,
    "semeval16": read_semeval16,
    "mams": read_semeval14,
    "m1": read_m1,
    "m2": read_m2,
    "m3_v1": read_m3_v1,
    "m3_v2": read_m3_v2,
    "dmaste": read_dmaste,
    "memd": read_memd,
    "acos": read_acos,
    "asqp": read_quads,
    "oats": read_quads,
}
# The first pattern that matches a file gives its format.
_SIGNATURES = {
    "semeval16": r"<Reviews[\s>]",
    "semeval14": r"<sentences[\s>]",
    "memd": r'"raw_words"\s*:',
    "m3_v1": r"=(?:O|T+-[A-Z]{3}) *####",
    "m1": r"#### *\S+=(?:O|T-[A-Z]{3})\b",
    "dmaste": r"\) *\] *####",
    "m3_v2": r"#### *\[ *\(\s*\[",
    "asqp": r"""#### *\[ *[\[(] *['"]""",
    "acos": r"\t-?\d+,-?\d+ ",
}
_FEATURE_FORMATS = ("semeval14", "mams")


def detect_format(path: Path) -> str:
    """Return the key in READERS of the format of `path`, or raise AbsaError."""
    if (path / M2_FILES[0]).is_file() or path.name in M2_FILES:
        return "m2"
    text = read_text(path)
    if not text.strip():
        raise AbsaError(f"{path} contains no texts.")
    for name, signature in _SIGNATURES.items():
        if re.search(signature, text):
            return name
    raise AbsaError(f"Cannot detect the format of {path}. Specify it with --format: {', '.join(READERS)}.")


def read_records(
    path: Path, format: str | None = None, *, source: str = "", scope: str | None = None
) -> list[Record]:
    """Return the texts and labels of a file.

    Args:
        path: The file or, for M2, its directory.
        format: A key of READERS. By default, it is detected.
        source: The data set's name, for each annotation.
        scope: The definition of an aspect. By default, "features" for SemEval-2014's XML and otherwise "all".
    """
    format = format or detect_format(path)
    if format not in READERS:
        raise AbsaError(f"Unknown format {format!r}. Choose from: {', '.join(READERS)}.")
    records = list(READERS[format](path))
    if not records:
        raise AbsaError(f"{path} contains no texts.")
    for record in records:
        record.annotation.source = source
        record.annotation.scope = scope or ("features" if format in _FEATURE_FORMATS else "all")
    return records
