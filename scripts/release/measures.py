"""The release's main measures, on dev data or on the tests."""

from collections.abc import Iterable, Iterator
from statistics import mean
from typing import NamedTuple

from spacy.language import Language

from absa_spacy.core.metrics import AnnotationPair
from absa_spacy.pipeline.lookup import find_pipe
from absa_spacy.training import evaluation

from .datasets import Split, load_domain_sets, load_split

_DOMAIN_METRICS = (
    "statement_f1",
    "complaint_f1",
    "complaint_r",
    "signed_term_f1",
    "sentence_f1",
    "category_polarity_f1",
)


class Measurement(NamedTuple):
    dataset: str
    scores: dict[str, float]


def select_scores(pairs: Iterable[AnnotationPair], *metrics: str) -> dict[str, float]:
    """Return those of `metrics` that the gold labels of `pairs` define."""
    scores = evaluation.score_pairs(pairs, {metric.rpartition("_")[0] for metric in metrics})
    return {metric: scores[metric] for metric in metrics if metric in scores}


def measure_domains(nlp: Language, split: Split) -> Iterator[Measurement]:
    """Yield the scores of each domain of data/domains under the default scope, and last those of all."""
    tagger, all_pairs = find_pipe(nlp), []
    tagger.scope = "all"
    for name, (docs, categories) in load_domain_sets(split).items():
        tagger.categories = categories
        all_pairs += (pairs := evaluation.predict_pairs(nlp, docs))
        yield Measurement(f"domains/{name}", select_scores(pairs, *_DOMAIN_METRICS))
    tagger.categories = None
    errors = {
        "aspect_calibration_error": evaluation.compute_calibration_error(
            evaluation.list_term_outcomes(all_pairs)
        ),
        "opinion_calibration_error": evaluation.compute_calibration_error(
            evaluation.list_opinion_outcomes(all_pairs)
        ),
    }
    yield Measurement("domains", select_scores(all_pairs, *_DOMAIN_METRICS) | errors)


def measure_benchmarks(nlp: Language, split: Split) -> Iterator[Measurement]:
    """Yield the scores on the public benchmarks. All but SemEval-2016's use the scope "features"."""
    tagger = find_pipe(nlp)
    tagger.scope = "features"
    for name in ("semeval14/laptops", "semeval14/restaurants", "mams/atsa"):
        docs = load_split(name, split)
        scores = select_scores(evaluation.predict_pairs(nlp, docs), "e2e_f1") if name != "mams/atsa" else {}
        yield Measurement(
            name, scores | {"polarity_accuracy": evaluation.compute_polarity_accuracy(nlp, docs)}
        )
    for name in ("m3_v2/14lap", "m3_v2/14res"):
        yield Measurement(
            name, select_scores(evaluation.predict_pairs(nlp, load_split(name, split)), "triplet_f1")
        )
    tagger.categories, tagger.scope, name = "restaurant", "all", "semeval16/restaurants"
    yield Measurement(
        name, select_scores(evaluation.predict_pairs(nlp, load_split(name, split)), "category_f1")
    )
    tagger.categories = None


def measure_dev(nlp: Language) -> dict[str, float]:
    """Return the dev scores that decide between models, from 0 to 100, with their `mean`."""
    *_, domains = measure_domains(nlp, "dev")
    scores = {
        f"{dataset} {metric}": round(100 * value, 2)
        for dataset, values in (domains, *measure_benchmarks(nlp, "dev"))
        for metric, value in values.items()
        if metric.endswith(("_f1", "_accuracy"))
    }
    return scores | {"mean": round(mean(scores.values()), 2)}
