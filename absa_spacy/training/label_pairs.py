"""Runs a pipeline on a user's labelled texts, and pairs each prediction with the labels that cover it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from spacy.language import Language

from .. import storage
from ..core.annotation import Annotation, CategoryMention, list_opinions, list_statements
from ..core.metrics import AnnotationPair, spans_overlap
from .labels import LabelledText

# Takes a text's prediction and the text, and returns the prediction to score.
type Postprocessor = Callable[[Annotation, LabelledText], Annotation]


def predict_label_pairs(
    nlp: Language,
    texts: Sequence[LabelledText],
    *,
    with_categories: bool,
    postprocess: Postprocessor | None = None,
) -> list[AnnotationPair]:
    """Return the prediction and the labels of each of `texts`, without predictions that no label covers.

    Args:
        nlp: The pipeline, with its categories set.
        texts: The labelled texts.
        with_categories: The result of `configure_categories`.
        postprocess: Applied to each prediction.
    """
    pairs = []
    for doc, text in zip(nlp.pipe(text.text for text in texts), texts, strict=True):
        predicted, gold = storage.read(doc), replace(text.labels)
        predicted = postprocess(predicted, text) if postprocess else predicted
        if gold.opinions is not None:
            gold.opinions = list_opinions(gold)
        if not (gold.complete and gold.opinions_complete):
            predicted = _select_covered_statements(predicted, gold)
        if not with_categories:
            gold.mentions = None
        elif gold.mentions is None and all(term.category is not None for term in gold.terms or ()):
            # Only the terms' categories are labelled, so an implied category is neither right nor wrong.
            gold.mentions = None if gold.terms is None else list_term_mentions(gold)
            predicted.mentions = list_term_mentions(predicted)
        pairs.append((predicted, gold))
    return pairs


def _select_covered_statements(predicted: Annotation, gold: Annotation) -> Annotation:
    """Return `predicted` without the statements that may be among those that the incomplete `gold` omits."""
    gold_spans = [span for statement in list_statements(gold) for span in statement.spans]
    terms = [
        term
        for term in predicted.terms or ()
        if gold.complete or spans_overlap([(term.start, term.end), *term.opinions], gold_spans)
    ]
    opinions = [x for x in predicted.opinions or () if spans_overlap([x.offsets], gold_spans)]
    return replace(predicted, terms=terms, opinions=opinions)


def has_text_polarity(gold: Annotation) -> bool:
    """Return whether `gold` lists every statement of its text, so that the text's polarity is known."""
    return gold.linked and gold.opinions is not None and gold.complete and gold.opinions_complete


def list_term_mentions(annotation: Annotation) -> list[CategoryMention]:
    """Return a mention for each term of `annotation` that has a category."""
    return [
        CategoryMention(term.start, term.end, term.category, term.polarity)
        for term in annotation.terms or ()
        if term.category
    ]
