"""The service's request and response bodies, and the limits of their fields."""

from typing import Annotated, Literal, TypedDict

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)

from ..pipeline.categories.names import MAX_CATEGORIES, PRESETS
from ..tables.result_records import ReviewRecord

MAX_TEXTS = 10_000
MAX_TEXT_CHARS = 1_000_000  # spaCy's `nlp.max_length`
MAX_CATEGORY_CHARS = 2_000

_Text = Annotated[str, Field(max_length=MAX_TEXT_CHARS)]
_CategoryText = Annotated[str, Field(max_length=MAX_CATEGORY_CHARS)]
_CategoryPair = Annotated[list[_CategoryText], Field(min_length=2, max_length=2)]
_CategoryList = Annotated[list[_CategoryText | _CategoryPair], Field(max_length=MAX_CATEGORIES)]
_CategoryMapping = Annotated[dict[_CategoryText, _CategoryText], Field(max_length=MAX_CATEGORIES)]


class AnalyzeRequest(BaseModel):
    """Texts to analyze. A setting that is absent or null has the server's default value."""

    model_config = ConfigDict(
        strict=True,
        extra="forbid",
        json_schema_extra={
            "examples": [
                {"texts": ["Great food, but we waited an hour."], "categories": ["food", "service", "price"]}
            ]
        },
    )

    texts: list[_Text] = Field(max_length=MAX_TEXTS)
    categories: _CategoryList | _CategoryMapping | _CategoryText | None = Field(
        default=None,
        description="Names or [name, description] pairs, an object of descriptions by name, "
        f"or a preset ({', '.join(PRESETS)}). An empty list disables the server's categories.",
    )
    scope: Literal["all", "features"] | None = Field(
        default=None, description="'all' includes the product as a whole; 'features' does not."
    )
    threshold: float | None = Field(
        default=None, ge=0, le=1, allow_inf_nan=False, description="The minimum confidence of a result."
    )

    @field_validator("categories", mode="wrap")
    @classmethod
    def _validate_categories(cls, value: object, validate: ValidatorFunctionWrapHandler) -> object:
        """Raise one error, where pydantic would report one for each member of the union."""
        try:
            return validate(value)
        except ValidationError:
            raise ValueError(
                "Give a preset's name, a list of names or [name, description] pairs, or an object of "
                f"descriptions by name. The limits are {MAX_CATEGORIES:,} categories, and "
                f"{MAX_CATEGORY_CHARS:,} characters of valid Unicode for a name or description."
            ) from None


class AnalyzeResponse(TypedDict):
    """One record for each text, in order. Its `row` counts from 1."""

    results: list[ReviewRecord]


class HealthResponse(TypedDict):
    """The service's state, and the version of en-absa."""

    status: Literal["ok"]
    version: str


class ErrorResponse(TypedDict):
    """The cause of an error."""

    detail: str
