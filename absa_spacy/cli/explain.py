"""`absa explain`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..analysis.category_option import parse_category_option
from ..analysis.loading import load_pipeline
from ..analysis.options import DEFAULT_MODEL, AnalysisOptions
from . import options

logger = logging.getLogger(__name__)


def explain(
    text: Annotated[str, Argument(help="One review, in quotes.")],
    output: Annotated[Path, Option("--output", "-o", help="The HTML file to write.")] = Path("explain.html"),
    model: options.Model = DEFAULT_MODEL,
    categories: options.Categories = None,
    scope: options.Scope = None,
    threshold: options.Threshold = None,
) -> None:
    """Write one HTML page that shows how a model reached its results for a text."""
    from ..core.pages import check_page, write_page
    from ..explain import render_explanation

    check_page(output)
    nlp = load_pipeline(
        AnalysisOptions(
            model=model, categories=parse_category_option(categories), scope=scope, threshold=threshold
        )
    )
    write_page(output, render_explanation(nlp, text, Path(model).name))
    logger.info("Wrote %s.", output)
