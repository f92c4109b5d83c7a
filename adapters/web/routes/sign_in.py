"""The console's page, and the cookie that a browser gets for a link or a token."""

from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, RedirectResponse

from adapters.web import schemas
from adapters.web.cookies import COOKIE
from adapters.web.dependencies import Body, Calling, Name
from adapters.web.errors import HttpError
from bot.app import Kith
from kg.store.access.tokens import Token

STATIC = Path(__file__).parent.parent / "static"
SESSION_LIFE = timedelta(days=30)

pages = APIRouter(include_in_schema=False)
router = APIRouter(tags=["session"])


class SignIn(Body):
    token: Name


@pages.get("/")
async def console(request: Request) -> Response:
    """Without a cookie it is the same page, which then asks for a token."""
    if request.state.token:
        return FileResponse(STATIC / "index.html")
    return FileResponse(STATIC / "index.html", 401, {"WWW-Authenticate": "Bearer"})


@pages.get("/login")
async def follow_link(request: Request, code: Name = "") -> Response:
    kith: Kith = request.app.state.kith
    link = await kith.store.tokens.find("link", code, kith.clock())
    if link and await kith.store.tokens.revoke(link.id):
        return await _open_session(request, link, RedirectResponse("/", 303))
    return RedirectResponse("/", 303) if request.state.token else await console(request)


@router.post("/session", status_code=204)
async def sign_in(request: Request, body: SignIn) -> Response:
    """Trade a token for a cookie with the same rights, which ends when the token does."""
    kith: Kith = request.app.state.kith
    if (token := await kith.store.tokens.find("bearer", body.token.strip(), kith.clock())) is None:
        raise HttpError(401, "That token is unknown, expired or revoked.", {"WWW-Authenticate": "Bearer"})
    return await _open_session(request, token, Response(status_code=204))


@router.delete("/session", status_code=204)
async def sign_out(request: Request) -> Response:
    """End the cookie's session. A bearer token stays valid."""
    if request.state.token.kind == "session":
        await request.app.state.kith.store.tokens.revoke(request.state.token.id)
    response = Response(status_code=204)
    response.delete_cookie(COOKIE, httponly=True, samesite="strict")
    return response


@router.get("/session", response_model=schemas.Session)
async def whose_token(actor: Calling) -> object:
    """Whose token this is."""
    chat, person = actor.viewpoint.chat, actor.viewpoint.person
    return {
        "name": actor.kith.config.name,
        "operator": actor.operator,
        "chat": chat and chat.name,
        "person": person and person.name,
    }


async def _open_session(request: Request, token: Token, response: Response) -> Response:
    kith: Kith = request.app.state.kith
    now, bearer = kith.clock(), token.kind == "bearer"
    ends = min(now + SESSION_LIFE, token.expires) if bearer and token.expires else now + SESSION_LIFE
    session = replace(token, kind="session", opened_with=token.id if bearer else None, created=now, expires=ends)
    _, secret = await kith.store.tokens.issue(session)
    secure = request.url.scheme == "https" or kith.config.web.url == f"https://{request.headers['host']}"
    seconds = int((ends - now).total_seconds())
    response.set_cookie(COOKIE, secret, seconds, httponly=True, samesite="strict", secure=secure)
    return response
