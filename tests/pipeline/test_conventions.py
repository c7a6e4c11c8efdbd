"""The components follow spaCy's conventions for extensions, pickling, sentences, span keys and scorers."""

import multiprocessing
import pickle
import re
import subprocess
import sys
from functools import partial
from operator import attrgetter

import pytest
import spacy
from spacy import displacy
from spacy.tokens import Doc, DocBin
from spacy.tokens.underscore import Underscore
from spacy.training import Example

import absa_spacy
from absa_spacy import AbsaError

TEXT = "We went there on Jan. 5. Great design, but the battery life is awful."
SENTENCES = ["We went there on Jan. 5.", "Great design, but the battery life is awful."]
TERMS = [("design", "positive"), ("battery life", "negative")]
EXTENSIONS = ["aspects", "aspect_categories", "opinions", "sentiment"]


@pytest.fixture
def no_extensions(monkeypatch):
    monkeypatch.setattr(Underscore, "doc_extensions", {})


def list_terms(aspects):
    return [(aspect.text, aspect.polarity) for aspect in aspects]


def list_sentences(doc):
    return [sentence.text for sentence in doc.sents]


def test_an_unrelated_pipeline_gets_no_extension_and_no_heavy_import():
    code = """
import sys, spacy
from spacy.tokens import Doc
Doc.set_extension("aspects", default="mine")
assert spacy.blank("en")("Hello")._.aspects == "mine"
Doc.set_extension("aspect_categories", default=None)
assert not spacy.registry.displacy_colors.get_all()
print(*sys.modules)
"""
    # Thinc imports torch wherever it is installed, so imports are traced to the importing module.
    trace = """
import builtins
builtin_import, imported = builtins.__import__, set()
def trace_import(name, globals=None, *args, **kwargs):
    if (globals or {}).get("__name__", "").startswith("absa_spacy"):
        imported.add(name.partition(".")[0])
    return builtin_import(name, globals, *args, **kwargs)
builtins.__import__ = trace_import
"""
    command = [sys.executable, "-c", f"{trace}{code}print(*imported)"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    modules, imported_by_absa = (set(line.split()) for line in output.splitlines())
    assert "absa_spacy.pipeline.factories" in modules
    assert not modules & {"absa_spacy.data", "absa_spacy.training", "absa_spacy.ml.networks", "ctranslate2"}
    assert "spacy" in imported_by_absa
    assert not imported_by_absa & {"torch", "transformers", "spacy_transformers"}


@pytest.mark.usefixtures("no_extensions")
def test_stored_docs_are_read_after_registering_on_request(shipped):
    data = DocBin(docs=[shipped(TEXT)]).to_bytes()
    (doc,) = DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab)
    assert not any(map(Doc.has_extension, EXTENSIONS))
    assert list_terms(absa_spacy.get_aspects(doc)) == TERMS
    absa_spacy.register_extensions()
    assert list_terms(doc._.aspects) == TERMS


@pytest.mark.usefixtures("no_extensions")
@pytest.mark.parametrize("name", EXTENSIONS)
def test_a_users_extension_is_never_replaced(name, caplog):
    Doc.set_extension(name, default="mine")
    doc = spacy.load("en_absa")(TEXT)
    assert doc._.get(name) == "mine"
    assert all(doc._.get(x) == getattr(absa_spacy, f"get_{x}")(doc) for x in EXTENSIONS if x != name)
    assert list_terms(absa_spacy.get_aspects(doc)) == TERMS
    (message,) = caplog.messages
    assert f"absa_spacy.get_{name}(doc)" in message


def test_registering_again_logs_nothing(shipped, caplog):
    absa_spacy.register_extensions()
    assert caplog.messages == []


def test_an_assigned_value_is_returned_for_that_doc_only(shipped):
    doc = shipped.make_doc(TEXT)
    doc._.sentiment = 0.7  # as by a component that registers the name only `if not Doc.has_extension(...)`
    assert shipped(doc)._.sentiment == 0.7
    assert absa_spacy.get_sentiment(doc).polarity == shipped(TEXT)._.sentiment.polarity == "conflict"


@pytest.mark.usefixtures("no_extensions")
def test_unpickling_registers_the_extensions(shipped):
    assert list_terms(pickle.loads(pickle.dumps(shipped))(TEXT)._.aspects) == TERMS


def test_a_pipeline_and_its_results_cross_a_process_pool(shipped):
    class Task:
        """Unpickles as `shipped(TEXT)._.aspects`, so that the worker needs no function of this module."""

        def __reduce__(self):
            return partial(shipped, TEXT), ()

    with multiprocessing.get_context("spawn").Pool(1) as pool:
        aspects = pool.apply_async(attrgetter("_.aspects"), [Task()]).get(timeout=300)
    assert list_terms(aspects) == TERMS
    assert aspects[0].span.sent.text == SENTENCES[1]


def test_find_pipe_selects_by_class_and_not_by_name():
    host = spacy.blank("en")
    host.add_pipe("sentencizer", name="absa")
    with pytest.raises(AbsaError, match="no component that finds aspects"):
        absa_spacy.find_pipe(host)
    component = host.add_pipe("absa", name="reviews", source=spacy.load("en_absa"))
    assert absa_spacy.find_pipe(host) is component


def test_the_factories_list_what_they_assign(shipped):
    for factory in ("absa_tagger", "absa_span_extractor"):
        assert set(shipped.get_factory_meta(factory).assigns) == {
            "doc.spans",
            *(f"doc._.{x}" for x in EXTENSIONS),
        }


def test_en_absa_sets_sentence_boundaries(shipped):
    doc = shipped(TEXT)
    assert list_sentences(doc) == SENTENCES
    assert doc._.aspects[0].span.sent.text == SENTENCES[1]
    texts = ["", " ", "Good", "No full stop", "  Good.<br>Bad."]
    assert [len(list(doc.sents)) for doc in shipped.pipe(texts)] == [0, 1, 1, 1, 2]


def test_existing_sentence_boundaries_are_kept(shipped):
    doc = shipped.make_doc(TEXT)
    doc[2].is_sent_start = True
    assert [sentence.start for sentence in shipped(doc).sents] == [0, 2]


@pytest.mark.parametrize("is_host", [True, False])
def test_a_later_sentence_component_decides_the_boundaries(shipped, is_host):
    nlp = spacy.blank("en") if is_host else spacy.load("en_absa")
    if is_host:
        nlp.add_pipe("absa", source=shipped)
    nlp.add_pipe("sentencizer", config={"punct_chars": [","]})
    assert list_sentences(nlp(TEXT))[1:] == ["but the battery life is awful."]


def test_a_host_that_shares_its_vocab_gets_no_sentence_boundaries():
    host = spacy.blank("en")
    host.add_pipe("absa", source=spacy.load("en_absa", vocab=host.vocab))
    assert not host(TEXT).has_annotation("SENT_START")


def test_a_saved_host_gets_no_sentence_boundaries(shipped):
    host = spacy.blank("en")
    host.add_pipe("absa", source=shipped)
    restored = spacy.util.load_model_from_config(host.config).from_bytes(host.to_bytes())
    assert not restored(TEXT).has_annotation("SENT_START")


def test_spans_key_leaves_the_default_group_to_the_user(tmp_path):
    spacy.load("en_absa", config={"components.absa.spans_key": "sc"}).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    doc = nlp.make_doc(TEXT)
    doc.spans["aspects"] = [doc[:2]]
    nlp(doc)
    assert [span.text for span in doc.spans["aspects"]] == ["We went"]
    assert [(span.text, span.label_) for span in doc.spans["sc"]] == list_terms(doc._.aspects) == TERMS


def test_two_components_keep_separate_results(shipped):
    nlp = spacy.load(
        "en_absa", config={"components.absa.spans_key": "strict", "components.absa.threshold": 1}
    )
    doc = shipped(nlp(TEXT))
    assert list_terms(doc._.aspects) == TERMS
    assert absa_spacy.get_aspects(doc, "strict") == []


@pytest.mark.parametrize("spans_key", ["", "aspect_details", "aspect_details:sc", 3])
def test_an_invalid_spans_key_is_refused(shipped, spans_key):
    with pytest.raises(AbsaError, match="spans_key"):
        shipped.get_pipe("absa").spans_key = spans_key


@pytest.mark.parametrize("gold_key", ["aspects", "terms"])
def test_the_scorer_reads_spans_key_and_leaves_another_components_scores(gold_key):
    nlp = spacy.load("en_absa", config={"components.absa.spans_key": "terms"})
    nlp.add_pipe("span_ruler", config={"spans_key": "sc"}).add_patterns([{"label": "X", "pattern": "went"}])
    reference = nlp.make_doc(TEXT)
    reference.spans[gold_key] = [reference.char_span(31, 37, "positive")]
    example = Example(nlp(TEXT), reference)
    scores = nlp.get_pipe("absa").score([example])
    assert (scores["spans_terms_p"], scores["spans_terms_r"], scores["e2e_p"]) == (0.5, 1, 0.5)
    assert scores["spans_terms_per_type"] == {"positive": {"p": 1, "r": 1, "f": 1}}
    assert "spans_sc_f" not in scores


def test_a_custom_scorer_replaces_the_default():
    def count_spans(examples, spans_key, **_):
        return {"span_count": sum(len(example.predicted.spans[spans_key]) for example in examples)}

    spacy.registry.scorers.register("test.SpanCounter.v1", func=lambda: count_spans)
    nlp = spacy.load("en_absa", config={"components.absa.scorer": {"@scorers": "test.SpanCounter.v1"}})
    scores = nlp.evaluate([Example(nlp.make_doc(TEXT), nlp.make_doc(TEXT))])
    assert scores["span_count"] == 2
    assert "e2e_f1" not in scores


def test_displacy_gives_each_polarity_its_own_color(shipped):
    html = displacy.render(shipped(TEXT), style="span", options={"spans_key": "aspects"})
    colors = {label: color for color, label in re.findall(r"background: (#\w+)[^>]*>\s*(\w+)", html)}
    assert colors.keys() == {"positive", "negative"}
    assert len({*colors.values(), "#ddd"}) == 3
