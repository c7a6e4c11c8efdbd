"""Times jobs in interleaved rounds."""

import time
from collections.abc import Callable

type Job = Callable[[], object]


def time_job(job: Job) -> float:
    """Return the wall-clock seconds of one run of `job`."""
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def time_jobs(*jobs: Job, rounds: int) -> list[float]:
    """Return each job's minimum seconds over `rounds`. They alternate, so background load affects all."""
    times = [[time_job(job) for job in jobs] for _ in range(rounds)]
    return [min(job_times) for job_times in zip(*times, strict=True)]
