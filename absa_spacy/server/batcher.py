"""Merges concurrent requests into batches, on the one thread that uses the pipeline.

A single thread is what makes `nlp.memory_zone()` and per-request settings safe: both apply to the whole
pipeline.
"""

import logging
import threading
import traceback
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from queue import Queue, ShutDown
from typing import Self

from spacy.language import Language

from ..analysis.docs import build_doc_record
from ..core.errors import AbsaError
from ..ml.backends.exported import ExportedModel
from ..pipeline.categories.names import Category
from ..pipeline.lookup import find_pipe
from ..tables.result_records import ReviewRecord
from ..text.windows import make_batch_windows

logger = logging.getLogger(__name__)

_MAX_BATCH_CHARS = 200_000
_MAX_PREFETCH_CHARS = 300_000  # prefetched states stay in memory, at 1.5 KB a wordpiece in en_absa
# Less than a full batch, so that the encoder runs on some texts while others are tokenized and decoded.
_PIPE_BATCH_SIZE = 400
# A memory zone also disables the tokenizer's cache, so the first texts fill it outside a zone.
_WARM_UP_CHARS = 200_000


class PipelineError(Exception):
    """The pipeline failed on valid input. The message has no text from the request."""


@dataclass(frozen=True, slots=True)
class RequestSettings:
    """The component's settings for one request. None keeps the pipeline's value."""

    categories: tuple[Category, ...] | None = None
    scope: str | None = None
    threshold: float | None = None


@dataclass(frozen=True, slots=True)
class _Job:
    texts: Sequence[str]
    settings: RequestSettings
    first_row: int
    future: Future[list[ReviewRecord]] = field(default_factory=Future)

    @property
    def char_count(self) -> int:
        return sum(map(len, self.texts))


class RequestBatcher:
    """A context manager that owns `nlp`. Nothing else may use the pipeline until it exits."""

    def __init__(self, nlp: Language) -> None:
        self._nlp, self._component = nlp, find_pipe(nlp)
        self._queue: Queue[_Job] = Queue()
        self._processed_chars = 0
        self._thread = threading.Thread(target=self._process_queue, name="absa-batcher", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        """Finish the submitted jobs, and stop the thread."""
        self._queue.shutdown()
        self._thread.join()

    def submit_texts(
        self, texts: Sequence[str], settings: RequestSettings, first_row: int = 1
    ) -> Future[list[ReviewRecord]]:
        """Queue `texts`, and return a future of their records. Any thread may call this.

        The future raises AbsaError if the pipeline rejects `settings`, and PipelineError for other failures.

        Args:
            texts: The texts to analyze.
            settings: The settings that apply to these texts alone.
            first_row: The `row` of the first record.
        """
        job = _Job(texts, settings, first_row)
        self._queue.put(job)
        return job.future

    def _process_queue(self) -> None:
        while True:
            try:
                jobs = self._collect_jobs()
            except ShutDown:
                return
            self._process_batch([job for job in jobs if job.future.set_running_or_notify_cancel()])

    def _collect_jobs(self) -> list[_Job]:
        """Wait for one job, and add those that are already queued. There is no delay to fill a batch."""
        jobs = [self._queue.get()]
        char_count = jobs[0].char_count
        while char_count < _MAX_BATCH_CHARS and not self._queue.empty():
            jobs.append(self._queue.get())
            char_count += jobs[-1].char_count
        return jobs

    def _process_batch(self, jobs: list[_Job]) -> None:
        """Complete each job's future. After an error, retry the jobs singly, so that only its cause fails."""
        self._processed_chars += sum(job.char_count for job in jobs)
        try:
            with self._nlp.memory_zone() if self._processed_chars > _WARM_UP_CHARS else nullcontext():
                self._run_pipeline(jobs)
        except BaseException as error:  # also a Rust panic; if this thread ended, every request would hang
            for job in jobs:
                if job.future.done():
                    continue
                if len(jobs) > 1:
                    self._process_batch([job])
                else:
                    job.future.set_exception(_sanitize_error(error))

    def _run_pipeline(self, jobs: list[_Job]) -> None:
        jobs_by_settings = defaultdict(list)
        for job in jobs:
            jobs_by_settings[job.settings].append(job)
        ordered_jobs = [job for group in jobs_by_settings.values() for job in group]
        with self._prefetch_states(ordered_jobs) if len(jobs_by_settings) > 1 else nullcontext():
            for settings, group in jobs_by_settings.items():
                with self._apply_settings(settings):
                    texts = [text for job in group for text in job.texts]
                    docs = self._nlp.pipe(texts, batch_size=_PIPE_BATCH_SIZE)
                    for job in group:
                        rows = range(job.first_row, job.first_row + len(job.texts))
                        job.future.set_result([build_doc_record(next(docs), row) for row in rows])

    def _prefetch_states(self, jobs: list[_Job]) -> AbstractContextManager[None]:
        """Encode the texts of all `jobs` together. An exported encoder does not depend on the settings."""
        model = self._component.model
        if not isinstance(model, ExportedModel) or sum(job.char_count for job in jobs) > _MAX_PREFETCH_CHARS:
            return nullcontext()
        windows = (window for job in jobs for window in make_batch_windows(job.texts, model.wordpieces))
        return model.prefetch_states(window.ids for window in windows)

    @contextmanager
    def _apply_settings(self, settings: RequestSettings) -> Iterator[None]:
        component = self._component
        default_cfg, component.cfg = component.cfg, dict(component.cfg)
        try:
            if settings.categories is not None:
                component.categories = settings.categories
            if settings.scope is not None:
                component.scope = settings.scope
            if settings.threshold is not None:
                component.threshold = settings.threshold
            yield
        finally:
            component.cfg = default_cfg


def _sanitize_error(error: BaseException) -> Exception:
    """Return the client's exception. Log an unexpected one without its message, which may quote a review."""
    if isinstance(error, AbsaError):
        return AbsaError(str(error))
    name = type(error).__name__
    logger.error("The pipeline raised %s at:\n%s", name, "".join(traceback.format_tb(error.__traceback__)))
    return PipelineError(f"The pipeline raised {name}. The server's log has the traceback.")
