"""Assigns each statement to a theme: clusters them, sets the product apart, and applies the synonyms file."""

import numpy as np

from .clustering import UNASSIGNED, cluster_statements
from .collection import Collection
from .counts import UNASSIGNED_NAME, Assignment
from .evidence import Indices
from .naming import ThemeNamer
from .phrases import PhraseIndex
from .product import PRODUCT_WORDS, average_by_id, find_product_terms
from .profiles import ProfileSpace, StatementProfiles
from .regrouping import NO_LINE, extend_lines
from .synonyms import IGNORE, PRODUCT, Synonyms, is_valid_name

PRODUCT_NAME = "The product as a whole"
_MIN_OVERALL_SHARE = 0.3
_IGNORE_LINE, _PRODUCT_LINE = -2, -3


def build_phrase_index(collection: Collection, synonyms: Synonyms) -> PhraseIndex:
    """Return the phrases of `collection`, in which a listed phrase matches its singular and its plural."""
    listed = (phrase for phrases in synonyms.values() for phrase in phrases)
    return PhraseIndex(collection.spellings, [*collection.iterate_terms(), *PRODUCT_WORDS, *listed])


def assign_themes(
    collection: Collection, phrases: PhraseIndex, space: ProfileSpace, synonyms: Synonyms
) -> Assignment:
    """Return the theme of each statement in `collection`. Every name in `synonyms` is a theme."""
    if not len(collection.statements):
        names = [name for name in synonyms if name not in (IGNORE, PRODUCT)]
        return Assignment(
            names=names,
            theme_indices=np.zeros(0, np.int32),
            typicalities=np.zeros(0, np.float32),
            is_product_term=np.zeros(0, bool),
        )
    return _ThemeAssigner(collection, phrases, space, synonyms).assign_statements()


class _ThemeAssigner:
    def __init__(
        self, collection: Collection, phrases: PhraseIndex, space: ProfileSpace, synonyms: Synonyms
    ) -> None:
        self._collection, self._phrases = collection, phrases
        self._line_names = [name for name in synonyms if name not in (IGNORE, PRODUCT)]
        lines = {name: line for line, name in enumerate(self._line_names)}
        lines |= {IGNORE: _IGNORE_LINE, PRODUCT: _PRODUCT_LINE}
        self._phrase_lines = {
            phrases.add_phrase(phrase): lines[name] for name, listed in synonyms.items() for phrase in listed
        }
        spelling_ids = collection.statements.term_spelling_ids
        self._term_ids = np.where(spelling_ids >= 0, phrases.phrase_ids[spelling_ids], -1)
        overall_shares = space.compute_overall_shares(collection.vector_chunks)
        self._product_ids = find_product_terms(collection, phrases, self._term_ids, overall_shares)
        self._is_product_term = np.isin(self._term_ids, list(self._product_ids))
        self._has_own_term = (self._term_ids >= 0) & ~self._is_product_term
        self._profiles = StatementProfiles(collection, space, self._has_own_term)
        self._clusters = cluster_statements(self._profiles)
        labels = self._clusters.labels
        has_opinion = np.diff(collection.statements.spans.bounds) > 1
        is_loose = (labels == UNASSIGNED) & (overall_shares >= _MIN_OVERALL_SHARE)
        self._is_verdict = average_by_id(overall_shares, labels)[labels] >= _MIN_OVERALL_SHARE
        self._is_verdict |= is_loose | (self._is_product_term & ((labels == UNASSIGNED) | ~has_opinion))

    def assign_statements(self) -> Assignment:
        cluster_count, line_count = len(self._clusters.centroids), len(self._line_names)
        # Until the empty ones are dropped, the themes are the clusters, the lines, and then the product.
        product = cluster_count + line_count
        labels = np.where(self._is_verdict, product, self._clusters.labels)
        members = [np.flatnonzero(labels == label).astype(np.int32) for label in range(product + 1)]
        namer = ThemeNamer(self._collection, members, self._is_product_term)
        lines = self._apply_synonyms(namer) if self._phrase_lines else np.full(len(labels), NO_LINE)
        labels = np.select([lines >= 0, lines == _PRODUCT_LINE], [cluster_count + lines, product], labels)
        labels[lines == _IGNORE_LINE] = UNASSIGNED
        sizes = np.bincount(labels[labels >= 0], minlength=product + 1)

        names = dict(enumerate(self._line_names, cluster_count))
        reserved, named_labels = {*self._phrase_lines, *self._product_ids}, dict[int, int]()
        for label in np.argsort(-sizes[:cluster_count], kind="stable").tolist():
            if sizes[label] and (name := self._choose_name(namer, label, reserved)):
                first_label = named_labels.setdefault(self._phrases.add_phrase(name), label)
                labels[labels == label] = first_label  # clusters with one name are one theme
                names.setdefault(first_label, name)
        labels[self._is_product_term & (lines != _IGNORE_LINE) & ~np.isin(labels, list(names))] = product
        if (labels == product).any():
            names[product] = PRODUCT_NAME
        theme_indices = np.full(product + 2, len(names), np.int32)  # UNASSIGNED indexes the last item
        theme_indices[list(names)] = np.arange(len(names))
        return Assignment(
            names=list(names.values()),
            theme_indices=np.where(lines == _IGNORE_LINE, -1, theme_indices[labels]),
            typicalities=self._clusters.typicalities,
            product_index=len(names) - 1 if product in names else None,
            is_product_term=self._is_product_term & (self._get_lines(self._term_ids) < 0),
        )

    def _choose_name(self, namer: ThemeNamer, label: int, reserved: set[int]) -> str | None:
        name_fits = self._profiles.compute_name_fits(self._clusters.centroids[label])
        for name in namer.iterate_names(label, name_fits):
            is_reserved = name.casefold() == UNASSIGNED_NAME.casefold()
            if is_valid_name(name) and not is_reserved and self._phrases.add_phrase(name) not in reserved:
                return name
        return None

    def _get_lines(self, phrase_ids: Indices) -> Indices:
        lines = np.full(len(self._phrases) + 1, NO_LINE, np.int32)  # -1 indexes the last item
        lines[list(self._phrase_lines)] = list(self._phrase_lines.values())
        return lines[phrase_ids]

    def _apply_synonyms(self, namer: ThemeNamer) -> Indices:
        """Return each statement's line: an index into the file's names, or one of the negative constants."""
        phrase_ids, lines = self._term_ids.copy(), self._get_lines(self._term_ids)
        lines[self._is_product_term & (lines == _PRODUCT_LINE)] = NO_LINE  # it is already set apart
        unmatched = np.flatnonzero(~self._has_own_term & (lines == NO_LINE)).astype(np.int32)
        indices, spelling_ids = self._collection.statements.list_opinions(unmatched)
        opinion_ids = self._phrases.phrase_ids[spelling_ids]
        is_listed = self._get_lines(opinion_ids) != NO_LINE
        indices, first = np.unique(indices[is_listed], return_index=True)
        phrase_ids[indices] = opinion_ids[is_listed][first]
        lines[indices] = self._get_lines(phrase_ids[indices])

        name_lines = np.full(len(self._clusters.centroids), NO_LINE, np.int32)
        for label in range(len(name_lines)):
            if name := self._choose_name(namer, label, self._product_ids):
                name_lines[label] = max(
                    self._phrase_lines.get(self._phrases.add_phrase(name), NO_LINE), NO_LINE
                )
        return extend_lines(
            self._profiles,
            self._clusters,
            listed_lines=lines,
            listed_phrases=phrase_ids,
            name_lines=name_lines,
            is_free=~self._is_verdict & (lines == NO_LINE),
            has_own_term=self._has_own_term,
        )


def assign_categories(collection: Collection, themes: Assignment) -> Assignment:
    """Return the categories of `collection`'s mentions. A mention is as typical as its statement's theme."""
    categories, statements = collection.category_indices, collection.category_statements
    is_linked = statements >= 0
    columns = themes.theme_indices[statements[is_linked]] + 1
    counts = np.zeros((len(collection.category_names), len(themes.names) + 2))
    np.add.at(counts, (categories[is_linked], columns), 1)
    shares = counts / np.maximum(counts.max(1, keepdims=True), 1)
    typicalities = np.full(len(categories), 0.1, np.float32)
    typicalities[is_linked] = (
        shares[categories[is_linked], columns] * themes.typicalities[statements[is_linked]]
    )
    return Assignment(
        names=collection.category_names,
        theme_indices=categories,
        typicalities=typicalities,
        is_product_term=np.zeros(len(categories), bool),
    )
