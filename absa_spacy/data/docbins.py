"""Converts records to Docs, and reads and writes `.spacy` files."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from srsly.msgpack import msgpack_decoders, msgpack_encoders

from .. import storage
from ..core.annotation import Annotation
from ..core.errors import AbsaError
from ..core.files import write_atomically
from ..text.tokenizer import build_tokenizer
from .records import Record


@cache
def _load_blank_pipeline() -> Language:
    nlp = spacy.blank("en")
    nlp.tokenizer = build_tokenizer(nlp)
    return nlp


def make_doc(record: Record) -> Doc:
    """Return `record` as a Doc, with a token split wherever a gold span starts or ends inside it."""
    nlp, text = _load_blank_pipeline(), record.text
    tokens = record.tokens or [(token.idx, token.idx + len(token)) for token in nlp.tokenizer(text)]
    boundaries = _list_boundaries(record.annotation)
    pieces = [
        piece
        for start, end in tokens
        for piece in pairwise([start, *(offset for offset in boundaries if start < offset < end), end])
    ]
    next_starts = [start for start, _ in pieces[1:]] + [len(text)]
    spaces = [end < following for (_, end), following in zip(pieces, next_starts, strict=True)]
    doc = Doc(nlp.vocab, words=[text[start:end] for start, end in pieces], spaces=spaces)
    storage.write_gold(doc, record.annotation)
    return doc


def _list_boundaries(annotation: Annotation) -> list[int]:
    spans = [(term.start, term.end) for term in annotation.terms or ()]
    spans += [opinion.offsets for opinion in annotation.opinions or ()]
    return sorted({offset for span in spans for offset in span})


def save_docs(docs: Iterable[Doc], path: Path) -> None:
    """Write `docs` to `path` as a DocBin, atomically."""
    with _cache_msgpack_extensions():
        data = DocBin(attrs=["ORTH"], docs=docs).to_bytes()
    with write_atomically(path) as temporary_path:
        temporary_path.write_bytes(data)


def load_docs(path: Path) -> list[Doc]:
    """Return the Docs of the DocBin at `path`."""
    if not path.is_file():
        raise AbsaError(f"{path} is missing. `absa convert` makes such a file, as do the workflows' steps.")
    try:
        with _cache_msgpack_extensions():
            return list(DocBin().from_disk(path).get_docs(_load_blank_pipeline().vocab))
    except (OSError, ValueError, KeyError) as error:
        raise AbsaError(f"{path} cannot be read as a DocBin. Make it again with `absa convert`.") from error


@contextmanager
def _cache_msgpack_extensions() -> Iterator[None]:
    """Cache srsly's scan of the entry points, which it repeats for each of a Doc's messages."""
    for registry in (msgpack_encoders, msgpack_decoders):
        registry.get_all = cache(registry.get_all)
    try:
        yield
    finally:
        for registry in (msgpack_encoders, msgpack_decoders):
            vars(registry).pop("get_all", None)
