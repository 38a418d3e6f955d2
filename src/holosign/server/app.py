"""The web application."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from holosign.courses import NotFoundError
from holosign.errors import HolosignError
from holosign.server.guards import Guard
from holosign.server.pages import add_pages
from holosign.server.plugins import modules_of
from holosign.server.services import Services
from holosign.tutor.database import StorageError

MAX_BODY_BYTES = 2**20
"""A route that takes uploads sets its own `max_body_size`."""


def create_app(services: Services) -> FastAPI:
    app = api()
    app.state.services = services
    add_pages(app)
    return app


def api() -> FastAPI:
    """The routes alone."""
    app = FastAPI(
        title="Holosign",
        openapi_url="/api/openapi.json",
        docs_url=None,  # these two pages would load their scripts from another site
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        max_body_size=MAX_BODY_BYTES,
    )
    for module in modules_of("holosign.server.routes"):
        app.include_router(module.router)
    app.add_middleware(Guard)
    app.exception_handler(HolosignError)(_explain)
    app.exception_handler(RequestValidationError)(_explain_invalid)
    return app


async def _explain(_: Request, error: HolosignError) -> JSONResponse:
    status = 404 if isinstance(error, NotFoundError) else 503 if isinstance(error, StorageError) else 400
    return JSONResponse({"detail": str(error).encode(errors="replace").decode()}, status)


async def _explain_invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    """One sentence, which does not echo the input: that may be a password, or no valid JSON."""
    first = error.errors()[0]
    return await _explain(request, HolosignError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}"))
