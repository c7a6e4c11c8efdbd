"""The throughput and latency of `absa serve`, against the pipeline in this process."""

import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from http import HTTPStatus
from itertools import batched

import spacy

from absa_spacy.pipeline.categories.names import PRESETS

from .inputs import BenchmarkInputs
from .pipelines import make_pipe_job
from .server_process import CLIENT_COUNT, RequestBody, ServerProcess, send_request, start_server
from .table import MILLISECONDS, PERCENT, Measurement
from .timing import time_job, time_jobs

_ROUNDS = 3
_TEXTS_PER_REQUEST = 64
_LATENCY_SENTENCES = 200


def _send_successfully(server: ServerProcess, bodies: Sequence[RequestBody]) -> None:
    for response in server.send_concurrently(bodies):
        if response.status != HTTPStatus.OK:
            raise RuntimeError(f"absa serve responded with {response.status}: {response.body!r}")


def measure_service(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Measure concurrent requests of several sizes, and sequential requests of one sentence."""
    nlp, sentences = spacy.load("en_absa"), inputs.sentences
    batches: list[RequestBody] = [
        {"texts": texts} for texts in batched(sentences, _TEXTS_PER_REQUEST, strict=False)
    ]
    categories = [PRESETS["laptop"][index : index + 5] for index in range(CLIENT_COUNT)]
    batches_with_categories = [
        {**body, "categories": categories[index % CLIENT_COUNT]} for index, body in enumerate(batches)
    ]
    workloads: dict[str, tuple[Sequence[RequestBody], float | None]] = {
        f"{CLIENT_COUNT} clients, {_TEXTS_PER_REQUEST} sentences a request": (batches, 0.8),
        "The same, each client with its own categories": (batches_with_categories, 0.8),
        "One client, all sentences in one request": ([{"texts": sentences}], 0.8),
        f"{CLIENT_COUNT} clients, one sentence a request": ([{"texts": [text]} for text in sentences], None),
    }
    pipe_job = make_pipe_job(nlp, sentences, ("aspects", "aspect_categories", "opinions", "sentiment"))
    with start_server() as server:
        jobs = [partial(_send_successfully, server, bodies) for bodies, _ in workloads.values()]
        pipe_seconds, *times = time_jobs(pipe_job, *jobs, rounds=_ROUNDS)
        for (name, (_, minimum)), seconds in zip(workloads.items(), times, strict=True):
            yield Measurement(f"{name}, against `nlp.pipe`", pipe_seconds / seconds, PERCENT, minimum)

        own_start, server_start = time.process_time(), server.get_cpu_seconds()
        pipe_job()
        pipe_cpu_seconds = time.process_time() - own_start
        _send_successfully(server, batches)
        cpu_ratio = pipe_cpu_seconds / (server.get_cpu_seconds() - server_start)
        yield Measurement("The first row by CPU time, without the clients'", cpu_ratio, PERCENT)

        sample = sentences[:_LATENCY_SENTENCES]
        with closing(server.open_connection()) as connection:
            latencies = [time_job(partial(send_request, connection, {"texts": [text]})) for text in sample]
    call_latencies = [time_job(partial(nlp, text)) for text in sample]
    for name, seconds in (
        ("Latency of a request of one sentence, median", statistics.median(latencies)),
        ("Its 95th percentile", statistics.quantiles(latencies, n=20)[-1]),
        ("Latency of `nlp(text)` on the same sentences, median", statistics.median(call_latencies)),
    ):
        yield Measurement(name, 1000 * seconds, MILLISECONDS)
