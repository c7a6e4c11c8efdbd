"""`absa analyze`: its inputs, its options and what it prints."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from analysis.builders import make_result, write_result_file

from absa_spacy import AbsaError
from absa_spacy.analysis.docs import build_doc_record
from absa_spacy.cli.terminal import print_results

EXAMPLES = Path(__file__).parents[2] / "examples" / "reviews.txt"
REVIEW = "Great design, but the battery life is awful."


def test_a_text_gives_a_table(run_analyze):
    lines = run_analyze(REVIEW).stdout.splitlines()
    assert any("design" in line and "positive" in line for line in lines)
    assert any("battery life" in line and "negative" in line for line in lines)


def test_the_table_shows_every_kind_of_row(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    print_results([make_result("Nice [+!phone]. It {-froze}. <-I paid a lot.#price>"), make_result("Hm.", 2)])
    assert [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[2:]] == [
        "1 conflict phone (product) positive Nice phone.",
        "1 (no term) negative froze It froze.",
        "1 (implied) negative price I paid a lot.",
        "2 neutral (none) Hm.",
    ]


def test_reader_options_reach_the_reader(get_records):
    Path("in.csv").write_bytes("7~The café is great.\n".encode("cp437"))
    options = ["--encoding", "cp437", "--delimiter", "~", "--no-header", "--text-column", "column_2"]
    (record,) = get_records("in.csv", *options)
    assert (record["text"], record["column_1"]) == ("The café is great.", "7")


def test_a_nested_field_can_be_the_text_column(get_records):
    Path("in.jsonl").write_text(json.dumps({"id": 1, "review": {"body": REVIEW, "stars": 3}}))
    (record,) = get_records("in.jsonl", "--text-column", "review.body")
    assert (record["text"], record["text_column"], record["review"]["stars"]) == (REVIEW, "review.body", 3)


def test_jsonl_has_the_pipelines_own_results(get_records, nlp):
    texts = EXAMPLES.read_text().splitlines()
    records = get_records(EXAMPLES)
    assert [(record["row"], record["text"]) for record in records] == list(enumerate(texts, 1))
    for record, doc in zip(records, nlp.pipe(texts), strict=True):
        assert record == json.loads(json.dumps(build_doc_record(doc, record["row"])))
        for aspect, expected in zip(record["aspects"], doc._.aspects, strict=True):
            assert aspect.items() >= expected.to_dict().items()
        assert [item["text"] for item in record["opinions"]] == [
            opinion.text for opinion in doc._.opinions if not opinion.aspects
        ]
        assert record["review_polarity"] == doc._.sentiment.polarity


def test_standard_input_has_one_text_a_line(get_records):
    first, blank = get_records(input=f"\ufeffI bought it in May. {REVIEW}\r\n\r\n".encode())
    assert first["aspects"][-1]["sentence"] == REVIEW
    assert (blank["row"], blank["status"]) == (2, "empty")


def test_every_row_is_accounted_for(run_analyze, nlp):
    spanish = "La batería dura muy poco y el sonido es malo."
    texts = [REVIEW, None, 42, spanish, "a " * nlp.max_length, "Half an emoji \ud83d", REVIEW]
    lines = [json.dumps({"review": text, "stars": float("nan")}) for text in texts]
    Path("in.jsonl").write_text("\n".join([*lines, "{cut off"]))
    messages = run_analyze("in.jsonl", "-o", "out.jsonl").stderr
    records = [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]
    statuses = ["ok", "empty", "ok", "not_english", "error", "error", "ok", "error"]
    assert [record["status"] for record in records] == statuses
    assert [record["text"] for record in records[:3]] == [REVIEW, "", "42"]
    assert records[0]["aspects"] == records[6]["aspects"] != []
    assert records[0]["stars"] is None
    assert "limit" in records[4]["reason"]
    assert "column 'review'" in messages
    assert "Rows: 8 (3 analysed, 1 empty, 1 not in English, 3 failed)" in messages


def test_a_table_of_results_is_not_analysed_as_reviews(run_analyze):
    path = write_result_file(Path("out.csv"), [make_result("Good [+lid], bad [-fan].")])
    with pytest.raises(AbsaError, match="repeats a review for each finding"):
        run_analyze(path)


def test_the_language_check_can_be_switched_off(get_records):
    assert get_records("La batería dura muy poco.", "--no-check-language")[0]["status"] == "ok"


def test_a_review_cannot_control_the_terminal(run_analyze):
    result = run_analyze(
        "The screen \x1b]0;title\x07\x1b[2J\x9b31m is [bold]great[/] :smile:", env={"COLUMNS": "200"}
    )
    assert not {"\x1b", "\x07", "\x9b"} & set(result.output)
    assert "[bold]great[/] :smile:" in result.stdout


@pytest.mark.parametrize(
    ("option", "categories"),
    [
        ("food, service\nprice", ["food", "service", "price"]),
        ("restaurant", "restaurant"),
        ("names.txt", [["food", "dishes: taste, freshness"], "service"]),
    ],
)
def test_settings_reach_the_pipe(get_records, option, categories):
    text = "The pasta was delicious but our waiter was rude."
    Path("names.txt").write_text("food: dishes: taste, freshness\n\nservice\n")
    [record] = get_records(text, "--categories", option, "--scope", "features", "--threshold", 0.2)
    nlp = spacy.load("en_absa")
    pipe = nlp.get_pipe("absa")
    pipe.categories, pipe.scope, pipe.threshold = categories, "features", 0.2
    doc = nlp(text)
    assert [(item["text"], item["category"]) for item in record["aspects"]] == [
        (aspect.text, aspect.category) for aspect in doc._.aspects
    ]
    assert [(item["name"], item["polarity"]) for item in record["categories"]] == [
        (category.name, category.polarity) for category in doc._.aspect_categories
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["reveiws.csv"], "no file or directory"),
        (["data/2024/reviews"], "no file or directory"),
        (["in.csv", "-o", "in.csv"], "overwrite its input"),
        (["in.csv", "-o", "link.csv"], "overwrite its input"),
        ([".", "-o", "out.csv"], "become part of it"),
        (["in.csv", "-o", "out.pdf"], r"ends in \.jsonl"),
        (["in.csv", "-o", "nowhere/out.csv"], "no directory"),
        (["in.csv", "--encoding", "klingon"], "Unknown --encoding"),
        (["in.csv", "--categories", "names.txt"], "no file of categories"),
        (
            ["in.csv", "--model", "no_such_model", "-o", "out.csv"],
            "neither an installed package nor a directory",
        ),
        (["in.csv", "--model", "blank:en"], "no component that finds aspects"),
        (["in.csv", "--scope", "most"], "scope"),
        (["in.csv", "--gpu-id", "99"], "GPU 99"),
        (["in.csv", "--ray", "local"], "needs -o"),
        (["in.csv", "--ray", "local", "-o", "out.csv"], "directory of Parquet files"),
    ],
)
def test_an_invalid_argument_is_reported_and_writes_nothing(run_analyze, arguments, message):
    Path("in.csv").write_text("review\nGood\n")
    Path("link.csv").symlink_to("in.csv")
    with pytest.raises(AbsaError, match=message):
        run_analyze(*arguments)
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "link.csv"]
    assert Path("in.csv").read_text() == "review\nGood\n"


@pytest.mark.parametrize(
    ("argument", "unused_modules"), [("--help", "spacy"), (REVIEW, "duckdb python_calamine py3langid")]
)
def test_only_what_is_needed_is_imported(argument, unused_modules):
    script = (
        "import sys; from absa_spacy.cli import app; app(['analyze', sys.argv[1]], standalone_mode=False);"
        "assert sys.modules.keys().isdisjoint(sys.argv[2].split())"
    )
    subprocess.run([sys.executable, "-c", script, argument, unused_modules], check=True, capture_output=True)
