"""Reading the files that a question comes with or points at, for that turn alone."""

import asyncio
import io
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from bot.access.connections import Connections
from bot.documents import Pipeline
from bot.files.downloads import MEGABYTE, AttachmentError, download, is_recording
from bot.files.pictures import fitted, is_picture
from bot.markdown import Markdown
from bot.providers import Media
from bot.turn.context import TurnContext
from bot.turn.long_texts import best_first
from bot.turn.pointing import Pointing
from bot.turn.voice import TRANSCRIBED
from kg.documents.errors import UnreadableError
from kg.documents.readers.formats import OFFICE_OPENINGS, SUFFIXES
from kg.errors import InputError
from kg.language import Languages
from kg.memory.masking import mask_secrets
from kg.textfiles import read_text
from kg.types.documents import RawSource
from kg.types.files import Attachment
from kg.types.messages import Message

# What fits one request to Gemini once it is base64.
MEDIA_BYTES = 14 * MEGABYTE
# As many as an album holds.
FILES_AT_ONCE = 10
# More than any budget can show.
TEXT_CHARACTERS = 600_000


@dataclass(slots=True)
class Files:
    """What could be read of a question's files and links, and what to tell the asker of the rest."""

    media: list[Media] = field(default_factory=list)
    texts: list[tuple[str, str]] = field(default_factory=list)
    problems: list[Markdown] = field(default_factory=list)
    read: list[tuple[str, Message]] = field(default_factory=list)
    """The name of each, with its message."""
    unread: list[tuple[str, Message]] = field(default_factory=list)


async def read_files(
    connections: Connections, pipeline: Pipeline, languages: Languages, turn: TurnContext, pointing: Pointing
) -> Files:
    files = Files(problems=list(pointing.problems))
    for at, (message, attachment) in enumerate(pointing.files):
        if attachment.voice and message.text.endswith(TRANSCRIBED):
            continue
        try:
            if at >= FILES_AT_ONCE:
                raise AttachmentError("file_too_many")
            if is_recording(attachment):
                raise AttachmentError("voice_failed" if attachment.voice else "file_unknown_kind")
            if message.speaker_id in pointing.opted_out:
                raise AttachmentError("file_not_fetched")
            data = await download(connections, turn.question.chat, attachment)
            await _add(pipeline, languages, turn, attachment, data, files)
        except AttachmentError as problem:
            files.problems.append(turn.say(str(problem), name=attachment.name, count=FILES_AT_ONCE))
            files.unread.append((attachment.name, message))
        except UnreadableError as reason:
            files.problems.append(turn.say("link_unread", link=attachment.name, reason=reason))
            files.unread.append((attachment.name, message))
        else:
            files.read.append((attachment.name, message))
    return files


async def _add(
    pipeline: Pipeline, languages: Languages, turn: TurnContext, attachment: Attachment, data: bytes, files: Files
) -> None:
    name = attachment.name
    if _is_document(attachment, data):
        document = (await pipeline.reader.raw(name, RawSource(data, name))).content
        if isinstance(document, UnreadableError):
            raise document
        files.texts.append((name, await asyncio.to_thread(best_first, document, turn.question.text, languages)))
        if document.left_out:
            files.problems.append(turn.say("file_in_part", name=name, parts=document.left_out))
    elif isinstance(content := await asyncio.to_thread(_content, attachment, data), str):
        files.texts.append((name, content))
    elif len(content.data) + sum(len(media.data) for media in files.media) > MEDIA_BYTES:
        raise AttachmentError("file_too_large")
    else:
        files.media.append(content)


def _is_document(attachment: Attachment, data: bytes) -> bool:
    """Models take a PDF as it is, and a question about a page or about code may be about its markup."""
    suffix = PurePosixPath(attachment.name).suffix.lower()
    by_name = SUFFIXES.get(suffix) not in (None, "pdf", "text", "markdown", "html")
    return by_name or (data.startswith(OFFICE_OPENINGS) and suffix != ".zip")


def _content(attachment: Attachment, data: bytes) -> Media | str:
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return Media("application/pdf", data, attachment.name)
    if is_picture(attachment):
        return fitted(attachment.name, data)
    try:
        text = read_text(io.BytesIO(data))[:TEXT_CHARACTERS]
    except InputError:
        raise AttachmentError("file_unknown_kind") from None
    if any(character < "\t" for character in text[:4_000]):
        raise AttachmentError("file_unknown_kind")
    return mask_secrets(text)
