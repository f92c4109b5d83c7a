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
from kg.types.files import MessageFile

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
    if not (kinds := [kind for kind, pattern in KINDS.items() if pattern.search(question)]):
        return []
    store, audience, asked = library.store, turn.audience, set(search_text.words(question))
    files = await store.files.latest(audience, sorted({end for kind in kinds for end in SUFFIXES[kind]}), LOOKED_AT)
    ids = {file.message_id for file in files} - {message.id for message in turn.question.messages}
    messages = await store.messages.by_id(audience, ids)

    def fit(file: MessageFile) -> tuple[bool, int]:
        name = search_text.words(file.attachment.name.rpartition(".")[0])
        return _is_named(messages[file.message_id].speaker, asked), sum(len(w) > 3 and w in asked for w in name)

    files = sorted((file for file in files if file.message_id in messages), key=fit, reverse=True)
    # With no name to go by, the latest of a kind may be meant, but "file" is in many a question.
    files = [file for file in files[:SHOWN] if any(fit(file))] or files[: SHOWN * (kinds != ["any"])]
    documents = await library.by_id(audience, [file.document_id for file in files if file.document_id])
    found: list[Evidence] = []
    for file in files:
        message = of_message(messages[file.message_id], turn.zone, audience.chat)
        found += [message] * (message not in found)
        if document := documents.get(file.document_id or 0):
            for chunk in (await library.chunks(audience, document.id))[:1]:
                found.append(replace(of_passage(turn.say, document, chunk), also_from=(message.source,)))
    return found


def _is_named(name: str, asked: set[str]) -> bool:
    return any({part, f"{part}'s", f"{part}s"} & asked for part in search_text.words(name) if len(part) > 1)
