"""One pass over the results. It keeps a few numbers for each mention, and puts text and vectors on disk."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..core.annotation import CONFLICT, Offsets
from ..tables.result_types import MentionResult, ReviewResult, StatementResult, TextSpan
from ..tables.spool import Spool
from ..text.sentences import expand_to_sentences, split_sentences
from .evidence import Indices, SentenceTable, SpanTable, Stance

type Vectors = NDArray[np.floating]

_STANCES = {"negative": Stance.COMPLAINT, "positive": Stance.PRAISE, CONFLICT: Stance.CONFLICT}
_VECTORS_PER_CHUNK = 2048


@dataclass(frozen=True, kw_only=True)
class Mentions:
    """Statements, or mentions of categories, in the order of their reviews.

    Attributes:
        spelling_ids: For each row of `spans.offsets`, an index into `Collection.spellings`, or -1.
    """

    review_indices: Indices
    sentence_indices: Indices
    stances: NDArray[np.int8]
    confidences: NDArray[np.float32]
    spans: SpanTable
    spelling_ids: Indices

    def __len__(self) -> int:
        return len(self.stances)

    @cached_property
    def term_spelling_ids(self) -> Indices:
        """The spelling of each mention's term, or -1."""
        return self.spelling_ids[self.spans.bounds[:-1]]

    def list_opinions(self, indices: Indices) -> tuple[Indices, Indices]:
        """Return the mention and the spelling id of each opinion of the mentions at `indices`."""
        starts = self.spans.bounds[indices] + 1
        counts = self.spans.bounds[indices + 1] - starts
        span_indices = np.repeat(starts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
        return np.repeat(indices, counts), self.spelling_ids[span_indices]


@dataclass(frozen=True, kw_only=True)
class Collection:
    """Everything that is kept of the counted reviews.

    Attributes:
        rows: Each review's `row` number.
        spellings: The distinct texts of terms and opinions.
        is_product: For each statement, whether the model took its term for the product as a whole.
        vector_chunks: The statements' vectors, in consecutive chunks.
        category_indices: For each category mention, an index into `category_names`.
        category_statements: For each category mention, the index of its statement, or -1.
    """

    rows: Indices
    sentences: SentenceTable
    spellings: list[str]
    statements: Mentions
    is_product: NDArray[np.bool_]
    vector_chunks: Spool[Vectors]
    category_names: list[str]
    category_mentions: Mentions
    category_indices: Indices
    category_statements: Indices

    def iterate_terms(self) -> Iterator[str]:
        """Yield each spelling that occurs as a term."""
        ids = np.union1d(self.statements.term_spelling_ids, self.category_mentions.term_spelling_ids)
        return (self.spellings[spelling_id] for spelling_id in ids[ids >= 0])


class _MentionBuffer:
    def __init__(self, spelling_ids: dict[str, int]) -> None:
        self._known_spellings = spelling_ids
        self.sentence_indices, self._stances, self._confidences = array("i"), array("b"), array("f")
        self._bounds, self._offsets, self._spelling_ids = array("i", [0]), array("i"), array("i")

    def add_mention(
        self,
        mention: StatementResult | MentionResult,
        spans: Sequence[TextSpan | None],
        sentence_index: int,
        sentence_start: int,
    ) -> None:
        self.sentence_indices.append(sentence_index)
        self._stances.append(_STANCES.get(mention.polarity, 0))
        self._confidences.append(mention.confidence)
        known = self._known_spellings
        for span in spans:
            self._offsets.extend(
                (span.start_char - sentence_start, span.end_char - sentence_start) if span else (0, 0)
            )
            self._spelling_ids.append(known.setdefault(span.text, len(known)) if span else -1)
        self._bounds.append(len(self._spelling_ids))

    def build_mentions(self, sentences: SentenceTable) -> Mentions:
        return Mentions(
            review_indices=sentences.review_indices[np.asarray(self.sentence_indices)],
            sentence_indices=np.asarray(self.sentence_indices),
            stances=np.asarray(self._stances),
            confidences=np.asarray(self._confidences),
            spans=SpanTable(
                bounds=np.asarray(self._bounds), offsets=np.asarray(self._offsets).reshape(-1, 2)
            ),
            spelling_ids=np.asarray(self._spelling_ids),
        )


class Collector:
    """Builds a Collection. `category_names` are listed even if no review mentions them."""

    def __init__(self, category_names: Sequence[str] = ()) -> None:
        self._rows = array("i")
        self._sentence_texts = Spool[str](chunk_size=1)
        self._sentence_lengths, self._sentence_reviews = array("i"), array("i")
        self._spelling_ids: dict[str, int] = {}
        self._statements = _MentionBuffer(self._spelling_ids)
        self._is_product = array("b")
        self._vector_chunks = Spool[Vectors](chunk_size=1)
        self._pending_vectors: list[Vectors] = []
        self._category_names = list(category_names)
        # A corrected table may have a name in another letter case.
        self._category_ids = {name.casefold(): index for index, name in enumerate(category_names)}
        self._category_ids |= {name: index for index, name in enumerate(category_names)}
        self._category_mentions = _MentionBuffer(self._spelling_ids)
        self._category_indices, self._category_statements = array("i"), array("i")

    def add_review(self, result: ReviewResult) -> None:
        """Add `result`, which has `vectors` if it has statements."""
        statement_spans = [_list_spans(statement) for statement in result.statements]
        links = list(_link_category_mentions(result))
        mentions: list[StatementResult | MentionResult] = [*result.statements, *(link[1] for link in links)]
        all_spans = statement_spans + [
            [None if mention.implicit else mention] if index < 0 else statement_spans[index]
            for _, mention, index in links
        ]
        sentences = self._add_sentences(result, mentions, all_spans)
        first_index = len(self._is_product)
        buffers = [self._statements] * len(result.statements) + [self._category_mentions] * len(links)
        for buffer, mention, spans, sentence in zip(buffers, mentions, all_spans, sentences, strict=True):
            buffer.add_mention(mention, spans, *sentence)
        self._is_product.extend(statement.is_product for statement in result.statements)
        for name, _, index in links:
            self._category_indices.append(self._add_category(name))
            self._category_statements.append(-1 if index < 0 else first_index + index)
        self._rows.append(result.row)
        if result.vectors is not None:
            self._pending_vectors.extend(result.vectors)
            self._write_vectors(_VECTORS_PER_CHUNK)

    def _add_sentences(
        self,
        result: ReviewResult,
        mentions: Sequence[StatementResult | MentionResult],
        all_spans: Sequence[Sequence[TextSpan | None]],
    ) -> list[tuple[int, int]]:
        """Store the sentences of `result`, and return the index and the start offset of each mention's."""
        sentences = {column: split_sentences(text) for column, text in result.texts.items()}
        extents: list[tuple[str, Offsets]] = []
        for mention, spans in zip(mentions, all_spans, strict=True):
            offsets = [offset for span in spans if span for offset in span.offsets] or mention.offsets
            extent = expand_to_sentences((min(offsets), max(offsets)), sentences[mention.column])
            extents.append((mention.column, extent))
        indices: dict[tuple[str, Offsets], int] = {}
        for column, text in result.texts.items():
            # A mention that crosses a sentence boundary adds an entry for all its sentences together.
            for start, end in sorted({*sentences[column], *(span for key, span in extents if key == column)}):
                indices[column, (start, end)] = len(self._sentence_lengths)
                self._sentence_texts.append(text[start:end])
                self._sentence_lengths.append(end - start)
                self._sentence_reviews.append(len(self._rows))
        return [(indices[column, extent], extent[0]) for column, extent in extents]

    def _add_category(self, name: str) -> int:
        if name in self._category_ids:
            return self._category_ids[name]
        index = self._category_ids.setdefault(name.casefold(), len(self._category_names))
        if index == len(self._category_names):
            self._category_names.append(name)
        return index

    def _write_vectors(self, min_count: int) -> None:
        while len(self._pending_vectors) >= min_count:
            self._vector_chunks.append(np.stack(self._pending_vectors[:_VECTORS_PER_CHUNK]))
            del self._pending_vectors[:_VECTORS_PER_CHUNK]

    def build_collection(self) -> Collection:
        """Return what has been added. The collector takes no more reviews after this."""
        self._write_vectors(1)
        sentences = SentenceTable(
            texts=self._sentence_texts,
            lengths=np.asarray(self._sentence_lengths),
            review_indices=np.asarray(self._sentence_reviews),
        )
        spellings = list(self._spelling_ids)
        self._spelling_ids.clear()
        return Collection(
            rows=np.asarray(self._rows),
            sentences=sentences,
            spellings=spellings,
            statements=self._statements.build_mentions(sentences),
            is_product=np.asarray(self._is_product).astype(bool),
            vector_chunks=self._vector_chunks,
            category_names=self._category_names,
            category_mentions=self._category_mentions.build_mentions(sentences),
            category_indices=np.asarray(self._category_indices),
            category_statements=np.asarray(self._category_statements),
        )


def _list_spans(statement: StatementResult) -> list[TextSpan | None]:
    """Return the term of `statement`, or None, and then its opinions."""
    return [statement, *statement.opinions] if statement.has_term else [None, statement]


def _link_category_mentions(result: ReviewResult) -> Iterator[tuple[str, MentionResult, int]]:
    """Yield each category's name and mention, with the index of the statement that it stands for, or -1."""
    if not result.categories:
        return
    terms, opinions = {}, {}
    for index, statement in enumerate(result.statements):
        if statement.has_term:
            terms[statement.column, statement.offsets] = index
        else:
            opinions[statement.column, statement.sentence.offsets, statement.category, statement.polarity] = (
                index
            )
    for category in result.categories:
        for mention in category.mentions:
            if mention.implicit:
                index = opinions.get((mention.column, mention.offsets, category.name, mention.polarity), -1)
            else:
                index = terms.get((mention.column, mention.offsets), -1)
            yield category.name, mention, index
