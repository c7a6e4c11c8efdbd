"""`absa evaluate`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Option, echo

from ..analysis.options import AnalysisOptions
from . import options
from .label_options import LabelOptions, load_labelled_pipeline
from .option_groups import add_option_group
from .score_tables import format_comparison, format_json, format_scores

logger = logging.getLogger(__name__)


@add_option_group(LabelOptions)
def evaluate(
    arguments: LabelOptions,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A .csv, .xlsx or .jsonl file for the disagreements.")
    ] = None,
    baseline: Annotated[str | None, Option(help="Another pipeline, to compare --model with.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON, from 0 to 1.")] = False,
    include_trained: Annotated[
        bool, Option("--include-trained", help="Also score the texts that absa adapt trained a pipeline on.")
    ] = False,
    threshold: options.Threshold = None,
) -> None:
    """Score a pipeline on your own labels, and list where it disagrees with them."""
    from ..analysis.loading import load_pipeline
    from ..pipeline.lookup import find_pipe
    from ..training.checksums import exclude_trained_texts
    from ..training.disagreements import check_table_path, list_disagreements, write_disagreements
    from ..training.label_categories import configure_categories
    from ..training.label_pairs import predict_label_pairs
    from ..training.label_scores import compare_pipelines, compute_scores

    if output:
        check_table_path(output, arguments.labels)
    nlp, texts, postprocess = load_labelled_pipeline(arguments, threshold)
    pipe, pipelines = find_pipe(nlp), [nlp]
    with_categories = configure_categories(pipe, texts)
    if baseline:  # with the same scope and descriptions, so that only the weights differ
        baseline_options = AnalysisOptions(
            model=baseline,
            categories=pipe.categories if with_categories else None,
            scope=pipe.scope,
            threshold=threshold,
            gpu_id=arguments.gpu_id,
        )
        pipelines.append(load_pipeline(baseline_options))
    if not include_trained:
        texts = exclude_trained_texts(texts, map(find_pipe, pipelines))
    pairs, *baseline_pairs = (
        predict_label_pairs(pipeline, texts, with_categories=with_categories, postprocess=postprocess)
        for pipeline in pipelines
    )
    scores = compute_scores(pairs)
    comparison = compare_pipelines(baseline_pairs[0], pairs) if baseline else None
    if as_json:
        echo(format_json(len(texts), scores, comparison))
    else:
        echo(f"{arguments.model} on {len(texts):,} texts:\n{format_scores(scores)}")
        if baseline and comparison:
            echo(f"\nFrom {baseline} to {arguments.model}:")
            echo(format_comparison(comparison, baseline, arguments.model))
    if output:
        disagreements = list(list_disagreements(texts, pairs))
        write_disagreements(disagreements, output)
        logger.info("Wrote %d disagreements to %s.", len(disagreements), output)
