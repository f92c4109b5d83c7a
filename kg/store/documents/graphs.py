"""What was extracted from each document, and which mirrors hold a copy of it."""

import json
from collections.abc import Mapping
from dataclasses import fields
from operator import attrgetter

from kg.store.db.database import Database, Row, slots
from kg.types.documents import Document, DocumentEntity, DocumentMention, DocumentRelation, Extracted

# A table's columns are the document's id and its record's fields.
TABLES = {
    "document_entities": DocumentEntity,
    "document_mentions": DocumentMention,
    "document_relations": DocumentRelation,
}


async def next_number(database: Database) -> int:
    """Belongs inside a transaction."""
    return int((await database.all("UPDATE document_counter SET value = value + 1 RETURNING value"))[0][0])


def _columns(table: str) -> list[str]:
    return [field.name for field in fields(TABLES[table])]


class DocumentGraphs:
    """The stored entities, mentions and relations of documents."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def put(self, document_id: int, extracted: Extracted) -> None:
        async with self._db.transaction():
            edition = await next_number(self._db)
            await self._db.run("UPDATE documents SET edition = ? WHERE id = ?", edition, document_id)
            for table, items in zip(TABLES, (extracted.entities, extracted.mentions, extracted.relations), strict=True):
                columns = _columns(table)
                values = attrgetter(*columns)
                await self._db.run(f"DELETE FROM {table} WHERE document_id = ?", document_id)
                await self._db.many(
                    f"INSERT INTO {table} (document_id, {', '.join(columns)}) VALUES (?, {slots(columns)})",
                    [(document_id, *values(item)) for item in items],
                )

    async def of(self, document: Document) -> Extracted:
        """Takes the document itself, which only a read with an audience gives."""

        async def rows(table: str) -> list[Row]:
            sql = f"SELECT {', '.join(_columns(table))} FROM {table} WHERE document_id = ?"
            return sorted(await self._db.all(sql, document.id))

        by_start = attrgetter("start")
        return Extracted(
            tuple(DocumentEntity(*row) for row in await rows("document_entities")),
            tuple(sorted((DocumentMention(*row) for row in await rows("document_mentions")), key=by_start)),
            tuple(sorted((DocumentRelation(*row) for row in await rows("document_relations")), key=by_start)),
        )


class MirrorCopies:
    """What a mirror is owed follows from comparing these rows with the documents, so no change can be missed."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def graph_files(self, prefix: str) -> list[str]:
        """Those that documents name, and those of the mirrors whose names have this prefix."""
        named = await self._db.all("SELECT DISTINCT graph FROM documents WHERE graph <> ''")
        holding = await self._db.all("SELECT DISTINCT mirror FROM document_copies")
        files = {mirror.removeprefix(prefix) for (mirror,) in holding if mirror.startswith(prefix)}
        return sorted(files | {graph for (graph,) in named})

    async def owed(self, mirror: str, graph: str | None = None) -> list[int]:
        """The documents, of one graph file or else all, whose present graph the mirror lacks."""
        rows = await self._db.all(
            f"""SELECT d.id FROM documents d LEFT JOIN document_copies c ON c.mirror = ? AND c.key = d.key
                WHERE d.edition <> COALESCE(c.edition, 0) {"" if graph is None else "AND d.graph = ?"} ORDER BY d.id""",
            *(mirror, *([] if graph is None else [graph])),
        )
        return [row[0] for row in rows]

    async def outlived(self, mirror: str) -> list[str]:
        """The keys under which the mirror holds a document that has been removed or replaced."""
        rows = await self._db.all(
            """SELECT key FROM document_copies c WHERE mirror = ?
               AND NOT EXISTS (SELECT 1 FROM documents d WHERE d.key = c.key AND d.edition IS NOT NULL)""",
            mirror,
        )
        return [row[0] for row in rows]

    async def record(
        self, mirror: str, key: str, edition: int | None = None, ids: Mapping[str, str] | None = None
    ) -> None:
        """Without an edition, it records that a copy is about to be made."""
        await self._db.run(
            """INSERT INTO document_copies VALUES (?, ?, ?, ?)
               ON CONFLICT (mirror, key) DO UPDATE SET edition = excluded.edition, ids = excluded.ids""",
            *(mirror, key, edition, json.dumps(dict(ids)) if ids else None),
        )

    async def of(self, document: Document) -> dict[str, dict[str, str]]:
        """The mirrors that hold its present graph, each with its own ids for the parts."""
        rows = await self._db.all(
            "SELECT mirror, ids FROM document_copies WHERE key = ? AND edition = ? ORDER BY mirror",
            *(document.key, document.edition),
        )
        return {mirror: json.loads(ids or "{}") for mirror, ids in rows}

    async def drop(self, mirror: str, key: str) -> None:
        await self._db.run("DELETE FROM document_copies WHERE mirror = ? AND key = ?", mirror, key)
