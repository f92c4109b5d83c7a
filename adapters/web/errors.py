"""The one shape of every error: `{"error": {"code", "message"}}`."""

import logging
from collections.abc import Mapping

from starlette.responses import JSONResponse

from bot.actions.actor import ForbiddenError
from bot.logs import where_raised
from kg.errors import InputError, KithError, NotFoundError
from kg.text import storable

log = logging.getLogger(__name__)

CODES = {
    400: "bad_request",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    408: "timeout",
    413: "too_large",
    422: "invalid",
    429: "too_many_requests",
    500: "internal",
    503: "unavailable",
}
# The narrowest first.
STATUSES = ((ForbiddenError, 403), (NotFoundError, 404), (InputError, 400), (KithError, 503))


class HttpError(KithError):
    """For the statuses that only HTTP has a reason for."""

    def __init__(self, status: int, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, headers


def error_json(error: BaseException) -> tuple[int, dict[str, dict[str, str]]]:
    """With its status. A fault of Kith's own is logged, and its text kept from the caller."""
    status = error.status if isinstance(error, HttpError) else None
    status = status or next((known for kind, known in STATUSES if isinstance(error, kind)), 500)
    if status == 500:
        log.error("A request failed: %s", where_raised(error))
    message = "Kith failed at this request. Its log says where." if status == 500 else storable(str(error))
    return status, {"error": {"code": CODES.get(status, "failed"), "message": message}}


def error_response(error: BaseException) -> JSONResponse:
    status, body = error_json(error)
    return JSONResponse(body, status, error.headers if isinstance(error, HttpError) else None)
