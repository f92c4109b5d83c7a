"""Keeping a copy of the documents' graphs somewhere else, through outages and crashes on either side."""

from collections.abc import Mapping
from typing import Protocol

from kg.ingest.library import Library
from kg.ingest.records import DocumentGraph
from kg.memory.audience import OPERATOR


class Mirror(Protocol):
    """Each call is all or nothing, may be repeated, and raises `KithError` if it must be."""

    @property
    def name(self) -> str:
        """What its copies are recorded under."""

    @property
    def graph(self) -> str | None:
        """It takes only the documents of this graph file. With None it takes all."""

    async def put(self, graph: DocumentGraph) -> Mapping[str, str]:
        """Replaces whatever it holds under the document's key. Gives its own ids for the parts, to be stored."""

    async def remove(self, key: str) -> None:
        """Takes out all that came from the document with that key, if it holds any."""


async def catch_up(library: Library, mirror: Mirror) -> int:
    """Removes what is gone, writes what is new, and says how many documents that was."""
    copies, done = library.store.documents.copies, 0
    for key in await copies.outlived(mirror.name):
        await mirror.remove(key)
        await copies.drop(mirror.name, key)
        done += 1
    for document_id in await copies.owed(mirror.name, mirror.graph):
        if graph := await library.graph(OPERATOR, document_id):
            # Recorded first, so that no crash can leave a copy that Kith does not know of.
            await copies.record(mirror.name, graph.document.key)
            ids = await mirror.put(graph)
            await copies.record(mirror.name, graph.document.key, graph.document.edition, ids)
            done += 1
    return done
