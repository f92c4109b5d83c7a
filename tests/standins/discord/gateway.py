"""The gateway. A session that is resumed gets what it missed, and a new one gets nothing."""

import asyncio
import json
import uuid
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

GUILDS, MEMBERS, PRESENCES, CONTENT = 1 << 0, 1 << 1, 1 << 8, 1 << 15
GUILD_MESSAGES, GUILD_REACTIONS, DIRECT_MESSAGES, DIRECT_REACTIONS = 1 << 9, 1 << 10, 1 << 12, 1 << 13
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


@dataclass
class Session:
    intents: int
    socket: web.WebSocketResponse | None = None
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    frames: list = field(default_factory=list)

    async def dispatch(self, name, data):
        frame = json.dumps({"op": DISPATCH, "t": name, "s": len(self.frames) + 1, "d": data})
        self.frames.append(frame)
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


def _intent_for(name, data):
    in_guild = "guild_id" in data
    if name.startswith("MESSAGE_REACTION"):
        return GUILD_REACTIONS if in_guild else DIRECT_REACTIONS
    if name.startswith("MESSAGE"):
        return GUILD_MESSAGES if in_guild else DIRECT_MESSAGES
    return 0 if name == "INTERACTION_CREATE" else GUILDS


class Gateway:
    def __init__(self, server, token, privileged):
        self.privileged = privileged
        """The privileged intents that are switched on in the developer portal."""
        self.reachable = True
        self.identified = 0
        self.resumed = 0
        self.listening = asyncio.Event()
        self.session = None
        self.last = None
        self._server = server
        self._token = token

    async def emit(self, name, data, intent=None):
        self.last = name, data, intent
        needed = _intent_for(name, data) if intent is None else intent
        if self.session and self.session.intents & needed == needed:
            await self.session.dispatch(name, self._as_permitted(data))

    def _as_permitted(self, data):
        """Without the intent, a bot reads only what is said to it."""
        if self.session.intents & CONTENT or "content" not in data or "guild_id" not in data:
            return data
        addressed = any(user["id"] == self._server.kith for user in data["mentions"])
        return data if addressed else data | {"content": "", "embeds": [], "attachments": []}

    async def close(self, code):
        if self.session and (socket := self.session.socket) is not None:
            self._detach(socket)
            await socket.close(code=code)

    async def serve(self, request):
        if not self.reachable:
            raise web.HTTPBadGateway
        if request.query.get("v") != "10" or request.query.get("encoding") != "json":
            raise web.HTTPBadRequest
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, request, frame.json())
        finally:
            self._detach(socket)
        return socket

    def _detach(self, socket):
        if self.session and self.session.socket is socket:
            self.session.socket = None
            self.listening.clear()

    async def _receive(self, socket, request, frame):
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op not in (IDENTIFY, RESUME):
            await socket.close(code=4001)
        elif data["token"] != self._token:
            await socket.close(code=4004)
        elif op == RESUME:
            await self._resume(socket, data)
        elif data["intents"] & (MEMBERS | PRESENCES | CONTENT) & ~self.privileged:
            await socket.close(code=4014)
        else:
            await self._identify(socket, data["intents"], f"ws://{request.host}{request.path}")

    async def _identify(self, socket, intents, address):
        server = self._server
        self.identified += 1
        self.session = session = Session(intents, socket)
        is_member = server.kith in server.members
        ready = {
            "v": 10,
            "user": server.users[server.kith],
            "guilds": [{"id": server.id, "unavailable": True}] if is_member else [],
            "session_id": session.id,
            "resume_gateway_url": address,
            "application": {"id": server.kith, "flags": 0},
        }
        await session.dispatch("READY", ready)
        if is_member:
            await session.dispatch("GUILD_CREATE", server.guild_json() | {"unavailable": False})
        self.listening.set()

    async def _resume(self, socket, data):
        session = self.session
        if session is None or session.id != data["session_id"]:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        self.resumed += 1
        sent = data["seq"]
        while sent < len(session.frames):
            await socket.send_str(session.frames[sent])
            sent += 1
        session.socket = socket
        await session.dispatch("RESUMED", {})
        self.listening.set()
