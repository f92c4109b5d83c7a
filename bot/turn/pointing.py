"""What a question points at: the message that it replies to, the words selected there, and whose files and links."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import PurePosixPath
from typing import Any

from bot.files.downloads import is_recording
from bot.locales.words import words
from bot.markdown import Markdown
from bot.turn.context import TurnContext
from bot.turn.conversation import Conversation
from kg.memory.stored_text import FILE_MARK
from kg.search import text as search_text
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.files import Attachment, MessageFile
from kg.types.messages import Message, Writing

SHARED_THING = re.compile(rf"(?<!\w){words('shared_thing')}(?!\w)", re.IGNORECASE)
# Outside a thread, "this" means only what was shared so lately, and so few messages ago.
JUST_NOW, JUST_ABOVE = timedelta(minutes=30), 5
IN_A_THREAD = 3
# A file that was discussed stays in the prompt for so many questions that do not refer to it.
FOLLOW_UPS = 3
SHORTEST_NAME = 4
# The key in a turn's details under which it leaves, for the next, the ids of the messages whose files it opened.
OPENED = "opened"


@dataclass(frozen=True, slots=True)
class Pointing:
    """All that a question points at, among what its audience may hear."""

    parents: Sequence[Message] = ()
    """What it replies to, or its thread hangs from."""
    own_parent: Writing | None = None
    """The same, where Kith wrote that."""
    selected: str = ""
    files: Sequence[tuple[Message, Attachment]] = ()
    links: Sequence[Message] = ()
    """Other messages, whose links are read."""
    opted_out: frozenset[int] = frozenset()
    """People whose files and links are not fetched."""
    follow_up: int = 0
    """How many questions in a row have had these files without referring to them."""
    problems: Sequence[Markdown] = ()


@dataclass(frozen=True, slots=True)
class _Earlier:
    """What the turns before this one opened."""

    last: Sequence[int] = ()
    follow_up: int = 0
    unread: set[int] = field(default_factory=set)
    """The asker has been told of these once."""


async def find_pointing(store: Store, turn: TurnContext, conversation: Conversation) -> Pointing:
    question, audience, chat = turn.question, turn.audience, turn.question.chat
    thread, problems = question.last.thread, list[Markdown]()
    wanted = [message.reply_to for message in question.messages if message.reply_to not in (None, thread)]
    replied = list(dict.fromkeys(filter(None, wanted)))
    found = await store.messages.find(audience, chat.id, ids) if (ids := [*replied, *filter(None, [thread])]) else []
    parents = [message for message in found if message not in question.messages]
    root = [message for message in parents if message.outside_id == thread]
    own_parent = await store.writings.shown_as(audience, chat.id, replied[-1]) if replied else None
    answered_before = any(isinstance(line, Writing) for line in conversation.lines)
    lacking = set(replied) - {message.outside_id for message in found} and not (own_parent or question.replies_to_kith)
    if lacking or (question.root_unseen and not answered_before):
        problems.append(turn.say("message_not_seen"))

    meant = [message for message in parents if message not in root or not answered_before]
    files = await _files_of(store, turn, [*question.messages, *meant])
    # A question that was queued before an upgrade has its files only with it.
    stored = {file.message_id for file in files}
    files[:0] = [MessageFile(one, at, file) for at, (one, file) in enumerate(question.attachments) if one not in stored]
    links, follow_up = [message for message in meant if _has_link(message)], 0
    if question.attended and turn.intent.name != "smalltalk":
        earlier = await _earlier(store, turn, conversation, own_parent)
        talk = [m for m in dict.fromkeys([*root, *conversation.messages]) if _shares(m) and m.id not in earlier.unread]
        guessed = await _named(store, turn, talk)
        if not (guessed or files or links or any(map(_has_link, question.messages))):
            discussed = list((await store.messages.by_id(audience, earlier.last)).values())
            guessed, follow_up = _likeliest(turn, conversation, talk, root, discussed, earlier.follow_up, own_parent)
            refers = SHARED_THING.search(question.text)
            links = [message for message in guessed if _has_link(message) and (refers or own_parent)]
        more = await _files_of(store, turn, guessed)
        files += [file for file in more if file not in files and not is_recording(file.attachment)]

    messages = {message.id: message for message in question.messages}
    if others := {file.message_id for file in files} - messages.keys():
        messages |= await store.messages.by_id(audience, others)
    albums = [file.album for file in files if file.album]
    problems += [turn.say("album_in_part")] * any(albums.count(album) == 1 for album in albums)
    speakers = {message.speaker_id for message in (*messages.values(), *links)} - {question.asker.id}
    people = await store.people.by_id(speakers) if speakers else {}
    opted_out = frozenset(person.id for person in people.values() if person.opted_out)
    selected = [m.text[slice(*span)] for m in parents if (span := question.selections.get(m.outside_id))]
    return Pointing(
        parents=parents,
        own_parent=own_parent,
        selected="\n".join(selected),
        files=[(messages[file.message_id], file.attachment) for file in files if file.message_id in messages],
        links=links,
        opted_out=opted_out,
        follow_up=follow_up,
        problems=problems + _not_kept(turn, meant, files),
    )


async def with_albums(store: Store, audience: Audience, chat: int, messages: Sequence[Message]) -> list[MessageFile]:
    """The files of those messages in their order, each with the rest of its album."""
    order = [message.id for message in messages if FILE_MARK in message.text]
    files = sorted(await store.files.of(audience, order), key=lambda f: order.index(f.message_id)) if order else []
    rest = await store.files.of_albums(audience, chat, sorted({file.album for file in files if file.album}))
    return list(dict.fromkeys(one for file in files for one in [o for o in rest if o.album == file.album] or [file]))


def just_shared(talk: Sequence[Message], now: datetime) -> list[Message]:
    """The last message with a file or link, if it is still in view."""
    near = [m for m in talk if m.thread is not None or (m in talk[-JUST_ABOVE:] and now - m.time < JUST_NOW)]
    return [message for message in near if _shares(message)][-1:]


def opened(read: Sequence[Message], unread: Sequence[Message], follow_up: int) -> dict[str, Any]:
    """For a turn's details."""
    good = sorted({message.id for message in read})
    bad = sorted({message.id for message in unread}.difference(good))
    return {OPENED: {"read": good, "unread": bad, "follow_up": follow_up}} if good or bad else {}


async def _files_of(store: Store, turn: TurnContext, messages: Sequence[Message]) -> list[MessageFile]:
    return await with_albums(store, turn.audience, turn.question.chat.id, messages)


def _not_kept(turn: TurnContext, meant: Sequence[Message], files: Sequence[MessageFile]) -> list[Markdown]:
    """An import brings only the names of files."""
    bare = [message for message in meant if all(file.message_id != message.id for file in files)]
    names = (name for m in bare for name in re.findall(rf"{re.escape(FILE_MARK)}(.*)\]$", m.text, re.MULTILINE))
    return [turn.say("file_not_fetched", name=name) for name in names]


async def _earlier(store: Store, turn: TurnContext, conversation: Conversation, own_parent: Writing | None) -> _Earlier:
    asked = [message for message in conversation.messages if message.to_kith]
    if own_parent:
        last = own_parent.question_id
    else:
        fresh = asked and (turn.question.last.thread or turn.question.last.time - asked[-1].time < JUST_NOW)
        last = asked[-1].id if fresh else None
    ids = {message.id for message in asked} | ({last} if last else set())
    records = await store.turns.of_questions(ids) if ids else []
    details: Mapping[int | None, Any] = {r.question_id: r.details[OPENED] for r in records if OPENED in r.details}
    latest = details.get(last, {})
    unread = {message for one in details.values() for message in one["unread"]}
    return _Earlier(latest.get("read", ()), latest.get("follow_up", 0), unread)


async def _named(store: Store, turn: TurnContext, talk: Sequence[Message]) -> list[Message]:
    """The latest message with a file whose name is in the question, with or without its ending."""
    lines = (line for line in turn.question.text.splitlines() if FILE_MARK not in line)
    said = f" {' '.join(search_text.words(' '.join(lines)))} " if talk else ""
    for file in reversed(await _files_of(store, turn, talk)):
        name = " ".join(search_text.words(PurePosixPath(file.attachment.name).stem))
        # Phones call every picture "photo" or "image".
        if len(name) >= SHORTEST_NAME and f" {name} " in said and not SHARED_THING.fullmatch(name):
            return [message for message in talk if message.id == file.message_id]
    return []


def _likeliest(
    turn: TurnContext,
    conversation: Conversation,
    talk: Sequence[Message],
    root: Sequence[Message],
    discussed: Sequence[Message],
    follow_up: int,
    own_parent: Writing | None,
) -> tuple[list[Message], int]:
    """The messages whose files a question that names none is about, and how often they have now been carried along."""
    question, lines = turn.question, conversation.messages
    refers = bool(SHARED_THING.search(question.text) or not question.has_words)
    if own_parent and discussed:
        return list(discussed), 0
    # The thread of a message is about that message, while a topic goes on for years.
    if root:
        return list(dict.fromkeys([*talk[::-1][:IN_A_THREAD], *(m for m in root if m in talk), *discussed])), 0
    last_asked = max((message.id for message in lines if message.to_kith), default=0)
    for message in just_shared(lines, question.last.time):
        by_asker = message == lines[-1] and message.speaker_id == question.asker.id
        recent = question.last.time - message.time < JUST_NOW
        if message in talk and (refers or (by_asker and recent)) and (message.id > last_asked or not discussed):
            return [message], 0
    if discussed and (refers or follow_up < FOLLOW_UPS):
        return list(discussed), 0 if refers else follow_up + 1
    return [], 0


def _has_link(message: Message) -> bool:
    return "http://" in (text := message.text.lower()) or "https://" in text


def _shares(message: Message) -> bool:
    return FILE_MARK in message.text or _has_link(message)
