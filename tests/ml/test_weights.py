"""The exported model file: both formats load, and damage raises AbsaError."""

import json
import shutil

import numpy as np
import pytest
import safetensors.numpy
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models

from absa_spacy import AbsaError
from absa_spacy.ml.backends.weights import FORMAT_VERSION, Weights
from absa_spacy.text.wordpieces import Wordpieces

REMEDY = r"model file is damaged: .*Install or copy the pipeline again"
SMALL_WEIGHTS = Weights.quantize(
    {
        "encoder.embeddings.word_embeddings.weight": np.array([[0, 0], [1, -2], [3, 1]], np.float32),
        "head.bias": np.array([0.5, -0.5], np.float32),
    },
    {"model_type": "bert", "absa": {}},
    Wordpieces(Tokenizer(models.WordPiece({"[UNK]": 0, "a": 1, "b": 2})), 0, 0, 0, 0),
)


def serialize_without_checksum(weights, format_version=1):
    """With `format_version` 1, the file that release 0.1.0 wrote."""
    wordpieces = vars(weights.wordpieces) | {"tokenizer": weights.wordpieces.tokenizer.to_str()}
    description = json.dumps({"format": format_version, "config": weights.config, "wordpieces": wordpieces})
    return safetensors.numpy.save(
        weights.tensors | {"description": np.frombuffer(description.encode(), np.uint8)}
    )


def assert_weights_equal(actual, expected):
    np.testing.assert_equal(actual.tensors, expected.tensors)
    assert actual.config == expected.config
    assert actual.wordpieces.tokenizer.to_str() == expected.wordpieces.tokenizer.to_str()


@pytest.mark.parametrize("serialize", [Weights.to_bytes, serialize_without_checksum])
def test_both_formats_load_unchanged(serialize):
    assert_weights_equal(Weights.from_bytes(serialize(SMALL_WEIGHTS)), SMALL_WEIGHTS)


@pytest.mark.parametrize("serialize", [Weights.to_bytes, serialize_without_checksum])
def test_a_pipeline_with_zeroed_weights_does_not_load(serialize, shipped, tmp_path):
    shutil.copytree(shipped.path, tmp_path / "pipeline")
    data = bytearray(serialize(shipped.get_pipe("absa").model.weights))
    data[len(data) // 3 : len(data) // 3 + 6_000_000] = bytes(6_000_000)
    (tmp_path / "pipeline/absa/model").write_bytes(data)
    with pytest.raises(AbsaError, match=REMEDY):
        spacy.load(tmp_path / "pipeline")


@settings(max_examples=300)
@given(st.data())
def test_a_changed_byte_is_detected_or_has_no_effect(data):
    content = bytearray(SMALL_WEIGHTS.to_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    try:
        loaded = Weights.from_bytes(bytes(content))
    except AbsaError as error:
        assert "Install or copy the pipeline again" in str(error)
    else:  # the header's padding may be any whitespace
        assert_weights_equal(loaded, SMALL_WEIGHTS)


@pytest.mark.parametrize("length", [0, 7, 100, -1])
def test_a_truncated_file_is_detected(length):
    with pytest.raises(AbsaError, match=REMEDY):
        Weights.from_bytes(SMALL_WEIGHTS.to_bytes()[:length])


@pytest.mark.parametrize(
    ("original", "replacement"),
    [
        (b'{"format"', b'\xff"format"'),
        (b'"config"', b'"confiX"'),
        (b'"description"', b'"descriptioX"'),
        (b"WordPiece", b"WordPiecX"),
        (b'"mask"', b'"masX"'),
    ],
)
def test_a_damaged_description_or_tokenizer_in_format_1_is_detected(original, replacement):
    with pytest.raises(AbsaError, match=REMEDY):
        Weights.from_bytes(serialize_without_checksum(SMALL_WEIGHTS).replace(original, replacement))


def test_the_current_format_requires_a_checksum():
    with pytest.raises(AbsaError, match="checksum is missing"):
        Weights.from_bytes(serialize_without_checksum(SMALL_WEIGHTS, FORMAT_VERSION))


def test_a_later_format_asks_for_an_upgrade():
    with pytest.raises(AbsaError, match="Upgrade en-absa"):
        Weights.from_bytes(serialize_without_checksum(SMALL_WEIGHTS, FORMAT_VERSION + 1))
