"""Prints how many texts of each file the language check marks: `python -m benchmarks.language FILE...`."""

import random
import re
import sys
from pathlib import Path

from absa_spacy.analysis.language import LanguageDetector
from absa_spacy.tables.options import ReaderOptions
from absa_spacy.tables.rows import format_cell
from absa_spacy.tables.table import read_table

SAMPLE_SIZE = 1000
SHORT_WORD_COUNTS = range(2, 5)
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+")
_WORD = re.compile(r"[^\W\d_]+")


def sample_texts(path: Path) -> tuple[list[str], list[str]]:
    """Return seeded samples of the reviews in `path`, and of their short sentences.

    A row's review is its longest cell, since these corpora have no header or differ in their columns.
    """
    rows = read_table(path, ReaderOptions(no_header=True)).rows
    reviews = {max(map(format_cell, row.cells.values()), key=len) for row in rows}
    sentences = {sentence.strip() for review in reviews for sentence in _SENTENCE_BREAK.split(review)}
    short_sentences = {text for text in sentences if len(_WORD.findall(text)) in SHORT_WORD_COUNTS}
    return _draw_sample(reviews), _draw_sample(short_sentences)


def _draw_sample(texts: set[str]) -> list[str]:
    return random.Random(0).sample(sorted(texts), min(SAMPLE_SIZE, len(texts)))


if __name__ == "__main__":
    detector = LanguageDetector()
    for input_path in map(Path, sys.argv[1:]):
        counts = (
            f"{sum(detector.detect_foreign_language(text) is not None for text in texts):,} of {len(texts):,}"
            for texts in sample_texts(input_path)
        )
        print(f"| `{input_path.name}` | {' | '.join(counts)} |")
