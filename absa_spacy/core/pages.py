"""Template loading and HTML output, shared by `absa report` and `absa explain`."""

from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from .errors import AbsaError
from .files import check_output_path, write_atomically

HTML_SUFFIXES = (".html", ".htm")


def load_templates(package: str) -> Environment:
    """Return an autoescaping Jinja environment for the `assets` directory of `package`."""
    return Environment(
        loader=PackageLoader(package, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.do"],
    )


def check_page(output_path: Path, input_paths: Iterable[Path] = ()) -> None:
    """Raise AbsaError unless `output_path` is a writable HTML file name that is not in `input_paths`."""
    check_output_path(output_path, input_paths)
    if output_path.resolve().suffix.lower() not in HTML_SUFFIXES or output_path.is_dir():
        raise AbsaError(f"The page must be a file whose name ends in .html, unlike {output_path}.")


def write_page(output_path: Path, html: str) -> None:
    """Write `html` to `output_path` atomically. Lone surrogates become character references."""
    with write_atomically(output_path) as temporary_path:
        temporary_path.write_text(html, encoding="utf-8", errors="xmlcharrefreplace", newline="\n")
