"""spaCy's own commands work on `en_absa`, and on a pipeline that sources its component."""

import json
from importlib import import_module
from types import SimpleNamespace

import pytest
import spacy
import srsly
from spacy.cli import evaluate, info, package, validate
from spacy.tokens import DocBin

import en_absa


def test_info_shows_the_shipped_pipelines_meta():
    meta = srsly.read_json(en_absa.PIPELINE / "meta.json")  # it parses floats as spaCy does
    del meta["performance"]  # spaCy leaves it out
    assert info("en_absa", silent=False).items() >= meta.items()


def test_validate_finds_en_absa_compatible(monkeypatch, capsys):
    response = SimpleNamespace(status_code=200, json=lambda: {"spacy": {}})
    monkeypatch.setattr(import_module("spacy.cli.validate").requests, "get", lambda url: response)
    validate()  # exits if a pipeline is incompatible
    assert "en_absa" in capsys.readouterr().out


@pytest.mark.parametrize("options", [{}, {"spans_key": "aspects"}])
def test_evaluate_prints_span_scores(tmp_path, capsys, options):
    doc = spacy.blank("en")("Great design, but the battery life is awful.")
    doc.spans["aspects"] = [doc.char_span(6, 12, "positive")]
    DocBin(docs=[doc]).to_disk(tmp_path / "dev.spacy")
    evaluate("en_absa", tmp_path / "dev.spacy", silent=False, **options)
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["SPAN", "F", "66.67"] in rows
    assert ["positive", "100.00", "100.00", "100.00"] in rows


def test_package_requires_en_absa(shipped, tmp_path):
    host = spacy.blank("en")
    host.add_pipe("absa", source=shipped)
    host.to_disk(tmp_path / "host")
    package(tmp_path / "host", tmp_path, create_sdist=False)
    meta = json.loads((tmp_path / "en_pipeline-0.0.0" / "meta.json").read_text())
    assert [requirement.partition(">")[0] for requirement in meta["requirements"]] == ["en-absa"]
