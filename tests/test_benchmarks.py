"""How measurements are recorded in docs/speed.md, and the benchmark's input files. Nothing is timed."""

import shutil

import pytest

from absa_spacy.tables.rows import get_cell
from absa_spacy.tables.table import read_table
from absa_spacy.tables.text_column import choose_text_columns
from benchmarks.__main__ import Group
from benchmarks.formats import write_input_files
from benchmarks.table import DOCS_PATH, MEGABYTES, PERCENT, Measurement, describe_environment, write_group


@pytest.mark.parametrize(
    ("measurement", "expected"),
    [
        (Measurement("Speed", 0.9, PERCENT), "| Speed | 90% |  |  |"),
        (Measurement("Speed", 0.9, PERCENT, minimum=0.9), "| Speed | 90% | at least 90% | met |"),
        (Measurement("Size", 450, MEGABYTES, maximum=400), "| Size | 450 MB | at most 400 MB | **missed** |"),
    ],
)
def test_a_row_says_whether_its_target_is_met(measurement, expected):
    assert measurement.format_row() == expected


@pytest.mark.parametrize("group", Group)
def test_writing_a_group_replaces_only_its_table(group, tmp_path):
    path = shutil.copyfile(DOCS_PATH, tmp_path / "speed.md")
    start_marker, end_marker = f"<!-- speed: {group} -->\n", "\n<!-- end -->"

    def split_page():
        before, remainder = path.read_text("utf-8").split(start_marker)
        table, after = remainder.split(end_marker, 1)
        return table.splitlines(), (before, after)

    _, expected_surroundings = split_page()
    write_group(group, [Measurement("Old", 1, PERCENT)], path)
    write_group(group, [Measurement("New", 0.5, PERCENT)], path)
    lines, surroundings = split_page()
    assert surroundings == expected_surroundings
    assert lines[0] == describe_environment() and lines[4:] == ["| New | 50% |  |  |"]


def test_every_input_format_holds_the_same_reviews(tmp_path):
    texts = ["The café's <b>pizza</b> & pasta were great.", "The battery is awful, and it was not cheap."]
    for path in write_input_files(tmp_path, texts, 4):
        table = read_table(path)
        (column,) = choose_text_columns(table, ())
        expected = [f"{text} #{index}" for index, text in enumerate(texts * 2)]
        assert [get_cell(row.cells, column) for row in table.rows] == expected, path.name
