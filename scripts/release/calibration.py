"""Fits the confidence and every threshold of an exported tagger on dev data."""

import random
from collections.abc import Sequence
from functools import partial
from statistics import mean

from absa_spacy import storage
from absa_spacy.data.docbins import load_docs
from absa_spacy.pipeline.categories.names import PRESETS
from absa_spacy.pipeline.tagger.calibration import OPINIONS
from absa_spacy.pipeline.tagger.pipe import Tagger
from absa_spacy.training.calibration import CachedScores, fit_confidence, search_grid, update_calibration
from absa_spacy.training.evaluation import score_pairs

from .datasets import CategorizedSet, find_split_paths, load_domain_sets, load_split, name_categories

_THRESHOLDS = (0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5)
_SENTENCE_THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6)
_PARTIAL_LIST_LENGTH = 4


def calibrate_tagger(tagger: Tagger) -> None:
    """Replace the calibration of `tagger`, and leave it with the default scope and no categories."""
    apply = partial(update_calibration, tagger)
    tagger.cfg.pop("calibration", None)
    tagger.scope = "features"
    fit_confidence(CachedScores(tagger, load_split("semeval14/*", "dev")), "features")
    semeval = [[CachedScores(tagger, load_docs(path))] for path in find_split_paths("semeval14/*", "dev")]
    triplets = CachedScores(tagger, load_split("m3_v2/14*", "dev"))
    tagger.scope = "all"
    domains = CachedScores(tagger, load_split("domains/*", "dev"))
    fit_confidence(domains, "all")
    fit_confidence(domains, OPINIONS)
    search_grid(apply, partial(_score_groups, semeval, "e2e"), features=_THRESHOLDS)
    score_statements = partial(_score_groups, [[domains]], "statement", "complaint", "signed_term")
    # A wrong link can only help a statement to match, so the triplets' score must count too.
    score_links = partial(_score_groups, [[domains]], "statement", "complaint", "triplet")
    search_grid(apply, score_links, statement_link=(0.3, 0.4, 0.5, 0.6, 0.7))
    search_grid(apply, score_statements, all=_THRESHOLDS)
    search_grid(apply, score_statements, **{OPINIONS: (0.3, 0.4, 0.5, 0.6)})
    search_grid(
        apply,
        partial(_score_groups, [[triplets]], "triplet"),
        opinion=(0.1, 0.2, 0.35, 0.5),
        link=(0.5, 0.7, 0.85),
    )
    score_sentences = partial(_score_groups, [[domains]], "sentence")
    search_grid(apply, score_sentences, praise=_SENTENCE_THRESHOLDS, complaint=_SENTENCE_THRESHOLDS)
    groups = [[_cache_scores(tagger, entry) for entry in group] for group in _load_category_groups()]
    score_categories = partial(_score_groups, groups, "category_polarity")
    search_grid(apply, score_categories, other_category=(0.5, 0.7, 0.9, 0.97))
    search_grid(apply, score_categories, best_category=(0.05, 0.1, 0.2, 0.3))
    tagger.categories = None


def _cache_scores(tagger: Tagger, entry: CategorizedSet) -> CachedScores:
    tagger.categories = entry.categories
    return CachedScores(tagger, entry.docs)


def _load_category_groups() -> list[list[CategorizedSet]]:
    """Return groups that count equally: whole lists with descriptions, and partial lists of bare names.

    Users often give a few names only, and most statements must then get no category. The written dev domains
    have names that training never sees.
    """
    rng = random.Random(0)
    groups = [
        list(load_domain_sets("dev").values()),
        [CategorizedSet(load_split("semeval16/restaurants", "dev"), PRESETS["restaurant"])],
    ]
    for pattern in ("domains/*", "written/*"):
        whole, partial_lists = [], []
        for docs in map(load_docs, find_split_paths(pattern, "dev")):
            names = sorted({mention.category for doc in docs for mention in storage.read(doc).mentions or ()})
            chosen = rng.sample(names, min(_PARTIAL_LIST_LENGTH, len(names)))
            whole.append(name_categories(docs, names))
            partial_lists.append(name_categories(docs, chosen, has_descriptions=False))
        groups += [partial_lists, whole] if pattern == "written/*" else [partial_lists]
    return groups


def _score_groups(groups: Sequence[Sequence[CachedScores]], *metrics: str) -> float:
    """Return the mean F1 over `groups` and `metrics`. A group's sets are pooled."""
    scores = [
        score_pairs((pair for cached in group for pair in cached.predict_pairs()), metrics)
        for group in groups
    ]
    return mean(group_scores.get(f"{metric}_f1", 0) for group_scores in scores for metric in metrics)
