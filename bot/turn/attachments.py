"""Reading the files that come with a question. Each is read for that turn alone, so none can fail a later one."""

import asyncio
import io
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from bot.access.connections import Connections
from bot.documents import Pipeline
from bot.events import Attachment
from bot.markdown import Markdown
from bot.platform import PlatformError, RefusedError
from bot.providers import Media, ModelError
from bot.providers.metering import Meter
from bot.turn.context import TurnContext
from bot.turn.long_texts import best_first
from kg.documents.errors import UnreadableError
from kg.documents.readers.formats import OFFICE_OPENINGS, SUFFIXES
from kg.errors import InputError
from kg.language import Languages
from kg.memory.masking import mask_secrets
from kg.memory.memory import Memory
from kg.textfiles import read_text
from kg.types.documents import RawSource
from kg.types.messages import Chat, Message

MEGABYTE = 1_000_000
# What Telegram lets a bot download, and what fits one request to Gemini once it is base64.
FILE_BYTES = 20 * MEGABYTE
MEDIA_BYTES = 14 * MEGABYTE
# As many as an album holds.
FILES_AT_ONCE = 10
# Models see no more detail than this, and Claude takes no image over 5 MB.
IMAGE_SIDE = 1568
IMAGE_BYTES = 3 * MEGABYTE
IMAGE_PIXELS = 60_000_000
IMAGE_TYPES = {"JPEG": "image/jpeg", "PNG": "image/png", "WEBP": "image/webp"}
# More than any budget can show.
TEXT_CHARACTERS = 600_000
TRANSCRIBED = " [transcribed]"


class AttachmentError(Exception):
    """A file cannot be read. Its text is the name of the notice that says why."""


@dataclass(slots=True)
class Files:
    """What could be read of a question's files and links, and what to tell the asker of the rest."""

    media: list[Media] = field(default_factory=list)
    texts: list[tuple[str, str]] = field(default_factory=list)
    problems: list[Markdown] = field(default_factory=list)


async def read_files(connections: Connections, pipeline: Pipeline, languages: Languages, turn: TurnContext) -> Files:
    files, question = Files(), turn.question
    for at, attachment in enumerate(file for _, file in question.attachments if not file.voice):
        try:
            if at >= FILES_AT_ONCE:
                raise AttachmentError("file_too_many")
            if attachment.media_type.startswith(("video/", "audio/")):
                raise AttachmentError("file_unknown_kind")
            data = await download(connections, question.chat, attachment)
            if _is_document(attachment, data):
                await read_document(pipeline, languages, turn, RawSource(data, attachment.name), files)
                continue
            content = await asyncio.to_thread(_content, attachment, data)
            if isinstance(content, str):
                files.texts.append((attachment.name, content))
            elif len(content.data) + sum(len(media.data) for media in files.media) > MEDIA_BYTES:
                raise AttachmentError("file_too_large")
            else:
                files.media.append(content)
        except AttachmentError as problem:
            files.problems.append(turn.say(str(problem), name=attachment.name, count=FILES_AT_ONCE))
    return files


async def read_document(
    pipeline: Pipeline, languages: Languages, turn: TurnContext, raw: RawSource, files: Files
) -> None:
    """Adds it to `files`, read as `learn` would read it."""
    content = (await pipeline.reader.raw(raw.name, raw)).content
    if isinstance(content, UnreadableError):
        files.problems.append(turn.say("link_unread", link=raw.name, reason=content))
        return
    files.texts.append((raw.name, await asyncio.to_thread(best_first, content, turn.question.text, languages)))
    if content.left_out:
        files.problems.append(turn.say("file_in_part", name=raw.name, parts=content.left_out))


def _is_document(attachment: Attachment, data: bytes) -> bool:
    """Models take a PDF as it is, and a question about a page or about code may be about its markup."""
    suffix = PurePosixPath(attachment.name).suffix.lower()
    by_name = SUFFIXES.get(suffix) not in (None, "pdf", "text", "markdown", "html")
    return by_name or (data.startswith(OFFICE_OPENINGS) and suffix != ".zip")


async def transcribe(
    memory: Memory, meter: Meter, connections: Connections, chat: Chat, message: Message, voice: Attachment
) -> Message:
    """The message with what was spoken added to it, as the speaker's own words."""
    if message.text.endswith(TRANSCRIBED):
        return message
    if not meter.models.can_transcribe:
        raise AttachmentError("voice_no_provider")
    media = Media(voice.media_type, await download(connections, chat, voice), voice.name)
    try:
        spoken = await meter.charging("transcription", chat.id, message.speaker_id).transcribe(media)
    except ModelError:
        raise AttachmentError("voice_failed") from None
    return await memory.edit(chat, message.outside_id, f"{spoken.text.strip()}\n{message.text}{TRANSCRIBED}") or message


async def download(connections: Connections, chat: Chat, attachment: Attachment) -> bytes:
    if (attachment.size or 0) > FILE_BYTES:
        raise AttachmentError("file_too_large")
    if (platform := connections.serving(chat.place)) is None:
        raise AttachmentError("file_not_fetched")
    try:
        return await platform.download(attachment, FILE_BYTES)
    except PlatformError as error:
        too_large = isinstance(error, RefusedError) and attachment.size is None
        raise AttachmentError("file_too_large" if too_large else "file_not_fetched") from None


def _content(attachment: Attachment, data: bytes) -> Media | str:
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return Media("application/pdf", data, attachment.name)
    if attachment.media_type.startswith("image/") and PurePosixPath(attachment.name).suffix != ".svg":
        return _image(attachment.name, data)
    try:
        text = read_text(io.BytesIO(data))[:TEXT_CHARACTERS]
    except InputError:
        raise AttachmentError("file_unknown_kind") from None
    if any(character < "\t" for character in text[:4_000]):
        raise AttachmentError("file_unknown_kind")
    return mask_secrets(text)


def _image(name: str, data: bytes) -> Media:
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(data), formats=[*IMAGE_TYPES, "GIF", "BMP", "TIFF"]) as image:
            if image.width * image.height > IMAGE_PIXELS:
                raise AttachmentError("file_too_large")
            if image.format in IMAGE_TYPES and max(image.size) <= IMAGE_SIDE and len(data) <= IMAGE_BYTES:
                image.load()
                return Media(IMAGE_TYPES[image.format], data, name)
            image.thumbnail((IMAGE_SIDE, IMAGE_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise AttachmentError("file_unknown_kind") from None
    smaller = io.BytesIO()
    Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB").save(
        smaller, "JPEG", quality=85
    )
    return Media("image/jpeg", smaller.getvalue(), name)
