"""What people do on Telegram."""

import asyncio
import re
from datetime import UTC, datetime
from functools import partial
from itertools import count

from adapters.telegram.platform import TelegramPlatform
from tests.standins.server import serve
from tests.standins.telegram.api import BotApi, Refusal
from tests.standins.telegram.markup import covered, parse_html, with_found_entities
from tests.standins.telegram.state import BOT, TOKEN, Chat, member, now
from tests.standins.world import Room, User
from tests.waiting import eventually

SUPERGROUP_BASE = -(10**12)
ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
AS_CHANNEL = {"id": 136817688, "is_bot": True, "first_name": "Channel", "username": "Channel_Bot"}


class TelegramStandIn(BotApi):
    """Ana's username is `ana_user`. Kith is an admin of each supergroup unless `kith_admin` says otherwise.

    Someone who `accepts_direct` has opened the bot before, which is what lets a bot write first.
    """

    platform = "telegram"

    def __init__(self, port=0):
        super().__init__()
        self.env = {"TELEGRAM_BOT_TOKEN": TOKEN}
        self.config = {}
        self._server = serve(self.app, port)
        self._ids = count(5_000_001)
        self._admins = set()
        self.clock = partial(datetime.now, UTC)
        """Dates what people do, which decides what a newcomer may hear."""

    def now(self):
        return int(self.clock().timestamp())

    async def __aenter__(self):
        self.config["api_url"] = await self._server.__aenter__()
        return self

    async def __aexit__(self, *failure):
        self.updates.wake("drop")
        await self._server.__aexit__(*failure)

    def platform_for(self, commands, clock):
        return TelegramPlatform(TOKEN, self.config["api_url"], commands, clock)

    async def connected(self):
        await eventually(lambda: self.updates.listening)

    async def user(self, name, *, admin=False, guest=False, bot=False, accepts_direct=True):
        number = next(self._ids)
        handle = re.sub(r"\W", "", name.lower(), flags=re.ASCII) + ("_bot" if bot else "_user")
        self.users[number] = {"id": number, "is_bot": bot, "first_name": name, "username": handle}
        if admin:
            self._admins.add(number)
        if accepts_direct and not bot:
            self._open_direct(number)
        return User(str(number), name)

    async def group(self, name, members, *, private=False, topics=False, basic=False, username=None, kith_admin=True):
        """Newcomers see the history of a group that is neither `private` nor `basic`."""
        wire = {"id": -next(self._ids), "type": "group", "title": name}
        if not basic:
            wire |= {"id": SUPERGROUP_BASE + wire["id"], "type": "supergroup", "is_forum": topics, "username": username}
        chat = Chat({key: value for key, value in wire.items() if value}, history_visible=not (private or basic))
        self.chats[chat.id] = chat
        chat.statuses = {int(user.id): self._status_of(user) for user in members}
        self._set_status(chat, BOT["id"], "administrator" if kith_admin else "member")
        return Room(str(chat.id), name)

    async def direct(self, user):
        self._open_direct(int(user.id))
        return Room(user.id, user.name, direct=True)

    async def thread(self, room, user):
        chat = self.chats[int(room.id)]
        assert chat.wire.get("is_forum"), "only a group with topics has threads"
        opening = chat.add(self.users[int(user.id)], forum_topic_created={"name": "Topic", "icon_color": 7322096})
        opening |= {"message_thread_id": opening["message_id"], "is_topic_message": True}
        self.updates.push("message", opening)
        return str(opening["message_id"])

    async def say(
        self, room, user, text, *, mention=False, thread=None, reply_to=None, file=None, time=None, html=False, **fields
    ):
        """With `html`, the text is styled as in Telegram's HTML. `fields` go into the message as they are."""
        chat = self.chats[int(room.id)]
        text = f"@{BOT['username']} {text}" if mention else text
        content = self._written(text, caption=bool(file), html=html) | self._placed(chat, thread, reply_to)
        if file:
            content |= self._attached(*file)
        content["date"] = int(time.timestamp()) if time else self.now()
        message = chat.add(self.users[int(user.id)], **content | fields)
        self._deliver(chat, "message", message)
        return chat.id_of(message["message_id"])

    async def say_as(self, room, user, text, *, channel=None):
        """As an anonymous admin, or as the channel of that name."""
        if channel is None:
            return await self.say(
                room, user, text, sender_chat=self.chats[int(room.id)].wire, **{"from": ANONYMOUS_ADMIN}
            )
        sender = {"id": SUPERGROUP_BASE - next(self._ids), "type": "channel", "title": channel}
        return await self.say(room, user, text, sender_chat=sender, **{"from": AS_CHANNEL})

    async def command(self, room, user, name, arguments=""):
        """As the menu sends it: in a group, with the bot's name."""
        await self.say(room, user, f"/{name}{'' if room.direct else '@' + BOT['username']} {arguments}".strip())

    async def press(self, shown, user, label):
        self.presses[number := str(next(self._ids) * 10**12)] = None
        press = {"id": number, "from": self.users[int(user.id)], "chat_instance": "1", "data": shown.buttons[label]}
        self.updates.push("callback_query", press | {"message": self.chats[int(shown.room)].find(shown.id)})

    async def edit(self, room, message_id, text):
        chat = self.chats[int(room.id)]
        message = chat.find(message_id)
        message |= self._written(text, caption="text" not in message) | {"edit_date": now()}
        self._deliver(chat, "edited_message", message)

    async def delete(self, room, message_id):
        """Bots are not told."""
        chat = self.chats[int(room.id)]
        del chat.messages[chat.find(message_id)["message_id"]]

    async def react(self, room, user, message_id, emoji, *, added=True):
        """A new reaction takes the place of the person's last."""
        chat = self.chats[int(room.id)]
        number = chat.find(message_id)["message_id"]
        old = chat.reactions.get((number, int(user.id)), [])
        new = chat.reactions[number, int(user.id)] = [{"type": "emoji", "emoji": emoji}] if added else []
        if room.direct or chat.kith_status == "administrator":
            change = {"chat": chat.wire, "message_id": number, "user": self.users[int(user.id)], "date": now()}
            self.updates.push("message_reaction", change | {"old_reaction": old, "new_reaction": new})

    async def join(self, room, user):
        chat, person = self.chats[int(room.id)], self.users[int(user.id)]
        self._set_status(chat, person["id"], self._status_of(user))
        self._deliver(chat, "message", chat.add(person, new_chat_members=[person], date=self.now()), service=True)

    async def leave(self, room, user):
        chat, person = self.chats[int(room.id)], self.users[int(user.id)]
        self._set_status(chat, person["id"], "left")
        self._deliver(chat, "message", chat.add(person, left_chat_member=person, date=self.now()), service=True)

    async def set_status(self, room, user, status):
        """One of Telegram's statuses, or `restricted_gone`."""
        self._set_status(self.chats[int(room.id)], int(user.id), status)

    async def remove_kith(self, room):
        """In a direct chat, the person blocks the bot."""
        self._set_status(self.chats[int(room.id)], BOT["id"], "kicked")

    async def migrate(self, room, *, announced=True):
        """Makes a basic group a supergroup, which has a new id and counts its messages from 1."""
        old = self.chats[int(room.id)]
        assert old.wire["type"] == "group", "only a basic group can become a supergroup"
        new = Chat(old.wire | {"id": SUPERGROUP_BASE - next(self._ids), "type": "supergroup"}, dict(old.statuses))
        self.chats[new.id], old.moved_to = new, new.id
        arrival = new.add(ANONYMOUS_ADMIN, sender_chat=new.wire, migrate_from_chat_id=old.id)
        if announced:
            self.updates.push("message", arrival)
            self.updates.push("message", old.add(self.users[next(iter(old.statuses))], migrate_to_chat_id=new.id))
        return Room(str(new.id), room.name)

    def fail(self, status, *, times=1, retry_after=None):
        for _ in range(times):
            wait = {"retry_after": max(1, round(retry_after or 0))} if status == 429 else {}
            self.faults.append(Refusal(status, f"retry after {wait['retry_after']}" if wait else "", **wait))

    def stall(self, seconds, *, times=1):
        self.faults.extend([partial(asyncio.sleep, seconds)] * times)

    async def drop(self):
        await self.connected()
        self.updates.wake("drop")

    async def repeat_last(self):
        self.updates.repeat_last()

    def _status_of(self, user):
        return "administrator" if int(user.id) in self._admins else "member"

    def _open_direct(self, number):
        wire = {key: self.users[number][key] for key in ("id", "first_name", "username")} | {"type": "private"}
        self.chats.setdefault(number, Chat(wire, {BOT["id"]: "member"}))

    def _set_status(self, chat, number, status):
        user, old = self.users[number], chat.statuses.get(number, "left")
        chat.statuses[number] = status
        change = {"old_chat_member": member(user, old), "new_chat_member": member(user, status)}
        if user is BOT or chat.kith_status == "administrator":
            actor = self.users[next((other for other in chat.statuses if other != BOT["id"]), max(chat.id, BOT["id"]))]
            kind = "my_chat_member" if user is BOT else "chat_member"
            self.updates.push(kind, change | {"chat": chat.wire, "from": actor, "date": self.now()})

    def _written(self, text, *, caption, html=False):
        text, entities = parse_html(text) if html else (text, [])
        for entity in entities:
            if entity.get("url", "").startswith("tg://user?id="):
                entity |= {"type": "text_mention", "user": self.users[int(entity.pop("url").partition("=")[2])]}
        keys = ("caption", "caption_entities") if caption else ("text", "entities")
        return dict(zip(keys, (text, with_found_entities(text, entities)), strict=True)) if text else {}

    def _placed(self, chat, thread, reply_to):
        """A message in a topic answers its opening unless it answers another. A plain reply has a thread id too."""
        if not (thread or reply_to):
            return {}
        answered = chat.find(reply_to or thread)
        placed = {"reply_to_message": {key: value for key, value in answered.items() if key != "reply_to_message"}}
        if thread or answered.get("is_topic_message"):
            placed["is_topic_message"] = True
        if chat.wire["type"] == "supergroup":
            placed["message_thread_id"] = int(thread or answered.get("message_thread_id", answered["message_id"]))
        return placed

    def _attached(self, name, media_type, content):
        def stored(content):
            self.files[file_id := f"file{next(self._ids)}"] = content
            return {"file_id": file_id, "file_unique_id": file_id, "file_size": len(content)}

        if media_type == "audio/ogg":
            return {"voice": stored(content) | {"duration": 1, "mime_type": media_type}}
        if media_type == "image/jpeg" and len(content) <= 10 * 2**20:
            thumbnail = stored(content[:100]) | {"width": 90, "height": 60}
            return {"photo": [thumbnail, stored(content) | {"width": 1280, "height": 853}]}
        return {"document": stored(content) | {"file_name": name, "mime_type": media_type}}

    def _deliver(self, chat, kind, message, *, service=False):
        if chat.kith_status in ("left", "kicked"):
            return
        hidden = self.privacy_mode and chat.id < 0 and chat.kith_status != "administrator"
        if service or not hidden or self._is_for_the_bot(message):
            self.updates.push(kind, message)

    def _is_for_the_bot(self, message):
        commands = [
            covered(message["text"], entity)
            for entity in message.get("entities", [])
            if entity["type"] == "bot_command" and entity["offset"] == 0
        ]
        answers_it = message.get("reply_to_message", {}).get("from") == BOT
        return answers_it or any(command.partition("@")[2] in ("", BOT["username"]) for command in commands)
