"""Building the parts that handle documents from the settings."""

import logging
from collections.abc import Collection, Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bot.config.loading import Instance
from bot.config.schema import Config, config_names
from kg.documents.isolation import Isolation
from kg.documents.library import Library
from kg.errors import extra
from kg.memory.memory import Memory
from kg.model import LanguageModel, SeeingModel
from kg.types.documents import Filing

if TYPE_CHECKING:
    from kg.documents.mirrors import Mirror
    from kg.documents.sources import SourceReader
    from kg.documents.workers import Workers

log = logging.getLogger(__name__)

# Beside one for each worker, so that a link in a question need not wait behind the queue.
SPARE_PROCESSES = 1


def library_of(memory: Memory, config: Config) -> Library:
    """Build it once, since it holds the index of passages."""
    return Library(memory, config.documents.tags, config_names)


def default_filing(config: Config) -> Filing:
    days = config.documents.retention_days
    return Filing(extractor=config.documents.extractor, retention=timedelta(days=days) if days else None)


class Pipeline:
    """Each part is imported and built when first used. `named_hosts` were typed by the operator, and may be private."""

    def __init__(
        self,
        instance: Instance,
        library: Library,
        model: SeeingModel | None = None,
        named_hosts: Collection[str] = (),
    ) -> None:
        self._home, self._settings, self._secrets = instance.home, instance.config.documents, instance.secrets
        self._library, self._model, self._named_hosts = library, model, named_hosts
        self._isolation = Isolation(
            self._settings.workers + SPARE_PROCESSES, self._settings.parse_seconds, self._settings.parse_megabytes
        )
        self._closing = AsyncExitStack()
        self._closing.push_async_callback(self._isolation.rest)

    @cached_property
    def reader(self) -> "SourceReader":
        from kg.documents.fetching import Fetcher
        from kg.documents.sources import SourceReader

        most_bytes = self._settings.max_megabytes << 20
        fetcher = Fetcher({*self._settings.allow_hosts, *self._named_hosts}, most_bytes, self._settings.fetch_seconds)
        self._closing.push_async_callback(fetcher.close)
        return SourceReader(fetcher, self._isolation, most_bytes, self._model, self._settings.scanned_pages)

    @cached_property
    def workers(self) -> "Workers":
        from kg.documents.extractors.protocol import ExtractorContext
        from kg.documents.workers import Workers

        settings, model = self._settings, self._model and WaitingOutOutages(self._model)
        options = {"ner": settings.ner, "gliner": settings.gliner}
        means = ExtractorContext(self._isolation, model, self._library.embedder, options)
        return Workers(self._library, means, settings.workers, settings.attempts, self._mirrors(), self._drop_indexes)

    def _mirrors(self) -> "list[Mirror]":
        if "NEO4J_URI" not in self._secrets:
            return []
        try:
            from kg.documents.neo4j import Neo4jMirror, Neo4jServer
        except ImportError:
            log.warning("NEO4J_URI is set, but copying documents there needs %s.", extra("neo4j"))
            return []
        mirror = Neo4jMirror(Neo4jServer.of(self._secrets))
        self._closing.push_async_callback(mirror.aclose)
        return [mirror]

    def _drop_indexes(self, graph: Path) -> None:
        from kg.graphs.catalog import GraphCatalog

        GraphCatalog(self._home).drop_indexes(graph)

    async def aclose(self) -> None:
        await self._closing.aclose()


@dataclass(frozen=True, slots=True)
class WaitingOutOutages:
    """A bad key or a spent budget is no fault of a document's, so it costs none of its attempts."""

    model: LanguageModel

    async def generate(self, instructions: str, text: str, schema: Mapping[str, Any] | None = None) -> str:
        from bot.providers import ModelError
        from kg.documents.extractors.protocol import MissingExtractorError

        try:
            return await self.model.generate(instructions, text, schema)
        except ModelError as error:
            if error.cause in ("key", "quota"):
                raise MissingExtractorError(str(error)) from None
            raise
