"""Review sentences without labels, for post-training and for teachers to label."""

import logging
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from ..core.errors import AbsaError
from ..core.files import write_atomically
from ..text.markup import mask_markup
from ..text.sentences import split_sentences
from .augmentation import add_typing_noise, make_variants
from .docbins import load_docs
from .leaks import LeakFilter
from .sources import SOURCES, SourceTexts
from .tweets import read_held_out_tweets

logger = logging.getLogger(__name__)

FILE_NAMES = REVIEWS, POOLED, VARIED, COMPUTERS, DINING = "reviews", "pooled", "varied", "computers", "dining"
_SENTENCES_PER_DOMAIN = 15_000  # at most, so that the large sources do not dominate
# The number of variants of each sentence of a pooled set. The reviews have few of these kinds.
_VARIANT_COUNTS = {
    VARIED: {"written": 4, "domains-constructions": 8},
    COMPUTERS: {"semeval14-laptops": 5, "semeval16-laptops": 1, "memd-laptop": 1},
    DINING: {"semeval14-restaurants": 3, "mams-atsa": 2, "memd-restaurant": 1},
}
_NOISY_SHARE = 0.05
_COMPUTER_WORDS = re.compile(
    r"\b(laptop|notebook|netbook|macbook|chromebook|computer|pc|tablet|keyboard|windows)s?\b", re.IGNORECASE
)


def get_sentences_path(corpus_dir: Path, name: str) -> Path:
    """Return the path of the unlabelled file `name`, one of FILE_NAMES."""
    if name not in FILE_NAMES:
        raise AbsaError(f"There is no unlabelled file {name!r}. Choose from: {', '.join(FILE_NAMES)}.")
    return corpus_dir / "unlabelled" / f"{name}.txt"


def read_sentences(corpus_dir: Path, name: str) -> list[str]:
    """Return the sentences of the unlabelled file `name`, which are in random order."""
    if not (path := get_sentences_path(corpus_dir, name)).is_file():
        raise AbsaError(f"{path} is missing. Run: spacy project run prepare-corpus")
    return path.read_text("utf-8").splitlines()


def build_unlabelled_files(assets_dir: Path, corpus_dir: Path, leak_filter: LeakFilter) -> None:
    """Write each of FILE_NAMES, without the sentences of `leak_filter` and of the held-out tweets."""
    leak_filter.add_texts(text for text, _ in read_held_out_tweets(assets_dir))
    rng = random.Random(0)
    by_domain: defaultdict[str, list[tuple[SourceTexts, int]]] = defaultdict(list)
    for source in SOURCES:
        texts = SourceTexts(source, assets_dir)
        by_domain[source.domain] += [(texts, index) for index in range(len(texts))]
    reviews = {}
    for domain, records in by_domain.items():
        shuffled = (texts[index] for texts, index in rng.sample(records, len(records)))
        reviews[domain] = list(
            islice(_split_filtered_sentences(shuffled, leak_filter), _SENTENCES_PER_DOMAIN)
        )
    pooled = {path.stem: load_docs(path) for path in sorted(corpus_dir.glob("pool/train/*.spacy"))}
    sentences = {REVIEWS: [sentence for domain in reviews.values() for sentence in domain]}
    derived = {
        POOLED: [doc.text for docs in pooled.values() for doc in docs],
        VARIED: [add_typing_noise(text, rng) for text in sentences[REVIEWS] if rng.random() < _NOISY_SHARE],
        COMPUTERS: list(filter(_COMPUTER_WORDS.search, reviews["electronics"])),
        DINING: [],
    }
    for name, texts_to_filter in derived.items():
        for set_name, count in _VARIANT_COUNTS.get(name, {}).items():
            texts_to_filter += make_variants(pooled[set_name], count, rng)
        sentences[name] = list(_split_filtered_sentences(texts_to_filter, leak_filter))
    for name, lines in sentences.items():
        rng.shuffle(lines)
        with write_atomically(path := get_sentences_path(corpus_dir, name)) as temporary_path:
            temporary_path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        logger.info("%s: %d sentences", path, len(lines))


def _split_filtered_sentences(texts: Iterable[str], leak_filter: LeakFilter) -> Iterator[str]:
    """Yield each distinct sentence of `texts`. A text that leaks is dropped whole."""
    seen = set()
    for text in map(mask_markup, texts):
        if (cuts := leak_filter.cuts(text)) is None:
            continue
        for start, end in split_sentences(text):
            if (start, end) not in cuts and (sentence := " ".join(text[start:end].split())) not in seen:
                seen.add(sentence)
                yield sentence
