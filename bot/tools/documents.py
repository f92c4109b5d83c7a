"""The model's tools for documents."""

from pydantic import Field

from bot.config.fields import Section
from bot.turn.context import TurnContext
from bot.turn.passages import of_passage, search_passages
from bot.turn.toolbox import Tool, ToolContext, typed_tool
from kg.documents.library import Library
from kg.errors import NotFoundError

RESULTS = 5
# Enough for the longest chunk.
PASSAGE_TOKENS = 450
CHUNKS_BEFORE, CHUNKS_AFTER = 1, 3


class DocumentSearch(Section):
    """Search this chat's documents."""

    query: str = Field(max_length=1_000)


class ReadOn(Section):
    """Read what comes before and after a recalled passage."""

    number: int = Field(description="The number of a recalled passage.")


async def document_tools(library: Library, turn: TurnContext) -> list[Tool]:
    if not await library.has_any(turn.audience):
        return []
    return [typed_tool(search_documents, DocumentSearch, library), typed_tool(read_document, ReadOn, library)]


async def search_documents(library: Library, context: ToolContext, search: DocumentSearch) -> str:
    turn = context.turn
    return context.show(await search_passages(library, turn.audience, search.query, RESULTS, turn.say), PASSAGE_TOKENS)


async def read_document(library: Library, context: ToolContext, read_on: ReadOn) -> str:
    audience = context.turn.audience
    shown = next((entry.item for entry in context.citations.numbered(set()) if entry.number == read_on.number), None)
    wanted = shown.source.id if shown and shown.source.kind == "document" else None
    if shown and wanted and (document := (await library.by_id(audience, [wanted])).get(wanted)):
        chunks = await library.chunks(audience, wanted)
        at = next((chunk.number for chunk in chunks if chunk.text.strip() == shown.text), 0)
        near = [*chunks[max(at - CHUNKS_BEFORE, 0) : at], *chunks[at + 1 : at + 1 + CHUNKS_AFTER]]
        return context.show([of_passage(context.turn.say, document, chunk) for chunk in near], PASSAGE_TOKENS)
    raise NotFoundError("no recalled passage has that number")
