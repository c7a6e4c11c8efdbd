"""Decodes one batch's scores into terms, opinions, sentence polarity and categories."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...core.annotation import Offsets, OpinionLabel, SentenceLabel, Term, unite_polarities
from ...ml.heads import OUTSIDE, SENTENCE_POLARITIES
from ...text.windows import WordRange
from ..prediction import WindowPrediction
from .calibration import OPINIONS, Calibration
from .links import Link, apply_links, find_links, select_unlinked
from .mentions import CategoryDecoder
from .negation import extend_to_negation
from .scores import BatchScores, resolve_scope
from .spans import Candidate, Located, pool_spans, select_disjoint


@dataclass
class Decoder:
    """Applies a component's settings to one batch's scores.

    Attributes:
        scores: The network's output.
        calibration: The confidence weights and the fitted thresholds.
        scope: The definition of an aspect. If the model lacks it, the model's first scope is used.
        category_names: The name of each category column of `scores`.
        opinion_threshold: The minimum confidence of an opinion that has no term.
    """

    scores: BatchScores
    calibration: Calibration
    scope: str
    category_names: list[str]
    opinion_threshold: float

    def __post_init__(self) -> None:
        self.heads, self.windows = self.scores.heads, self.scores.windows
        self.scope = resolve_scope(self.scope, self.heads)

    @property
    def term_scopes(self) -> list[str]:
        """The scopes whose boundary heads supply terms."""
        # Without the statement heads, the head of "all" has not learned neutral terms, unlike the others.
        return self.heads.scopes if self.scope == "all" and not self.heads.statements else [self.scope]

    @property
    def _links_statement_opinions(self) -> bool:
        """Whether terms link to the results of `_find_opinions`, and not to spans of their scope's head."""
        return self.heads.statements and self.scope == resolve_scope("all", self.heads)

    def predict_windows(self, threshold: float) -> list[WindowPrediction]:
        """Return each window's prediction, with the terms whose confidence is at least `threshold`."""
        categories = CategoryDecoder(self.scores, self.calibration, self.category_names)
        terms = self._find_terms(threshold)
        categories.assign_categories(terms)
        opinions = self._find_opinions(terms)
        apply_links(links := self._find_links(terms, opinions))
        unlinked = [x for x in select_unlinked(opinions, links) if x[1].confidence >= self.opinion_threshold]
        categories.assign_categories(unlinked)
        # An opinion from the scope's own head has no polarity, so it is stored only as its term's offsets.
        linked = {span: opinion for _, span, opinion in links if opinion.polarity}
        predictions = [
            WindowPrediction(mentions=mentions, sentence=sentence)
            for mentions, sentence in zip(
                categories.find_mentions(terms, unlinked), self._classify_sentences(), strict=True
            )
        ]
        for span, term in terms:
            predictions[span.row].terms.append(term)
        for span, opinion in sorted([*linked.items(), *unlinked], key=lambda item: item[0]):
            predictions[span.row].opinions.append(opinion)
        return predictions

    def classify_spans(self, word_ranges: Sequence[list[WordRange]]) -> list[list[Term]]:
        """Return a Term for each range of `word_ranges`, which has a list for each window."""
        spans = [Candidate(row, *words, 1.0) for row, ranges in enumerate(word_ranges) for words in ranges]
        polarities, probabilities = self.scores.classify_terms(spans, self.scope)
        terms = self._make_terms(spans, polarities, probabilities.tolist())
        CategoryDecoder(self.scores, self.calibration, self.category_names).assign_categories(terms)
        apply_links(self._find_links(terms, self._find_opinions([])))
        remaining = (term for _, term in terms)
        return [[next(remaining) for _ in ranges] for ranges in word_ranges]

    def _find_terms(self, threshold: float) -> list[Located[Term]]:
        spans, polarities, confidences = [], [], []
        for scope in self.term_scopes:
            candidates = self.scores.find_term_candidates(scope)
            spans += candidates.spans
            polarities += candidates.polarities
            confidences += self.calibration.compute_confidences(scope, candidates.features)
        confident = [index for index, confidence in enumerate(confidences) if confidence >= threshold]
        indices = select_disjoint(spans, sorted(confident, key=confidences.__getitem__, reverse=True))
        return self._make_terms(
            [spans[i] for i in indices], [polarities[i] for i in indices], [confidences[i] for i in indices]
        )

    def _make_terms(
        self, spans: list[Candidate], polarities: list[str], confidences: list[float]
    ) -> list[Located[Term]]:
        """Return a Term for each of `spans`. It is the product if the head of "features" tags it O."""
        terms = [
            (span, Term(*self.windows[span.row].get_offsets(span.first, span.stop), polarity, confidence))
            for span, polarity, confidence in zip(spans, polarities, confidences, strict=True)
        ]
        if terms and self.scope == "all" and "features" in self.heads.scopes:
            outside = pool_spans(self.scores.compute_boundary_tags("features")[..., OUTSIDE, None], spans)
            for (_, term), probability in zip(terms, outside[:, 0].tolist(), strict=True):
                term.is_product = probability > 0.5
        return terms

    def _find_opinions(self, terms: list[Located[Term]]) -> list[Located[OpinionLabel]]:
        """Return the statement heads' confident opinions, except those whose words are all in `terms`."""
        if not self.heads.statements:
            return []
        spans, polarities, features = self.scores.find_opinion_candidates()
        confidences = self.calibration.compute_confidences(OPINIONS, features)
        term_words = {word for span, _ in terms for word in span.list_words()}
        min_confidence = min(self.opinion_threshold, self.calibration.get_threshold(OPINIONS))
        opinions: list[Located[OpinionLabel]] = []
        for span, polarity, confidence in zip(spans, polarities, confidences, strict=True):
            if confidence < min_confidence or term_words.issuperset(span.list_words()):
                continue
            start, end = self._get_opinion_offsets(span)
            if opinions and opinions[-1][0].row == span.row and start < opinions[-1][1].end:
                start = min(start, opinions.pop()[1].start)  # the negation was tagged as a separate span
            opinions.append((span, OpinionLabel(start, end, polarity, confidence)))
        return opinions

    def _find_links(self, terms: list[Located[Term]], opinions: list[Located[OpinionLabel]]) -> list[Link]:
        """Return the links from `terms` to `opinions`, or to the opinion spans of the scope's own head."""
        if not (terms and self.heads.opinions):
            return []
        if self._links_statement_opinions:
            # The default threshold applies, so that a term's opinions do not depend on the user's threshold.
            min_confidence = self.calibration.get_threshold(OPINIONS)
            linkable = [(span, opinion) for span, opinion in opinions if opinion.confidence >= min_confidence]
            return find_links(self.scores, terms, linkable, self.calibration.statement_link)
        spans = self.scores.find_opinion_spans(self.scope, self.calibration.opinion)
        linkable = [(span, OpinionLabel(*self._get_opinion_offsets(span))) for span in spans]
        return find_links(self.scores, terms, linkable, self.calibration.link)

    def _get_opinion_offsets(self, span: Candidate) -> Offsets:
        window = self.windows[span.row]
        return extend_to_negation(window.text, window.get_offsets(span.first, span.stop), window.sentence[0])

    def _classify_sentences(self) -> Sequence[SentenceLabel | None]:
        """Return the label of each window's sentence, which is None without the statement heads."""
        if not self.heads.statements:
            return [None] * len(self.windows)
        thresholds = self.calibration.praise, self.calibration.complaint
        labels = []
        for window, probabilities in zip(
            self.windows, self.scores.sentence_probabilities.tolist(), strict=True
        ):
            signs = zip(SENTENCE_POLARITIES, probabilities, thresholds, strict=True)
            polarity = unite_polarities(
                sign for sign, probability, minimum in signs if probability >= minimum
            )
            labels.append(SentenceLabel(*window.sentence, polarity, *probabilities))
        return labels
