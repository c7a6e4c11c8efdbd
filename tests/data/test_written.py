from pathlib import Path

import pytest

from absa_spacy import AbsaError
from absa_spacy.data.docbins import make_doc
from absa_spacy.data.joined import join_pairs
from absa_spacy.data.written import read_written_records

DATA = Path(__file__).parents[2] / "data"
HEADER = "@lid = lid | cover\n@all = overall | overall: the whole thing\n"


def read_line(tmp_path, line):
    (path := tmp_path / "jars.txt").write_text(HEADER + line, "utf-8")
    return read_written_records(path)


def describe_terms(record):
    return [
        (record.text[term.start : term.end], term.polarity, [record.text[slice(*o)] for o in term.opinions])
        for term in record.annotation.terms
    ]


def test_markup_becomes_offsets(tmp_path):
    (record,) = read_line(tmp_path, "{Nice|12} [lid|+lid] and [seal|+], {bad|3} [label|-] 😡 || -all")
    assert record.text == "Nice lid and seal, bad label 😡"
    assert describe_terms(record) == [
        ("lid", "positive", ["Nice"]),
        ("seal", "positive", ["Nice"]),
        ("label", "negative", ["bad"]),
    ]
    assert [(m.category, m.implicit) for m in record.annotation.mentions] == [
        ("overall | overall: the whole thing", True),
        ("lid | cover", False),
    ]


def test_the_whole_thing_is_a_term_under_one_scope(tmp_path):
    all_scope, features = read_line(tmp_path, "I {love} this [jar|*+all]")
    assert (all_scope.annotation.scope, describe_terms(all_scope)) == ("all", [("jar", "positive", ["love"])])
    assert (features.annotation.scope, describe_terms(features)) == ("features", [])
    assert [m.category for m in features.annotation.mentions] == ["overall | overall: the whole thing"]


@pytest.mark.parametrize("line", ["A [lid|+cap]", "A [lid] here", "A lid || lid"])
def test_wrong_markup_names_its_line(tmp_path, line):
    with pytest.raises(AbsaError, match="line 3"):
        read_line(tmp_path, line)


def test_the_behaviour_suite_has_a_term_on_every_line():
    records = [record for path in DATA.glob("behaviour/*/*.txt") for record in read_written_records(path)]
    assert len(records) > 300
    assert all(record.annotation.terms for record in records)


def test_joined_sentences_keep_their_terms():
    written = read_written_records(DATA / "written" / "hotels.txt")
    known = {(term.lower(), polarity) for record in written for term, polarity, _ in describe_terms(record)}
    for record in join_pairs(map(make_doc, written), 200):
        found = [(term.lower(), polarity) for term, polarity, _ in describe_terms(record)]
        assert len(found) >= 2
        assert known.issuperset(found)
