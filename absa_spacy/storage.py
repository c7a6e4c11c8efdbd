"""Stores an Annotation in a Doc's span groups, which all of spaCy's serialization formats preserve.

`doc.spans["aspects"]` holds the terms, labelled by polarity. `doc.spans["aspect_details"]` holds the rest, as
spans labelled with a JSON list, here called a record. With another `spans_key`, the groups are `<spans_key>`
and `aspect_details:<spans_key>`. Offsets in a record count from the span's first character, so they stay
right after `Doc.from_docs`, and there are few enough distinct labels to keep the StringStore small:

    ["term", start, end, confidence]
    ["link", start, end]                  an opinion of the preceding term
    ["product"]                           the preceding term is the reviewed thing as a whole
    ["opinion", start, end, polarity, confidence]     the last two may be absent
    ["category", name]                    the category of the preceding term or opinion
    ["mention", start, end, name, polarity, confidence]
    ["implied", name, polarity, confidence, start, end]       the offsets are absent if both are 0
    ["sentence", start, end, polarity, praise, complaint]

In the last two, `end` counts from the span's end.
"""

import json
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

from .core.annotation import Annotation, CategoryMention, Offsets, OpinionLabel, SentenceLabel, Term
from .core.doc_reference import get_covering_span
from .core.span_groups import AlignedSpanGroup, LabelledOffsets, read_offsets, unpack_spans

type _RecordValue = str | int | float | None

ASPECTS_KEY = "aspects"
DETAILS_KEY = "aspect_details"
CONFIDENCE_DIGITS = 3
_DETAILS_PREFIX = f"{DETAILS_KEY}:"
_SENTENCE_DIGITS = 2  # a record has two probabilities, so more digits would multiply the distinct labels
_GOLD_FIELDS = (
    "linked",
    "complete",
    "opinions_complete",
    "marks_products",
    "scope",
    "source",
    "review",
    "review_level",
)


class DecodedDoc(NamedTuple):
    """A Doc's text and Annotation. Callers share it, so they must not modify it."""

    text: str
    annotation: Annotation


class _CacheEntry(NamedTuple):
    term_spans: list[LabelledOffsets] | None
    decoded: DecodedDoc


def get_details_key(spans_key: str) -> str:
    """Return the key of the span group that holds the records for `doc.spans[spans_key]`."""
    return DETAILS_KEY if spans_key == ASPECTS_KEY else _DETAILS_PREFIX + spans_key


def find_spans_key(doc: Doc, preferred_key: str | None = None) -> str:
    """Return `preferred_key` if `doc` has that group. Otherwise, return the key that results were written to.

    If there are several, "aspects" has priority, and then the first that was written.
    """
    if preferred_key is not None and preferred_key in doc.spans:
        return preferred_key
    if DETAILS_KEY not in doc.spans:
        for key in doc.spans:
            if key.startswith(_DETAILS_PREFIX):
                return key.removeprefix(_DETAILS_PREFIX)
    return ASPECTS_KEY


def write(doc: Doc, annotation: Annotation, spans_key: str = ASPECTS_KEY) -> None:
    """Store `annotation` in `doc`, replacing any that is stored under `spans_key`."""
    realign, details_key = partial(_realign_groups, spans_key=spans_key), get_details_key(spans_key)
    aspects = AlignedSpanGroup.create(doc, spans_key, realign)
    details = AlignedSpanGroup.create(doc, details_key, realign)

    def add_record(span: Span, *record: _RecordValue) -> None:
        span.label_ = _encode_record(*record)
        details.append(span)  # copies the Span's fields

    for term in annotation.terms or ():
        span = get_covering_span(doc, term.start, term.end, term.polarity)
        aspects.append(span)
        origin, confidence = span.start_char, round(term.confidence, CONFIDENCE_DIGITS)
        add_record(span, "term", term.start - origin, term.end - origin, confidence)
        for start, end in term.opinions:
            add_record(span, "link", start - origin, end - origin)
        if term.is_product:
            add_record(span, "product")
        if term.category is not None:
            add_record(span, "category", term.category)
    for mention in annotation.mentions or ():
        span = get_covering_span(doc, mention.start, mention.end)
        start = mention.start - span.start_char
        values = (mention.category, mention.polarity, round(mention.confidence, CONFIDENCE_DIGITS))
        if mention.implicit:
            end = mention.end - span.end_char
            add_record(span, "implied", *values, *((start, end) if start or end else ()))
        else:
            add_record(span, "mention", start, mention.end - span.start_char, *values)
    for opinion in annotation.opinions or ():
        span = get_covering_span(doc, opinion.start, opinion.end)
        start, end = opinion.start - span.start_char, opinion.end - span.start_char
        confidence = round(opinion.confidence, CONFIDENCE_DIGITS)
        add_record(span, "opinion", start, end, opinion.polarity, confidence)
        if opinion.category is not None:
            add_record(span, "category", opinion.category)
    for sentence in annotation.sentences or ():
        span = get_covering_span(doc, sentence.start, sentence.end)
        start, end = sentence.start - span.start_char, sentence.end - span.end_char
        praise = round(sentence.praise, _SENTENCE_DIGITS)
        complaint = round(sentence.complaint, _SENTENCE_DIGITS)
        add_record(span, "sentence", start, end, sentence.polarity, praise, complaint)
    if annotation.terms is None:
        doc.spans.pop(spans_key, None)
    else:
        doc.spans[spans_key] = aspects
    doc.spans[details_key] = details


def write_gold(doc: Doc, annotation: Annotation) -> None:
    """Store `annotation` in `doc` as gold data, which also records which layers were labelled."""
    write(doc, annotation)
    doc.spans[DETAILS_KEY].attrs.update(
        {name: getattr(annotation, name) for name in _GOLD_FIELDS},
        has_opinions=annotation.opinions is not None,
        has_categories=annotation.mentions is not None,
    )


def read(doc: Doc, spans_key: str | None = None) -> Annotation:
    """Return the labels that `doc` holds under `spans_key`, by default the one that `find_spans_key` returns.

    Terms are in text order. A span that a user put in `doc.spans[spans_key]` is a term with confidence 1.
    """
    aspects, details = _get_groups(doc, spans_key)
    return _decode_annotation(None if aspects is None else read_offsets(aspects), details)


def read_cached(doc: Doc, spans_key: str | None = None) -> DecodedDoc:
    """Return the text of `doc` and the result of `read`. They are decoded again only if the terms changed."""
    aspects, details = _get_groups(doc, spans_key)
    terms = None if aspects is None else read_offsets(aspects)
    if not isinstance(details, AlignedSpanGroup):
        return DecodedDoc(doc.text, _decode_annotation(terms, details))
    entry = details.cache
    if not isinstance(entry, _CacheEntry) or entry.term_spans != terms:
        entry = details.cache = _CacheEntry(terms, DecodedDoc(doc.text, _decode_annotation(terms, details)))
    return entry.decoded


def has_predictions(doc: Doc) -> bool:
    """Return whether `doc` has results from `write`, which components call, and not from `write_gold`."""
    _, details = _get_groups(doc, None)
    return details is not None and not details.attrs


def realign_spans(doc: Doc) -> None:
    """Update the token indices of the results in `doc.spans` after `doc` was retokenized.

    Only a Doc that was deserialized, deep-copied or concatenated before it was retokenized needs this. Others
    are realigned on access.
    """
    _realign_groups(doc, ASPECTS_KEY)
    for key in doc.spans:
        if key.startswith(_DETAILS_PREFIX):
            _realign_groups(doc, key.removeprefix(_DETAILS_PREFIX))


def _get_groups(doc: Doc, spans_key: str | None) -> tuple[SpanGroup | None, SpanGroup | None]:
    spans_key = spans_key or find_spans_key(doc)
    groups = doc.spans.data  # the dict behind the UserDict, whose `get` is much slower
    return groups.get(spans_key), groups.get(get_details_key(spans_key))


def _decode_annotation(term_spans: list[LabelledOffsets] | None, details: SpanGroup | None) -> Annotation:
    detailed_terms: dict[Offsets, list[Term]] = {}
    mentions, opinions, sentences = [], [], []
    owner: Term | OpinionLabel
    for origin, stop, label in read_offsets(details):
        match _decode_record(label):
            case ("term", start, end, confidence):
                owner = term = Term(origin + start, origin + end, "", confidence)
                detailed_terms.setdefault((origin, stop), []).append(term)
            case ("link", start, end):
                term.opinions.append((origin + start, origin + end))
            case ("product",):
                term.is_product = True
            case ("opinion", start, end, *values):
                opinions.append(owner := OpinionLabel(origin + start, origin + end, *values))
            case ("category", name):
                owner.category = name
            case ("mention", start, end, name, polarity, confidence):
                mentions.append(CategoryMention(origin + start, origin + end, name, polarity, confidence))
            case ("implied", name, polarity, confidence, *offsets):
                start, end = offsets or (0, 0)
                mentions.append(CategoryMention(origin + start, stop + end, name, polarity, confidence, True))
            case ("sentence", start, end, *values):
                sentences.append(SentenceLabel(origin + start, stop + end, *values))
    terms = []
    for origin, stop, polarity in term_spans or ():
        unmatched = detailed_terms.get((origin, stop))
        term = unmatched.pop(0) if unmatched else Term(origin, stop, "")
        term.polarity = polarity
        terms.append(term)
    attrs = {} if details is None else details.attrs
    return Annotation(
        terms=None if term_spans is None else sorted(terms, key=lambda term: (term.start, term.end)),
        mentions=mentions if mentions or attrs.get("has_categories") else None,
        opinions=opinions if opinions or attrs.get("has_opinions") else None,
        sentences=sentences or None,
        **{name: attrs[name] for name in _GOLD_FIELDS if name in attrs},
    )


def _realign_groups(doc: Doc, spans_key: str) -> None:
    """Move both groups' spans to the tokens that now cover their characters.

    The groups change together, because a term is matched with its records by the offsets of their spans.
    """
    aspects, details = _get_groups(doc, spans_key)
    for group in filter(None, (aspects, details)):
        for index, stale in enumerate(unpack_spans(group)):
            label = doc.vocab.strings[stale.label]
            span = get_covering_span(doc, stale.start_char, stale.end_char)
            if group is details:
                shifts = (stale.start_char - span.start_char, stale.end_char - span.end_char)
                label = _shift_record(label, *shifts) if any(shifts) else label
            aligned = Span(doc, span.start, span.end, label, kb_id=stale.kb_id, span_id=stale.id)
            group[index] = aligned  # type: ignore[index]


def _shift_record(label: str, start_shift: int, end_shift: int) -> str:
    """Return the record `label` for a span whose offsets decreased by `start_shift` and `end_shift`."""
    match _decode_record(label):
        case ("term" | "link" | "opinion" | "mention" as kind, start, end, *values):
            return _encode_record(kind, start + start_shift, end + start_shift, *values)
        case ("sentence", start, end, *values):
            return _encode_record("sentence", start + start_shift, end + end_shift, *values)
        case ("implied", name, polarity, confidence, *offsets):
            start, end = offsets or (0, 0)
            return _encode_record("implied", name, polarity, confidence, start + start_shift, end + end_shift)
    return label


@lru_cache(maxsize=2**14)
def _encode_record(*record: _RecordValue) -> str:
    return json.dumps(record, default=np.generic.item)  # offsets from a DataFrame are NumPy integers


@lru_cache(maxsize=2**14)
def _decode_record(label: str) -> tuple[Any, ...]:
    return tuple(json.loads(label))
