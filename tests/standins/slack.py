"""A Slack workspace on a loopback port, with an app that was made from Kith's manifest."""

from contextlib import AsyncExitStack
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count

import yaml
from aiohttp import web

from adapters.slack.manifest import manifest
from adapters.slack.platform import SlackPlatform
from tests.standins.limits import Limits
from tests.standins.server import serve
from tests.standins.slack_api import Conversation, WebApi
from tests.standins.slack_markup import reaction_name, typed
from tests.standins.slack_socket import Socket
from tests.standins.world import Room, User
from tests.waiting import eventually

_CHANNEL_TYPES = {"public_channel": "channel", "private_channel": "group", "mpim": "mpim", "im": "im"}


class SlackStandIn:
    platform = "slack"

    def __init__(self, port=0, *, number=1):
        app = yaml.safe_load(manifest("Kith"))
        self.scopes = set(app["oauth_config"]["scopes"]["bot"])
        self.subscriptions = set(app["settings"]["event_subscriptions"]["bot_events"])
        self.interactive = app["settings"].get("interactivity", {}).get("is_enabled", False)
        self.limits, self.clock = Limits(), partial(datetime.now, UTC)
        self.team, self.team_name = f"T{number}000", "Acme" if number == 1 else f"Acme{number}"
        self.kith, self.bot_id = f"U{number}KITH", f"B{number}KITH"
        self.kith_user = User(self.kith, "Kith")
        self.bot_token, self.app_token = f"xoxb-{number}-FAKE-canary", f"xapp-{number}-FAKE-canary"
        self.revoked = False
        self.env = {"SLACK_BOT_TOKEN": self.bot_token, "SLACK_APP_TOKEN": self.app_token}
        self.shown, self.reactions, self.working, self.acknowledged = [], [], [], set()
        self.users, self.conversations, self.unreachable = {}, {}, set()
        self.api, self.socket = WebApi(self), Socket(self._note_acknowledged)
        self._add_user(self.kith_user, is_bot=True)
        self._port, self._numbers, self._stamps = port, count(number * 100_000), set()
        self._workspaces = {self.team: self}
        self._exits = AsyncExitStack()
        self._last = None

    async def __aenter__(self):
        def of_team(handler):
            async def handle(request):
                return await handler(self._workspaces[request.match_info["team"]])(request)

            return handle

        app = web.Application(client_max_size=2**30)
        app.router.add_route("*", "/api/{method}", self._call)
        app.router.add_get("/link/{team}", of_team(lambda world: world.socket.handle))
        app.router.add_get("/files-pri/{team}/{file}", of_team(lambda world: world.api.download))
        app.router.add_post("/upload/{team}/{file}", of_team(lambda world: world.api.upload))
        app.router.add_post("/actions/{team}/{ts}/{secret}", of_team(lambda world: world.api.respond))
        self.url = await self._exits.enter_async_context(serve(app, self._port))
        self.config = {"api_url": f"{self.url}/api/"}
        return self

    async def __aexit__(self, *error):
        for world in self._workspaces.values():
            world.socket.close()
        await self._exits.aclose()

    async def _call(self, request):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        for world in self._workspaces.values():
            if token in (world.bot_token, world.app_token):
                return await world.api.handle(request, token)
        return web.json_response({"ok": False, "error": "invalid_auth" if token else "not_authed"})

    def platform_for(self, commands, clock):
        return SlackPlatform(self.bot_token, self.app_token, self.config["api_url"], commands, clock)

    def second_workspace(self):
        """Another workspace with its own app, at the same address. `env` and `config` here then name both."""
        other = SlackStandIn(number=2)
        other.url, other.config = self.url, dict(self.config)
        self._workspaces[other.team] = other
        self.env |= {f"{name}_2": token for name, token in other.env.items()}
        self.config["workspaces"] = [
            {"name": name, "bot_token_env": f"SLACK_BOT_TOKEN{end}", "app_token_env": f"SLACK_APP_TOKEN{end}"}
            for name, end in (("first", ""), ("second", "_2"))
        ]
        return other

    async def connected(self):
        await eventually(lambda: self.socket.connections)

    # People and rooms

    async def user(self, name, *, admin=False, guest=False, bot=False, accepts_direct=True, outsider=False):
        user = User(self.next_id("U"), name)
        team = {"team_id": "TOUTSIDE"} if outsider else {}
        self._add_user(user, is_admin=admin, is_restricted=guest, is_bot=bot, **team)
        if not accepts_direct:
            self.unreachable.add(user.id)
        return user

    async def group(self, name, members, *, private=False, topics=False, mpim=False, with_kith=True):
        """With an outsider among its members, it is a Slack Connect channel."""
        kind = "mpim" if mpim else "private_channel" if private else "public_channel"
        ids = [member.id for member in members] + [self.kith] * with_kith
        shared = any(self.users[member]["team_id"] != self.team for member in ids)
        conversation = Conversation(self.next_id("C"), name, kind, ids, shared)
        self.conversations[conversation.id] = conversation
        return Room(conversation.id, name)

    async def direct(self, user):
        return Room(self.direct_conversation(user.id).id, user.name, direct=True)

    def direct_conversation(self, user_id, partner=None):
        members = [user_id, partner or self.kith]
        found = next((c for c in self.conversations.values() if c.kind == "im" and c.members == members), None)
        found = found or Conversation(self.next_id("D"), "", "im", members)
        return self.conversations.setdefault(found.id, found)

    async def thread(self, room, user):
        """A thread on Slack begins with an ordinary message."""
        return await self.say(room, user, "A new thread")

    async def join(self, room, user):
        if self.users[user.id]["deleted"]:
            await self.change_user(user, deleted=False)
        self.conversations[room.id].members.append(user.id)
        await self.emit({"type": "member_joined_channel", "user": user.id, "channel": room.id}, room)

    async def leave(self, room, user):
        conversation = self.conversations[room.id]
        conversation.members.remove(user.id)
        await self.emit({"type": "member_left_channel", "user": user.id, "channel": room.id}, room)
        if conversation.kind == "public_channel":
            await self.change_user(user, deleted=True)

    async def remove_kith(self, room):
        conversation = self.conversations[room.id]
        conversation.members.remove(self.kith)
        await self.emit({"type": f"{self._prefix(room)}_left", "channel": room.id})

    async def change_user(self, user, **fields):
        self.users[user.id].update(fields)
        await self.emit({"type": "user_change", "user": self.users[user.id]})

    async def change_room(self, room, how):
        """`how` is `archive`, `deleted`, `shared`, `private` or `id`, for which the room is returned anew."""
        conversation, prefix = self.conversations[room.id], self._prefix(room)
        if how == "private":
            conversation.kind = "private_channel"
            notice = {
                "subtype": "channel_convert_to_private",
                "user": conversation.members[0],
                "text": "made it private",
            }
            await self.post(conversation, notice)
        elif how == "id":
            conversation.id, conversation.shared = self.next_id("C"), True
            self.conversations[conversation.id] = self.conversations.pop(room.id)
            await self.emit(
                {"type": "channel_id_changed", "old_channel_id": room.id, "new_channel_id": conversation.id}
            )
        else:
            conversation.archived |= how == "archive"
            conversation.shared |= how == "shared"
            if how == "archive" and conversation.kind == "public_channel":
                # Archiving empties a public channel. Whether the app is told that it left is unknown, so it is.
                conversation.members.clear()
                await self.emit({"type": "channel_left", "channel": room.id})
            if how == "deleted":
                del self.conversations[room.id]
            await self.emit({"type": f"{'channel' if how == 'shared' else prefix}_{how}", "channel": room.id})
        return Room(conversation.id, room.name)

    # What people do

    async def say(self, room, user, text, *, mention=False, thread=None, reply_to=None, file=None, time=None, **more):
        """`@Name` mentions that user. A reply goes to the thread of its message. `more` is passed to `post`."""
        conversation = self.conversations[room.id]
        message = {"user": user.id, "text": f"<@{self.kith}> " * mention + self._typed(text)}
        if self.users[user.id]["is_bot"]:
            message |= {"bot_id": f"B{user.id[1:]}", "bot_profile": {"name": user.name}}
        if file:
            message |= {"subtype": "file_share", "files": [self.api.keep_file(*file)]}
        if reply_to and not thread:
            thread = conversation.messages[reply_to].get("thread_ts", reply_to)
        return await self.post(room, message, thread=thread, time=time, **more)

    async def post(self, room, message, *, thread=None, time=None, events=("message", "app_mention"), attempt=0):
        """A message in Slack's own JSON. A mention of Kith arrives as each of `events`, in that order."""
        conversation = self.conversations[room.id]
        message = {"type": "message", "ts": self.next_ts(time), **message}
        if thread:
            root = conversation.messages[thread]
            message |= {"thread_ts": thread, "parent_user_id": root.get("user")}
            root |= {"thread_ts": thread, "reply_count": root.get("reply_count", 0) + 1, "latest_reply": message["ts"]}
        conversation.messages[message["ts"]] = message
        for kind in events:
            if kind == "message":
                await self._emit_message(conversation, message, attempt)
            elif f"<@{self.kith}>" in message.get("text", "") and conversation.kind != "im":
                mention = {key: value for key, value in message.items() if key != "subtype"}
                await self.emit({**mention, "type": kind, "channel": room.id}, room, attempt=attempt)
        return message["ts"]

    async def command(self, room, user, name, arguments=""):
        """Returns the delivery, whose `answer` is the acknowledgement."""
        trigger = self.next_id("")
        payload = {
            "command": "/kith",
            "text": self._typed(f"{name} {arguments}".strip()),
            "team_id": self.team,
            "channel_id": room.id,
            "user_id": user.id,
            "user_name": user.name.lower(),
            "trigger_id": f"{trigger}.trigger",
            "response_url": f"{self.url}/commands/{trigger}/FAKE-canary",
        }
        self._last = "slash_commands", payload
        return await self.socket.deliver(*self._last)

    async def press(self, shown, user, label):
        """An app without interactivity hears nothing of it. Slack does not repeat a message that one person sees."""
        message = self.conversations[shown.room].messages.get(shown.id)
        where = {"channel_id": shown.room, "message_ts": shown.id, "is_ephemeral": message is None}
        payload = {
            "type": "block_actions",
            "team": {"id": self.team},
            "user": {"id": user.id, "team_id": self.users[user.id]["team_id"]},
            "channel": {"id": shown.room},
            "container": {"type": "message", **where, **({"thread_ts": shown.thread} if shown.thread else {})},
            "trigger_id": f"{self.next_id('')}.trigger",
            "response_url": f"{self.url}/actions/{self.team}/{shown.id}/FAKE-canary",
            "actions": [{"type": "button", "action_id": label, "block_id": "b", "value": shown.buttons[label]}],
        }
        if self.interactive:
            await self.socket.deliver("interactive", payload | ({"message": deepcopy(message)} if message else {}))

    async def edit(self, room, message_id, text):
        edited = {"user": self.conversations[room.id].messages[message_id]["user"], "ts": self.next_ts()}
        await self.change(room, message_id, text=self._typed(text), edited=edited)

    async def change(self, room, message_id, **fields):
        conversation = self.conversations[room.id]
        previous = conversation.messages[message_id]
        message = conversation.messages[message_id] = previous | fields
        change = {"subtype": "message_changed", "message": message, "previous_message": previous}
        await self._emit_message(conversation, {**change, "hidden": True, "ts": self.next_ts()})

    async def delete(self, room, message_id):
        conversation = self.conversations[room.id]
        for shown in self.shown:
            shown.deleted |= shown.id == message_id
        if conversation.replies(message_id):
            await self.change(room, message_id, subtype="tombstone", text="This message was deleted.", user="USLACKBOT")
            return
        previous = conversation.messages.pop(message_id)
        deletion = {"subtype": "message_deleted", "deleted_ts": message_id, "previous_message": previous}
        await self._emit_message(conversation, {**deletion, "hidden": True, "ts": self.next_ts()})

    async def react(self, room, user, message_id, emoji, *, added=True):
        item = {"type": "message", "channel": room.id, "ts": message_id}
        kind = "reaction_added" if added else "reaction_removed"
        await self.emit({"type": kind, "user": user.id, "reaction": reaction_name(emoji), "item": item}, room)

    # What goes wrong

    def fail(self, status, *, times=1, retry_after=None, method=None):
        """Slack answers a refusal with 200 and an error's name, so that is what a status from 400 to 404 gives."""
        self.api.faults += [(method and (method,), status, retry_after, 0)] * times

    def stall(self, seconds, *, times=1, method=None):
        """With None for `seconds`, the call takes effect and its connection is cut."""
        self.api.faults += [(method and (method,), None, None, seconds)] * times

    async def drop(self):
        self.socket.drop()

    async def repeat_last(self):
        await self.socket.deliver(*self._last, attempt=1)

    async def uninstall(self):
        self.revoked = True
        await self.emit({"type": "app_uninstalled"})

    # Slack's own workings

    async def emit(self, event, room=None, *, subscription=None, attempt=0, team=None):
        """Kith hears only of what it subscribed to, and of a room only while it is a member."""
        if (subscription or event["type"]) not in self.subscriptions:
            return
        if room and self.kith not in self.conversations[room.id].members:
            return
        payload = {
            "type": "event_callback",
            "team_id": team or self.team,
            "event_id": self.next_id("Ev"),
            "event": {"event_ts": event.get("ts") or self.next_ts(), **deepcopy(event)},
            "authorizations": [{"enterprise_id": None, "team_id": team or self.team, "user_id": self.kith}],
            "is_ext_shared_channel": bool(room and self.conversations[room.id].shared),
        }
        if event.get("message", event.get("previous_message", event)).get("user") != self.kith:
            self._last = "events_api", payload
        await self.socket.deliver("events_api", payload, attempt)

    def next_id(self, prefix):
        return f"{prefix}{next(self._numbers)}"

    def next_ts(self, time=None):
        time = time or datetime.now(UTC)
        while time in self._stamps:
            time += timedelta(microseconds=1)
        self._stamps.add(time)
        return f"{int(time.timestamp())}.{time.microsecond:06}"

    async def _emit_message(self, conversation, message, attempt=0):
        where = {"type": "message", "channel": conversation.id, "channel_type": _CHANNEL_TYPES[conversation.kind]}
        if f"{conversation.family}:history" in self.scopes:
            await self.emit(
                message | where, conversation, subscription=f"message.{conversation.family}", attempt=attempt
            )

    def _note_acknowledged(self, delivery):
        event = delivery.payload.get("event", {})
        if (
            event.get("type") in ("message", "app_mention")
            and not event.get("hidden")
            and event.get("user") != self.kith
        ):
            self.acknowledged.add((event.get("channel"), event.get("ts")))

    def _add_user(self, user, **fields):
        names = {
            "name": user.name.lower(),
            "real_name": user.name,
            "profile": {"display_name": "", "real_name": user.name},
        }
        self.users[user.id] = {"id": user.id, "team_id": self.team, "deleted": False, **names, **fields}

    def _typed(self, text):
        return typed(text, {user["real_name"]: user["id"] for user in self.users.values()})

    def _prefix(self, room):
        return "channel" if self.conversations[room.id].kind == "public_channel" else "group"
