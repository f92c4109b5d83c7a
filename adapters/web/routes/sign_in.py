"""The console's page, and the cookie that a browser gets for a link or a token."""

from datetime import timedelta
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, RedirectResponse

from adapters.web import schemas
from adapters.web.cookies import COOKIE
from adapters.web.dependencies import Acting, Body, Calling, Name
from adapters.web.errors import HttpError

STATIC = Path(__file__).parent.parent / "static"

pages = APIRouter(include_in_schema=False)
router = APIRouter(tags=["session"])


class SignIn(Body):
    """The token of a sign-in link."""

    token: Name


@pages.get("/")
async def console(request: Request) -> Response:
    """Without a cookie it is the same page, which then asks for a token."""
    if request.state.token:
        return FileResponse(STATIC / "index.html")
    return FileResponse(STATIC / "index.html", 401, {"WWW-Authenticate": "Bearer"})


@pages.get("/login")
async def follow_link(request: Request, actions: Acting, code: Name = "") -> Response:
    if session := await actions.tokens.sign_in("link", code):
        return _with_cookie(request, *session, RedirectResponse("/", 303))
    return RedirectResponse("/", 303) if request.state.token else await console(request)


@router.post("/session", status_code=204)
async def sign_in(request: Request, actions: Acting, body: SignIn) -> Response:
    """Trade a token for a cookie with the same rights, which ends when the token does."""
    if (session := await actions.tokens.sign_in("bearer", body.token)) is None:
        raise HttpError(401, "That token is unknown, expired or revoked.", {"WWW-Authenticate": "Bearer"})
    return _with_cookie(request, *session, Response(status_code=204))


@router.delete("/session", status_code=204)
async def sign_out(request: Request, actions: Acting) -> Response:
    """End the cookie's session. A bearer token stays valid."""
    await actions.tokens.sign_out(request.state.token)
    response = Response(status_code=204)
    response.delete_cookie(COOKIE, httponly=True, samesite="strict")
    return response


@router.get("/session", response_model=schemas.Session)
async def whose_token(request: Request, actor: Calling) -> object:
    """Whose token this is."""
    chat, person = actor.viewpoint.chat, actor.viewpoint.person
    return {
        "name": request.app.state.config.name,
        "operator": actor.operator,
        "chat": chat and chat.name,
        "person": person and person.name,
    }


def _with_cookie(request: Request, secret: str, life: timedelta, response: Response) -> Response:
    secure = request.url.scheme == "https" or request.app.state.config.web.url == f"https://{request.headers['host']}"
    response.set_cookie(COOKIE, secret, int(life.total_seconds()), httponly=True, samesite="strict", secure=secure)
    return response
