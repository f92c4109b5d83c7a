"""Server-sent events. httpx's own line reader also breaks at U+2028 and U+0085, which are legal inside JSON."""

import codecs
import re
from collections.abc import AsyncIterable, AsyncIterator

LINE_END = re.compile(rb"\r\n|\r|\n")
# Comments, and fields that no provider needs: Claude repeats the event's name inside its data.
SKIPPED = (b":", b"event:", b"id:", b"retry:")


async def read_events(chunks: AsyncIterable[bytes]) -> AsyncIterator[str]:
    """The data of each event. Lines with no field name count as data, as Gemini sends its errors that way."""
    data: list[bytes] = []
    async for line in _lines(chunks):
        line = line.removeprefix(codecs.BOM_UTF8)
        if line.startswith(b"data:"):
            data.append(line[5:].removeprefix(b" "))
        elif not line:
            if any(data):
                yield b"\n".join(data).decode(errors="replace")
            data = []
        elif not line.startswith(SKIPPED):
            data.append(line)


async def _lines(chunks: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    """Ends with an empty line, since some servers close the stream without one."""
    unfinished = bytearray()
    after_cr = False
    async for chunk in chunks:
        if not chunk:
            continue
        *ends, rest = LINE_END.split(chunk.removeprefix(b"\n") if after_cr else chunk)
        after_cr = chunk.endswith(b"\r")
        for end in ends:
            yield bytes(unfinished + end)
            unfinished.clear()
        unfinished += rest
    yield bytes(unfinished)
    yield b""
