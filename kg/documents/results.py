"""Passages in the shape that the command line, the API and MCP give out."""

from kg.documents.library import Library
from kg.memory.results import Result
from kg.types.audience import Audience


async def passage_results(library: Library, audience: Audience, question: str, k: int) -> list[Result]:
    """A passage's speaker is its document's title, and its id is the document's and then its own number."""
    passages = await library.search(audience, question, k)
    chats = await library.store.chats.by_id({p.document.chat_id or 0 for p in passages}) if passages else {}
    return [
        Result(
            kind="passage",
            id=f"{passage.document.id}.{passage.chunk.number}",
            chat=chat.name if (chat := chats.get(passage.document.chat_id or 0)) else "",
            speaker=passage.document.title,
            time=passage.document.time,
            text=passage.chunk.text.strip(),
            score=passage.score,
            relevant=passage.relevant,
            link=passage.link,
            groups=passage.shares,
            location=" ".join(passage.chunk.location or ()) or None,
        )
        for passage in passages
    ]
