"""Reading the links in a question, and in the messages that it points at, for that turn alone."""

import asyncio
import re

from bot.documents import Pipeline
from bot.turn.attachments import Files
from bot.turn.context import TurnContext
from bot.turn.long_texts import best_first
from bot.turn.pointing import Pointing
from kg.documents.errors import UnreadableError
from kg.language import Languages
from kg.memory.extraction.own_words import without_blocks
from kg.types.messages import Message

LINK = re.compile(r"""https?://(?:[^\s<>()`"“”|]|\([^\s<>()]*\))+""", re.IGNORECASE)
TRAILING = ".,;:!?*'’»…]"
INLINE_CODE = re.compile(r"`[^`\n]*`")
FORWARD_MARK = re.compile(r"\A\[forwarded from [^\]\n]*\]")
LINKS_AT_ONCE = 3


def links_in(text: str) -> list[str]:
    return list(dict.fromkeys(found.rstrip(TRAILING) for found in LINK.findall(text)))


def shared_links(message: Message, *, replied_to: bool = False) -> list[str]:
    """A link in a quotation or in code is not shared. One in a forward or a bot's post is, once replied to."""
    if message.kind != "said" and not replied_to:
        return []
    text = FORWARD_MARK.sub("", message.text) if message.kind == "forward" else message.text
    return links_in(INLINE_CODE.sub(" ", without_blocks(text)))


async def read_links(
    pipeline: Pipeline, languages: Languages, turn: TurnContext, pointing: Pointing, files: Files
) -> None:
    """Adds the pages to the question's files."""
    links: dict[str, Message] = {}
    for message in (*turn.question.messages, *pointing.links):
        for address in shared_links(message, replied_to=message in pointing.parents):
            if message.speaker_id in pointing.opted_out:
                files.problems.append(turn.say("file_not_fetched", name=address))
                files.unread.append((address, message))
            else:
                links.setdefault(address, message)
    if not links:
        return
    wanted, asked = list(links)[:LINKS_AT_ONCE], LINK.sub(" ", turn.question.text)
    for address, read in zip(wanted, await asyncio.gather(*map(pipeline.reader.url, wanted)), strict=True):
        if isinstance(read.content, UnreadableError):
            files.texts.append((read.source, f"(It could not be read: {read.content}.)"))
            files.problems.append(turn.say("link_unread", link=read.source, reason=read.content))
            files.unread.append((read.source, links[address]))
        else:
            text = await asyncio.to_thread(best_first, read.content, asked, languages)
            files.texts.append((read.source, f"{read.content.title}\n\n{text}"))
            files.read.append((read.source, links[address]))
            if read.content.left_out:
                files.problems.append(turn.say("file_in_part", name=read.source, parts=read.content.left_out))
    if len(links) > LINKS_AT_ONCE:
        files.problems.append(turn.say("links_too_many", count=LINKS_AT_ONCE))
