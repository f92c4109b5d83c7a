"""What an extractor is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol

from kg.documents.extractors import EXTRACTORS
from kg.errors import KithError, extra
from kg.model import LanguageModel
from kg.types.extraction import Entity, Relation

if TYPE_CHECKING:
    from kg.documents.isolation import Isolation
    from kg.search.embedders import Embedder


class MissingExtractorError(KithError):
    """It lacks its package, weights or model. Its documents are skipped, and resume once it can be had."""


@dataclass(frozen=True, slots=True)
class ExtractorContext:
    """What an extractor may use."""

    isolation: "Isolation"
    model: LanguageModel | None = None
    embedder: "Embedder | None" = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """Settings by the name of the extractor that they are for."""


@dataclass(frozen=True, slots=True)
class Findings:
    """Offsets count from the start of the whole text."""

    entities: Sequence[Entity] = ()
    """One for each mention."""
    relations: Sequence[Relation] = ()


class Extractor(Protocol):
    """Finds the entities and relations of a document."""

    async def extract(self, text: str, language: str | None) -> Findings:
        """Reads a whole document. Several calls may be under way. After an error it is tried again a few times."""


class NoExtractor:
    """The document and its chunks alone."""

    def __init__(self, means: ExtractorContext) -> None:
        pass

    async def extract(self, text: str, language: str | None) -> Findings:
        return Findings()


def load_extractor(name: str, means: ExtractorContext) -> Extractor:
    """It may block."""
    if name not in EXTRACTORS:
        raise MissingExtractorError(f"this Kith has no extractor called {name}")
    module, attribute = EXTRACTORS[name].split(":")
    try:
        extractor: Extractor = getattr(import_module(f"kg.documents.extractors.{module}"), attribute)(means)
    except ImportError:
        raise MissingExtractorError(f"the extractor {name} needs {extra(name)}") from None
    return extractor
