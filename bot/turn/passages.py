"""Passages of documents as evidence."""

from collections.abc import Callable

from bot.markdown import Markdown
from bot.turn.citations import NAME_LENGTH, Evidence
from bot.turn.context import TurnContext
from bot.turn.links import LINK
from kg.documents.library import Library
from kg.text import one_line
from kg.types.audience import Audience
from kg.types.documents import SHARED_BY, Chunk, Document, Passage
from kg.types.messages import Source


def of_passage(say: Callable[..., Markdown], document: Document, chunk: Chunk) -> Evidence:
    heading = f"The document “{one_line(document.title, NAME_LENGTH)}”"
    label = document.title
    if location := chunk.location:
        heading += f", {one_line(' '.join(location), NAME_LENGTH)}"
        label += f", {say(f'location_{location[0]}')} {location[1]}"
    heading += f", under “{chunk.heading}”" if chunk.heading else ""
    if sharer := document.metadata.get(SHARED_BY):
        heading += f", shared by {one_line(sharer, NAME_LENGTH)} on {document.time:%Y-%m-%d}"
    source = Source("document", document.id, document.title)
    return Evidence(source, heading, chunk.text.strip(), label, document.link_to(chunk))


async def find_passages(library: Library, count: int, turn: TurnContext) -> list[Evidence]:
    question = LINK.sub(" ", turn.question.text)
    return await search_passages(library, turn.audience, question, count, turn.say) if count else []


async def search_passages(
    library: Library, audience: Audience, question: str, count: int, say: Callable[..., Markdown]
) -> list[Evidence]:
    passages = await library.search(audience, question, count)
    # A file that was shared twice is two documents, since each goes with its own message.
    distinct: dict[tuple[str | None, int], Passage] = {}
    for passage in passages:
        distinct.setdefault((passage.document.sha256, passage.chunk.number), passage)
    return [of_passage(say, passage.document, passage.chunk) for passage in distinct.values() if passage.relevant]
