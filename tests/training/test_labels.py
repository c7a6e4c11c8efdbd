import csv
import zlib
from pathlib import Path

import pandas as pd
import pytest
from label_files import find_offsets, make_annotation, make_rows, make_task, write_jsonl, write_table

from absa_spacy import AbsaError, storage
from absa_spacy.core.annotation import Annotation, CategoryMention, Term, list_statements
from absa_spacy.data.docbins import make_doc, save_docs
from absa_spacy.data.records import Record
from absa_spacy.pipeline.categories.names import Category
from absa_spacy.training.label_categories import resolve_categories
from absa_spacy.training.labels import read_labels

RELEASED_TABLE = Path(__file__).parents[1] / "released" / "0.1.0" / "aspects.csv"
SCREEN = ("screen", "great", "positive", None)


def read_terms(path):
    return [
        (item.text, [(item.text[term.start : term.end], term.polarity) for term in item.labels.terms])
        for item in read_labels(path)
    ]


def write_screen_table(tmp_path, **cells):
    (row,) = make_rows(1, "The screen is great.", SCREEN)
    return write_table(tmp_path / "labels.csv", [row | cells])


def test_prodigy_rows_that_are_declined_are_skipped(tmp_path):
    tasks = [
        make_task("Nice lid", "lid", "POS", answer="accept"),
        make_task("Bad lid", "Bad", "POS", answer="reject"),
        {"text": "Hm"},
    ]
    path = write_jsonl(tmp_path / "labels.jsonl", tasks)
    assert read_terms(path) == [("Nice lid", [("lid", "positive")]), ("Hm", [])]


def test_every_invalid_label_is_reported_with_its_row(tmp_path):
    tasks = [
        make_task("Nice lid", "lid", "positive"),
        {"text": "Nice lid", "spans": [{"start": 0, "end": 3, "text": "lid", "label": "positive"}]},
        {"text": "Nice", "spans": [{"start": 5, "end": 8, "label": "positive"}]},
        make_task("Nice lid", "lid", "happy"),
        make_task("Nice lid", "lid", "POS", answer="maybe"),
    ]
    expected = r"(?s)row 2: .*'Nic'.*row 3: .*row 4: the polarity 'happy'.*row 5: the answer 'maybe'"
    with pytest.raises(AbsaError, match=expected):
        read_labels(write_jsonl(tmp_path / "labels.jsonl", tasks))


def test_a_text_over_max_length_is_reported_with_its_row(tmp_path):
    path = write_jsonl(tmp_path / "labels.jsonl", [make_task(x, "lid", "POS") for x in ("lid", "Nice lid")])
    with pytest.raises(AbsaError, match="row 2: the text has over 5 characters"):
        read_labels(path, max_length=5)


def test_a_lone_surrogate_is_replaced_and_the_offsets_hold(tmp_path):
    path = write_jsonl(tmp_path / "labels.jsonl", [make_task("\ud83d Nice lid", "lid", "POS")])
    assert read_terms(path) == [("? Nice lid", [("lid", "positive")])]


def test_a_label_may_have_a_standard_polarity_that_the_pipeline_lacks(tmp_path):
    tasks = [make_task("The lid", "lid", label) for label in ("neutral", "positive")]
    texts = read_labels(write_jsonl(tmp_path / "labels.jsonl", tasks), ["POS", "NEG"])
    assert [text.labels.terms[0].polarity for text in texts] == ["neutral", "POS"]


def test_only_the_terms_of_an_edited_prediction_are_labels(tmp_path):
    text = "The screen is great, but it creaks."
    doc = make_doc(Record(text, Annotation()))
    storage.write(doc, make_annotation(text, (*SCREEN[:3], "looks"), (None, "creaks", "negative", "sound")))
    doc.spans["aspects"] = [doc.char_span(4, 10, "neutral")]
    save_docs([doc], tmp_path / "labels.spacy")
    assert [x.labels for x in read_labels(tmp_path / "labels.spacy")] == [
        Annotation([Term(4, 10, "neutral")])
    ]


def test_a_table_that_pandas_saved(tmp_path):
    path = write_screen_table(tmp_path)
    frame = pd.read_csv(path, sep=";", dtype={"row": float, "start_char": float}).rename(columns=str.upper)
    frame.to_csv(path, index=False)
    assert read_terms(path) == [("The screen is great.", [("screen", "positive")])]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"confidence": "high"}, "row 1: 'high' under 'confidence' is not a number"),
        ({"row": "1.5"}, "1.5 under 'row' is not a whole number"),
        ({"start_char": "1.5"}, "1.5 under 'start_char' is not a whole number"),
        ({"aspect": "lid"}, "row 1: 'lid' is not in its text"),
        ({"reviewed": "later"}, "'later' under 'reviewed' is neither yes nor no"),
        ({"reviewed": ""}, "Put yes under 'reviewed'"),
        ({"review_polarity": "fine"}, "row 1: 'review_polarity' is 'fine'"),
    ],
)
def test_an_invalid_cell_is_named(tmp_path, cells, message):
    with pytest.raises(AbsaError, match=message):
        read_labels(write_screen_table(tmp_path, **cells))


def test_only_sentences_whose_rows_are_reviewed_are_labels(tmp_path):
    text = "The battery is awful. The screen is great, but it creaks. Hello."
    battery, screen, creaks = make_rows(
        1, text, ("battery", "awful", "negative", None), SCREEN, (None, "creaks", "negative", None)
    )
    (unreviewed,) = make_rows(2, "The screen is great.", SCREEN)
    rows = [
        battery | {"reviewed": ""},
        screen | {"category": "looks"},
        creaks,
        unreviewed | {"reviewed": "no"},
    ]
    (item,) = read_labels(write_table(tmp_path / "labels.csv", rows))
    assert item.text == "The screen is great, but it creaks."
    assert [[item.text[slice(*span)] for span in x.spans] for x in list_statements(item.labels)] == [
        ["screen", "great"],
        ["creaks"],
    ]
    assert item.labels.mentions == [CategoryMention(4, 10, "looks", "positive")]


def test_every_kind_of_correction_reaches_the_labels(tmp_path):
    text = "The phone is fine and the screen is dim, it never rings, on Monday I paid a lot."
    phone, screen, rings, monday, price, weather = make_rows(
        1,
        text,
        ("phone", "fine", "positive", None),
        ("screen", None, "positive", "sound"),
        (None, "rings", "positive", None),
        ("Monday", None, "neutral", None),
        (None, None, "positive", "price"),
        (None, None, "positive", "weather"),
    )
    rows = [
        phone | {"kind": "product"},
        screen | {"polarity": "NEG", "opinions": "dim", "category": "looks"},
        rings | {"opinions": "never rings", "polarity": "negative", "category": "sound"},
        monday | {"aspect": ""},
        price | {"polarity": "negative"},
        weather | {"category": ""},
    ]
    (item,) = read_labels(write_table(tmp_path / "labels.csv", rows))
    assert [
        ([text[slice(*span)] for span in x.spans], x.polarity, x.category)
        for x in list_statements(item.labels)
    ] == [
        (["phone", "fine"], "positive", ""),
        (["screen", "dim"], "negative", "looks"),
        (["never rings"], "negative", "sound"),
    ]
    assert [term.is_product for term in item.labels.terms] == [True, False]
    assert sorted((x.category, x.polarity, x.implicit) for x in item.labels.mentions) == [
        ("looks", "negative", False),
        ("price", "negative", True),
        ("sound", "negative", True),
    ]
    deleted_rows = [row for row in rows if row not in (rows[3], rows[5])]
    assert read_labels(write_table(tmp_path / "deleted.csv", deleted_rows)) == [item]


def test_only_an_edited_review_polarity_is_a_label(tmp_path):
    (unedited,) = read_labels(write_screen_table(tmp_path, polarity="negative"))
    (edited,) = read_labels(write_screen_table(tmp_path, review_polarity="conflict"))
    assert unedited.labels.sentences is None
    assert [sentence.polarity for sentence in edited.labels.sentences] == ["conflict"]


def test_a_copied_row_finds_whole_words_and_the_next_occurrence(tmp_path):
    text = "The price made me happy, but the app crashes and the app store knows"
    (price,) = make_rows(1, text, ("price", "happy", "positive", None))
    rows = [price, *(price | {"aspect": "app", "polarity": name} for name in ("negative", "neutral"))]
    (item,) = read_labels(write_table(tmp_path / "labels.csv", rows))
    assert [(x.start, x.polarity) for x in item.labels.terms[1:]] == [(33, "negative"), (53, "neutral")]


def test_a_table_of_release_0_1_0_labels_terms_alone(tmp_path):
    with RELEASED_TABLE.open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"reviewed": "x"} for row in csv.DictReader(file)]
    deleted = next(row for row in rows if row["aspect"] and row["opinions"])
    deleted["aspect"] = ""  # under the current rules, its `opinions` would become a statement
    items = read_labels(write_table(tmp_path / "labels.csv", rows, list(rows[0])))
    assert [(x.text[t.start : t.end], t.category) for x in items for t in x.labels.terms] == [
        (row["aspect"], row["category"]) for row in rows if row["aspect"]
    ]
    assert {(x.labels.opinions, x.labels.mentions, x.labels.marks_products) for x in items} == {
        (None, None, False)
    }


def test_category_names_that_differ_in_case_are_one(tmp_path):
    names = ["Price", "price ", "After Sales", "after  sales", "after  sales"]
    rows = [make_rows(i, "The screen is great.", SCREEN)[0] | {"category": x} for i, x in enumerate(names, 1)]
    items = read_labels(write_table(tmp_path / "labels.csv", rows))
    categories = resolve_categories(items, [Category("PRICE", "the cost"), Category("size")])
    assert categories == [Category("PRICE", "the cost"), Category("size"), Category("after  sales")]
    assert [item.labels.mentions[0].category for item in items] == ["PRICE"] * 2 + ["after  sales"] * 3


def test_a_docbin_may_label_categories_alone(tmp_path):
    text = "It cost a fortune."
    mentions = [CategoryMention(*find_offsets(text, text), "price", "NEG", implicit=True)]
    annotations = [Annotation(), Annotation(mentions=mentions), make_annotation(text)]
    save_docs([make_doc(Record(text, labels)) for labels in annotations], tmp_path / "labels.spacy")
    items = read_labels(tmp_path / "labels.spacy")
    assert [(x.row, [mention.polarity for mention in x.labels.mentions]) for x in items] == [
        (2, ["negative"]),
        (3, []),
    ]


@pytest.mark.parametrize("content", [b"", b"hello", zlib.compress(b"\x80"), zlib.compress(b"hello")])
def test_a_file_that_is_no_docbin(tmp_path, content):
    (path := tmp_path / "labels.spacy").write_bytes(content)
    with pytest.raises(AbsaError, match="cannot be read as a DocBin"):
        read_labels(path)
