import logging
import os
from contextlib import suppress

import pytest
import spacy
import tiny
from hypothesis import settings

from absa_spacy.core.cpu import make_thread_environment

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_xdist_setupnodes():
    """The workers share the cores, so each starts with one thread."""
    os.environ.update(make_thread_environment(1))


@pytest.fixture(autouse=True)
def reset_logging():
    """A command that runs in-process leaves its console handler on the library's logger."""
    yield
    logger = logging.getLogger("absa_spacy")
    logger.handlers, logger.propagate = [], True
    logger.setLevel(logging.NOTSET)


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    return tiny.make_backbone(tmp_path_factory.mktemp("backbone") / "uncased")


@pytest.fixture(scope="session")
def shipped():
    return spacy.load("en_absa")


@pytest.fixture(scope="session")
def train_once(backbone, tmp_path_factory, worker_id):
    """Trains a tiny pipeline, or loads the one that another worker has trained."""
    directory = tmp_path_factory.getbasetemp()
    shared_directory = directory if worker_id == "master" else directory.parent

    def get_pipeline(factory, steps, **options):
        if (path := shared_directory / factory).exists():
            return spacy.load(path)
        nlp = tiny.train_pipeline(tiny.make_pipeline(factory, backbone, **options), steps)
        nlp.to_disk(own_path := tmp_path_factory.mktemp("trained"))
        with suppress(OSError):  # the other worker finished first
            own_path.rename(path)
        return nlp

    return get_pipeline


@pytest.fixture(scope="session")
def tagger(train_once):
    return train_once("absa_tagger", 200, opinions=True, categories=True, statements=True)


@pytest.fixture(scope="session")
def span_extractor(train_once):
    return train_once("absa_span_extractor", 300, tasks=["terms", "categories"], negatives=2)


@pytest.fixture
def parser():
    if not spacy.util.is_package("en_core_web_sm"):
        pytest.skip("needs `python -m spacy download en_core_web_sm`")
    return spacy.load("en_core_web_sm")


@pytest.fixture(params=["shipped", "tagger", "span_extractor"])
def nlp(request):
    """Each pipeline in turn. A test may change its settings."""
    pipeline = request.getfixturevalue(request.param)
    pipe = pipeline.get_pipe("absa")
    saved = dict(pipe.cfg)
    pipe.categories = None
    yield pipeline
    pipe.cfg.clear()
    pipe.cfg.update(saved)
