import threading

import pytest
import spacy
from fastapi.testclient import TestClient

from absa_spacy.server.app import create_app


@pytest.fixture(scope="package")
def served_nlp():
    """A pipeline of its own, because a memory zone would invalidate the Docs of other tests."""
    return spacy.load("en_absa")


@pytest.fixture
def client(served_nlp):
    with TestClient(create_app(served_nlp)) as test_client:
        yield test_client


class TokenizerGate:
    """A tokenizer that blocks on "block" until `release` is set, and raises on "raise ..." or "panic"."""

    def __init__(self, tokenizer):
        self.tokenizer, self.texts = tokenizer, []
        self.is_blocked, self.release = threading.Event(), threading.Event()

    def __call__(self, text):
        self.texts.append(text)
        if text == "block":
            self.is_blocked.set()
            assert self.release.wait(timeout=120)
        if text == "panic":
            raise BaseException(text)  # as PyO3 reports a panic in a Rust library
        if text.startswith("raise"):
            raise RuntimeError(text)
        return self.tokenizer(text)


@pytest.fixture
def gate(served_nlp, monkeypatch):
    tokenizer_gate = TokenizerGate(served_nlp.tokenizer)
    monkeypatch.setattr(served_nlp, "tokenizer", tokenizer_gate)
    yield tokenizer_gate
    tokenizer_gate.release.set()
