"""The number of CPU cores available to this process, and thread limits for native libraries."""

import math
import os
from pathlib import Path

_CGROUP_CPU_LIMIT_PATH = Path("/sys/fs/cgroup/cpu.max")
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")


def count_usable_cores() -> int:
    """Return the number of cores in the CPU affinity mask, or the cgroup's CPU quota if that is less."""
    core_count = os.process_cpu_count() or 1
    try:
        quota, period = _CGROUP_CPU_LIMIT_PATH.read_text().split()
    except OSError:
        return core_count
    return core_count if quota == "max" else min(core_count, math.ceil(int(quota) / int(period)))


def make_thread_environment(thread_count: int) -> dict[str, str]:
    """Return the environment variables that limit OpenMP, BLAS and Rayon to `thread_count` threads."""
    return dict.fromkeys(_THREAD_VARIABLES, str(thread_count))
