"""What a person wrote, from Telegram's text and the entities that lie over it."""

from collections.abc import Sequence

from telegram import Message, MessageEntity, User

from kg.exports.telegram_text import choices_text, code, contact_text, location_text, quoted
from kg.text import fenced

_QUOTES = (MessageEntity.BLOCKQUOTE, MessageEntity.EXPANDABLE_BLOCKQUOTE)
_REWRITTEN = (
    *_QUOTES,
    MessageEntity.PRE,
    MessageEntity.CODE,
    MessageEntity.TEXT_LINK,
    MessageEntity.TEXT_MENTION,
    MessageEntity.MENTION,
)
# Entities count UTF-16 units. One that cuts a pair in half must not stop the message.
_UNITS = "utf-16-le"
_AROUND_A_NAME = " \n\t,:"


class TelegramText:
    """The text or caption of one message."""

    def __init__(self, message: Message, kith: User) -> None:
        self._units = (message.text or message.caption or "").encode(_UNITS, "replace")
        self._length = len(self._units) // 2
        self._kith = kith
        self._entities = sorted(
            message.entities or message.caption_entities,
            key=lambda entity: (entity.offset, -entity.length, entity.type not in _QUOTES),
        )

    @property
    def command(self) -> str | None:
        """The `/name` or `/name@bot` that the text opens with."""
        for entity in self._entities:
            if entity.type == MessageEntity.BOT_COMMAND and entity.offset == 0:
                return self._slice(0, entity.length)
        return None

    @property
    def mentions_kith(self) -> bool:
        return any(map(self._names_kith, self._entities))

    @property
    def mentioned(self) -> list[User]:
        """Telegram names the account only for people who are mentioned without a username."""
        users = {entity.user.id: entity.user for entity in self._entities if entity.user}
        return [user for user in users.values() if user.id != self._kith.id]

    def text(self, start: int = 0) -> str:
        end = self._length
        for entity in filter(self._names_kith, self._entities):
            after = entity.offset + entity.length
            rest = self._slice(after, end)
            if not self._slice(start, entity.offset).strip() and not rest.startswith(("'", "’")):
                start = after + len(rest) - len(rest.lstrip(_AROUND_A_NAME))
            elif not rest.strip():
                end = start + len(self._slice(start, entity.offset).rstrip(_AROUND_A_NAME).encode(_UNITS)) // 2
        entities = [entity for entity in self._entities if entity.type in _REWRITTEN]
        return self._rewrite(start, end, entities).strip()

    def _slice(self, start: int, end: int) -> str:
        return self._units[2 * start : 2 * end].decode(_UNITS, "replace")

    def _names_kith(self, entity: MessageEntity) -> bool:
        if entity.type == MessageEntity.MENTION:
            return self._slice(entity.offset + 1, entity.offset + entity.length).lower() == (
                (self._kith.username or "").lower()
            )
        return entity.user is not None and entity.user.id == self._kith.id

    def _rewrite(self, start: int, end: int, entities: Sequence[MessageEntity]) -> str:
        written = ""
        for index, entity in enumerate(entities):
            first, last = max(entity.offset, start), min(entity.offset + entity.length, end)
            if first >= last:
                continue
            written += self._slice(start, first)
            inner = self._rewrite(first, last, entities[index + 1 :]) if entity.type in _QUOTES else None
            piece = self._marked(entity, inner or self._slice(first, last))
            if entity.type in (*_QUOTES, MessageEntity.PRE):
                before = "\n" if written and not written.endswith("\n") else ""
                piece = before + piece + ("" if self._slice(last, last + 1) == "\n" else "\n")
            written += piece
            start = last
        return written + self._slice(start, end)

    def _marked(self, entity: MessageEntity, text: str) -> str:
        if self._names_kith(entity):
            return f"@{self._kith.full_name}"
        match entity.type:
            case MessageEntity.MENTION:
                return text
            case MessageEntity.TEXT_MENTION:
                return f"@{entity.user.full_name if entity.user else text}"
            case MessageEntity.TEXT_LINK:
                return text if text == entity.url else f"{text} ({entity.url})"
            case MessageEntity.CODE:
                return code(text)
            case MessageEntity.PRE:
                return fenced(text, entity.language or "")
        return quoted(text)


def other_content(message: Message) -> str:
    """The words of a message that has neither text nor caption."""
    if message.poll:
        return choices_text(message.poll.question, (option.text for option in message.poll.options))
    if message.checklist:
        return choices_text(message.checklist.title, (task.text for task in message.checklist.tasks))
    if message.venue:
        return f"{message.venue.title}, {message.venue.address}"
    if message.location:
        return location_text(message.location.latitude, message.location.longitude)
    if contact := message.contact:
        return contact_text(contact.first_name, contact.last_name or "", contact.phone_number)
    if message.sticker:
        return message.sticker.emoji or ""
    return _rich_text(message.api_kwargs.get("rich_message")).strip()


def _rich_text(node: object) -> str:
    """Rich messages are a tree that the library does not know yet. This keeps their words, and marks what is quoted."""
    if isinstance(node, list):
        return "".join(map(_rich_text, node))
    if not isinstance(node, dict):
        return node if isinstance(node, str) else ""
    lines = [_rich_text(node.get("text")), *map(_rich_text, node.get("blocks", []) + node.get("items", []))]
    lines += [" | ".join(map(_rich_text, row)) for row in node.get("cells", [])]
    text = "\n".join(filter(None, lines))
    match node.get("type"):
        case "blockquote" | "pullquote":
            return quoted(text)
        case "pre":
            return fenced(text)
        case "code":
            return code(text)
        case "url":
            return f"{text} ({node.get('url')})"
    return text
