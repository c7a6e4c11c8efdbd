"""Limits a request body's size, and the time between its parts."""

import asyncio
from http import HTTPStatus

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 10_000_000
# Without a timeout, a stalled upload would hold its connection, and block the shutdown, indefinitely.
READ_TIMEOUT_SECONDS = 30


class BodyLimitMiddleware:
    """Applies MAX_BODY_BYTES and READ_TIMEOUT_SECONDS. Starlette's size error does not name its limit."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received_bytes, is_complete = 0, scope["type"] != "http"

        async def receive_within_limits() -> Message:
            nonlocal received_bytes, is_complete
            if is_complete:
                return await receive()
            _check_body_size(int(Headers(scope=scope).get("content-length", 0)))
            message = await _receive_with_timeout(receive)
            received_bytes += len(message.get("body", b""))
            _check_body_size(received_bytes)  # a chunked body has no Content-Length
            is_complete = not message.get("more_body")
            return message

        await self.app(scope, receive_within_limits, send)


async def _receive_with_timeout(receive: Receive) -> Message:
    try:
        return await asyncio.wait_for(receive(), READ_TIMEOUT_SECONDS)
    except TimeoutError:
        detail = f"The body is incomplete, and no data arrived for {READ_TIMEOUT_SECONDS} seconds."
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, detail, {"Connection": "close"}) from None


def _check_body_size(byte_count: int) -> None:
    if byte_count > MAX_BODY_BYTES:
        raise HTTPException(
            HTTPStatus.CONTENT_TOO_LARGE,
            f"The body exceeds the limit of {MAX_BODY_BYTES:,} bytes. Split `texts` into several requests.",
        )
