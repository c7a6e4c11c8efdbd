"""Turns character offsets into Spans, also after the results that hold them were pickled."""

from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

_UNSERIALIZED_FIELDS = ("tensor", "user_data", "user_hooks")


def get_covering_span(doc: Doc, start: int, end: int, label: str = "") -> Span:
    """Return a Span with `label` of the tokens of `doc` that overlap the characters `start` to `end`."""
    span = doc.char_span(start, end, label=label, alignment_mode="expand")
    if span is None:
        raise IndexError(f"Characters {start} to {end} are outside the text.")
    return span


class DocReference:
    """The Doc that a group of results belongs to.

    A pickled Doc contains its pipeline's whole Vocab, with the words of every other text. This pickles the
    Doc's own bytes instead, and deserializes them when a Span is first requested.
    """

    __slots__ = ("_doc",)

    def __init__(self, doc: Doc | tuple[str, bytes]) -> None:
        """`doc` is a Doc, or the language code and bytes of a serialized one."""
        self._doc = doc

    def get_span(self, start: int, end: int, label: str = "") -> Span:
        """Return the tokens that overlap the characters from `start` to `end`, as a Span with `label`."""
        if isinstance(self._doc, tuple):
            self._doc = _deserialize_doc(*self._doc)
        return get_covering_span(self._doc, start, end, label)

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[str, bytes]]]:
        doc = self._doc
        if not isinstance(doc, tuple):
            doc = (doc.lang_ or "en", doc.to_bytes(exclude=_UNSERIALIZED_FIELDS))
        return type(self), (doc,)


def _deserialize_doc(language: str, data: bytes) -> Doc:
    from spacy.tokens import Doc
    from spacy.util import get_lang_class
    from spacy.vocab import create_vocab

    return Doc(create_vocab(language, get_lang_class(language).Defaults)).from_bytes(data)
