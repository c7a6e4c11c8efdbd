"""Behaviour that the shipped model and both components, trained on a tiny backbone, have in common."""

import pickle
import socket
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from multiprocessing.reduction import ForkingPickler

import pytest
import spacy
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from spacy import displacy
from spacy.tokens import Doc, DocBin
from tiny import FILLER, SENTENCES, get_term_polarities, parse_record

from absa_spacy import AbsaError, storage

EXAMPLE = "Great design, but the battery life is awful."
EXPECTED_TERMS = [("design", "positive"), ("battery life", "negative")]
TEXTS = [parse_record(sentence).text for sentence in SENTENCES]
UNUSUAL_STRINGS = [
    "😀",
    "👍🏽",
    "\xa0",
    "“",
    "’s",
    "<b>",
    "<br />",
    "&amp;",
    "[MASK]",
    "[SEP]",
    "\n",
    "  ",
    "İ",
    "\u200b",
    "...",
]


def get_results(doc):
    return [
        item.to_dict()
        for item in (*doc._.aspects, *doc._.aspect_categories, *doc._.opinions, doc._.sentiment)
    ]


def test_finds_terms_and_polarities(nlp):
    doc = nlp(EXAMPLE)
    assert get_term_polarities(doc) == EXPECTED_TERMS
    assert [(span.text, span.label_) for span in doc.spans["aspects"]] == EXPECTED_TERMS
    with pytest.raises(AttributeError):
        doc._.aspects[0].polarity = "neutral"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.lists(st.sampled_from(UNUSUAL_STRINGS + TEXTS) | st.text(max_size=5), max_size=8).map("".join))
def test_offsets_index_the_original_text(nlp, text):
    doc = nlp(text)
    aspects = doc._.aspects
    assert doc.text == text
    assert all(text[a.start_char : a.end_char] == a.text == a.text.strip() != "" for a in aspects)
    assert all(a.end_char <= b.start_char for a, b in pairwise(aspects))


@pytest.mark.parametrize("prefix", UNUSUAL_STRINGS)
def test_offsets_after_unusual_characters(nlp, prefix):
    text = f"{prefix} We went there on a Monday. The screen is great."
    aspect = nlp(text)._.aspects[-1]
    assert (aspect.start_char, aspect.text, aspect.polarity) == (text.index("screen"), "screen", "positive")


def test_a_typed_mask_is_not_the_special_token(nlp):
    wordpieces = nlp.get_pipe("absa").model.wordpieces
    assert not {wordpieces.mask, wordpieces.sep} & set(wordpieces.encode("the [MASK] is [SEP] fine").ids)


def test_a_repeated_term_has_its_own_polarity_each_time(nlp):
    assert get_term_polarities(nlp(TEXTS[5])) == [("pizza", "positive"), ("pizza", "negative")]


def test_adjacent_terms_are_not_merged(nlp):
    assert [aspect.text for aspect in nlp(TEXTS[6])._.aspects] == ["screen", "keyboard", "speakers"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I love the price.The battery is awful.", [("price", "positive"), ("battery", "negative")]),
        (
            "The screen is great.<br />The battery is awful.",
            [("screen", "positive"), ("battery", "negative")],
        ),
        ("Great food(service was terrible)", [("food", "positive"), ("service", "negative")]),
    ],
)
def test_text_with_missing_spaces(nlp, text, expected):
    doc = nlp(text)
    assert get_term_polarities(doc) == expected
    assert all(aspect.span.text == aspect.text for aspect in doc._.aspects)


def test_a_span_widens_to_the_hosts_tokens(nlp):
    text = "Great food(service was terrible)"
    doc = nlp(Doc(nlp.vocab, words=text.split(), spaces=[True, True, True, False]))
    assert [(a.text, a.start_char, a.span.text) for a in doc._.aspects] == [
        ("food", 6, "food(service"),
        ("service", 11, "food(service"),
    ]


@pytest.mark.parametrize(
    "prefix", ["We went there on a Monday. " * 400, FILLER * 400, "!" * 3000 + " "], ids=len
)
def test_nothing_is_truncated(nlp, prefix):
    aspect = nlp(prefix + "The battery is awful.")._.aspects[-1]
    assert (aspect.text, aspect.polarity, aspect.start_char) == ("battery", "negative", len(prefix) + 4)


def test_a_long_text_keeps_all_its_aspects(nlp):
    assert get_term_polarities(nlp(f"{EXAMPLE} " * 300)) == EXPECTED_TERMS * 300


def test_text_past_max_length_is_refused(shipped):
    with pytest.raises(ValueError, match="max_length"):
        shipped("a" * (shipped.max_length + 1))


def test_aspects_do_not_depend_on_the_batch(nlp):
    texts = [*TEXTS, " ".join(TEXTS), "", *reversed(TEXTS)]
    assert [get_results(doc) for doc in nlp.pipe(texts)] == [get_results(nlp(text)) for text in texts]


def test_finished_batches_are_yielded_before_a_stream_error(nlp):
    def generate_texts():
        yield from [EXAMPLE] * 600
        raise OSError("The disk is unavailable.")

    docs = nlp.pipe(generate_texts(), batch_size=300)
    assert [get_term_polarities(next(docs)) for _ in range(600)] == [EXPECTED_TERMS] * 600
    with pytest.raises(OSError, match="disk"):
        next(docs)


def test_a_small_batch_is_returned_before_more_is_read(nlp):
    texts = iter(TEXTS)
    next(nlp.pipe(texts, batch_size=2))
    assert list(texts) == TEXTS[2:]


@pytest.mark.parametrize("text", ["", " ", "\n\t\xa0", "<br>", "\u200b"])
def test_empty_text_has_no_aspects(nlp, text):
    doc = nlp(text)
    assert doc._.aspects == doc._.aspect_categories == list(doc.spans["aspects"]) == []


@pytest.mark.parametrize(
    "round_trip",
    [
        lambda doc, vocab: next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(vocab)),
        lambda doc, vocab: Doc(vocab).from_bytes(doc.to_bytes()),
        lambda doc, vocab: Doc(vocab).from_json(doc.to_json()),
        lambda doc, vocab: pickle.loads(pickle.dumps(doc)),
        lambda doc, vocab: doc.copy(),
    ],
    ids=["DocBin", "bytes", "json", "pickle", "copy"],
)
def test_results_survive_storage(nlp, round_trip):
    nlp.get_pipe("absa").categories = ["price", "power", "looks"]
    doc = nlp(f"{EXAMPLE} It cost a fortune.")
    assert doc._.aspects and doc._.aspect_categories
    assert get_results(round_trip(doc, spacy.blank("en").vocab)) == get_results(doc)


def test_results_survive_from_docs(nlp):
    texts = [EXAMPLE, "The screen is great."]
    assert get_results(Doc.from_docs(list(nlp.pipe(texts)))) == get_results(nlp(" ".join(texts)))


@pytest.mark.parametrize("merged", [slice(0, 7), slice(0, 2)])
def test_results_survive_retokenization(nlp, merged):
    doc = nlp(f"We went there on a Monday. {EXAMPLE}")
    before = get_results(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[merged])
    assert get_results(doc) == before
    assert [aspect.span.text for aspect in doc._.aspects] == ["design", "battery life"]


def test_each_component_gives_the_same_results_in_two_processes(shipped, tagger, span_extractor, monkeypatch):
    """One pipeline has all three, because starting its workers takes most of the time."""
    host, sources = spacy.blank("en"), {"shipped": shipped, "tagger": tagger, "extractor": span_extractor}
    for name, source in sources.items():
        pipe = source.get_pipe("absa")
        monkeypatch.setattr(pipe, "name", pipe.name)  # `add_pipe` renames it
        monkeypatch.setitem(pipe.cfg, "spans_key", name)
        host.add_pipe("absa", name=name, source=source)

    def read_annotations(docs):
        return [storage.read(doc, name) for doc in docs for name in sources]

    expected = read_annotations(host.pipe(TEXTS))
    assert all(annotation.terms for annotation in expected[: len(sources)])
    assert read_annotations(host.pipe(TEXTS, n_process=2, batch_size=3)) == expected


def test_a_worker_receives_weights_by_value_and_not_as_file_descriptors(tagger):
    copied = pickle.loads(ForkingPickler.dumps(tagger))
    assert get_term_polarities(copied(EXAMPLE)) == EXPECTED_TERMS
    assert not any(weight.is_shared() for weight in copied.get_pipe("absa").model.network.parameters())


def test_threads_get_the_results_of_sequential_calls(nlp):
    with ThreadPoolExecutor(4) as pool:
        assert (
            list(pool.map(lambda text: get_results(nlp(text)), TEXTS * 4))
            == [get_results(nlp(t)) for t in TEXTS] * 4
        )


def test_a_memory_zone_frees_what_the_pipe_stored(nlp):
    nlp(EXAMPLE)
    strings = len(nlp.vocab.strings)
    with nlp.memory_zone():
        assert get_term_polarities(nlp("The screen is great. Zyzzyva."))[0] == ("screen", "positive")
    assert len(nlp.vocab.strings) == strings


def test_sourced_into_a_blank_pipeline(nlp):
    host = spacy.blank("en")
    host.add_pipe("absa", source=nlp)
    doc = host(EXAMPLE)
    assert get_term_polarities(doc) == EXPECTED_TERMS
    assert not doc.has_annotation("SENT_START")


@pytest.mark.filterwarnings("ignore:.*W113")
def test_the_host_keeps_its_tokens_sentences_and_entities(nlp, parser):
    def list_token_attributes(doc):
        return [(token.text, token.is_sent_start, token.ent_type_, token.head.i) for token in doc]

    text = f"We went to New York City on a Monday. {EXAMPLE}"
    parser.add_pipe("merge_entities")
    before = list_token_attributes(parser(text))
    parser.add_pipe("absa", source=nlp, before="merge_entities")
    doc = parser(text)
    assert list_token_attributes(doc) == before
    assert get_term_polarities(doc)[-2:] == EXPECTED_TERMS


def test_saving_and_loading_needs_no_network(nlp, tmp_path, monkeypatch):
    nlp.to_disk(tmp_path)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("tried to connect"))
    assert [get_results(doc) for doc in spacy.load(tmp_path).pipe(TEXTS)] == [
        get_results(nlp(t)) for t in TEXTS
    ]


def test_a_pipeline_survives_to_bytes(nlp):
    copy = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert get_results(copy(EXAMPLE)) == get_results(nlp(EXAMPLE))


def test_displacy_renders_the_aspects(nlp):
    page = displacy.render(nlp(EXAMPLE), style="span", options={"spans_key": "aspects"})
    assert page.count("positive") == page.count("negative") == 1


def test_classify_returns_an_aspect_for_each_span_in_order(nlp):
    first, second = nlp.make_doc(EXAMPLE), nlp.make_doc("We went there on a Monday. The screen is great.")
    aspects = nlp.get_pipe("absa").classify([first[5:7], second[8:9], first[1:2], first[5:7]])
    assert [(a.text, a.polarity) for a in aspects] == [
        EXPECTED_TERMS[1],
        ("screen", "positive"),
        EXPECTED_TERMS[0],
        EXPECTED_TERMS[1],
    ]
    assert aspects[1].span.doc is second
    assert "aspects" not in first.spans
    assert nlp.get_pipe("absa").classify([]) == []


def test_classify_takes_a_span_of_many_windows(nlp):
    doc = nlp.make_doc("The battery is awful. " * 40)
    assert [(a.start_char, a.end_char) for a in nlp.get_pipe("absa").classify([doc[:]])] == [
        (0, len(doc.text) - 1)
    ]


def test_classify_has_no_confidence_in_a_span_with_no_word(nlp):
    doc = nlp.make_doc("The screen is great. <br>   ")
    assert [a.confidence > 0 for a in nlp.get_pipe("absa").classify([doc[1:2], doc[5:]])] == [True, False]


def test_classify_refuses_invalid_input(nlp):
    with pytest.raises(AbsaError, match="empty"):
        nlp.get_pipe("absa").classify([nlp.make_doc("a b")[1:1]])
    with pytest.raises(AbsaError, match="takes Spans"):
        nlp.get_pipe("absa").classify(["battery"])
