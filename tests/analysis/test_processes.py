"""Real processes: jobs that are stopped and resumed, workers, and a local Ray cluster."""

import ipaddress
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path

import psutil
import pytest

from absa_spacy import AbsaError
from absa_spacy.analysis.source import load_results
from absa_spacy.core.cpu import count_usable_cores

SENTENCES = ["Great design", "Awful battery life", "The screen died on day {}", "", "The staff were rude"]
ROW_COUNT = 600
# Small batches, so that a short file has many, and small parts, so that a directory has several files.
SCRIPT = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # ignored if pytest runs in the background
from absa_spacy.analysis import batches, formats
from absa_spacy.cli import main
batches.MAX_BATCH_ROWS, formats.REVIEWS_PER_PART = 5, 250
main()
"""
needs_ray = pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """Gives this process the batches of SCRIPT, so that it can resume from a journal of that."""
    monkeypatch.setattr("absa_spacy.analysis.batches.MAX_BATCH_ROWS", 5)


@pytest.fixture(scope="module")
def reviews(tmp_path_factory):
    path = tmp_path_factory.mktemp("processes") / "reviews.csv"
    numbered = enumerate(islice(cycle(SENTENCES), ROW_COUNT))
    path.write_text("id,review\n" + "".join(f"{row:05},{text.format(row)}\n" for row, text in numbered))
    return path


@pytest.fixture(scope="module")
def expected(reviews):
    return list(load_results(reviews))


@contextmanager
def start_job(*arguments):
    command = [sys.executable, "-c", SCRIPT, "analyze", *map(str, arguments)]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_for_journal(process, output, journal_bytes=16_000):
    journal = Path(f"{output}.absa-partial", "journal")
    while not (journal.exists() and journal.stat().st_size > journal_bytes):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.002)


def test_a_job_resumes_after_ctrl_c_a_kill_and_a_full_disk(run_analyze, reviews, expected, tmp_path):
    output = tmp_path / "out.jsonl"
    with start_job(reviews, "-o", output) as process:
        wait_for_journal(process, output)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, 1))  # from now on, writing fails
        assert "Error: Cannot write" in process.communicate()[1]
    assert not output.exists()

    with start_job(reviews, "-o", output) as process:
        wait_for_journal(process, output, journal_bytes=40_000)
        process.suspend()
        with pytest.raises(AbsaError, match="Another job"):
            run_analyze(reviews, "-o", output)
        process.kill()
    assert not output.exists()

    with start_job(reviews, "-o", output) as process:
        assert any("Resuming" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert not output.exists()

    assert "Resuming" in run_analyze(reviews, "-o", output).stderr
    assert list(load_results(output)) == expected
    assert list(tmp_path.iterdir()) == [output]


@pytest.mark.skipif(count_usable_cores() < 2, reason="needs two cores")
def test_workers_end_with_their_parent(run_analyze, reviews, expected, tmp_path):
    arguments = (reviews, "-o", tmp_path / "out.csv")
    with start_job(*arguments, "--workers", 2, "--threshold", 0.999) as process:
        wait_for_journal(process, tmp_path / "out.csv")
        workers = process.children()
        process.kill()
        process.communicate()  # returns once every process that shares its standard error has ended
    assert len(workers) >= 2
    run_analyze(*arguments)  # with other settings, so nothing from before may be reused
    assert list(load_results(tmp_path / "out.csv")) == expected


@needs_ray
def test_ray_stays_on_loopback_and_survives_a_killed_worker(reviews, expected, tmp_path):
    output = tmp_path / "out"
    with start_job(reviews, "-o", output, "--ray", "local") as process:
        wait_for_journal(process, output)
        process.suspend()
        cluster = process.children(recursive=True)
        addresses = []
        for member in (process, *cluster):
            with suppress(psutil.NoSuchProcess):
                addresses += (ipaddress.ip_address(link.laddr.ip) for link in member.net_connections())
                assert "dashboard.py" not in " ".join(member.cmdline())
                if "MapWorker" in " ".join(member.cmdline()):
                    actor = member
        actor.kill()
        process.resume()
        _, messages = process.communicate()
    assert process.returncode == 0, messages
    assert addresses and all(address.is_loopback for address in addresses)
    assert len(list(output.glob("*.parquet"))) == 3
    assert list(load_results(output)) == expected
