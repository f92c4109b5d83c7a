"""The `documents` section of the config."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from bot.config.fields import Section
from kg.documents.extractors import EXTRACTORS


def extractor_name(name: str) -> str:
    if name not in EXTRACTORS:
        raise ValueError(f"there is no extractor {name!r}; use one of {', '.join(EXTRACTORS)}")
    return name


def _host(text: str) -> str:
    if not text or any(character in text for character in "/@* "):
        raise ValueError("must be a host, with or without a port, such as wiki.internal or 10.0.0.5:8080")
    return text.lower()


Tag = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1)]


class GlinerSettings(Section):
    """The config's `documents.gliner`."""

    model: str = Field("urchade/gliner_small-v2.1", min_length=1)
    """Its name on Hugging Face, or a folder."""
    threshold: float = Field(0.45, gt=0, lt=1)
    types: tuple[Tag, ...] = Field(
        (
            *("person", "organization", "organization/company", "place", "place/city", "place/country", "event"),
            *("product", "technology/software", "technology/programming_language", "technology/database"),
            *("technology/framework", "technology/protocol"),
        ),
        min_length=1,
        max_length=30,
    )
    """Each from general to special. They share GLiNER's short window with the text."""


class NerSettings(Section):
    """The config's `documents.ner`."""

    model: str = Field("dslim/bert-base-NER", min_length=1)
    """Its name on Hugging Face, or a folder. It must label words as PER, ORG and LOC."""


class DocumentSettings(Section):
    """The config's `documents`."""

    extractor: Annotated[str, AfterValidator(extractor_name)] = "patterns"
    ner: NerSettings = NerSettings()
    gliner: GlinerSettings = GlinerSettings()
    workers: int = Field(2, ge=1, le=32)
    attempts: int = Field(3, ge=1, le=10)
    retention_days: int | None = Field(None, ge=1, le=36_500)
    tags: dict[Tag, tuple[str, ...]] = Field(default_factory=dict)
    """For each tag, the chats that its documents belong to, unless they were added to a chat."""
    passages: int = Field(5, ge=0, le=50)
    read_links: bool = True
    allow_hosts: tuple[Annotated[str, AfterValidator(_host)], ...] = ()
    max_per_chat: int = Field(200, ge=0)
    max_shared: int = Field(2000, ge=1)
    max_megabytes: int = Field(20, ge=1, le=1000)
    fetch_seconds: float = Field(30, gt=0, le=3600)
    parse_seconds: float = Field(60, gt=0, le=3600)
    parse_megabytes: int = Field(1024, ge=256)
    scanned_pages: int = Field(20, ge=0, le=1000)
