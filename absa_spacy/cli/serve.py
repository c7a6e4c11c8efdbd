"""`absa serve`."""

from importlib.util import find_spec
from typing import Annotated

from typer import Option

from ..analysis.category_option import parse_category_option
from ..analysis.options import DEFAULT_MODEL, AnalysisOptions
from ..core.errors import AbsaError
from . import options

_REQUIRED_MODULES = ("fastapi", "fastapi_offline", "uvicorn")


def serve(
    host: Annotated[
        str, Option(help="The address to listen on. The default accepts requests from this machine only.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="The TCP port, or 0 for any free one.")] = 8000,
    model: options.Model = DEFAULT_MODEL,
    categories: options.Categories = None,
    scope: options.Scope = None,
    threshold: options.Threshold = None,
    gpu_id: options.GpuId = None,
) -> None:
    """Analyse texts over HTTP. A request can override --categories, --scope and --threshold."""
    if not all(map(find_spec, _REQUIRED_MODULES)):
        raise AbsaError(
            'absa serve needs the serve extra. In a clone of en-absa, run: pip install ".[serve]"'
        )
    from ..server.runner import run_server

    analysis_options = AnalysisOptions(
        model=model,
        categories=parse_category_option(categories),
        scope=scope,
        threshold=threshold,
        gpu_id=gpu_id,
    )
    run_server(analysis_options, host, port)
