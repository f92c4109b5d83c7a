"""The routes, put together. `guard.py` stands before all of them."""

from functools import partial
from importlib.metadata import version
from importlib.resources import files

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.exceptions import HTTPException

from adapters.web import schemas
from adapters.web.dependencies import Acting, Operator
from adapters.web.errors import HttpError, error_response
from adapters.web.metrics import Measured, Metrics
from adapters.web.routes import (
    documents,
    feedback,
    graph_changes,
    graphs,
    memory,
    messages,
    operations,
    record,
    sign_in,
    turns,
)
from bot.runtime.backend import Backend
from bot.schedule.wording import rhythm_text
from kg.errors import KithError
from kg.text import one_line

API = "/api/v1"
PARTS = (memory, feedback, record, graphs, graph_changes, messages, turns, documents, operations, sign_in)
LONGEST_CAUSE = 300

outside = APIRouter(include_in_schema=False)


def build_app(backend: Backend) -> FastAPI:
    app = FastAPI(
        title="Kith",
        version=version("kithbot"),
        summary="What a group said, who said it and who could hear it.",
        openapi_url=f"{API}/openapi.json",
        # Both pages would load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.actions, app.state.config, app.state.metrics = backend.actions, backend.config, Metrics()
    app.state.open_session = backend.open_session
    app.state.rhythm_text = partial(rhythm_text, backend.notices)
    for part in PARTS:
        app.include_router(
            part.router,
            prefix=API,
            dependencies=[Depends(HTTPBearer(auto_error=False))],
            responses={"4XX": {"model": schemas.Error}, "5XX": {"model": schemas.Error}},
        )
    app.include_router(sign_in.pages)
    app.include_router(outside)
    app.mount("/static", StaticFiles(directory=sign_in.STATIC), "static")
    for kind in (KithError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _as_error)
    app.add_exception_handler(Exception, _leave_to_the_guard)
    app.add_middleware(Measured, metrics=app.state.metrics)
    return app


@outside.get("/metrics")
async def metrics(request: Request, actions: Acting, _: Operator) -> Response:
    return Response(await request.app.state.metrics.text(actions.status), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@outside.get("/openapi.json")
async def openapi(request: Request) -> Response:
    """Where tools look first."""
    return JSONResponse(request.app.openapi())


@outside.get("/static/renderer.js")
async def renderer() -> Response:
    return FileResponse(str(files("kg.graphs") / "viewer" / "renderer.js"))


async def _as_error(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        if first["type"] == "json_invalid" or first["loc"] == ("body",):
            cause = "The body must be a JSON object, sent with Content-Type: application/json."
        else:
            cause = f"`{'.'.join(map(str, first['loc'][1:]))}`: {first['msg'].removeprefix('Value error, ')}."
        error = HttpError(422, one_line(cause, LONGEST_CAUSE))
    elif isinstance(error, HTTPException):
        cure = f" {API}/openapi.json lists the routes." if error.status_code in (404, 405) else ""
        error = HttpError(error.status_code, f"{error.detail}.{cure}", error.headers)
    return error_response(error)


async def _leave_to_the_guard(request: Request, error: Exception) -> Response:
    """Starlette would answer in plain text."""
    raise error
