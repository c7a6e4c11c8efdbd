"""Themes, and how the synonyms file changes them. The model only compares given statements."""

import pytest
from pages.reviews import make_review, write_results

from absa_spacy import AbsaError, summarize
from absa_spacy.report import write_report

SUBJECTS = {
    "battery": [
        "The [-battery] {drains quickly}.",
        "The [-battery] {dies} after an hour.",
        "The [+battery] {lasts all week}.",
        "The [-battery life] is {short}.",
        "They {-won't hold a charge}.",
    ],
    "sound": [
        "The [+sound] is {rich}.",
        "The [-sound] is {tinny}.",
        "The [-sound] is {muffled}.",
        "The [-bass] is {muddy}.",
        "The [+audio] is {clear}.",
    ],
    "price": [
        "The [-price] is {too high}.",
        "The [+price] is {fair}.",
        "The [-cost] is {steep}.",
        "They are {-too expensive}.",
    ],
    "The product as a whole": [
        "I love these [+*earbuds].",
        "These [+*earbuds] are {great}.",
        "This [-product] is {terrible}.",
        "My [+*Larkwave] is {wonderful}.",
    ],
}
TEXTS = [text for texts in SUBJECTS.values() for text in texts]


def list_texts(summary):
    """Return the texts of each theme, for reviews that are TEXTS."""
    return {
        theme.name: {TEXTS[row - 1] for row in (*theme.complaint_rows, *theme.praise_rows)}
        for theme in summary.themes
    }


@pytest.fixture
def build_themes(build_summary):
    return lambda synonyms=None: build_summary(list(map(make_review, TEXTS)), synonyms)


def test_statements_on_one_subject_form_a_theme_with_a_name_from_them(build_themes):
    summary = build_themes()
    assert list_texts(summary) == {name: set(texts) for name, texts in SUBJECTS.items()}
    assert [theme.name for theme in summary.themes if theme.is_product] == ["The product as a whole"]
    assert [theme.complaint_count for theme in summary.themes] == [4, 3, 3, 1]
    assert summary == build_themes()


def test_a_complaint_that_names_the_product_joins_the_theme_of_its_opinion(build_summary):
    texts = [*TEXTS, "The [-*earbuds] are {too expensive}."]
    [price] = (
        theme for theme in build_summary(list(map(make_review, texts))).themes if theme.name == "price"
    )
    assert len(texts) in price.complaint_rows
    assert price.terms == ("price", "cost")


def test_a_line_that_lists_a_name_renames_the_whole_theme(build_themes):
    themes = list_texts(build_themes("power: battery"))
    assert themes["power"] == set(SUBJECTS["battery"])
    assert "battery" not in themes


def test_a_line_that_lists_two_names_merges_their_themes(build_themes):
    assert list_texts(build_themes("value: price\nValue: sound"))["value"] == {
        *SUBJECTS["price"],
        *SUBJECTS["sound"],
    }


def test_a_line_that_lists_another_term_splits_it_off(build_themes):
    themes = list_texts(build_themes("low end: bass"))
    assert themes["low end"] == {"The [-bass] is {muddy}."}
    assert themes["sound"] == set(SUBJECTS["sound"]) - themes["low end"]


def test_a_line_can_list_an_opinion_that_has_no_term(build_themes):
    assert list_texts(build_themes("charging: won't hold a charge"))["charging"] == {
        "They {-won't hold a charge}."
    }


@pytest.mark.parametrize(
    "synonyms",
    [
        "# A comment\npower: battery, battery life\n\nproduct: Lark\nignore: shop\ndevice:",
        "\ufeffpower = The Batteries;Battery-Life; # too\r\nProduct : lark\r\nIGNORE:\tshops\r\ndevice:\r\n",
        'power: "battery"\npower: “battery life”\nproduct: Lark,\nignore: shop, Shop\ndevice: device',
    ],
)
def test_spellings_of_the_synonyms_file(build_summary, synonyms):
    texts = ["[-battery], [-battery life]", "[-batteries]", "[+Lark]", "[-shop]", "[+device]"]
    summary = build_summary(list(map(make_review, texts)), synonyms)
    rows = {theme.name: (theme.complaint_rows, theme.praise_rows) for theme in summary.themes}
    assert rows == {"power": ((1, 2), ()), "device": ((), (5,)), "The product as a whole": ((), (3,))}
    assert (summary.counts.ignored_statements, summary.unassigned) == (1, None)


@pytest.mark.parametrize(
    ("synonyms", "message"),
    [
        ("\nbattery, charge", "line 2: 'battery, charge' has no name"),
        ("power: battery\nignore: batteries", "line 2: 'batteries' is under 'ignore' .* 'power' on line 1"),
    ],
)
def test_a_bad_line_is_named(build_themes, synonyms, message):
    with pytest.raises(AbsaError, match=message):
        build_themes(synonyms)


def test_a_written_synonyms_file_reproduces_the_themes_and_carries_over(tmp_path, shipped):
    source, first, second = tmp_path / "results.jsonl", tmp_path / "first.txt", tmp_path / "second.txt"
    write_results(source, list(map(make_review, TEXTS)))
    write_report(source, tmp_path / "report.json", model=shipped, write_synonyms=first)
    assert summarize(source, model=shipped, synonyms=first) == summarize(source, model=shipped)

    first.write_text(first.read_text().replace("\nsound:", "\nAudio quality:") + "ignore: shop\n")
    write_report(source, tmp_path / "report.json", model=shipped, synonyms=first, write_synonyms=second)
    later_texts = [
        "The [-treble] is {harsh}.",
        "The [-treble] is {shrill}.",
        "The [-sound] is {flat}.",
        "[-Shop]!",
    ]
    write_results(source, list(map(make_review, later_texts)))
    counts = {
        theme.name: theme.complaint_count
        for theme in summarize(source, model=shipped, synonyms=second).themes
    }
    assert counts == {"Audio quality": 3, "battery": 0, "price": 0}
