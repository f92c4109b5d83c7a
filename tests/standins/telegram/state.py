"""What Telegram knows: people, chats, messages, files and the bot's queue of updates."""

import asyncio
import time
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

BOT = {"id": 1000001, "is_bot": True, "first_name": "Kith", "username": "kith_bot"}
TOKEN = f"{BOT['id']}:FAKE-canary"
ONLY_ON_REQUEST = {"chat_member", "message_reaction"}


def now():
    return int(time.time())


@dataclass
class Chat:
    wire: dict
    statuses: dict[int, str] = field(default_factory=dict)
    messages: dict[int, dict] = field(default_factory=dict)
    reactions: dict[tuple[int, int], list[str]] = field(default_factory=dict)
    numbers: count = field(default_factory=lambda: count(1))
    history_visible: bool = False
    moved_to: int | None = None

    @property
    def id(self):
        return self.wire["id"]

    @property
    def kith_status(self):
        return self.statuses.get(BOT["id"], "left")

    def add(self, sender, **content):
        message = {"message_id": next(self.numbers), "date": now(), "chat": self.wire, "from": sender, **content}
        self.messages[message["message_id"]] = message
        return message

    def id_of(self, number):
        """As Kith's adapter reports it."""
        return f"g{number}" if self.wire["type"] == "group" else str(number)

    def find(self, message_id):
        return self.messages[int(message_id.removeprefix("g"))]


def member(user, status):
    """With the fields that Telegram always sends for that status. `restricted_gone` is a restricted non-member."""
    wire = {"user": user, "status": status.removesuffix("_gone")}
    if status == "administrator":
        rights = (
            "be_edited manage_chat delete_messages manage_video_chats restrict_members promote_members change_info "
            "invite_users post_stories edit_stories delete_stories"
        )
        wire |= {"is_anonymous": False} | {f"can_{right}": False for right in rights.split()}
    elif status.startswith("restricted"):
        rights = (
            "change_info invite_users pin_messages send_messages send_polls send_other_messages add_web_page_previews "
            "manage_topics send_audios send_documents send_photos send_videos send_video_notes send_voice_notes "
            "edit_tag react_to_messages"
        )
        wire |= {"is_member": status == "restricted", "until_date": 0}
        wire |= {f"can_{right}": False for right in rights.split()}
    elif status == "kicked":
        wire["until_date"] = 0
    return wire


class Updates:
    """An update stays until a poll names a higher offset."""

    def __init__(self):
        self.pending = []
        self.last = None
        self.ids = count(700_000)
        self.allowed = None
        self.poll = None
        """The waiting long poll's future, which is given the reason to wake."""

    def push(self, kind, content):
        if kind in self.allowed if self.allowed else kind not in ONLY_ON_REQUEST:
            self.last = {"update_id": next(self.ids), kind: deepcopy(content)}
            self.pending.append(self.last)
            self.wake("news")

    def repeat_last(self):
        if self.last not in self.pending:
            self.push(*next((kind, content) for kind, content in self.last.items() if kind != "update_id"))

    def confirm(self, offset):
        confirmed = [update for update in self.pending if update["update_id"] < offset]
        self.pending = [update for update in self.pending if update["update_id"] >= offset]
        return confirmed

    @property
    def listening(self):
        return self.poll is not None and not self.poll.done()

    def wake(self, reason):
        if self.listening:
            self.poll.set_result(reason)

    async def wait(self, seconds):
        self.poll = poll = asyncio.get_running_loop().create_future()
        try:
            return await asyncio.wait_for(poll, seconds)
        except TimeoutError:
            return "quiet"
