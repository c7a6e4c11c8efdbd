"""Plans training batches, and serves those of gold data by index."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from spacy.tokens import Doc

from ..core.arrays import Arrays
from ..core.errors import AbsaError
from ..pipeline.gold import GoldWindow, make_gold_windows
from ..pipeline.tagger.pipe import Tagger


def plan_batches[T](
    items: Iterable[T],
    get_group: Callable[[T], str],
    get_length: Callable[[T], int],
    size: int,
    rng: random.Random,
) -> list[list[T]]:
    """Return shuffled batches of total length about `size`, each of one group and of similar lengths."""
    groups = defaultdict(list)
    for item in items:
        groups[get_group(item)].append(item)
    batches: list[list[T]] = []
    for group in groups.values():
        total = size
        for item in sorted(group, key=lambda item: get_length(item) * rng.uniform(0.85, 1.15)):
            if total >= size:
                batches.append([])
                total = 0
            batches[-1].append(item)
            total += get_length(item)
    rng.shuffle(batches)
    return batches


class GoldBatches:
    """An endless sequence of `tagger`'s training batches, which depends only on the arguments.

    Args:
        tagger: A tagger with a network, and with IIM's syntax blocks off.
        weighted_sets: Gold Docs with their sampling weight. In an epoch, 2 reads a set twice, and 0.5 reads
            a random half of it.
        batch_size: Wordpieces in a batch.
        seed: Seeds the sampling and the order.
    """

    def __init__(
        self, tagger: Tagger, weighted_sets: Iterable[tuple[Sequence[Doc], float]], batch_size: int, seed: int
    ) -> None:
        self._tagger, self._batch_size, self._rng = tagger, batch_size, random.Random(seed)
        self._sets = [
            (
                [window for doc in docs for window in make_gold_windows(doc, tagger.model.wordpieces, 0)],
                weight,
            )
            for docs, weight in weighted_sets
        ]
        if not any(windows and weight > 0 for windows, weight in self._sets):
            raise AbsaError("There is no training data: every set is empty, or has a sampling weight of 0.")
        tagger.category_sampler.add_inventory(
            (entry.window.text, entry.labels) for windows, _ in self._sets for entry in windows
        )
        self._planned: list[list[GoldWindow]] = []
        self._plan_epoch()
        self.epoch_length = len(self._planned)  # in batches

    def __getitem__(self, index: int) -> Arrays:
        while index >= len(self._planned):
            self._plan_epoch()
        return self._tagger.build_training_arrays((), self._planned[index])

    def _plan_epoch(self) -> None:
        epoch = []
        for windows, weight in self._sets:
            epoch += windows * int(weight) + [entry for entry in windows if self._rng.random() < weight % 1]
        self._planned += plan_batches(
            epoch, _get_category_source, lambda entry: len(entry.window.ids) + 2, self._batch_size, self._rng
        )


class MixedBatches:
    """An endless sequence in which `share` of the batches, evenly spaced, are soft labels."""

    def __init__(self, gold: GoldBatches, soft_labels: Sequence[Arrays], share: float, seed: int) -> None:
        if not 0 <= share <= 1 or (share and not soft_labels):
            raise AbsaError(
                f"soft_label_share is {share}. It must be from 0 to 1, and 0 without soft labels."
            )
        self._gold, self._soft_labels, self._share = gold, soft_labels, share
        self._rng, self._order = random.Random(seed), list[int]()

    def is_gold(self, index: int) -> bool:
        """Return whether the batch at `index` has gold labels."""
        return self._count_soft_batches(index + 1) == self._count_soft_batches(index)

    def __getitem__(self, index: int) -> Arrays:
        soft_count = self._count_soft_batches(index)
        if self.is_gold(index):
            return self._gold[index - soft_count]
        while soft_count >= len(self._order):
            self._order += self._rng.sample(range(len(self._soft_labels)), len(self._soft_labels))
        return self._soft_labels[self._order[soft_count]]

    def _count_soft_batches(self, stop: int) -> int:
        return math.floor(stop * self._share)


def _get_category_source(entry: GoldWindow) -> str:
    """Each data set with categories has batches of its own, so that a batch encodes few names."""
    return entry.labels.source if entry.labels.mentions is not None else ""
