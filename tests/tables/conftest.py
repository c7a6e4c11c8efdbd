import logging

import pytest

from absa_spacy.tables.options import ReaderOptions
from absa_spacy.tables.table import read_table


@pytest.fixture
def read_content(tmp_path):
    """Return a function that saves text or bytes under a file name, and reads it with options."""

    def read_content(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(tmp_path / name, ReaderOptions(**options))

    return read_content


@pytest.fixture
def reader_log(caplog):
    with caplog.at_level(logging.INFO, "absa_spacy.tables"):
        yield caplog
