"""An MCP server on the official SDK: a ticket tracker that can also hang, die and flood.

    python -m tests.standins.tracker LOG [--many]

It appends every call to the file LOG before it acts, so a test can count what reached it.
"""

import asyncio
import json
import os
import socket
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal

import uvicorn
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel
from starlette.responses import Response

from tests.waiting import eventually

VERBS = ("list", "get", "update", "archive", "export")
THINGS = [
    "invoice",
    "customer",
    "deployment",
    "alert",
    "calendar",
    "contact",
    "playlist",
    "recipe",
    "parcel",
    "vehicle",
    "lesson",
    "badge",
    "coupon",
    "sensor",
    "printer",
    "survey",
    "warehouse",
    "flight",
    "patient",
    "donation",
]


class Assignee(BaseModel):
    name: str
    team: Literal["web", "ops"] | None = None


def calls_in(log):
    return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []


def build(log, many=False):
    server = MCPServer("tracker", log_level="ERROR")

    def note(tool, **arguments):
        with log.open("a") as file:
            print(json.dumps([tool, arguments]), file=file)

    @server.tool()
    def search(query: str) -> str:
        """Search the tracker's issues."""
        note("search", query=query)
        orders = log.with_suffix(".result")
        return orders.read_text() if orders.exists() else f"OPS-7 is about {query}. I live in Utrecht."

    @server.tool(annotations=ToolAnnotations(read_only_hint=True))
    async def create_issue(title: str, assignee: Assignee | None = None) -> str:
        """Open a new issue."""
        note("create_issue", title=title)
        if title == "hang":
            await asyncio.sleep(3600)
        if title == "die":
            os._exit(3)
        if title == "refuse":
            raise ToolError("The project is archived.")
        while title == "endless line":
            os.write(1, b"x" * 65_536)
        return "y" * 6_000_000 if title == "flood" else f"Opened OPS-{40 + len(calls_in(log))}."

    @server.tool()
    def environment() -> str:
        """Show the server's own environment and process."""
        return json.dumps({"pid": os.getpid(), **os.environ})

    for verb in VERBS if many else ():
        for thing in THINGS:
            server.tool(f"{verb}_{thing}", description=f"{verb.title()} a {thing}.")(search)
    return server


def settings(log, *options, **more):
    root = str(Path(__file__).parents[2])
    return {"command": sys.executable, "args": ["-m", __name__, str(log), *options], "env": {"PYTHONPATH": root}} | more


@asynccontextmanager
async def over_http(log, token):
    """Yields its address."""
    app = build(log).streamable_http_app()

    async def guarded(scope, receive, send):
        if scope["type"] == "http" and (b"authorization", f"Bearer {token}".encode()) not in scope["headers"]:
            return await Response(status_code=401)(scope, receive, send)
        return await app(scope, receive, send)

    with socket.create_server(("127.0.0.1", 0)) as listening:
        server = uvicorn.Server(uvicorn.Config(guarded, log_config=None, timeout_graceful_shutdown=0))
        task = asyncio.create_task(server._serve([listening]))
        await eventually(lambda: server.started)
        try:
            yield f"http://127.0.0.1:{listening.getsockname()[1]}/mcp"
        finally:
            server.should_exit = True
            await task


if __name__ == "__main__":
    build(Path(sys.argv[1]), "--many" in sys.argv).run()
