"""The files in a folder or a zip, seen alike. A zip is read in place and never unpacked."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING

from kg.errors import InputError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

SUFFIXES = frozenset({".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt", ".html", ".zip"})
MAX_UNPACKED_BYTES = 50 * 10**9
# Chat exports shrink some 10 to 30 times. A small zip may do better, and does no harm.
MAX_EXPANSION = 200
HARMLESS_BYTES = 100 * 10**6
ZIP_ENCRYPTED, ZIP_UTF8_NAME = 0x1, 0x800


@dataclass(slots=True)
class ByteCounter:
    """How many bytes have been read, for showing progress."""

    bytes: int = 0


@dataclass(frozen=True, slots=True)
class ExportFile:
    """A file on the disk or in a zip, which can be opened again and again."""

    name: str
    size: int
    opener: Callable[[], IO[bytes]]
    meter: ByteCounter

    @contextmanager
    def open(self, *, ahead: bool = False) -> Iterator[IO[bytes]]:
        """A look `ahead` does not count as progress."""
        try:
            with self.opener() as stream:
                yield stream if ahead else io.BufferedReader(_Metered(stream, self.meter))
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
            raise InputError(f"{self.name}: the zip is damaged ({error}); download it again") from None
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror or error}") from None


Tree = dict[PurePosixPath, ExportFile]
"""Files by their path within a folder or zip."""


def disk_file(path: Path, meter: ByteCounter, name: str = "") -> ExportFile:
    try:
        return ExportFile(name or str(path), path.stat().st_size, lambda: path.open("rb"), meter)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def folder_tree(folder: Path, meter: ByteCounter) -> Tree:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}")

    tree = {}
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(parent, name) for name in names):
            if (key := _key(path.relative_to(folder).as_posix())) and path.is_file():
                tree[key] = disk_file(path, meter)
    return tree


def is_zip(file: ExportFile) -> bool:
    with file.open(ahead=True) as stream:
        return stream.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def zip_tree(file: ExportFile, stack: ExitStack) -> Tree:
    """The zip stays open for as long as `stack` does."""
    try:
        archive = stack.enter_context(zipfile.ZipFile(stack.enter_context(file.opener())))
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
        raise InputError(f"{file.name}: the zip is damaged or incomplete; download it again") from None
    if "[Content_Types].xml" in archive.NameToInfo or "mimetype" in archive.NameToInfo:
        raise InputError(f"{file.name}: this is a workbook or a document; save it as CSV")
    members = {key: info for info in archive.infolist() if (key := _key(_zip_name(info))) and key.suffix != ".zip"}
    # zipfile gives no more of a member than the size that is declared for it.
    limit = min(MAX_UNPACKED_BYTES, max(HARMLESS_BYTES, MAX_EXPANSION * file.size))
    if (size := sum(info.file_size for info in members.values())) > limit:
        raise InputError(
            f"{file.name}: expands to {size:,} bytes, past the limit of {limit:,} for a zip of its size; "
            "if you trust it, unpack it and import the folder"
        )
    for info in members.values():
        # With the other methods, zipfile expands a whole block at once, whatever size is declared.
        if info.flag_bits & ZIP_ENCRYPTED or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{file.name}: encrypted or packed by an unusual method; unpack it and import the folder")
    return {
        key: ExportFile(f"{file.name}/{key}", info.file_size, partial(archive.open, info), file.meter)
        for key, info in members.items()
    }


def _zip_name(info: zipfile.ZipInfo) -> str:
    name = info.filename.replace("\\", "/").lstrip("/")
    # Slack and macOS write names in UTF-8 without saying so.
    if not info.flag_bits & ZIP_UTF8_NAME:
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _key(name: str) -> PurePosixPath | None:
    # macOS takes the accents in a file's name apart, and leaves hidden files beside the real ones.
    path = PurePosixPath(unicodedata.normalize("NFC", name))
    hidden = any(step.startswith(".") or step == "__MACOSX" for step in path.parts)
    return path if path.suffix.lower() in SUFFIXES and not hidden and not name.endswith("/") else None


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], meter: ByteCounter) -> None:
        self._stream = stream
        self._meter = meter

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        target = memoryview(buffer)
        chunk = self._stream.read(len(target))
        target[: len(chunk)] = chunk
        self._meter.bytes += len(chunk)
        return len(chunk)
