"""Reading the links in a question, for that turn alone. Only the asker's own words can make Kith fetch anything."""

import asyncio
import re
from collections.abc import Sequence

from bot.documents import Pipeline
from bot.turn.attachments import Files
from bot.turn.context import TurnContext
from kg.documents.errors import UnreadableError
from kg.language import Language, Languages
from kg.memory.extraction.own_words import without_blocks
from kg.search.bm25 import BM25
from kg.search.text import terms
from kg.types.documents import Chunk

LINK = re.compile(r"""https?://(?:[^\s<>()`"“”|]|\([^\s<>()]*\))+""", re.IGNORECASE)
TRAILING = ".,;:!?*'’»…]"
INLINE_CODE = re.compile(r"`[^`\n]*`")
LINKS_AT_ONCE = 3
# The prompt keeps only the start of a long page. So after its first chunks come those that match the question best.
OPENING_CHUNKS, BEST_CHUNKS, MOST_CHUNKS = 2, 4, 300
GAP = "\n\n[…]\n\n"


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
            language = languages.get(read.content.language)
            text = await asyncio.to_thread(_best_first, read.content.chunks, LINK.sub(" ", own), language)
            files.texts.append((read.source, f"{read.content.title}\n\n{text}"))
    if len(links) > LINKS_AT_ONCE:
        files.problems.append(turn.say("links_too_many", count=LINKS_AT_ONCE))


def _best_first(chunks: Sequence[Chunk], question: str, language: Language) -> str:
    scores = BM25(terms(chunk.text, language) for chunk in chunks).scores(terms(question, language))
    best = [int(at) for at in (-scores).argsort(kind="stable")[:BEST_CHUNKS] if scores[at] > 0]
    numbers = range(len(chunks))
    order = list(dict.fromkeys([*numbers[:OPENING_CHUNKS], *sorted(best), *numbers[:MOST_CHUNKS]]))
    return "".join(GAP * (at != last + 1) + chunks[at].text for last, at in zip([-1, *order], order, strict=False))
