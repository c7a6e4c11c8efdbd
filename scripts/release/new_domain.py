"""OATS courses, a domain that no shipped model has seen: categories by name alone, and `absa adapt`."""

import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc

from absa_spacy import storage
from absa_spacy.core.annotation import Annotation, CategoryMention
from absa_spacy.core.arrays import Array
from absa_spacy.data.docbins import load_docs
from absa_spacy.data.leaks import LeakFilter
from absa_spacy.pipeline.categories.names import Category
from absa_spacy.pipeline.tagger.inputs import build_name_arrays
from absa_spacy.training import evaluation
from absa_spacy.training.adaptation import adapt

from .config import CORPUS_DIR
from .datasets import load_split
from .measures import Measurement, select_scores

_DATASET = "oats/coursera"
_ADAPTATION_SENTENCES = 200
_METRICS = ("category_f1", "e2e_f1")
# Model-written from the set's category names alone.
_ENTITIES = {
    "assignments": "quizzes, exercises and assignments",
    "course": "course",
    "faculty": "teacher or instructor",
    "grades": "grading",
    "material": "readings and materials",
    "presentation": "videos and lectures",
}
_ATTRIBUTES = {
    "comprehensiveness": "depth and clarity of the {}",
    "general": "overall opinion of the {}",
    "quality": "quality of the {}",
    "quantity": "amount of {}",
    "relatability": "practical relevance of the {}",
    "response": "replies and help from the {}",
    "value": "value for money of the {}",
    "workload": "time and effort needed for the {}",
}


def measure_new_domain(pipeline: Path) -> Iterator[tuple[str, Measurement]]:
    """Yield the scores of `pipeline`, of two baselines, and of `pipeline` after adaptation."""
    train, test = (_load_labelled(split) for split in ("train", "test"))
    counts = Counter(name for doc in train for name in _get_category_names(storage.read(doc)))
    categories = [
        Category(name, _ATTRIBUTES[attribute].format(_ENTITIES[entity]))
        for name in sorted(counts)
        for entity, attribute in [name.split()]
        if entity in _ENTITIES
    ]
    nlp = spacy.load(pipeline, config={"components.absa.categories": [list(pair) for pair in categories]})
    yield "en_absa", Measurement(_DATASET, select_scores(evaluation.predict_pairs(nlp, test), *_METRICS))
    most_frequent = [[counts.most_common(1)[0][0]]] * len(test)
    yield "baseline-commonest", Measurement(_DATASET, {"category_f1": _score_categories(most_frequent, test)})
    cosine_f1 = _score_cosine_baseline(nlp.meta["backbone"], categories, test)
    yield "baseline-cosine", Measurement(_DATASET, {"category_f1": cosine_f1})
    leak_filter = LeakFilter(test)
    unseen = [doc for doc in train if not leak_filter.leaks(doc.text)]
    adapted = adapt(nlp, random.Random(0).sample(unseen, min(_ADAPTATION_SENTENCES, len(unseen)))).nlp
    yield (
        "en_absa-adapted",
        Measurement(_DATASET, select_scores(evaluation.predict_pairs(adapted, test), *_METRICS)),
    )
    pairs = evaluation.predict_pairs(adapted, load_split("domains/*", "test"))
    yield "en_absa-adapted", Measurement("domains", select_scores(pairs, "statement_f1"))


def _load_labelled(split: str) -> list[Doc]:
    return [doc for doc in load_docs(CORPUS_DIR / _DATASET / f"{split}.spacy") if storage.read(doc).mentions]


def _get_category_names(labels: Annotation) -> set[str]:
    return {mention.category for mention in labels.mentions or ()}


def _score_categories(predicted_names: list[list[str]], gold: list[Doc]) -> float:
    predicted = (
        Annotation(mentions=[CategoryMention(0, 0, name, "") for name in names]) for names in predicted_names
    )
    return evaluation.score_pairs(list(zip(predicted, map(storage.read, gold), strict=True)))["category_f1"]


def _score_cosine_baseline(backbone: str, categories: list[Category], test: list[Doc]) -> float:
    """Sentence and name on the untuned encoder, at the threshold that is best on the test itself."""
    from absa_spacy.ml.backends.pytorch import TorchModel
    from absa_spacy.ml.networks.tagger import TaggerNetwork

    model = TorchModel(TaggerNetwork, backbone, 1.0)
    heads = {"labels": ["any"], "scopes": ["all"], "unified": False, "opinions": False, "categories": False}
    model.build_network(
        {"heads": heads, "blocks": dict.fromkeys(["lstm", "iia", "sam", "transformer", "gcn_layers"], 0)}
    )

    def embed_texts(texts: list[str]) -> Array:
        vectors = model.predict(build_name_arrays(texts, model.wordpieces))["name_vectors"]
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    cosines = (
        embed_texts([doc.text for doc in test])
        @ embed_texts([category.query_text for category in categories]).T
    )
    best = cosines == cosines.max(axis=1, keepdims=True)
    return max(
        _score_categories(
            [[categories[column].name for column in np.flatnonzero(row)] for row in chosen], test
        )
        for threshold in np.arange(0, 0.8, 0.05)
        for chosen in (cosines >= threshold, best & (cosines >= threshold))
    )
