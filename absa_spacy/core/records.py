"""The base class of results: an immutable dict whose items are also typed attributes."""

from collections.abc import Mapping
from typing import Any, NoReturn, Self, overload


class Field[T]:
    """A read-only attribute that returns the Record's item of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._key = name

    @overload
    def __get__(self, record: None, owner: type) -> Self: ...

    @overload
    def __get__(self, record: Record, owner: type) -> T: ...

    def __get__(self, record: Record | None, owner: type) -> Self | T:
        return self if record is None else record[self._key]

    def __set__(self, record: Record, value: NoReturn) -> None:
        raise AttributeError(f"{type(record).__name__}.{self._key} is read-only.")


class Record(dict[str, Any]):
    """An immutable, hashable dict of JSON values.

    `Doc.to_json(underscore=...)` puts an extension's value into its output unconverted, and the `json` module
    serializes no object but a dict. So results are dicts, and not dataclasses.
    """

    __slots__ = ()

    def _raise_immutable(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError(f"{type(self).__name__} is immutable. Use to_dict() for a mutable copy.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _raise_immutable

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(item for item in self.items() if not isinstance(item[1], list)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in self.items())})"

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (dict(self),)


def convert_to_plain_dict(record: Mapping[str, object]) -> dict[str, object]:
    """Return a deep copy of `record` in built-in types. Its lists hold mappings."""
    return {
        key: [convert_to_plain_dict(item) for item in value] if isinstance(value, list) else value
        for key, value in record.items()
    }
