"""A result table reads back with the corrections that a user made in it."""

import pytest
import xlsxwriter
from analysis.builders import (
    list_categories,
    list_statements,
    make_result,
    read_csv,
    write_csv,
    write_result_file,
)
from python_calamine import CalamineWorkbook

from absa_spacy import AbsaError
from absa_spacy.analysis.source import load_results

MARKED = (
    "The [-battery#power] is {awful}. It {-keeps crashing#software}. <-I paid a lot.#price> Nice [+!phone]."
)
ASPECT = ("aspect", "battery", "negative")
OPINION = ("opinion", "keeps crashing", "negative")
PRODUCT = ("product", "phone", "positive")
CATEGORIES = {"power": "negative", "software": "negative", "price": "negative"}


@pytest.fixture
def rows(tmp_path):
    """The rows of one review, by `kind`."""
    path = write_result_file(tmp_path / "out.csv", [make_result(MARKED)])
    return {row["kind"]: row for row in read_csv(path)}


@pytest.fixture
def read_back(tmp_path):
    def read_back(rows):
        (result,) = load_results(write_csv(tmp_path / "corrected.csv", list(rows)))
        return result

    return read_back


def test_sorting_changes_nothing(tmp_path):
    results = [make_result(MARKED, 1), make_result("Hm.", 2), make_result("A {+joy}. Bad [-fan].", 10)]
    rows = read_csv(write_result_file(tmp_path / "out.csv", results))
    rows = [
        {name.upper(): cell for name, cell in row.items()}
        for row in sorted(rows, key=lambda row: row["kind"])
    ]
    assert list(load_results(write_csv(tmp_path / "sorted.csv", rows, delimiter=";"))) == results


@pytest.mark.parametrize(
    ("kind", "correction", "statements", "category_changes"),
    [
        (
            "aspect",
            {"polarity": " POS"},
            [("aspect", "battery", "positive"), OPINION, PRODUCT],
            {"power": "positive"},
        ),
        ("aspect", {"category": "life"}, [ASPECT, OPINION, PRODUCT], {"power": None, "life": "negative"}),
        ("aspect", {"category": ""}, [ASPECT, OPINION, PRODUCT], {"power": None}),
        ("aspect", {"aspect": "the battery"}, [("aspect", "The battery", "negative"), OPINION, PRODUCT], {}),
        ("aspect", {"aspect": ""}, [OPINION, PRODUCT], {"power": None}),
        ("aspect", None, [OPINION, PRODUCT], {"power": None}),
        (
            "aspect",
            {"aspect": "", "kind": "Opinion"},
            [("opinion", "awful", "negative"), OPINION, PRODUCT],
            {},
        ),
        ("product", {"kind": "aspect"}, [ASPECT, OPINION, ("aspect", "phone", "positive")], {}),
        (
            "opinion",
            {"polarity": "neutral"},
            [ASPECT, (*OPINION[:2], "neutral"), PRODUCT],
            {"software": "neutral"},
        ),
        ("opinion", {"opinions": "crashing"}, [ASPECT, ("opinion", "crashing", "negative"), PRODUCT], {}),
        ("opinion", {"category": "bugs"}, [ASPECT, OPINION, PRODUCT], {"software": None, "bugs": "negative"}),
        ("opinion", {"aspect": "It"}, [ASPECT, ("aspect", "It", "negative"), PRODUCT], {}),
        ("opinion", {"opinions": ""}, [ASPECT, PRODUCT], {"software": None}),
        ("opinion", None, [ASPECT, PRODUCT], {"software": None}),
        ("category", {"polarity": "Positive"}, [ASPECT, OPINION, PRODUCT], {"price": "positive"}),
        ("category", {"category": "value"}, [ASPECT, OPINION, PRODUCT], {"price": None, "value": "negative"}),
        ("category", {"category": ""}, [ASPECT, OPINION, PRODUCT], {"price": None}),
        ("category", None, [ASPECT, OPINION, PRODUCT], {"price": None}),
    ],
)
def test_every_row_can_be_corrected_or_deleted(
    rows, read_back, kind, correction, statements, category_changes
):
    row = rows.pop(kind)
    result = read_back([*rows.values(), *([] if correction is None else [row | correction])])
    assert list_statements(result) == statements
    assert list_categories(result) == {
        name: value for name, value in (CATEGORIES | category_changes).items() if value
    }


def test_a_category_lasts_while_any_of_its_opinions_does(tmp_path, read_back):
    path = write_result_file(
        tmp_path / "out.csv", [make_result("It {-froze#software} and {-crashed#software}.")]
    )
    assert [list_categories(read_back([row])) for row in read_csv(path)] == [{"software": "negative"}] * 2


def test_a_copied_row_takes_the_sentence_of_its_own_words(rows, read_back):
    copy = rows["opinion"] | {"opinions": "paid a lot", "category": "cost"}
    result = read_back([*rows.values(), copy])
    assert result.opinions[1].sentence.text == "I paid a lot."
    assert [
        mention.text for item in result.categories if item.name == "cost" for mention in item.mentions
    ] == ["I paid a lot."]


def test_a_new_row_needs_only_the_row_number_and_its_finding(rows, read_back):
    blank = dict.fromkeys(rows["aspect"], "") | {"row": "1", "polarity": "positive"}
    added = [blank | {"opinions": "Nice"}, blank | {"category": "looks", "sentence": "Nice phone."}]
    result = read_back([*added, *rows.values()])
    assert list_statements(result) == [ASPECT, OPINION, ("opinion", "Nice", "positive"), PRODUCT]
    assert list_categories(result) == CATEGORIES | {"looks": "positive"}


def test_edited_opinions_are_located_in_the_text(rows, read_back):
    rows["aspect"]["opinions"] = "is awful;crashing"
    assert read_back(rows.values()).aspects[0].spans == [(4, 11), (12, 20), (31, 39)]


def test_review_polarity_follows_an_edit_in_one_row(rows, read_back):
    rows["opinion"]["review_polarity"] = "Negative"
    assert read_back(rows.values()).review_polarity == "negative"


@pytest.mark.parametrize(
    "column",
    ["column", "category", "categories", "kind", "review_polarity", "opinions", "sentence", "details"],
)
def test_a_deleted_column_loses_no_finding(rows, read_back, column):
    result = read_back({name: cell for name, cell in row.items() if name != column} for row in rows.values())
    assert list_statements(result) == [ASPECT, OPINION, PRODUCT]
    assert list_categories(result) == CATEGORIES
    assert result.categories[-1].mentions[0].text == "I paid a lot."
    assert (result.review_polarity, result.columns) == ("conflict", {})


@pytest.mark.parametrize(
    ("kind", "correction", "message"),
    [
        ("aspect", {"aspect": "keyboard"}, "'keyboard' is not in its text"),
        ("opinion", {"opinions": "froze"}, "'froze' is not in its text"),
        ("category", {"sentence": "Dear."}, "'Dear.' is not in its text"),
        ("opinion", {"polarity": ""}, "'keeps crashing' has no polarity"),
        ("aspect", {"kind": "wrong"}, "'wrong' under 'kind'"),
        ("aspect", {"review_polarity": "sad"}, "'review_polarity' is 'sad'"),
        ("aspect", {"details": "[1]"}, "under 'details' was edited"),
        ("aspect", {"start_char": "1.5"}, "not a whole number"),
    ],
)
def test_an_invalid_correction_is_reported_with_its_row(rows, read_back, kind, correction, message):
    rows[kind] |= correction
    with pytest.raises(AbsaError, match=f"row number 1 .*{message}"):
        read_back(rows.values())


def test_an_unknown_polarity_is_reported(rows, read_back, capsys):
    rows["aspect"]["polarity"] = "negtive"
    read_back(rows.values())
    assert "'negtive' is neither praise nor a complaint: 1" in capsys.readouterr().err


def test_the_corrected_sheet_is_read_after_sheets_were_renamed_or_deleted(tmp_path):
    results = [make_result(MARKED), make_result("Hm.", 2), make_result("So.", 3)]
    original = CalamineWorkbook.from_path(write_result_file(tmp_path / "out.xlsx", results))
    with xlsxwriter.Workbook(tmp_path / "edited.xlsx") as edited:
        for old_name, new_name, row_count in ("Reviews", "Reviews", 4), ("Aspects", "Checked", 2):
            worksheet = edited.add_worksheet(new_name)
            sheet = original.get_sheet_by_name(old_name, load_merged_cells=False)
            for index, row in enumerate(sheet.to_python(nrows=row_count)):
                worksheet.write_row(index, 0, row)
    assert list(map(list_statements, load_results(tmp_path / "edited.xlsx"))) == [[ASPECT]]


def test_two_reviews_with_one_row_number_are_not_merged(tmp_path):
    path = write_result_file(tmp_path / "out.csv", [make_result("Good [+lid]."), make_result("Bad [-lid].")])
    assert [list_statements(result) for result in load_results(path)] == [
        [("aspect", "lid", "positive")],
        [("aspect", "lid", "negative")],
    ]
