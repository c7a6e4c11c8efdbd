"""`absa adapt`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Option, echo

from ..core.files import check_writable
from .label_options import LabelOptions, load_labelled_pipeline
from .option_groups import add_option_group
from .score_tables import format_comparison

logger = logging.getLogger(__name__)


@add_option_group(LabelOptions)
def adapt(
    arguments: LabelOptions,
    output: Annotated[Path, Option("--output", "-o", help="A new directory for the adapted pipeline.")],
    seed: Annotated[
        int, Option(min=0, max=2**32 - 1, help="Seeds the choice of held-out texts, and the training.")
    ] = 0,
) -> None:
    """Fine-tune a pipeline on your own labels, and say whether that made it better."""
    from ..ml.architectures import require_training_libraries
    from ..training.saving import check_directory_unused, save_pipeline

    require_training_libraries()
    check_directory_unused(output)
    check_writable(output)
    base, texts, postprocess = load_labelled_pipeline(arguments)

    from ..training.adaptation import adapt_pipeline  # imports PyTorch, so the labels are checked first
    from .terminal import track_progress

    result = adapt_pipeline(
        base,
        texts,
        seed=seed,
        postprocess=postprocess,
        track_progress=lambda steps: track_progress(steps, len(steps), "Training"),
    )
    save_pipeline(result.nlp, output)
    comparison = result.comparison
    echo(f"Trained on {result.training_count:,} texts. On the {comparison.text_count:,} that were held out:")
    echo(format_comparison(comparison, arguments.model, str(output)))
    logger.info("Saved to %s. Use it with --model %s, or spacy.load(%r).", output, output, str(output))
