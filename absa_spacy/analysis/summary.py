"""Counts that account for every input row."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..tables.result_types import STATUS_LABELS, ReviewResult, Status


class JobSummary:
    """The counts of a job's rows by status, and of its statements. `str` gives them as sentences."""

    def __init__(self) -> None:
        self.status_counts: Counter[Status] = Counter()
        self.aspect_count = 0
        self.opinion_count = 0
        self._first_failure: ReviewResult | None = None

    def count_results(self, results: Iterable[ReviewResult]) -> Iterator[ReviewResult]:
        """Yield each of `results` after counting it."""
        for result in results:
            self.status_counts[result.status] += 1
            self.aspect_count += len(result.aspects)
            self.opinion_count += len(result.opinions)
            if result.status == "error" and self._first_failure is None:
                self._first_failure = result
            yield result

    def __str__(self) -> str:
        counts = self.status_counts
        parts = [f"{counts[status]:,} {label}" for status, label in STATUS_LABELS.items() if counts[status]]
        text = (
            f"Rows: {counts.total():,} ({', '.join(parts)}). Aspects: {self.aspect_count:,}. "
            f"Opinions with no term: {self.opinion_count:,}."
        )
        if failure := self._first_failure:
            text += f" The first failure is row {failure.row}: {failure.reason}"
        return text
