"""The public files of unlabelled reviews, by domain, and the texts in each."""

import csv
import html
import json
import re
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from .spacing import join_words

TWEETS_PATH = "unlabelled/support_tweets/Tweets.csv"
_NOISE = re.compile(r"ANSWERNOTFOUND|https?://t\.co/\S*|</?(?:Pros|Cons)>")
_BANKS = (
    "AEA000201011 AEA000801018 AEA002001013 AEA006101017 AEA007301012 AED000201015 AEE000301011 AEE01110S227 "
    "AEE01135A222 AEE01195A234 TrustPilot_Company_Overview"
)


@dataclass(frozen=True, slots=True)
class TextSource:
    """A file under the assets directory. `columns` hold the reviews; with none, each line is one."""

    domain: str
    path: str
    columns: tuple[str, ...] = ()
    is_tokenized: bool = False


def _make_sources(domain: str, pattern: str, names: str, *columns: str) -> list[TextSource]:
    is_tokenized = "dmaste" in pattern or domain == "films"
    return [
        TextSource(domain, f"unlabelled/{pattern.format(name)}", columns, is_tokenized)
        for name in names.split()
    ]


SOURCES = (
    *_make_sources("airlines", "airlines/{}.csv", "airline seat", "content"),
    *_make_sources("airports", "airports/{}.csv", "airport lounge", "content"),
    *_make_sources("apps", "apps/{}10k.txt", "negative positive"),
    *_make_sources("banks", "banks/{}.xlsx", _BANKS, "Review Text"),
    *_make_sources("books", "dmaste_amazon/{}.txt", "book"),
    *_make_sources("cars", "cars/{}.xlsx", "manual_labelling_data", "Review"),
    *_make_sources("electronics", "dmaste_amazon/{}.txt", "electronics"),
    *_make_sources("electronics", "subjqa/electronics_{}.csv", "train dev test", "review"),
    *_make_sources(
        "employers", "employers/{}.csv", "glassdoor_reviews", "Positive_Review", "Negative_Review"
    ),
    *_make_sources("employers", "employers/{}.csv", "reviews_190428", "pros", "cons"),
    *_make_sources("films", "films/{}.zip", "sentence_polarity"),
    *_make_sources("games", "games/{}.csv", "train", "cleaned_review"),
    *_make_sources("games", "games/{}.jsonlines", "Football_Manager_2015", "review"),
    TextSource("headphones", "exports/amazon_headphones.csv", ("reviewDescription",)),
    *_make_sources("hotels", "subjqa/tripadvisor_{}.csv", "train dev test", "review"),
    *_make_sources("household", "dmaste_amazon/{}.txt", "fashion grocery home pet toy"),
    *_make_sources("household", "subjqa/grocery_{}.csv", "train dev test", "review"),
    *_make_sources(
        "insurance", "insurance/{}_reviews.csv", "akc aspca embrace fetch figo healthypaws", "text"
    ),
    *_make_sources(
        "medicines", "medicines/{}.tsv", "drugLibTrain_raw", "benefitsReview", "sideEffectsReview"
    ),
    *_make_sources("pros_cons", "pros_cons/{}.zip", "pros_cons"),
    *_make_sources("restaurants", "subjqa/restaurants_{}.csv", "train dev test", "review"),
    TextSource("support_tweets", TWEETS_PATH, ("text",)),
)


class SourceTexts:
    """The reviews of one source by record index, which counts its rows' text cells in order."""

    def __init__(self, source: TextSource, assets_dir: Path) -> None:
        path = assets_dir / source.path
        self._is_tokenized = source.is_tokenized
        if source.columns:
            self._records = [str(row.get(name) or "") for row in read_rows(path) for name in source.columns]
        else:
            self._records = [line.rpartition("####")[2] for line in _read_lines(path)]

    def __len__(self) -> int:
        return len(self._records)

    def __getitem__(self, index: int) -> str:
        """Return the review as it was typed, with its whitespace collapsed."""
        return clean_text(self._records[index], self._is_tokenized)


def clean_text(text: str, is_tokenized: bool = False) -> str:
    """Return `text` without its source's markers, links and entities, and with single spaces."""
    words = html.unescape(_NOISE.sub(" ", text)).split()
    return join_words(words) if is_tokenized else " ".join(words)


def read_rows(path: Path) -> list[dict[str, object]]:
    """Return the rows of a source that has columns, by column name."""
    if path.suffix == ".xlsx":
        from python_calamine import CalamineWorkbook

        header, *rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
        return [dict(zip(map(str, header), row, strict=True)) for row in rows]
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        if path.suffix == ".jsonlines":
            return [json.loads(line) for line in file]
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


def _read_lines(path: Path) -> list[str]:
    if path.suffix != ".zip":
        return path.read_text("utf-8", "replace").split("\n")
    with ZipFile(path) as archive:
        members = [name for name in sorted(archive.namelist()) if not name.endswith("README.txt")]
        return [
            line for name in members for line in archive.read(name).decode("utf-8", "replace").split("\n")
        ]
