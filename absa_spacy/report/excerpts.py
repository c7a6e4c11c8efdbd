"""Prepares a sentence for display: decodes its entities, shortens it, and maps its spans' offsets."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from ..core.annotation import Offsets
from ..insights.phrases import decode_entities

_ELLIPSIS = "…"


@dataclass(frozen=True, slots=True)
class Segment:
    """The display text of the sentence's characters from `start` to `end`."""

    start: int
    end: int
    text: str


def split_sentence(text: str, spans: Iterable[Offsets], context_length: int) -> list[Segment]:
    """Split `text` at the boundaries of `spans`.

    Args:
        text: The sentence as it is in the input.
        spans: The offsets of its terms and opinions.
        context_length: The characters kept on each side of a boundary. An ellipsis replaces the rest.
    """
    boundaries = {offset for span in spans for offset in span}
    segments = []
    for start, end in pairwise(sorted({0, len(text), *boundaries})):
        head_length = context_length if start in boundaries or not boundaries else 0
        tail_length = context_length if end in boundaries else 0
        content = text[start:end]
        if end - start > head_length + tail_length:
            content = text[start : start + head_length] + _ELLIPSIS + text[end - tail_length : end]
        segments.append(Segment(start, end, decode_entities(content)))
    return segments


def map_to_utf16_offsets(segments: list[Segment]) -> dict[int, int]:
    """Return, for each boundary of `segments`, its index in their joined text as a JavaScript string."""
    offsets = {0: 0}
    for segment in segments:
        length = len(segment.text.encode("utf-16-le", "surrogatepass")) // 2
        offsets[segment.end] = offsets[segment.start] + length
    return offsets
