"""`absa explain`, checked by parsing the page that it writes."""

import re
from html import unescape
from typing import NamedTuple

import numpy as np
import pytest
import tiny
import torch
from spacy.language import Language
from typer.testing import CliRunner

from absa_spacy import AbsaError, storage
from absa_spacy.cli import app
from absa_spacy.core.annotation import Annotation, OpinionLabel, SentenceLabel, Term
from absa_spacy.explain import render_explanation
from absa_spacy.explain.attention import record_attention
from absa_spacy.explain.figures import HeatMap
from absa_spacy.ml.networks.span_extractor import CrossAttention

TEXT = "Great design, but the battery life is awful."


class ParsedFigure(NamedTuple):
    note: str
    columns: list[str]
    rows: dict[str, list[int]]

    def get_peak_column(self, row_name):
        return self.columns[np.argmax(self.rows[row_name])]


def find_contents(tag, html):
    return re.findall(f"<{tag}(?: [^>]*)?>(.*?)</{tag}>", html, re.DOTALL)


def find_texts(tag, html):
    return [" ".join(unescape(re.sub("<[^>]*>", " ", item)).split()) for item in find_contents(tag, html)]


def parse_heat_maps(html):
    """Return the heat maps by title. The lines of a wrapped one are joined."""
    figures = {}
    for content in find_contents("figure", html):
        if "heat-map" in content:
            figure = figures[find_texts("strong", content)[0]] = ParsedFigure(
                find_texts("span", content)[0], [], {}
            )
            for table in find_contents("table", content):
                header, *rows = find_contents("tr", table)
                figure.columns.extend(find_texts("th", header))
                for row in rows:
                    values = figure.rows.setdefault(find_texts("th", row)[0], [])
                    values.extend(int(cell or 0) for cell in find_texts("td", row))
    return figures


def parse_rounds(html):
    return [figure for title, figure in parse_heat_maps(html).items() if title.startswith("Premise")]


@pytest.fixture
def iim(backbone, parser):
    return tiny.train_pipeline(
        tiny.make_pipeline("absa_tagger", backbone, parser, iia=True, gcn_layers=1, unified_tags=True), 0
    )


def test_the_page_marks_the_pipelines_terms(nlp):
    nlp.get_pipe("absa").categories = ["looks", "power"]
    text = f"{TEXT} The screen is great."
    html = render_explanation(nlp, text, "a model")
    assert find_texts("mark", html) == [aspect.text for aspect in nlp(text)._.aspects] != []
    assert find_texts("h2", html) == [TEXT, "The screen is great."]


@Language.component("write_test_annotation")
def write_annotation(doc):
    storage.write(doc, write_annotation.annotate_text(doc.text))
    return doc


@pytest.fixture
def explain_annotations(shipped):
    """A function that explains a text, with each result replaced by `annotate_text(doc.text)`."""

    def explain_annotations(text, annotate_text):
        shipped.add_pipe("write_test_annotation").annotate_text = annotate_text
        try:
            return render_explanation(shipped, text, "a model")
        finally:
            shipped.remove_pipe("write_test_annotation")

    return explain_annotations


def test_an_opinion_loses_no_confidence_by_gaining_a_term(explain_annotations):
    def annotate_text(text):
        terms = [] if text.endswith(".") else [Term(0, 3, "negative", 0.5, [(4, 9)])]
        return Annotation(terms, [], [OpinionLabel(4, 9, "negative", 0.8)] if "leaks" in text else [])

    figure = parse_heat_maps(explain_annotations("Lid leaks.", annotate_text))["Words that count"]
    assert figure.rows == {"leaks (negative)": [0, 80, 0]}


def test_a_heat_map_wraps_into_lines_of_similar_width():
    assert HeatMap("", "", ["word"] * 14 + ["."], []).wrap_columns() == [range(7), range(7, 15)]


def test_opinions_with_no_term_the_product_and_sentence_sentiment_are_shown(explain_annotations):
    text = "Great buds. They keep falling out."
    annotation = Annotation(
        [Term(6, 10, "positive", 0.9, [(0, 5)], is_product=True)],
        [],
        [OpinionLabel(0, 5, "positive", 0.9), OpinionLabel(17, 33, "negative", 0.8)],
        [SentenceLabel(0, 11, "positive", 0.97, 0.02), SentenceLabel(12, 34, "negative", 0.01, 0.93)],
    )
    html = explain_annotations(text, lambda other: annotation if other == text else Annotation([], []))
    assert find_texts("tr", find_contents("table", html)[0])[1:] == [
        "buds (the product as a whole) Great positive 90%",
        "no term keep falling out negative 80%",
    ]
    assert find_texts("em", html) == ["Great", "keep falling out"]
    paragraphs = " ".join(find_texts("p", html))
    assert "The whole text's polarity is conflict" in paragraphs
    assert "This sentence's polarity is negative : praise 1%, complaint 93%." in paragraphs


def test_the_statement_heads_are_drawn(backbone):
    nlp = tiny.train_pipeline(tiny.make_pipeline("absa_tagger", backbone, opinions=True, statements=True), 0)
    nlp.get_pipe("absa").threshold = 0
    html = render_explanation(nlp, TEXT, "tagger")
    figures = parse_heat_maps(html)
    assert list(figures["Opinion polarity"].rows) == list(nlp.get_pipe("absa").labels)
    assert sum(figures["Sentence sentiment"].rows["complaint"]) == pytest.approx(100, abs=6)
    assert "Sentence" in find_texts("th", html)


def test_the_taggers_scores_align_with_their_words(tagger, monkeypatch):
    monkeypatch.setitem(tagger.get_pipe("absa").cfg, "categories", [["looks", ""], ["power", ""]])
    figures = parse_heat_maps(render_explanation(tagger, TEXT, "tagger"))
    peaks = [figures["Terms"].get_peak_column(row) for row in ("single word", "begins", "ends")]
    assert peaks == ["design", "battery", "life"]
    assert figures["Opinions"].get_peak_column("single word") in ("Great", "awful")
    assert figures["Categories"].get_peak_column("power") in ("battery", "life")
    _, columns, rows = figures["Polarity"]
    assert rows["negative"][columns.index("battery")] > 50 > rows["negative"][columns.index("design")]


def check_markup_is_escaped(nlp):
    html = render_explanation(
        nlp, 'The <script>alert(1)</script> "><img src=x> screen is great \udcff', "<i>"
    )
    assert not re.search("<(script|img|i>)", html)
    assert "&lt;" in html
    html.encode()


def test_iim_shows_its_candidates_attention_and_the_arcs(iim):
    check_markup_is_escaped(iim)
    html = render_explanation(iim, TEXT, "iim")
    figures = parse_heat_maps(html)
    assert list(figures["IIA attention: boundary words"].rows) == ["design", "battery", "life"]
    assert list(figures["IIA attention: emotion words"].rows) == ["Great", "awful"]
    assert "negative, begins" in figures["Terms"].rows
    assert html.count('class="displacy-arrow"') == len(iim(TEXT)) - 1
    assert "viewBox" in html


def test_the_mask_loop_is_drawn_round_by_round(span_extractor, monkeypatch):
    monkeypatch.setitem(span_extractor.get_pipe("absa").cfg, "categories", [])
    rounds = parse_rounds(render_explanation(span_extractor, TEXT, "span"))
    assert [(figure.get_peak_column("start"), figure.get_peak_column("end")) for figure in rounds] == [
        ("design", "design"),
        ("battery", "life"),
        ("[CLS]", "[CLS]"),
    ]
    assert [figure.columns.count("[MASK]") for figure in rounds] == [0, 1, 3]
    assert re.search(r"“battery life” as negative: span \d+% × polarity \d+% = confidence", rounds[1].note)
    assert sum(rounds[1].rows["cross-attention of “battery life”"]) == pytest.approx(100, abs=10)


def test_an_implicit_category_is_drawn_from_cls(span_extractor, monkeypatch):
    monkeypatch.setitem(span_extractor.get_pipe("absa").cfg, "categories", [["price", ""]])
    html = render_explanation(span_extractor, "It cost a fortune.", "span")
    figure = parse_heat_maps(html)["Premise “price”, round 1"]
    assert figure.note.endswith("implicit, and negative.")
    assert "cross-attention of [CLS]" in figure.rows


def test_an_extractor_without_loop_and_cross_attention_has_one_round(backbone):
    nlp = tiny.train_pipeline(
        tiny.make_pipeline("absa_span_extractor", backbone, loop=False, cross_attention=False), 0
    )
    (figure,) = parse_rounds(render_explanation(nlp, TEXT, "span"))
    assert list(figure.rows) == ["start", "end"]


def test_the_recorded_attention_is_what_the_network_computes():
    attention, states = CrossAttention(8), torch.randn(1, 5, 8)
    with torch.no_grad(), record_attention(attention) as compute_weights:
        expected = attention(states[:, :2], states, torch.ones(1, 5, dtype=torch.bool))[0].numpy()
        assert compute_weights() @ attention.value(states)[0].numpy() == pytest.approx(expected, abs=1e-5)


def test_the_mask_loops_figures_escape_markup(span_extractor):
    check_markup_is_escaped(span_extractor)


@pytest.mark.parametrize(("text", "message"), [(" ", "no words"), ("word " * 2000, "at most 5,000")])
def test_an_empty_or_long_text_is_refused(shipped, text, message):
    with pytest.raises(AbsaError, match=message):
        render_explanation(shipped, text, "en_absa")


def test_the_command_writes_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, ["explain", TEXT, "--categories", "design,battery"])
    assert result.exit_code == 0, result.exception
    html = (tmp_path / "explain.html").read_text("utf-8")
    assert find_texts("mark", html) == ["design", "battery life"]
    assert "Categories" in parse_heat_maps(html)
    assert "ends in .html" in str(CliRunner().invoke(app, ["explain", TEXT, "-o", "reviews.csv"]).exception)
