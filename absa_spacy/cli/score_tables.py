"""Formats the scores of `absa evaluate` and `absa adapt` as tables or JSON."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..training.label_scores import Comparison, Interval, Score

_METRIC_DESCRIPTIONS = {
    "e2e": "terms with polarity",
    "span": "terms",
    "triplet": "terms with polarity and opinion",
    "product": "terms for the whole product",
    "statement": "praise and complaints",
    "complaint": "complaints",
    "sentence": "polarity of the text",
    "category": "categories",
    "category_polarity": "categories with polarity",
}


def format_json(text_count: int, scores: dict[str, Score], comparison: Comparison | None) -> str:
    """Return `scores` on `text_count` texts as JSON, from 0 to 1, with any `comparison` to a baseline."""
    metrics = {
        name: {
            "f1": score.counts.f1,
            "interval": score.interval,
            "precision": score.counts.precision,
            "recall": score.counts.recall,
            "label_count": score.counts.gold,
        }
        for name, score in scores.items()
    }
    for name, change in comparison.changes.items() if comparison else ():
        metrics[name] |= {"baseline_f1": change.before, "change_interval": change.interval}
    verdict = {"verdict": comparison.verdict} if comparison else {}
    return json.dumps({"text_count": text_count, "scores": metrics, **verdict})


def format_scores(scores: dict[str, Score]) -> str:
    """Return `scores` as a table, from 0 to 100."""
    if not scores:
        return "They have no labelled aspect, opinion or category, so there is no score."
    rows = {
        name: [
            f"{100 * score.counts.f1:.1f}",
            _format_interval(score.interval, ".1f"),
            *(f"{100 * value:.1f}" for value in (score.counts.precision, score.counts.recall)),
            f"{score.counts.gold:,}",
        ]
        for name, score in scores.items()
    }
    return _format_table(["F1", "95% interval", "precision", "recall", "labels"], rows)


def format_comparison(comparison: Comparison, baseline: str, candidate: str) -> str:
    """Return `comparison` as a table, and its verdict on the pipelines named `baseline` and `candidate`."""
    rows = {
        name: [
            f"{100 * change.before:.1f}",
            f"{100 * change.after:.1f}",
            f"{100 * (change.after - change.before):+.1f}",
            _format_interval(change.interval, "+.1f"),
        ]
        for name, change in comparison.changes.items()
    }
    table = _format_table(["before", "after", "change", "95% interval"], rows)
    return f"{table}\n\n{_describe_verdict(comparison, baseline, candidate)}".lstrip("\n")


def _describe_verdict(comparison: Comparison, baseline: str, candidate: str) -> str:
    from ..training.label_scores import MIN_INTERVAL_TEXTS, MIN_VERDICT_TEXTS

    if comparison.verdict == "too_few_texts" or not (overall := comparison.overall):
        return (
            f"There is too little to tell whether {candidate} is better than {baseline}. That takes "
            f"{MIN_VERDICT_TEXTS} texts that neither was trained on, {MIN_INTERVAL_TEXTS} of them with a "
            "label. Label more texts."
        )
    change = (
        f"the mean of the main F1 scores changed by {100 * (overall.after - overall.before):+.1f} "
        f"({_format_interval(overall.interval, '+.1f')})"
    )
    degraded = ", ".join(f"{name}_f1" for name in comparison.degraded_metrics)
    return {
        "better": f"{candidate} is better than {baseline}: {change}.",
        "mixed": f"{candidate} is better than {baseline} overall: {change}. But it is worse in {degraded}.",
        "worse": f"{candidate} is worse than {baseline}: {change}. Keep using {baseline}.",
        "undecided": f"There is too little to tell {candidate} from {baseline}: {change}. "
        "Label more texts to narrow the interval.",
    }[comparison.verdict]


def _format_interval(interval: Interval | None, spec: str) -> str:
    return " to ".join(format(100 * bound, spec) for bound in interval) if interval else "too few texts"


def _format_table(header: Sequence[str], rows: dict[str, list[str]]) -> str:
    from wasabi import table

    lines = [
        [f"{name}_f1", *rows[name], description]
        for name, description in _METRIC_DESCRIPTIONS.items()
        if name in rows
    ]
    if not lines:
        return ""
    text = table(
        lines, header=["", *header, ""], aligns=["l", *"r" * len(header), "l"], spacing=2, max_col=40
    )
    return "\n".join(line.rstrip() for line in text.strip("\n").splitlines())
