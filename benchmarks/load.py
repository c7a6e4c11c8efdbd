"""The load check of `absa serve`: no errors, the same results as `nlp.pipe`, and flat memory."""

import json
import random
import string
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from http import HTTPStatus
from itertools import batched

import spacy

from absa_spacy.analysis.docs import build_doc_record

from .inputs import BenchmarkInputs
from .server_process import CLIENT_COUNT, ServerProcess, ServerResponse, start_server
from .table import COUNT, MEGABYTES, PERCENT, Measurement

_REQUEST_COUNT = 20_000
_MEMORY_SAMPLE_COUNT = 4
_MAX_MEMORY_GROWTH = 0.05
# Requests cycle through these settings.
_SETTINGS: tuple[dict[str, object], ...] = (
    {},
    {"categories": ["food", "service", "price"]},
    {"categories": [["power", "battery and charging"], "display"], "scope": "features", "threshold": 0.2},
)
_NOUNS = ("battery", "screen", "pizza", "waiter", "price", "delivery", "room", "keyboard")
_ADJECTIVES = ("great", "awful", "slow", "excellent", "disappointing", "not bad")


@dataclass(frozen=True)
class LoadResult:
    """The outcome of a load check.

    Attributes:
        error_count: The responses whose status is not 200.
        mismatch_count: The other responses whose record differs from that of `nlp.pipe`.
        aspect_count: The aspects in all responses.
        resident_megabytes: The server's memory after each quarter of the requests.
    """

    error_count: int
    mismatch_count: int
    aspect_count: int
    resident_megabytes: list[float]


def generate_texts(count: int) -> list[str]:
    """Return `count` seeded sentences, each with two to five random words."""
    rng = random.Random(0)

    def generate_words(max_count: int) -> str:
        lengths = rng.choices(range(5, 10), k=rng.randint(1, max_count))
        return " ".join("".join(rng.choices(string.ascii_lowercase, k=length)) for length in lengths)

    return [
        f"The {rng.choice(_NOUNS)} of my {generate_words(2)} is {rng.choice(_ADJECTIVES)}, "
        f"unlike the {generate_words(3)}."
        for _ in range(count)
    ]


def run_load_check(server: ServerProcess, request_count: int) -> LoadResult:
    """Send `server`, which runs `en_absa` with its defaults, `request_count` requests of one new sentence."""
    texts = generate_texts(request_count)
    bodies = [{"texts": [text], **_SETTINGS[index % len(_SETTINGS)]} for index, text in enumerate(texts)]
    responses: list[ServerResponse] = []
    resident_megabytes = []
    for quarter in batched(bodies, request_count // _MEMORY_SAMPLE_COUNT, strict=True):
        responses += server.send_concurrently(quarter)
        resident_megabytes.append(server.get_resident_megabytes())
    mismatch_count = aspect_count = 0
    for index, settings in enumerate(_SETTINGS):
        selection = slice(index, None, len(_SETTINGS))
        config = {f"components.absa.{name}": value for name, value in settings.items()}
        docs = spacy.load("en_absa", config=config).pipe(texts[selection])
        for doc, response in zip(docs, responses[selection], strict=True):
            if response.status == HTTPStatus.OK:
                (record,) = json.loads(response.body)["results"]
                mismatch_count += record != build_doc_record(doc)
                aspect_count += len(record["aspects"])
    error_count = sum(response.status != HTTPStatus.OK for response in responses)
    return LoadResult(error_count, mismatch_count, aspect_count, resident_megabytes)


def measure_load(inputs: BenchmarkInputs) -> Iterator[Measurement]:
    """Run the full-size load check, and exit with status 1 if it fails."""
    with start_server() as server:
        result = run_load_check(server, _REQUEST_COUNT)
    first_megabytes, *_, last_megabytes = result.resident_megabytes
    growth = last_megabytes / first_megabytes - 1
    name = f"Errors in {_REQUEST_COUNT:,} requests of new words from {CLIENT_COUNT} clients"
    yield Measurement(name, result.error_count, COUNT, maximum=0)
    yield Measurement("Responses that differ from `nlp.pipe`", result.mismatch_count, COUNT, maximum=0)
    yield Measurement("The server's memory at the end", last_megabytes, MEGABYTES)
    yield Measurement("Its growth after the first quarter", growth, PERCENT, maximum=_MAX_MEMORY_GROWTH)
    if result.error_count or result.mismatch_count or growth > _MAX_MEMORY_GROWTH:
        sys.exit("The load check failed.")
