"""The training and development data of the shipped model: many sets, without any test sentence."""

import logging
from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc

from .. import storage
from .behaviour import read_behaviour_texts
from .catalog import DATASETS
from .cutting import cut_sentences
from .docbins import load_docs, make_doc, save_docs
from .framed import fill_frames
from .generated import generate_records
from .joined import join_pairs
from .leaks import LeakFilter
from .records import get_gold_layers
from .splits import is_dev_text
from .written import read_written_records

logger = logging.getLogger(__name__)


def _select_datasets(*prefixes: str) -> tuple[str, ...]:
    return tuple(name for name in DATASETS if name.startswith(prefixes))


PROTECTED = (
    *_select_datasets("semeval14/", "semeval16/", "m3_v2/14", "mams/atsa", "dmaste/", "oats/coursera"),
    # Copies of the SemEval tests, in their own spellings.
    *_select_datasets("m1/laptop14", "m1/rest14", "m1/rest16", "m2/lap14", "m2/res14", "m3_v1/14"),
    *_select_datasets("m3_v1/16res", "m3_v2/16res", "asqp/rest16", "acos/rest16"),
)
MEMBERS = (
    *_select_datasets("semeval14/", "semeval16/", "mams/", "m3_v2/", "asqp/rest16", "memd/"),
    *_select_datasets("dmaste/electronics", "dmaste/fashion", "dmaste/home", "dmaste/beauty", "dmaste/book"),
    *_select_datasets("oats/amazon_ff", "oats/hotels"),
)
_WRITTEN_DIR, _FRAMES_PATH = Path("data/written"), Path("data/frames.txt")
# A dev row of any set is dropped if it repeats a training row of these.
_PRIORITY_DATASETS = _select_datasets("semeval14/")
# Copies of SemEval's training data, split again so that they agree with SemEval-2014.
_RESPLIT_DATASETS = _select_datasets("m3_v2/", "asqp/")
# They omit the terms that have no opinion.
_INCOMPLETE_DATASETS = _select_datasets("m3_v2/")
# The public sets of scope "all" omit neutral mentions and some mark verbs, unlike the default scope. They
# train boundary and opinion heads of their own, which are never decoded.
_TARGETS_SCOPE = "targets"
_SYNTHETIC_COUNTS = 4000, 9000, 3000  # sentences from templates, frames and pairs; upper limits
# Domains that are never trained on, so that dev data has category names that the model has not seen.
_WRITTEN_DEV_DOMAINS = ("employers", "home_repairs", "podcasts")


def protected_filter(corpus_dir: Path) -> LeakFilter:
    """Return the filter for every test under `corpus_dir` that the shipped model is scored on."""
    paths = [
        *(corpus_dir / name / "test.spacy" for name in PROTECTED),
        *corpus_dir.glob("domains/*/test.spacy"),
    ]
    return LeakFilter(doc for path in paths for doc in load_docs(path))


def build_pool(corpus_dir: Path) -> LeakFilter:
    """Write `pool/train` and `pool/dev`, a file a set, from MEMBERS, PROTECTED and any `domains` there.

    Returns:
        The filter for further training text, which detects the tests, the dev data and the behaviour suite.
    """
    tests = protected_filter(corpus_dir)
    domains = [f"domains/{path.name}" for path in sorted(corpus_dir.glob("domains/*"))]
    train, dev = {}, {}
    for name in (*MEMBERS, *domains):
        train[name], dev[name] = _load_pooled_dataset(name, corpus_dir)
    priority_filter = LeakFilter(doc for name in _PRIORITY_DATASETS for doc in train[name])
    held_out = LeakFilter(
        doc
        for name in dev
        for doc in _write_dataset(name, "dev", dev[name], [tests, priority_filter], corpus_dir)
    )
    held_out.add_texts(read_behaviour_texts())
    # Most of these sentences are in SemEval-2014's training data, so only their category labels are held out.
    dev_reviews = LeakFilter(doc for name in _select_datasets("semeval16/") for doc in dev[name])
    for name, docs in train.items():
        filters = [tests]
        if name not in _PRIORITY_DATASETS:
            has_public_categories = name in DATASETS and "categories" in DATASETS[name].tasks
            filters += [held_out, dev_reviews] if has_public_categories else [held_out]
        _write_dataset(name, "train", docs, filters, corpus_dir)
    for path in sorted(corpus_dir.glob("domains/*/hard.spacy")):
        _write_dataset(f"hard/{path.parent.name}", "train", load_docs(path), [tests, held_out], corpus_dir)
    held_out.add_filter(tests)
    return held_out


def build_model_labelled_sets(corpus_dir: Path, leak_filter: LeakFilter) -> None:
    """Add the written, generated and joined sentences to the pool.

    Args:
        corpus_dir: The directory in which `build_pool` has written the pool.
        leak_filter: The result of `build_pool`. The written dev sentences are added to it.
    """
    paths = sorted(_WRITTEN_DIR.glob("*.txt"))
    for path in (path for path in paths if path.stem in _WRITTEN_DEV_DOMAINS):
        docs = [
            make_doc(record) for record in read_written_records(path) if record.annotation.scope != "features"
        ]
        leak_filter.add_texts(_write_dataset(f"written/{path.stem}", "dev", docs, [], corpus_dir))
    filters = [leak_filter]
    records = [
        record
        for path in paths
        if path.stem not in _WRITTEN_DEV_DOMAINS
        for record in read_written_records(path)
    ]
    written = _write_dataset("written", "train", [*map(make_doc, records)], filters, corpus_dir)
    generated_count, framed_count, joined_count = (
        min(count, 3 * len(records)) for count in _SYNTHETIC_COUNTS
    )
    generated = [*generate_records(generated_count), *fill_frames(_FRAMES_PATH, records, framed_count)]
    _write_dataset("generated", "train", [*map(make_doc, generated)], filters, corpus_dir)
    public = [doc for path in sorted(corpus_dir.glob("pool/train/semeval14-*")) for doc in load_docs(path)]
    joined = join_pairs(written + public, joined_count)
    _write_dataset("joined", "train", [*map(make_doc, joined)], filters, corpus_dir)


def _write_dataset(
    name: str, split: str, docs: list[Doc], filters: list[LeakFilter], corpus_dir: Path
) -> list[Doc]:
    """Save the labelled Docs that pass `filters`, and return them."""
    kept = [doc for doc in docs if get_gold_layers(storage.read(doc))]
    unlabelled_count = len(docs) - len(kept)
    for leak_filter in filters:
        kept = _remove_leaks(kept, leak_filter)
    if docs:
        save_docs(kept, corpus_dir / "pool" / split / f"{name.replace('/', '-')}.spacy")
        counts = len(kept), len(docs) - unlabelled_count - len(kept), unlabelled_count
        logger.info("%s %s: kept %d, dropped %d leaked and %d unlabelled", name, split, *counts)
    return kept


def _load_pooled_dataset(name: str, corpus_dir: Path) -> tuple[list[Doc], list[Doc]]:
    paths = [corpus_dir / name / f"{split}.spacy" for split in ("train", "dev")]
    train, dev = (load_docs(path) if path.exists() else [] for path in paths)
    if name in _RESPLIT_DATASETS:
        docs = train + dev
        train = [doc for doc in docs if not is_dev_text(doc.text)]
        dev = [doc for doc in docs if is_dev_text(doc.text)]
    for doc in train + dev:
        gold_fields = doc.spans[storage.DETAILS_KEY].attrs
        if name in _INCOMPLETE_DATASETS:
            gold_fields.update(complete=False, scope="features")
        elif name in DATASETS and DATASETS[name].scope == "all":
            gold_fields.update(scope=_TARGETS_SCOPE)
    return train, dev


def _remove_leaks(docs: Iterable[Doc], leak_filter: LeakFilter) -> list[Doc]:
    kept = []
    for doc in docs:
        cuts = leak_filter.cuts(doc.text)
        if cuts is not None and (remainder := cut_sentences(doc, cuts) if cuts else doc) is not None:
            kept.append(remainder)
    return kept
