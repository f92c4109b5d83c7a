"""Getting a message's file from its platform."""

from bot.access.connections import Connections
from bot.platform import PlatformError, RefusedError
from kg.types.files import Attachment
from kg.types.messages import Chat

MEGABYTE = 1_000_000
# What Telegram lets a bot download.
FILE_BYTES = 20 * MEGABYTE


class AttachmentError(Exception):
    """A file cannot be read. Its text is the name of the notice that says why."""


def is_recording(attachment: Attachment) -> bool:
    return attachment.voice or attachment.media_type.startswith(("video/", "audio/"))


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
