"""Scores a pipeline on gold Docs, starting from their raw text. Scores run from 0 to 1."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import mean
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from .. import storage
from ..core.annotation import CONFLICT, Annotation, OpinionLabel, Term, list_opinions
from ..core.metrics import METRICS, AnnotationPair, score_annotations, spans_overlap
from ..pipeline.categories.names import Category
from ..pipeline.lookup import find_pipe

type Outcome = tuple[float, bool]  # a prediction's confidence, and whether it is correct

_LONG_REVIEW_TOKENS = 100
_CALIBRATION_BINS = 10


def predict_pairs(nlp: Language, gold: Sequence[Doc]) -> list[AnnotationPair]:
    """Return the predicted and the gold Annotation of each Doc of `gold`."""
    predicted = nlp.pipe(doc.text for doc in gold)
    return [
        (storage.read(doc), storage.read(reference)) for doc, reference in zip(predicted, gold, strict=True)
    ]


def score_pairs(pairs: Iterable[AnnotationPair], names: Iterable[str] = METRICS) -> dict[str, float]:
    """Return the scores of `score_annotations` that the gold labels define."""
    return {name: value for name, value in score_annotations(pairs, names).items() if value is not None}


def is_term_correct(term: Term, gold: Annotation) -> bool:
    """Return whether `gold` has a term with the same offsets and polarity, as confidence predicts."""
    return any(
        (x.start, x.end, x.polarity) == (term.start, term.end, term.polarity) for x in gold.terms or ()
    )


def is_opinion_correct(opinion: OpinionLabel, gold: Annotation) -> bool:
    """Return whether `opinion` overlaps one of `gold` with its polarity, as confidence predicts."""
    return spans_overlap(
        [opinion.offsets], (x.offsets for x in list_opinions(gold) if x.polarity == opinion.polarity)
    )


def compute_pass_rate(pairs: Iterable[AnnotationPair]) -> float:
    """Return the share of texts in which every gold term is found, with its polarity."""
    return mean(
        all(is_term_correct(term, predicted) for term in gold.terms or ()) for predicted, gold in pairs
    )


def predict_opinion_targets(nlp: Language, gold: Sequence[Doc]) -> list[AnnotationPair]:
    """For sets that mark only targets of an opinion: return the non-neutral terms of the short reviews."""

    def remove_neutral(labels: Annotation) -> Annotation:
        return replace(labels, terms=[term for term in labels.terms or () if term.polarity != "neutral"])

    pairs = predict_pairs(nlp, [doc for doc in gold if len(doc) < _LONG_REVIEW_TOKENS])
    return [(remove_neutral(predicted), remove_neutral(labels)) for predicted, labels in pairs]


def compute_polarity_accuracy(nlp: Language, gold: Sequence[Doc]) -> float:
    """Return the accuracy of `classify` on the gold terms, without those labelled conflict."""
    pipe = find_pipe(nlp)
    docs = nlp.pipe((doc.text for doc in gold), disable=[pipe.name])
    expected = [
        (storage.get_covering_span(doc, term.start, term.end), term.polarity)
        for doc, reference in zip(docs, gold, strict=True)
        for term in storage.read(reference).terms or ()
        if term.polarity != CONFLICT
    ]
    aspects = pipe.classify(span for span, _ in expected)
    return mean(aspect.polarity == polarity for aspect, (_, polarity) in zip(aspects, expected, strict=True))


def compute_review_polarity_accuracy(pipe: Any, reviews: Sequence[Doc]) -> float:
    """SemEval-2016's subtask 2: every gold pair of review and category, with the category given."""
    described = {category.name: category for category in pipe.categories}
    gold = [(review.text, mention) for review in reviews for mention in storage.read(review).mentions or ()]
    polarities = pipe.classify_categories(
        [(text, described.get(m.category, Category(m.category))) for text, m in gold]
    )
    return mean(polarity == mention.polarity for polarity, (_, mention) in zip(polarities, gold, strict=True))


def list_term_outcomes(pairs: Iterable[AnnotationPair]) -> list[Outcome]:
    """Return the outcome of each predicted term."""
    return [
        (x.confidence, is_term_correct(x, gold)) for predicted, gold in pairs for x in predicted.terms or ()
    ]


def list_opinion_outcomes(pairs: Iterable[AnnotationPair]) -> list[Outcome]:
    """Return the outcome of each predicted opinion."""
    return [
        (x.confidence, is_opinion_correct(x, gold))
        for predicted, gold in pairs
        for x in list_opinions(predicted)
    ]


def compute_calibration_error(outcomes: Sequence[Outcome]) -> float:
    """Return the expected calibration error of `outcomes`, in ten bins of equal width."""
    gaps = [0.0] * _CALIBRATION_BINS
    for confidence, is_correct in outcomes:
        gaps[min(int(confidence * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)] += confidence - is_correct
    return sum(map(abs, gaps)) / (len(outcomes) or 1)


def format_comparison(before: dict[str, float], after: dict[str, float]) -> str:
    """Return a plain table of the F1 scores of terms and opinions, from 0 to 100."""
    names = [name for name in ("e2e_f1", "span_f1", "triplet_f1") if name in before]
    lines = (f"{name:<12}{100 * before[name]:>7.1f}{100 * after[name]:>7.1f}" for name in names)
    return "\n".join([f"{'':<12}{'before':>7}{'after':>7}", *lines])
