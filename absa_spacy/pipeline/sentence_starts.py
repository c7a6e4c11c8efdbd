"""Sets `Token.is_sent_start` in pipelines that have no other source of sentence boundaries."""

import numpy as np
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc

from ..core.annotation import Annotation
from ..core.doc_reference import get_covering_span
from ..text.sentences import split_sentences

_NOT_A_START = np.iinfo(np.uint64).max  # -1 as an unsigned attribute value


def has_absa_tokenizer(nlp: Language) -> bool:
    """Return whether `nlp` has this package's tokenizer, as `en_absa` does and a user's host does not."""
    return nlp.config["nlp"]["tokenizer"].get("@tokenizers") == "absa.Tokenizer.v1"


def has_sentence_component(nlp: Language) -> bool:
    """Return whether an enabled component of `nlp`, such as a parser, sets sentence boundaries."""
    return any("token.is_sent_start" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)


def set_sentence_starts(doc: Doc, annotation: Annotation) -> None:
    """Set the boundaries of the sentences that `annotation` was predicted on, unless `doc` has boundaries."""
    if doc.has_annotation(SENT_START):
        return
    if annotation.sentences:
        sentences = [(sentence.start, sentence.end) for sentence in annotation.sentences]
    else:
        sentences = split_sentences(doc.text)
    # One array, because each assignment to `Token.is_sent_start` scans the whole Doc.
    values = np.full(len(doc), _NOT_A_START, np.uint64)
    values[0] = 1
    for start, end in sentences[1:]:
        values[get_covering_span(doc, start, end).start] = 1
    doc.from_array([SENT_START], values)  # type: ignore[arg-type]
