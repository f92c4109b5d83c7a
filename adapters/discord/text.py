"""What someone wrote on Discord, as the text of an event."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import discord

from adapters.discord.places import ChannelLocation, account_of
from adapters.discord.rights import is_public
from bot.events import Original, Posted
from kg.exports.discord_text import FORWARD_ORIGIN, plain_text
from kg.types.files import Attachment
from kg.types.identity import Account

_SPOKEN = (
    discord.MessageType.default,
    discord.MessageType.reply,
    discord.MessageType.chat_input_command,
    discord.MessageType.context_menu_command,
)
"""All other kinds are Discord's own notices, such as "pinned a message"."""

_KITH = "\0"
"""Stands for a mention of Kith until it is known whether that opens or closes the text."""


@dataclass(frozen=True, slots=True)
class MessageText:
    """A message's words as plain text, with whom they mention."""

    text: str
    mentions_kith: bool
    mentions: tuple[Account, ...]


class TextReader:
    """Reads one text. `people` are those whom Discord names beside it, by id."""

    def __init__(self, kith: discord.ClientUser, guild: discord.Guild | None, people: Mapping[str, Account]) -> None:
        self._kith = kith
        self._guild = guild
        self._people = people
        self._mentioned: dict[str, Account] = {}

    def read(self, content: str) -> MessageText:
        marked = plain_text(content.replace(_KITH, ""), self._mention)
        text = marked.strip()
        if text.startswith(_KITH):
            text = text.lstrip(_KITH).lstrip(",:").lstrip()
        text = text.rstrip(_KITH).rstrip().replace(_KITH, f"@{self._kith.display_name}")
        return MessageText(text, _KITH in marked, tuple(self._mentioned.values()))

    def _mention(self, kind: str, target: str) -> str:
        return {"user": self._user, "role": self._role, "channel": self._channel}[kind](target)

    def _channel(self, channel_id: str) -> str:
        channel = self._guild.get_channel_or_thread(int(channel_id)) if self._guild else None
        # Discord hides a private channel's name from those who are not in it.
        return f"#{channel.name}" if channel and is_public(channel) else "#channel"

    def _user(self, user_id: str) -> str:
        if int(user_id) == self._kith.id:
            return _KITH
        if account := self._people.get(user_id):
            self._mentioned[user_id] = account
            return f"@{account.shown_name}"
        return "@someone"

    def _role(self, role_id: str) -> str:
        role = self._guild.get_role(int(role_id)) if self._guild else None
        # The invite makes a role of the bot's name, which people pick from the list as often as the bot itself.
        if role and role.tags and role.tags.bot_id == self._kith.id:
            return _KITH
        return f"@{role.name}" if role else "@role"


def is_spoken(message: discord.Message, kith: discord.ClientUser) -> bool:
    """Whether it was written by someone, and not by Kith."""
    return message.type in _SPOKEN and message.author.id != kith.id


def posted(message: discord.Message, spot: ChannelLocation, kith: discord.ClientUser) -> Posted:
    forward = next(iter(message.message_snapshots), None)
    body, source = forward or message, message.reference
    people = {str(user.id): account_of(user) for user in message.mentions}
    reading = TextReader(kith, message.guild, people).read("\n".join(filter(None, _texts(message, body))))
    answered = message.reference if message.type is discord.MessageType.reply else None
    target = answered.resolved if answered else None
    # A file's address expires, and its message then gives a new one.
    origin = f"#{message.channel.id}/{message.id}"
    return Posted(
        place=spot.place,
        thread=spot.thread,
        sender=account_of(message.author),
        id=str(message.id),
        time=message.created_at,
        text=reading.text,
        reply_to=str(answered.message_id) if answered else None,
        link=f"https://discord.com/channels/{spot.place.space or '@me'}/{message.channel.id}/{message.id}",
        mentions_kith=reading.mentions_kith and forward is None,
        replies_to_kith=isinstance(target, discord.Message) and target.author.id == kith.id,
        mentions=reading.mentions,
        forwarded_from=FORWARD_ORIGIN if forward else None,
        originals=(Original(channel=str(source.channel_id), id=str(source.message_id)),) if forward and source else (),
        attachments=tuple(
            attachment_of(file.filename, file.content_type, file.url + origin, file.size, file.is_voice_message())
            for file in body.attachments
        ),
        parent=posted(target, spot, kith) if isinstance(target, discord.Message) and is_spoken(target, kith) else None,
    )


def attachment_of(name: str, content_type: str | None, url: str, size: int, voice: bool = False) -> Attachment:
    return Attachment(name, (content_type or "application/octet-stream").partition(";")[0], url, size, voice)


def _texts(message: discord.Message, body: discord.Message | discord.MessageSnapshot) -> Iterator[str | None]:
    if isinstance(message.channel, discord.Thread) and message.id == message.channel.id:
        yield message.channel.name  # The title of a forum post.
    yield body.content
    if message.poll:
        yield message.poll.question
        yield from (f"- {answer.text}" for answer in message.poll.answers)
    # Only programs can write a "rich" embed. The other kinds are previews of links, which nobody here said.
    for embed in body.embeds:
        if embed.type == "rich" and (message.author.bot or body is not message):
            yield from _embed_texts(embed)
    yield from _component_texts(getattr(body, "components", ()))  # discord.py leaves it unset where Discord sent none.


def _embed_texts(embed: discord.Embed) -> Iterator[str | None]:
    yield embed.author.name
    yield f"{embed.title} ({embed.url})" if embed.title and embed.url else embed.title
    yield embed.description
    yield from (f"{field.name}: {field.value}" for field in embed.fields)
    yield embed.footer.text


def _component_texts(components: Iterable[discord.Component]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _component_texts(getattr(component, "children", ()))
