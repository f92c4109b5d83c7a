"""What every request passes before any route sees it. A path needs a token unless it is named here."""

import asyncio
import ipaddress
import re
from contextlib import suppress
from functools import partial

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from adapters.web.cookies import COOKIE
from adapters.web.errors import HttpError, error_response
from adapters.web.limits import Rate, read_body
from bot.runtime.backend import Backend
from kg.store.access.tokens import Token

# The console's own files and the two ways to sign in. None of them holds anything from the memory.
OPEN = re.compile(r"GET /|(GET|HEAD) /static/.+|GET /login|POST /api/v1/session")
HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d{1,5})?")
REFUSALS_PER_MINUTE = 60
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # What is forgotten must not live on in a browser's cache.
    "Cache-Control": "no-store",
}


def unauthorized() -> HttpError:
    message = "This needs a valid token, sent as `Authorization: Bearer …`. `kith token create` makes one."
    return HttpError(401, message, {"WWW-Authenticate": "Bearer"})


class Guard:
    """The routes are imported for the first request that needs them, so a console that nobody opens costs little."""

    def __init__(self, backend: Backend) -> None:
        self._actions, self._settings, self._build = backend.actions, backend.config.web, partial(_build, backend)
        public = HOST.fullmatch((self._settings.url or "").partition("://")[2])
        self._names = {"localhost", self._settings.host.lower(), *self._settings.hosts, public and public["name"]}
        self._requests = Rate(self._settings.requests_per_minute, backend.clock)
        self._refusals = Rate(REFUSALS_PER_MINUTE, backend.clock)
        self._routes: ASGIApp | None = None
        self._loading = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, headers = True, MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            with suppress(ClientDisconnect):
                await self._serve(Request(scope, receive), send_guarded)
        except Exception as error:
            response = error_response(error)
            if not started:
                await response(scope, receive, send_guarded)

    async def _serve(self, request: Request, send: Send) -> None:
        scope = request.scope
        if scope["path"] in ("/healthz", "/readyz") and request.method in ("GET", "HEAD"):
            return await (await self._health(scope["path"]))(scope, request.receive, send)
        self._check_host_and_origin(request)
        request.state.token = await self._admit(request)
        unread = [await read_body(request, self._settings.max_body_kilobytes * 1024)]

        async def receive() -> Message:
            return {"type": "http.request", "body": unread.pop()} if unread else await request.receive()

        async with self._loading:
            self._routes = self._routes or await asyncio.to_thread(self._build)
        return await self._routes(scope, receive, send)

    async def _health(self, path: str) -> Response:
        """Anyone may ask, so the answer names no cause."""
        if path == "/readyz" and (cause := await self._actions.status.why_not_ready()):
            raise HttpError(503, cause)
        return JSONResponse({"status": "ok"})

    def _check_host_and_origin(self, request: Request) -> None:
        """Another site can point a name of its own at this address, or have a browser send requests here."""
        host = request.headers.get("host", "").lower()
        found = HOST.fullmatch(host)
        name = (found["name"] or found["address"]) if found else ""
        if name not in self._names and not self._is_own_address(name):
            raise HttpError(400, "Kith does not answer to that host name. Add it to `web.hosts` in the config.")
        origin = request.headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}", self._settings.url):
            raise HttpError(403, "Requests from another site are refused.")

    def _is_own_address(self, name: str) -> bool:
        """Unlike a name, an address cannot be pointed here by someone else."""
        try:
            return ipaddress.ip_address(name).is_loopback or self._settings.host in ("0.0.0.0", "::")
        except ValueError:
            return False

    async def _admit(self, request: Request) -> Token | None:
        tokens = self._actions.tokens
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            token = await tokens.find("bearer", secret)
        else:
            token = await tokens.find("session", cookie) if (cookie := request.cookies.get(COOKIE)) else None
        path = request.scope["path"]
        if not path.startswith("/static/"):
            if token:
                self._requests.spend(token.opened_with or token.id)
            else:
                self._refusals.spend(request.client and request.client.host)
        if token is None and not OPEN.fullmatch(f"{request.method} {path}"):
            raise unauthorized()
        return token


def _build(backend: Backend) -> ASGIApp:
    from adapters.web.app import build_app

    return build_app(backend)
