"""Passages of documents as evidence."""

from bot.turn.citations import NAME_LENGTH, Evidence
from bot.turn.context import TurnContext
from bot.turn.links import LINK
from kg.documents.library import Library
from kg.text import one_line
from kg.types.documents import Chunk, Document
from kg.types.messages import Source


def of_passage(turn: TurnContext, document: Document, chunk: Chunk) -> Evidence:
    heading = f"The document “{one_line(document.title, NAME_LENGTH)}”"
    label = document.title
    if location := chunk.location:
        heading += f", {one_line(' '.join(location), NAME_LENGTH)}"
        label += f", {turn.say(f'location_{location[0]}')} {location[1]}"
    heading += f", under “{chunk.heading}”" if chunk.heading else ""
    source = Source("document", document.id, document.title)
    return Evidence(source, heading, chunk.text.strip(), label, document.link_to(chunk))


async def find_passages(library: Library, count: int, turn: TurnContext) -> list[Evidence]:
    return await search_passages(library, turn, LINK.sub(" ", turn.question.text), count) if count else []


async def search_passages(library: Library, turn: TurnContext, question: str, count: int) -> list[Evidence]:
    passages = await library.search(turn.audience, question, count)
    return [of_passage(turn, passage.document, passage.chunk) for passage in passages if passage.relevant]
