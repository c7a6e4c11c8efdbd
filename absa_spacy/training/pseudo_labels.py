"""Fills the layers that a user's labels lack with the base pipeline's predictions."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc

from .. import storage
from ..core.annotation import (
    CONFLICT,
    Annotation,
    CategoryMention,
    OpinionLabel,
    SentenceLabel,
    Term,
    list_opinions,
    list_statements,
    unite_polarities,
)
from ..core.doc_reference import get_covering_span
from ..core.metrics import SIGNS, spans_overlap
from ..pipeline.base import AspectPipe
from ..pipeline.lookup import find_pipe
from .label_pairs import Postprocessor, list_term_mentions
from .labels import LabelledText

_SOURCE = "user"  # the texts of one source share their inventory of categories


def complete_labels(
    base: Language,
    texts: Sequence[LabelledText],
    *,
    with_categories: bool,
    postprocess: Postprocessor | None = None,
) -> list[LabelledText]:
    """Return training copies of `texts`, in which a missing layer holds the predictions of `base`.

    Args:
        base: The pipeline to adapt, with its categories and scope set.
        texts: The user's labels.
        with_categories: Whether the labels' categories are trained.
        postprocess: What was applied to the predictions that the user corrected. Its effects are not trained.
    """
    tagger, completed = find_pipe(base), []
    has_links = any(term.opinions for text in texts for term in text.labels.terms or ())
    for text, doc in zip(texts, base.pipe(text.text for text in texts), strict=True):
        labels, predicted = deepcopy(text.labels), storage.read(doc)
        if labels.terms is None:  # only categories are labelled
            labels.terms, labels.opinions = [replace(x, category=None) for x in predicted.terms or ()], None
            labels.linked = labels.marks_products = True
        elif postprocess:
            _revert_postprocessing(labels, predicted, postprocess(storage.read(doc), text))
        needs_categories = with_categories and labels.mentions is None
        _complete_terms(labels.terms, tagger, doc, not (labels.linked or has_links), needs_categories)
        _complete_opinions(labels, predicted, needs_categories)
        if needs_categories:
            labels.mentions = _complete_mentions(list_term_mentions(labels), predicted)
        elif not with_categories:
            labels.mentions = None
        if not labels.marks_products:
            products = [(term.start, term.end) for term in predicted.terms or () if term.is_product]
            for term in labels.terms:
                term.is_product = spans_overlap([(term.start, term.end)], products)
        if labels.sentences:
            labels.sentences = _distribute_polarity(labels.sentences[0].polarity, labels, predicted)
        labels.scope, labels.source = tagger.scope, _SOURCE
        labels.linked, labels.marks_products = True, tagger.scope == "all"
        completed.append(replace(text, labels=labels))
        if tagger.scope != "all" and text.labels.marks_products:
            # Under every scope, the head of "all" finds the opinions with no term. This copy trains no terms.
            completed.append(replace(text, labels=replace(labels, scope="all", complete=False)))
    return completed


def _revert_postprocessing(labels: Annotation, raw: Annotation, processed: Annotation) -> None:
    """Give each label that only `processed` has the polarity that it has in `raw`, or delete it.

    "Salary" is a complaint under a column of dislikes and praise under one of likes, but the network reads
    the text alone.
    """

    def restore_labels[T: (Term, OpinionLabel, CategoryMention)](
        gold: list[T], before: list[T] | None, after: list[T] | None
    ) -> list[T]:
        raw_polarities = {(x.start, x.end): x.polarity for x in before or ()}
        changed = {(x.start, x.end, x.polarity) for x in after or ()}
        changed -= {(x.start, x.end, x.polarity) for x in before or ()}
        restored = []
        for label in gold:
            if (label.start, label.end, label.polarity) not in changed:
                restored.append(label)
            elif polarity := raw_polarities.get((label.start, label.end)):
                restored.append(replace(label, polarity=polarity))
        return restored

    labels.terms = labels.terms and restore_labels(labels.terms, raw.terms, processed.terms)
    labels.opinions = labels.opinions and restore_labels(labels.opinions, raw.opinions, processed.opinions)
    labels.mentions = labels.mentions and restore_labels(labels.mentions, raw.mentions, processed.mentions)


def _complete_terms(
    terms: list[Term], tagger: AspectPipe, doc: Doc, needs_links: bool, needs_categories: bool
) -> None:
    if not (terms and (needs_links or needs_categories)):
        return
    aspects = tagger.classify(get_covering_span(doc, term.start, term.end) for term in terms)
    for term, aspect in zip(terms, aspects, strict=True):
        if needs_links:
            term.opinions = [(opinion.start_char, opinion.end_char) for opinion in aspect.opinions]
        if needs_categories and term.category is None:
            term.category = aspect.category


def _complete_opinions(labels: Annotation, predicted: Annotation, keeps_categories: bool) -> None:
    """Without an opinion layer, keep each predicted opinion with no term that overlaps no labelled span."""
    if labels.opinions is None:
        labelled_spans = [span for statement in list_statements(labels) for span in statement.spans]
        unlinked = {item.spans[0] for item in list_statements(predicted) if item.term is None}
        labels.opinions = [
            opinion if keeps_categories else replace(opinion, category=None)
            for opinion in predicted.opinions or ()
            if opinion.offsets in unlinked and not spans_overlap([opinion.offsets], labelled_spans)
        ]
    opinions = {opinion.offsets: opinion for opinion in (*labels.opinions, *list_opinions(labels))}
    labels.opinions = [opinions[offsets] for offsets in sorted(opinions)]


def _complete_mentions(mentions: list[CategoryMention], predicted: Annotation) -> list[CategoryMention]:
    """Return the terms' `mentions`, and the predicted implied ones of other categories."""
    return mentions + [
        mention
        for mention in predicted.mentions or ()
        if mention.implicit
        and not any(
            x.category == mention.category and mention.start <= x.start < mention.end for x in mentions
        )
    ]


def _distribute_polarity(
    polarity: str, labels: Annotation, predicted: Annotation
) -> list[SentenceLabel] | None:
    """Return sentence labels whose union is the text's `polarity`.

    A sign goes to the sentences with a statement of that sign or, if there is none, to the most probable one.
    """
    if not predicted.sentences:
        return None
    signs: list[list[str]] = [[] for _ in predicted.sentences]
    for sign, field in zip(SIGNS, ("praise", "complaint"), strict=True):
        if polarity in (sign, CONFLICT):
            spans = [item.spans[0] for item in list_statements(labels) if item.polarity in (sign, CONFLICT)]
            probabilities = [getattr(sentence, field) for sentence in predicted.sentences]
            indices = [
                i for i, x in enumerate(predicted.sentences) if spans_overlap([(x.start, x.end)], spans)
            ]
            for index in indices or [probabilities.index(max(probabilities))]:
                signs[index].append(sign)
    return [
        replace(sentence, polarity=unite_polarities(sentence_signs))
        for sentence, sentence_signs in zip(predicted.sentences, signs, strict=True)
    ]
