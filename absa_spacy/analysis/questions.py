"""Recognises, by their names, the columns that ask what reviewers liked or disliked."""

import re
from typing import Literal

type QuestionPolarity = Literal["positive", "negative"]

_NESTED_NAME = re.compile(r"(?:\w+\.)+(\w+)")
_PREFIX = r"(?:(?:the|my|your|review|reviewer|customer|user|main|key|top|q?\d+) )*"
_SUFFIX = r"(?: (?:review|comment|feedback|text|point|aspect|thing|remark|note|\d+)s?)*"
_LIKES_LABEL = re.compile(
    rf"{_PREFIX}(?:pros?|likes?|liked|positives?|advantages?|strengths?|upsides?|pluses|highlights|good|best"
    rf"|liked? (?:most|best)|most liked){_SUFFIX}"
)
_DISLIKES_LABEL = re.compile(
    rf"{_PREFIX}(?:cons?|dislikes?|disliked|negatives?|disadvantages?|weakness(?:es)?|downsides?|drawbacks?"
    rf"|minuses|lowlights|bad|worst|(?:like|dislike)d? least|least liked|disliked? most|most disliked"
    rf"|(?:areas?|suggestions?|room) (?:for|of) improvements?|improvements?){_SUFFIX}"
)
_OPEN_QUESTION = re.compile(
    r"\b(?:what|whats|which|anything|something|things?|tell us|describe|list"
    r"|how (?:could|can|might|should))\b"
)
_DISLIKES_PHRASE = re.compile(
    r"\b(?:(?:not|didnt|dont|wasnt|isnt) (?:\w+ )?(?:like|enjoy|love|go well|work well|good)"
    r"|(?:like|enjoy)(?:d|ed)? (?:\w+ ){0,4}least|least (?:like|enjoy|favou?rite)\w*|dislike[ds]?"
    r"|hated?|worst|improved?|(?:do|done|be|been) (?:better|differently)|went (?:wrong|badly)|frustrat\w+"
    r"|disappoint\w+|annoy\w+|cons|downsides?|drawbacks?|disadvantages?|weakness(?:es)?)\b"
)
_LIKES_PHRASE = re.compile(
    r"\b(?:(?<!would )(?:you|they|i|we) (?:(?:most|really|particularly) )?(?:like|love|enjoy)(?:d|ed)?"
    r"(?! to\b)|best (?:thing|part|about)|favou?rite (?:thing|part)|(?:went|worked|works|do|did|doing) well"
    r"|pros|upsides?|advantages?|strengths?)\b"
)
# "What did you like or dislike?" and "your best or worst moment" ask for both.
_BOTH_PHRASE = re.compile(r"\b(?:like[ds]?|love|enjoy|best|most|good|well) (?:or|and)\b")


def detect_question_polarity(column: str) -> QuestionPolarity | None:
    """Return "positive" if the name `column` asks for likes alone, "negative" if for dislikes, else None."""
    if (nested := _NESTED_NAME.fullmatch(column[:300])) and (polarity := detect_question_polarity(nested[1])):
        return polarity
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"['’]", "", column[:300]))
    name = " ".join(re.findall(r"[^\W_]+", spaced.lower()))
    if _LIKES_LABEL.fullmatch(name):
        return "positive"
    if _DISLIKES_LABEL.fullmatch(name):
        return "negative"
    if not _OPEN_QUESTION.search(name) or _BOTH_PHRASE.search(name):
        return None
    remainder, dislike_count = _DISLIKES_PHRASE.subn("_", name)
    asks_for_likes = _LIKES_PHRASE.search(remainder) is not None
    if asks_for_likes == bool(dislike_count):
        return None
    return "positive" if asks_for_likes else "negative"
