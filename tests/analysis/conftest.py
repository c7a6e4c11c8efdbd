import json
import logging
from functools import cache

import pytest
import spacy
from py3langid.langid import LanguageIdentifier
from typer.testing import CliRunner

from absa_spacy.cli import app
from absa_spacy.cli.console import ConsoleHandler

_load_language_model = cache(LanguageIdentifier.from_model_file)


@pytest.fixture(scope="session")
def nlp():
    """Unlike the fixture that it overrides, only the shipped pipeline."""
    return spacy.load("en_absa")


@pytest.fixture(autouse=True)
def share_language_model(monkeypatch):
    """Each job would otherwise load the model again."""
    monkeypatch.setattr(LanguageIdentifier, "from_model_file", _load_language_model)


@pytest.fixture(autouse=True)
def console_log(monkeypatch):
    """Prints the library's log to stderr, as the `absa` command does."""
    logger = logging.getLogger("absa_spacy")
    level = logger.level
    monkeypatch.setattr(logger, "handlers", [ConsoleHandler()])
    logger.setLevel(logging.INFO)
    yield
    logger.setLevel(level)


@pytest.fixture
def run_analyze(tmp_path, monkeypatch):
    """Runs `absa analyze` in this process, in an empty directory. An AbsaError propagates."""
    monkeypatch.chdir(tmp_path)

    def run_analyze(*arguments, **options):
        result = CliRunner().invoke(app, ["analyze", *map(str, arguments)], catch_exceptions=False, **options)
        assert result.exit_code == 0, result.output
        return result

    return run_analyze


@pytest.fixture
def get_records(run_analyze):
    """Returns the JSONL records that `absa analyze` prints."""
    return lambda *arguments, **options: [
        json.loads(line) for line in run_analyze(*arguments, "-o", "-", **options).stdout.splitlines()
    ]
