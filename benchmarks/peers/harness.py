"""The entry point of each peer's script. It runs in the peer's environment, which may have Python 3.10."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypedDict

TrainingExample = tuple[str, list[tuple[int, int, str]]]  # a text, and each term's offsets and polarity
PeerJob = list[list[str]]  # the texts of each call
Predictor = Callable[[list[str]], int]  # from texts to the number of aspects found


class PeerRequest(TypedDict):
    """A peer's task: to train on `examples`, or to time `jobs`."""

    backbone: str  # the directory of the pretrained encoder
    parser: str  # the directory of en_core_web_sm
    examples: list[TrainingExample]
    jobs: list[PeerJob]
    rounds: int


class PeerTiming(TypedDict):
    """A job's minimum time over the rounds, and the number of aspects that it found."""

    seconds: float
    aspect_count: int


def run_peer(
    load_predictor: Callable[[PeerRequest], Predictor],
    train_model: Callable[[PeerRequest], None] | None = None,
) -> None:
    """Run the request in the JSON file `sys.argv[1]`, and write its timings to `sys.argv[2]`.

    Args:
        load_predictor: Loads the peer's model from the current directory.
        train_model: Trains the model and saves it there, if the peer needs training.
    """
    sys.addaudithook(_block_network_access)
    request: PeerRequest = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    timings = []
    if request["examples"] and train_model:
        train_model(request)
    if request["jobs"]:
        predict = load_predictor(request)
        predict(request["jobs"][0][0][:4])  # warm-up
        for calls in request["jobs"]:
            times = []
            for _ in range(request["rounds"]):
                start = time.perf_counter()
                aspect_count = sum(map(predict, calls))
                times.append(time.perf_counter() - start)
            timings.append(PeerTiming(seconds=min(times), aspect_count=aspect_count))
    Path(sys.argv[2]).write_text(json.dumps(timings))


def _block_network_access(event: str, arguments: tuple[object, ...]) -> None:
    """PyABSA checks online for updates and data sets, and runs a shell command to download a parser."""
    if event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.connect", "os.system"):
        raise OSError("The benchmark runs its peers offline.")
