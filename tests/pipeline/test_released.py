"""Docs and pipelines that release 0.1.0 stored give the results that it recorded for them."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example

import absa_spacy

RELEASE_DIRECTORY = Path(__file__).parents[1] / "released" / "0.1.0"
EXPECTED = json.loads((RELEASE_DIRECTORY / "expected.json").read_text())


def approximate_confidences(value, tolerance):
    if isinstance(value, dict):
        return {key: approximate_confidences(item, tolerance) for key, item in value.items()}
    if isinstance(value, list):
        return [approximate_confidences(item, tolerance) for item in value]
    return pytest.approx(value, abs=tolerance) if isinstance(value, float) else value


def assert_matches_release(docs, name, tolerance):
    assert sum(len(record["aspects"]) + len(record["aspect_categories"]) for record in EXPECTED[name]) > 20
    for doc, record in zip(docs, approximate_confidences(EXPECTED[name], tolerance), strict=True):
        assert doc.text == record["text"]
        assert [aspect.to_dict() for aspect in doc._.aspects] == [
            aspect | {"is_product": False} for aspect in record["aspects"]
        ]
        assert [category.to_dict() for category in doc._.aspect_categories] == record["aspect_categories"]
        # The release had no heads for opinions and sentences, so those results derive from the aspects.
        linked = {opinion["start_char"] for aspect in record["aspects"] for opinion in aspect["opinions"]}
        assert [opinion.start_char for opinion in doc._.opinions] == sorted(linked)
        assert all(opinion.polarity == opinion.aspects[0].polarity for opinion in doc._.opinions)
        signs = {aspect["polarity"] for aspect in record["aspects"]} - {"neutral"}
        assert doc._.sentiment.polarity == ("conflict" if len(signs) > 1 else next(iter(signs), "neutral"))
        assert doc._.sentiment.sentences == ()


def test_a_stored_docbin_opens_whole():
    absa_spacy.register_extensions()
    docs = DocBin().from_disk(RELEASE_DIRECTORY / "docs.spacy").get_docs(spacy.blank("en").vocab)
    assert_matches_release(docs, "docs.spacy", tolerance=0)


# The int8 kernels differ between processors.
@pytest.mark.parametrize(
    ("name", "tolerance"), [("exported", 0.02), ("tagger", 0.002), ("span_extractor", 0.002)]
)
def test_a_stored_pipeline_keeps_its_settings_and_predictions(name, tolerance, tmp_path):
    nlp = spacy.load(RELEASE_DIRECTORY / name)
    pipe = absa_spacy.find_pipe(nlp)
    assert (pipe.threshold, pipe.categories[1], pipe.spans_key) == (0.25, ("power", "battery"), "aspects")
    texts = [record["text"] for record in EXPECTED[name]]
    assert_matches_release(nlp.pipe(texts), name, tolerance)
    nlp.to_disk(tmp_path)
    assert_matches_release(spacy.load(tmp_path).pipe(texts), name, tolerance)


@pytest.mark.parametrize(("name", "spans_key"), [("tagger", "terms"), ("span_extractor", "aspects")])
def test_a_stored_pytorch_pipeline_resumes_training(name, spans_key):
    nlp = spacy.load(RELEASE_DIRECTORY / name, config={"components.absa.spans_key": spans_key})
    text = "The screen is great."
    reference = nlp.make_doc(text)
    reference.spans[spans_key] = [reference.char_span(4, 10, "negative")]
    assert [aspect.polarity for aspect in nlp(text)._.aspects] == ["positive"]
    optimizer = nlp.resume_training()
    optimizer.learn_rate = 0.003
    for _ in range(30):
        nlp.update([Example(nlp.make_doc(text), reference)], sgd=optimizer)
    assert [aspect.polarity for aspect in nlp(text)._.aspects] == ["negative"]
