"""Measurements, and their tables in docs/speed.md."""

import platform
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from absa_spacy.core.cpu import count_usable_cores

from .environments import PROJECT_ROOT

DOCS_PATH = PROJECT_ROOT / "docs" / "speed.md"
TABLE_HEADER = "| Measure | Result | Target | |\n| --- | --- | --- | --- |"
_CPU_FLAGS = re.compile(r"\b(?:avx2|avx512f|avx512_vnni|avx_vnni|avx512_bf16|amx_int8|asimddp|i8mm)\b")

# Format strings for a measurement's value.
COUNT, PERCENT, RATIO, PRECISE_RATIO = "{:,.0f}", "{:.0%}", "{:,.1f} times", "{:.2f} times"
MEGABYTES, MILLISECONDS, SECONDS = "{:,.0f} MB", "{:,.1f} ms", "{:,.1f} s"


@dataclass(frozen=True)
class Measurement:
    """One row of a table. Its target, if it has one, is `minimum` or `maximum`."""

    name: str
    value: float
    value_format: str
    minimum: float | None = None
    maximum: float | None = None

    def format_row(self) -> str:
        """Return the measurement as a row of a Markdown table."""
        target = status = ""
        if self.minimum is not None:
            target, is_met = f"at least {self.value_format.format(self.minimum)}", self.value >= self.minimum
        elif self.maximum is not None:
            target, is_met = f"at most {self.value_format.format(self.maximum)}", self.value <= self.maximum
        if target:
            status = "met" if is_met else "**missed**"
        return f"| {self.name} | {self.value_format.format(self.value)} | {target} | {status} |"


@cache
def _read_cpu_info() -> str:
    return Path("/proc/cpuinfo").read_text() if platform.system() == "Linux" else ""


def has_vnni() -> bool:
    """Return whether the processor has int8 dot-product instructions."""
    return "_vnni" in _read_cpu_info()


def describe_environment() -> str:
    """Return one line with the package's version, the processor and the Python version."""
    fields = dict(re.findall(r"^(model name|cpu family|model)\s*: (.*)", _read_cpu_info(), re.MULTILINE))
    processor = platform.processor()
    if len(fields) == 3:
        processor = f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"
    flags = ", ".join(sorted(set(_CPU_FLAGS.findall(_read_cpu_info())))) or "vector instructions unknown"
    return (
        f"en-absa {version('en-absa')} on {processor}, {count_usable_cores()} cores; {flags}. "
        f"Python {platform.python_version()}."
    )


def write_group(group: str, measurements: Iterable[Measurement], path: Path = DOCS_PATH) -> None:
    """Replace the table of `group` in the page at `path` by `measurements` and the current environment."""
    rows = (measurement.format_row() for measurement in measurements)
    table = "\n".join([describe_environment(), "", TABLE_HEADER, *rows])
    section = re.compile(rf"(?<=<!-- speed: {group} -->\n).*?(?=\n<!-- end -->)", re.DOTALL)
    page, section_count = section.subn(lambda _: table, path.read_text("utf-8"))
    if section_count != 1:
        raise ValueError(f"{path} must have one section marked <!-- speed: {group} -->, not {section_count}.")
    path.write_text(page, "utf-8")
