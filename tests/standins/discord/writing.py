"""The calls by which a bot writes: messages, answers to commands, reactions and typing."""

import json
import time
from dataclasses import dataclass, field

from tests.standins.discord import model, protocol
from tests.standins.discord.markup import Rendering, pinged
from tests.standins.discord.protocol import require
from tests.standins.world import Shown

FILE_LIMIT = 10 * 1024 * 1024
FIRST_RESPONSE_SECONDS = 3


@dataclass
class Interaction:
    id: str
    token: str
    channel: model.Channel
    user: str
    sent: float = field(default_factory=time.monotonic)
    expired: bool = False
    pressed: dict | None = None
    """The message whose button it came from."""
    original: str | None = None
    messages: dict = field(default_factory=dict)

    @property
    def thinking(self):
        return bool(self.messages.get(self.original, {}).get("flags", 0) & model.LOADING)


async def _read(request):
    """The body, and its files by name."""
    if request.content_type == "multipart/form-data":
        form = await request.post()
        body = json.loads(form["payload_json"])
        names = {f"files[{each['id']}]": each["filename"] for each in body.get("attachments", [])}
        files = {names.get(key, part.filename): part.file.read() for key, part in form.items() if key != "payload_json"}
    else:
        require(request.content_type == "application/json", protocol.INVALID_BODY)
        body, files = await request.json(), {}
    content, allowed = body.get("content") or "", body.get("allowed_mentions") or {}
    require(all(len(file) <= FILE_LIMIT for file in files.values()), protocol.TOO_LARGE)
    require(content.strip() or files, protocol.EMPTY)
    require(len(content) <= 2000 and len(str(body.get("nonce", ""))) <= 25, protocol.INVALID_BODY)
    require(not any(allowed.get(kind) for kind in allowed.get("parse", [])), protocol.INVALID_BODY)
    return body, files


def _buttons(body):
    buttons = [button for row in body["components"] for button in row["components"]]
    require(
        all(row["type"] == 1 and 1 <= len(row["components"]) <= 5 for row in body["components"]), protocol.INVALID_BODY
    )
    require(all(len(each["custom_id"]) <= 100 and len(each["label"]) <= 80 for each in buttons), protocol.INVALID_BODY)
    return {button["label"]: button["custom_id"] for button in buttons}


class Writing:
    def __init__(self, world):
        self.interactions = {}
        self.closed_to_direct = set()
        self.written = {}
        """Kith's messages by id, those for one person included."""
        self._world = world
        self._server = world.server
        self._nonces = {}
        self._shown = {}

    async def post(self, request):
        server, channel = self._server, self._channel(request)
        body, files = await _read(request)
        self._require_writable(channel, files)
        nonce = (channel.id, body.get("nonce"))
        if body.get("enforce_nonce") and nonce in self._nonces:
            return self._nonces[nonce]
        message = server.new_message(channel, server.kith, "", **self._reference(channel, body))
        if body.get("nonce"):
            self._nonces[nonce] = message
        if channel.archived_at:
            await self._world.archive(channel.id, archived=False)
        return await self._show(channel, message, body, files)

    def _require_writable(self, channel, files):
        needed = (model.SEND_IN_THREADS if channel.parent else model.SEND) | (model.ATTACH if files else 0)
        require(channel.type != model.FORUM, protocol.NOT_A_TEXT_CHANNEL)
        require(self._may(channel, needed), protocol.NO_PERMISSION)
        require(channel.type != model.DIRECT or not channel.members & self.closed_to_direct, protocol.DIRECT_CLOSED)

    def _reference(self, channel, body):
        if not (reference := body.get("message_reference")):
            return {}
        require(self._may(channel, model.HISTORY), protocol.REPLY_NEEDS_HISTORY)
        require(str(reference["message_id"]).isdigit(), protocol.INVALID_BODY)
        if target := channel.messages.get(str(reference["message_id"])):
            return self._world.reply_fields(channel, target["id"])
        require(reference.get("fail_if_not_exists") is False, protocol.INVALID_BODY)
        return {}

    async def edit(self, request):
        channel, message = self._own_message(request)
        require(not channel.archived_at, protocol.ARCHIVED)
        return await self._show(channel, message, *await _read(request))

    async def delete(self, request):
        await self._remove(*self._own_message(request))

    async def react(self, request):
        channel, emoji = self._channel(request), request.match_info["emoji"]
        message = require(channel.messages.get(request.match_info["message"]), protocol.UNKNOWN_MESSAGE)
        require(self._may(channel, model.ADD_REACTIONS | model.HISTORY), protocol.NO_PERMISSION)
        require(not emoji.isascii(), protocol.UNKNOWN_EMOJI)
        self._world.reactions.append((message["id"], emoji))
        await self._world.emit_reaction(channel, self._server.kith, message["id"], emoji, added=True)

    async def typing(self, request):
        channel = self._channel(request)
        require(self._may(channel, model.SEND_IN_THREADS if channel.parent else model.SEND), protocol.NO_PERMISSION)
        self._world.working.append(_room_and_thread(channel)[0])

    async def defer(self, request):
        interaction = require(self.interactions.get(request.match_info["token"]), protocol.UNKNOWN_INTERACTION)
        body = await request.json()
        require(interaction.original is None, protocol.ALREADY_ACKNOWLEDGED)
        in_time = not interaction.expired and time.monotonic() - interaction.sent < FIRST_RESPONSE_SECONDS
        require(in_time and interaction.id == request.match_info["interaction"], protocol.UNKNOWN_INTERACTION)
        require(body["type"] in (4, 5) or (body["type"] == 7 and interaction.pressed), protocol.INVALID_BODY)
        data = body.get("data", {})
        if body["type"] == 7:
            interaction.original = interaction.pressed["id"]
            interaction.messages[interaction.original] = interaction.pressed
            self._shown[interaction.original].buttons = _buttons(data)
            return
        message = self._new_answer(interaction, data.get("flags", 0) | model.LOADING)
        interaction.original = message["id"]
        if body["type"] == 4:
            await self._show(interaction.channel, message, data, {}, interaction.user)

    async def follow_up(self, request):
        interaction = self._interaction(request)
        body, files = await _read(request)
        # While "thinking…" shows, a follow-up takes its place, and is public if that was, whatever its flags say.
        if interaction.thinking:
            message = interaction.messages[interaction.original]
        else:
            message = self._new_answer(interaction, body.get("flags", 0))
        return await self._show(interaction.channel, message, body, files, interaction.user)

    async def get_answer(self, request):
        return self._answer(request)[1]

    async def edit_answer(self, request):
        interaction, message = self._answer(request)
        return await self._show(interaction.channel, message, *await _read(request), interaction.user)

    async def delete_answer(self, request):
        interaction, message = self._answer(request)
        del interaction.messages[message["id"]]
        await self._remove(interaction.channel, message)

    def _new_answer(self, interaction, flags):
        kith = self._server.kith
        message = self._server.new_message(
            interaction.channel, kith, "", type=20, flags=flags, webhook_id=kith, application_id=kith
        )
        interaction.messages[message["id"]] = message
        return message

    def _interaction(self, request):
        interaction = self.interactions.get(request.match_info["token"])
        require(interaction and interaction.original, protocol.UNKNOWN_WEBHOOK)
        require(request.match_info["application"] == self._server.kith, protocol.UNKNOWN_WEBHOOK)
        require(not interaction.expired, protocol.INVALID_WEBHOOK_TOKEN)
        return interaction

    def _answer(self, request):
        interaction = self._interaction(request)
        message_id = request.match_info["message"].replace("@original", interaction.original)
        return interaction, require(interaction.messages.get(message_id), protocol.UNKNOWN_MESSAGE)

    def _channel(self, request):
        return self._world.api.channel(request)

    def _may(self, channel, needed):
        return self._server.permissions(channel, self._server.kith) & needed == needed

    def _own_message(self, request):
        channel = self._channel(request)
        message = require(channel.messages.get(request.match_info["message"]), protocol.UNKNOWN_MESSAGE)
        require(message["author"]["id"] == self._server.kith, protocol.NOT_THE_AUTHOR)
        return channel, message

    async def _show(self, channel, message, body, files, asker=None):
        server, content = self._server, (body.get("content") or "").strip()
        ephemeral = message["flags"] & model.EPHEMERAL
        message.update(content=content, flags=ephemeral | body.get("flags", message["flags"]) & model.SUPPRESS_EMBEDS)
        target = message.get("referenced_message")
        if shown := self._shown.get(message["id"]):
            shown.edits += 1
            message["edited_timestamp"] = server.clock().isoformat()
        else:
            shown = self._shown[message["id"]] = Shown(message["id"], *_room_and_thread(channel), "", "")
            shown.reply_to, shown.only_for = target and target["id"], asker if ephemeral else None
            self._world.shown.append(shown)
        seen = Rendering(content, {user: server.name_of(user) for user in server.users})
        shown.text, shown.markup, shown.bold, shown.links = seen.text, content, seen.bold, seen.links
        shown.previews = seen.previewable and not message["flags"] & model.SUPPRESS_EMBEDS
        notified = pinged(content, body.get("allowed_mentions"), target and target["author"]["id"])
        shown.pinged = list(dict.fromkeys(shown.pinged + notified))
        shown.files |= files
        shown.buttons = _buttons(body) if "components" in body else shown.buttons
        self.written[message["id"]] = message
        if not ephemeral:
            channel.messages[message["id"]] = message
            await self._world.emit_message("MESSAGE_UPDATE" if shown.edits else "MESSAGE_CREATE", channel, message)
        return message

    async def _remove(self, channel, message):
        if shown := self._shown.get(message["id"]):
            shown.deleted = True
        if channel.messages.pop(message["id"], None):
            await self._world.emit_in(channel, "MESSAGE_DELETE", {"id": message["id"]})


def _room_and_thread(channel):
    return (channel.parent.id, channel.id) if channel.type == model.PUBLIC_THREAD else (channel.id, None)
