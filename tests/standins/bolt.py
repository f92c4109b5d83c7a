"""A Bolt 5.4 server for Neo4j's own driver. The statements run on FalkorDB, a real openCypher engine.

Two things that FalkorDB spells differently are translated: the constraint, and `elementId`. It has no transactions
over several statements, so a rollback restores a dump. Like Neo4j, the stand-in refuses a change of the schema beside
a write, and properties that are maps or mixed lists.
"""

import asyncio
import io
import re
import struct
import uuid
from contextlib import suppress
from dataclasses import dataclass

from redis.asyncio import Redis
from redis.exceptions import ResponseError

HELLO, GOODBYE, RESET, RUN, BEGIN, COMMIT, ROLLBACK = 0x01, 0x02, 0x0F, 0x10, 0x11, 0x12, 0x13
DISCARD, PULL, ROUTE, LOGON, SUCCESS, RECORD, IGNORED, FAILURE = 0x2F, 0x3F, 0x66, 0x6A, 0x70, 0x71, 0x7E, 0x7F
CONSTRAINT = re.compile(r"CREATE CONSTRAINT \w+ IF NOT EXISTS FOR \((\w+):(\w+)\) REQUIRE \1\.(\w+) IS UNIQUE")
# PackStream's markers: for up to 15 items, and for a size that follows in one byte. The next two are for 2 and 4.
SIZED = {str: (0x80, 0xD0), list: (0x90, 0xD4), dict: (0xA0, 0xD8)}
NUMBERS = {0xC1: ">d", 0xC8: ">b", 0xC9: ">h", 0xCA: ">i", 0xCB: ">q"}
CONSTANTS = {0xC0: None, 0xC2: False, 0xC3: True}


def pack(value):
    if value is None or isinstance(value, bool):
        return bytes([next(marker for marker, known in CONSTANTS.items() if known is value)])
    if isinstance(value, int | float):
        marker = 0xCB if isinstance(value, int) else 0xC1
        return bytes([marker]) + struct.pack(NUMBERS[marker], value)
    if isinstance(value, str):
        size, body = len(value.encode()), value.encode()
    else:
        items = [part for pair in value.items() for part in pair] if isinstance(value, dict) else value
        size, body = len(value), b"".join(map(pack, items))
    return bytes([SIZED[type(value)][1] + 2]) + struct.pack(">I", size) + body


def unpack(stream):
    marker = stream.read(1)[0]
    if marker < 0x80 or marker >= 0xF0:
        return marker if marker < 0x80 else marker - 256
    if marker in CONSTANTS:
        return CONSTANTS[marker]
    if marker in NUMBERS:
        return struct.unpack(NUMBERS[marker], stream.read(struct.calcsize(NUMBERS[marker])))[0]
    if marker & 0xF0 == 0xB0:
        return stream.read(1)[0], *(unpack(stream) for _ in range(marker & 0x0F))
    kind, (tiny, sized) = next(
        pair for pair in SIZED.items() if marker & 0xF0 == pair[1][0] or marker & 0xFC == pair[1][1]
    )
    size = marker - tiny if marker < 0xD0 else int.from_bytes(stream.read(1 << (marker - sized)))
    if kind is str:
        return stream.read(size).decode()
    return (
        [unpack(stream) for _ in range(size)] if kind is list else {unpack(stream): unpack(stream) for _ in range(size)}
    )


def literal(value):
    """FalkorDB takes parameters as Cypher before the statement."""
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    if isinstance(value, list):
        return f"[{','.join(map(literal, value))}]"
    if isinstance(value, dict):
        return "{" + ",".join(f"`{key}`:{literal(item)}" for key, item in value.items()) + "}"
    return "null" if value is None else str(value).lower()


def decoded(cell):
    """One of FalkorDB's compact results: null, text, integer, boolean, float, list or map."""
    kind, value = cell
    if kind == 6:
        return list(map(decoded, value))
    if kind == 10:
        return dict(zip(value[::2], map(decoded, value[1::2]), strict=True))
    return {1: lambda _: None, 2: str, 3: int, 4: "true".__eq__, 5: float}[kind](value)


class Engine:
    """A graph of its own in the FalkorDB at that socket."""

    def __init__(self, socket):
        self._name = uuid.uuid4().hex
        self._text = Redis(unix_socket_path=socket, decode_responses=True, protocol=2)
        self._bytes = Redis(unix_socket_path=socket, protocol=2)

    async def __aenter__(self):
        await self.run("RETURN 1")
        return self

    async def __aexit__(self, *_):
        await self._bytes.delete(self._name)
        await self._text.aclose()
        await self._bytes.aclose()

    async def run(self, query, parameters=None):
        """Gives the columns' names and the rows."""
        if found := CONSTRAINT.fullmatch(query):
            if not (await self.run("CALL db.indexes() YIELD label RETURN label"))[1]:
                await self.run(f"CREATE INDEX FOR (n:{found[2]}) ON (n.{found[3]})")
            return [], []
        given = "".join(f"{name}={literal(value)} " for name, value in (parameters or {}).items())
        query = re.sub(r"\belementId\((\w+)\)$", r"toString(id(\1))", query)
        answer = await self._text.execute_command(
            "GRAPH.QUERY", self._name, (given and f"CYPHER {given}") + query, "--compact"
        )
        if len(answer) == 1:
            return [], []
        return [name for _, name in answer[0]], [list(map(decoded, row)) for row in answer[1]]

    async def rows(self, query):
        return (await self.run(query))[1]

    async def script(self, text):
        for statement in text.removesuffix(";\n").split(";\n"):
            await self.run(statement)

    async def contents(self):
        """Everything in it but the engine's own ids, in order."""
        nodes = await self.rows("MATCH (n) RETURN labels(n), properties(n) ORDER BY n.id")
        edges = await self.rows("MATCH (a)-[r]->(b) RETURN a.id, type(r), b.id, properties(r) ORDER BY r.id")
        return [[sorted(labels), properties] for labels, properties in nodes], edges

    async def unstorable(self):
        nodes, edges = await self.contents()
        values = [value for *_, properties in (*nodes, *edges) for value in properties.values()]
        lists = [set(map(type, value)) for value in values if isinstance(value, list)]
        return any(len(kinds) > 1 or kinds & {list, dict} for kinds in lists)

    async def dump(self):
        return await self._bytes.dump(self._name)

    async def restore(self, dump):
        await self._bytes.delete(self._name)
        await self._bytes.restore(self._name, 0, dump)


class RefusalError(Exception):
    pass


@dataclass
class Connection:
    logged_on: bool = False
    failed: bool = False
    before: bytes | None = None
    """The graph as it was when the open transaction began."""
    rows: tuple = ()


class BoltStandIn:
    """`down` drops every connection, and `drop_at` the next one whose statement holds that text.

    A statement with `too_large` among its parameters is refused for lack of memory.
    """

    def __init__(self, engine, password="correct horse"):
        self.engine, self.password = engine, password
        self.down, self.drop_at, self.too_large = False, None, None
        self.connections = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        self.env = {"NEO4J_URI": f"bolt://{self.address}", "NEO4J_PASSWORD": self.password}
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self.connections:
            task.cancel()
        await asyncio.gather(*self.connections, return_exceptions=True)

    async def _serve(self, reader, writer):
        self.connections.add(asyncio.current_task())
        connection = Connection()
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            assert (await reader.readexactly(20)).startswith(b"\x60\x60\xb0\x17")
            writer.write(b"\x00\x00\x04\x05")
            while True:
                tag, *fields = await self._read(reader)
                if tag == RUN and self.drop_at and self.drop_at in fields[0]:
                    self.drop_at = None
                    break
                if self.down or tag == GOODBYE:
                    break
                for answer in await self._answer(connection, tag, fields):
                    self._write(writer, *answer)
                await writer.drain()
        await self._roll_back(connection)
        writer.close()

    async def _read(self, reader):
        message = b""
        while (size := int.from_bytes(await reader.readexactly(2))) or not message:
            message += await reader.readexactly(size)
        return unpack(io.BytesIO(message))

    def _write(self, writer, tag, *fields):
        message = bytes([0xB0 + len(fields), tag]) + b"".join(map(pack, fields))
        for at in range(0, len(message), 0xFFFF):
            writer.write(len(part := message[at : at + 0xFFFF]).to_bytes(2) + part)
        writer.write(b"\0\0")

    async def _answer(self, connection, tag, fields):
        if connection.failed and tag != RESET:
            return [(IGNORED,)]
        try:
            if tag == PULL:
                return [*((RECORD, row) for row in connection.rows), (SUCCESS, {})]
            return [(SUCCESS, await self._do(connection, tag, fields) or {})]
        except (RefusalError, ResponseError) as error:
            connection.failed = True
            code = str(error) if isinstance(error, RefusalError) else "Statement.SyntaxError"
            return [(FAILURE, {"code": f"Neo.ClientError.{code}", "message": str(error)})]

    async def _do(self, connection, tag, fields):
        if tag == HELLO:
            return {"server": "Neo4j/5.26.0", "connection_id": "bolt-1"}
        if tag == LOGON:
            connection.logged_on = (fields[0].get("principal"), fields[0].get("credentials")) == (
                "neo4j",
                self.password,
            )
        if not connection.logged_on:
            raise RefusalError("Security.Unauthorized")
        if tag == ROUTE:
            servers = [{"addresses": [self.address], "role": role} for role in ("ROUTE", "READ", "WRITE")]
            return {"rt": {"ttl": 300, "db": "neo4j", "servers": servers}}
        if tag == RUN:
            if connection.before and CONSTRAINT.match(fields[0]):
                raise RefusalError("Transaction.ForbiddenDueToTransactionType")
            if self.too_large and self.too_large in str(fields[1]):
                raise RefusalError("General.TransactionOutOfMemoryError")
            columns, connection.rows = await self.engine.run(*fields[:2])
            return {"fields": columns}
        if tag == BEGIN:
            connection.before = await self.engine.dump()
        elif tag == COMMIT:
            if await self.engine.unstorable():
                raise RefusalError("Statement.TypeError")
            connection.before = None
        elif tag in (ROLLBACK, RESET):
            await self._roll_back(connection)
        else:
            assert tag in (LOGON, DISCARD), tag
        return None

    async def _roll_back(self, connection):
        if connection.before:
            await self.engine.restore(connection.before)
        connection.before, connection.failed = None, False
