"""Requests that are queued together."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from absa_spacy import AbsaError
from absa_spacy.pipeline.categories.names import Category
from absa_spacy.server import batcher as batcher_module
from absa_spacy.server.batcher import PipelineError, RequestBatcher, RequestSettings

DEFAULTS = RequestSettings()
# Of one length in wordpieces, so that they can share a pass of the encoder.
TEXTS = ["The pizza was delicious.", "The waiter was rude.", "The price was awful.", "The music was great."]


def submit_together(nlp, gate, jobs, before_release=lambda futures: None):
    """Queue `jobs` while the batcher is blocked, and return their futures when all are done."""
    with RequestBatcher(nlp) as batcher:
        batcher.submit_texts(["block"], DEFAULTS)
        assert gate.is_blocked.wait(timeout=60)
        futures = [batcher.submit_texts(*job) for job in jobs]
        before_release(futures)
        gate.release.set()
    return futures


@pytest.mark.parametrize("has_own_settings", [False, True])
def test_queued_requests_share_an_encoder_pass(served_nlp, gate, has_own_settings, monkeypatch):
    all_settings = [DEFAULTS] * len(TEXTS)
    if has_own_settings:
        all_settings = [RequestSettings((Category(name),)) for name in ("food", "service", "price")]
        all_settings.append(RequestSettings(scope="features", threshold=0.1))
    jobs = [([text], settings) for text, settings in zip(TEXTS, all_settings, strict=True)]
    with RequestBatcher(served_nlp) as batcher:
        expected = [batcher.submit_texts(*job).result() for job in jobs]
    model, batches = served_nlp.get_pipe("absa").model, []
    run_encoder = model._run_encoder
    monkeypatch.setattr(model, "_run_encoder", lambda rows: batches.append(rows) or run_encoder(rows))
    assert [future.result() for future in submit_together(served_nlp, gate, jobs)] == expected
    sentence_length = len(model.wordpieces.encode(TEXTS[0])) + 2
    assert [len(rows) for rows in batches if len(rows[0]) == sentence_length] == [len(TEXTS)]
    names = [category["name"] for (record,) in expected for category in record["categories"]]
    assert names == (["food", "service", "price"] if has_own_settings else [])


@pytest.mark.parametrize("failing_text", ["raise", "panic"])
def test_a_failing_request_does_not_fail_the_others_in_its_batch(served_nlp, gate, failing_text):
    too_long = RequestSettings((Category("food " * 300),))
    jobs = [(TEXTS[:1], DEFAULTS), ([failing_text], DEFAULTS), (TEXTS[:1], too_long), (TEXTS[1:2], DEFAULTS)]
    first, failing, rejected, last = submit_together(served_nlp, gate, jobs)
    assert isinstance(failing.exception(timeout=0), PipelineError) and isinstance(
        rejected.exception(), AbsaError
    )
    assert [future.result()[0]["aspects"][0]["text"] for future in (first, last)] == ["pizza", "waiter"]


def test_the_states_of_a_large_batch_are_not_prefetched(served_nlp, gate, monkeypatch):
    monkeypatch.setattr(batcher_module, "_MAX_PREFETCH_CHARS", len(TEXTS[0]))
    calls = []
    monkeypatch.setattr(served_nlp.get_pipe("absa").model, "prefetch_states", calls.append)
    jobs = [(TEXTS[:1], DEFAULTS), (TEXTS[1:2], RequestSettings(scope="features"))]
    assert all(future.result()[0]["aspects"] for future in submit_together(served_nlp, gate, jobs))
    assert calls == []


def test_a_cancelled_request_is_skipped(served_nlp, gate):
    jobs = [([text], DEFAULTS) for text in TEXTS[:2]]
    _, other = submit_together(served_nlp, gate, jobs, lambda futures: futures[0].cancel())
    assert other.result()[0]["text"] == TEXTS[1]
    assert gate.texts == ["block", TEXTS[1]]


def test_new_words_and_categories_are_not_retained(served_nlp, monkeypatch):
    monkeypatch.setattr(batcher_module, "_WARM_UP_CHARS", 0)
    string_count = len(served_nlp.vocab.strings)
    with RequestBatcher(served_nlp) as batcher:
        for index in range(20):
            settings = RequestSettings((Category(f"food {index}"),))
            (record,) = batcher.submit_texts([f"The pizza at zq{index}x was delicious."], settings).result()
            assert record["aspects"]
    assert len(served_nlp.vocab.strings) == string_count


def test_a_lock_makes_memory_zones_safe_across_threads(served_nlp):
    """The recipe in docs/python.md."""
    lock = threading.Lock()

    def analyze_texts(texts):
        with lock, served_nlp.memory_zone():
            return [[aspect.to_dict() for aspect in doc._.aspects] for doc in served_nlp.pipe(texts)]

    requests = [[f"The pizza at qz{index}x was delicious."] for index in range(60)]
    string_count = len(served_nlp.vocab.strings)
    with ThreadPoolExecutor(8) as executor:
        results = list(executor.map(analyze_texts, requests))
    assert results == list(map(analyze_texts, requests)) and all(aspects for (aspects,) in results)
    assert len(served_nlp.vocab.strings) == string_count
