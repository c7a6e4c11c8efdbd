"""Analyses batches in this process, or in several that share the machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import chain

from ..core.cpu import count_usable_cores, make_thread_environment
from ..core.errors import AbsaError
from .analyzer import Analyzer, Batch
from .loading import load_pipeline
from .options import AnalysisOptions


class Worker:
    """Loads the pipeline at its first batch, so that an error in loading reaches the caller.

    Args:
        options: How to analyse.
        thread_count: The number of the encoder's threads.
    """

    def __init__(self, options: AnalysisOptions, thread_count: int) -> None:
        self._options, self._thread_count = options, thread_count
        self._analyzer: Analyzer | None = None

    def analyze_batch(self, batch: Batch) -> Batch:
        """Return the results of `batch`."""
        if self._analyzer is None:
            self._analyzer = Analyzer(load_pipeline(self._options, self._thread_count), self._options)
        (results,) = self._analyzer.analyze_batches([batch])
        return results


def analyze_batches(batches: Iterable[Batch], options: AnalysisOptions) -> Generator[Batch]:
    """Yield the results of each of `batches`, in order, from at most `options.workers` processes."""
    core_count = count_usable_cores()
    worker_count = min(options.workers or 1, core_count)
    if worker_count == 1:
        batches = iter(batches)
        if (first_batch := next(batches, None)) is not None:  # otherwise the pipeline is not loaded
            yield from Analyzer(load_pipeline(options), options).analyze_batches(
                chain([first_batch], batches)
            )
        return
    context = multiprocessing.get_context("spawn")
    arguments = (options, core_count // worker_count)
    with ProcessPoolExecutor(worker_count, context, _initialize_process, arguments) as pool:
        try:
            yield from pool.map(_analyze_in_process, batches, buffersize=2 * worker_count)
        except BrokenExecutor:
            raise AbsaError(
                "A worker was killed, perhaps for lack of memory. Run again with fewer --workers."
            ) from None
        except KeyboardInterrupt:
            pool.terminate_workers()
            raise


_process_worker: Worker


def _initialize_process(options: AnalysisOptions, thread_count: int) -> None:
    global _process_worker
    _process_worker = Worker(options, thread_count)
    os.environ.update(make_thread_environment(thread_count))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _analyze_in_process(batch: Batch) -> Batch:
    return _process_worker.analyze_batch(batch)
