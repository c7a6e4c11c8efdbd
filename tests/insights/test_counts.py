"""What is counted. A synonyms file fixes the themes, so that no test depends on the clustering."""

from dataclasses import asdict, replace
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pages.reviews import make_review

from absa_spacy import AbsaError
from absa_spacy.insights.evidence import Stance
from absa_spacy.insights.summary import MeanRating, PhraseCount

LONG_REVIEW = "The [-battery] ran out before I had reached the end of my street."


def get_counts(themes):
    return {theme.name: (theme.complaint_count, theme.praise_count, theme.neutral_count) for theme in themes}


def make_complaints(column, values):
    return [make_review("The [-lid] is {loose}.", **{column: value}) for value in values]


def test_figures_count_distinct_reviews(build_summary):
    texts = [
        "The [-battery] is {weak}, so weak a [-battery] is {Weak} indeed.",
        "The [+battery] was {good}, and now the [-battery] is {dead}.",
        "The [~battery] is {big} but {slow}. The [+screen] is {bright}.",
        "It has a [=battery] and a [=strap].",
        "Nothing to say.",
        "The [-battery] is {weak}.",
    ]
    summary = build_summary(list(map(make_review, texts)), "battery:\nscreen:\nstrap:")
    assert get_counts(summary.themes) == {"battery": (4, 2, 1), "screen": (0, 1, 0), "strap": (0, 0, 1)}
    battery = summary.themes[0]
    assert (battery.complaint_rows, battery.praise_rows) == ((1, 2, 3, 6), (2, 3))
    assert battery.problems == (PhraseCount("weak", 2), PhraseCount("dead", 1))
    assert (battery.terms, battery.term_counts) == (("battery",), (5,))
    assert summary.counts.without_statements == 1
    assert summary.findings[0].text == "The most common complaint is about battery: 4 of 6 reviews (67%)."


def test_problems_omit_bare_negations_alone(build_summary):
    opinions = ["no", "does not", "isn't", "not enough", "too much", "empty"]
    summary = build_summary([make_review(f"The [-ink] {{{opinion}}}.") for opinion in opinions], "ink:")
    assert {problem.text for problem in summary.themes[0].problems} == set(opinions[3:])


@settings(max_examples=5, suppress_health_check=list(HealthCheck))
@given(
    st.lists(
        st.lists(st.tuples(st.sampled_from("+-=~"), st.sampled_from(["lid", "lids", "cup"])), max_size=4),
        min_size=6,
        max_size=30,
    )
)
def test_rows_match_a_direct_count(build_summary, reviews):
    def list_rows(word, signs):
        return tuple(
            row
            for row, mentions in enumerate(reviews, 1)
            if any(sign in signs and term.startswith(word) for sign, term in mentions)
        )

    texts = ["So " + " ".join(f"[{sign}{term}]" for sign, term in mentions) for mentions in reviews]
    summary = build_summary(list(map(make_review, texts)), "lid:\ncup:")
    expected = {word: (list_rows(word, "-~"), list_rows(word, "+~")) for word in ("lid", "cup")}
    assert {theme.name: (theme.complaint_rows, theme.praise_rows) for theme in summary.themes} == expected


def test_each_row_is_counted_or_left_out_for_a_reason(build_summary):
    left_out = [replace(make_review("x"), status=status) for status in ("empty", "not_english", "error")]
    repeated = [LONG_REVIEW, f" {LONG_REVIEW}", *["[-lid]" + "!" * 46] * 2, *["[-lid]" + "!" * 47] * 2]
    assert asdict(build_summary([*left_out, *map(make_review, repeated)]).counts) == {
        "rows": 9,
        "counted": 4,  # repeats start at 50 characters
        "empty": 1,
        "not_english": 1,
        "repeated": 2,
        "failed": 1,
        "without_statements": 0,
        "ignored_statements": 0,
    }


def test_a_repeat_counts_once_in_each_group(build_summary):
    summary = build_summary([make_review(LONG_REVIEW, model=name) for name in "ABCa"], group_by="model")
    assert [group.name for group in summary.groups] == ["A", "B", "C"]
    assert summary.themes[0].by_group.complaint_counts == (1, 1, 1)
    assert summary.counts.repeated == 1


def test_copies_in_other_groups_do_not_narrow_an_interval(build_summary):
    texts = [
        f"{LONG_REVIEW} {n}" if n % 2 else f"I took it along on walk number {n}, as on the others."
        for n in range(20)
    ]
    effects = [
        build_summary(
            [
                make_review(text, model=name, stars=4 - n % 2 * 2 + n % 3 / 2)
                for name in names
                for n, text in enumerate(texts)
            ],
            "battery:",
            group_by="model",
            rating_column="stars",
        )
        .themes[0]
        .rating_effect
        for names in ("A", "ABC")
    ]
    assert effects[0].is_significant
    assert effects[0] == effects[1]


def test_spellings_merge_under_the_most_frequent(build_summary):
    spellings = [
        ["battery", "Battery", "BATTERIES", "the battery", "My batteries", "its battery"],
        ["ear tip", "ear tip", "Ear-Tips", "eartip"],
        ["lens", "lenses"],
        ["mice", "mouse"],
        ["GPS", "GPS", "gps"],
        ["mac & cheese", "mac &amp; cheese"],
        *([word] for word in ("bass", "base", "C", "C++", "battery life")),
    ]
    reviews = [make_review(f"[-{text}]") for texts in spellings for text in texts]
    [theme] = build_summary(reviews, f"all: {', '.join(texts[0] for texts in spellings)}").themes
    assert dict(zip(theme.terms, theme.term_counts, strict=True)) == {
        texts[0]: len(texts) for texts in spellings
    }


def test_groups_ignore_case_and_start_with_the_largest(build_summary):
    reviews = make_complaints("Model", ["Small", "Big", "big ", None]) + [make_review("Hm.", Model="Big")] * 3
    summary = build_summary(reviews, "lid:", group_by="model")
    assert [(group.name, group.review_count) for group in summary.groups] == [
        ("Big", 5),
        ("Small", 1),
        ("(blank)", 1),
    ]
    assert summary.themes[0].by_group.complaint_counts == (2, 1, 1)
    assert summary.groups[0].top_themes == ("lid",)


def test_the_smallest_of_many_groups_are_pooled(build_summary):
    summary = build_summary(make_complaints("model", range(80)), group_by="model")
    assert len(summary.groups) == 50
    assert (summary.groups[-1].name, summary.themes[0].by_group.complaint_counts[-1]) == ("All 31 others", 31)


def test_periods_include_empty_ones_and_count_missing_dates(build_summary):
    reviews = [
        *make_complaints("day", ["2024-01-05", "2024-07-31", "", "last week"]),
        make_review("Hm.", day="2024-07-01"),
        replace(make_review("", day=""), status="empty"),
    ]
    summary = build_summary(reviews, date_column="day")
    timeline = summary.timeline
    assert (timeline.unit, timeline.first_date, timeline.left_out_count) == ("month", date(2024, 1, 5), 2)
    assert [period.review_count for period in timeline.periods] == [1, 0, 0, 0, 0, 0, 2]
    assert summary.themes[0].by_period.complaint_counts == (1, 0, 0, 0, 0, 0, 1)
    assert "1 blank" in summary.warnings[0]


def test_outlying_dates_and_ratings_are_left_out_with_a_count(build_summary):
    reviews = [make_review("Bad [-lid].", day=f"2024-03-{n + 1:02}", stars=1 + n % 5) for n in range(30)]
    reviews += [make_review("Hm.", day="1970-01-01", stars=3), make_review("Hm.", day="2024-03-09", stars=99)]
    summary = build_summary(reviews, date_column="day", rating_column="stars")
    assert (summary.timeline.unit, summary.timeline.left_out_count) == ("week", 1)
    assert (summary.ratings.mean, summary.ratings.left_out_count) == (3, 1)
    assert len(summary.warnings) == 2


def test_complainers_are_rated_against_the_rest(build_summary):
    others = [make_review("Good [+lid].", stars=4), make_review("Fine.", stars=5)] * 10
    [lid] = build_summary(
        make_complaints("stars", [1, 2, None]) + others, "lid:", rating_column="stars"
    ).themes
    assert (lid.complaint_rating, lid.other_rating) == (MeanRating(1.5, 2), MeanRating(4.5, 20))
    assert lid.rating_effect is None


def test_reviews_without_statements_give_no_themes(build_summary):
    review = make_review("Hm.", day="2024-01-01", stars=3)
    summary = build_summary([review], group_by="day", date_column="day", rating_column="stars")
    assert (summary.themes, summary.findings, summary.counts.without_statements) == ((), (), 1)


@pytest.mark.parametrize(
    ("options", "values", "message"),
    [
        ({"rating_column": "extra"}, ["4/5", "8/10"], "4/5.*8/10"),
        ({"date_column": "extra"}, ["01/02/2024"], "--date-order"),
        ({"group_by": "colour"}, ["red"], "colour.*extra"),
        ({"date_order": "dmy"}, ["red"], "needs --date-column"),
    ],
)
def test_an_unusable_column_is_an_error(build_summary, options, values, message):
    with pytest.raises(AbsaError, match=message):
        build_summary(make_complaints("extra", values), **options)


def test_an_input_with_no_counted_review_is_an_error(build_summary):
    with pytest.raises(AbsaError, match=r"nothing to report on .* Left out: empty 1"):
        build_summary([replace(make_review(""), status="empty")])


def test_evidence_has_every_sentence_and_the_spans_within_it(build_report):
    reviews = [make_review("It came on Monday. The [-lid] is {loose}."), make_review("It {-leaks|seal}.")]
    summary, evidence = build_report(reviews, "lid: leaks")
    assert list(evidence.sentences.texts) == ["It came on Monday.", "The lid is loose.", "It leaks."]
    assert evidence.statements.sentence_indices.tolist() == [1, 2]
    assert evidence.statements.spans.get_spans(0) == ((4, 7), [(11, 16)])
    assert (
        evidence.statements.spans.get_spans(1)
        == evidence.category_mentions.spans.get_spans(0)
        == (None, [(3, 8)])
    )
    assert summary.categories[0].problems == (PhraseCount("leaks", 1),)


def test_a_featured_quote_agrees_with_its_rating_and_is_confident(build_report):
    reviews = [
        make_review("Some people found the [-speaker] {tinny}, but I do not.", stars=5),
        make_review("The [-speaker] sounds {tinny} with any kind of song.", stars=1),
        make_review("The [-speaker] sounds {tinny} with any kind of music.", stars=2),
        make_review("The [-speaker] sounds {tinny} with any kind of music.", stars=2, model="other"),
    ]
    reviews[1].statements[0] = replace(reviews[1].statements[0], confidence=0.4)
    _, evidence = build_report(reviews, "speaker:", rating_column="stars", group_by="model")
    best, *others = evidence.statements.featured[0, Stance.COMPLAINT]
    assert best in (2, 3)
    assert others == [1, 0]
