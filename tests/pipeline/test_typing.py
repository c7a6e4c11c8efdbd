"""A user's program that takes the typed route passes `mypy --strict`, and its mistakes are reported."""

import os
import re
from pathlib import Path

from mypy import api

# Errors in imports are silent, as for an installed package. The skipped libraries are slow to check, and none
# of their types occurs in the program.
SKIPPED_LIBRARIES = (
    "torch transformers spacy_transformers pandas polars ray numpy scipy pydantic duckdb rich typer"
)
CONFIG = f"""
[mypy]
strict = True
follow_imports = silent
cache_dir = {os.devnull}
[mypy-{",".join(f"{name}.*" for name in SKIPPED_LIBRARIES.split())}]
follow_imports = skip
follow_imports_for_stubs = True
"""
PROGRAM = """\
from typing import assert_type

import spacy
from spacy.tokens import Span

import absa_spacy

nlp = spacy.load("en_absa")
pipe = absa_spacy.find_pipe(nlp)
pipe.categories = {"price": "cost and value"}
pipe.threshold = 0.5
assert_type(pipe.categories[0].name, str)
doc = pipe(nlp.make_doc("Great design"))
assert_type(pipe.classify([doc[1:2]]), list[absa_spacy.Aspect])
aspect = absa_spacy.get_aspects(doc)[0]
assert_type(aspect.category, str | None)
assert_type(aspect.opinions, tuple[Span, ...])
assert_type(aspect.to_dict()["confidence"], float)
assert_type(absa_spacy.get_opinions(doc)[0].aspects[0].is_product, bool)
assert_type(absa_spacy.get_sentiment(doc).sentences[0].complaint, float)
assert_type(absa_spacy.get_aspect_categories(doc)[0].mentions[0].span, Span)
aspect.polarty  # error
aspect.polarity = "neutral"  # error
pipe.threshold = "high"  # error
absa_spacy.get_aspect(doc)  # error
"""


def test_mypy_reports_exactly_the_mistakes(tmp_path, monkeypatch):
    (tmp_path / "program.py").write_text(PROGRAM)
    monkeypatch.setenv("MYPYPATH", str(Path(__file__).parents[2]))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mypy.ini").write_text(CONFIG)
    output, _, _ = api.run(["program.py"])
    expected_lines = [
        number for number, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# error")
    ]
    assert [int(number) for number in re.findall(r":(\d+): error", output)] == expected_lines, output
