"""Runs the application in uvicorn."""

import logging
import signal
import socket

import uvicorn

from ..analysis.loading import load_pipeline
from ..analysis.options import AnalysisOptions
from ..core.errors import AbsaError
from .app import create_app

logger = logging.getLogger(__name__)

MAX_CONNECTIONS = 1000


def run_server(options: AnalysisOptions, host: str, port: int) -> None:
    """Serve until SIGINT or SIGTERM, then finish the open requests and return.

    Args:
        options: The pipeline, and the default settings of a request.
        host: The address or host name to listen on.
        port: The TCP port. With 0, the operating system chooses one.
    """
    with _open_socket(host, port) as listener:  # before the pipeline loads, so that a port in use fails early
        nlp = load_pipeline(options)
        nlp("Great screen.")  # builds the encoder, which would otherwise delay the first request
        config = uvicorn.Config(
            create_app(nlp),
            lifespan="on",
            ws="none",
            log_config=None,
            access_log=False,  # it includes the URL, where a client may have put review text
            limit_concurrency=MAX_CONNECTIONS,
        )
        server = uvicorn.Server(config)
        # After its shutdown, uvicorn raises the signal again. With this handler, the exit status is 0.
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, server.handle_exit)
        address, bound_port, *_ = listener.getsockname()
        url = f"http://[{address}]:{bound_port}" if ":" in address else f"http://{address}:{bound_port}"
        logger.info("Listening on %s (API reference: %s/docs). Press Ctrl+C to stop.", url, url)
        server.run([listener])


def _open_socket(host: str, port: int) -> socket.socket:
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP
        )[0]
        # asyncio sets TCP_NODELAY only if the protocol is explicit. Without it, a response can wait 40 ms.
        return socket.socket(family, kind, protocol, socket.create_server(address, family=family).detach())
    except (OSError, UnicodeError) as error:
        raise AbsaError(
            f"Cannot listen on {host!r}, port {port}: {error}. Choose another --host or --port."
        ) from error
