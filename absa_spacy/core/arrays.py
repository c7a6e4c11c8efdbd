"""Type aliases for NumPy arrays."""

from typing import Any

from numpy.typing import NDArray

type Array = NDArray[Any]
type Arrays = dict[str, Array]
