"""Stand-off labels: located in the public files, stored without their text, and rebuilt."""

from pathlib import Path

import pytest
import srsly
from project_fixtures import ROOT, write_source

from absa_spacy import AbsaError, storage
from absa_spacy.core.annotation import list_statements
from absa_spacy.data.docbins import load_docs
from absa_spacy.data.domains import DOMAINS_DIR, build_domains
from absa_spacy.data.sources import SOURCES
from scripts.standoff import import_labels

(SOURCE,) = (source for source in SOURCES if source.domain == "films")
LABELS = [
    {
        "term": [2, 6],
        "is_product": True,
        "opinions": [[8, 19]],
        "polarity": "negative",
        "category": "overall",
    },
    {
        "term": None,
        "is_product": False,
        "opinions": [[24, 31]],
        "polarity": "negative",
        "category": "overall",
    },
]


@pytest.fixture
def assets_dir(tmp_path, monkeypatch):
    """The sentence is labelled with other spacing than its tokenised source has."""
    monkeypatch.chdir(tmp_path)
    write_source(Path("assets"), SOURCE, ["another line", "first . a film , not so good and too dim ."])
    Path("labels/films").mkdir(parents=True)
    srsly.write_jsonl(
        "labels/films/train.jsonl", [{"text": "a film, not so good and too dim .", "labels": LABELS}]
    )
    srsly.write_json(
        "labels/films/categories.json", {"overall": {"names": ["overall", "verdict"], "description": "all"}}
    )
    import_labels(Path("labels"), Path("assets"))
    return Path("assets")


def test_a_sentence_is_rebuilt_with_its_labels(assets_dir):
    assert "good" not in (DOMAINS_DIR / "films/train.jsonl").read_text()
    assert build_domains(assets_dir, Path("corpus")) == 1
    (doc,) = load_docs(Path("corpus/domains/films/train.spacy"))
    labels = storage.read(doc)
    assert doc.text == "a film, not so good and too dim."
    assert [([doc.text[a:b] for a, b in x.spans], x.polarity) for x in list_statements(labels)] == [
        (["film", "not so good"], "negative"),
        (["too dim"], "negative"),
    ]
    assert labels.terms[0].is_product
    assert labels.opinions[1].category == "overall | verdict | overall: all"


def test_a_changed_source_is_noticed(assets_dir):
    write_source(assets_dir, SOURCE, ["another line", "first . a film , not so fine and too dim ."])
    with pytest.raises(AbsaError, match="Only 0 of the 1 sentences"):
        build_domains(assets_dir, Path("corpus"))


def test_only_the_projects_own_sentences_are_committed_as_text():
    paths = (ROOT / DOMAINS_DIR).glob("*/*.jsonl")
    assert {path.parent.name for path in paths if '"text"' in path.read_text("utf-8")} == {"constructions"}
