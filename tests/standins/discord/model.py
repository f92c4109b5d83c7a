"""One Discord server and its direct chats, with permissions worked out as Discord's documentation lays down."""

import itertools
from dataclasses import dataclass, field
from datetime import UTC, datetime

ADMINISTRATOR, MANAGE_GUILD, ADD_REACTIONS, VIEW, SEND = 1 << 3, 1 << 5, 1 << 6, 1 << 10, 1 << 11
ATTACH, HISTORY, CONNECT, MANAGE_THREADS, SEND_IN_THREADS = 1 << 15, 1 << 16, 1 << 20, 1 << 34, 1 << 38
USUAL = VIEW | SEND | HISTORY | ADD_REACTIONS | ATTACH | CONNECT | SEND_IN_THREADS
EVERYTHING = (1 << 53) - 1

TEXT, DIRECT, VOICE, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 1, 2, 11, 12, 15
SUPPRESS_EMBEDS, EPHEMERAL, LOADING, VOICE_MESSAGE = 1 << 2, 1 << 6, 1 << 7, 1 << 13
EPOCH_MS = 1_420_070_400_000


def time_of(snowflake):
    return datetime.fromtimestamp(((int(snowflake) >> 22) + EPOCH_MS) / 1000, UTC)


@dataclass
class Channel:
    id: str
    type: int
    name: str = ""
    parent: "Channel | None" = None
    overwrites: dict = field(default_factory=dict)
    """Allowed and denied bits, by the id of a role or member."""
    members: set = field(default_factory=set)
    """Of a private thread or a direct chat."""
    messages: dict = field(default_factory=dict)
    archived_at: datetime | None = None
    nsfw: bool = False


class Server:
    def __init__(self, clock):
        self.clock = clock
        self._serial = itertools.count(1)
        self.id = self.new_id()
        self.users = {}
        self.members = {}
        """Each member's role ids."""
        self.nicknames = {}
        self.roles = {}
        self.channels = {}
        self.add_role("@everyone", USUAL, self.id)
        self.owner = self.add_user("Founder")
        self.kith = self.add_user("Kith", bot=True)
        self.kith_role = self.add_role("Kith", 0, managed=True, tags={"bot_id": self.kith})
        self.members |= {self.owner: set(), self.kith: {self.kith_role}}

    def new_id(self, time=None):
        milliseconds = round((time or self.clock()).timestamp() * 1000)
        return str((milliseconds - EPOCH_MS) << 22 | next(self._serial))

    def add_user(self, name, bot=False):
        user = self.new_id()
        self.users[user] = {
            "id": user,
            "username": name if bot else name.lower(),
            "global_name": None if bot else name,
            "discriminator": "0",
            "avatar": None,
            "bot": bot,
        }
        return user

    def name_of(self, user):
        return self.nicknames.get(user) or self.users[user]["global_name"] or self.users[user]["username"]

    def add_role(self, name, permissions, role=None, **more):
        role = role or self.new_id()
        self.roles[role] = {"id": role, "name": name, "permissions": str(permissions), **more}
        return role

    def add_channel(self, kind, name="", channel_id=None, **more):
        channel = Channel(channel_id or self.new_id(), kind, name, **more)
        self.channels[channel.id] = channel
        return channel

    def permissions(self, channel, user):
        if channel.type == DIRECT:
            return USUAL if user in channel.members else 0
        if user not in self.members:
            return 0
        held = 0
        for role in (self.id, *self.members[user]):
            held |= int(self.roles[role]["permissions"])
        if user == self.owner or held & ADMINISTRATOR:
            return EVERYTHING
        overwrites = (channel.parent or channel).overwrites
        for layer in ([self.id], self.members[user], [user]):
            rules = [overwrites[target] for target in layer if target in overwrites]
            for _, deny in rules:
                held &= ~deny
            for allow, _ in rules:
                held |= allow
        shut_out = channel.type == PRIVATE_THREAD and user not in channel.members and not held & MANAGE_THREADS
        return held if held & VIEW and not shut_out else 0

    def where(self, channel):
        return {"channel_id": channel.id} | ({} if channel.type == DIRECT else {"guild_id": self.id})

    def member_json(self, user):
        return {
            "user": self.users[user],
            "nick": self.nicknames.get(user),
            "roles": sorted(self.members[user]),
            "joined_at": time_of(user).isoformat(),
            "flags": 0,
        }

    def channel_json(self, channel):
        common = {
            "id": channel.id,
            "type": channel.type,
            "last_message_id": max(channel.messages, key=int, default=None),
        }
        if channel.type == DIRECT:
            return common | {"recipients": [self.users[user] for user in channel.members - {self.kith}]}
        common |= {"guild_id": self.id, "name": channel.name}
        if channel.parent:
            metadata = {
                "archived": channel.archived_at is not None,
                "archive_timestamp": (channel.archived_at or time_of(channel.id)).isoformat(),
                "auto_archive_duration": 1440,
            }
            counts = {"message_count": len(channel.messages), "member_count": len(channel.members)}
            return (
                common | counts | {"parent_id": channel.parent.id, "owner_id": self.owner, "thread_metadata": metadata}
            )
        overwrites = [
            {"id": target, "type": int(target in self.users), "allow": str(allow), "deny": str(deny)}
            for target, (allow, deny) in channel.overwrites.items()
        ]
        voice = {"bitrate": 64000, "user_limit": 0} if channel.type == VOICE else {}
        return common | voice | {"position": 0, "nsfw": channel.nsfw, "permission_overwrites": overwrites}

    def guild_json(self):
        """Without the presence intent, the only member that Discord lists is the bot."""
        channels = [channel for channel in self.channels.values() if channel.type != DIRECT]
        threads = [each for each in channels if each.parent and not each.archived_at]
        return {
            "id": self.id,
            "name": "Acme",
            "owner_id": self.owner,
            "member_count": len(self.members),
            "roles": list(self.roles.values()),
            "members": [self.member_json(self.kith)],
            "channels": [self.channel_json(channel) for channel in channels if not channel.parent],
            "threads": [self.channel_json(thread) for thread in threads if self.permissions(thread, self.kith)],
        }

    def new_message(self, channel, author, content, time=None, **more):
        message_id = more.get("id") or self.new_id(time)
        return {
            "id": message_id,
            "channel_id": channel.id,
            "type": 0,
            "author": self.users[author],
            "content": content,
            "timestamp": time_of(message_id).isoformat(),
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "flags": 0,
            "mention_everyone": False,
            "mention_roles": [],
            "mentions": [],
            "attachments": [],
            "embeds": [],
        } | more
