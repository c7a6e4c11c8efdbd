"""The JSON that the page's script reads: the themes, and as many sentences as fit. See assets/data.js."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from ..core.annotation import Offsets
from ..insights.evidence import Evidence
from ..insights.summary import Summary
from .excerpts import map_to_utf16_offsets, split_sentence
from .quotes import get_review_fields
from .sampling import find_empty_review_sentences, order_sentences
from .views import ThemeView

_CONTEXT_LENGTH = 2000
_FEATURED_SCORE = 200  # above any confidence in percent
_MAX_UNUSED_BYTES = 20_000  # with more room than this, a sentence that does not fit is skipped


class _Mention(NamedTuple):
    fields: list[int]  # theme id, stance, term index, opinion mask and sort score
    spans: list[Offsets]  # the term's, which is (0, 0) if there is none, then the opinions'


@dataclass(frozen=True, slots=True)
class SentenceSample:
    """The JSON array of the sentences that fit, and how many they are."""

    json: Markup
    sentence_count: int


class _MentionIndex:
    """Looks up the mentions of a view by sentence."""

    def __init__(self, view: ThemeView, sentence_count: int) -> None:
        self._view, table = view, view.mentions
        self._order = np.argsort(table.sentence_indices, kind="stable")
        self._bounds = np.searchsorted(table.sentence_indices[self._order], np.arange(sentence_count + 1))
        self._scores = np.rint(100 * table.confidences).astype(np.int32)
        for mention_indices in table.featured.values():
            self._scores[mention_indices] = _FEATURED_SCORE - np.arange(len(mention_indices))

    def find_mentions(self, sentence_index: int) -> Iterator[_Mention]:
        table = self._view.mentions
        columns = (table.stances, table.term_indices, table.opinion_masks, self._scores)
        for index in self._order[self._bounds[sentence_index] : self._bounds[sentence_index + 1]].tolist():
            if (theme_index := table.theme_indices.item(index)) >= 0:
                term, opinions = table.spans.get_spans(index)
                fields = [self._view.first_id + theme_index, *(column.item(index) for column in columns)]
                yield _Mention(fields, [term or (0, 0), *opinions])


def serialize_figures(summary: Summary, views: Sequence[ThemeView], group_labels: list[str]) -> Markup:
    """Return the JSON of the figures that the panel of sentences shows."""
    periods = summary.timeline.periods if summary.timeline else ()
    themes = {
        entry.id: {
            "name": entry.theme.name,
            "complaintCount": entry.theme.complaint_count,
            "praiseCount": entry.theme.praise_count,
            "neutralCount": entry.theme.neutral_count,
            "terms": list(zip(entry.theme.terms, entry.theme.term_counts, strict=True)),
            "termCount": entry.theme.term_count,
            "problems": [(phrase.text, phrase.review_count) for phrase in entry.theme.problems],
            "compliments": [(phrase.text, phrase.review_count) for phrase in entry.theme.compliments],
        }
        for view in views
        for entry in view.entries
    }
    is_weekly = summary.timeline is not None and summary.timeline.unit == "week"
    return _serialize(
        {
            "reviewCount": summary.counts.counted,
            "groups": group_labels,
            "periods": [f"Week from {period.name}" if is_weekly else period.name for period in periods],
            "themes": themes,
        }
    )


def sample_sentences(evidence: Evidence, views: Sequence[ThemeView], max_bytes: int) -> SentenceSample:
    """Serialize the sentences of `evidence`, in input order, or a sample if they exceed `max_bytes`."""
    sentences = evidence.sentences
    mention_indexes = [_MentionIndex(view, len(sentences.lengths)) for view in views]
    is_in_empty_review = find_empty_review_sentences(evidence)
    records: dict[int, Markup] = {}
    for index in map(int, order_sentences(evidence)):
        mentions = [mention for lookup in mention_indexes for mention in lookup.find_mentions(index)]
        spans = [span for mention in mentions for span in mention.spans if span[1]]
        segments = split_sentence(sentences.texts[index], spans, _CONTEXT_LENGTH)
        offsets = map_to_utf16_offsets(segments)
        record = _serialize(
            [
                *get_review_fields(evidence.reviews, sentences.review_indices[index]),
                int(is_in_empty_review[index]),
                "".join(segment.text for segment in segments),
                *(
                    [*fields, *(offsets[offset] for span in spans for offset in span)]
                    for fields, spans in mentions
                ),
            ]
        )
        if len(record) < max_bytes:
            records[index] = record
            max_bytes -= len(record) + 1
        elif max_bytes < _MAX_UNUSED_BYTES:
            break
    return SentenceSample(Markup(f"[{','.join(records[index] for index in sorted(records))}]"), len(records))


def _serialize(value: object) -> Markup:
    """Return compact ASCII JSON in which nothing can end a script element."""
    return htmlsafe_json_dumps(value, separators=(",", ":"))
