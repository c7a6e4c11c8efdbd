"""The settings `categories`, `threshold` and `scope`."""

import pytest
import spacy
from tiny import get_term_polarities

from absa_spacy import AbsaError

UNUSUAL_NAMES = ["FOOD#PRICES", "Wi-Fi 6.0", "cost: $", "${paths.train}", 'a "b", c', "100%"]


def get_category_polarities(doc):
    return {category.name: category.polarity for category in doc._.aspect_categories}


def test_no_categories_by_default(shipped):
    doc = shipped("It cost a fortune, and the screen is great.")
    assert doc._.aspect_categories == []
    assert [aspect.category for aspect in doc._.aspects if aspect.text == "screen"] == [None]


def test_an_implied_category(nlp):
    nlp.get_pipe("absa").categories = ["price", "food"]
    doc = nlp("We went there on a Monday. It cost a fortune.")
    assert get_category_polarities(doc) == {"price": "negative"}
    assert doc._.aspect_categories[0].mentions[0].start_char >= doc.text.index("It cost")


@pytest.mark.parametrize(
    ("opinions", "polarity"),
    [(["great", "great", "awful"], "positive"), (["awful"], "negative"), (["great", "awful"], "conflict")],
)
def test_a_category_aggregates_its_mentions(nlp, opinions, polarity):
    nlp.get_pipe("absa").categories = (
        ["power", "food"] if nlp.meta["name"] != "absa" else {"power": "battery", "food": None}
    )
    doc = nlp(" ".join(f"The battery is {opinion}." for opinion in opinions))
    assert get_category_polarities(doc) == {"power": polarity}
    assert [aspect.category for aspect in doc._.aspects] == ["power"] * len(opinions)
    assert [mention.text for mention in doc._.aspect_categories[0].mentions] == ["battery"] * len(opinions)


def test_any_name_survives_saving(nlp, tmp_path):
    pipe = nlp.get_pipe("absa")
    pipe.categories, pipe.threshold, pipe.scope = [*UNUSUAL_NAMES, ["fee", "$5: each"]], 0.25, "features"
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path).get_pipe("absa")
    assert loaded.categories == [*((name, "") for name in UNUSUAL_NAMES), ("fee", "$5: each")]
    assert (loaded.threshold, loaded.scope) == (0.25, "features")


def test_the_latest_setting_wins_across_saves(tmp_path):
    nlp = spacy.load(
        "en_absa", config={"components.absa.categories": UNUSUAL_NAMES[:3], "components.absa.threshold": 0.9}
    )
    assert [name for name, _ in nlp.get_pipe("absa").categories] == UNUSUAL_NAMES[:3]
    nlp.get_pipe("absa").categories = "restaurant"
    nlp.to_disk(tmp_path)
    pipe = spacy.load(tmp_path).get_pipe("absa")
    assert (len(pipe.categories), pipe.threshold) == (12, 0.9)
    assert spacy.load(tmp_path, config={"components.absa.categories": []}).get_pipe("absa").categories == []


def test_categories_on_a_sourced_pipe():
    host = spacy.blank("en")
    host.add_pipe("absa", source=spacy.load("en_absa")).categories = ["food", "service", "price"]
    assert get_category_polarities(host("We waited an hour, and it cost a fortune.")) == {
        "service": "negative",
        "price": "negative",
    }


def test_a_higher_threshold_only_removes_aspects(nlp):
    text = "Great design, but the battery life is awful. The lid has a hinge, a logo and a sort of latch."
    pipe = nlp.get_pipe("absa")
    pipe.threshold = 0
    all_aspects = nlp(text)._.aspects
    pipe.threshold = max(aspect.confidence for aspect in all_aspects) - 0.001
    assert nlp(text)._.aspects == [
        aspect for aspect in all_aspects if aspect.confidence >= pipe.threshold - 0.0005
    ]
    pipe.threshold = 1
    assert nlp(text)._.aspects == []


def test_each_scope_has_a_default_threshold_until_one_is_set():
    nlp = spacy.load("en_absa")
    pipe = nlp.get_pipe("absa")
    defaults = {}
    for pipe.scope in ("all", "features"):
        defaults[pipe.scope] = pipe.threshold
    assert defaults == {scope: pipe.calibration.thresholds[scope] for scope in defaults}
    pipe.threshold, pipe.scope = 0.9, "all"
    assert pipe.threshold == 0.9
    pipe.threshold = None
    assert pipe.threshold == defaults["all"]


def test_a_model_with_one_scope_uses_its_threshold_for_both(tagger, monkeypatch):
    pipe = tagger.get_pipe("absa")
    monkeypatch.setitem(pipe.cfg, "calibration", {"thresholds": {"all": 0.6}})
    monkeypatch.setitem(pipe.cfg, "scope", "features")
    assert (pipe.heads.scopes, pipe.threshold) == (["all"], 0.6)


def test_the_scope_decides_whether_the_product_is_an_aspect():
    text = "I love this laptop, but the keyboard is awful."
    features = spacy.load("en_absa", config={"components.absa.scope": "features"})
    assert get_term_polarities(features(text)) == [("keyboard", "negative")]
    assert get_term_polarities(spacy.load("en_absa")(text)) == [
        ("laptop", "positive"),
        ("keyboard", "negative"),
    ]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("scope", "everything", '"all" or "features"'),
        ("threshold", 50, "from 0 to 1"),
        ("threshold", float("nan"), "from 0 to 1"),
        ("categories", "food, price", "give a list"),
        ("categories", ["food", "food"], "twice"),
        ("categories", ["food", 3], "must be a name"),
        ("categories", [" "], "must be a name"),
        ("categories", [["food", "\ud800"]], "not valid Unicode"),
        ("categories", [["food", "word " * 200]], "too long"),
        ("categories", list(map(str, range(1001))), "too many"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_invalid_setting_is_refused(shipped, name, value, message):
    with pytest.raises(AbsaError, match=message):
        setattr(shipped.get_pipe("absa"), name, value)
