"""Loads the dev and test data of the release, with category names as a user would give them."""

from pathlib import Path
from typing import Literal, NamedTuple

from spacy.tokens import Doc

from absa_spacy import storage
from absa_spacy.data.docbins import load_docs
from absa_spacy.data.domains import DOMAINS_DIR, read_category_names
from absa_spacy.pipeline.categories.names import Category
from absa_spacy.pipeline.categories.paraphrases import SYNONYM_SEPARATOR

from .config import CORPUS_DIR

type Split = Literal["dev", "test"]


class CategorizedSet(NamedTuple):
    """Gold Docs whose category mentions are all among `categories`."""

    docs: list[Doc]
    categories: list[Category]


def find_split_paths(pattern: str, split: Split) -> list[Path]:
    """Return the files of the data sets that match the glob `pattern`. Dev data is the pool's, filtered."""
    if split == "dev":
        return sorted(CORPUS_DIR.glob(f"pool/dev/{pattern.replace('/', '-')}.spacy"))
    return sorted(CORPUS_DIR.glob(f"{pattern}/test.spacy"))


def load_split(pattern: str, split: Split) -> list[Doc]:
    """Return the Docs of the data sets that match the glob `pattern`."""
    return [doc for path in find_split_paths(pattern, split) for doc in load_docs(path)]


def load_domain_sets(split: Split) -> dict[str, CategorizedSet]:
    """Return each domain of data/domains that has categories, with all of them."""
    return {
        path.parent.name: name_categories(
            load_split(f"domains/{path.parent.name}", split), list(read_category_names(path.parent).values())
        )
        for path in sorted(DOMAINS_DIR.glob("*/categories.json"))
    }


def name_categories(
    docs: list[Doc], joined_names: list[str], *, has_descriptions: bool = True
) -> CategorizedSet:
    """Return copies of `docs` with only the categories of `joined_names`, each under one synonym."""
    categories = {}
    for joined_name in joined_names:
        name, _, description = joined_name.rpartition(SYNONYM_SEPARATOR)[2].partition(": ")
        categories[joined_name] = Category(name, description if has_descriptions else "")
    copies = [doc.copy() for doc in docs]
    for doc in copies:
        labels = storage.read(doc)
        labels.mentions = [mention for mention in labels.mentions or () if mention.category in categories]
        for mention in labels.mentions:
            mention.category = categories[mention.category].name
        storage.write_gold(doc, labels)
    return CategorizedSet(copies, list(categories.values()))
