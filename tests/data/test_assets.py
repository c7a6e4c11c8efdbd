import hashlib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest
import srsly

from absa_spacy import AbsaError
from absa_spacy.data.assets import fetch
from absa_spacy.data.catalog import DATASETS
from absa_spacy.data.sources import SOURCES

CONTENT = b"Nice keys####Nice=O keys=T-POS\n"
PATH = "set/train.txt"


@pytest.fixture
def public(write):
    return write(CONTENT, f"public/{PATH}")


@pytest.fixture
def project(tmp_path, public, monkeypatch):
    """A project whose one asset is on a loopback server."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "public")
    ) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        asset = {
            "dest": f"assets/{PATH}",
            "url": f"http://127.0.0.1:{server.server_port}/{PATH}",
            "checksum": hashlib.md5(CONTENT).hexdigest(),
        }
        srsly.write_yaml(tmp_path / "project.yml", {"assets": [asset]})
        yield tmp_path
        server.shutdown()


@pytest.fixture(params=["address", "directory"])
def local_dir(request, tmp_path):
    return tmp_path / "public" if request.param == "directory" else None


def test_fetches_once_and_replaces_a_corrupt_copy(project, public, local_dir):
    (file,) = fetch(project, [PATH], local_dir)
    assert file.read_bytes() == CONTENT
    file.write_text("damaged")
    fetch(project, [PATH], local_dir)
    public.unlink()
    assert fetch(project, None, local_dir) == [project / "assets" / PATH]
    assert file.read_bytes() == CONTENT


@pytest.mark.parametrize("problem", ["Cannot fetch", "corrupt"])
def test_a_failure_says_what_to_do_and_leaves_nothing(project, public, local_dir, write, problem):
    stale = write("damaged", f"assets/{PATH}")
    if problem == "corrupt":
        public.write_text("changed")
    else:
        public.unlink()
    with pytest.raises(AbsaError, match=f"{problem}.*put a valid copy at"):
        fetch(project, [PATH], local_dir)
    assert not list(stale.parent.iterdir())


def test_an_unlisted_path_is_refused(project):
    with pytest.raises(AbsaError, match="does not list assets/other"):
        fetch(project, ["other"])


def test_the_project_lists_every_file_of_the_catalog():
    assets = srsly.read_yaml(Path(__file__).parents[2] / "project.yml")["assets"]
    needed = {f"assets/{path}" for dataset in DATASETS.values() for path in dataset.assets}
    needed |= {f"assets/{source.path}" for source in SOURCES}
    assert needed <= {asset["dest"] for asset in assets if len(asset["checksum"]) == 32}
