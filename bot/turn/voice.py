"""Voice notes, which are remembered as their speaker's own words."""

from bot.access.connections import Connections
from bot.files.downloads import AttachmentError, download
from bot.providers import Media, ModelError
from bot.providers.metering import Meter
from kg.memory.memory import Memory
from kg.types.files import Attachment
from kg.types.messages import Chat, Message

TRANSCRIBED = " [transcribed]"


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
