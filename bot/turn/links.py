"""Reading the links in a question, for that turn alone. Only the asker's own words can make Kith fetch anything."""

import asyncio
import re

from bot.documents import Pipeline
from bot.turn.attachments import Files
from bot.turn.context import TurnContext
from bot.turn.long_texts import best_first
from kg.documents.errors import UnreadableError
from kg.language import Languages
from kg.memory.extraction.own_words import without_blocks

LINK = re.compile(r"""https?://(?:[^\s<>()`"“”|]|\([^\s<>()]*\))+""", re.IGNORECASE)
TRAILING = ".,;:!?*'’»…]"
INLINE_CODE = re.compile(r"`[^`\n]*`")
LINKS_AT_ONCE = 3


def links_in(text: str) -> list[str]:
    return list(dict.fromkeys(found.rstrip(TRAILING) for found in LINK.findall(text)))


async def read_links(pipeline: Pipeline, languages: Languages, turn: TurnContext, files: Files) -> None:
    """Adds the pages to the question's files. A link in a forward, a quotation or code is not the asker's own."""
    question = turn.question
    own = "\n".join(without_blocks(message.text) for message in question.messages if message.kind == "said")
    if not (links := links_in(INLINE_CODE.sub(" ", own))):
        return
    for read in await asyncio.gather(*map(pipeline.reader.url, links[:LINKS_AT_ONCE])):
        if isinstance(read.content, UnreadableError):
            files.texts.append((read.source, f"(It could not be read: {read.content}.)"))
            files.problems.append(turn.say("link_unread", link=read.source, reason=read.content))
        else:
            text = await asyncio.to_thread(best_first, read.content, LINK.sub(" ", own), languages)
            files.texts.append((read.source, f"{read.content.title}\n\n{text}"))
    if len(links) > LINKS_AT_ONCE:
        files.problems.append(turn.say("links_too_many", count=LINKS_AT_ONCE))
