"""The behaviour suite: model-written sentences of difficult kinds, which are never trained on."""

from dataclasses import dataclass, field
from pathlib import Path

import srsly
from spacy.tokens import Doc

from ..core.annotation import Annotation, list_statements
from ..core.metrics import spans_overlap
from .docbins import make_doc
from .written import read_written_records

BEHAVIOUR_DIR = Path("data/behaviour")


@dataclass(frozen=True)
class PhraseCase:
    """`expected` pairs phrases with polarities. `opinions` maps a term to its exact opinions."""

    kind: str
    text: str
    expected: list[tuple[str, str]]
    opinions: dict[str, list[str]] = field(default_factory=dict)

    def is_satisfied_by(self, predicted: Annotation) -> bool:
        """Return whether `predicted` has each expected phrase, by overlap, and the expected opinions."""
        statements = list_statements(predicted)
        for phrase, polarity in self.expected:
            span = (start := self.text.index(phrase), start + len(phrase))
            if not any(
                item.polarity == polarity and spans_overlap(item.spans, [span]) for item in statements
            ):
                return False
        for term in predicted.terms or ():
            actual = [self.text[start:end] for start, end in term.opinions]
            if self.opinions.get(self.text[term.start : term.end], actual) != actual:
                return False
        return True


def load_behaviour_suite(split: str, directory: Path = BEHAVIOUR_DIR) -> dict[str, list[Doc]]:
    """Return the gold Docs of `split`, "dev" or "test", by kind of sentence."""
    return {
        path.stem: [*map(make_doc, read_written_records(path))]
        for path in sorted(directory.glob(f"{split}/*.txt"))
    }


def read_phrase_cases(directory: Path = BEHAVIOUR_DIR) -> list[PhraseCase]:
    """Return the cases that are scored by overlap with a phrase."""
    return [PhraseCase(**case) for path in directory.glob("phrases.jsonl") for case in srsly.read_jsonl(path)]


def read_behaviour_texts() -> list[str]:
    """Return the text of every sentence of the suite."""
    texts = [record.text for path in BEHAVIOUR_DIR.glob("*/*.txt") for record in read_written_records(path)]
    return texts + [case.text for case in read_phrase_cases()]
