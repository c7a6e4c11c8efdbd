"""Helpers of all readers: line iteration, polarity names, and errors with a location."""

from ast import literal_eval
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...core.annotation import CONFLICT, POLARITIES
from ...core.errors import AbsaError
from ...core.files import read_text
from ..records import Record

SEPARATOR = "####"
_POLARITY_NAMES = {spelling: name for name in POLARITIES for spelling in (name, name[:3])} | {
    CONFLICT: CONFLICT
}


def parse_polarity(value: object, names: Mapping[str, str] = _POLARITY_NAMES) -> str:
    """Return the polarity that `names` gives for `value` in any letter case, or raise ValueError."""
    name = str(value).strip().lower()
    if name not in names:
        raise ValueError(f"the polarity {value!r} is not one of {', '.join(names)}")
    return names[name]


@contextmanager
def locate_errors(path: Path, location: str, expected: str) -> Iterator[None]:
    """Convert a parsing error into an AbsaError with `path`, `location` and the `expected` format."""
    try:
        yield
    except (ValueError, TypeError, LookupError, OverflowError, AttributeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise AbsaError(f"{path}, {location}: {cause}. Expected {expected}") from error


def read_lines(path: Path, parse: Callable[[str], Record], example: str) -> Iterator[Record]:
    """Yield `parse(line)` for each non-blank line of `path`. Errors show `example` as a valid line."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            with locate_errors(path, f"line {number}", f"a line like: {example}"):
                record = parse(line.strip())
            yield record


def split_fields(line: str, count: int) -> list[str]:
    """Split `line` into `count` fields. The first is the text, which may itself end in `#`."""
    parts = line.rsplit(SEPARATOR, count - 1)
    if len(parts) != count:
        raise ValueError(f"found {len(parts)} of {count} fields separated by {SEPARATOR}")
    return parts


def parse_label_list(field: str, size: int) -> list[Sequence[object]]:
    """Parse `field` as a Python list of labels that each have `size` items, or raise ValueError."""
    try:
        labels = literal_eval(field.strip())
    except (SyntaxError, ValueError) as error:
        raise ValueError(f"the labels {field!r} are not a Python list") from error
    if not isinstance(labels, list) or any(
        not isinstance(label, list | tuple) or len(label) != size for label in labels
    ):
        raise ValueError(f"the labels {field!r} are not a list of labels with {size} items each")
    return labels
