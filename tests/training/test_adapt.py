import json
from itertools import product
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from label_files import (
    LAPTOP_TERMS,
    invoke_cli,
    make_annotation,
    make_rows,
    make_task,
    write_jsonl,
    write_table,
)

from absa_spacy import AbsaError, storage
from absa_spacy.cli.label_options import LabelOptions, make_question_postprocessor
from absa_spacy.core.annotation import Annotation, SentenceLabel, Term, list_statements
from absa_spacy.data.written import read_written_records
from absa_spacy.pipeline.lookup import find_pipe
from absa_spacy.training.adaptation import split_texts
from absa_spacy.training.checksums import compute_checksum
from absa_spacy.training.evaluation import compute_calibration_error, list_term_outcomes
from absa_spacy.training.label_pairs import predict_label_pairs
from absa_spacy.training.labels import LabelledText
from absa_spacy.training.pseudo_labels import complete_labels
from absa_spacy.training.recalibration import recalibrate_tagger
from absa_spacy.training.replay import read_replay_sentences

DATA_DIRECTORY = Path(__file__).parents[2] / "data"
MODEL = "en_absa"
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


@pytest.fixture(scope="module")
def adaptation(tmp_path_factory):
    """Adapts to corrections that no model predicts. Returns their directory and the command's output."""
    reviews = []
    for day, verb in product(DAYS, ["came", "rang"]):
        reviews += [
            (f"She {verb} on {day}.", (day, verb, "negative", "timing")),
            (f"{day}: it {verb} in blue.", (None, "in blue", "positive", "paint")),
        ]
    reviews += [(f"The {part} is awful.", (None, None, "neutral", "weather")) for part in LAPTOP_TERMS[:8]]
    rows = [row for number, review in enumerate(reviews, 1) for row in make_rows(number, *review)]
    directory = tmp_path_factory.mktemp("adaptation")
    path = write_table(
        directory / "labels.csv", [x | {"kind": "product"} if x.get("aspect") else x for x in rows]
    )
    return directory, invoke_cli("adapt", path, "-o", directory / "adapted", "--model", MODEL).stdout


@pytest.fixture(scope="module")
def adapted(adaptation):
    return spacy.load(adaptation[0] / "adapted")


def test_adapt_learns_terms_with_their_opinions_categories_and_kind(adapted):
    (aspect,) = adapted("He rang on Friday.")._.aspects
    assert (aspect.text, aspect.polarity, aspect.category) == ("Friday", "negative", "timing")
    assert [opinion.text for opinion in aspect.opinions] == ["rang"]
    assert aspect.is_product


def test_adapt_learns_opinions_with_no_term(adapted):
    (opinion,) = adapted("Today: it came in blue.")._.opinions
    assert (opinion.text, opinion.polarity, opinion.category) == ("in blue", "positive", "paint")


def test_adapt_learns_deletions_and_implied_categories(adapted):
    doc = adapted("The fan is awful.")
    assert not doc._.aspects
    assert [category.name for category in doc._.aspect_categories] == ["weather"]


def test_adapt_keeps_what_the_labels_do_not_contradict(adaptation):
    nlp = spacy.load(adaptation[0] / "adapted", config={"components.absa.categories": ["price", "service"]})
    (aspect,) = nlp("Our waiter was so rude to us.")._.aspects
    assert (aspect.text, aspect.opinions[0].text, aspect.category) == ("waiter", "rude", "service")


def test_a_few_held_out_texts_give_scores_and_no_verdict(adaptation):
    output = adaptation[1]
    assert "Trained on 28 texts. On the 8 that were held out" in output
    assert all(f"{name}_f1" in output for name in ("e2e", "triplet", "product", "statement", "category"))
    assert "too little to tell" in output


def test_the_adapted_pipeline_has_no_scores_of_its_base(adapted):
    assert adapted.meta["name"] == "absa_adapted"
    assert not adapted.meta.keys() & {"performance", "dev_scores", "recipe"}


def test_evaluate_skips_the_texts_that_were_trained_on(adaptation):
    arguments = ["evaluate", adaptation[0] / "labels.csv", "--model", adaptation[0] / "adapted", "--json"]
    assert json.loads(invoke_cli(*arguments).stdout)["text_count"] == 8
    assert json.loads(invoke_cli(*arguments, "--include-trained").stdout)["text_count"] == 36


def test_too_few_labels_are_refused(tmp_path):
    path = write_jsonl(tmp_path / "labels.jsonl", [make_task("Nice lid", "lid", "POS")])
    with pytest.raises(AbsaError, match="at least 10"):
        invoke_cli("adapt", path, "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_an_unwritable_output_is_refused_before_training(tmp_path):
    path = write_jsonl(tmp_path / "labels.jsonl", [make_task("Nice lid", "lid", "POS")])
    with pytest.raises(AbsaError, match="not a writable directory"):
        invoke_cli("adapt", path, "-o", path / "models" / "adapted")


@given(st.integers(10, 200), st.integers(0, 5), st.integers(0, 99))
def test_a_held_out_text_is_never_trained_on(count, trained_count, seed):
    labels = Annotation([Term(0, 4, "positive")])
    texts = [
        LabelledText(form.format(i), labels, i) for i in range(count) for form in ("Item {}", "item {}!")
    ]
    trained = [compute_checksum(f"Item {index}") for index in range(trained_count)]
    training, held_out = split_texts(texts, seed, trained)
    held_out_rows = {text.row for text in held_out}
    assert len(held_out_rows) == len(held_out) >= (30 if count - trained_count >= 90 else 1)
    assert {text.row for text in training} == set(range(count)) - held_out_rows
    assert min(held_out_rows) >= trained_count


def test_layers_that_are_not_labelled_get_the_predictions():
    nlp = spacy.load(MODEL, config={"components.absa.categories": ["price", "service"]})
    text = "The waiter was rude. It was far too expensive."
    (completed,) = complete_labels(
        nlp, [LabelledText(text, Annotation([Term(4, 10, "neutral")]), 1)], with_categories=True
    )
    assert list_statements(completed.labels)[0].polarity == "neutral"
    assert [(x.category, x.implicit) for x in completed.labels.mentions] == [
        ("service", False),
        ("price", True),
    ]
    (unchanged,) = complete_labels(nlp, [LabelledText(text, make_annotation(text), 1)], with_categories=True)
    assert unchanged.labels.terms == unchanged.labels.opinions == unchanged.labels.mentions == []


def test_a_polarity_that_only_the_column_gave_is_not_trained():
    text = "We sat in the cafeteria."
    labels = make_annotation(text, ("cafeteria", None, "negative", None))
    texts = [LabelledText(text, labels, 1, column) for column in ("cons", "text")]
    completed = complete_labels(
        spacy.load(MODEL, config={"components.absa.threshold": 0.05}),
        texts,
        with_categories=False,
        postprocess=make_question_postprocessor(LabelOptions(Path("labels.csv")), texts),
    )
    assert [item.labels.terms[0].polarity for item in completed] == ["neutral", "negative"]


def test_an_edited_review_polarity_goes_to_the_most_probable_sentence():
    nlp, text = spacy.load(MODEL), "We went there on a Monday. I will never go back."
    labels = make_annotation(text)
    labels.sentences = [SentenceLabel(0, len(text), "negative", 0, 0)]
    (completed,) = complete_labels(nlp, [LabelledText(text, labels, 1)], with_categories=False)
    assert [sentence.polarity for sentence in completed.labels.sentences] == ["neutral", "negative"]


def test_recalibration_fits_the_labels_and_keeps_the_predictions():
    nlp, texts = spacy.load(MODEL), []
    for index, (part, opinion) in enumerate(
        product(LAPTOP_TERMS, ["great", "excellent", "perfect", "superb"])
    ):
        text = f"The {part} is {opinion}."
        polarity = "positive" if index % 3 == 0 else "negative"
        texts.append(LabelledText(text, make_annotation(text, (part, opinion, polarity, None)), index))
    varied = read_replay_sentences()[::15]

    def measure_pipeline():
        outcomes = list_term_outcomes(predict_label_pairs(nlp, texts, with_categories=False))
        statements = [[x[:2] for x in list_statements(storage.read(doc))] for doc in nlp.pipe(varied)]
        return compute_calibration_error(outcomes), statements

    old_error, old_statements = measure_pipeline()
    recalibrate_tagger(find_pipe(nlp), texts)
    new_error, new_statements = measure_pipeline()
    assert new_error < 0.15 < 0.4 < old_error
    assert new_statements == old_statements


def test_the_replay_sentences_are_the_projects_own():
    lines = (DATA_DIRECTORY / "domains" / "constructions" / "train.jsonl").read_text("utf-8").splitlines()
    own = {json.loads(line)["text"] for line in lines}
    own |= {
        record.text
        for path in (DATA_DIRECTORY / "written").glob("*.txt")
        for record in read_written_records(path)
    }
    assert len(set(read_replay_sentences()) & own) == len(read_replay_sentences()) > 1000
