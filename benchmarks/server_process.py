"""Runs `absa serve` on loopback, and sends it requests."""

import json
import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import NamedTuple

import psutil

from .environments import ABSA_COMMAND

CLIENT_COUNT = 16
_TIMEOUT_SECONDS = 300

type RequestBody = Mapping[str, object]


class ServerResponse(NamedTuple):
    """An HTTP status and its unparsed body."""

    status: int
    body: bytes


@dataclass(frozen=True)
class ServerProcess:
    """A running `absa serve`. Its log is in `process.stderr`."""

    process: subprocess.Popen[str]
    host: str
    port: int

    def open_connection(self) -> HTTPConnection:
        """Return a keep-alive connection to the server."""
        return HTTPConnection(self.host, self.port, timeout=_TIMEOUT_SECONDS)

    def get_resident_megabytes(self) -> float:
        """Return the server's current resident memory."""
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    def get_cpu_seconds(self) -> float:
        """Return the server's user and system CPU time so far."""
        times = psutil.Process(self.process.pid).cpu_times()
        return times.user + times.system

    def send_concurrently(self, bodies: Sequence[RequestBody]) -> list[ServerResponse]:
        """Return the response to each of `bodies`. CLIENT_COUNT clients each send one request at a time."""

        def run_client(client_index: int) -> list[ServerResponse]:
            with closing(self.open_connection()) as connection:
                return [send_request(connection, body) for body in bodies[client_index::CLIENT_COUNT]]

        with ThreadPoolExecutor(CLIENT_COUNT) as executor:
            by_client = list(executor.map(run_client, range(CLIENT_COUNT)))
        return [by_client[index % CLIENT_COUNT][index // CLIENT_COUNT] for index in range(len(bodies))]


def send_request(connection: HTTPConnection, body: RequestBody) -> ServerResponse:
    """POST `body` to /analyze on `connection`."""
    connection.request("POST", "/analyze", json.dumps(body).encode(), {"Content-Type": "application/json"})
    response = connection.getresponse()
    return ServerResponse(response.status, response.read())


@contextmanager
def start_server(*arguments: str) -> Iterator[ServerProcess]:
    """Run `absa serve` with `arguments` on a free port, and terminate it on exit."""
    command = [*ABSA_COMMAND, "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            log = ""
            for line in process.stderr or ():
                log += line
                if address := re.search(r"http://([\d.]+):(\d+)", line):
                    break
            else:
                raise RuntimeError(f"absa serve exited before it listened:\n{log}")
            yield ServerProcess(process, address[1], int(address[2]))
        finally:
            process.terminate()
