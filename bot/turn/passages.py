"""Documents in a turn: the passages that are recalled, and the model's tools for finding more."""

from pydantic import Field

from bot.config.fields import Section
from bot.tools.tool import Tool, ToolContext
from bot.turn.citations import NAME_LENGTH, Evidence
from bot.turn.context import TurnContext
from bot.turn.links import LINK
from kg.errors import NotFoundError
from kg.text import one_line
from kg.types.documents import Chunk, Document
from kg.types.messages import Source

RESULTS = 5
# Enough for the longest chunk.
PASSAGE_TOKENS = 450
CHUNKS_BEFORE, CHUNKS_AFTER = 1, 3


class DocumentSearch(Section):
    query: str = Field(max_length=1_000)


class ReadOn(Section):
    number: int = Field(description="The number of a recalled passage.")


def as_recalled(document: Document, chunk: Chunk) -> Evidence:
    heading = f"The document “{one_line(document.title, NAME_LENGTH)}”"
    heading += f", under “{chunk.heading}”" if chunk.heading else ""
    return Evidence(
        Source("document", document.id, document.title),
        heading,
        chunk.text.strip(),
        document.title,
        document.link_to(chunk),
    )


async def find_passages(asking: TurnContext) -> list[Evidence]:
    count = asking.kith.config.documents.passages
    return await _relevant(asking, LINK.sub(" ", asking.question.text), count) if count else []


async def search_documents(context: ToolContext, search: DocumentSearch) -> str:
    return context.show(await _relevant(context.asking, search.query, RESULTS), PASSAGE_TOKENS)


async def read_document(context: ToolContext, read_on: ReadOn) -> str:
    library, audience = context.asking.kith.library, context.asking.audience
    shown = next((entry.item for entry in context.citations.numbered(set()) if entry.number == read_on.number), None)
    wanted = shown.source.id if shown and shown.source.kind == "document" else None
    if shown and wanted and (document := (await library.by_id(audience, [wanted])).get(wanted)):
        chunks = await library.chunks(audience, wanted)
        at = next((chunk.number for chunk in chunks if chunk.text.strip() == shown.text), 0)
        near = [*chunks[max(at - CHUNKS_BEFORE, 0) : at], *chunks[at + 1 : at + 1 + CHUNKS_AFTER]]
        return context.show([as_recalled(document, chunk) for chunk in near], PASSAGE_TOKENS)
    raise NotFoundError("no recalled passage has that number")


async def _relevant(asking: TurnContext, question: str, count: int) -> list[Evidence]:
    passages = await asking.kith.library.search(asking.audience, question, count)
    return [as_recalled(passage.document, passage.chunk) for passage in passages if passage.relevant]


async def _has_documents(asking: TurnContext) -> bool:
    return await asking.kith.library.has_any(asking.audience)


DOCUMENT_TOOLS = (
    Tool("search_documents", "Search this chat's documents.", DocumentSearch, search_documents, _has_documents),
    Tool(
        "read_document", "Read what comes before and after a recalled passage.", ReadOn, read_document, _has_documents
    ),
)
