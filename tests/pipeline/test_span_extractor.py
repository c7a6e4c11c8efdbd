from itertools import pairwise

import pytest
import tiny
import torch
from spacy.training import Example

from absa_spacy import AbsaError
from absa_spacy.pipeline.categories.names import Category
from absa_spacy.pipeline.gold import make_gold_windows
from absa_spacy.pipeline.span_extractor.inputs import EncoderInput, build_input_arrays
from absa_spacy.pipeline.span_extractor.targets import generate_masked_instances, list_term_targets
from absa_spacy.text.windows import make_windows

TEXT = "Great design, but the battery life is awful."


def test_training_rows_are_table_1_with_every_prefix(span_extractor):
    wordpieces = span_extractor.get_pipe("absa").model.wordpieces
    (gold,) = make_gold_windows(tiny.make_gold_docs()[6], wordpieces, 0)
    row = EncoderInput(gold.window, wordpieces.encode("product").ids)
    rendered = []
    for instance in generate_masked_instances(
        row, list_term_targets(gold, gold.labels.terms), True, has_loop=True
    ):
        pieces = [
            wordpieces.tokenizer.id_to_token(i)
            for i in build_input_arrays([instance.row], wordpieces)["ids"][0]
        ]
        assert pieces[:6] == ["[CLS]", "product", "[SEP]", "pros", ":", "great"]
        rendered.append(
            (" ".join(pieces[6:]), [pieces[row.get_piece_range(words)[0]] for words, _ in instance.targets])
        )
    assert rendered == [
        ("screen keyboard speakers [SEP]", ["screen"]),
        ("[MASK] keyboard speakers [SEP]", ["keyboard"]),
        ("[MASK] [MASK] speakers [SEP]", ["speakers"]),
        ("[MASK] [MASK] [MASK] [SEP]", []),
        ("screen [MASK] [MASK] [SEP]", ["screen"]),
        ("[MASK] keyboard [MASK] [SEP]", ["keyboard"]),
    ]


def test_the_loop_takes_one_pass_more_than_there_are_aspects(span_extractor):
    pipe = span_extractor.get_pipe("absa")
    windows = make_windows(f"{TEXT} We went there on a Monday.", pipe.model.wordpieces)
    assert [each.pass_count for each in pipe.extract_spans(windows, "product")] == [3, 1]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("loop", [True, False])
def test_random_weights_end_with_disjoint_spans_in_the_text(backbone, seed, loop):
    nlp = tiny.train_pipeline(tiny.make_pipeline("absa_span_extractor", backbone, loop=loop), 0)
    torch.manual_seed(seed)
    torch.nn.init.normal_(nlp.get_pipe("absa").model.network.boundary.weight)
    text = TEXT + tiny.FILLER * 40
    aspects = nlp(text)._.aspects
    assert all(a.end_char <= b.start_char for a, b in pairwise(aspects))
    assert all(a.text and a.text == text[a.start_char : a.end_char] for a in aspects)


@pytest.mark.parametrize("switch", ["loop", "cross_attention"])
def test_the_ablations_learn(backbone, switch):
    nlp = tiny.train_pipeline(
        tiny.make_pipeline("absa_span_extractor", backbone, **{switch: False}), 120, long=False
    )
    pipe = nlp.get_pipe("absa")
    assert tiny.get_term_polarities(nlp(TEXT)) == [("design", "positive"), ("battery life", "negative")]
    assert (pipe.model.network.cross_attention is None) == (switch == "cross_attention")
    assert pipe.extract_spans(make_windows(TEXT, pipe.model.wordpieces), "product")[0].pass_count == (
        1 if switch == "loop" else 3
    )


def test_entailment_tells_the_entity_from_another(span_extractor):
    pipe = span_extractor.get_pipe("absa")
    windows = make_windows(TEXT, pipe.model.wordpieces)
    assert (
        pipe.extract_spans(windows, "product")[0].entailment
        > 0.5
        > pipe.extract_spans(windows, "weather")[0].entailment
    )


def test_classifies_a_given_category_even_where_none_is_entailed(span_extractor):
    review = "The battery is awful. The screen is great. The battery is great."
    power, looks, food = span_extractor.get_pipe("absa").classify_categories(
        [(review, Category(n)) for n in ("power", "looks", "food")]
    )
    assert (power, looks) == ("conflict", "positive")
    assert food in ("positive", "negative")


def test_a_task_that_the_data_lacks_is_refused(backbone):
    nlp = tiny.make_pipeline("absa_span_extractor", backbone, tasks=["categories"])
    doc = nlp.make_doc(TEXT)
    doc.spans["aspects"] = [doc.char_span(6, 12, "positive")]
    with pytest.raises(AbsaError, match="no categories"):
        nlp.initialize(lambda: [Example(nlp.make_doc(TEXT), doc)])


@pytest.mark.parametrize("kind", ["cased", "uncased", "roberta"])
@pytest.mark.parametrize("factory", ["absa_tagger", "absa_span_extractor"])
def test_each_kind_of_backbone(tmp_path, kind, factory):
    nlp = tiny.train_pipeline(
        tiny.make_pipeline(factory, tiny.make_backbone(tmp_path / kind, kind)),
        80,
        tiny.SENTENCES[:3],
        long=False,
    )
    wordpieces = nlp.get_pipe("absa").model.wordpieces
    assert wordpieces.encode("Great").tokens == [
        {"cased": "Great", "uncased": "great", "roberta": "ĠGreat"}[kind]
    ]
    assert tiny.get_term_polarities(nlp(TEXT)) == [("design", "positive"), ("battery life", "negative")]
