"""What people do on Discord. All rooms are in one server."""

import asyncio
import re
from contextlib import AsyncExitStack
from datetime import timedelta
from urllib.parse import quote

from adapters.discord.platform import DiscordPlatform
from kg.clock import system_clock
from tests.standins.discord import model
from tests.standins.discord.api import PREFIX, Api
from tests.standins.discord.gateway import CONTENT, MEMBERS, Gateway
from tests.standins.discord.writing import Interaction, Writing
from tests.standins.limits import Limits
from tests.standins.server import serve
from tests.standins.world import Room, User

TOKEN = "MTAwMDAwMQ.FAKE-canary.discord"


class DiscordStandIn:
    platform = "discord"

    def __init__(self, clock=system_clock, *, port=0, content_intent=True, members_intent=True):
        self.env = {"DISCORD_BOT_TOKEN": TOKEN}
        self.shown, self.reactions, self.working, self.acknowledged = [], [], [], set()
        self.server, self.limits = model.Server(clock), Limits()
        self.gateway = Gateway(self.server, TOKEN, CONTENT * content_intent | MEMBERS * members_intent)
        self.writing = Writing(self)
        self.api = Api(self, TOKEN)
        self._port = port
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        self._base = await self._stack.enter_async_context(serve(self.api.application(), self._port))
        self.config = {"api_url": self._base + PREFIX, "gateway_url": self._base.replace("http", "ws") + "/gateway"}
        return self

    async def __aexit__(self, *error):
        await self._stack.aclose()

    def platform_for(self, commands, clock):
        return DiscordPlatform(self.env["DISCORD_BOT_TOKEN"], **self.config, commands=commands, clock=clock)

    async def connected(self):
        await asyncio.wait_for(self.gateway.listening.wait(), 60)

    # People and rooms

    async def user(self, name, *, admin=False, guest=False, bot=False, accepts_direct=True):
        """Discord has no guests. A user joins the server with their first group, and an admin at once."""
        user = User(self.server.add_user(name, bot), name)
        if admin:
            await self.role("Moderators", [user], model.MANAGE_GUILD)
        if not accepts_direct:
            self.writing.closed_to_direct.add(user.id)
        return user

    async def group(self, name, members, *, private=False, topics=False, kind=model.TEXT, nsfw=False):
        server = self.server
        for member in members:
            await self._enter(member.id)
        channel = server.add_channel(kind, name, nsfw=nsfw)
        if private:
            readers = (server.kith, *(member.id for member in members))
            channel.overwrites = {server.id: (0, model.VIEW)} | dict.fromkeys(readers, (model.VIEW, 0))
        await self._emit("CHANNEL_CREATE", server.channel_json(channel))
        return Room(channel.id, name)

    async def direct(self, user):
        return Room(self.direct_channel(user.id).id, user.name, direct=True)

    def direct_channel(self, user):
        pair = {user, self.server.kith}
        known = (each for each in self.server.channels.values() if each.type == model.DIRECT and each.members == pair)
        return next(known, None) or self.server.add_channel(model.DIRECT, members=pair)

    async def thread(self, room, user, *, name="Thread", root=None):
        """A thread that is started from a message has that message's id."""
        thread = self.server.add_channel(model.PUBLIC_THREAD, name, root, parent=self._channel(room.id))
        await self._emit_thread(thread, "THREAD_CREATE", newly_created=True)
        return thread.id

    async def private_thread(self, room, members, name="Private"):
        inside = {self.server.kith, *(member.id for member in members)}
        thread = self.server.add_channel(model.PRIVATE_THREAD, name, parent=self._channel(room.id), members=inside)
        await self._emit_thread(thread, "THREAD_CREATE", newly_created=True)
        return Room(thread.id, name)

    async def archive(self, thread_id, *, archived=True, time=None):
        thread = self._channel(thread_id)
        thread.archived_at = (time or self.server.clock()) if archived else None
        await self._emit_thread(thread, "THREAD_UPDATE")

    async def delete_channel(self, channel_id):
        channel = self.server.channels.pop(channel_id)
        await self._emit("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", self.server.channel_json(channel))

    # Rights

    async def role(self, name, members, permissions=0):
        role = self.server.add_role(name, permissions)
        await self._emit("GUILD_ROLE_CREATE", {"guild_id": self.server.id, "role": self.server.roles[role]})
        for member in members:
            await self._enter(member.id)
            await self.set_roles(member, self.server.members[member.id] | {role})
        return role

    async def set_roles(self, user, roles):
        self.server.members[user.id] = set(roles)
        await self._emit(
            "GUILD_MEMBER_UPDATE", self.server.member_json(user.id) | {"guild_id": self.server.id}, MEMBERS
        )

    async def set_permissions(self, role, permissions):
        """The id of @everyone is the server's."""
        self.server.roles[role]["permissions"] = str(permissions)
        await self._emit("GUILD_ROLE_UPDATE", {"guild_id": self.server.id, "role": self.server.roles[role]})

    async def overwrite(self, room, target, *, allow=0, deny=0):
        channel = self._channel(room.id)
        channel.overwrites[target] = allow, deny
        await self._emit("CHANNEL_UPDATE", self.server.channel_json(channel))

    async def join(self, room, user):
        channel = self._channel(room.id)
        await self._enter(user.id)
        if channel.type == model.PRIVATE_THREAD:
            channel.members.add(user.id)
            added = {
                "id": channel.id,
                "user_id": user.id,
                "join_timestamp": self.server.clock().isoformat(),
                "flags": 0,
            }
            update = {"id": channel.id, "guild_id": self.server.id, "member_count": len(channel.members)}
            await self._emit("THREAD_MEMBERS_UPDATE", update | {"added_members": [added]}, MEMBERS)
        elif not self.server.permissions(channel, user.id):
            await self.overwrite(room, user.id, allow=model.VIEW)

    async def leave(self, room, user):
        channel = self._channel(room.id)
        if channel.type == model.PRIVATE_THREAD:
            await self._leave_thread(channel, user.id)
        elif user.id in channel.overwrites:
            await self.overwrite(room, user.id)
        else:
            del self.server.members[user.id]
            left = {"guild_id": self.server.id, "user": self.server.users[user.id]}
            await self._emit("GUILD_MEMBER_REMOVE", left, MEMBERS)

    async def remove_kith(self, room):
        channel = self._channel(room.id)
        if channel.type == model.DIRECT:
            self.writing.closed_to_direct |= channel.members - {self.server.kith}
        elif channel.type == model.PRIVATE_THREAD:
            await self._leave_thread(channel, self.server.kith)
        else:
            await self.overwrite(room, self.server.kith, deny=model.VIEW)

    async def kick_kith(self):
        await self._emit("GUILD_DELETE", {"id": self.server.id})
        del self.server.members[self.server.kith]

    async def _enter(self, user):
        if user not in self.server.members:
            self.server.members[user] = set()
            await self._emit("GUILD_MEMBER_ADD", self.server.member_json(user) | {"guild_id": self.server.id}, MEMBERS)

    async def _leave_thread(self, thread, user):
        thread.members.remove(user)
        update = {"id": thread.id, "guild_id": self.server.id, "member_count": len(thread.members)}
        intent = 0 if user == self.server.kith else MEMBERS
        await self._emit("THREAD_MEMBERS_UPDATE", update | {"removed_member_ids": [user]}, intent)

    # Messages

    async def say(self, room, user, text, *, mention=False, thread=None, reply_to=None, file=None, time=None, **fields):
        """`fields` go into the message as they are, such as `embeds` or `type`."""
        server, channel = self.server, self._channel(thread or room.id)
        content = f"<@{server.kith}> {text}".strip() if mention else text
        message = server.new_message(channel, user.id, content, time, **fields)
        message["mentions"] = self._mentioned(content)
        if reply_to:
            message |= self.reply_fields(channel, reply_to)
            if target := message["referenced_message"]:
                message["mentions"].append(target["author"])
        if file:
            message["attachments"] = [self._upload(*file)]
            message["flags"] |= model.VOICE_MESSAGE if file[1] == "audio/ogg" else 0
        if channel.archived_at:
            await self.archive(channel.id, archived=False)
        channel.messages[message["id"]] = message
        await self.emit_message("MESSAGE_CREATE", channel, message)
        return message["id"]

    async def webhook(self, room, name, text="", **fields):
        hook = User(self.server.add_user(name, bot=True), name)
        return await self.say(room, hook, text, webhook_id=hook.id, **fields)

    async def forward(self, room, user, source, message_id):
        channel, original = self._find(source, message_id)
        kept = {key: value for key, value in original.items() if key not in ("id", "channel_id", "author")}
        reference = {"type": 1, "message_id": message_id} | self.server.where(channel)
        return await self.say(room, user, "", message_reference=reference, message_snapshots=[{"message": kept}])

    async def command(self, room, user, name, arguments="", *, thread=None, file=None, expired=False):
        """Nobody can use a command that is not in the menu, and one that finds no bot listening is lost."""
        server, channel = self.server, self._channel(thread or room.id)
        offered = self.api.commands[name]
        assert int(channel.type == model.DIRECT) in offered["contexts"], f"/{name} is not offered here"
        names = {option["type"]: option["name"] for option in offered["options"]}
        options = [{"type": 3, "name": names[3], "value": arguments}] if arguments else []
        resolved = {"users": {each["id"]: each for each in self._mentioned(arguments)}}
        if file:
            attachment = self._upload(*file)
            options.append({"type": 11, "name": names[11], "value": attachment["id"]})
            resolved["attachments"] = {attachment["id"]: attachment}
        data = {"id": server.id, "type": 1, "name": name, "options": options, "resolved": resolved}
        await self._interact(channel, user, {"type": 2, "data": data}, expired=expired)

    async def press(self, shown, user, label):
        message, data = self.writing.written[shown.id], {"component_type": 2, "custom_id": shown.buttons[label]}
        channel = self._channel(shown.thread or shown.room)
        await self._interact(channel, user, {"type": 3, "data": data, "message": message}, pressed=message)

    async def _interact(self, channel, user, content, **more):
        server, number = self.server, self.server.new_id()
        interaction = Interaction(number, f"aW50ZXJhY3Rpb24-FAKE-canary-{number}", channel, user.id, **more)
        self.writing.interactions[interaction.token] = interaction
        direct = channel.type == model.DIRECT
        who = {"user": server.users[user.id]} if direct else {"member": server.member_json(user.id)}
        event = {
            "id": interaction.id,
            "application_id": server.kith,
            "token": interaction.token,
            "version": 1,
            "attachment_size_limit": 10 * 1024 * 1024,
            "channel": server.channel_json(channel),
        }
        await self.gateway.emit("INTERACTION_CREATE", event | content | who | server.where(channel))

    @property
    def interactions(self):
        return list(self.writing.interactions.values())

    async def edit(self, room, message_id, text):
        channel, message = self._find(room, message_id)
        # Two edits never share a moment, even under a clock that stands still.
        time = self.server.clock() + timedelta(microseconds=int(self.server.new_id()) & 0xFFFF)
        message.update(content=text, mentions=self._mentioned(text), edited_timestamp=time.isoformat())
        await self.emit_message("MESSAGE_UPDATE", channel, message)

    async def unfurl(self, room, message_id):
        channel, message = self._find(room, message_id)
        message["embeds"] = [{"type": "article", "title": "A preview"}]
        await self.emit_message("MESSAGE_UPDATE", channel, message)

    async def delete(self, room, message_id):
        channel, _ = self._find(room, message_id)
        del channel.messages[message_id]
        await self.emit_in(channel, "MESSAGE_DELETE", {"id": message_id})

    async def purge(self, room, message_ids):
        channel = self._channel(room.id)
        for message_id in message_ids:
            del channel.messages[message_id]
        await self.emit_in(channel, "MESSAGE_DELETE_BULK", {"ids": message_ids})

    async def react(self, room, user, message_id, emoji, *, added=True):
        await self.emit_reaction(self._find(room, message_id)[0], user.id, message_id, emoji, added)

    # Faults

    def fail(self, status, *, times=1, retry_after=None):
        self.api.failures.extend([(status, retry_after)] * times)

    def stall(self, seconds, *, times=1):
        self.api.stalls.extend([seconds] * times)

    async def drop(self, code=4000):
        await self.gateway.close(code)

    async def repeat_last(self):
        await self.gateway.emit(*self.gateway.last)

    # What the bot's own calls share with people's actions

    def reply_fields(self, channel, message_id):
        reference = {"type": 0, "message_id": message_id} | self.server.where(channel)
        target = channel.messages.get(message_id)
        target = target and {key: value for key, value in target.items() if key != "referenced_message"}
        return {"type": 19, "message_reference": reference, "referenced_message": target}

    async def emit_message(self, name, channel, message):
        """Only the gateway adds the members behind the users."""

        def member(user):
            is_member = channel.type != model.DIRECT and user["id"] in self.server.members
            return {"member": self.server.member_json(user["id"])} if is_member else {}

        mentions = [user | member(user) for user in message["mentions"]]
        await self.emit_in(channel, name, message | member(message["author"]) | {"mentions": mentions})

    async def emit_reaction(self, channel, user, message_id, emoji, added):
        event = {"user_id": user, "message_id": message_id, "emoji": {"id": None, "name": emoji}, "type": 0}
        if added and channel.type != model.DIRECT:
            event["member"] = self.server.member_json(user)
        await self.emit_in(channel, f"MESSAGE_REACTION_{'ADD' if added else 'REMOVE'}", event | {"burst": False})

    async def emit_in(self, channel, name, data):
        if self.server.permissions(channel, self.server.kith):
            await self.gateway.emit(name, data | self.server.where(channel))

    async def _emit_thread(self, thread, name, **more):
        await self.emit_in(thread, name, self.server.channel_json(thread) | more)

    async def _emit(self, name, data, intent=None):
        if self.server.kith in self.server.members:
            await self.gateway.emit(name, data, intent)

    def _channel(self, channel_id):
        return self.server.channels[channel_id]

    def _find(self, room, message_id):
        inside = (
            each for each in self.server.channels.values() if room.id in (each.id, each.parent and each.parent.id)
        )
        return next((channel, channel.messages[message_id]) for channel in inside if message_id in channel.messages)

    def _mentioned(self, content):
        return [self.server.users[user] for user in re.findall(r"<@!?(\d+)>", content) if user in self.server.users]

    def _upload(self, name, media_type, content):
        number = self.server.new_id()
        self.api.files[number] = content
        url = f"{self._base}/attachments/{number}/{quote(name)}?ex=0&is=0&hm={self.api.signature}"
        attachment = {"id": number, "filename": name, "size": len(content), "url": url, "proxy_url": url}
        voice = {"duration_secs": 1.5, "waveform": "AAAA"} if media_type == "audio/ogg" else {}
        charset = "; charset=utf-8" if media_type.startswith("text/") else ""
        return attachment | voice | {"content_type": media_type + charset}
