"""Shows how the tagger computes the confidence of its results, and of the best rejected candidates."""

from collections.abc import Iterator

from ..core.annotation import Annotation, Offsets
from ..core.probabilities import sigmoid
from ..pipeline.tagger.calibration import OPINIONS
from ..pipeline.tagger.decoding import Decoder
from ..pipeline.tagger.scores import Candidates
from ..pipeline.tagger.spans import select_disjoint
from ..storage import CONFIDENCE_DIGITS
from .figures import ConfidenceRow, ConfidenceTable

_MIN_LISTED_CONFIDENCE = 0.1
# Indices in a row of `build_confidence_features`. The last exists only with the statement heads.
_SPAN_FEATURE, _POLARITY_FEATURE, _SENTENCE_FEATURE = 0, 1, -1


def build_confidence_tables(
    decoder: Decoder, annotation: Annotation, threshold: float
) -> Iterator[ConfidenceTable]:
    """Yield one table of the term and opinion candidates of a sentence, if it has any.

    Args:
        decoder: The decoder of a batch that holds the sentence alone.
        annotation: The pipeline's results for the whole text.
        threshold: The minimum confidence of a term.
    """
    heads, scores = decoder.heads, decoder.scores
    term_candidates = {scope: scores.find_term_candidates(scope) for scope in decoder.term_scopes}
    term_offsets = [(term.start, term.end) for term in annotation.terms or ()]
    rows = _build_rows(decoder, "term", term_candidates, term_offsets, threshold)
    if heads.statements:
        opinion_offsets = [opinion.offsets for opinion in annotation.opinions or ()]
        opinion_candidates = {OPINIONS: scores.find_opinion_candidates()}
        rows += _build_rows(
            decoder, "opinion", opinion_candidates, opinion_offsets, decoder.opinion_threshold
        )
    if rows:
        yield ConfidenceTable("How the confidence arises", _describe_method(decoder), rows)


def _build_rows(
    decoder: Decoder, role: str, candidates: dict[str, Candidates], results: list[Offsets], threshold: float
) -> list[ConfidenceRow]:
    """Return a row for the most confident of each set of overlapping `candidates` (by calibration key)."""
    window = decoder.windows[0]
    spans, rows = [], []
    for key, (key_spans, polarities, features) in candidates.items():
        confidences = decoder.calibration.compute_confidences(key, features)
        for span, polarity, probabilities, confidence in zip(
            key_spans, polarities, sigmoid(features).tolist(), confidences, strict=True
        ):
            start, end = window.get_offsets(span[1], span[2])
            if not window.owns_offset(start) or confidence < min(threshold, _MIN_LISTED_CONFIDENCE):
                continue
            if confidence < threshold:
                outcome = f"below {threshold:.0%}"
            elif any(first <= start and end <= last for first, last in results):
                outcome = "kept"
            else:
                outcome = "overlaps a result"
            spans.append(span)
            rows.append(
                ConfidenceRow(
                    text=window.text[start:end],
                    role=role,
                    span_probability=probabilities[_SPAN_FEATURE],
                    polarity=polarity,
                    polarity_probability=probabilities[_POLARITY_FEATURE],
                    sentence_probability=probabilities[_SENTENCE_FEATURE]
                    if decoder.heads.statements
                    else None,
                    confidence=round(confidence, CONFIDENCE_DIGITS),
                    outcome=outcome,
                )
            )
    order = sorted(range(len(rows)), key=lambda index: -rows[index].confidence)
    return [rows[index] for index in select_disjoint(spans, order)]


def _describe_method(decoder: Decoder) -> str:
    note = "“Span” is the probability that the words form a term: the lowest of their position cells. "
    if decoder.heads.statements:
        note += (
            "For an opinion, it is the highest probability that one of its words is in an opinion; "
            "the certainty of its boundaries also counts. "
            "“Sentence” is the probability that the sentence has the same polarity. "
        )
    if not decoder.calibration.confidence:
        return note + "This model is not calibrated, so the confidence is span × polarity."
    return note + (
        "A logistic regression turns these into the confidence. It was fitted on labelled text to give the "
        "chance that the result is right, so the confidence differs from their product."
    )
