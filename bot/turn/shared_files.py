"""Finding a shared file by its kind and its sender, as in "the deck that Dana sent"."""

import re
from dataclasses import replace

from bot.locales.words import words
from bot.turn.citations import Evidence, of_message
from bot.turn.context import TurnContext
from bot.turn.passages import of_passage
from kg.documents.library import Library
from kg.memory.stored_text import FILE_MARK
from kg.search import text as search_text

SUFFIXES = {
    "slides": (".pptx", ".ppt", ".odp", ".key"),
    "sheet": (".xlsx", ".xls", ".ods", ".csv", ".numbers"),
    "pdf": (".pdf",),
    "document": (".pdf", ".docx", ".doc", ".odt", ".rtf", ".pages", ".txt", ".md"),
    "picture": (".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic"),
    "any": ("",),
}
KINDS = {kind: re.compile(rf"(?<!\w){words(f'file_{kind}')}(?!\w)", re.IGNORECASE) for kind in SUFFIXES}
LOOKED_AT, SHOWN = 500, 3


async def find_shared_files(library: Library, turn: TurnContext) -> list[Evidence]:
    """The messages, each with the opening of its file where that is remembered."""
    question = "\n".join(line for line in turn.question.text.splitlines() if FILE_MARK not in line)
    if not (
        suffixes := sorted({end for kind, ends in SUFFIXES.items() if KINDS[kind].search(question) for end in ends})
    ):
        return []
    store, audience, asked = library.store, turn.audience, set(search_text.words(question))
    files = await store.files.latest(audience, suffixes, LOOKED_AT)
    ids = {file.message_id for file in files} - {message.id for message in turn.question.messages}
    messages = await store.messages.by_id(audience, ids)
    files = [file for file in files if file.message_id in messages]
    named = {name for name in {m.speaker for m in messages.values()} if _is_named(name, asked)}
    files = [file for file in files if messages[file.message_id].speaker in named] or files
    files.sort(key=lambda file: -len(asked.intersection(search_text.words(file.attachment.name.rpartition(".")[0]))))
    documents = await library.by_id(audience, [file.document_id for file in files[:SHOWN] if file.document_id])
    found: list[Evidence] = []
    for file in files[:SHOWN]:
        message = of_message(messages[file.message_id], turn.zone, audience.chat)
        found += [message] * (message not in found)
        if document := documents.get(file.document_id or 0):
            for chunk in (await library.chunks(audience, document.id))[:1]:
                found.append(replace(of_passage(turn.say, document, chunk), also_from=(message.source,)))
    return found


def _is_named(name: str, asked: set[str]) -> bool:
    return any({part, f"{part}'s", f"{part}s"} & asked for part in search_text.words(name) if len(part) > 1)
