"""Describes a statement by how well each of many category names fits it.

Statements on one subject have similar profiles even where no name in the basis is that subject's. Profiles
separate subjects much better than the encoder's states do, which also encode wording and polarity.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .collection import Collection, Vectors
from .evidence import Indices
from .keywords import build_keyword_matrix

type NameEncoder = Callable[[Sequence[str]], Vectors]
type Profiles = NDArray[np.float32]  # a row for each statement or cluster, and a column for each name

_TEMPERATURE = 1.0
_WORD_WEIGHT = 3.0
_FITTING_NAME_COUNT = 10
_WORD_SAMPLE_SIZE = 12_000
_PRIOR_COUNT = 50
_name_vector_cache: dict[tuple[tuple[str, ...], bytes], Profiles] = {}


@dataclass(frozen=True, slots=True)
class BasisCategory:
    """A line of basis.txt. `is_overall` marks a category for verdicts on the whole product."""

    domain: str
    is_overall: bool
    name: str


def read_basis() -> list[BasisCategory]:
    """Return the built-in categories."""
    lines = files(__package__).joinpath("basis.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(" | ") for line in lines if not line.startswith("#"))
    return [BasisCategory(domain, kind == "overall", name) for domain, kind, name in rows]


class ProfileSpace:
    """The names of `basis`, as vectors from `encode_names`, which is the tagger's method of that name."""

    def __init__(self, basis: Sequence[BasisCategory], encode_names: NameEncoder) -> None:
        is_overall = {category.name: category.is_overall for category in basis}
        self.names = list(is_overall)
        self._is_overall = np.array(list(is_overall.values()))
        self._name_vectors = _encode_cached(tuple(is_overall), encode_names).T / (2 * _TEMPERATURE)

    def compute_profiles(self, vectors: Vectors) -> Profiles:
        """Return the square root of each vector's softmax over the names."""
        logits = vectors.astype(np.float32) @ self._name_vectors
        logits -= logits.max(1, keepdims=True)
        return normalize_rows(np.exp(logits, out=logits))

    def compute_overall_shares(self, vector_chunks: Iterable[Vectors]) -> NDArray[np.float32]:
        """Return the probability that each vector gives to the names for the product as a whole."""
        profiles = map(self.compute_profiles, vector_chunks)
        return np.concatenate([np.square(chunk[:, self._is_overall]).sum(1) for chunk in profiles])


class StatementProfiles:
    """The profiles of a collection's statements, centred, and smoothed over statements that share a keyword.

    One sentence gives a noisy profile. Averaging it with the mean profile of each of its keywords brings
    "noise cancelling" and "the cancellation" together. A word that occurs on many subjects has little weight.

    Args:
        collection: The statements.
        space: Computes their unsmoothed profiles.
        has_own_term: For each statement, whether its keywords are in its term. Otherwise they are in its
            opinion: the product can be the term of any theme ("the earbuds fall out").
    """

    def __init__(self, collection: Collection, space: ProfileSpace, has_own_term: NDArray[np.bool_]) -> None:
        self._vector_chunks, self._space, self.has_own_term = collection.vector_chunks, space, has_own_term
        statements = collection.statements
        uses_opinion = ~has_own_term & (np.diff(statements.spans.bounds) > 1)
        spelling_ids = statements.spelling_ids[statements.spans.bounds[:-1] + uses_opinion]
        distinct_ids = np.unique(spelling_ids)
        self._spelling_rows = distinct_ids.searchsorted(spelling_ids).astype(np.int32)
        is_term = np.isin(distinct_ids, spelling_ids[has_own_term]).tolist()
        self._keywords = build_keyword_matrix(
            [collection.spellings[index] for index in distinct_ids], is_term
        )
        indices, profiles = self._read_sample(_WORD_SAMPLE_SIZE)
        # With few statements the centre is nearly uniform, or those on one subject would be set against
        # each other.
        self._center = (profiles.sum(0) + _PRIOR_COUNT * profiles.mean()) / (len(profiles) + _PRIOR_COUNT)
        occurrences = self._keywords[self._spelling_rows[indices]]
        counts = occurrences.sum(0)
        words = np.flatnonzero(counts > 1)
        self._word_profiles = occurrences[:, words].T @ profiles / counts[words, None] - self._center
        weights = _WORD_WEIGHT * np.square(self._word_profiles).sum(1) * (1 - 1 / counts[words])
        self._word_weights = sparse.csr_array(self._keywords[:, words] * weights)

    def __len__(self) -> int:
        return len(self._spelling_rows)

    def iterate_profiles(self, is_selected: NDArray[np.bool_]) -> Iterator[tuple[Indices, Profiles]]:
        """Yield the indices and the profiles of the statements in `is_selected`, a chunk at a time."""
        for indices, profiles in self._iterate_unsmoothed(is_selected):
            weights = self._word_weights[self._spelling_rows[indices]]
            sums = profiles - self._center + weights @ self._word_profiles
            yield indices, sums / (1 + weights.sum(1))[:, None]

    def compute_name_fits(self, centroid: Profiles) -> dict[str, float]:
        """Return the names of the basis that fit `centroid` best, with their fit relative to the best one."""
        top = np.argsort(-centroid, kind="stable")[:_FITTING_NAME_COUNT]
        fits = np.square(centroid[top].clip(0) / max(centroid[top[0]], 1e-6))
        return {self._space.names[index]: float(fit) for index, fit in zip(top, fits, strict=True)}

    def get_keywords(self, indices: Indices) -> sparse.csr_array:
        """Return a row for each statement at `indices`, with a 1 for each of its keywords."""
        return self._keywords[self._spelling_rows[indices]]

    def select_sample(self, size: int) -> NDArray[np.bool_]:
        """Return a mask of at most `size` statements, which is the same on every run."""
        is_sampled = np.arange(len(self), dtype=np.int32) < size
        np.random.default_rng(0).shuffle(is_sampled)
        return is_sampled

    def _read_sample(self, size: int) -> tuple[Indices, Profiles]:
        indices, profiles = zip(*self._iterate_unsmoothed(self.select_sample(size)), strict=True)
        return np.concatenate(indices), np.concatenate(profiles)

    def _iterate_unsmoothed(self, is_selected: NDArray[np.bool_]) -> Iterator[tuple[Indices, Profiles]]:
        start = 0
        for vectors in self._vector_chunks:
            indices = np.flatnonzero(is_selected[start : start + len(vectors)]).astype(np.int32)
            yield start + indices, self._space.compute_profiles(vectors[indices])
            start += len(vectors)


def normalize_rows(matrix: Profiles) -> Profiles:
    """Return `matrix` with each row scaled to unit length. A row of zeros stays as it is."""
    return matrix / np.maximum(np.sqrt(np.einsum("ij,ij->i", matrix, matrix)), 1e-12)[:, None]


def _encode_cached(names: tuple[str, ...], encode_names: NameEncoder) -> Profiles:
    """Return the vectors of `names`, reusing the last call's if the encoder has the same weights."""
    key = names, encode_names(names[:1]).tobytes()  # one name's vector identifies the weights
    if (vectors := _name_vector_cache.get(key)) is None:
        _name_vector_cache.clear()
        vectors = _name_vector_cache[key] = encode_names(names).astype(np.float32)
    return vectors
