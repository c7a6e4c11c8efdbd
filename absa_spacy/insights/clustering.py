"""Clusters statements by their profiles. Only a sample is linked, so the cost is linear in the input.

The constants were chosen on the training and dev splits of `data/domains`; see scripts/themes.py.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from .evidence import Indices
from .profiles import Profiles, StatementProfiles, normalize_rows

UNASSIGNED = -1
_SAMPLE_SIZE = 3000
_MAX_DISTANCE = 0.55  # the mean cosine distance above which two clusters stay apart
_MIN_CLUSTER_SHARE = 0.004
_MAX_CLUSTERS = 50
_MAX_THEMES = 60
_REFINEMENT_STEPS = 3
_EMPTY_CLUSTER_WEIGHT = 1e-3  # of the previous centroid, which a cluster with no member keeps
_MIN_KEYWORD_CLUSTER_SHARE = 0.0015
_FEW_STATEMENTS = 100  # among more, a keyword needs two or three uses to form a cluster
_MAX_REMAINING_KEYWORDS = 1000
_MIN_TYPICALITY = 0.3
_SURE_TYPICALITY = 0.62  # below it, a member also needs one of its cluster's keywords
_MIN_KEYWORD_SHARE = 0.4  # a keyword is a cluster's if the cluster has this share of its occurrences
_SMALL_CLUSTER_SIZE = 10  # up to it, a keyword need not recur
_TOP_KEYWORD_COUNT = 3
_MIN_SUBJECT_SCORE = 0.63
_MIN_SHARED_FIT = 0.8  # of a basis name for a centroid, relative to the name that fits it best


@dataclass(frozen=True, slots=True)
class Clusters:
    """The result of `cluster_statements`.

    Attributes:
        labels: Each statement's cluster, or UNASSIGNED.
        typicalities: The projection of each statement's profile on the nearest centroid. It is small for a
            judgement with no subject ("so annoying"), whose centred profile is short.
        centroids: A unit vector for each cluster.
    """

    labels: Indices
    typicalities: NDArray[np.float32]
    centroids: Profiles


def cluster_statements(source: StatementProfiles) -> Clusters:
    """Find centroids in a sample of the statements in `source`, and assign each statement to the nearest."""
    chunks = source.iterate_profiles(source.select_sample(_SAMPLE_SIZE))
    centroids = _find_centroids(np.concatenate([profiles for _, profiles in chunks]))
    labels, typicalities = np.empty(len(source), np.int32), np.empty(len(source), np.float32)
    for indices, profiles in source.iterate_profiles(np.ones(len(source), bool)):
        projections = profiles @ centroids.T
        labels[indices], typicalities[indices] = projections.argmax(1), projections.max(1).clip(0, 1)
    labels[typicalities < _MIN_TYPICALITY] = UNASSIGNED
    # A cluster with no subject is dropped only now, or its statements would dilute the nearest theme.
    for label in range(len(centroids)):
        members = np.flatnonzero(labels == label).astype(np.int32)
        if len(members) and not _has_subject(typicalities[members], source.get_keywords(members)):
            labels[members] = UNASSIGNED
    clusters = _merge_clusters(Clusters(labels, typicalities, centroids))
    _unassign_doubtful_members(clusters, source)
    return _group_remaining_terms(clusters, source)


def _find_centroids(profiles: Profiles) -> Profiles:
    labels = _link_rows(normalize_rows(profiles))
    sizes = np.bincount(labels)
    largest = np.argsort(-sizes, kind="stable")[:_MAX_CLUSTERS]
    kept = largest[sizes[largest] >= min(_MIN_CLUSTER_SHARE * len(labels), int(sizes.max()))]
    centroids = normalize_rows(sum_by_label(profiles, labels, len(sizes))[kept])
    for _ in range(_REFINEMENT_STEPS):  # of spherical k-means, on the typical members
        projections = profiles @ centroids.T
        is_typical = projections.max(1) >= _MIN_TYPICALITY
        sums = sum_by_label(profiles[is_typical], projections.argmax(1)[is_typical], len(centroids))
        centroids = normalize_rows(sums + _EMPTY_CLUSTER_WEIGHT * centroids)
    return centroids


def _link_rows(directions: Profiles, can_link: NDArray[np.bool_] | bool = True) -> Indices:
    """Label unit vectors by average linkage. A pair that is False in `can_link` counts as orthogonal."""
    if len(directions) < 2:
        return np.zeros(len(directions), np.int32)
    distances = squareform(directions @ directions.T * can_link, checks=False).astype(np.float64)
    np.subtract(1, distances, out=distances).clip(0, out=distances)  # in place: this is the peak of memory
    return hierarchy.fcluster(hierarchy.linkage(distances, "average"), _MAX_DISTANCE, "distance") - 1


def _has_subject(typicalities: NDArray[np.float32], keywords: sparse.csr_array) -> bool:
    """Return whether a cluster's members are typical or, for a subject that the basis lacks, share words."""
    top_columns = np.argsort(-keywords.sum(0), kind="stable")[:_TOP_KEYWORD_COUNT]
    coverage = np.mean(keywords[:, top_columns].sum(1) > 0)
    return bool(typicalities.mean() + coverage / 2 >= _MIN_SUBJECT_SCORE)


def _merge_clusters(clusters: Clusters) -> Clusters:
    """Drop the empty clusters, and link those whose centroids are near and fit the same basis name best.

    The mean distance between statements grows with their noise, and that between centroids does not. So this
    joins a diffuse cluster ("ear tips") to its neighbour ("fit") where the first linkage could not.
    """
    sizes = np.bincount(clusters.labels + 1, minlength=len(clusters.centroids) + 1)[1:]
    kept = np.flatnonzero(sizes)
    centroids = clusters.centroids[kept]
    is_best_name = centroids >= _MIN_SHARED_FIT * centroids.max(1, keepdims=True)
    merged = _link_rows(centroids, is_best_name @ is_best_name.T)
    new_labels = np.full(len(sizes) + 1, UNASSIGNED, np.int32)  # UNASSIGNED indexes the last item
    new_labels[kept] = merged
    sums = sum_by_label(
        centroids * sizes[kept, None].astype(np.float32), merged, int(merged.max(initial=-1)) + 1
    )
    return Clusters(new_labels[clusters.labels], clusters.typicalities, normalize_rows(sums))


def _unassign_doubtful_members(clusters: Clusters, source: StatementProfiles) -> None:
    totals = source.get_keywords(np.arange(len(source), dtype=np.int32)).sum(0)
    for label in range(len(clusters.centroids)):
        members = np.flatnonzero(clusters.labels == label).astype(np.int32)
        keywords = source.get_keywords(members)
        min_count = 1 if len(members) <= _SMALL_CLUSTER_SIZE else 2
        is_own = keywords.sum(0) >= np.maximum(_MIN_KEYWORD_SHARE * totals, min_count)
        is_doubtful = (keywords @ is_own == 0) & (clusters.typicalities[members] < _SURE_TYPICALITY)
        clusters.labels[members[is_doubtful]] = UNASSIGNED


def _group_remaining_terms(clusters: Clusters, source: StatementProfiles) -> Clusters:
    """Put the unassigned terms that share a keyword in the cluster that owns it, or else in a new one.

    This finds the subjects that the basis does not tell apart, such as the parts of an unfamiliar product.
    """
    labels, label_count = clusters.labels, len(clusters.centroids)
    indices = np.flatnonzero(source.has_own_term).astype(np.int32)
    keywords = source.get_keywords(indices)
    counts = keywords[labels[indices] == UNASSIGNED].sum(0)
    min_count = max(_MIN_KEYWORD_CLUSTER_SHARE * len(labels), min(len(labels) / _FEW_STATEMENTS, 3))
    uses = keywords.tocsc()
    for column in np.argsort(-counts, kind="stable")[:_MAX_REMAINING_KEYWORDS]:
        users = indices[uses.indices[uses.indptr[column] : uses.indptr[column + 1]]]
        remaining = users[labels[users] == UNASSIGNED]
        sizes = np.bincount(labels[users] + 1, minlength=2)[1:]
        if sizes.max() >= _MIN_KEYWORD_SHARE * len(users):
            labels[remaining] = sizes.argmax()
        elif len(remaining) >= max(min_count, _MIN_KEYWORD_SHARE * len(users)) and label_count < _MAX_THEMES:
            labels[remaining] = label_count
            label_count += 1
    is_new = labels >= len(clusters.centroids)
    sums = np.zeros((label_count, clusters.centroids.shape[1]), np.float32)
    sums[: len(clusters.centroids)] = clusters.centroids
    for indices, profiles in source.iterate_profiles(is_new):
        sums += sum_by_label(profiles, labels[indices], label_count)
    return Clusters(labels, clusters.typicalities, normalize_rows(sums))


def sum_by_label(profiles: Profiles, labels: Indices, label_count: int) -> Profiles:
    """Return a row for each label below `label_count`: the sum of the `profiles` that have it in `labels`."""
    entries = np.ones(len(labels), np.float32), (labels, np.arange(len(labels)))
    return sparse.csr_array(entries, shape=(label_count, len(labels))) @ profiles
