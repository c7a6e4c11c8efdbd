"""Splits a stream into batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator


def split_into_batches[T](
    stream: Iterable[T], get_size: Callable[[T], int], *, max_items: int | None, max_size: int
) -> Iterator[list[T]]:
    """Yield the items of `stream` in batches. The item that reaches a limit is the last of its batch.

    Args:
        stream: The items, which are read lazily.
        get_size: Returns an item's size.
        max_items: The limit on a batch's length, or None for no limit.
        max_size: The limit on a batch's total size.
    """
    batch, total_size = [], 0
    for item in stream:
        batch.append(item)
        total_size += get_size(item)
        if len(batch) == max_items or total_size >= max_size:
            yield batch
            batch, total_size = [], 0
    if batch:
        yield batch
