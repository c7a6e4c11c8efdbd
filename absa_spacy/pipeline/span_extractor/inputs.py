"""The span extractor's input: `[CLS] premise [SEP] text [SEP]`, with some words of the text masked."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from ...core.arrays import Arrays
from ...text.batches import get_row_lengths, pad_rows
from ...text.windows import Window, WordRange
from ...text.wordpieces import Wordpieces

type PieceRange = tuple[int, int]  # the indices of a span's first and last wordpiece in an EncoderInput


@dataclass(frozen=True, slots=True)
class EncoderInput:
    """One row of a batch. `premise` is wordpiece ids, and `masked` the words of `window` to mask."""

    window: Window
    premise: list[int]
    masked: tuple[WordRange, ...] = ()

    def __len__(self) -> int:
        return len(self.premise) + len(self.window.ids) + 3

    def get_piece_range(self, word_range: WordRange) -> PieceRange:
        """Return the indices of the first and the last wordpiece of the words in `word_range`."""
        first_pieces, text_start = self.window.first_pieces, len(self.premise) + 2
        first_word, stop_word = word_range
        stop = first_pieces[stop_word] if stop_word < len(first_pieces) else len(self.window.ids)
        return text_start + first_pieces[first_word], text_start + stop - 1

    def get_word_range(self, start: int, end: int) -> WordRange:
        """Return the words of the wordpieces from `start` to `end`: the inverse of `get_piece_range`."""
        first_pieces, text_start = self.window.first_pieces, len(self.premise) + 2
        first_word = bisect_right(first_pieces, start - text_start) - 1
        return first_word, bisect_right(first_pieces, end - text_start)


def build_input_arrays(rows: Sequence[EncoderInput], wordpieces: Wordpieces) -> Arrays:
    """Return the network's padded inputs for `rows`, with the special tokens of `wordpieces`.

    `can_start` and `can_end` mark the valid boundaries of a span. `stretches` numbers the runs of unmasked
    words: a span lies within one run.
    """
    ids, segments, start_masks, end_masks, run_ids = [], [], [], [], []
    for row in rows:
        pieces = [wordpieces.cls, *row.premise, wordpieces.sep, *row.window.ids, wordpieces.sep]
        # [CLS] is a valid span, and is predicted when no other span is left.
        start_mask, end_mask, row_run_ids = ([1] + [0] * (len(row) - 1) for _ in range(3))
        masked_words = {word for word_range in row.masked for word in range(*word_range)}
        run_id = 2
        for word in range(len(row.window.starts)):
            start, end = row.get_piece_range((word, word + 1))
            if word in masked_words:
                pieces[start : end + 1] = [wordpieces.mask] * (end + 1 - start)
                run_id += 1
            else:
                start_mask[start] = end_mask[end] = 1
                row_run_ids[start : end + 1] = [run_id] * (end + 1 - start)
        ids.append(pieces)
        segments.append([0] * (len(row.premise) + 2) + [1] * (len(row.window.ids) + 1))
        start_masks.append(start_mask)
        end_masks.append(end_mask)
        run_ids.append(row_run_ids)
    return {
        "ids": pad_rows(ids, wordpieces.pad),
        "lengths": get_row_lengths(ids),
        "segments": pad_rows(segments, 0),
        "can_start": pad_rows(start_masks, 0),
        "can_end": pad_rows(end_masks, 0),
        "stretches": pad_rows(run_ids, 0),
    }


def build_span_arrays(spans: Sequence[Sequence[PieceRange]]) -> Arrays:
    """Return the padded boundaries of `spans`, which has the given spans of each row."""
    return {
        "span_starts": pad_rows([[start for start, _ in row] or [0] for row in spans], 0),
        "span_ends": pad_rows([[end for _, end in row] or [0] for row in spans], 0),
    }
