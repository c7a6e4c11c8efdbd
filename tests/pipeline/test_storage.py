"""Any Annotation that is written to a Doc gives the same results after each of spaCy's round trips."""

import copy
import json
import pickle

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

import absa_spacy
from absa_spacy import storage
from absa_spacy.core.annotation import (
    POLARITIES,
    Annotation,
    CategoryMention,
    OpinionLabel,
    SentenceLabel,
    Term,
)

VOCAB = spacy.blank("en").vocab
WORDS = ["food(service", "was", "not", "good", "😀", "İt", "battery", "life", "!"]
EXTENSIONS = ["aspects", "aspect_categories", "opinions", "sentiment"]
ROUND_TRIPS = {
    "DocBin": lambda doc: next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(Vocab())),
    "bytes": lambda doc: Doc(Vocab()).from_bytes(doc.to_bytes()),
    "json": lambda doc: Doc(Vocab()).from_json(json.loads(json.dumps(doc.to_json()))),
    "json_underscore": lambda doc: Doc(VOCAB).from_json(json.loads(json.dumps(doc.to_json(EXTENSIONS)))),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "copy": lambda doc: doc.copy(),
    "from_docs": lambda doc: Doc.from_docs([doc]),
}

polarities = st.sampled_from(POLARITIES)
probabilities = st.integers(0, 100).map(lambda percent: percent / 100)
category_names = st.sampled_from(["price", 'a "b", c', "Wi-Fi 📶"])
spans_keys = st.sampled_from(["aspects", "sc"])


@pytest.fixture(autouse=True, scope="module")
def extensions():
    absa_spacy.register_extensions()


@st.composite
def annotated_docs(draw):
    """A Doc, and its Annotation. Spans start and end inside tokens too."""
    words = draw(st.lists(st.sampled_from(WORDS), min_size=3, max_size=10))
    doc = Doc(VOCAB, words=words, spaces=[True] * len(words))
    characters = st.sampled_from([index for index, character in enumerate(doc.text) if character != " "])
    offsets = st.tuples(characters, characters).map(lambda pair: (min(pair), max(pair) + 1))

    def draw_spans(label_class, *fields):
        spans = sorted(draw(st.lists(offsets, max_size=3, unique=True)))
        return [label_class(*span, *draw(st.tuples(*fields))) for span in spans]

    category = st.none() | category_names
    opinions = draw_spans(OpinionLabel, polarities, probabilities, category)
    links = st.lists(
        st.sampled_from([x.offsets for x in opinions]) if opinions else offsets, unique=True, max_size=2
    )
    annotation = Annotation(
        draw_spans(Term, polarities, probabilities, links, category, st.booleans()),
        draw_spans(CategoryMention, category_names, polarities, probabilities, st.booleans()) or None,
        opinions or None,
        draw_spans(SentenceLabel, polarities, probabilities, probabilities) or None,
    )
    storage.write(doc, annotation, draw(spans_keys))
    return doc, annotation


def get_results(doc):
    return [doc._.get(name) for name in EXTENSIONS]


def retokenize(doc, data):
    """Merge a range of tokens, then split a token, so that the number of tokens may be unchanged."""
    start = data.draw(st.integers(0, len(doc) - 1))
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start : data.draw(st.integers(start + 1, len(doc)))])
    token = data.draw(st.sampled_from(list(doc)))
    if len(token) > 1 and " " not in token.text:
        with doc.retokenize() as retokenizer:
            retokenizer.split(token, [token.text[0], token.text[1:]], heads=[(token, 0), (token, 0)])


def assert_spans_cover_terms(doc):
    spans = doc.spans[storage.find_spans_key(doc)]
    for span, aspect in zip(spans, doc._.aspects, strict=True):
        assert span.text == doc.text[span.start_char : span.end_char]
        assert span.start_char <= aspect.start_char < aspect.end_char <= span.end_char
        assert span.label_ == aspect.polarity


@settings(max_examples=20)
@given(annotated_docs())
def test_results_survive_each_round_trip(annotated_doc):
    doc, annotation = annotated_doc
    for name, round_trip in ROUND_TRIPS.items():
        restored = round_trip(doc)
        assert storage.read(restored) == annotation, name
        assert get_results(restored) == get_results(doc), name
        assert [x.span.text for x in restored._.aspects] == [x.span.text for x in doc._.aspects], name


@given(annotated_docs())
def test_offsets_shift_when_docs_are_concatenated(annotated_doc):
    doc, _ = annotated_doc
    joined = Doc.from_docs([Doc(VOCAB, words=["Hello"]), doc])

    def shift_offsets(items):
        return {
            key: value - len("Hello ") if key.endswith("_char") else value for key, value in items.items()
        }

    assert json.loads(json.dumps(get_results(joined)), object_hook=shift_offsets) == get_results(doc)


@pytest.mark.parametrize("name", ROUND_TRIPS)
@settings(max_examples=20)
@given(annotated_docs(), st.data())
def test_results_and_span_groups_survive_retokenization(name, annotated_doc, data):
    doc, annotation = annotated_doc
    retokenize(doc, data)
    assert storage.read(doc) == annotation
    restored = ROUND_TRIPS[name](doc)
    assert storage.read(restored) == storage.read(doc) == annotation
    assert_spans_cover_terms(restored)
    retokenize(doc, data)
    assert_spans_cover_terms(doc)
    assert storage.read(doc) == annotation


@given(annotated_docs(), st.data())
def test_a_deserialized_doc_is_realigned_on_request(annotated_doc, data):
    doc, annotation = annotated_doc
    doc = Doc(VOCAB).from_bytes(doc.to_bytes())
    retokenize(doc, data)
    assert storage.read(doc) == annotation
    absa_spacy.realign_spans(doc)
    assert_spans_cover_terms(doc)
    assert storage.read(ROUND_TRIPS["DocBin"](doc)) == annotation


@pytest.mark.parametrize("copy_results", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@settings(max_examples=15)
@given(annotated_docs())
def test_results_can_be_copied_and_pickled(copy_results, annotated_doc):
    def list_span_texts(results):
        aspects, categories, opinions, sentiment = results
        items = [*aspects, *opinions, *sentiment.sentences]
        items += [x for category in categories for x in category.mentions]
        items += [x for opinion in opinions for x in opinion.aspects]
        return [x.span.text for x in items] + [x.text for aspect in aspects for x in aspect.opinions]

    results = get_results(annotated_doc[0])
    copies = copy_results(copy_results(results))
    assert copies == results
    assert set(copies[0]) == set(results[0])
    assert list_span_texts(copies) == list_span_texts(results)


def make_doc():
    doc = Doc(VOCAB, words=["Lovely", "sound", "but", "they", "fall", "out"])
    terms = [Term(7, 12, "positive", 0.9, [(0, 6)], is_product=True)]
    opinions = [OpinionLabel(0, 6, "positive", 0.8), OpinionLabel(22, 30, "negative", 0.7, "fit")]
    storage.write(doc, Annotation(terms, None, opinions, [SentenceLabel(0, 30, "conflict", 0.9, 0.8)]))
    return doc


def test_opinions_and_sentiment_have_the_stored_values():
    doc = make_doc()
    (aspect,) = doc._.aspects
    assert aspect.is_product
    assert [(x.text, x.polarity, x.confidence, x.category, x.aspects) for x in doc._.opinions] == [
        ("Lovely", "positive", 0.8, None, (aspect,)),
        ("fall out", "negative", 0.7, "fit", ()),
    ]
    assert doc._.sentiment.to_dict() == {
        "polarity": "conflict",
        "sentences": [
            {"start_char": 0, "end_char": 30, "polarity": "conflict", "praise": 0.9, "complaint": 0.8}
        ],
    }


def test_pickled_results_contain_no_other_text():
    VOCAB["confidential"]
    assert b"confidential" in pickle.dumps(make_doc())
    assert b"confidential" not in pickle.dumps(make_doc()._.aspects)


def test_results_are_immutable():
    doc = make_doc()
    (aspect,) = doc._.aspects
    for name in ("polarity", "span", "new_attribute"):
        with pytest.raises(AttributeError):
            setattr(aspect, name, None)
    with pytest.raises(TypeError, match="immutable"):
        aspect["polarity"] = "negative"
    aspect.to_dict()["opinions"][0]["text"] = "changed"
    assert [aspect] == doc._.aspects


@pytest.mark.parametrize("index", [0, 1, -1])
def test_del_removes_the_term_at_that_index(index):
    doc = Doc(VOCAB, words=["lid", "fan", "key"])
    storage.write(doc, Annotation([Term(token.idx, token.idx + 3, "neutral") for token in doc]))
    expected = [aspect.text for aspect in doc._.aspects]
    del doc.spans["aspects"][index], expected[index]
    assert [aspect.text for aspect in doc._.aspects] == expected


def test_gold_offsets_may_be_numpy_integers():
    doc = Doc(VOCAB, words=["a", "noisy-cooling-fan-assembly"])
    storage.write_gold(doc, Annotation([Term(*np.array([16, 19]), "negative")]))
    assert [aspect.text for aspect in doc._.aspects] == ["fan"]


def test_results_follow_edits_of_the_span_group():
    doc = make_doc()
    assert len(doc._.aspects) == 1
    doc.spans["aspects"].append(doc.char_span(17, 21, "negative"))
    assert [(aspect.text, aspect.confidence) for aspect in doc._.aspects] == [("sound", 0.9), ("they", 1.0)]
    doc.spans["aspects"] = [doc.char_span(7, 12, "neutral")]
    assert [(aspect.polarity, aspect.confidence) for aspect in doc._.aspects] == [("neutral", 0.9)]
    with pytest.raises(IndexError):
        doc.spans[storage.DETAILS_KEY][100]
