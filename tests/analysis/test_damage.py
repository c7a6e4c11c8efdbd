"""A damaged journal or pipeline, and a standard output that cannot be written."""

import os
import shutil
from contextlib import closing, redirect_stdout
from pathlib import Path

import pytest
from analysis.builders import make_result
from hypothesis import given
from hypothesis import strategies as st

import en_absa
from absa_spacy import AbsaError
from absa_spacy.analysis.journal import Journal
from absa_spacy.analysis.source import load_results
from absa_spacy.cli import app

REVIEW = "The screen is great."
BATCHES = [[make_result(f"Bad [-fan] number {index}.", 0)] * 10 for index in range(4)]


@pytest.fixture(scope="module")
def journal_bytes(tmp_path_factory):
    path = tmp_path_factory.mktemp("journal") / "journal"
    with closing(Journal(path, "settings")) as journal:
        for batch in BATCHES:
            journal.save_batch(batch, batch)
    return path.read_bytes()


def count_resumed_batches(path, content):
    path.write_bytes(content)
    with closing(Journal(path, "settings")) as journal:
        resumed = [batch for batch in BATCHES if journal.has_batch(batch)]
        assert [journal.load_batch(batch) for batch in resumed] == resumed
        journal.save_batch(BATCHES[0], BATCHES[0])
    return len(resumed)


def test_only_a_damaged_batch_is_analysed_again(tmp_path, journal_bytes, capsys):
    assert count_resumed_batches(tmp_path / "a", journal_bytes) == 4
    assert count_resumed_batches(tmp_path / "b", journal_bytes.replace(b"number 2", b"number 3")) == 3
    assert "to analyse again: 1" in capsys.readouterr().err


@given(
    offset=st.integers(0, 120) | st.integers(3900, 30_000), noise=st.binary(min_size=1), is_cut=st.booleans()
)
def test_a_damaged_journal_never_gives_a_wrong_result(tmp_path_factory, journal_bytes, offset, noise, is_cut):
    content = journal_bytes[:offset] + noise + (b"" if is_cut else journal_bytes[offset + len(noise) :])
    count_resumed_batches(tmp_path_factory.mktemp("damaged") / "journal", content)


def test_a_job_starts_again_after_an_unreadable_journal(run_analyze):
    Path("out.csv.absa-partial").mkdir()
    Path("out.csv.absa-partial/journal").write_bytes(b"not a database" * 100)
    assert "is damaged" in run_analyze(REVIEW, "-o", "out.csv").stderr
    assert [result.review_polarity for result in load_results("out.csv")] == ["positive"]
    assert [path.name for path in Path().iterdir()] == ["out.csv"]


@pytest.mark.parametrize("name", ["config.cfg", "meta.json", "tokenizer", "absa/cfg", "vocab/strings.json"])
@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: bytes(len(data))], ids=["cut", "zeroed"]
)
def test_a_damaged_pipeline_file_is_reported_with_a_remedy(run_analyze, name, damage):
    shutil.copytree(Path(en_absa.__file__).parent / "pipeline", "copy")
    path = Path("copy", name)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(AbsaError, match=r"(?s)damaged.*(Restore|[Rr]einstall)"):
        run_analyze(REVIEW, "--model", "copy")
    shutil.rmtree("copy")


def open_closed_pipe():
    read_end, write_end = os.pipe()
    os.close(read_end)
    return os.fdopen(write_end, "w")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [[], ["-o", "-"]])
def test_a_full_disk_on_standard_output_is_reported_with_a_remedy(arguments):
    # Closing the file flushes it, as the interpreter does at exit, which must not raise again.
    with (
        Path("/dev/full").open("w") as device,
        redirect_stdout(device),
        pytest.raises(AbsaError, match=r"Cannot write to standard output: No space left.* -o"),
    ):
        app(["analyze", REVIEW, *arguments])


@pytest.mark.parametrize("arguments", [[], ["-o", "-"]])
def test_a_closed_pipe_ends_the_command_silently(arguments, capsys):
    with open_closed_pipe() as pipe, redirect_stdout(pipe), pytest.raises(SystemExit) as exit_info:
        app(["analyze", REVIEW, *arguments])
    assert (exit_info.value.code, capsys.readouterr().err) == (141, "")
