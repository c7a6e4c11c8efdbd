"""The components' default scorer."""

from collections.abc import Callable, Iterable

from spacy import registry
from spacy.training import Example

from .. import storage
from ..core.annotation import CONFLICT, Annotation
from ..core.metrics import score_annotations

type PrecisionRecall = dict[str, float | None]
type Scores = dict[str, float | dict[str, PrecisionRecall] | None]
type Scorer = Callable[..., Scores]

_CLI_SPANS_KEY = "sc"  # the only span group whose scores `spacy evaluate` prints by default


@registry.scorers("absa.Scorer.v1")
def make_scorer() -> Scorer:
    return score_examples


def score_examples(
    examples: Iterable[Example], *, spans_key: str = storage.ASPECTS_KEY, **_: object
) -> Scores:
    """Return the metrics of `score_annotations`, with the `e2e` metrics also as spaCy's span scores.

    Args:
        examples: Predicted and reference Docs. A reference with no group `spans_key` is read from "aspects".
        spans_key: The span group that holds the predicted terms.
    """
    examples = list(examples)
    pairs = [
        (
            storage.read(example.predicted, spans_key),
            storage.read(example.reference, storage.find_spans_key(example.reference, spans_key)),
        )
        for example in examples
    ]
    metrics = score_annotations(pairs)
    polarities = {term.polarity for _, gold in pairs for term in gold.terms or ()} - {CONFLICT}
    span_scores: Scores = {
        **_get_e2e_scores(metrics),
        "per_type": {polarity: _score_polarity(pairs, polarity) for polarity in sorted(polarities)},
    }
    keys = {spans_key}
    # "sc" is also reported, unless those names may belong to another component.
    if not any(_CLI_SPANS_KEY in example.predicted.spans for example in examples):
        keys.add(_CLI_SPANS_KEY)
    return metrics | {f"spans_{key}_{name}": value for key in keys for name, value in span_scores.items()}


def _get_e2e_scores(metrics: dict[str, float | None]) -> PrecisionRecall:
    return {"p": metrics["e2e_p"], "r": metrics["e2e_r"], "f": metrics["e2e_f1"]}


def _score_polarity(pairs: list[tuple[Annotation, Annotation]], polarity: str) -> PrecisionRecall:
    def select_terms(annotation: Annotation) -> Annotation:
        return Annotation(
            annotation.terms and [term for term in annotation.terms if term.polarity == polarity]
        )

    selected = [(select_terms(predicted), select_terms(gold)) for predicted, gold in pairs]
    return _get_e2e_scores(score_annotations(selected, ["e2e"]))
