import numpy as np
import pytest
import spacy
import tiny
from spacy.training import Example

from absa_spacy import AbsaError
from absa_spacy.text.windows import make_windows

BLOCKS = {"lstm": True, "iia": True, "sam": True, "transformer": True, "gcn_layers": 2}
TEXT = "Great design, but the battery life is awful."


def train_iim(backbone, parser, steps, **block_options):
    nlp = tiny.make_pipeline("absa_tagger", backbone, parser, unified_tags=True, **BLOCKS | block_options)
    return tiny.train_pipeline(nlp, steps, long=False)


def compute_scores(nlp, doc):
    pipe = nlp.get_pipe("absa")
    ((_, decoder),) = pipe.start_decoders([doc], make_windows(doc.text, pipe.model.wordpieces))
    return decoder.scores.outputs["scores"]


def test_learns_and_reloads(backbone, parser, tmp_path):
    nlp = train_iim(backbone, parser, 80)
    nlp.to_disk(tmp_path)
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in tiny.make_gold_docs()]
    assert spacy.load(tmp_path).evaluate(examples)["e2e_f1"] == 1


def test_every_block_receives_gradient(backbone, parser):
    nlp = train_iim(backbone, parser, 0)
    pipe = nlp.get_pipe("absa")
    pipe.update([Example(nlp(doc.text, disable=["absa"]), doc) for doc in tiny.make_gold_docs()])
    weights = dict(pipe.model.network.blocks.named_parameters())
    assert {name.split(".")[0] for name in weights} == {"lstm", "iia", "sam", "transformer", "gcn"}
    assert [name for name, weight in weights.items() if not weight.grad.abs().sum() > 0] == []


@pytest.mark.parametrize("block", BLOCKS)
def test_each_block_can_be_disabled(backbone, parser, block):
    nlp = train_iim(backbone, parser, 1, **{block: type(BLOCKS[block])()})
    assert getattr(nlp.get_pipe("absa").model.network.blocks, block.removesuffix("_layers")) is None
    assert np.isfinite(compute_scores(nlp, nlp(TEXT))).all()


@pytest.mark.parametrize(
    ("attribute", "disabled_block"), [("head", {"gcn_layers": 0}), ("pos_", {"iia": False})]
)
@pytest.mark.parametrize("is_enabled", [True, False])
def test_the_parse_changes_the_scores(backbone, parser, attribute, disabled_block, is_enabled):
    nlp = train_iim(backbone, parser, 1, **({} if is_enabled else disabled_block))
    doc = nlp(TEXT)
    before = compute_scores(nlp, doc)
    setattr(doc[0], attribute, doc[7] if attribute == "head" else "NOUN")
    assert np.array_equal(compute_scores(nlp, doc), before) != is_enabled


def test_a_missing_parse_raises_an_error_with_a_remedy(backbone):
    with pytest.raises(AbsaError, match="spacy download en_core_web_sm"):
        tiny.train_pipeline(tiny.make_pipeline("absa_tagger", backbone, gcn_layers=2), 1)


def test_inconsistent_unified_tags_decode_to_one_polarity(backbone):
    """Columns are O, then B I E S of negative, then of positive."""
    nlp = tiny.train_pipeline(tiny.make_pipeline("absa_tagger", backbone, unified_tags=True), 0)
    pipe, doc = nlp.get_pipe("absa"), nlp.make_doc("battery life screen")
    ((_, decoder),) = pipe.start_decoders([doc], make_windows(doc.text, pipe.model.wordpieces))
    decoder.scores.outputs["scores"][:] = 0
    decoder.scores.outputs["scores"][0, [0, 1, 2], [1, 6, 3]] = 9  # B-negative I-positive E-negative
    terms = decoder.predict_windows(0.3)[0].terms
    assert [(term.start, term.end, term.polarity) for term in terms] == [(0, 19, "negative")]


def test_a_model_returns_the_labels_it_was_trained_on(backbone):
    sentences = ["The [screen|love|great|x] is great.", "The [battery|hate|awful|x] is awful."]
    nlp = tiny.train_pipeline(tiny.make_pipeline("absa_tagger", backbone), 40, sentences, long=False)
    assert tiny.get_term_polarities(nlp("The battery is awful.")) == [("battery", "hate")]
    with pytest.raises(AbsaError, match="not trained to find categories"):
        nlp.get_pipe("absa").categories = ["price"]
