"""A window's prediction, and how windows merge into their text's Annotation."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..core.annotation import Annotation, CategoryMention, OpinionLabel, SentenceLabel, Term, unite_polarities
from ..text.windows import Window


@dataclass(slots=True)
class WindowPrediction:
    """The predictions for one window, its context included. Spans are in text order."""

    terms: list[Term] = field(default_factory=list)
    mentions: list[CategoryMention] = field(default_factory=list)
    opinions: list[OpinionLabel] = field(default_factory=list)
    sentence: SentenceLabel | None = None


def merge_predictions(
    windows: Iterable[Window], predictions: Iterable[WindowPrediction], text_count: int
) -> list[Annotation]:
    """Return an Annotation for each of `text_count` texts, from one prediction for each of `windows`."""
    merged = [(WindowPrediction(), list[SentenceLabel]()) for _ in range(text_count)]
    for window, prediction in zip(windows, predictions, strict=True):
        text, sentences = merged[window.doc_index]
        term_end = text.terms[-1].end if text.terms else 0
        opinion_end = text.opinions[-1].end if text.opinions else 0
        # A span belongs to the window that owns its start, unless it overlaps one of the previous window.
        text.terms += [x for x in prediction.terms if window.owns_offset(x.start) and x.start >= term_end]
        text.opinions += [
            x for x in prediction.opinions if window.owns_offset(x.start) and x.start >= opinion_end
        ]
        text.mentions += [
            x
            for x in prediction.mentions
            if x.implicit or (window.owns_offset(x.start) and x.start >= term_end)
        ]
        if (sentence := prediction.sentence) is not None:
            if sentences and sentences[-1].start == sentence.start:  # a long sentence has several windows
                previous = sentences.pop()
                sentence.polarity = unite_polarities((previous.polarity, sentence.polarity))
                sentence.praise = max(previous.praise, sentence.praise)
                sentence.complaint = max(previous.complaint, sentence.complaint)
            sentences.append(sentence)
    return [
        Annotation(text.terms, text.mentions, text.opinions or None, sentences or None)
        for text, sentences in merged
    ]
