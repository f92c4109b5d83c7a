"""The REST API: its routes, the faults that a test can order, and the calls by which a bot reads."""

import asyncio
import re
import time
from collections import deque
from datetime import datetime

import discord
from aiohttp import web

from tests.standins.discord import model, protocol
from tests.standins.discord.gateway import CONTENT, MEMBERS
from tests.standins.discord.protocol import Refusal, answer, require

PREFIX = "/api/v10"
# Calls and seconds: for the whole bot, and for a channel's sends or its edits.
_GLOBAL_LIMIT, _CHANNEL_LIMIT = (50, 1), (5, 5)
_LOCALES = {locale.value for locale in discord.Locale}
_PORTAL_FLAGS = {MEMBERS: 1 << 15, CONTENT: 1 << 19}


class Api:
    def __init__(self, world, token):
        self.failures = deque()
        self.stalls = deque()
        self.calls = []
        """The method and path of each."""
        self.commands = {}
        self.files = {}
        self.signature = 0
        self.portal = {}
        """Further settings of the application."""
        self._world = world
        self._server = world.server
        self._token = token

    def application(self):
        writing = self._world.writing
        messages, answers = "/channels/{channel}/messages", "/webhooks/{application}/{token}"
        sends = [
            ("POST", messages, writing.post),
            ("PATCH", messages + "/{message}", writing.edit),
            ("POST", answers, writing.follow_up),
            ("PATCH", answers + "/messages/{message}", writing.edit_answer),
        ]
        others = [
            ("DELETE", messages + "/{message}", writing.delete),
            ("PUT", messages + "/{message}/reactions/{emoji}/@me", writing.react),
            ("POST", "/channels/{channel}/typing", writing.typing),
            ("POST", "/interactions/{interaction}/{token}/callback", writing.defer),
            ("GET", answers + "/messages/{message}", writing.get_answer),
            ("DELETE", answers + "/messages/{message}", writing.delete_answer),
            ("GET", "/users/@me", self._me),
            ("POST", "/users/@me/channels", self._open_direct),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PUT", "/applications/{application}/commands", self._set_commands),
            ("GET", "/users/@me/guilds", self._guilds),
            ("GET", "/guilds/{guild}", self._guild),
            ("GET", "/guilds/{guild}/channels", self._channels),
            ("GET", "/guilds/{guild}/members/{user}", self._member),
            ("GET", "/channels/{channel}", self._channel),
            ("GET", messages, self._history),
            ("GET", messages + "/{message}", self._message),
            ("GET", "/channels/{channel}/thread-members/{user}", self._thread_member),
            ("GET", "/channels/{channel}/threads/archived/public", self._archived_threads),
        ]
        app = web.Application(client_max_size=64 * 1024 * 1024)
        for routes in (sends, others):
            for method, path, handler in routes:
                app.router.add_route(method, PREFIX + path, self._guarded(handler, is_send=routes is sends))
        app.router.add_get("/gateway", self._world.gateway.serve)
        app.router.add_get("/attachments/{id}/{name}", self._file)
        return app

    def _guarded(self, handler, is_send):
        async def handle(request):
            self.calls.append((request.method, request.path.removeprefix(PREFIX)))
            if is_send and self.failures:
                return _failure(*self.failures.popleft())
            wait, everywhere, headers = self._count(request, is_send)
            if wait:
                return _failure(429, wait, everywhere)
            try:
                if "token" not in request.match_info:
                    require(request.headers.get("Authorization") == f"Bot {self._token}", protocol.UNAUTHORIZED)
                require(request.headers.get("User-Agent", "").startswith("DiscordBot ("), (403, 40333, "Blocked"))
                body = await handler(request)
            except Refusal as refusal:
                status, code, message = refusal.args
                return answer({"code": code, "message": message}, status)
            if is_send and self.stalls:
                await asyncio.sleep(self.stalls.popleft())
            return answer(body, headers=headers)

        return handle

    def _count(self, request, is_send):
        """How long the call must wait, whether all others must too, and the headers that tell what is left."""
        limits, now, bucket = self._world.limits, time.monotonic(), (request.method, request.match_info.get("channel"))
        if "token" in request.match_info or not (request.method == "GET" or limits.on_writing):
            return 0, False, {}
        if (wait := limits.wait("all", *_GLOBAL_LIMIT, now)) or not is_send:
            return wait, True, {}
        wait = limits.wait(bucket, *_CHANNEL_LIMIT, now)
        left, reset = limits.left(bucket, *_CHANNEL_LIMIT, now)
        told = {"Limit": _CHANNEL_LIMIT[0], "Remaining": left, "Reset-After": f"{reset + 0.001:.3f}"}
        return wait, False, {f"X-RateLimit-{name}": str(value) for name, value in told.items()}

    def channel(self, request):
        channel = require(self._server.channels.get(request.match_info["channel"]), protocol.UNKNOWN_CHANNEL)
        require(self._server.permissions(channel, self._server.kith), protocol.NO_ACCESS)
        return channel

    async def _me(self, request):
        return self._server.users[self._server.kith]

    async def _application(self, request):
        server = self._server
        return {
            "id": server.kith,
            "name": "Kith",
            "description": "",
            "icon": None,
            "bot": server.users[server.kith],
            "bot_public": False,
            "bot_require_code_grant": False,
            "owner": server.users[server.owner],
            "verify_key": "00",
            "flags": sum(flag for intent, flag in _PORTAL_FLAGS.items() if self._world.gateway.privileged & intent),
        } | self.portal

    async def _set_commands(self, request):
        commands = await request.json()
        require(request.match_info["application"] == self._server.kith, protocol.NO_ACCESS)
        require(len(commands) == len({command["name"] for command in commands}) <= 100, protocol.INVALID_BODY)
        for command in commands:
            for named in (command, *command.get("options", [])):
                well_named = re.fullmatch(r"[-\w]{1,32}", named["name"]) and named["name"] == named["name"].lower()
                require(well_named and 1 <= len(named["description"]) <= 100, protocol.INVALID_BODY)
            for locale, text in command.get("description_localizations", {}).items():
                require(locale in _LOCALES and 1 <= len(text) <= 100, protocol.INVALID_BODY)
        self.commands = {command["name"]: command for command in commands}
        return commands

    async def _open_direct(self, request):
        user = (await request.json())["recipient_id"]
        require(user in self._server.users and not self._server.users[user]["bot"], protocol.INVALID_RECIPIENT)
        return self._server.channel_json(self._world.direct_channel(user))

    async def _guilds(self, request):
        server = self._server
        is_listed = server.kith in server.members and int(request.query.get("after", 0)) < int(server.id)
        return [{"id": server.id, "name": "Acme"}] * is_listed

    async def _guild(self, request):
        require(request.match_info["guild"] == self._server.id, protocol.UNKNOWN_GUILD)
        guild = self._server.guild_json()
        return {key: guild[key] for key in ("id", "name", "owner_id", "roles")}

    async def _channels(self, request):
        await self._guild(request)
        return self._server.guild_json()["channels"]

    async def _member(self, request):
        server, user = self._server, request.match_info["user"]
        require(request.match_info["guild"] == server.id and server.kith in server.members, protocol.UNKNOWN_GUILD)
        require(user in server.members, protocol.UNKNOWN_MEMBER)
        return server.member_json(user)

    async def _channel(self, request):
        return self._server.channel_json(self.channel(request))

    async def _thread_member(self, request):
        thread, user = self.channel(request), request.match_info["user"]
        require(user in thread.members, protocol.UNKNOWN_MEMBER)
        return {"id": thread.id, "user_id": user, "join_timestamp": model.time_of(thread.id).isoformat(), "flags": 0}

    async def _history(self, request):
        """Newest first, even when it is the oldest after some id that are asked for."""
        channel, limit = self.channel(request), int(request.query.get("limit", 50))
        require(1 <= limit <= 100 and request.query.get("after", "0").isdigit(), protocol.INVALID_BODY)
        require(channel.type != model.FORUM, protocol.NOT_A_TEXT_CHANNEL)
        if not self._server.permissions(channel, self._server.kith) & model.HISTORY:
            return []
        ids = sorted(map(int, channel.messages))
        if "after" in request.query:
            ids = [each for each in ids if each > int(request.query["after"])][:limit]
        elif "before" in request.query:
            ids = [each for each in ids if each < int(request.query["before"])]
        return [channel.messages[str(each)] for each in reversed(ids[-limit:])]

    async def _message(self, request):
        channel = self.channel(request)
        require(self._server.permissions(channel, self._server.kith) & model.HISTORY, protocol.NO_ACCESS)
        return require(channel.messages.get(request.match_info["message"]), protocol.UNKNOWN_MESSAGE)

    def expire_addresses(self):
        """As after a day: only a message that is asked for again gives addresses that work."""
        self.signature += 1
        for channel in self._server.channels.values():
            for file in (file for message in channel.messages.values() for file in message["attachments"]):
                file["url"] = re.sub(r"hm=\d+", f"hm={self.signature}", file["url"])

    async def _archived_threads(self, request):
        channel, limit = self.channel(request), int(request.query.get("limit", 50))
        require(self._server.permissions(channel, self._server.kith) & model.HISTORY, protocol.NO_ACCESS)
        threads = [each for each in self._server.channels.values() if each.parent is channel and each.archived_at]
        threads = [each for each in threads if each.type == model.PUBLIC_THREAD]
        if before := request.query.get("before"):
            threads = [each for each in threads if each.archived_at < datetime.fromisoformat(before)]
        threads.sort(key=lambda thread: thread.archived_at, reverse=True)
        page = [self._server.channel_json(thread) for thread in threads[:limit]]
        return {"threads": page, "members": [], "has_more": len(threads) > limit}

    async def _file(self, request):
        if "Authorization" in request.headers:
            raise web.HTTPBadRequest(text="A bot's token does not belong on the file server.")
        if request.match_info["id"] not in self.files or request.query.get("hm") != str(self.signature):
            raise web.HTTPNotFound(text="This content is no longer available.")
        return web.Response(body=self.files[request.match_info["id"]])


def _failure(status, retry_after, everywhere=False):
    if status == 429:
        wait = 1 if retry_after is None else retry_after
        body = {"message": "You are being rate limited.", "retry_after": wait, "global": everywhere}
        return answer(body, status, {"Retry-After": str(int(wait) + 1)})
    if status >= 500:
        headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
        return web.Response(status=status, text="upstream connect error", headers=headers)
    refusals = (protocol.INVALID_BODY, protocol.UNAUTHORIZED, protocol.NO_PERMISSION, protocol.UNKNOWN_CHANNEL)
    _, code, message = next((each for each in refusals if each[0] == status), (status, 0, str(status)))
    return answer({"code": code, "message": message}, status)
