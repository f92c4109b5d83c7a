"""The things that documents are made of. Offsets count the characters of a document's cleaned text."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Literal
from urllib.parse import unquote

State = Literal["pending", "processing", "completed", "failed", "skipped"]
STATES: tuple[State, ...] = ("pending", "processing", "completed", "failed", "skipped")
# The kinds of anchor that a citation names. No chunk reaches from one into the next.
LOCATIONS = ("page", "slide", "sheet")
# The key in a document's metadata that names the parts which were not read.
LEFT_OUT = "left_out"
# How the source of a file that was shared in a chat begins, and the key in its metadata for the sender's name.
SHARED, SHARED_BY = "shared:", "shared_by"


@dataclass(frozen=True, slots=True)
class RawSource:
    """A source's bytes, and what is known of their kind."""

    content: bytes
    name: str
    """A file name, or the path of an address."""
    url: str | None = None
    media_type: str = ""
    charset: str | None = None
    transcripts: Mapping[int, str] = field(default_factory=dict)
    """What a model read on the scanned pages, by their number."""
    named: bool = False
    """People know it by its name, which therefore opens its title."""


@dataclass(frozen=True, slots=True)
class Chunk:
    """A piece of a document's text, which is searched and cited on its own."""

    number: int
    start: int
    text: str
    heading: str = ""
    """The headings that it stands under, the widest first."""
    anchor: str = ""
    """The fragment that leads to it within the document's link."""

    @property
    def stop(self) -> int:
        return self.start + len(self.text)

    @property
    def location(self) -> tuple[str, str] | None:
        """The page, slide or sheet that it is on, such as `("page", "3")`."""
        kind, _, name = self.anchor.partition("=")
        return (kind, unquote(name)) if name and kind in LOCATIONS else None


@dataclass(frozen=True, slots=True)
class Content:
    """A source cleaned to Markdown, with its secrets masked."""

    title: str
    format: str
    language: str | None
    sha256: str
    chunks: tuple[Chunk, ...]
    terms: tuple[bytes, ...]
    """For each chunk."""
    left_out: str = ""
    """Names the parts that were not read."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Filing:
    """Whom a new document belongs to, and how it is to be treated."""

    chat_id: int | None = None
    speaker_id: int | None = None
    graph: str = ""
    tags: tuple[str, ...] = ()
    metadata: Mapping[str, str] = field(default_factory=dict)
    retention: timedelta | None = None
    priority: int = 1
    extractor: str = "patterns"
    time: datetime | None = None
    """When it was shared, if that was earlier. It decides which newcomers may read it."""

    def key(self, source: str) -> str:
        return hashlib.sha256(json.dumps([self.chat_id, self.graph, source]).encode()).hexdigest()[:24]

    def after(self, older: "Document") -> "Filing":
        """A new version keeps the older one's tags, metadata and retention period, unless it is given others."""
        retention = self.retention or (older.expires - older.time if older.expires else None)
        return replace(
            self, tags=self.tags or older.tags, metadata=self.metadata or older.metadata, retention=retention
        )


@dataclass(frozen=True, slots=True)
class Document:
    """A stored document, without its text."""

    id: int
    chat_id: int | None
    speaker_id: int | None
    time: datetime
    expires: datetime | None
    metadata: Mapping[str, str]
    tags: tuple[str, ...]
    key: str
    source: str
    link: str | None
    graph: str
    title: str
    format: str
    language: str | None
    sha256: str | None
    characters: int
    chunks: int
    edition: int | None
    """Rises whenever its graph is written. None while it has none."""
    state: State
    priority: int
    extractor: str
    attempts: int
    worker: str | None
    reason: str | None
    entities: int
    relations: int

    @property
    def left_out(self) -> str:
        return self.metadata.get(LEFT_OUT, "")

    def link_to(self, chunk: Chunk) -> str | None:
        """A file's link leads to its message, which has no anchors."""
        is_page = not self.source.startswith((SHARED, "upload:"))
        return f"{self.link}#{chunk.anchor}" if self.link and chunk.anchor and is_page else self.link


@dataclass(frozen=True, slots=True)
class Passage:
    """A chunk that a search found."""

    id: int
    document: Document
    chunk: Chunk
    score: float
    relevant: bool
    """Whether it has to do with the question at all, rather than being the best of a poor lot."""
    shares: Mapping[str, float]
    """The parts of the score that come from its words and from its vector."""

    @property
    def link(self) -> str | None:
        return self.document.link_to(self.chunk)


@dataclass(frozen=True, slots=True)
class DocumentEntity:
    """Something that a document names."""

    key: str
    name: str
    type: str
    """From general to special, such as `technology/database`."""
    confidence: float


@dataclass(frozen=True, slots=True)
class DocumentMention:
    """One place where a document names an entity."""

    entity: str
    text: str
    start: int
    confidence: float
    first_chunk: int
    last_chunk: int


@dataclass(frozen=True, slots=True)
class DocumentRelation:
    """A relation between two entities, with the sentence that states it."""

    source: str
    type: str
    target: str
    confidence: float
    sentence: str
    start: int
    """Of the sentence."""
    first_chunk: int
    last_chunk: int


@dataclass(frozen=True, slots=True)
class Extracted:
    """What an extractor found in a document."""

    entities: tuple[DocumentEntity, ...] = ()
    mentions: tuple[DocumentMention, ...] = ()
    relations: tuple[DocumentRelation, ...] = ()


@dataclass(frozen=True, slots=True)
class DocumentGraph:
    """A document with its chunks and all that was extracted from it."""

    document: Document
    chunks: tuple[Chunk, ...]
    extracted: Extracted
