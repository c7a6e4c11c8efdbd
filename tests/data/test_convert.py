import subprocess
import sys

import pytest
from typer.testing import CliRunner

from absa_spacy import AbsaError, storage
from absa_spacy.cli import app
from absa_spacy.data.docbins import load_docs

TRIPLETS = "Bright , sharp screen####[([3], [0], 'POS'), ([3], [2], 'POS')]\n"


def run_convert(*arguments):
    return CliRunner().invoke(app, ["convert", *map(str, arguments)], catch_exceptions=False)


def test_writes_a_docbin_and_prints_counts(write, tmp_path):
    output = tmp_path / "new" / "train.spacy"
    result = run_convert(write(TRIPLETS, "shop/train.txt"), "-o", output)
    assert "texts=1 annotations=2 terms=1 opinions=2" in result.output
    (gold,) = map(storage.read, load_docs(output))
    assert (gold.source, gold.scope, len(gold.terms)) == ("shop", "all", 1)


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], ("m3_v2/14lap", "features")), (["--source", "mine", "--scope", "all"], ("mine", "all"))],
)
def test_a_public_set_is_known_by_its_path(write, tmp_path, options, expected):
    run_convert(write(TRIPLETS, "m3_v2/14lap/dev_triplets.txt"), "-o", tmp_path / "dev.spacy", *options)
    (gold,) = map(storage.read, load_docs(tmp_path / "dev.spacy"))
    assert (gold.source, gold.scope) == expected


def test_never_overwrites_its_input(write, tmp_path):
    source = write(TRIPLETS)
    (tmp_path / "link.spacy").symlink_to(source)
    for output in (source, tmp_path / "link.spacy"):
        with pytest.raises(AbsaError, match="would overwrite its input"):
            run_convert(source, "-o", output)
    assert source.read_text() == TRIPLETS


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("input.txt", ["--format", "m1"], "line 1"),
        ("input.txt", ["--format", "csv"], "Unknown format"),
        ("input.txt", ["--scope", "some"], "Unknown scope"),
        ("absent.txt", [], "Cannot read"),
    ],
)
def test_a_failure_leaves_the_output_alone(write, tmp_path, name, options, message):
    write(TRIPLETS)
    output = write("earlier", "out.spacy")
    with pytest.raises(AbsaError, match=message):
        run_convert(tmp_path / name, "-o", output, *options)
    assert output.read_text() == "earlier"


def test_importing_the_command_does_not_import_spacy():
    code = "import sys, absa_spacy.cli.convert; assert 'spacy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
