"""Groups rows of wordpieces by length, and pads them into arrays."""

from collections.abc import Sequence

import numpy as np

from ..core.arrays import Array


def group_by_length(lengths: Sequence[int], *, max_pieces: int, max_padding_ratio: float) -> list[list[int]]:
    """Return the indices of `lengths` in groups of similar length, longest first.

    Args:
        lengths: Each row's number of wordpieces.
        max_pieces: The limit on a group's padded size. A longer row is a group of its own.
        max_padding_ratio: The limit on the fraction of that size that is padding.
    """
    groups: list[list[int]] = []
    width = piece_count = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        piece_count += lengths[index]
        padded_size = width * (len(groups[-1]) + 1) if groups else 0
        if (
            groups
            and padded_size <= max_pieces
            and padded_size - piece_count <= max_padding_ratio * padded_size
        ):
            groups[-1].append(index)
        else:
            groups.append([index])
            width = piece_count = lengths[index]
    return groups


def pad_rows(rows: Sequence[Sequence[int]], fill_value: int) -> Array:
    """Return `rows` as a matrix, with `fill_value` after the end of each shorter row."""
    width = max(map(len, rows))
    return np.array([[*row, *[fill_value] * (width - len(row))] for row in rows], dtype=np.int64)


def get_row_lengths(rows: Sequence[Sequence[int]]) -> Array:
    """Return the length of each of `rows`."""
    return np.array([len(row) for row in rows], dtype=np.int64)
