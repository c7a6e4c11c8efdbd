"""Aspect-based sentiment analysis for spaCy. Importing this package does not import spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING

from .core.errors import AbsaError
from .core.results import Aspect, AspectCategory, Mention, Opinion, SentenceSentiment, Sentiment

__all__ = [
    "AbsaError",
    "Aspect",
    "AspectCategory",
    "AspectPipe",
    "Mention",
    "Opinion",
    "SentenceSentiment",
    "Sentiment",
    "Summary",
    "Theme",
    "analyze",
    "find_pipe",
    "get_aspect_categories",
    "get_aspects",
    "get_opinions",
    "get_sentiment",
    "realign_spans",
    "register_extensions",
    "summarize",
]

_LAZY_MODULES = {
    "AspectPipe": ".pipeline.base",
    "Summary": ".insights.summary",
    "Theme": ".insights.summary",
    "analyze": ".analysis.frames",
    "find_pipe": ".pipeline.lookup",
    "get_aspect_categories": ".pipeline.getters",
    "get_aspects": ".pipeline.getters",
    "get_opinions": ".pipeline.getters",
    "get_sentiment": ".pipeline.getters",
    "realign_spans": ".storage",
    "register_extensions": ".pipeline.extensions",
    "summarize": ".insights.api",
}

if TYPE_CHECKING:
    from .analysis.frames import analyze
    from .insights.api import summarize
    from .insights.summary import Summary, Theme
    from .pipeline.base import AspectPipe
    from .pipeline.extensions import register_extensions
    from .pipeline.getters import get_aspect_categories, get_aspects, get_opinions, get_sentiment
    from .pipeline.lookup import find_pipe
    from .storage import realign_spans
else:  # hidden from type checkers, which would otherwise accept any misspelled name

    def __getattr__(name: str) -> object:
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(_LAZY_MODULES[name], __name__), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
