"""Splits texts into the encoder's inputs. A window is a sentence, or an overlapping part of a long one."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..core.annotation import Offsets
from .markup import mask_markup
from .sentences import split_sentences
from .wordpieces import Wordpieces

type WordRange = tuple[int, int]  # the index of the first word in a window, and one past that of the last

MAX_PIECES = 126
CONTEXT_PIECES = 20  # in a long sentence, a window also encodes this many on each side of its owned range


@dataclass(slots=True)
class Window:
    """One input row. A word is a unit of the encoder's pre-tokenizer, and is independent of spaCy's tokens.

    Attributes:
        doc_index: The index of the text in its batch.
        text: The whole text, after `mask_markup`. All offsets index it.
        sentence: The offsets of the window's sentence.
        owned_range: The characters that the window predicts for. These ranges do not overlap.
        ids: The wordpiece ids, without special tokens.
        first_pieces: For each word, the index in `ids` of its first wordpiece.
        starts: Each word's start offset.
        ends: Each word's end offset.
    """

    doc_index: int
    text: str
    sentence: Offsets
    owned_range: Offsets
    ids: list[int]
    first_pieces: list[int]
    starts: list[int]
    ends: list[int]

    def get_offsets(self, first: int, stop: int) -> Offsets:
        """Return the character offsets of the words from index `first` up to `stop`."""
        return self.starts[first], self.ends[stop - 1]

    def get_word_range(self, start: int, end: int) -> WordRange:
        """Return the words that overlap the characters from `start` to `end`. The range may be empty."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def owns_offset(self, offset: int) -> bool:
        """Return whether the character at `offset` is in `owned_range`."""
        return self.owned_range[0] <= offset < self.owned_range[1]


def make_windows(
    text: str, wordpieces: Wordpieces, doc_index: int = 0, unsplit_spans: Sequence[Offsets] = ()
) -> list[Window]:
    """Return the windows of `text`, in order.

    Args:
        text: The text to split.
        wordpieces: The encoder's tokenizer.
        doc_index: The index of `text` in its batch.
        unsplit_spans: Sentences are joined where one of these spans crosses their boundary.
    """
    sentences = split_sentences(text)
    if unsplit_spans:
        sentences = _join_sentences(sentences, unsplit_spans)
    text = mask_markup(text)
    return [window for span in sentences for window in _split_sentence(text, span, wordpieces, doc_index)]


def make_batch_windows(texts: Iterable[str], wordpieces: Wordpieces) -> list[Window]:
    """Return the windows of all `texts`, in order, tokenized by `wordpieces`."""
    return [window for index, text in enumerate(texts) for window in make_windows(text, wordpieces, index)]


def _join_sentences(sentences: list[Offsets], unsplit_spans: Sequence[Offsets]) -> list[Offsets]:
    joined = sentences[:1]
    for start, end in sentences[1:]:
        if any(span_start < joined[-1][1] and start < span_end for span_start, span_end in unsplit_spans):
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    return joined


def _split_sentence(text: str, sentence: Offsets, wordpieces: Wordpieces, doc_index: int) -> Iterator[Window]:
    origin, sentence_end = sentence
    encoding = wordpieces.encode(text[origin:sentence_end])
    ids, offsets, word_ids = encoding.ids, encoding.offsets, encoding.word_ids
    piece_count = len(ids)
    stride = MAX_PIECES if piece_count <= MAX_PIECES else MAX_PIECES - 2 * CONTEXT_PIECES
    for owned_first in range(0, piece_count, stride):
        owned_stop = owned_first + stride
        first, stop = max(0, owned_first - CONTEXT_PIECES), min(piece_count, owned_stop + CONTEXT_PIECES)
        first_pieces = [first, *(i for i in range(first + 1, stop) if word_ids[i] != word_ids[i - 1])]
        yield Window(
            doc_index=doc_index,
            text=text,
            sentence=sentence,
            owned_range=(
                origin + offsets[owned_first][0] if owned_first else origin,
                origin + offsets[owned_stop][0] if owned_stop < piece_count else sentence_end,
            ),
            ids=ids[first:stop],
            first_pieces=[i - first for i in first_pieces] if first else first_pieces,
            starts=[origin + offsets[i][0] for i in first_pieces],
            ends=[origin + offsets[i - 1][1] for i in (*first_pieces[1:], stop)],
        )
