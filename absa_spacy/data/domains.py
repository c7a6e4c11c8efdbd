"""Real review sentences with model labels in stand-off form. `data/README.md` describes the files."""

from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NotRequired, TypedDict

import srsly

from ..core.annotation import Offsets
from ..core.errors import AbsaError
from ..pipeline.categories.paraphrases import SYNONYM_SEPARATOR
from .docbins import make_doc, save_docs
from .records import Label, Record, make_record
from .sources import SOURCES, SourceTexts

DOMAINS_DIR = Path("data/domains")
MIN_REBUILT_SHARE = 0.98


class StoredLabel(TypedDict):
    """One statement. Its spans are pairs of character offsets in the sentence."""

    term: NotRequired[list[int] | None]
    is_product: NotRequired[bool]
    opinions: NotRequired[list[list[int]]]
    polarity: str
    category: NotRequired[str | None]


class StoredSentence(TypedDict):
    """A sentence is either `text`, or the characters `span` of a record of the file `source`."""

    labels: list[StoredLabel]
    text: NotRequired[str]
    source: NotRequired[str]
    record: NotRequired[int]
    span: NotRequired[list[int]]
    checksum: NotRequired[str]


def compute_text_checksum(text: str) -> str:
    """Return the checksum that shows whether a sentence was rebuilt exactly."""
    return blake2b(text.encode(), digest_size=4).hexdigest()


def build_domains(assets_dir: Path, corpus_dir: Path) -> int:
    """Write `corpus_dir/domains/<domain>/<split>.spacy` from the labels in DOMAINS_DIR and the public files.

    Returns:
        The number of sentences that were rebuilt.

    Raises:
        AbsaError: If less than MIN_REBUILT_SHARE of the sentences match their checksums.
    """
    sources = {source.path: source for source in SOURCES}
    load_texts = cache(lambda path: SourceTexts(sources[path], assets_dir))
    rebuilt_count = total_count = 0
    for path in sorted(DOMAINS_DIR.glob("*/*.jsonl")):
        category_names, records = read_category_names(path.parent), []
        sentence: StoredSentence
        for sentence in srsly.read_jsonl(path):
            total_count += 1
            text = (
                sentence.get("text")
                or load_texts(sentence["source"])[sentence["record"]][slice(*sentence["span"])]
            )
            if "text" in sentence or compute_text_checksum(text) == sentence["checksum"]:
                records.append(make_domain_record(text, sentence["labels"], category_names))
                records[-1].annotation.source = f"domains/{path.parent.name}"
        rebuilt_count += len(records)
        save_docs(map(make_doc, records), corpus_dir / "domains" / path.parent.name / f"{path.stem}.spacy")
    if rebuilt_count < MIN_REBUILT_SHARE * total_count:
        raise AbsaError(
            f"Only {rebuilt_count} of the {total_count} sentences of {DOMAINS_DIR} match their checksums. "
            f"Delete {assets_dir} and fetch it again."
        )
    return rebuilt_count


def make_domain_record(text: str, labels: list[StoredLabel], category_names: dict[str, str]) -> Record:
    """Return `text` with `labels`. With no `category_names`, its categories are not labelled."""
    layers = ("terms", "opinions", "categories") if category_names else ("terms", "opinions")
    record = make_record(
        text, [item for label in labels for item in _expand_label(label, category_names)], layers
    )
    record.annotation.scope = "all"
    record.annotation.opinions_complete = record.annotation.marks_products = True
    return record


def _expand_label(label: StoredLabel, category_names: dict[str, str]) -> Iterator[Label]:
    term = (span[0], span[1]) if (span := label.get("term")) else None
    category = category_names.get(label.get("category") or "")
    opinions: list[Offsets | None] = [(start, end) for start, end in label.get("opinions", ())]
    for opinion in opinions or [None]:
        yield Label(label["polarity"], term, opinion, category, label.get("is_product", False))


def read_category_names(domain_dir: Path) -> dict[str, str]:
    """Return each category key's name: its synonyms, and then the first of them with the description."""
    if not (path := domain_dir / "categories.json").exists():
        return {}
    return {
        key: SYNONYM_SEPARATOR.join([*value["names"], f"{value['names'][0]}: {value['description']}"])
        for key, value in srsly.read_json(path).items()
    }
