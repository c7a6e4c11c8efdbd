"""Each statement's vector comes from the encoder, for reviews and for saved results."""

from dataclasses import replace

import numpy as np
import pytest
from analysis.builders import write_csv, write_result_file

from absa_spacy.analysis.options import AnalysisOptions
from absa_spacy.analysis.source import load_results

ROWS = [
    {"title": "Awful battery", "body": "The screen is great."},
    {"title": "", "body": ""},
    {"title": "Lovely screen", "body": "The battery is terrible."},
]
OPTIONS = AnalysisOptions(text_columns=["title", "body"], with_vectors=True)


@pytest.fixture(scope="module")
def reviews_path(tmp_path_factory):
    return write_csv(tmp_path_factory.mktemp("vectors") / "reviews.csv", [row | {"id": "1"} for row in ROWS])


@pytest.fixture(scope="module")
def results(reviews_path):
    return list(load_results(reviews_path, OPTIONS))


def test_vectors_are_in_statement_order(results):
    first, empty, second = results
    assert empty.vectors is None
    assert first.vectors.dtype == np.float16
    assert [[item.text for item in result.statements] for result in (first, second)] == [
        ["battery", "screen"],
        ["screen", "battery"],
    ]
    distances = np.linalg.norm(first.vectors[:, None].astype(float) - second.vectors, axis=-1)
    assert distances.argmin(1).tolist() == [1, 0]


def test_workers_return_the_same_results_and_vectors(reviews_path, results, monkeypatch):
    monkeypatch.setattr("absa_spacy.analysis.batches.MAX_BATCH_ROWS", 1)
    actual = list(load_results(reviews_path, replace(OPTIONS, workers=2)))
    assert actual == results
    np.testing.assert_allclose(actual[0].vectors, results[0].vectors, atol=0.05)


def test_saved_results_get_vectors_at_their_corrected_spans(results, tmp_path):
    corrected = replace(results[0], statements=[replace(results[0].statements[1], polarity="neutral")])
    path = write_result_file(tmp_path / "out.csv", [corrected, *results[1:]])
    saved = list(load_results(path, AnalysisOptions(with_vectors=True)))
    assert saved == [corrected, *results[1:]]
    np.testing.assert_allclose(saved[0].vectors, results[0].vectors[1:], atol=0.05)
