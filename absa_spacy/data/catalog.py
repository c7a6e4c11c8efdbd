"""The public data sets by name, and their conversion to a corpus of DocBins."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..core.errors import AbsaError
from .docbins import make_doc, save_docs
from .readers import read_records
from .readers.tagged import M2_FILES
from .records import Record
from .splits import is_dev_review, is_dev_text

_TERMS = frozenset({"terms"})
_CATEGORIES = frozenset({"categories"})
_TRIPLETS = _TERMS | {"opinions"}
_QUADS = _TRIPLETS | _CATEGORIES
_SPLITS = ("train", "dev", "test")


@dataclass(frozen=True, slots=True)
class Dataset:
    """A public data set. `tasks` names its labelled layers, and `scope` its definition of an aspect."""

    name: str
    files: dict[str, str]  # by split, under the assets directory; for M2, directories
    tasks: frozenset[str]
    scope: str = "all"

    @property
    def format(self) -> str:
        """The key of its reader in READERS."""
        return self.name.partition("/")[0]

    @property
    def assets(self) -> list[str]:
        """Every file that the set is read from, under the assets directory."""
        if self.format == "m2":
            return [f"{directory}/{name}" for directory in self.files.values() for name in M2_FILES]
        return list(self.files.values())


def _format_split_paths(pattern: str, *names: str | None) -> dict[str, str]:
    """Return `pattern` filled with each of `names`, for train, dev and test. None omits that split."""
    return {
        split: pattern.format(name) for split, name in zip(_SPLITS, names or _SPLITS, strict=True) if name
    }


def _get_scope(name: str) -> str:
    """Return "features" for a set that is derived from SemEval-2014, and otherwise "all"."""
    return "features" if "14" in name or name == "rest_total" else "all"


def _list_semeval_datasets() -> Iterator[Dataset]:
    files = _format_split_paths("semeval14/{}.xml", "Laptop_Train_v2", None, "Laptops_Test_Gold")
    yield Dataset("semeval14/laptops", files, _TERMS, "features")
    files = _format_split_paths("semeval14/Restaurants_{}.xml", "Train_v2", None, "Test_Gold")
    yield Dataset("semeval14/restaurants", files, _TERMS | _CATEGORIES, "features")
    for domain, train15, tasks in (
        ("Laptops", "Data", _CATEGORIES),
        ("Restaurants", "Final", _TERMS | _CATEGORIES),
    ):
        files = _format_split_paths(
            "semeval15/{}.xml", f"ABSA-15_{domain}_Train_{train15}", None, f"ABSA15_{domain}_Test"
        )
        yield Dataset(f"semeval15/{domain.lower()}", files, tasks)
        test16 = f"semeval16/EN_{domain[:4].upper()}"
        files = {
            "train": f"semeval16/ABSA16_{domain}_Train_SB1_v2.xml",
            "test": f"{test16}_SB1_TEST{'_' if domain == 'Laptops' else ''}.xml.gold",
            "reviews_train": f"semeval16/ABSA16_{domain}_Train_English_SB2.xml",
            "reviews_test": f"{test16}_SB2_TEST.xml.gold",
        }
        yield Dataset(f"semeval16/{domain.lower()}", files, tasks | {"reviews"})


def _list_other_datasets() -> Iterator[Dataset]:
    for name in ("laptop14", "rest14", "rest15", "rest16", "rest_total"):
        yield Dataset(f"m1/{name}", _format_split_paths(f"m1/{name}/{{}}.txt"), _TERMS, _get_scope(name))
    for fold in range(1, 11):
        yield Dataset(
            f"m1/twitter{fold}",
            _format_split_paths(f"m1/twitter{fold}/{{}}.txt", "train", None, "test"),
            _TERMS,
        )
    for name in ("lap14", "res14", "res15"):
        yield Dataset(f"m2/{name}", _format_split_paths(f"m2/{name}/{{}}"), _TRIPLETS, _get_scope(name))
    for name in ("14lap", "14res", "15res", "16res"):
        yield Dataset(
            f"m3_v1/{name}", _format_split_paths(f"m3_v1/{name}/{{}}.txt"), _TRIPLETS, _get_scope(name)
        )
        yield Dataset(
            f"m3_v2/{name}",
            _format_split_paths(f"m3_v2/{name}/{{}}_triplets.txt"),
            _TRIPLETS,
            _get_scope(name),
        )
    for name, tasks in (("ATSA", _TERMS), ("ACSA", _CATEGORIES)):
        files = _format_split_paths(f"mams/{name}/{{}}.xml", "train", "val", "test")
        yield Dataset(f"mams/{name.lower()}", files, tasks, "features")
    for name in ("beauty", "electronics", "fashion", "home"):
        yield Dataset(f"dmaste/{name}", _format_split_paths(f"dmaste/{name}/{{}}.txt"), _TRIPLETS)
    for name in ("book", "grocery", "pet", "toy"):
        yield Dataset(
            f"dmaste/{name}", _format_split_paths(f"dmaste/{name}/{{}}.txt", None, "dev", "test"), _TRIPLETS
        )
    for name in ("Books", "Clothing", "Hotel", "Laptop", "Restaurant"):
        yield Dataset(
            f"memd/{name.lower()}",
            _format_split_paths(f"memd/{name}/{{}}.json", "Train", "Dev", "Test"),
            _QUADS,
        )
    for name in ("rest15", "rest16"):
        yield Dataset(f"asqp/{name}", _format_split_paths(f"asqp/{name}/{{}}.txt"), _QUADS)
    for name in ("laptop", "rest16"):
        yield Dataset(f"acos/{name}", _format_split_paths(f"acos/{name}_quad_{{}}.tsv"), _QUADS)
    for name in ("amazon_ff", "coursera", "hotels"):
        yield Dataset(
            f"oats/{name}", _format_split_paths(f"oats/{name}/quads/{{}}.txt", "train", None, "dev"), _QUADS
        )


DATASETS = {dataset.name: dataset for dataset in (*_list_semeval_datasets(), *_list_other_datasets())}


def get_dataset(name: str) -> Dataset:
    """Return the data set `name`, or raise AbsaError with the known names."""
    if name not in DATASETS:
        raise AbsaError(f"Unknown data set {name!r}. Choose from: {', '.join(sorted(DATASETS))}.")
    return DATASETS[name]


def find_dataset(path: Path) -> Dataset | None:
    """Return the data set that has a file matching the end of `path`, or None."""
    for dataset in DATASETS.values():
        if any(path.absolute().match(file) for file in (*dataset.files.values(), *dataset.assets)):
            return dataset
    return None


def build_corpus(name: str, assets_dir: Path, corpus_dir: Path) -> dict[str, int]:
    """Write `corpus_dir/name/<split>.spacy` for each split, and return the number of Docs in each."""
    dataset = get_dataset(name)
    splits = {
        split: read_records(assets_dir / file, dataset.format, source=name, scope=dataset.scope)
        for split, file in dataset.files.items()
    }
    if "dev" not in splits:
        by_review = "reviews" in dataset.tasks
        splits["train"], splits["dev"] = _split_off_dev(splits["train"], by_review)
        if by_review:
            _, splits["reviews_dev"] = _split_off_dev(splits.pop("reviews_train"), by_review)
    for split, records in splits.items():
        save_docs(map(make_doc, records), corpus_dir / name / f"{split}.spacy")
    return {split: len(records) for split, records in splits.items()}


def _split_off_dev(records: list[Record], by_review: bool) -> tuple[list[Record], list[Record]]:
    train: list[Record] = []
    dev: list[Record] = []
    for record in records:
        held_out = is_dev_review(record.annotation.review or "") if by_review else is_dev_text(record.text)
        (dev if held_out else train).append(record)
    return train, dev
