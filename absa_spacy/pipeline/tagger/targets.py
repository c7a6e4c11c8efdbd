"""Converts gold windows to the arrays that the tagger's loss reads. A layer with no labels is IGNORED."""

from collections.abc import Sequence

import numpy as np

from ...core.annotation import CONFLICT, Annotation, OpinionLabel, Term, list_statements
from ...core.arrays import Array, Arrays
from ...ml.heads import (
    IGNORED,
    OUTSIDE,
    SENTENCE_POLARITIES,
    SINGLE,
    Heads,
    compute_distance_buckets,
    compute_span_weights,
)
from ...text.windows import WordRange
from ..categories.sampling import CategoryQuery
from ..gold import GoldWindow
from .spans import SpanIndices, make_span_tags, split_span_indices


def build_span_arrays(terms: Sequence[SpanIndices], opinions: Sequence[SpanIndices], width: int) -> Arrays:
    """Return the arrays that locate `terms` and `opinions` in rows of `width` words."""
    arrays: Arrays = {}
    for kind, spans in (("opinion", opinions), ("term", terms)):
        rows, firsts, stops = split_span_indices(spans)
        arrays |= {f"{kind}_rows": rows, f"{kind}_weights": compute_span_weights(firsts, stops, width)}
    return arrays | {"distances": compute_distance_buckets(firsts, stops, width)}


def build_target_arrays(gold: list[GoldWindow], heads: Heads) -> Arrays:
    """Return the targets of every head in `heads` but the category head."""
    width = max(len(entry.window.starts) for entry in gold)
    terms, opinions = _list_terms(gold), _list_opinions(gold)
    targets = build_span_arrays(_locate_spans(terms, gold), _locate_spans(opinions, gold), width)
    targets["term_labels"] = np.array([_get_label(term.polarity, heads) for _, term in terms], np.int64)
    targets |= {name: np.full((len(gold), width), IGNORED) for name in heads.columns if ":" in name}
    for row, entry in enumerate(gold):
        _tag_window(entry, heads, {name: tags[row] for name, tags in targets.items() if ":" in name})
    if heads.opinions:
        targets["links"] = links = np.full((len(terms), width), IGNORED)
        for index, (row, term) in enumerate(terms):
            labels = gold[row].labels
            if labels.linked and (term.opinions or labels.opinions_complete):
                links[index, : len(gold[row].window.starts)] = 0
                for opinion in term.opinions:
                    links[index, slice(*gold[row].get_word_range(opinion))] = 1
    if heads.statements:
        targets["opinion_labels"] = np.array([_get_label(x.polarity, heads) for _, x in opinions], np.int64)
        targets["sentence_labels"] = np.array([_get_sentence_targets(entry.labels) for entry in gold])
    return targets


def build_category_arrays(gold: list[GoldWindow], queries: Sequence[CategoryQuery], heads: Heads) -> Arrays:
    """Return the category head's targets, with a column for each of `queries`."""
    spans: dict[str, Sequence[tuple[int, Term | OpinionLabel]]] = {
        "term_categories": _list_terms(gold),
        "opinion_categories": _list_opinions(gold),
    }
    targets = {name: np.full((len(items), len(queries)), IGNORED) for name, items in spans.items()}
    windows = np.full((len(gold), len(queries)), IGNORED)
    polarities = windows.copy()
    for column, query in enumerate(queries):
        matches = [query.find_mentions(entry.window.text, entry.labels) for entry in gold]
        for row, mentions in enumerate(matches):
            if mentions is not None:
                windows[row, column] = bool(mentions)
                if len(found := {mention.polarity for mention in mentions}) == 1:
                    polarities[row, column] = _get_label(found.pop(), heads)
        for name, items in spans.items():
            for index, (row, item) in enumerate(items):
                if (mentions := matches[row]) is None:
                    continue
                if any((m.start, m.end) == (item.start, item.end) and not m.implicit for m in mentions):
                    targets[name][index, column] = 1
                elif item.category is not None or not any(mention.implicit for mention in mentions):
                    targets[name][index, column] = 0
    return targets | {"window_categories": windows, "category_labels": polarities}


def _tag_window(entry: GoldWindow, heads: Heads, tags: Arrays) -> None:
    """Fill the rows in `tags` of the boundary and opinion heads that the window's labels apply to."""
    labels, word_count = entry.labels, len(entry.window.starts)

    def tag_spans(name: str, items: Sequence[Term | OpinionLabel]) -> None:
        tags[name][:word_count] = OUTSIDE
        for item in items:
            label = _get_label(item.polarity, heads) if heads.unified and isinstance(item, Term) else 0
            _tag_span(tags[name], entry.get_word_range((item.start, item.end)), label)

    for scope in [labels.scope] if labels.scope in heads.scopes else heads.scopes:
        if labels.terms is not None and labels.complete:
            tag_spans(f"boundary:{scope}", labels.terms)
        if heads.opinions and labels.opinions is not None:
            tag_spans(name := f"opinion:{scope}", labels.opinions)
            if not labels.opinions_complete and scope != "features":  # that head marks linked opinions alone
                tags[name][:] = IGNORED
    if labels.marks_products and labels.terms is not None and "features" in heads.scopes:
        tag_spans("boundary:features", [term for term in labels.terms if not term.is_product])
        # SemEval-2014 counts "use" in "easy to use" as a term, where these labels have an opinion alone.
        for statement in list_statements(labels):
            if statement.term is None:
                tags["boundary:features"][slice(*entry.get_word_range(statement.spans[0]))] = IGNORED


def _get_sentence_targets(labels: Annotation) -> list[int]:
    """Return the praise and complaint targets. Labels of terms alone cannot show that either is absent."""
    items = labels.sentences or (*(labels.terms or ()), *(labels.opinions or ()), *(labels.mentions or ()))
    polarities = {item.polarity for item in items}
    is_exhaustive = (
        labels.sentences or labels.mentions is not None or (labels.linked and labels.scope != "features")
    )
    absent = 0 if is_exhaustive else IGNORED
    return [1 if polarities & {polarity, CONFLICT} else absent for polarity in SENTENCE_POLARITIES]


def _list_terms(gold: list[GoldWindow]) -> list[tuple[int, Term]]:
    return [(row, term) for row, entry in enumerate(gold) for term in entry.labels.terms or ()]


def _list_opinions(gold: list[GoldWindow]) -> list[tuple[int, OpinionLabel]]:
    return [(row, opinion) for row, entry in enumerate(gold) for opinion in entry.labels.opinions or ()]


def _locate_spans(
    items: Sequence[tuple[int, Term | OpinionLabel]], gold: list[GoldWindow]
) -> list[SpanIndices]:
    return [(row, *gold[row].get_word_range((item.start, item.end))) for row, item in items]


def _get_label(polarity: str | None, heads: Heads) -> int:
    return heads.labels.index(polarity) if polarity in heads.labels else IGNORED


def _tag_span(tags: Array, words: WordRange, label: int) -> None:
    """Unified tags run O, then B I E S of each label. Of two overlapping spans, the first is tagged."""
    first, stop = words
    if (tags[first:stop] == OUTSIDE).all():
        tags[first:stop] = (
            IGNORED if label == IGNORED else np.array(make_span_tags(stop - first)) + SINGLE * label
        )
