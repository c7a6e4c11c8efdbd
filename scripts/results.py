"""`metrics/results.jsonl`, the one store of measured scores, and the docs' tables that are made from it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean, stdev
from typing import TypedDict

import srsly

from .published import PUBLISHED_SCORES

RESULTS_PATH = Path("metrics/results.jsonl")
_COUNT_METRICS = {"passes_per_sentence"}  # every other metric is a share, and is recorded from 0 to 100
# A table stands between <!-- results: METRIC ... where PATTERN --> and <!-- end -->. It has the records whose
# "system dataset backbone" matches PATTERN. `compared` in place of `results` adds the backbone and the seeds.
_TABLE = re.compile(r"(<!-- (results|compared): ([^>]+) where ([^>]+) -->\n).*?(<!-- end -->)", re.DOTALL)


class MetricRecord(TypedDict):
    """`values` has a score for each of `seeds`, and `value` is their mean."""

    system: str
    dataset: str
    metric: str
    value: float
    values: list[float]
    seeds: list[int]
    backbone: str
    command: str


def make_metric_records(
    system: str, dataset: str, scores: dict[str, float], *, seed: int, backbone: str, command: str
) -> list[MetricRecord]:
    """Return a record for each of `scores`, which run from 0 to 1."""
    values = {
        metric: round(score * (1 if metric in _COUNT_METRICS else 100), 2) for metric, score in scores.items()
    }
    return [
        MetricRecord(
            system=system,
            dataset=dataset,
            metric=metric,
            value=value,
            values=[value],
            seeds=[seed],
            backbone=backbone,
            command=command,
        )
        for metric, value in values.items()
    ]


def save_records(records: Sequence[MetricRecord], *, replaces_systems: bool = False) -> None:
    """Add `records` to the results, and refresh the docs' tables.

    A record of a known measure joins the mean over seeds if its command is the same, and otherwise replaces
    the earlier one. With `replaces_systems`, each system is one model, so its earlier records are removed.
    """
    replaced = {record["system"] for record in records} if replaces_systems else set()
    earlier_records = srsly.read_jsonl(RESULTS_PATH) if RESULTS_PATH.exists() else ()
    by_measure: dict[tuple[str, str], MetricRecord] = {}
    for record in (*(record for record in earlier_records if record["system"] not in replaced), *records):
        earlier = by_measure.get(key := (_format_run_key(record), record["metric"]))
        by_measure[key] = (
            _merge_seeds(earlier, record) if earlier and earlier["command"] == record["command"] else record
        )
    merged = list(by_measure.values())
    RESULTS_PATH.parent.mkdir(exist_ok=True)
    srsly.write_jsonl(RESULTS_PATH, merged)
    for page in (*Path("docs").glob("*.md"), *Path("en_absa").glob("*.md")):
        page.write_text(fill_tables(page.read_text("utf-8"), merged), "utf-8")


def fill_tables(page: str, records: Sequence[MetricRecord]) -> str:
    """Return the Markdown `page` with each marked table made from `records`."""

    def fill_table(match: re.Match[str]) -> str:
        start, kind, metrics, pattern, end = match.groups()
        selected = [record for record in records if re.match(pattern, _format_run_key(record))]
        return start + format_table(selected, metrics.split(), describes_runs=kind == "compared") + end

    return _TABLE.sub(fill_table, page)


def format_table(
    records: Iterable[MetricRecord], metrics: Sequence[str] = (), *, describes_runs: bool = True
) -> str:
    """Return a Markdown table with a column for each of `metrics`, by default all that `records` have."""
    records = list(records)
    metrics = metrics or list(dict.fromkeys(record["metric"] for record in records))
    runs: dict[tuple[str, str, str], dict[str, MetricRecord]] = {}
    for record in records:
        if record["metric"] in metrics:
            runs.setdefault((record["dataset"], record["system"], record["backbone"]), {})[
                record["metric"]
            ] = record
    header = [
        "System",
        "Data",
        *(["Backbone", "Seeds"] if describes_runs else []),
        *(f"`{name}`" for name in metrics),
    ]
    rows = [header, ["---"] * len(header)]
    for (dataset, system, backbone), by_metric in sorted(runs.items()):
        seed_count = min(len(record["seeds"]) for record in by_metric.values())
        description = [backbone.rpartition("/")[2], str(seed_count)] if describes_runs else []
        cells = [
            _format_cell(by_metric[name], 2 if describes_runs else 1) if name in by_metric else ""
            for name in metrics
        ]
        rows.append([f"`{system}`", f"`{dataset}`", *description, *cells])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _format_run_key(record: MetricRecord) -> str:
    return f"{record['system']} {record['dataset']} {record['backbone']}"


def _merge_seeds(*records: MetricRecord) -> MetricRecord:
    by_seed = {
        seed: value
        for record in records
        for seed, value in zip(record["seeds"], record["values"], strict=True)
    }
    return records[0] | {
        "value": round(mean(by_seed.values()), 2),
        "seeds": [*by_seed],
        "values": [*by_seed.values()],
    }


def _format_cell(record: MetricRecord, digits: int) -> str:
    """Several seeds give their mean and standard deviation."""
    spread = f" ± {stdev(record['values']):.{digits}f}" if len(record["values"]) > 1 else ""
    published = PUBLISHED_SCORES.get((record["system"], record["dataset"], record["metric"]))
    return f"{record['value']:.{digits}f}{spread}" + (f" (published: {published:.2f})" if published else "")
