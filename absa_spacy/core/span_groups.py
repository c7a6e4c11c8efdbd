"""Span groups under retokenization, which leaves their character offsets right and token indices stale."""

import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

import srsly
from spacy.tokens import Doc, Span, SpanGroup

_PACKED_SPAN = struct.Struct(">QQQllll")

type LabelledOffsets = tuple[int, int, str]


class PackedSpan(NamedTuple):
    """A span as `SpanGroup.to_bytes` packs it."""

    id: int
    kb_id: int
    label: int
    start: int
    end: int
    start_char: int
    end_char: int


class AlignedSpanGroup(SpanGroup):
    """A SpanGroup that calls `realign(doc)` before it would return or serialize a stale span."""

    __slots__ = ("cache", "realign")
    cache: object  # data that the group's reader derives from it; never serialized
    realign: Callable[[Doc], None]

    @classmethod
    def create(cls, doc: Doc, name: str, realign: Callable[[Doc], None]) -> Self:
        """Return an empty group of `doc` named `name`."""
        group = cls(doc, name=name)
        group.realign, group.cache = realign, None
        return group

    def __getitem__(self, index: int) -> Span:
        try:
            if is_aligned(span := super().__getitem__(index)):
                return span
        except IndexError:  # `index` is out of range, or a stale token index is
            pass
        self.realign(self.doc)
        return super().__getitem__(index)

    def __delitem__(self, index: int) -> None:
        # spaCy 3.8 deletes the span before `index`, and corrupts the heap if `index` is 0.
        message = srsly.msgpack_loads(self.to_bytes())
        del message["spans"][index]
        self.from_bytes(srsly.msgpack_dumps(message))

    def to_bytes(self) -> bytes:
        list(self)  # realigns if necessary
        return super().to_bytes()

    def copy(self, doc: Doc | None = None) -> Self:
        plain_copy = super().copy(doc)
        group = self.create(plain_copy.doc, self.name, self.realign)
        group.extend(plain_copy)  # also copies `attrs`
        return group


def is_aligned(span: Span) -> bool:
    """Return whether the token indices of `span` agree with its character offsets."""
    if not len(span):
        return True
    last_token = span[-1]
    return span[0].idx == span.start_char and last_token.idx + len(last_token) == span.end_char


def unpack_spans(group: SpanGroup) -> Iterator[PackedSpan]:
    """Yield the stored fields of each span of `group`, stale or not."""
    packed_spans = srsly.msgpack_loads(SpanGroup.to_bytes(group))["spans"]
    return (PackedSpan(*_PACKED_SPAN.unpack(packed)) for packed in packed_spans)


def read_offsets(group: SpanGroup | None) -> list[LabelledOffsets]:
    """Return the character offsets and the label of each span of `group`, without realigning it."""
    if group is None:
        return []
    try:
        spans = [SpanGroup.__getitem__(group, index) for index in range(len(group))]
    except IndexError:  # a stale token index is past the end of the Doc, so no Span can be built
        strings = group.doc.vocab.strings
        return [(span.start_char, span.end_char, strings[span.label]) for span in unpack_spans(group)]
    return [(span.start_char, span.end_char, span.label_) for span in spans]
