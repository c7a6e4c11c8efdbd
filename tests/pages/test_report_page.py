"""The report's page, in a browser."""

import re
from dataclasses import replace
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import expect

from absa_spacy.core.pages import write_page
from absa_spacy.insights.build import build_insights
from absa_spacy.insights.options import InsightOptions
from absa_spacy.report import page as page_module
from absa_spacy.report import write_report

from .layout import emulate_a4_print, find_clipped_elements
from .reviews import make_review, write_results

COLUMN_OPTIONS = {"group_by": "model", "date_column": "day", "rating_column": "stars"}
GROUPS = [
    f"Larkwave Studio Wireless Over-Ear Headphones with Case, {'2024 edition, ' * 4}{end}" for end in "AB"
]
LONG_TERM = "supercalifragilistic" * 4
# The synonyms file fixes the themes, so that the tests do not depend on the clustering.
SYNONYMS = f"""
battery: battery, batteries
screen: screen, display
lid: lid
{LONG_TERM}: {LONG_TERM}
"""
REVIEWS = [
    make_review("It came on Monday. The [-battery] is {weak}. I kept it."),
    make_review("My [-batteries] are {weak} and {noisy}."),
    make_review("The [+battery] is {strong} on Mondays."),
    make_review("It has a [=battery], and the [+screen] is {bright}."),
    make_review("A gift for my nephew."),
]
MARKUP = "</script><b>bold</b><!--"
HEBREW_GROUP = "דגם שחור"


def make_survey():
    """Return 240 reviews in which battery complaints rise, cost two stars, and are higher in GROUPS[0].

    One date and one rating are outliers.
    """
    reviews = []
    for index in range(240):
        group_index = index % 2
        has_battery = index % 3 > 0 if group_index == 0 and index >= 100 else index % 23 == 0
        has_lid = index % 7 == 0
        sentences = [
            f"Order {index} is here.",
            *["The [-battery|power] is {weak}."] * has_battery,
            *[f"The [-lid|looks] is {{{'really ' * 9}loose}}."] * has_lid,
            *["The [+screen|looks] is {bright}."] * (index % 5 < 2),
            *["It has a [=screen|looks]."] * (index % 17 == 0),
            *[f"The [-{LONG_TERM}] is {{odd}}."] * (index % 31 == 0),
            *["{+Love it}, these [+*headphones] are {great}."] * (index % 11 == 0),
        ]
        day = date(2024, 1, 1) + timedelta(index)
        stars = 5 - 2 * has_battery - (index % 13 < 4)
        reviews.append(make_review(" ".join(sentences), model=GROUPS[group_index], day=str(day), stars=stars))
    reviews.append(make_review("The [-battery] is {dead}.", model=GROUPS[0], day="2024-09-02", stars=1))
    reviews[3].columns["day"], reviews[4].columns["stars"] = "1970-01-01", 99
    return reviews


@pytest.fixture(scope="module")
def build_report(shipped, tmp_path_factory):
    """A function that writes the page for some reviews, and returns its URL."""

    def build_report(reviews, title="Reviews", edit_summary=lambda summary: summary, **options):
        directory = tmp_path_factory.mktemp("report")
        (directory / "synonyms.txt").write_text(SYNONYMS)
        source = write_results(directory / "results.jsonl", reviews)
        insight_options = InsightOptions(synonyms=directory / "synonyms.txt", **options)
        summary, evidence = build_insights(source, insight_options, nlp=shipped)
        html = page_module.render_page(edit_summary(summary), evidence, title=title, source_name=source.name)
        write_page(directory / "report.html", html)
        return (directory / "report.html").as_uri()

    return build_report


@pytest.fixture(scope="module")
def small_report(build_report):
    return build_report(REVIEWS)


@pytest.fixture(scope="module")
def survey_report(build_report):
    return build_report(make_survey(), **COLUMN_OPTIONS)


@pytest.fixture(scope="module")
def unusual_report(build_report):
    """Unusual texts and group names. Each kind of text has the complaints of one theme to itself."""
    markup_text = f"😀 &#34;pens&notes&#34; &lt;i&gt; {MARKUP} <u>[-screen] is {{<s>bad}}"
    reviews = [
        make_review(markup_text, model=f"{MARKUP} \ud83d"),
        make_review(f"{'so ' * 300}[-battery] {'on ' * 300}", model=HEBREW_GROUP),
        make_review(
            "The [+lid|looks], the [+screen|looks] and the [+display|looks] are {pretty}.", model="a"
        ),
        make_review("Heavy. It {+looks like a gem|looks}.", model="a"),
    ]
    reviews += [
        make_review(f"The [-lid] is {{{problem}}}.", model=f"{'model ' * 100}{end}")
        for problem, end in zip(
            ("loose", "torn", "flimsy", "stiff", "noisy", "bent"), cycle(("black", "white"))
        )
    ]
    for review in reviews:
        review.columns.update(day="2024-03-01", stars=5 if "lid" in review.texts["text"] else 1)
    return build_report(reviews, title=MARKUP, **COLUMN_OPTIONS)


@pytest.fixture
def unusual_page(page, unusual_report):
    page.goto(unusual_report)
    return page


@pytest.fixture
def small_page(page, small_report):
    page.goto(small_report)
    return page


@pytest.fixture
def survey_page(page, survey_report):
    page.goto(survey_report)
    return page


@pytest.fixture
def open_report(page, build_report):
    def open_report(reviews, **options):
        page.goto(build_report(reviews, **options))
        return page

    return open_report


def open_panel(page, name="battery"):
    page.locator("#complaints").get_by_role("button", name=name).click()
    return page.get_by_role("dialog", name=name)


def close_panel(page):
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()


def test_each_finding_links_to_its_chart_and_its_sentences(survey_page):
    findings = survey_page.locator("#findings li")
    expect(findings.first).to_be_in_viewport()
    targets = set()
    for finding in findings.all():
        target = finding.get_by_role("link").get_attribute("href")
        name = finding.get_by_role("button").inner_text()
        targets.add(target)
        expect(survey_page.locator(target)).to_contain_text(name)
        finding.get_by_role("button").click()
        expect(survey_page.get_by_role("dialog", name=name).locator("blockquote").first).to_be_visible()
        close_panel(survey_page)
    assert targets >= {f"#category-{name}" for name in ("complaints", "ratings", "trends", "group-0")}


@pytest.mark.parametrize(("prefix", "name"), [("", "battery"), ("category-", "power")])
def test_themes_and_categories_have_the_same_views(survey_page, prefix, name):
    expect(survey_page.locator(f"#{prefix}complaints li").first).to_contain_text(f"{name} rising")
    expect(survey_page.locator(f"#{prefix}complaints li").first).to_contain_text("weak")
    expect(survey_page.locator(f"#{prefix}ratings tbody tr").first).to_contain_text(
        re.compile(rf"{name}\s+−[12]\.")
    )
    expect(survey_page.locator(f"#{prefix}trends .changes")).to_contain_text(f"rising {name}: complaints in")
    expect(survey_page.locator(f"#{prefix}group-0 .differences")).to_contain_text(f"more {name}")
    expect(survey_page.locator(f"#{prefix}group-1 .differences li")).to_have_count(0)
    expect(survey_page.locator(f"#{prefix}quotes blockquote").first).to_contain_text("The battery is")


def test_the_findings_say_when_no_trend_and_no_group_is_flagged(unusual_page):
    findings = unusual_page.locator("#findings li")
    expect(findings.filter(has_text="no trend to test").get_by_role("link")).to_have_attribute(
        "href", "#category-trends"
    )
    expect(findings.last).to_contain_text("No group has more of a complaint than chance explains.")
    expect(unusual_page.locator("#groups").get_by_text("chance explains")).to_have_count(1)


def test_complaints_that_fit_no_theme_are_counted_under_the_ranking(open_report):
    terms = ["battery", "battery", "screen", "screen", "lid", "lid", LONG_TERM]
    page = open_report(
        [make_review(f"Bad [-{term}].") for term in terms],
        edit_summary=lambda summary: replace(
            summary, themes=summary.themes[:3], unassigned=summary.themes[3]
        ),
    )
    expect(page.locator(".unassigned")).to_have_text(
        ["Not ranked: 1 review with a complaint that fits no theme."]
    )
    page.locator(".unassigned button").click()
    expect(page.locator("dialog mark")).to_have_text([LONG_TERM])


def test_the_product_is_not_ranked(survey_page):
    assert survey_page.locator("#product .positive .bar").evaluate("bar => bar.style.width") == "9.1%"
    expect(survey_page.locator("#product")).to_contain_text("headphones")
    expect(survey_page.locator("#product")).to_contain_text("22 of 241 reviews")
    product_name = survey_page.locator("#product h2").inner_text()
    expect(survey_page.locator("#praise")).not_to_contain_text(product_name)


def test_every_bar_and_cell_opens_as_many_reviews_as_it_counts(survey_page):
    results = survey_page.evaluate(
        """() => {
          const charts = ".bar-chart, .column-chart, .shares, .group-ranking, .theme-table td";
          const results = [];
          const statuses = {}; // by selection, which a bar and a cell can share
          for (const opener of document.querySelectorAll(`:is(${charts}) [data-theme]`)) {
            const figure = opener.title.split(": ")[1]
              ?? (opener.querySelector("small") ?? opener.closest("li")?.querySelector(".count") ?? opener)
                .textContent;
            const key = JSON.stringify(opener.dataset);
            if (!statuses[key]) opener.click();
            const status = (statuses[key] ??= document.querySelector("dialog [role=status]").textContent);
            results.push([parseInt(figure), Number(status.match(/from (\\d+) review/)?.[1] ?? 0)]);
          }
          return results;
        }"""
    )
    assert len(results) > 100
    assert [(expected, actual) for expected, actual in results if expected != actual] == []
    expect(survey_page.locator(".column-chart > :not([data-theme]) > .bar")).to_have_count(0)


def test_a_bar_of_a_period_opens_that_period_until_the_filter_is_removed(survey_page):
    survey_page.locator("#trends figure").first.get_by_title("Sep 2024").click()
    dialog = survey_page.get_by_role("dialog", name="battery")
    expect(dialog.locator("blockquote")).to_have_text(["The battery is dead."])
    expect(dialog.locator("li .note")).to_have_text(
        f"Complaint · Row 241 · {GROUPS[0]} · 2 Sep 2024 · rated 1"
    )
    dialog.get_by_role("button", name="Only Sep 2024").click()
    expect(dialog.locator("blockquote")).to_have_count(20)


def test_the_panel_filters_by_polarity_phrase_and_query(small_page):
    dialog = open_panel(small_page)
    quotes = dialog.locator("blockquote")
    assert sorted(quotes.all_inner_texts()) == ["My batteries are weak and noisy.", "The battery is weak."]
    assert sorted(dialog.locator("mark").all_inner_texts()) == ["batteries", "battery"]
    expect(dialog).to_contain_text("2 of 5 reviews weak (2)")
    dialog.get_by_role("button", name="noisy (1)").click()  # the second opinion of its term
    expect(quotes).to_have_text(["My batteries are weak and noisy."])
    dialog.get_by_role("button", name="strong (1)").click()
    expect(quotes).to_have_text(["The battery is strong on Mondays."])
    dialog.get_by_label("Neutral").check()
    expect(quotes).to_have_text(["It has a battery, and the screen is bright."])
    dialog.get_by_label("All").check()
    dialog.get_by_role("searchbox").fill("MONDAY")
    expect(quotes).to_have_text(["The battery is strong on Mondays."])


def test_the_panel_expands_a_long_list_of_problems(unusual_page):
    page = unusual_page
    chips = open_panel(page, "lid").locator("dd").first.locator(".chip:visible")
    expect(chips).to_have_count(4)
    page.get_by_role("button", name="more", exact=True).click()
    expect(chips).to_have_count(6)
    chips.last.click()
    expect(page.locator("dialog em")).to_have_text([chips.last.inner_text().split()[0]])


def test_the_reviews_with_no_statement_are_counted_and_can_be_read(small_page):
    small_page.locator("header").get_by_role("button", name="1 of them (20%)").click()
    expect(small_page.locator("dialog blockquote")).to_have_text(["A gift for my nephew."])


def test_back_closes_the_panel_and_forward_reopens_it(small_page, small_report):
    dialog = open_panel(small_page)
    small_page.go_back()
    expect(dialog).to_be_hidden()
    assert small_page.url == small_report
    small_page.go_forward()
    expect(dialog).to_be_visible()


@pytest.mark.parametrize("action", ["escape", "close", "double-click close", "backdrop"])
def test_closing_the_panel_leaves_no_history_entry(small_page, small_report, action):
    dialog = open_panel(small_page)
    if action == "escape":
        small_page.keyboard.press("Escape")
    elif action == "backdrop":
        small_page.mouse.click(5, 5)
    else:
        dialog.get_by_role("button", name="Close").click(click_count=1 if action == "close" else 2)
    expect(dialog).to_be_hidden()
    assert small_page.url == small_report
    small_page.go_back()
    assert small_page.url == "about:blank"


def test_a_double_click_leaves_the_panel_open(small_page):
    small_page.locator("#complaints").get_by_role("button", name="battery").dblclick()
    assert small_page.evaluate("navigation.currentEntry.index - navigation.entries().length") == -1
    small_page.get_by_role("dialog").get_by_label("Praise").check()
    expect(small_page.locator("dialog blockquote")).to_have_text(["The battery is strong on Mondays."])


def test_a_text_selection_that_ends_outside_leaves_the_panel_open(small_page):
    dialog = open_panel(small_page)
    box = dialog.locator("mark").first.bounding_box()
    small_page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2)
    small_page.mouse.down()
    small_page.mouse.move(box["x"], box["y"] + box["height"] / 2)
    small_page.mouse.move(5, box["y"] + box["height"] / 2)
    small_page.mouse.up()
    dialog.get_by_label("Praise").check()
    expect(dialog.locator("blockquote")).to_have_text(["The battery is strong on Mondays."])


def test_search_covers_themes_and_all_sentences(small_page):
    search = small_page.locator("#search")
    names = search.locator("tbody th button:visible")
    expect(names).to_have_text(["battery", "screen", "lid", LONG_TERM])
    search.get_by_role("searchbox").fill("nephew")
    expect(search.locator("blockquote")).to_have_text(["A gift for my nephew."])
    search.get_by_role("searchbox").fill("kept")
    expect(search.locator("blockquote")).to_have_text(["I kept it."])
    search.get_by_role("searchbox").fill("bright")
    expect(names).to_have_text(["screen"])
    expect(search.locator("blockquote")).to_have_text(["It has a battery, and the screen is bright."])
    search.get_by_label("Complaints").check()
    expect(search).to_contain_text("No sentence matches.")


def test_the_keyboard_opens_extends_and_closes_the_panel(survey_page):
    opener = survey_page.locator("#complaints button").first
    opener.focus()
    survey_page.keyboard.press("Enter")
    expect(survey_page.get_by_role("button", name="Close")).to_be_focused()
    survey_page.get_by_role("dialog").get_by_label("Complaints").focus()
    survey_page.keyboard.press("Tab")
    survey_page.keyboard.press("Enter")
    expect(survey_page.locator("dialog blockquote")).to_have_count(40)
    close_panel(survey_page)
    expect(opener).to_be_focused()


def test_a_sentence_with_three_terms_of_a_category_is_listed_once(unusual_page):
    page = unusual_page
    expect(page.locator("#category-praise")).to_contain_text("2 of 10 reviews")
    page.locator("#category-praise").get_by_role("button", name="looks").click()
    expected = ["It looks like a gem.", "The lid, the screen and the display are pretty."]
    assert sorted(page.locator("dialog blockquote").all_inner_texts()) == expected
    expect(page.locator("dialog mark")).to_have_text(["lid", "screen", "display"])


def test_a_category_that_nobody_mentions_is_shown(page, tmp_path):
    source = tmp_path / "reviews.txt"
    source.write_text("The battery is awful.\nThe battery is great.\n")
    write_report(source, tmp_path / "report.html", categories="battery,parking")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("#category-complaints li").filter(has_text="parking")).to_contain_text(
        "0 of 2 reviews"
    )
    expect(page.locator("#all-categories")).to_contain_text("parking")


def test_an_outlying_date_and_rating_are_left_out_with_a_count(survey_page):
    page, reviews = survey_page, make_survey()
    expect(page.locator("#trends .column-chart").first.locator("> span")).to_have_count(9)
    expect(page.locator("#trends")).to_contain_text("1 review left out")
    ratings = [review.columns["stars"] for review in reviews if review.columns["stars"] <= 5]
    expect(page.locator("#ratings")).to_contain_text(
        f"is {sum(ratings) / len(ratings):.2f} (lowest 1, highest 5)"
    )
    expect(page.locator("#ratings")).to_contain_text("1 review left out")
    expect(page.locator("#method")).to_contain_text("1970-01-01")
    expect(page.locator("#method")).to_contain_text("99")


def test_markup_stays_text_and_entities_are_decoded(unusual_page):
    page = unusual_page
    open_panel(page, "screen")
    expect(page.locator("dialog blockquote")).to_contain_text(
        f'😀 "pens&notes" <i> {MARKUP} <u>screen is <s>bad'
    )
    expect(page.locator("dialog mark")).to_have_text("screen")
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("#groups")).to_contain_text(MARKUP)
    expect(page.locator("b, i, u, s")).to_have_count(0)


def test_a_complaint_that_only_five_star_reviews_make_has_no_featured_quote(unusual_page):
    expect(unusual_page.locator("#complaints button").first).to_have_text("lid")
    assert sorted(unusual_page.locator("#quotes .negative .name").all_inner_texts()) == ["battery", "screen"]


def test_a_long_featured_quote_is_shortened_around_its_term(unusual_page):
    quote = unusual_page.locator("#quotes blockquote").filter(has_text="battery").inner_text()
    assert quote[0] == quote[-1] == "…"
    assert "so battery on" in quote
    assert len(quote) < 500


def test_a_phone_shows_every_link_and_share_and_whole_group_names(survey_page):
    survey_page.set_viewport_size({"width": 390, "height": 800})
    for summary in survey_page.locator("summary").all():
        summary.click()
    assert find_clipped_elements(survey_page) == []
    assert survey_page.locator("nav a, .count, .shares .cell").evaluate_all(
        "elements => elements.every((element) => element.checkVisibility())"
    )
    expect(survey_page.locator("#complaints .count").first).to_contain_text("%", use_inner_text=True)
    expect(survey_page.locator("#groups .shares").first.locator("tbody th")).to_have_text(GROUPS)
    open_panel(survey_page)
    assert find_clipped_elements(survey_page) == []


def test_a_right_to_left_group_name_does_not_reorder_the_figures_after_it(unusual_page):
    open_panel(unusual_page)
    captions = unusual_page.locator("h3, .quotes .note").filter(has_text=HEBREW_GROUP)
    gaps = captions.evaluate_all(
        """(captions, name) => captions.map((caption) => {
          const walker = document.createTreeWalker(caption, NodeFilter.SHOW_TEXT);
          while (!walker.nextNode().data.includes(name));
          const [nameRange, figureRange] = [new Range(), new Range()];
          nameRange.selectNode(walker.currentNode);
          while (!/\\d/.test(walker.nextNode().data));
          figureRange.selectNode(walker.currentNode);
          return figureRange.getBoundingClientRect().left - nameRange.getBoundingClientRect().right;
        })""",
        HEBREW_GROUP,
    )
    assert len(gaps) == 4  # a card in each view, the featured quote and the panel
    assert min(gaps) >= 0


def test_very_long_group_names_keep_their_ends(unusual_page):
    labels = unusual_page.locator("#groups .shares").first.locator("th", has_text="model m").all_inner_texts()
    assert sorted(label.split()[-1] for label in labels) == ["black", "white"]
    assert max(map(len, labels)) <= 201


def test_print_cuts_nothing_and_has_the_trend_figures(survey_page):
    expect(survey_page.locator("#trends table").first).to_be_hidden()
    survey_page.locator("#search").get_by_role("searchbox").fill("battery")
    emulate_a4_print(survey_page)
    assert find_clipped_elements(survey_page) == []
    assert survey_page.locator("main section, main table, main tbody tr").evaluate_all(
        "elements => elements.every((element) => element.checkVisibility())"
    )
    assert "…" not in survey_page.locator("body").inner_text()
    expect(survey_page.get_by_role("searchbox")).to_have_count(0)


def test_print_breaks_no_word_of_a_column_heading(survey_page):
    emulate_a4_print(survey_page)
    heights = survey_page.locator("#groups .shares thead tr").first.evaluate(
        """(row) => {
          while (row.cells.length < 7) row.append(row.cells[1].cloneNode(true));
          const spans = [...row.querySelectorAll("span")];
          spans.forEach((span, index) => (span.textContent = index ? "app" : "communication"));
          return spans.map((span) => span.offsetHeight);
        }"""
    )
    assert len(heights) == 6
    assert len(set(heights)) == 1


def test_the_pdf_draws_unreliable_bars_without_patterns(unusual_page):
    assert unusual_page.locator(".bar.unreliable").count() > 0
    assert not re.search(rb"/(Pattern|Shading)\b", unusual_page.pdf(format="A4"))


def test_the_charts_need_no_script(browser, survey_report):
    with browser.new_context(java_script_enabled=False, offline=True) as context:
        page = context.new_page()
        page.goto(survey_report)
        assert "of 241 reviews" in page.locator("#complaints").inner_text()
        page.locator("#trends summary").first.click()
        assert page.locator("#trends table").first.is_visible()
        assert page.locator("#all-themes").is_visible()
        assert not page.locator("#search input").first.is_visible()


def test_a_sampled_page_keeps_its_size_exact_counts_and_a_sentence_for_every_cell(open_report, monkeypatch):
    monkeypatch.setattr(page_module, "MAX_PAGE_BYTES", 90_000)
    padding = "é" * 200  # each character takes six bytes in the page
    reviews = [make_review(f"{padding} [+lid] {index}", model="large") for index in range(60)]
    reviews += [make_review(f"{padding} {end}", model="small") for end in ("[+lid]!", "[-lid]?")]
    page = open_report(reviews, group_by="model")
    assert 85_000 < Path.from_uri(page.url).stat().st_size < 90_100
    expect(page.locator("#praise")).to_contain_text("61 of 62 reviews")
    page.locator("#groups summary").click()
    cells = page.locator("#groups").get_by_role("row", name="small").get_by_role("button")
    expect(cells).to_have_count(2)
    for cell in cells.all():
        cell.click()
        expect(page.locator("dialog blockquote")).to_have_count(1)
        expect(page.get_by_role("dialog")).to_contain_text("a random sample")
        close_panel(page)
