"""Builds the results of a Doc from what `storage` holds. These are the getters of the Doc extensions."""

from collections import defaultdict
from operator import attrgetter

from spacy.tokens import Doc

from .. import storage
from ..core.annotation import Offsets, Term, get_text_polarity, list_opinions
from ..core.categories import aggregate_mentions
from ..core.doc_reference import DocReference
from ..core.results import (
    Aspect,
    AspectCategory,
    Mention,
    Opinion,
    SentenceSentiment,
    Sentiment,
    TextSpanDict,
)


def get_aspects(doc: Doc, spans_key: str | None = None) -> list[Aspect]:
    """Return the aspects of `doc` in text order, as `doc._.aspects` does.

    Args:
        doc: A Doc that a component annotated.
        spans_key: The component's `spans_key`. It is needed only if several components annotated `doc`.
    """
    text, annotation = storage.read_cached(doc, spans_key)
    doc_reference = DocReference(doc)
    return [make_aspect(term, text, doc_reference) for term in annotation.terms or ()]


def get_opinions(doc: Doc, spans_key: str | None = None) -> list[Opinion]:
    """Return the opinions of `doc` in text order, as `doc._.opinions` does. See `get_aspects`."""
    text, annotation = storage.read_cached(doc, spans_key)
    doc_reference = DocReference(doc)
    aspects_by_opinion: defaultdict[Offsets, list[Aspect]] = defaultdict(list)
    for term in annotation.terms or ():
        if term.opinions:
            aspect = make_aspect(term, text, doc_reference)
            for offsets in term.opinions:
                aspects_by_opinion[offsets].append(aspect)
    opinions = []
    for label in list_opinions(annotation):
        aspects = tuple(aspects_by_opinion.get(label.offsets, ()))
        opinion = Opinion(
            {
                **_slice_text(text, label.start, label.end),
                "polarity": label.polarity or "neutral",
                "confidence": label.confidence,
                "category": label.category,
                "aspects": [_slice_text(text, aspect.start_char, aspect.end_char) for aspect in aspects],
            },
            doc_reference,
            aspects,
        )
        opinions.append(opinion)
    return opinions


def get_sentiment(doc: Doc, spans_key: str | None = None) -> Sentiment:
    """Return the polarity of `doc` and of its sentences, as `doc._.sentiment` does. See `get_aspects`."""
    annotation = storage.read_cached(doc, spans_key).annotation
    doc_reference = DocReference(doc)
    sentences = [
        SentenceSentiment(
            {
                "start_char": label.start,
                "end_char": label.end,
                "polarity": label.polarity,
                "praise": label.praise,
                "complaint": label.complaint,
            },
            doc_reference,
        )
        for label in annotation.sentences or ()
    ]
    return Sentiment(polarity=get_text_polarity(annotation), sentences=sentences)


def get_aspect_categories(doc: Doc, spans_key: str | None = None) -> list[AspectCategory]:
    """Return the categories of `doc`, as `doc._.aspect_categories` does. See `get_aspects`."""
    text, annotation = storage.read_cached(doc, spans_key)
    doc_reference = DocReference(doc)
    named_mentions = []
    for label in sorted(annotation.mentions or (), key=attrgetter("start")):
        mention = Mention(
            {
                **_slice_text(text, label.start, label.end),
                "polarity": label.polarity,
                "confidence": label.confidence,
                "implicit": label.implicit,
            },
            doc_reference,
        )
        named_mentions.append((label.category, mention))
    return [
        AspectCategory(name=name, polarity=polarity, confidence=confidence, mentions=list(mentions))
        for name, polarity, confidence, mentions in aggregate_mentions(named_mentions)
    ]


def make_aspect(term: Term, text: str, doc_reference: DocReference) -> Aspect:
    """Return the result for `term`, whose offsets index `text`, the text of `doc_reference`."""
    return Aspect(
        {
            **_slice_text(text, term.start, term.end),
            "polarity": term.polarity,
            "confidence": round(term.confidence, storage.CONFIDENCE_DIGITS),
            "opinions": [_slice_text(text, start, end) for start, end in term.opinions],
            "category": term.category,
            "is_product": term.is_product,
        },
        doc_reference,
    )


def _slice_text(text: str, start: int, end: int) -> TextSpanDict:
    return {"text": text[start:end], "start_char": start, "end_char": end}
