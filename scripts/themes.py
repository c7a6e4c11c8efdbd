"""Scores the report's themes against the labelled categories of `data/domains`, by B-cubed F1."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from spacy.language import Language

from absa_spacy import storage
from absa_spacy.analysis.docs import build_result
from absa_spacy.analysis.job import AnalysisJob
from absa_spacy.analysis.loading import load_pipeline
from absa_spacy.analysis.options import AnalysisOptions
from absa_spacy.data.docbins import load_docs
from absa_spacy.insights.collection import Collection, Collector
from absa_spacy.insights.profiles import BasisCategory, ProfileSpace, read_basis
from absa_spacy.insights.themes import assign_themes, build_phrase_index
from absa_spacy.pipeline.categories.paraphrases import SYNONYM_SEPARATOR
from absa_spacy.pipeline.lookup import find_pipe
from absa_spacy.tables.result_types import ReviewResult

# The built-in domains that describe the same products as a labelled domain with another name.
_SAME_DOMAINS = {
    "airlines": {"support_tweets"},
    "apps": {"mobile_apps"},
    "games": {"video_games"},
    "insurance": {"insurers"},
    "support_tweets": {"airlines"},
}


@dataclass(frozen=True, slots=True)
class ThemeScore:
    """B-cubed scores, from 0 to 1, over the `statement_count` scored statements of `domain`."""

    domain: str
    statement_count: int
    theme_count: int
    precision: float
    recall: float
    f1: float


def score_themes(model: str, corpus_dir: Path, splits: Sequence[str]) -> list[ThemeScore]:
    """Return a score for each domain that has categories.

    The labelled statements of `splits` are clustered together with those of the training split, without their
    categories or product marks, and with that domain's category names left out of the basis. The statements
    that fit no theme count as one cluster.

    Args:
        model: A pipeline's package name or directory.
        corpus_dir: Holds `DOMAIN/SPLIT.spacy`.
        splits: The splits to score, such as `["dev"]`.
    """
    nlp = load_pipeline(AnalysisOptions(model=model, with_vectors=True))
    scores = []
    for domain_dir in sorted(path.parent for path in corpus_dir.glob(f"*/{splits[0]}.spacy")):
        collection, categories = collect_statements(nlp, domain_dir, splits)
        if not categories:
            continue
        basis = exclude_domain(read_basis(), domain_dir.name, categories.values())
        space = ProfileSpace(basis, find_pipe(nlp).encode_names)
        assignment = assign_themes(collection, build_phrase_index(collection, {}), space, {})
        themes = assignment.theme_indices[list(categories)].tolist()
        figures = compute_b_cubed(themes, list(categories.values()))
        scores.append(ThemeScore(domain_dir.name, len(themes), len(assignment.names), *figures))
    return scores


def collect_statements(
    nlp: Language, domain_dir: Path, splits: Sequence[str]
) -> tuple[Collection, dict[int, str]]:
    """Return the labelled statements in `domain_dir`, and the category of each in `splits`, by its index."""
    training = list(_read_results(domain_dir / "train.spacy"))
    scored = [result for split in splits for result in _read_results(domain_dir / f"{split}.spacy")]
    collector, options = Collector(), AnalysisOptions(with_vectors=True, check_language=False)
    for result in AnalysisJob([*training, *scored], options, nlp=nlp).run():
        collector.add_review(result)
    statements = (statement for result in scored for statement in result.statements)
    first_index = sum(len(result.statements) for result in training)
    categories = {index: item.category for index, item in enumerate(statements, first_index) if item.category}
    return collector.build_collection(), categories


def _read_results(path: Path) -> Iterator[ReviewResult]:
    for doc in load_docs(path):
        result = build_result({"text": doc.text}, {"text": storage.read(doc)})
        statements = [replace(item, kind="aspect") if item.is_product else item for item in result.statements]
        yield replace(result, statements=statements, categories=[])


def exclude_domain(basis: Sequence[BasisCategory], domain: str, labels: Iterable[str]) -> list[BasisCategory]:
    """Return `basis` without the categories of `domain`, or any that has one of its names or of `labels`.

    Each of `labels` is a category's names, joined by SYNONYM_SEPARATOR.
    """
    domains = {domain, *_SAME_DOMAINS.get(domain, ())}
    names = {name.casefold() for label in labels for name in label.split(SYNONYM_SEPARATOR)}
    names |= {category.name.casefold() for category in basis if category.domain == domain}
    return [item for item in basis if item.domain not in domains and item.name.casefold() not in names]


def compute_b_cubed(clusters: Sequence[Hashable], labels: Sequence[Hashable]) -> tuple[float, float, float]:
    """Return the precision, recall and F1 of `clusters` against `labels` (Bagga and Baldwin, 1998)."""
    overlaps = Counter(zip(clusters, labels, strict=True))
    cluster_sizes, label_sizes = Counter(clusters), Counter(labels)
    precision = sum(count**2 / cluster_sizes[cluster] for (cluster, _), count in overlaps.items()) / len(
        labels
    )
    recall = sum(count**2 / label_sizes[label] for (_, label), count in overlaps.items()) / len(labels)
    return precision, recall, 2 * precision * recall / (precision + recall)
