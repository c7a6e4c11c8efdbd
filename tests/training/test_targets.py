"""What each kind of gold label contributes to the tagger's targets. Missing labels are not negative ones."""

import pytest

from absa_spacy.data.docbins import make_doc
from absa_spacy.data.domains import make_domain_record
from absa_spacy.data.records import Label, make_record
from absa_spacy.ml.heads import BEGIN, END, IGNORED, INSIDE, OUTSIDE, SINGLE, Heads
from absa_spacy.pipeline.categories.sampling import CategorySampler, ProblemQuery
from absa_spacy.pipeline.gold import make_gold_windows
from absa_spacy.pipeline.tagger.targets import build_target_arrays

HEADS = Heads(["positive", "negative", "neutral"], ["all", "features"], False, True, True, statements=True)


@pytest.fixture
def build_targets(shipped):
    def build_record_targets(record):
        gold = make_gold_windows(make_doc(record), shipped.get_pipe("absa").model.wordpieces, 0)
        return {name: array.tolist() for name, array in build_target_arrays(gold, HEADS).items()}

    return build_record_targets


def test_the_features_head_skips_the_product_and_opinions_with_no_term(build_targets):
    labels = [
        {"term": [5, 10], "is_product": True, "opinions": [[0, 4]], "polarity": "positive"},
        {"opinions": [[11, 22]], "polarity": "negative"},
    ]
    targets = build_targets(make_domain_record("nice phone hard to use", labels, {}))
    assert targets["boundary:all"] == [[OUTSIDE, SINGLE, OUTSIDE, OUTSIDE, OUTSIDE]]
    assert targets["boundary:features"] == [[OUTSIDE, OUTSIDE, IGNORED, IGNORED, IGNORED]]
    assert targets["opinion:all"] == [[SINGLE, OUTSIDE, BEGIN, INSIDE, END]]
    assert targets["opinion:features"] == [[IGNORED] * 5]
    assert (targets["opinion_labels"], targets["sentence_labels"]) == ([0, 1], [[1, 1]])


def test_a_judgement_with_no_opinion_span_leaves_the_opinion_tags_unknown(build_targets):
    record = make_record(
        "it broke", [Label("negative", category="quality")], ["terms", "opinions", "categories"]
    )
    targets = build_targets(record)
    assert (targets["opinion:all"], targets["sentence_labels"]) == ([[IGNORED] * 2], [[0, 1]])


def test_terms_alone_do_not_show_that_a_sentence_has_no_complaint(build_targets):
    record = make_record("nice lid but it broke", [Label("positive", (5, 8))], ["terms"])
    assert build_targets(record)["sentence_labels"] == [[1, IGNORED]]


def test_praise_of_a_term_is_a_negative_for_complaints_about_it():
    def make_labelled(opinion, polarity):
        label = Label(polarity, (len(opinion) + 1, len(opinion) + 7), (0, len(opinion)), "time")
        record = make_record(f"{opinion} flight", [label], ["terms", "opinions", "categories"])
        return record.text, record.annotation

    complaint, praise = make_labelled("cancelled", "negative"), make_labelled("great", "positive")
    sampler = CategorySampler(paraphrase=True)
    sampler.add_inventory([complaint])
    (query,) = (query for query in sampler.sample_queries([praise], []) if isinstance(query, ProblemQuery))
    assert query.query_text == "cancelled flight"
    assert query.find_mentions(*praise) == []
    assert {mention.polarity for mention in query.find_mentions(*complaint)} == {"negative"}
    assert query.find_mentions(*make_labelled("late", "negative")) is None
