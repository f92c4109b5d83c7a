"""Telegram's chats, people and messages under the ids that Kith keeps."""

from telegram import Chat, Message, User

from bot.platform import RefusedError
from kg.types.identity import Account, Place

PLATFORM = "telegram"

# Supergroups and channels have ids below this, basic groups between it and zero, and people above zero.
_SUPERGROUP_BASE = -(10**12)
# A group that becomes a supergroup counts its messages from 1 again, so the earlier ones need ids of their own.
_BASIC_GROUP_MARK = "g"


def place_of(chat: Chat) -> Place:
    return Place(PLATFORM, str(chat.id), direct=chat.type == Chat.PRIVATE, name=chat.effective_name or "")


def account_of(sender: User | Chat) -> Account:
    """A chat is the sender when an admin writes anonymously, or someone writes as their channel."""
    if isinstance(sender, User):
        return Account(PLATFORM, str(sender.id), sender.full_name, sender.username, sender.is_bot)
    return Account(PLATFORM, str(sender.id), sender.effective_name or "", sender.username)


def is_person(account_id: str) -> bool:
    return account_id.isdecimal()


def chat_number(chat_id: str) -> int:
    if not chat_id.removeprefix("-").isdecimal():
        raise RefusedError(f"{chat_id!r} is not a Telegram chat id")
    return int(chat_id)


def message_id(chat: int, number: int) -> str:
    return f"{_BASIC_GROUP_MARK}{number}" if _SUPERGROUP_BASE < chat < 0 else str(number)


def message_number(chat: int, given_id: str | None) -> int | None:
    """None where the id cannot name a message of that chat, as after the chat has moved."""
    digits = (given_id or "").removeprefix(_BASIC_GROUP_MARK)
    return int(digits) if digits.isdecimal() and message_id(chat, int(digits)) == given_id else None


def topic_of(message: Message) -> str | None:
    """Plain reply chains carry a thread id too, but are not threads."""
    return str(message.message_thread_id) if message.is_topic_message and message.message_thread_id else None


def link_to(message: Message) -> str | None:
    if message.chat.type != Chat.SUPERGROUP:
        return None
    chat = message.chat.username or f"c/{_SUPERGROUP_BASE - message.chat.id}"
    return "/".join(filter(None, ("https://t.me", chat, topic_of(message), str(message.message_id))))
