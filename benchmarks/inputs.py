"""The benchmark's texts. Duplicates are removed, and a hash assigns each to the tuning or held-out half."""

import csv
import random
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from absa_spacy.core.errors import AbsaError
from absa_spacy.data.docbins import load_docs
from absa_spacy.tables.rows import format_cell, get_cell
from absa_spacy.tables.table import read_table
from absa_spacy.tables.text_column import choose_text_columns

from .environments import PROJECT_ROOT

SEMEVAL_DIRECTORY = PROJECT_ROOT / "corpus" / "semeval14"
_DOCUMENT_CHARS = 500_000


@dataclass(frozen=True)
class BenchmarkInputs:
    """Loads each kind of input when it is first used.

    Attributes:
        exports_directory: A directory of files of reviews.
        is_tuning: Whether to use the tuning half of the texts, instead of the held-out half.
    """

    exports_directory: Path | None
    is_tuning: bool

    @cached_property
    def sentences(self) -> list[str]:
        if not (paths := sorted(SEMEVAL_DIRECTORY.glob("*/*.spacy"))):
            raise AbsaError(f"This group needs the corpus in {SEMEVAL_DIRECTORY}. See docs/data.md.")
        return self._select_half(doc.text for path in paths for doc in load_docs(path))

    @cached_property
    def reviews(self) -> list[str]:
        if self.exports_directory is None:
            raise AbsaError("This group needs reviews. Give --exports a directory of files of reviews.")
        texts: list[str] = []
        for path in sorted(self.exports_directory.iterdir()):
            table = read_table(path)
            (column,) = choose_text_columns(table, ())
            texts += (format_cell(get_cell(row.cells, column)) for row in table.rows)
        return self._select_half(texts)

    @cached_property
    def document(self) -> str:
        return "\n\n".join(reversed(self.reviews))[:_DOCUMENT_CHARS]

    @cached_property
    def mixed(self) -> list[str]:
        """Sentences, reviews that are not in the document, and a fifth of the document."""
        return _shuffle_texts(
            [*self.sentences[:1500], *self.reviews[:250], self.document[: _DOCUMENT_CHARS // 5]]
        )

    def _select_half(self, texts: Iterable[str]) -> list[str]:
        distinct = dict.fromkeys(filter(None, map(str.strip, texts)))
        return _shuffle_texts([text for text in distinct if zlib.crc32(text.encode()) % 2 == self.is_tuning])


def _shuffle_texts(texts: list[str]) -> list[str]:
    return random.Random(0).sample(texts, len(texts))


class ReviewRow(NamedTuple):
    """A row of a generated export."""

    id: int
    date: str
    rating: int
    product: str
    text: str


def build_review_rows(texts: Iterable[str]) -> list[ReviewRow]:
    """Return a row for each of `texts`, with a seeded random date, rating and product."""
    rng = random.Random(0)
    return [
        ReviewRow(
            index,
            (date(2024, 1, 1) + timedelta(rng.randrange(730))).isoformat(),
            rng.randint(1, 5),
            f"Model {rng.randrange(8)}",
            text,
        )
        for index, text in enumerate(texts)
    ]


def write_reviews(path: Path, texts: Iterable[str]) -> Path:
    """Write `texts` as a CSV export to `path`, and return `path`."""
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([ReviewRow._fields, *build_review_rows(texts)])
    return path
