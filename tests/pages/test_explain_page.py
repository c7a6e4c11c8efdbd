"""The page of `absa explain`, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from absa_spacy.explain import render_explanation

from .layout import emulate_a4_print, find_clipped_elements

TEXT = "The design is beautiful, but the battery life is awful."
LONG_TEXT = (
    f"The screen is great, {'and the rest of the family has said so on several occasions, ' * 2}{'so' * 45}."
)


@pytest.fixture
def open_explanation(page, shipped):
    def open_explanation(text):
        page.set_content(render_explanation(shipped, text, "en_absa"))
        return page

    return open_explanation


def get_figure(page, title):
    return page.locator("figure").filter(has=page.get_by_text(title, exact=True))


def test_the_words_that_count_are_marked(open_explanation):
    page = open_explanation(TEXT)
    expect(page.locator(".text mark")).to_have_text(["design", "battery life"])
    expect(page.locator(".text em")).to_have_text(["beautiful", "awful"])
    polarity = get_figure(page, "Polarity").filter(has=page.locator(".heat-map"))
    expect(polarity.locator("th.marked")).to_have_text(["design", "battery", "life"])
    expect(polarity.get_by_role("row", name="negative").locator("td.marked")).to_have_count(2)
    occlusion = get_figure(open_explanation("The battery is awful."), "Words that count")
    marked_words = occlusion.locator("th.marked").all_inner_texts()
    assert "awful" in marked_words
    assert "." not in marked_words


def test_the_confidence_is_derived_from_its_inputs(open_explanation, shipped):
    figure = get_figure(open_explanation(TEXT), "How the confidence arises")
    expect(figure).to_contain_text("logistic regression")
    aspects = shipped(TEXT)._.aspects
    assert len(aspects) == 2
    for aspect in aspects:
        cells = figure.get_by_role("row", name=f"{aspect.text} term").get_by_role("cell").all_inner_texts()
        assert re.fullmatch(r"\d+%", cells[1])
        assert re.fullmatch(rf"{aspect.polarity} \d+%", cells[2])
        assert int(cells[-2].removesuffix("%")) == pytest.approx(100 * aspect.confidence, abs=3)
        assert cells[-1] == "kept"


def test_a_long_sentence_fits_a_phone_and_prints_whole(open_explanation):
    page = open_explanation(LONG_TEXT)
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    emulate_a4_print(page)
    assert find_clipped_elements(page) == []
    headings = get_figure(page, "Opinions").locator("thead th").all_text_contents()
    assert "".join(headings) == LONG_TEXT.replace(" ", "")
