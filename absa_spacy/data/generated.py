"""Model-labelled training sentences from templates, for constructions that are rare in the public sets.

These are opposite polarities in one sentence, negation, lists, run-on clauses and implicit categories.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..core.annotation import Offsets
from .generated_words import DOMAINS, NEGATIVE_ADJECTIVES, POSITIVE_ADJECTIVES, Topic
from .records import Label, Record, make_record

_CONTRASTS = [", but ", " but ", ", although ", ", yet ", "; ", ", and ", ", ", " - "]
_AGREEMENTS = [" and ", ", and ", ", ", "; ", ", plus "]
_NEGATIONS = [
    "is not ",
    "was not ",
    "isn't ",
    "wasn't ",
    "isn't very ",
    "is not very ",
    "is not that ",
    "is never ",
]
_FORMS = ("is", "is", "is", "before", "negated", "verb", "implied", "implied")
_VERBS = {"positive": ["love", "like", "adore", "enjoyed"], "negative": ["hate", "dislike", "can't stand"]}


@dataclass
class _SentenceBuilder:
    rng: random.Random
    text: str = ""
    labels: list[Label] = field(default_factory=list)

    def append_text(self, words: str) -> Offsets:
        self.text += words
        return len(self.text) - len(words), len(self.text)

    def sample_adjective(self, topic: Topic, polarity: str) -> str:
        topic_adjectives, general_adjectives = (
            (topic.positive_adjectives, POSITIVE_ADJECTIVES)
            if polarity == "positive"
            else (topic.negative_adjectives, NEGATIVE_ADJECTIVES)
        )
        return self.rng.choice(topic_adjectives if self.rng.random() < 0.7 else general_adjectives)

    def add_clause(self, topic: Topic, polarity: str, forms: Sequence[str] = _FORMS) -> None:
        choice, append_text = self.rng.choice, self.append_text
        implied = topic.positive_clauses if polarity == "positive" else topic.negative_clauses
        form = choice(forms)
        if form == "implied" and implied:
            append_text(choice(implied))
            self.labels.append(Label(polarity, category=topic.category))
            return
        if form == "before":
            opinion = append_text(self.sample_adjective(topic, polarity))
            append_text(" ")
        elif form == "verb":
            append_text("I ")
            opinion = append_text(choice(_VERBS[polarity]))
            append_text(" the ")
        elif form != "bare":
            append_text(choice(["the ", "the ", "their ", ""]))
        term = append_text(choice(topic.terms))
        if form == "negated" and polarity == "negative":
            append_text(" ")
            start, _ = append_text(negation := choice(_NEGATIONS))
            verb_length = 0 if "n't" in negation else negation.index(" ") + 1
            opinion = (start + verb_length, append_text(self.sample_adjective(topic, "positive"))[1])
        elif form not in ("before", "verb"):
            append_text(
                choice(
                    [" is ", " was ", " is really ", " was a bit " if polarity == "negative" else " was so "]
                )
            )
            opinion = append_text(self.sample_adjective(topic, polarity))
        self.labels.append(Label(polarity, term, opinion, topic.category))

    def add_list(self, topics: list[Topic], polarity: str) -> None:
        self.append_text(
            self.rng.choice(["Pros: ", "The good: "] if polarity == "positive" else ["Cons: ", "The bad: "])
        )
        opinion = None
        if self.rng.random() < 0.4:
            opinion = self.append_text(
                self.rng.choice(POSITIVE_ADJECTIVES if polarity == "positive" else NEGATIVE_ADJECTIVES)
            )
            self.append_text(" ")
        separator = self.rng.choice([", ", ", ", " and ", "/", " ", " "])
        for index, topic in enumerate(topics):
            self.append_text(separator if index else "")
            self.labels.append(
                Label(polarity, self.append_text(self.rng.choice(topic.terms)), opinion, topic.category)
            )


def generate_records(count: int, seed: int = 0) -> list[Record]:
    """Return `count` labelled sentences, which depend only on `seed`."""
    rng, records = random.Random(seed), []
    for _ in range(count):
        sentence = _SentenceBuilder(rng)
        topics = rng.sample(rng.choice(DOMAINS), rng.choice([1, 2, 2, 2, 3]))
        polarities = [rng.choice(["positive", "negative"]) for _ in topics]
        if len(topics) > 1 and rng.random() < 0.15:
            sentence.add_list(topics, polarities[0])
        elif len(topics) > 1 and rng.random() < 0.15:  # a run-on sentence with adjacent terms
            sentence.add_clause(topics[0], polarities[0], ["before", "verb"])
            sentence.append_text(" ")
            sentence.add_clause(topics[1], polarities[1], ["bare"])
        else:
            for index, (topic, polarity) in enumerate(zip(topics, polarities, strict=True)):
                if index:
                    sentence.append_text(
                        rng.choice(_AGREEMENTS if polarity == polarities[index - 1] else _CONTRASTS)
                    )
                sentence.add_clause(topic, polarity)
        text = sentence.text[0].upper() + sentence.text[1:] + rng.choice([".", ".", "!", ""])
        record = make_record(text, sentence.labels, ("terms", "opinions", "categories"))
        record.annotation.source = "generated"
        records.append(record)
    return records
