"""The XML of SemEval-2014 (which MAMS shares) and of SemEval-2015 and 2016."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ...core.annotation import Offsets
from ...core.errors import AbsaError
from ...core.files import read_text
from ..records import Label, Record, make_record
from .base import locate_errors, parse_polarity


class _XmlTree:
    """A parsed XML file, with the line number of each element."""

    def __init__(self, path: Path, root_tag: str) -> None:
        self.path = path
        self.lines: dict[Element, int] = {}
        builder, parser = TreeBuilder(), expat.ParserCreate()

        def start_element(tag: str, attributes: dict[str, str]) -> None:
            self.lines[builder.start(tag, attributes)] = parser.CurrentLineNumber

        parser.StartElementHandler = start_element
        parser.EndElementHandler = builder.end
        parser.CharacterDataHandler = builder.data
        try:
            parser.Parse(read_text(path), True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise AbsaError(f"{path}, line {error.lineno}: invalid XML ({cause}).") from error
        self.root = builder.close()
        with self.locate_errors_at(self.root):
            if self.root.tag != root_tag:
                raise ValueError(f"the root is <{self.root.tag}>, where this format has <{root_tag}>")

    def locate_errors_at(self, element: Element) -> AbstractContextManager[None]:
        return locate_errors(self.path, f"line {self.lines[element]}", "SemEval's XML.")

    def find_layers(self, **paths: str) -> set[str]:
        """Return the layers whose XPath in `paths` matches an element."""
        return {layer for layer, path in paths.items() if self.root.find(path) is not None}

    def get_text(self, sentence: Element) -> str:
        with self.locate_errors_at(sentence):
            if (text := sentence.findtext("text")) is None:
                raise KeyError("<text>")
            return text

    def parse_record(
        self, parent: Element, text: str, label_paths: list[str], layers: Collection[str]
    ) -> Record:
        labels = []
        for path in label_paths:
            for element in parent.iterfind(path):
                with self.locate_errors_at(element):
                    labels.append(_parse_label(element, text))
        with self.locate_errors_at(parent):
            return make_record(text, labels, layers)


def read_semeval14(path: Path) -> Iterator[Record]:
    """Yield a record for each sentence of a SemEval-2014 or MAMS file."""
    tree = _XmlTree(path, "sentences")
    paths = {"terms": ".//aspectTerm", "categories": ".//aspectCategory"}
    layers = tree.find_layers(**paths)
    for sentence in tree.root.iter("sentence"):
        record = tree.parse_record(sentence, tree.get_text(sentence), list(paths.values()), layers)
        # This format labels terms and categories separately, so they have separate counts.
        categories = record.counts.pop("without_term")
        record.counts.update(annotations=-categories, categories=categories)
        yield record


def read_semeval16(path: Path) -> Iterator[Record]:
    """Yield a record for each sentence (subtask 1) or, if the opinions belong to reviews, each review."""
    tree = _XmlTree(path, "Reviews")
    review_level = tree.root.find("Review/Opinions/Opinion") is not None
    layers = tree.find_layers(terms=".//Opinion[@target]", categories=".//Opinion")
    for review in tree.root.iter("Review"):
        with tree.locate_errors_at(review):
            review_id = review.attrib["rid"]
        for unit in [review] if review_level else review.iter("sentence"):
            sentences = [tree.get_text(sentence) for sentence in unit.iter("sentence")]
            in_scope = unit.get("OutOfScope", "").upper() != "TRUE"
            record = tree.parse_record(
                unit, "\n".join(sentences), ["Opinions/Opinion"], layers if in_scope else ()
            )
            record.annotation.review = review_id
            record.annotation.review_level = review_level
            record.counts["sentences"] = len(sentences) if review_level else 0
            yield record


def _parse_label(element: Element, text: str) -> Label:
    polarity = parse_polarity(element.attrib["polarity"])
    if element.tag == "aspectTerm":
        return Label(polarity, _parse_offsets(element, element.attrib["term"], text))
    target = element.get("target", "NULL")
    term = None if target == "NULL" else _parse_offsets(element, target, text)
    return Label(polarity, term, category=element.attrib["category"])


def _parse_offsets(element: Element, term: str, text: str) -> Offsets:
    start, end = int(element.attrib["from"]), int(element.attrib["to"])
    found = text[start:end]
    if not 0 <= start < end <= len(text) or not term.strip() or found.split() != term.split():
        raise ValueError(f"characters {start} to {end} are {found!r}, not the term {term!r}")
    return end - len(found.lstrip()), start + len(found.rstrip())
