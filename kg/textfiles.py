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
BYTE_ORDER_MARKS = {b"\xff\xfe\0\0": "utf-32", b"\0\0\xfe\xff": "utf-32", b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}
WIDE = ["utf_16_le", "utf_16_be"]
OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "cp950", "gb18030"]
# charset-normalizer rates these three alike, since each turns accented letters into other accented letters. The right
# one gives the letters of a single alphabet.
LATIN = {
    "cp1252": "àâçèéêëîïôùûüœ áéíñóúü¿¡ àáâãçéêíóôõú àèéìòóùç äåæéöøüß áæðéíóöúýþ äõöüšž",
    "cp1250": "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž áéíóöőúüű čćđšž ăâîşţ",
    "cp1254": "âçğıİîöşûü",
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
    encoding, decoder, line = None, None, 1
    for chunk in chain([first], chunks, [b""]):
        if encoding is None and (not chunk.isascii() or (chunk is first and b"\0" in chunk)):
            # The next bytes may complete a character that the chunk cuts in two.
            chunk += stream.read(CHUNK_BYTES)
            encoding = encoding_of(chunk)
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


def encoding_of(sample: bytes, declared: str | None = None) -> str:
    """UTF-8 where there is doubt, so that the file is refused at its first stray byte and no word is garbled.

    A byte-order mark or valid UTF-8 outranks the `declared` encoding, which editors leave as it was.
    """
    if marked := next((name for mark, name in BYTE_ORDER_MARKS.items() if sample.startswith(mark)), None):
        return marked
    wide = sample.count(0) > 1 + len(sample) // 100
    unusual = re.sub("[\x00-\x7f]+", "", sample.decode("utf-8", "replace"))
    if not wide and 5 * unusual.count("\ufffd") <= 4 * len(unusual):
        return "utf-8-sig"
    if declared and not wide:
        return declared

    from charset_normalizer import from_bytes

    lines = b"\n".join(line for line in sample.splitlines() if not line.isascii())
    # A sample may end in the middle of a character.
    whole = sample[:4096] if wide else lines.rpartition(b"\n")[0] if len(sample) > CHUNK_BYTES else lines
    found = from_bytes(whole or lines, cp_isolation=WIDE if wide else [*LATIN, *OTHER_SCRIPTS], threshold=1)
    close = [match for match in found if match.chaos < found[0].chaos + 0.15]
    if any(name in LATIN for match in close for name in match.could_be_from_charset):
        return max(LATIN, key=lambda encoding: _fit(lines, encoding))
    clear = close and close[0].chaos < 0.2 and (wide or len(close) == 1 or close[0] < close[1])
    return close[0].encoding if clear else "utf-8"


def _fit(lines: bytes, encoding: str) -> float:
    """The share of the accented letters in words that one alphabet has. Only Windows-1252 may mix alphabets."""
    words = b" ".join(re.findall(rb"[A-Za-z\x80-\xff]{4,}", lines)).decode(encoding, "replace")
    letters = re.sub("[\x00-\x7f\xa0«»\u2013-\u20ac]", "", words)
    share = max(sum(map(letters.count, set(one + one.upper()))) for one in LATIN[encoding].split()) / (
        len(letters) or 1
    )
    return share if share > 0.9 or encoding == "cp1252" else 0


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
