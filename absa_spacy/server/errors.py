"""Error responses. Each is JSON with a `detail` that names the cause, and none quotes a review."""

import sys
from http import HTTPStatus

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic_core import ErrorDetails

from ..core.errors import AbsaError
from .batcher import PipelineError
from .schemas import AnalyzeRequest, ErrorResponse

_MAX_REPORTED_ERRORS = 5
_MAX_DETAIL_CHARS = 1000
# What `json.loads` raises besides JSONDecodeError. FastAPI converts each to a 400 with no cause.
_PARSER_ERRORS: dict[type, str] = {
    UnicodeDecodeError: "it is not in UTF-8",
    RecursionError: "it is nested too deeply, where a request has at most three levels",
    ValueError: f"a number has more than {sys.get_int_max_str_digits():,} digits",
}


def add_error_handlers(app: FastAPI) -> None:
    """Add the handlers that convert exceptions to responses to `app`."""

    @app.exception_handler(RequestValidationError)
    async def handle_validation_error(request: Request, error: RequestValidationError) -> JSONResponse:
        if isinstance(error.body, bytes):  # FastAPI parses only a body that is declared as JSON
            detail = "Send JSON, with the header Content-Type: application/json."
            return _build_error_response(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, detail)
        detail = " ".join(map(_describe_validation_error, error.errors()[:_MAX_REPORTED_ERRORS]))
        return _build_error_response(HTTPStatus.UNPROCESSABLE_CONTENT, detail)

    @app.exception_handler(HTTPStatus.BAD_REQUEST)
    async def handle_parser_error(request: Request, error: HTTPException) -> JSONResponse:
        cause = _PARSER_ERRORS.get(type(error.__cause__), "it is incomplete")
        return _build_error_response(HTTPStatus.BAD_REQUEST, f"The body cannot be parsed: {cause}.")

    @app.exception_handler(AbsaError)
    async def handle_absa_error(request: Request, error: AbsaError) -> JSONResponse:
        return _build_error_response(HTTPStatus.UNPROCESSABLE_CONTENT, str(error))

    @app.exception_handler(PipelineError)
    async def handle_pipeline_error(request: Request, error: PipelineError) -> JSONResponse:
        return _build_error_response(HTTPStatus.INTERNAL_SERVER_ERROR, str(error))


def _describe_validation_error(error: ErrorDetails) -> str:
    _, *location = error["loc"]
    if error["type"] == "json_invalid":
        return f"The body is not valid JSON: {error['ctx']['error']} (character {location[0]})."
    if not location:
        return 'The body must be a JSON object, such as {"texts": ["Great screen."]}.'
    field_path = ".".join(str(part)[:40] for part in location)
    if error["type"] == "extra_forbidden":
        return f"{field_path}: Unknown field. The fields are {', '.join(AnalyzeRequest.model_fields)}."
    return f"{field_path}: {error['msg'].removeprefix('Value error, ').rstrip('.')}."


def _build_error_response(status: HTTPStatus, detail: str) -> JSONResponse:
    return JSONResponse(ErrorResponse(detail=detail[:_MAX_DETAIL_CHARS]), status)
