"""`absa export`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

logger = logging.getLogger(__name__)


def export(
    pipeline: Annotated[str, Argument(help="A trained tagger's directory or name, with IIM's blocks off.")],
    output: Annotated[Path, Option("--output", "-o", help="A new directory for the int8 pipeline.")],
    data: Annotated[Path | None, Option(help="A labelled DocBin to score before and after.")] = None,
) -> None:
    """Turn a trained tagger into an int8 pipeline that runs without PyTorch."""
    from ..analysis.loading import load_pipeline
    from ..analysis.options import AnalysisOptions
    from ..data.docbins import load_docs
    from ..pipeline.lookup import find_pipe
    from ..training.evaluation import format_comparison, predict_pairs, score_pairs
    from ..training.export import export_tagger
    from ..training.saving import check_directory_unused, save_pipeline

    check_directory_unused(output)
    gold = load_docs(data) if data else []
    trained = load_pipeline(AnalysisOptions(model=pipeline))
    exported = export_tagger(find_pipe(trained))
    save_pipeline(exported, output)
    if gold:
        echo(format_comparison(*(score_pairs(predict_pairs(nlp, gold)) for nlp in (trained, exported))))
    logger.info("Saved to %s.", output)
