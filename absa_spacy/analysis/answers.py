"""Reinterprets a text's annotation as the answer to a question about likes or dislikes.

The model reads each sentence alone, where "Long working hours" states no polarity. Under "cons" it does.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field, replace
from operator import attrgetter

from ..core.annotation import Annotation, Offsets, OpinionLabel, Statement, list_statements
from ..text.markup import mask_markup
from ..text.sentences import split_sentences
from .denials import is_denial, names_nothing
from .questions import QuestionPolarity

type PolarityChanges = dict[Offsets, str | None]  # by a statement's first span; None deletes the statement

_MIN_CONTRARY_CONFIDENCE = 0.85  # from which a statement of the other polarity overrules the question
_IMPLIED_CONFIDENCE = 0.8  # of an opinion that only the question implies
_MAX_ITEM_WORDS = 6  # commas separate the items of a list if no item is longer
_MAX_FRAGMENT_WORDS = 12  # a longer clause with no statement is usually context

_CONTRAST = re.compile(
    r"\b(?:but|except|however|other than|apart from|aside from|besides|although|though)\b", re.IGNORECASE
)
# Exports that strip punctuation leave two spaces in its place.
_ITEM_BREAK = re.compile(r"[;\n•]|(?<=\w)(?<!\bno)(?<!\bnot)(?<!n['’]t) {2,}| [-–—] ", re.IGNORECASE)
_COMMA = re.compile(r",(?!\d)")
_CONTENT = re.compile(r"(?:\d{1,2}[.)]\s+)?\W*?([\w$£€](?:.*[\w%+])?)", re.DOTALL)  # without a bullet


@dataclass(slots=True)
class _Clause:
    """A sentence, or an item of a list."""

    start: int
    end: int
    text: str
    is_denial: bool
    is_answer: bool  # whether the question's polarity applies to it
    is_overruled: bool = False  # whether the model's reading stands instead
    statements: list[Statement] = field(default_factory=list)
    category: str | None = None  # implied by its sentence, if that has no other clause


def apply_question(annotation: Annotation, text: str, polarity: QuestionPolarity) -> Annotation:
    """Return `annotation`, modified in place, as that of an answer to a question of `polarity`.

    Args:
        annotation: The model's predictions for `text`.
        text: The answer.
        polarity: "positive" if the question asks for likes, and "negative" if for dislikes.
    """
    clauses, statements = list(_split_answer(mask_markup(text), polarity)), list_statements(annotation)
    for statement in statements:
        for span in statement.spans:
            for clause in _find_clauses(clauses, span):
                clause.statements.append(statement)
    changes: PolarityChanges = {}
    for clause in clauses:
        changes |= _resolve_clause(clause, polarity)
    _update_statements(annotation, statements, changes)
    _update_mentions(annotation, clauses, changes, polarity)
    _add_opinions(annotation, clauses, polarity)
    annotation.sentences = None  # their polarities ignore the question, so the statements give the text's
    return annotation


def _find_clauses(clauses: list[_Clause], span: Offsets) -> list[_Clause]:
    """Return those of the ordered `clauses` that overlap `span`."""
    first = bisect_right(clauses, span[0], key=attrgetter("end"))
    return clauses[first : bisect_left(clauses, span[1], key=attrgetter("start"))]


def _split_span(text: str, span: Offsets, separator: re.Pattern[str]) -> list[Offsets]:
    """Return the parts of `span` between matches of `separator`, without the punctuation around them."""
    edges = [span[0], *(edge for match in separator.finditer(text, *span) for edge in match.span()), span[1]]
    matches = (_CONTENT.match(text, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [match.span(1) for match in matches if match]


def _split_item(text: str, item: Offsets, polarity: QuestionPolarity, is_denied: bool) -> list[Offsets]:
    """Split `item` at commas if it is a list. In or after a denial, split at words such as "but" too."""
    parts = _split_span(text, item, _COMMA)
    pieces = [piece for part in parts for piece in _split_span(text, part, _CONTRAST)]
    if is_denied or any(is_denial(text[start:end], polarity) for start, end in pieces):
        return pieces
    is_list = all(len(text[start:end].split()) <= _MAX_ITEM_WORDS for start, end in parts)
    return parts if is_list else [item]


def _split_answer(text: str, polarity: QuestionPolarity) -> Iterator[_Clause]:
    """Yield the clauses of `text`. After a denial, as in "None, good team", none answers until a "but"."""
    is_denied = is_answered = False
    previous_end = 0
    for sentence in split_sentences(text):
        for item in _split_span(text, sentence, _ITEM_BREAK):
            for start, end in _split_item(text, item, polarity, is_denied):
                clause_text = text[start:end]
                is_denied = is_denied and not _CONTRAST.search(text, previous_end, start)
                previous_end = end
                if denies := is_denial(clause_text, polarity):
                    is_denied = not is_answered
                is_answer = not (denies or is_denied or names_nothing(clause_text, polarity))
                is_answered = is_answered or is_answer
                yield _Clause(start, end, clause_text, denies, is_answer)


def _resolve_clause(clause: _Clause, polarity: QuestionPolarity) -> PolarityChanges:
    """Set `clause.is_overruled`, and return the changes to the clause's statements."""
    contrary = [item for item in clause.statements if item.polarity not in (polarity, "neutral")]
    if clause.is_denial:
        # "Nothing good about this job" under pros is still a complaint.
        clause.is_overruled = bool(contrary) and not names_nothing(clause.text, polarity)
        kept = {item.spans[0] for item in contrary if clause.is_overruled}
        return {item.spans[0]: None for item in clause.statements if item.spans[0] not in kept}
    is_confident = any(item.confidence >= _MIN_CONTRARY_CONFIDENCE for item in contrary)
    clause.is_overruled = (
        not clause.is_answer or is_confident or bool(contrary and _CONTRAST.search(clause.text))
    )
    if clause.is_overruled:
        return {}
    # Beside a statement of the question's polarity, a neutral term is only mentioned.
    is_stated = any(item.polarity == polarity for item in clause.statements)
    return {item.spans[0]: polarity for item in (contrary if is_stated else clause.statements)}


def _update_statements(annotation: Annotation, statements: list[Statement], changes: PolarityChanges) -> None:
    deleted = {span for item in statements if changes.get(item.spans[0], "") is None for span in item.spans}
    annotation.terms = [term for term in annotation.terms or () if (term.start, term.end) not in deleted]
    annotation.opinions = [opinion for opinion in annotation.opinions or () if opinion.offsets not in deleted]
    for term in annotation.terms:
        term.polarity = changes.get((term.start, term.end)) or term.polarity
    for opinion in annotation.opinions:
        opinion.polarity = changes.get(opinion.offsets) or opinion.polarity


def _update_mentions(
    annotation: Annotation, clauses: list[_Clause], changes: PolarityChanges, polarity: QuestionPolarity
) -> None:
    """A term's mention follows the term. A sentence's follows the question, unless that is overruled."""
    mentions = []
    for mention in annotation.mentions or ():
        span = (mention.start, mention.end)
        if not mention.implicit:
            new_polarity = changes.get(span, mention.polarity)
        elif any(clause.is_overruled for clause in _find_clauses(clauses, span)):
            new_polarity = mention.polarity
        else:
            answers = [clause for clause in _find_clauses(clauses, span) if clause.is_answer]
            new_polarity = polarity if answers else None
            if len(answers) == 1:
                answers[0].category = answers[0].category or mention.category
        if new_polarity:
            mentions.append(replace(mention, polarity=new_polarity))
    annotation.mentions = list({astuple(mention): mention for mention in mentions}.values())


def _add_opinions(annotation: Annotation, clauses: list[_Clause], polarity: QuestionPolarity) -> None:
    """Make an opinion of each short clause with no statement, or of the first if nothing has `polarity`."""
    unstated = [clause for clause in clauses if clause.is_answer and not clause.statements]
    chosen = [clause for clause in unstated if len(clause.text.split()) <= _MAX_FRAGMENT_WORDS]
    if not chosen and all(statement.polarity != polarity for statement in list_statements(annotation)):
        chosen = unstated[:1]
    added = [
        OpinionLabel(item.start, item.end, polarity, _IMPLIED_CONFIDENCE, item.category) for item in chosen
    ]
    annotation.opinions = [*(annotation.opinions or ()), *added]
