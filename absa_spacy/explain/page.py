"""Runs the pipeline on the text, and renders the page's template."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from spacy.language import Language
from spacy.tokens import Doc

from ..core.errors import AbsaError
from ..core.pages import load_templates
from ..core.results import Aspect, Opinion, SentenceSentiment
from ..pipeline.base import AspectPipe
from ..pipeline.getters import get_aspect_categories, get_aspects, get_opinions, get_sentiment
from ..pipeline.lookup import find_pipe
from ..pipeline.span_extractor.pipe import SpanExtractor
from ..pipeline.tagger.pipe import Tagger
from ..text.windows import Window, make_windows
from .figures import Figure
from .mask_loop import build_mask_loop_figures
from .occlusion import build_occlusion_figures
from .tagger import build_tagger_figures

MAX_CHARACTERS = 5000


@dataclass(frozen=True)
class Segment:
    """A substring of the text. `role` is "term", "opinion" or, for unmarked text, empty."""

    text: str
    role: str = ""
    polarity: str = ""


@dataclass(frozen=True)
class Section:
    """The figures of one sentence. `sentiment` is None if the model has no sentence head."""

    text: str
    sentiment: SentenceSentiment | None
    figures: list[Figure]


def render_explanation(nlp: Language, text: str, model_name: str) -> str:
    """Return a self-contained HTML document that shows how `nlp` reaches its results.

    Args:
        nlp: A pipeline with a tagger or a span extractor.
        text: One review, of at most `MAX_CHARACTERS` characters.
        model_name: The pipeline's name, for the heading.
    """
    if len(text) > MAX_CHARACTERS:
        raise AbsaError(
            f"The text has {len(text):,} characters. Give one review, of at most {MAX_CHARACTERS:,}."
        )
    text = text.encode("utf-8", "replace").decode()  # undecodable bytes from a shell become "?"
    pipe = find_pipe(nlp)
    windows = make_windows(text, pipe.model.wordpieces)
    if not windows:
        raise AbsaError('The text has no words. Give a review, as in: absa explain "Great screen."')
    doc = nlp(text)
    aspects, opinions = get_aspects(doc, pipe.spans_key), get_opinions(doc, pipe.spans_key)
    sentiment = get_sentiment(doc, pipe.spans_key)
    sections = [
        Section(
            text[slice(*window.owned_range)],
            _find_sentiment(sentiment.sentences, window),
            [*build_occlusion_figures(nlp, pipe.spans_key, window), *_build_model_figures(pipe, doc, window)],
        )
        for window in windows
    ]
    template = load_templates(__package__).get_template("explain.html.jinja")
    return template.render(
        model_name=model_name,
        threshold=pipe.threshold,
        segments=_split_text(text, aspects, opinions),
        polarity=sentiment.polarity,
        aspects=aspects,
        unlinked_opinions=[opinion for opinion in opinions if not opinion.aspects],
        categories=get_aspect_categories(doc, pipe.spans_key),
        sections=sections,
    )


def _build_model_figures(pipe: AspectPipe, doc: Doc, window: Window) -> Iterable[Figure]:
    if isinstance(pipe, Tagger):
        return build_tagger_figures(pipe, doc, window)
    return build_mask_loop_figures(pipe, doc, window) if isinstance(pipe, SpanExtractor) else ()


def _find_sentiment(sentences: Iterable[SentenceSentiment], window: Window) -> SentenceSentiment | None:
    return next((item for item in sentences if item.start_char <= window.starts[0] < item.end_char), None)


def _split_text(text: str, aspects: list[Aspect], opinions: list[Opinion]) -> list[Segment]:
    """Split the text at the boundaries of terms and opinions. Where they overlap, the term is marked."""
    spans: list[tuple[Aspect | Opinion, str]] = [(aspect, "term") for aspect in aspects]
    spans += [(opinion, "opinion") for opinion in opinions]
    boundaries = {0, len(text), *(offset for item, _ in spans for offset in (item.start_char, item.end_char))}
    segments = []
    for start, end in pairwise(sorted(boundaries)):
        marks = ((role, item.polarity) for item, role in spans if item.start_char <= start < item.end_char)
        segments.append(Segment(text[start:end], *next(marks, ())))
    return segments
