import copy
from fnmatch import fnmatch

import numpy as np
import pytest
import spacy
import tiny
from typer.testing import CliRunner

from absa_spacy import AbsaError
from absa_spacy.cli import app
from absa_spacy.data.docbins import save_docs
from absa_spacy.training.export import convert_to_pytorch, export_tagger

TEXTS = [tiny.parse_record(sentence).text for sentence in tiny.SENTENCES]


def assert_same_predictions(first, second, texts):
    for one, other in zip(first.pipe(texts), second.pipe(texts), strict=True):
        for a, b in zip(one._.aspects, other._.aspects, strict=True):
            assert a.to_dict() == b.to_dict() | {"confidence": pytest.approx(b.confidence, abs=0.06)}
        assert [c.name for c in one._.aspect_categories] == [c.name for c in other._.aspect_categories]


def test_the_exported_pipe_agrees_with_pytorch(tagger):
    pipe = tagger.get_pipe("absa")
    pipe.categories = ["price", "looks", "power"]
    assert_same_predictions(tagger, export_tagger(pipe), TEXTS)
    pipe.categories = None


def test_roberta_exports(tmp_path):
    nlp = tiny.train_pipeline(
        tiny.make_pipeline("absa_tagger", tiny.make_backbone(tmp_path / "b", "roberta")), 80, long=False
    )
    assert nlp(TEXTS[0])._.aspects
    assert_same_predictions(nlp, export_tagger(nlp.get_pipe("absa")), TEXTS)


def test_the_shipped_weights_load_back_into_pytorch(shipped):
    restored = convert_to_pytorch(shipped.get_pipe("absa"))
    assert_same_predictions(shipped, restored, TEXTS[:6])
    original, again = (
        nlp.get_pipe("absa").model.weights.tensors
        for nlp in (shipped, export_tagger(restored.get_pipe("absa")))
    )
    # Centring moves the encoder's biases.
    unshifted_names = [name for name in original if not fnmatch(name, "encoder.*.bias")]
    assert all(np.allclose(original[name], again[name], rtol=1e-5) for name in unshifted_names)


def test_a_large_constant_feature_costs_the_export_no_precision(tagger):
    shifted = copy.deepcopy(tagger)
    encoder, offset = shifted.get_pipe("absa").model.network.encoder, 300
    attention = encoder.encoder.layer[0].attention
    encoder.embeddings.LayerNorm.bias.data[0] += offset
    attention.output.dense.bias.data[0] -= offset
    for layer in (attention.self.query, attention.self.key, attention.self.value):
        layer.bias.data -= offset * layer.weight.data[:, 0]
    assert_same_predictions(tagger, export_tagger(shifted.get_pipe("absa")), TEXTS)
    assert encoder.embeddings.LayerNorm.bias[0] > offset - 1


def test_what_cannot_be_exported_says_why(backbone, span_extractor, shipped):
    with_lstm = tiny.train_pipeline(tiny.make_pipeline("absa_tagger", backbone, lstm=True), 0)
    for nlp, message in [
        (with_lstm, "off: lstm"),
        (span_extractor, "Only absa_tagger"),
        (shipped, "already"),
    ]:
        with pytest.raises(AbsaError, match=message):
            export_tagger(nlp.get_pipe("absa"))


def test_the_command_scores_before_and_after(tagger, tmp_path):
    tagger.to_disk(tmp_path / "trained")
    save_docs(tiny.make_gold_docs(), tmp_path / "dev.spacy")
    arguments = ["export", f"{tmp_path}/trained", "-o", f"{tmp_path}/int8", "--data", f"{tmp_path}/dev.spacy"]
    assert "e2e_f1 100.0 100.0" in " ".join(CliRunner().invoke(app, arguments).output.split())
    assert tiny.get_term_polarities(spacy.load(tmp_path / "int8")(TEXTS[1])) == [("screen", "positive")]
    assert "exists already" in str(CliRunner().invoke(app, arguments).exception)
