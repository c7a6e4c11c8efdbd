"""The FastAPI application and its routes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi_offline import FastAPIOffline
from pydantic_core import to_json
from spacy.language import Language

from ..core.streams import split_into_batches
from ..pipeline.categories.names import parse_categories
from ..tables.result_records import ReviewRecord
from .batcher import RequestBatcher, RequestSettings
from .body_limits import MAX_BODY_BYTES, READ_TIMEOUT_SECONDS, BodyLimitMiddleware
from .errors import add_error_handlers
from .schemas import AnalyzeRequest, AnalyzeResponse, ErrorResponse, HealthResponse

# A longer request is queued one chunk at a time, so that other clients' requests run between its chunks.
_CHUNK_CHARS = 200_000
_ERROR_DESCRIPTIONS = {
    400: "The body is not UTF-8, is nested too deeply, or has a number with too many digits.",
    408: f"The upload stalled for {READ_TIMEOUT_SECONDS} seconds.",
    413: f"The body exceeds {MAX_BODY_BYTES:,} bytes.",
    415: "The Content-Type is not application/json.",
    422: "The body is malformed, or a field exceeds its limit.",
}


def create_app(nlp: Language) -> FastAPI:
    """Return the ASGI application that serves `nlp`. While it runs, nothing else may use the pipeline."""
    package_version = version("en-absa")

    @asynccontextmanager
    async def run_batcher(app: FastAPI) -> AsyncIterator[dict[str, RequestBatcher]]:
        with RequestBatcher(nlp) as batcher:
            yield {"batcher": batcher}

    app = FastAPIOffline(
        title="en-absa",
        summary="Aspect-based sentiment analysis",
        version=package_version,
        lifespan=run_batcher,
        redoc_url=None,  # ReDoc loads its logo from a CDN
        # FastAPI's OpenTelemetry logs include the input of a validation error.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(BodyLimitMiddleware)
    add_error_handlers(app)

    @app.post(
        "/analyze",
        response_model=AnalyzeResponse,
        responses={
            status: {"model": ErrorResponse, "description": description}
            for status, description in _ERROR_DESCRIPTIONS.items()
        },
    )
    async def analyze_texts(body: AnalyzeRequest, request: Request) -> Response:
        """Find the aspects and opinions in each text, and the sentiment of each."""
        categories = None if body.categories is None else tuple(parse_categories(body.categories))
        settings = RequestSettings(categories, body.scope, body.threshold)
        batcher: RequestBatcher = request.state.batcher
        records: list[ReviewRecord] = []
        for chunk in split_into_batches(body.texts, len, max_items=None, max_size=_CHUNK_CHARS):
            if records and await request.is_disconnected():
                break
            records += await asyncio.wrap_future(batcher.submit_texts(chunk, settings, len(records) + 1))
        return Response(to_json(AnalyzeResponse(results=records)), media_type="application/json")

    @app.get("/health")
    async def get_health() -> HealthResponse:
        """Report that the pipeline is loaded. This does not wait for queued requests."""
        return HealthResponse(status="ok", version=package_version)

    return app
