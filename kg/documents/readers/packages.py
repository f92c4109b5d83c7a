"""Office documents, which are zips of XML."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from lxml import etree

from kg.documents.errors import UnreadableError

Element: TypeAlias = etree._Element

# More XML than this holds more text than a document may have, and takes many times its size to parse.
MOST_XML_BYTES = 60 << 20
MOST_BYTES = 300 << 20
ENCRYPTED = 0x1
LOCKED = "it is locked with a password; save a copy without one"


@contextmanager
def open_package(content: bytes) -> Iterator[zipfile.ZipFile]:
    """zipfile gives no more of a member than its declared size, so the limits hold for any library that uses it."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            members = package.infolist()
            xml = sum(member.file_size for member in members if member.filename.endswith((".xml", ".rels")))
            for size, limit in ((xml, MOST_XML_BYTES), (sum(member.file_size for member in members), MOST_BYTES)):
                if size > limit:
                    raise UnreadableError(f"it unpacks to more than {limit >> 20} MB; split it")
            if any(member.flag_bits & ENCRYPTED for member in members):
                raise UnreadableError(LOCKED)
            # With the other methods, zipfile expands a whole block at once, whatever size is declared.
            if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
                raise UnreadableError("it is packed by an unusual method; open it and save it again")
            yield package
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, etree.XMLSyntaxError):
        raise UnreadableError("the office document is damaged or incomplete; open it and save it again") from None


def parse_xml(content: bytes) -> Element:
    return etree.fromstring(content, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))


def title_of(package: zipfile.ZipFile) -> str:
    parts = (parse_xml(package.read(name)) for name in ("docProps/core.xml", "meta.xml") if name in package.NameToInfo)
    return next((part.findtext(".//{http://purl.org/dc/elements/1.1/}title") or "" for part in parts), "")
