"""Building the parts that handle documents from the settings."""

from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from bot.config import Config, config_names
from bot.setup import Setup
from kg.ingest.library import Library
from kg.ingest.records import Filing
from kg.memory.memory import Memory
from kg.model import LanguageModel

if TYPE_CHECKING:
    from kg.ingest.sources import Reader
    from kg.ingest.workers import Workers

# Beside one for each worker, so that a link in a question need not wait behind the queue.
SPARE_PROCESSES = 1


def library_of(memory: Memory, config: Config) -> Library:
    """Build it once, since it holds the index of passages."""
    return Library(memory, config.documents.tags, config_names)


def default_filing(config: Config) -> Filing:
    days = config.documents.retention_days
    return Filing(extractor=config.documents.extractor, retention=timedelta(days=days) if days else None)


@dataclass(frozen=True, slots=True)
class Pipeline:
    reader: "Reader"
    workers: "Workers"


@asynccontextmanager
async def open_pipeline(
    setup: Setup, library: Library, model: LanguageModel | None = None, named_hosts: Collection[str] = ()
) -> AsyncIterator[Pipeline]:
    """`named_hosts` are those that the operator typed, which need not be public. No process starts until needed."""
    from kg.graphs.shelf import Shelf
    from kg.ingest.extractors.protocol import Means
    from kg.ingest.fetching import Fetcher
    from kg.ingest.isolation import Isolation
    from kg.ingest.sources import Reader
    from kg.ingest.workers import Workers

    settings = setup.config.documents
    most_bytes = settings.max_megabytes << 20
    fetcher = Fetcher({*settings.allow_hosts, *named_hosts}, most_bytes, settings.fetch_seconds)
    isolation = Isolation(settings.workers + SPARE_PROCESSES, settings.parse_seconds, settings.parse_megabytes)
    means = Means(isolation, model and WaitingOutOutages(model), library.embedder)
    workers = Workers(library, means, settings.workers, settings.attempts, (), Shelf(setup.home).drop_indexes)
    try:
        yield Pipeline(Reader(fetcher, isolation, most_bytes), workers)
    finally:
        await fetcher.close()
        await isolation.rest()


@dataclass(frozen=True, slots=True)
class WaitingOutOutages:
    """A bad key or a spent budget is no fault of a document's, so it costs none of its attempts."""

    model: LanguageModel

    async def generate(self, instructions: str, text: str, schema: Mapping[str, Any] | None = None) -> str:
        from bot.providers import ModelError
        from kg.ingest.extractors.protocol import MissingExtractorError

        try:
            return await self.model.generate(instructions, text, schema)
        except ModelError as error:
            if error.cause in ("key", "quota"):
                raise MissingExtractorError(str(error)) from None
            raise
