"""Text files as people really save them, read as a stream. Every fault names its file and line.

A source is a path or a binary stream, which is never sought or closed. `name` is what errors call it.
"""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING

from kg.errors import InputError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

Source = Path | IO[bytes]

CHUNK_BYTES = 1 << 16
# Keeps a file without line breaks from being read into memory whole.
MAX_LINE_CHARACTERS = 1 << 24
# UTF-32 comes first, since its little-endian mark begins like that of UTF-16.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
NOT_TEXT = {
    b"PK\x03\x04": "a zip or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF",
}


def fault(name: str, line: int, cause: str) -> InputError:
    return InputError(f"{name}, line {line}: {cause}")


def name_of(source: Source, name: str = "") -> str:
    return name or str(source if isinstance(source, Path) else getattr(source, "name", "the input"))


@contextmanager
def open_utf8(source: Source, name: str = "") -> Iterator[IO[bytes]]:
    """The file as valid UTF-8 without a byte-order mark, for parsers that want bytes."""
    name = name_of(source, name)
    try:
        opened = source.open("rb") if isinstance(source, Path) else nullcontext(source)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None
    with opened as stream, io.BufferedReader(_Chunks(_as_utf8(stream, name)), CHUNK_BYTES) as reader:
        yield reader


@contextmanager
def open_text(source: Source, name: str = "") -> Iterator[IO[str]]:
    """The file as text, with every kind of line ending turned into a line feed."""
    with open_utf8(source, name) as reader, io.TextIOWrapper(reader, "utf-8") as text:
        yield text


def read_text(source: Source, name: str = "") -> str:
    with open_text(source, name) as text:
        return text.read()


def read_lines(source: Source, name: str = "") -> Iterator[tuple[int, str]]:
    """Each line with its number, and with its line feed if it has one."""
    with open_text(source, name) as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
            if len(line) > MAX_LINE_CHARACTERS:
                raise fault(name_of(source, name), number, f"longer than {MAX_LINE_CHARACTERS:,} characters")
            # Files that were joined end to end keep their byte-order marks.
            yield number, line.removeprefix("\ufeff")


def _as_utf8(stream: IO[bytes], name: str) -> Iterator[bytes]:
    chunks = iter(lambda: stream.read(CHUNK_BYTES), b"")
    first = next(chunks, b"")
    for signature, kind in NOT_TEXT.items():
        if first.startswith(signature):
            raise InputError(f"{name}: this is {kind}, not a text file; unpack it or save it as text")
    encoding, decoder, line = _marked_encoding(first), None, 1
    for chunk in chain([first], chunks, [b""]):
        if encoding is None and not chunk.isascii():
            # The next bytes may complete a character that the chunk cuts in two.
            chunk += stream.read(CHUNK_BYTES)
            encoding = _byte_encoding(chunk)
        if encoding:
            decoder = decoder or codecs.getincrementaldecoder(encoding)()
            try:
                chunk = decoder.decode(chunk, final=not chunk).encode()
            except UnicodeDecodeError as error:
                line += _line_breaks(error.object[: error.start].decode(encoding, "replace").encode())
                raise fault(name, line, "the text is damaged or in an unknown encoding; save it as UTF-8") from None
        if b"\0" in chunk:
            raise fault(name, line + _line_breaks(chunk.partition(b"\0")[0]), "binary data in place of text")
        line += _line_breaks(chunk)
        yield chunk


def _line_breaks(text: bytes) -> int:
    return text.count(b"\n") or text.count(b"\r")


def _marked_encoding(start: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of its spaces, digits and line breaks.
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(start) // 100, 1):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _byte_encoding(sample: bytes) -> str:
    """Windows-1252 only where it is clearly that: any other guess would turn words into nonsense without a sign."""
    text = sample.decode("utf-8", "surrogateescape")
    stray = len(re.findall("[\udc80-\udcff]", text))
    whole = len(re.findall("[^\x00-\x7f]", text)) - stray
    # Western languages have an accent here and there; other scripts make whole words of high bytes.
    in_words = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", sample)))
    return "cp1252" if stray > 4 * whole and 2 * in_words < stray else "utf-8"


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        target = memoryview(buffer)
        size = min(len(target), len(self._rest))
        target[:size], self._rest = self._rest[:size], self._rest[size:]
        return size
