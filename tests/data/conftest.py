import pytest

from absa_spacy.data.docbins import make_doc
from absa_spacy.data.readers import read_records


@pytest.fixture
def write(tmp_path):
    """Writes a file under a temporary directory."""

    def write_file(content, name="input.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def parse_docs(write):
    """The Docs for a file's content, with the format detected."""
    return lambda content: [make_doc(record) for record in read_records(write(content))]
