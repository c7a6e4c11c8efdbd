"""Applies the synonyms file to the clusters, which do not depend on it."""

import numpy as np
from numpy.typing import NDArray

from .clustering import Clusters, sum_by_label
from .evidence import Indices
from .profiles import StatementProfiles, normalize_rows

NO_LINE = -1


def extend_lines(
    source: StatementProfiles,
    clusters: Clusters,
    *,
    listed_lines: Indices,
    listed_phrases: Indices,
    name_lines: Indices,
    is_free: NDArray[np.bool_],
    has_own_term: NDArray[np.bool_],
) -> Indices:
    """Return each statement's line of the synonyms file, or NO_LINE for one that stays in its cluster.

    The file lists a few phrases, and the statements that resemble them follow. A listed phrase draws only on
    the cluster that holds most of its statements. If the file lists that cluster's name, or half of its
    statements, each of the others joins the most similar line. Otherwise only those with no term can leave.

    Args:
        source: The statements' profiles.
        clusters: Their clusters.
        listed_lines: For each statement, the line that lists its term or opinion, or NO_LINE.
        listed_phrases: For each statement with a line, the id of that phrase.
        name_lines: For each cluster, the line that lists its name, or NO_LINE.
        is_free: For each statement, whether it may follow a line.
        has_own_term: For each statement, whether it has a term other than the product.
    """
    labels, lines = clusters.labels, listed_lines.copy()
    if not len(name_lines):
        return lines
    is_anchor = (lines >= 0) & (labels >= 0)
    _, phrases = np.unique(listed_phrases[is_anchor], return_inverse=True)
    table = np.zeros((phrases.max(initial=0) + 1, len(name_lines)), np.int32)
    np.add.at(table, (phrases, labels[is_anchor]), 1)
    is_anchor[is_anchor] = table.argmax(1)[phrases] == labels[is_anchor]
    pairs, pair_ids = np.unique(np.stack([labels[is_anchor], lines[is_anchor]]), axis=1, return_inverse=True)
    prototype_ids = np.zeros(len(labels), np.int32)
    prototype_ids[is_anchor] = pair_ids
    prototypes = np.zeros((pairs.shape[1], clusters.centroids.shape[1]), np.float32)
    for indices, profiles in source.iterate_profiles(is_anchor):
        prototypes += sum_by_label(profiles, prototype_ids[indices], len(prototypes))

    sizes, anchor_counts = (
        np.bincount(labels[mask], minlength=len(name_lines)) for mask in (labels >= 0, is_anchor)
    )
    is_claimed = (name_lines >= 0) | (2 * anchor_counts >= np.maximum(sizes, 1))
    # A centroid competes for its name's line or, in a cluster that is not claimed, for NO_LINE.
    anchored = set(map(tuple, pairs.T.tolist()))
    defaults = [
        label
        for label, line in enumerate(name_lines.tolist())
        if not is_claimed[label] or (line >= 0 and (label, line) not in anchored)
    ]
    prototypes = np.concatenate([normalize_rows(prototypes), clusters.centroids[defaults]])
    prototype_labels = np.concatenate([pairs[0], defaults])
    prototype_lines = np.concatenate([pairs[1], name_lines[defaults]])
    can_move = is_claimed[labels] | ((anchor_counts[labels] > 0) & ~has_own_term)
    can_move &= is_free & (lines < 0) & (labels >= 0)
    for indices, profiles in source.iterate_profiles(can_move):
        cosines = np.where(labels[indices, None] == prototype_labels, profiles @ prototypes.T, -1)
        lines[indices] = prototype_lines[cosines.argmax(1)]
    return lines
