"""An append-only sequence in a temporary file, so that memory use does not grow with the input."""

import pickle
import tempfile
import weakref
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..core.errors import AbsaError


class Spool[T]:
    """Picklable items, with `len`, repeated iteration and indexing. The file is deleted with the Spool.

    Args:
        items: The initial items.
        chunk_size: The number of items that are pickled together. Use 1 for random access.
    """

    def __init__(self, items: Iterable[T] = (), *, chunk_size: int = 200) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._chunk_size = chunk_size
        self._offsets = array("q", [0])  # the boundaries of the chunks in the file
        self._buffer: list[T] = []
        self.extend(items)

    def append(self, item: T) -> None:
        """Add `item` at the end. Raise AbsaError if the temporary directory is full."""
        self._buffer.append(item)
        if len(self._buffer) == self._chunk_size:
            self._write_chunk()

    def extend(self, items: Iterable[T]) -> None:
        """Append each of `items`."""
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return (len(self._offsets) - 1) * self._chunk_size + len(self._buffer)

    def __getitem__(self, index: int) -> T:
        chunk_index, item_index = divmod(range(len(self))[index], self._chunk_size)
        return self._read_chunk(chunk_index)[item_index]

    def __iter__(self) -> Iterator[T]:
        for chunk_index in range(len(self._offsets)):
            yield from self._read_chunk(chunk_index)

    def _read_chunk(self, chunk_index: int) -> list[T]:
        if chunk_index == len(self._offsets) - 1:
            return self._buffer
        self._file.seek(self._offsets[chunk_index])
        chunk: list[T] = pickle.load(self._file)
        return chunk

    def _write_chunk(self) -> None:
        try:
            self._file.seek(self._offsets[-1])
            pickle.dump(self._buffer, self._file)
            self._file.flush()
        except OSError as error:
            with suppress(OSError):
                self._file.close()
            raise AbsaError(
                f"Cannot write a temporary file in {tempfile.gettempdir()}: {error.strerror}. "
                "Free some disk space, or set TMPDIR to another directory."
            ) from None
        self._offsets.append(self._file.tell())
        self._buffer = []
