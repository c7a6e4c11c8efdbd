"""Figures for the tagger: each word's scores, and the inputs of IIM's blocks."""

import re
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, cast

from markupsafe import Markup
from spacy import displacy
from spacy.tokens import Doc

from .. import storage
from ..core.annotation import Annotation, Offsets, list_opinions
from ..core.arrays import Array
from ..core.doc_reference import get_covering_span
from ..core.probabilities import sigmoid, softmax
from ..ml.heads import BOUNDARY_TAGS, OUTSIDE
from ..pipeline.tagger.decoding import Decoder
from ..pipeline.tagger.inputs import BOUNDARY_POS_TAGS, EMOTION_POS_TAGS, build_syntax_arrays
from ..pipeline.tagger.pipe import Tagger
from ..pipeline.tagger.spans import make_span_tags
from ..text.windows import Window, WordRange
from .attention import Attention, record_attention
from .confidence import build_confidence_tables
from .figures import Diagram, Figure, HeatMap, HeatMapRow, list_words

if TYPE_CHECKING:
    from ..ml.backends.pytorch import TorchModel

_TAG_NAMES = ("outside", "begins", "inside", "ends", "single word")
_SCOPE_TITLES = {"all": "targets of an opinion", "features": "parts and attributes"}
_CANDIDATE_TAGS = {"boundary": BOUNDARY_POS_TAGS, "emotion": EMOTION_POS_TAGS}
_DISPLACY_OPTIONS = {"distance": 100, "word_spacing": 28, "collapse_punct": False, "font": "inherit"}
_SVG_SIZE = re.compile(r'width="([\d.]+)" height="([\d.]+)"')

type Cells = Collection[tuple[int, int]]  # row and column indices in a heat map
type LabelledRange = tuple[WordRange, str]  # a result's words and its polarity


def build_tagger_figures(pipe: Tagger, doc: Doc, window: Window) -> Iterator[Figure]:
    """Yield the figures of one sentence.

    Args:
        pipe: The component that annotated `doc`.
        doc: The annotated text.
        window: The sentence of `doc` to run the network on.
    """
    blocks = pipe.model.options["blocks"]
    with ExitStack() as hooks:
        attentions = {
            kind: hooks.enter_context(record_attention(_get_iia_attention(pipe, kind)))
            for kind in (_CANDIDATE_TAGS if blocks["iia"] else ())
        }
        ((_, decoder),) = pipe.start_decoders([doc], [window])
    annotation = storage.read(doc, pipe.spans_key)
    yield from build_confidence_tables(decoder, annotation, pipe.threshold)
    yield from _build_score_figures(decoder, annotation)
    for kind, compute_weights in attentions.items():
        yield _build_attention_figure(kind, compute_weights(), doc, window)
    if blocks["gcn_layers"]:
        yield _build_dependency_figure(doc, window)


def _get_iia_attention(pipe: Tagger, kind: str) -> Attention:
    return cast(Attention, cast("TorchModel", pipe.model).network.get_submodule(f"blocks.iia.{kind}"))


def _build_score_figures(decoder: Decoder, annotation: Annotation) -> Iterator[HeatMap]:
    heads, window = decoder.heads, decoder.windows[0]
    words = list_words(window)
    logits = {name: decoder.scores.get_columns(name)[0] for name in heads.columns}

    def build_heat_map(title: str, note: str, head: str, names: list[str], cells: Cells) -> HeatMap:
        rows = [
            HeatMapRow(name, values, {column for row, column in cells if row == index})
            for index, (name, values) in enumerate(zip(names, softmax(logits[head]).T, strict=True))
        ]
        return HeatMap(title, note, words, rows)

    terms = _locate_words(
        window, [((term.start, term.end), term.polarity) for term in annotation.terms or ()]
    )
    opinions = _locate_words(
        window, [(item.offsets, item.polarity or "") for item in list_opinions(annotation)]
    )
    tag_labels = heads.labels if heads.unified else []
    tag_names = [_TAG_NAMES[0], *(f"{label}, {tag}" for label in tag_labels for tag in _TAG_NAMES[1:])]
    scopes = decoder.term_scopes
    for scope in scopes:
        yield build_heat_map(
            f"Terms: {_SCOPE_TITLES[scope]}" if len(scopes) > 1 else "Terms",
            "Each word's position in a term.",
            f"boundary:{scope}",
            tag_names if heads.unified else list(_TAG_NAMES),
            _list_tag_cells(terms, tag_labels),
        )
    if any(term.is_product and window.owns_offset(term.start) for term in annotation.terms or ()):
        note = "A term is the product as a whole if its words are probably outside every part or attribute."
        values = decoder.scores.compute_boundary_tags("features")[0, :, OUTSIDE]
        columns = [column for word_range, _ in terms for column in range(*word_range)]
        yield HeatMap("The product as a whole", note, words, [HeatMapRow("outside", values, columns)])
    if not heads.unified:
        note = "A term's polarity is averaged over its own words. The other words' cells are not used for it."
        yield build_heat_map(
            "Polarity", note, "polarity", heads.labels, _list_label_cells(terms, heads.labels)
        )
    if heads.opinions:
        note = "Each word's position in an opinion."
        head = f"opinion:{decoder.scope}"
        yield build_heat_map("Opinions", note, head, list(_TAG_NAMES), _list_tag_cells(opinions, []))
    if heads.statements:
        note = "An opinion's polarity is averaged over its own words."
        cells = _list_label_cells(opinions, heads.labels)
        yield build_heat_map("Opinion polarity", note, "opinion_polarity", heads.labels, cells)
        note = (
            "Each word's share of the evidence for the sentence's probabilities of praise and of a complaint."
        )
        shares = softmax(logits["sentence"], axis=0).T
        rows = [
            HeatMapRow(name, values) for name, values in zip(("praise", "complaint"), shares, strict=True)
        ]
        yield HeatMap("Sentence sentiment", note, words, rows)
    if names := dict.fromkeys(mention.category for mention in annotation.mentions or ()):
        matches = sigmoid(decoder.scores.category_logits[0])
        rows = [HeatMapRow(name, matches[:, decoder.category_names.index(name)]) for name in names]
        yield HeatMap("Categories", "How well each word matches a category found in the text.", words, rows)


def _locate_words(window: Window, spans: list[tuple[Offsets, str]]) -> list[LabelledRange]:
    """Convert the character offsets of the `spans` that `window` owns to word ranges."""
    return [
        (window.get_word_range(*offsets), polarity)
        for offsets, polarity in spans
        if window.owns_offset(offsets[0])
    ]


def _list_tag_cells(spans: list[LabelledRange], unified_labels: list[str]) -> Cells:
    """Return the cells of the boundary tags of `spans`. Each of `unified_labels` has its own tags."""
    cells = []
    for (first, stop), polarity in spans:
        offset = unified_labels.index(polarity) * (BOUNDARY_TAGS - 1) if unified_labels else 0
        cells += [(offset + tag, column) for column, tag in enumerate(make_span_tags(stop - first), first)]
    return cells


def _list_label_cells(spans: list[LabelledRange], labels: list[str]) -> Cells:
    return [(labels.index(polarity), column) for words, polarity in spans for column in range(*words)]


def _build_attention_figure(kind: str, weights: Array, doc: Doc, window: Window) -> HeatMap:
    """Only candidates get a row: the query of any other word is zero, so its attention is uniform."""
    words = list_words(window)
    is_candidate = build_syntax_arrays([window], [doc], needs_arcs=False)[f"{kind}_words"][0]
    rows = [HeatMapRow(words[index], weights[index]) for index in is_candidate.nonzero()[0]]
    tags = ", ".join(_CANDIDATE_TAGS[kind])
    note = (
        f"The attention weights of each candidate ({tags})." if rows else f"There is no candidate ({tags})."
    )
    return HeatMap(f"IIA attention: {kind} words", note, words, rows)


def _build_dependency_figure(doc: Doc, window: Window) -> Diagram:
    tokens = get_covering_span(doc, window.starts[0], window.ends[-1])
    svg = displacy.render(tokens, "dep", jupyter=False, options=_DISPLACY_OPTIONS)  # escapes the words
    svg = _SVG_SIZE.sub(r'\g<0> viewBox="0 0 \1 \2"', svg, count=1)  # so that it scales to a printed page
    return Diagram("Dependency arcs", "The graph that Syn-AttGCN reads, in both directions.", Markup(svg))
