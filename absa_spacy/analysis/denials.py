"""Recognises answers such as "None" and "I can't think of any cons", which deny what a question asks for."""

import re

from .questions import QuestionPolarity

_WORD = re.compile(r"[^\W\d_]+")
_NEGATIONS = frozenset(
    """no not none nothing nil nill na nope nada zero zilch null never cant cannot couldnt dont didnt doesnt
    havent hadnt isnt arent wasnt werent t hardly unsure idk""".split()  # noqa: SIM905
)
# A clause that has only these words names nothing.
_FUNCTION_WORDS = frozenset(
    """a about absolutely actually all also although am an and any anything are as at basically be been but by
    can could did do does else etc even ever for frankly from had has have here honestly however i if im in is
    it its ive just me my n now of ok okay on or other overall personally really so still such than thank
    thankfully thanks that the there theres these this though to unfortunately until very
    was we were what which would yes yet you""".split()  # noqa: SIM905
)
# Beside a negation, so does one that also has these: "nothing major comes to mind".
_ANSWERING_WORDS = frozenset(
    """according add applicable aware big came come comes comment comments currently encountered experienced
    faced far find found guess highlight highlighted know knowledge least major many mention mentioning mind
    moment more much need needs note noticed observed one particular point present quite real recall remember
    report said say see seen serious share side significant significantly single speak specific specifically
    substantial sure tell thing things think thought till too whatsoever worth""".split()  # noqa: SIM905
)
_FILLER_WORDS = _FUNCTION_WORDS | _ANSWERING_WORDS
# Their words have content elsewhere, as in "no time off".
_FILLER_PHRASE = re.compile(
    r"\b(?:(?:this|the|present|of|in) time|right now|(?:to|till) date|to be honest"
    r"|(?:off )?the top of my head)\b"
)
# The words for what each question asks for.
_TOPIC_WORD: dict[QuestionPolarity, re.Pattern[str]] = {
    "negative": re.compile(
        "cons?|negatives?|downsides?|drawbacks?|disadvantages?|complaints?|complains?"
        "|disliked?|dislikes|issues?|problems?|concerns?|worry|faults?|wrong|bad|improved?|improvements?|suggestions?"
    ),
    "positive": re.compile("pros?|positives?|upsides?|advantages?|liked?|likes|good|great|special"),
}
_DENYING_OPENING = re.compile(
    r"none\b(?! of\b)|nothing (?:that i|i|as such|so far|in particular|specific|at all|really|else)\b"
)


def _split_words(clause: str) -> list[str]:
    return _WORD.findall(_FILLER_PHRASE.sub(" ", re.sub(r"['’]", "", clause.lower())))


def names_nothing(clause: str, polarity: QuestionPolarity) -> bool:
    """Return whether `clause`, in an answer to a question of `polarity`, has no content word."""
    words = set(_split_words(clause))
    if words.isdisjoint(_NEGATIONS):
        return words <= _FUNCTION_WORDS
    return all(map(_TOPIC_WORD[polarity].fullmatch, words - _FILLER_WORDS - _NEGATIONS))


def is_denial(clause: str, polarity: QuestionPolarity) -> bool:
    """Return whether `clause` says that there is nothing of what a question of `polarity` asks for."""
    words = _split_words(clause)
    if _NEGATIONS.isdisjoint(words):
        return words == ["n", "a"]
    if _DENYING_OPENING.match(" ".join(words)) or names_nothing(clause, polarity):
        return True
    negation = None  # the last one, if only filler words have followed it
    for word, next_word in zip(words, [*words[1:], None], strict=True):
        if negation and _TOPIC_WORD[polarity].fullmatch(word):
            # In "no problem solving" and "no good managers", the topic word modifies the next word.
            is_modifier = next_word and next_word not in _FILLER_WORDS and not word.endswith("s")
            if negation == "nothing" or not is_modifier:
                return True
        negation = word if word in _NEGATIONS else negation if word in _FILLER_WORDS else None
    return False
