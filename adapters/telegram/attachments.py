"""The file that a message carries."""

from mimetypes import guess_type

from telegram import Message
from telegram.constants import FileSizeLimit

from kg.types.files import Attachment


def attachments_of(message: Message) -> tuple[Attachment, ...]:
    """An album arrives as one message for each of its files."""
    if message.photo:
        sizes = sorted(message.photo, key=lambda size: size.width * size.height)
        fitting = [size for size in sizes if (size.file_size or 0) <= FileSizeLimit.FILESIZE_DOWNLOAD]
        photo = fitting[-1] if fitting else sizes[0]
        return (Attachment("photo.jpg", "image/jpeg", photo.file_id, photo.file_size),)
    if voice := message.voice:
        return (Attachment("voice.ogg", voice.mime_type or "audio/ogg", voice.file_id, voice.file_size, voice=True),)
    if note := message.video_note:
        return (Attachment("video.mp4", "video/mp4", note.file_id, note.file_size),)
    if file := message.document or message.audio or message.video or message.animation:
        name = file.file_name or "file"
        media_type = file.mime_type or guess_type(name)[0] or "application/octet-stream"
        return (Attachment(name, media_type, file.file_id, file.file_size),)
    return ()
