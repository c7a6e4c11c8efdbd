"""Converts labelled sentences to the stand-off form of data/domains, which holds none of their text."""

import json
import logging
import shutil
from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate
from pathlib import Path

import srsly

from absa_spacy.data.domains import DOMAINS_DIR, StoredLabel, StoredSentence, compute_text_checksum
from absa_spacy.data.sources import SOURCES, SourceTexts, clean_text

logger = logging.getLogger(__name__)

_PREFIX_LENGTH = 12


class SourceIndex:
    """Finds sentences in the reviews of one domain, whatever their spacing."""

    def __init__(self, domain: str, assets_dir: Path, sentences: list[str]) -> None:
        self._reviews = [
            (source.path, index, texts[index])
            for source in SOURCES
            if source.domain == domain
            for texts in [SourceTexts(source, assets_dir)]
            for index in range(len(texts))
        ]
        squeezed = [_remove_spaces(text) + "\n" for _, _, text in self._reviews]
        self._starts, self._text = [0, *accumulate(map(len, squeezed))], "".join(squeezed)
        prefixes = {_remove_spaces(sentence)[:_PREFIX_LENGTH] for sentence in sentences}
        self._positions = defaultdict(list)
        for position in range(len(self._text)):
            if (prefix := self._text[position : position + _PREFIX_LENGTH]) in prefixes:
                self._positions[prefix].append(position)

    def locate_sentence(self, text: str, labels: list[StoredLabel]) -> StoredSentence | None:
        """Return the stand-off form of `text` and its `labels`, or None if no review holds `text`."""
        key = _remove_spaces(text)
        positions = self._positions.get(key[:_PREFIX_LENGTH]) or [self._text.find(key)]
        position = next((index for index in positions if self._text.startswith(key, index)), -1)
        if position < 0:
            return None
        review_index = bisect_right(self._starts, position) - 1
        path, record, review = self._reviews[review_index]
        indices = [index for index, character in enumerate(review) if character != " "]
        indices = indices[position - self._starts[review_index] :][: len(key)]
        start, end = indices[0], indices[-1] + 1

        def map_span(span: list[int]) -> list[int]:
            first, stop = (len(_remove_spaces(text[:offset])) for offset in span)
            return [indices[first] - start, indices[stop - 1] + 1 - start]

        for label in labels:
            label["term"] = map_span(term) if (term := label.get("term")) else None
            label["opinions"] = list(map(map_span, label.get("opinions", ())))
        checksum = compute_text_checksum(review[start:end])
        return {
            "source": path,
            "record": record,
            "span": [start, end],
            "checksum": checksum,
            "labels": labels,
        }


def import_labels(labels_dir: Path, assets_dir: Path) -> None:
    """Write data/domains from `labels_dir`, which has the same layout but a `text` in each line.

    A domain that has no public source is the project's own, and keeps its text.
    """
    for domain_dir in sorted(filter(Path.is_dir, labels_dir.iterdir())):
        splits = {path.name: list(srsly.read_jsonl(path)) for path in sorted(domain_dir.glob("*.jsonl"))}
        (output_dir := DOMAINS_DIR / domain_dir.name).mkdir(parents=True, exist_ok=True)
        if (categories_path := domain_dir / "categories.json").exists():
            shutil.copyfile(categories_path, output_dir / categories_path.name)
        index = None
        if any(source.domain == domain_dir.name for source in SOURCES):
            index = SourceIndex(
                domain_dir.name, assets_dir, [x["text"] for rows in splits.values() for x in rows]
            )
        for name, rows in splits.items():
            located = [index.locate_sentence(row["text"], row["labels"]) if index else row for row in rows]
            lines = [_format_sentence(sentence) for sentence in located if sentence]
            (output_dir / name).write_text("".join(lines), "utf-8")
            logger.info("%s: located %d of %d sentences", output_dir / name, len(lines), len(rows))


def _format_sentence(sentence: StoredSentence) -> str:
    labels = [{key: value for key, value in label.items() if value} for label in sentence["labels"]]
    return json.dumps({**sentence, "labels": labels}, ensure_ascii=False, separators=(",", ":")) + "\n"


def _remove_spaces(text: str) -> str:
    return clean_text(text).replace(" ", "")
