"""The question that a column asks decides the polarity of a bare answer."""

import json
from pathlib import Path

import pytest
from analysis.builders import list_categories, list_statements, parse_marked_text, write_csv
from hypothesis import given
from hypothesis import strategies as st

from absa_spacy import AbsaError
from absa_spacy.analysis.answers import apply_question
from absa_spacy.analysis.docs import build_result
from absa_spacy.analysis.questions import detect_question_polarity
from absa_spacy.analysis.source import load_results

LIKES = [
    *("pros", "Pros", "PRO", "likes", "Positive_Review", "positiveComments", "review_pros", "Advantages"),
    *("What did you like?", "What do you like best?", "Q3. What did you enjoy most about your stay?"),
    *("What went well?", "What's the best thing about the app?"),
]
DISLIKES = [
    *("cons", "CONS ", "dislikes", "Negative_Review", "Drawbacks", "Areas for improvement", "liked_least"),
    *(
        "What did you dislike?",
        "What didn’t you like?",
        "What did you not like about it?",
        "What do you like least?",
    ),
    *("What could we do better?", "How can we improve?", "What would you like us to improve?"),
    "Is there anything you disliked?",
]
OTHER_COLUMNS = [
    *(
        "review",
        "pros and cons",
        "Pros/Cons",
        "negativereason",
        "neg_count",
        "consumer",
        "product",
        "likes_count",
    ),
    *("What did you like or dislike?", "What did you like, and what did you not like?", "Did you like it?"),
    *("What would you like to tell us?", "How likely are you to recommend us?", "What was your stay like?"),
    "What do you like to eat?",
]
DENIALS = [
    *(
        "None",
        "none.",
        "N/A",
        "n/a",
        "NA",
        "nil",
        "-",
        "...",
        "No",
        "No cons",
        "Nothing so far",
        "Not really",
    ),
    *(
        "No Negative",
        "Nothing comes to mind",
        "I can’t think of any right now",
        "No complaints!",
        "Not applicable",
    ),
    *("There are no real downsides to this gym", "None, lovely team", "Nothing to dislike", "No comment"),
]


def answer_question(marked, polarity="negative"):
    text, annotation = parse_marked_text(marked)
    return build_result({"answer": text}, {"answer": apply_question(annotation, text, polarity)})


@pytest.mark.parametrize(
    ("names", "expected"), [(LIKES, "positive"), (DISLIKES, "negative"), (OTHER_COLUMNS, None)]
)
def test_column_names(names, expected):
    assert {name: detect_question_polarity(name) for name in names} == dict.fromkeys(names, expected)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Long working hours", ["Long working hours"]),
        ("Long [=working hours]", ["working hours"]),
        ("Long [+working hours@0.5]", ["working hours"]),
        ("{=Average}", ["Average"]),
        ("Parking, noisy [-office], $5,000 fee.", ["Parking", "office", "$5,000 fee"]),
        ("- Parking\n- night shifts\n2) Queues", ["Parking", "night shifts", "Queues"]),
        ("No time off", ["No time off"]),
        ("No parking", ["No parking"]),
        ("No problem solving", ["No problem solving"]),
        ("None of the lifts work", ["None of the lifts work"]),
        ("Nothing gets repaired", ["Nothing gets repaired"]),
        ("Too big", ["Too big"]),
        ("Nothing much but the canteen", ["the canteen"]),
        ("Parking. Nothing else.", ["Parking"]),
        ("I joined two summers ago after a long time in another line of work. Bad [-pay].", ["pay"]),
    ],
)
def test_an_answer_under_cons_is_a_complaint(marked, expected):
    result = answer_question(marked)
    assert [(item.text, item.polarity) for item in result.statements] == [
        (text, "negative") for text in expected
    ]
    assert result.review_polarity == "negative"


@pytest.mark.parametrize("text", DENIALS)
def test_a_denial_is_no_complaint_whatever_the_model_finds(text):
    assert answer_question(text).statements == []
    if any(map(str.isalpha, text)) and "," not in text:
        result = answer_question(f"{{-{text}#service}}")
        assert (result.statements, result.categories, result.review_polarity) == ([], [], "neutral")


def test_an_answer_under_pros_is_praise():
    assert list_statements(answer_question("Free lunch; [=location]", "positive")) == [
        ("opinion", "Free lunch", "positive"),
        ("aspect", "location", "positive"),
    ]
    assert answer_question("No Positive", "positive").statements == []


@pytest.mark.parametrize(
    "marked", ["Great [+team@0.99]", "Good [+team@0.5] but low [-pay]", "None, fine [+team@0.5]"]
)
def test_clear_praise_under_cons_stays_praise(marked):
    assert list_statements(answer_question(marked))[0] == ("aspect", "team", "positive")


def test_a_term_that_a_complaint_only_mentions_stays_neutral():
    result = answer_question("The [-rota] from my [=manager] is chaotic")
    assert [statement.polarity for statement in result.statements] == ["negative", "neutral"]


def test_categories_follow_the_question():
    result = answer_question("The [=salary#pay]. <=Long days#hours>")
    assert list_categories(result) == {"pay": "negative", "hours": "negative"}
    assert [item.category for item in result.statements] == ["pay", "hours"]


@given(
    st.lists(st.sampled_from([*DENIALS, "Parking", ", ", " but ", "\n", "  ", ". ", "é😀", "&amp;", "1) "]))
)
def test_added_opinions_are_ordered_and_disjoint(parts):
    result = answer_question("".join(parts))
    offsets = [offset for statement in result.statements for offset in statement.offsets]
    assert offsets == sorted(offsets)
    assert all(statement.text == statement.text.strip() != "" for statement in result.statements)


def list_polarities(record):
    return {(item["column"], item["polarity"]) for item in record["aspects"] + record["opinions"]}


def test_pros_and_cons_are_taken_together_and_announced(run_analyze):
    rows = [
        {"job": "Night porter", "likes": "3", "Pros": "Free lunch", "Cons": "Long working hours"},
        {"job": "Day porter", "likes": "0", "Pros": "N/A", "Cons": "None"},
    ]
    messages = run_analyze(write_csv("in.csv", rows), "-o", "out.xlsx").stderr
    assert "'Pros', 'Cons', and not from 'job'" in messages
    assert "'Pros' asks for likes" in messages and "'Cons' asks for dislikes" in messages
    first, second = load_results("out.xlsx")
    assert {(item.column, item.polarity) for item in first.statements} == {
        ("Pros", "positive"),
        ("Cons", "negative"),
    }
    assert (first.review_polarity, first.columns) == ("conflict", {"job": "Night porter", "likes": "3"})
    assert (second.review_polarity, second.statements) == ("neutral", [])


def test_a_column_of_reviews_is_kept_beside_a_question(get_records):
    rows = [{"review": "The screen is great, and so is the sound.", "cons": "The box"}] * 2
    record, _ = get_records(write_csv("in.csv", rows))
    assert list_polarities(record) == {("review", "positive"), ("cons", "negative")}


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"answers": {"pros": "Free lunch", "cons": "Long hours"}}, ["answers.pros", "answers.cons"]),
        ({"pros": "Free lunch", "cons": "Pay", "likes": "1.2K", "positive": "yes"}, ["pros", "cons"]),
    ],
)
def test_nested_and_one_word_answers_are_found(get_records, record, expected):
    Path("in.json").write_text(json.dumps([record]))
    (result,) = get_records("in.json")
    assert list_polarities(result) == set(zip(expected, ["positive", "negative"], strict=True))


def test_options_name_and_disable_questions(get_records):
    Path("in.csv").write_text("Q7,cons\nThe car park,The car park\n")
    (record,) = get_records("in.csv", "--likes-column", "q7")
    assert list_polarities(record) == {("Q7", "positive")}
    (record,) = get_records("in.csv", "--text-column", "cons", "--no-detect-questions")
    assert ("cons", "negative") not in list_polarities(record)
    with pytest.raises(AbsaError, match="both likes and dislikes"):
        get_records("in.csv", "--likes-column", "Q7", "--dislikes-column", "q7")
