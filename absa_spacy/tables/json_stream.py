"""Loads a JSON document whose long lists stay on disk. The `json` module decodes every value."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import TextIO

from .limits import MAX_DEPTH, DepthError, check_cell_length
from .rows import Cell
from .spool import Spool

DECODER = json.JSONDecoder(strict=False, parse_constant=lambda name: None if name == "NaN" else float(name))
_BLOCK_CHARS = 2**20
_LOOKAHEAD_CHARS = 32  # more than any token that is valid when it is cut, such as "1e" of "1e5"
_MAX_LIST_ITEMS = 1000  # in memory
_NON_SPACE = re.compile(r"\S")


class JsonStream:
    """Steps through the objects and the outermost lists of `file`, and decodes one list item at a time."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._buffer = ""
        self._index = 0
        self._line_count = 0  # before the buffer

    def load_document(self) -> Cell:
        """Return the document, with a Spool for each long list. Concatenated values become one list.

        Raises:
            ValueError: The document is not valid JSON.
        """
        document = self._read_value(0)
        if not self._peek_character():
            return document
        remaining_values = (self._decode_value() for _ in iter(self._peek_character, ""))
        return Spool(chain([load_spools(document)], remaining_values))

    def _read_value(self, depth: int) -> Cell:
        if depth > MAX_DEPTH:
            raise DepthError
        if self._peek_character() == "[":
            items = (self._decode_value() for _ in self._iterate_members("]"))
            first_items = list(islice(items, _MAX_LIST_ITEMS))
            return first_items if len(first_items) < _MAX_LIST_ITEMS else Spool(chain(first_items, items))
        if self._peek_character() != "{":
            return self._decode_value()
        members = {}
        for _ in self._iterate_members("}"):
            key = str(self._decode_value())
            self._consume_character(":")
            members[key] = self._read_value(depth + 1)
        return members

    def _iterate_members(self, closing_bracket: str) -> Iterator[None]:
        self._index += 1
        while self._peek_character() != closing_bracket:
            yield
            if self._peek_character() != closing_bracket:
                self._consume_character(",")
        self._index += 1

    def _consume_character(self, character: str) -> None:
        if self._peek_character() != character:
            raise self._make_error(f"Expecting {character!r}", self._index)
        self._index += 1

    def _peek_character(self) -> str:
        """Skip whitespace, and return the next character, or "" at the end of the file."""
        while not (match := _NON_SPACE.search(self._buffer, self._index)):
            self._index = len(self._buffer)
            if not self._read_block():
                return ""
        self._index = match.start()
        return match[0]

    def _decode_value(self) -> Cell:
        self._peek_character()
        while True:
            try:
                value, end = DECODER.raw_decode(self._buffer, self._index)
            except json.JSONDecodeError as error:
                remaining_count = len(self._buffer) - error.pos
                if is_in_string := error.msg.startswith("Unterminated string"):
                    check_cell_length(remaining_count)
                if not ((is_in_string or remaining_count < _LOOKAHEAD_CHARS) and self._read_block()):
                    raise self._make_error(error.msg, error.pos) from None
            else:
                if len(self._buffer) - end > _LOOKAHEAD_CHARS or not self._read_block():
                    self._index = end
                    return value

    def _read_block(self) -> bool:
        """Extend the buffer, by its unread length at least. Return False at the end of the file."""
        if block := self._file.read(max(_BLOCK_CHARS, len(self._buffer) - self._index)):
            self._line_count += self._buffer.count("\n", 0, self._index)
            self._buffer, self._index = self._buffer[self._index :] + block, 0
        return bool(block)

    def _make_error(self, message: str, index: int) -> ValueError:
        line_number = self._line_count + self._buffer.count("\n", 0, index) + 1
        return ValueError(f"{message.removesuffix(' at')} on line {line_number:,}")


def load_spools(value: Cell) -> Cell:
    """Return `value`, a part of a loaded document, with a list for each Spool."""
    if isinstance(value, dict):
        return {key: load_spools(child) for key, child in value.items()}
    return list(value) if isinstance(value, Spool) else value
