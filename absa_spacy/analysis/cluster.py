"""Analyses batches on Ray Data. Only texts and results are sent, so no shared disk is needed."""

import logging
import os
import pickle
import warnings
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from unittest import mock

from ..core.cpu import make_thread_environment
from ..core.errors import AbsaError
from .analyzer import Batch
from .loading import load_pipeline
from .options import AnalysisOptions
from .workers import Worker

LOCAL_ADDRESS = "local"
_MAX_RETRIES = 5  # of a batch whose actor died


class _Actor:
    """Analyses Ray's blocks. Each has one row, which holds a pickled batch."""

    def __init__(self, options: AnalysisOptions) -> None:
        self._worker = Worker(options, thread_count=1)

    def __call__(self, block: Mapping[str, Iterable[bytes]]) -> dict[str, list[bytes]]:
        batches = map(pickle.loads, block["batch"])
        return {"batch": [pickle.dumps(self._worker.analyze_batch(batch)) for batch in batches]}


@contextmanager
def connect_to_cluster(address: str) -> Iterator[ModuleType]:
    """Join the cluster at `address`, or start one on this machine, and yield the `ray` module."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if address == LOCAL_ADDRESS:
        # Despite its name, this keeps every server on loopback on Linux too. Ray reads it on import.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    try:
        import ray
        import ray.data
    except ImportError:
        raise AbsaError("--ray needs Ray, which the extra en-absa[ray] installs on Python 3.14.") from None
    try:
        # With no dashboard and no usage statistics, Ray would still start its API server, which asks
        # the cloud providers' metadata addresses where it runs. No option prevents that.
        with mock.patch("ray._private.node.Node.start_api_server"):
            initialize = partial(ray.init, address, logging_level=logging.ERROR)
            if address == LOCAL_ADDRESS:
                initialize(include_dashboard=False, _node_ip_address="127.0.0.1")
            else:
                initialize()
    except Exception as error:  # Ray reports a timeout in startup as a plain Exception
        raise AbsaError(
            f"Cannot use the Ray cluster at {address!r}: {str(error).rstrip('.')}. "
            "Check the address and the machine's load, or use --workers in place of --ray."
        ) from None
    try:
        yield ray
    finally:
        ray.shutdown()


def analyze_batches(batches: Iterable[Batch], options: AnalysisOptions, address: str) -> Generator[Batch]:
    """Yield the results of each of `batches`, in order, from the cluster at `address`.

    There are `options.workers` actors, by default one for each core of the cluster.
    """
    if options.gpu_id is not None:
        raise AbsaError("--ray runs on CPUs only. Omit --gpu-id.")
    load_pipeline(options)  # an invalid option is reported here, and not by every actor
    with connect_to_cluster(address) as ray:
        import pyarrow

        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = False
        logging.getLogger("ray.data").setLevel(logging.ERROR)
        # Ray 2.64 removes the only way to bound retries, so the extra requires an earlier version.
        warnings.filterwarnings("ignore", "`ray_remote_args` is deprecated")
        blocks = [ray.put(pyarrow.table({"batch": [pickle.dumps(batch)]})) for batch in batches]
        core_count = max(1, int(ray.cluster_resources().get("CPU", 1)))
        dataset = ray.data.from_arrow_refs(blocks).map_batches(
            _Actor,
            fn_constructor_args=[options],
            batch_size=None,
            compute=ray.data.ActorPoolStrategy(
                size=min(options.workers or core_count, core_count, len(blocks))
            ),
            num_cpus=1,
            max_task_retries=_MAX_RETRIES,
            runtime_env={"env_vars": make_thread_environment(1)},
        )
        try:
            for row in dataset.iter_rows():
                yield pickle.loads(row["batch"])
        except ray.exceptions.RayError as error:
            raise AbsaError(f"The job failed on Ray. Does every node have the pipeline? {error}") from None
