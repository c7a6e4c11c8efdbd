"""Stores the results of finished batches on disk, so that a job can resume."""

import hashlib
import json
import logging
import sqlite3
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from ..tables.result_records import build_record, parse_record

if TYPE_CHECKING:
    from .analyzer import Batch

logger = logging.getLogger(__name__)

# The lock lasts until the connection closes, and excludes a second job with the same output.
_SETUP_SCRIPT = """
PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, records BLOB, checksum INTEGER); COMMIT
"""


class Journal:
    """The results of finished batches, by a hash of their texts and of `fingerprint`.

    A damaged batch is analysed again, and a damaged database is replaced.

    Args:
        path: The SQLite file.
        fingerprint: A string that changes with everything else that affects results.
    """

    def __init__(self, path: Path, fingerprint: str) -> None:
        self._fingerprint = fingerprint
        try:
            self._resumable_keys = self._open_database(path)
        except sqlite3.DatabaseError as error:
            if not _indicates_damage(error):
                raise
            logger.warning("The journal %s is damaged (%s), so the job starts again.", path, error)
            path.unlink()
            self._resumable_keys = self._open_database(path)
        self.has_batches = self.is_resumed

    def _open_database(self, path: Path) -> set[str]:
        """Connect, and return the keys of the batches whose checksum is right."""
        self._database = sqlite3.connect(path, autocommit=True, timeout=0)
        self._database.text_factory = lambda data: data.decode(errors="replace")
        try:
            self._database.executescript(_SETUP_SCRIPT)
            if self._database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("its integrity check fails")
            is_intact = {
                key: isinstance(records, bytes) and zlib.crc32(records) == checksum
                for key, records, checksum in self._database.execute(
                    "SELECT key, records, checksum FROM results"
                )
            }
        except sqlite3.Error:
            self.close()
            raise
        except UnicodeDecodeError as error:  # SQLite's message quotes the damaged schema
            self.close()
            raise sqlite3.DatabaseError("its schema is unreadable") from error
        keys = {key for key in is_intact if is_intact[key]}
        if damaged_count := len(is_intact) - len(keys):
            logger.warning("Damaged batches in the journal %s, to analyse again: %d.", path, damaged_count)
        return keys

    @property
    def is_resumed(self) -> bool:
        """Whether an earlier run left any batch."""
        return bool(self._resumable_keys)

    def has_batch(self, batch: Batch) -> bool:
        """Return whether an earlier run finished `batch`."""
        return self.is_resumed and self._compute_key(batch) in self._resumable_keys

    def load_batch(self, batch: Batch) -> Batch:
        """Return the results that were saved for `batch`."""
        query = self._database.execute(
            "SELECT records FROM results WHERE key = ?", [self._compute_key(batch)]
        )
        return [parse_record(record) for record in json.loads(query.fetchone()[0])]

    def save_batch(self, batch: Batch, results: Batch) -> None:
        """Store `results` as those of `batch`."""
        records = json.dumps([build_record(result) for result in results]).encode()
        values = (self._compute_key(batch), records, zlib.crc32(records))
        self._database.execute("REPLACE INTO results VALUES (?, ?, ?)", values)
        self.has_batches = True

    def close(self) -> None:
        """Close the database, which releases its lock."""
        self._database.close()

    def _compute_key(self, batch: Batch) -> str:
        texts = [review.texts for review in batch]
        return hashlib.sha256(json.dumps([self._fingerprint, texts]).encode()).hexdigest()


def _indicates_damage(error: sqlite3.DatabaseError) -> bool:
    """Return whether `error` reports a damaged file, and not a lock, a full disk or an I/O error."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
