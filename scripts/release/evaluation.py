"""Scores a release pipeline on the tests, and records the scores."""

import logging
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import spacy
import srsly
from spacy.language import Language

from absa_spacy import storage
from absa_spacy.core.annotation import get_text_polarity
from absa_spacy.core.metrics import MatchCounts
from absa_spacy.data.behaviour import load_behaviour_suite, read_phrase_cases
from absa_spacy.data.docbins import load_docs
from absa_spacy.data.leaks import LeakFilter
from absa_spacy.data.tweets import read_held_out_tweets
from absa_spacy.pipeline.lookup import find_pipe
from absa_spacy.training import evaluation

from ..results import make_metric_records, save_records
from ..themes import score_themes
from .config import CORPUS_DIR
from .corpus import ASSETS_DIR
from .datasets import load_split
from .export import SHIPPED_DIR, copy_package_meta
from .measures import Measurement, measure_benchmarks, measure_domains, select_scores
from .new_domain import measure_new_domain

logger = logging.getLogger(__name__)

_UNSEEN_PRODUCTS = ("dmaste/grocery", "dmaste/pet", "dmaste/toy")
_CURVE_THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9)


def evaluate_pipeline(pipeline_dir: Path) -> None:
    """Replace the pipeline's records in metrics/results.jsonl, and write its main scores to its meta.json."""
    nlp = spacy.load(pipeline_dir)
    meta, system = srsly.read_json(pipeline_dir / "meta.json"), f"en_{nlp.meta['name']}"
    measurements = [*measure_domains(nlp, "test"), *measure_benchmarks(nlp, "test"), *_measure_behaviour(nlp)]
    measurements += [_measure_tweets(nlp), _measure_unseen_products(nlp), _measure_themes(pipeline_dir)]
    results = [(system, measurement) for measurement in measurements]
    if pipeline_dir == SHIPPED_DIR:
        results += [*measure_new_domain(pipeline_dir), *_measure_threshold_curve(nlp)]
    run = {"seed": meta["seed"], "backbone": meta["backbone"], "command": meta["command"]}
    records = [record for name, entry in results for record in make_metric_records(name, *entry, **run)]
    save_records(records, replaces_systems=True)
    performance = {metric: round(score, 4) for metric, score in dict(measurements)["domains"].items()}
    srsly.write_json(pipeline_dir / "meta.json", meta | {"performance": performance})
    if pipeline_dir == SHIPPED_DIR:
        copy_package_meta()
    logger.info("%s", "\n".join(f"{x['system']} {x['dataset']} {x['metric']} {x['value']}" for x in records))


def _measure_behaviour(nlp: Language) -> Iterator[Measurement]:
    all_pairs = []
    for kind, docs in load_behaviour_suite("test").items():
        all_pairs += (pairs := evaluation.predict_pairs(nlp, docs))
        yield Measurement(f"behaviour/{kind}", {"pass_rate": evaluation.compute_pass_rate(pairs)})
    yield Measurement("behaviour", {"pass_rate": evaluation.compute_pass_rate(all_pairs)})
    passes = [case.is_satisfied_by(storage.read(nlp(case.text))) for case in read_phrase_cases()]
    yield Measurement("phrases", {"pass_rate": mean(passes)})


def _measure_tweets(nlp: Language) -> Measurement:
    """People gave each tweet one of three labels. `conflict` counts as negative: it holds a complaint."""
    paths = (path for prefix in ("domains", "hard") for path in CORPUS_DIR.glob(f"pool/train/{prefix}-*"))
    training = LeakFilter(doc for path in paths for doc in load_docs(path))
    tweets = [tweet for tweet in read_held_out_tweets(ASSETS_DIR) if training.cuts(tweet[0]) == []]
    texts, expected = zip(*tweets, strict=True)
    found = [get_text_polarity(storage.read(doc)).replace("conflict", "negative") for doc in nlp.pipe(texts)]
    pairs = list(zip(found, expected, strict=True))
    matched = pairs.count(("negative", "negative"))
    counts = MatchCounts(matched, found.count("negative"), matched, expected.count("negative"))
    accuracy = mean(first == second for first, second in pairs)
    return Measurement(
        "tweets", {"accuracy": accuracy, "negative_p": counts.precision, "negative_r": counts.recall}
    )


def _measure_themes(pipeline_dir: Path) -> Measurement:
    scores = score_themes(str(pipeline_dir), CORPUS_DIR / "domains", ["dev", "test"])
    return Measurement("themes", {"b_cubed_f1": mean(score.f1 for score in scores)})


def _measure_unseen_products(nlp: Language) -> Measurement:
    docs = [doc for name in _UNSEEN_PRODUCTS for doc in load_split(name, "test")]
    return Measurement(
        "dmaste/grocery+pet+toy", select_scores(evaluation.predict_opinion_targets(nlp, docs), "e2e_f1")
    )


def _measure_threshold_curve(nlp: Language) -> Iterator[tuple[str, Measurement]]:
    docs = load_split("domains/*", "test")
    for threshold in _CURVE_THRESHOLDS:
        find_pipe(nlp).threshold = threshold
        scores = select_scores(
            evaluation.predict_pairs(nlp, docs), "statement_p", "statement_r", "statement_f1"
        )
        yield f"en_absa-threshold-{threshold}", Measurement("domains", scores)
