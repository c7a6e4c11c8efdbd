"""The results that users read from a Doc. They are immutable, JSON-serializable and picklable."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Self, TypedDict, cast

from .doc_reference import DocReference
from .records import Field, Record, convert_to_plain_dict

if TYPE_CHECKING:
    from spacy.tokens import Span


class TextSpanDict(TypedDict):
    text: str
    start_char: int
    end_char: int


class AspectDict(TextSpanDict):
    polarity: str
    confidence: float
    opinions: list[TextSpanDict]
    category: str | None
    is_product: bool


class OpinionDict(TextSpanDict):
    polarity: str
    confidence: float
    category: str | None
    aspects: list[TextSpanDict]


class SentenceSentimentDict(TypedDict):
    start_char: int
    end_char: int
    polarity: str
    praise: float
    complaint: float


class SentimentDict(TypedDict):
    polarity: str
    sentences: list[SentenceSentimentDict]


class MentionDict(TextSpanDict):
    polarity: str
    confidence: float
    implicit: bool


class AspectCategoryDict(TypedDict):
    name: str
    polarity: str
    confidence: float
    mentions: list[MentionDict]


class Result[D: Mapping[str, object]](Record):
    """A result with a polarity, whose items are those of the TypedDict `D`."""

    __slots__ = ()
    polarity = Field[str]()

    def to_dict(self) -> D:
        """Return a mutable copy in built-in types, with no reference to the Doc."""
        return cast(D, convert_to_plain_dict(self))


class SpanResult[D: Mapping[str, object]](Result[D]):
    """A result about a range of a Doc's characters."""

    __slots__ = ("_doc_reference",)
    start_char = Field[int]()
    end_char = Field[int]()

    def __init__(self, items: D, doc_reference: DocReference) -> None:
        dict.__init__(self, items)
        self._doc_reference = doc_reference

    @property
    def span(self) -> Span:
        """The tokens that overlap the characters, labelled by polarity. It can be wider than the offsets."""
        return self._doc_reference.get_span(self.start_char, self.end_char, self.polarity)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (dict(self), self._doc_reference)


class Aspect(SpanResult[AspectDict]):
    """A term and the sentiment towards it. `is_product` is true for the reviewed thing as a whole."""

    __slots__ = ()
    text = Field[str]()
    confidence = Field[float]()
    category = Field[str | None]()
    is_product = Field[bool]()

    @property
    def opinions(self) -> tuple[Span, ...]:
        """The phrases that express the sentiment."""
        get_span = self._doc_reference.get_span
        return tuple(get_span(opinion["start_char"], opinion["end_char"]) for opinion in self["opinions"])


class Opinion(SpanResult[OpinionDict]):
    """A phrase that carries a judgement."""

    __slots__ = ("_aspects",)
    text = Field[str]()
    confidence = Field[float]()
    category = Field[str | None]()

    def __init__(self, items: OpinionDict, doc_reference: DocReference, aspects: tuple[Aspect, ...]) -> None:
        super().__init__(items, doc_reference)
        self._aspects = aspects

    @property
    def aspects(self) -> tuple[Aspect, ...]:
        """The terms that the opinion is about. It is empty if no term names the target."""
        return self._aspects

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (dict(self), self._doc_reference, self._aspects)


class SentenceSentiment(SpanResult[SentenceSentimentDict]):
    """A sentence's polarity, and the probabilities that it contains praise and a complaint."""

    __slots__ = ()
    praise = Field[float]()
    complaint = Field[float]()


class Sentiment(Result[SentimentDict]):
    """The polarity of a whole text. It is `conflict` if the text contains both praise and a complaint."""

    __slots__ = ()

    @property
    def sentences(self) -> tuple[SentenceSentiment, ...]:
        """One result a sentence. It is empty if the model has no sentence polarity head."""
        return tuple(self["sentences"])


class Mention(SpanResult[MentionDict]):
    """An occurrence of a category: a term or, if `implicit`, a whole sentence."""

    __slots__ = ()
    text = Field[str]()
    confidence = Field[float]()
    implicit = Field[bool]()


class AspectCategory(Result[AspectCategoryDict]):
    """A category that a text discusses, with its mentions' aggregate polarity and highest confidence."""

    __slots__ = ()
    name = Field[str]()
    confidence = Field[float]()

    @property
    def mentions(self) -> tuple[Mention, ...]:
        """The category's occurrences, in text order."""
        return tuple(self["mentions"])
