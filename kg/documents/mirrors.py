"""Keeping a copy of the documents' graphs somewhere else, through outages and crashes on either side."""

from collections.abc import Mapping
from typing import Protocol

from kg.documents.library import Library
from kg.errors import KithError
from kg.types.audience import OPERATOR
from kg.types.documents import DocumentGraph


class MirrorRefusedError(KithError):
    """A mirror that is there will not take this one document. It may well take the next."""


class Mirror(Protocol):
    """A place outside the database that keeps a copy of documents' graphs.

    Each call is all or nothing, may be repeated, and raises `KithError` if it must be.
    """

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


async def catch_up(library: Library, mirror: Mirror) -> None:
    """Removes what is gone and writes what is new. A refusal is raised only once the other documents are done."""
    copies, refusals = library.store.documents.copies, []
    for key in await copies.outlived(mirror.name):
        try:
            await mirror.remove(key)
            await copies.drop(mirror.name, key)
        except MirrorRefusedError as refusal:
            refusals.append(refusal)
    for document_id in await copies.owed(mirror.name, mirror.graph):
        if graph := await library.graph(OPERATOR, document_id):
            # Recorded first, so that no crash can leave a copy that Kith does not know of.
            await copies.record(mirror.name, graph.document.key)
            try:
                await copies.record(mirror.name, graph.document.key, graph.document.edition, await mirror.put(graph))
            except MirrorRefusedError as refusal:
                refusals.append(MirrorRefusedError(f"{refusal} (document {document_id})"))
    if refusals:
        raise refusals[0]
