"""The settings that are both keys of a component's config and properties of the component."""

from numbers import Real
from typing import Any, NamedTuple

from spacy.language import Language

from ..core.annotation import SCOPES
from ..core.errors import AbsaError
from ..ml.backends.base import EncoderModel
from ..storage import ASPECTS_KEY, DETAILS_KEY
from ..text.windows import MAX_PIECES
from .categories.names import CategoriesArgument, Category, parse_categories


class PipeSettings(NamedTuple):
    """The values in a component's config. None selects the saved value, or the default."""

    categories: CategoriesArgument = None
    threshold: float | None = None
    scope: str | None = None
    spans_key: str | None = None


class PipeSettingsMixin:
    """Keeps the settings in `cfg`, which is saved as JSON, because spaCy's config corrupts `$` and `:`.

    In the config, null selects the saved value. Any other value overrides the saved one, and is then cleared
    from the config, so that it cannot later override a value that the user assigns to the property.
    """

    cfg: dict[str, Any]
    name: str
    model: EncoderModel
    _nlp: Language  # the pipeline that created the component

    def _initialize_settings(self, settings: PipeSettings) -> None:
        self._has_weights = False
        self._overrides = {name: value for name, value in settings._asdict().items() if value is not None}
        self._apply_overrides()

    def _apply_overrides(self) -> None:
        for name, value in self._overrides.items():
            setattr(self, name, value)

    def finalize_loading(self) -> None:
        """Apply the config's settings over the saved ones. Call it whenever the model gets new weights."""
        is_first_load, self._has_weights = not self._has_weights, True
        self._apply_overrides()
        self._overrides = {}
        if is_first_load and self.name in self._nlp.component_names:
            self._nlp.get_pipe_config(self.name).update(dict.fromkeys(PipeSettings._fields))

    @property
    def predicts_categories(self) -> bool:
        """Whether the trained model can find categories."""
        raise NotImplementedError

    def check_categories(self, categories: list[Category]) -> None:
        """Raise AbsaError if the trained model cannot predict `categories`."""
        if not self.predicts_categories:
            raise AbsaError(
                f"The component {self.name!r} was not trained to find categories. Use en_absa, or train with "
                'categories = true (tagger) or with "categories" in tasks (span extractor).'
            )
        for category in categories:
            if len(self.model.wordpieces.encode(category.query_text)) > MAX_PIECES:
                raise AbsaError(
                    f"The category {category.name[:40]!r} is too long. Keep a name and its description to "
                    f"{MAX_PIECES} wordpieces, about 80 words."
                )

    @property
    def categories(self) -> list[Category]:
        """`(name, description)` pairs. Assign names, pairs, a mapping, a preset's name, or None."""
        return [Category(*pair) for pair in self.cfg.get("categories", ())]

    @categories.setter
    def categories(self, value: CategoriesArgument) -> None:
        categories = parse_categories(value)
        if categories and self._has_weights:
            self.check_categories(categories)
        self._store_setting("categories", [list(category) for category in categories])

    def get_default_threshold(self) -> float:
        """Return the threshold that applies until the user sets one."""
        return 0.0

    @property
    def threshold(self) -> float:
        """The minimum confidence of an aspect. An assigned value also applies to opinions; None resets it."""
        return self.cfg.get("threshold", self.get_default_threshold())

    @threshold.setter
    def threshold(self, value: float | None) -> None:
        if value is None:
            self.cfg.pop("threshold", None)
            self._overrides.pop("threshold", None)
            return
        if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= 1:
            raise AbsaError(f"The threshold must be a number from 0 to 1, not {value!r}.")
        self._store_setting("threshold", float(value))

    @property
    def scope(self) -> str:
        """`"all"`: every term and target of an opinion. `"features"`: parts, attributes and services."""
        return self.cfg.get("scope", "all")

    @scope.setter
    def scope(self, value: str) -> None:
        if value not in SCOPES:
            raise AbsaError(f'The scope must be "all" or "features", not {value!r}.')
        self._store_setting("scope", value)

    @property
    def spans_key(self) -> str:
        """The key of `doc.spans` that the terms are written to."""
        return self.cfg.get("spans_key", ASPECTS_KEY)

    @spans_key.setter
    def spans_key(self, value: str) -> None:
        if not isinstance(value, str) or value.partition(":")[0] == DETAILS_KEY or not value:
            raise AbsaError(
                f"spans_key must be a non-empty string other than {DETAILS_KEY!r}, not {value!r}."
            )
        self._store_setting("spans_key", value)

    def _store_setting(self, name: str, value: object) -> None:
        self.cfg[name] = value
        if name in self._overrides:
            self._overrides[name] = value
