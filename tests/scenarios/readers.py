"""The ways of reading memory from outside a chat: the store, the graph, the HTTP API and MCP."""

import random

import httpx
from mcp import Client

from adapters.mcp.server import build_server
from adapters.web.guard import Guard
from bot.access.viewpoint import Viewpoint
from bot.runtime.backend import backend_of
from kg.memory.export import fact_json
from kg.memory_graph import MemoryGraph
from kg.store.access.tokens import Token
from kg.types.audience import OPERATOR

API = "/api/v1"
TOPIC = "topic"
# The routes that read and are no GET, each with its body.
POSTED = {
    "/memory/search": {"query": TOPIC, "k": 200},
    "/memory/evidence": {"query": f"what about the {TOPIC}?"},
    "/chat": {"text": f"what about the {TOPIC}?"},
    "/kg/databases/{name}/query": {"query": f"search {TOPIC}"},
    "/kg/databases/{name}/query/{operation}": {"limit": 200},
}
QUERIES = {
    "/memory/facts": {"history": True, "limit": 500},
    "/memory/facts.csv": {"history": True},
    "/memory/graph": {"query": TOPIC},
    "/record/entries": {"history": True, "limit": 500},
    "/messages": {"limit": 500},
    "/kg/databases/{name}/nodes": {"limit": 500},
    "/kg/databases/{name}/edges": {"limit": 500},
}
OPERATORS_ALONE = ("/turns", "/turns/{id}", "/status", "/usage", "/schedules")
TOOLS = {
    "recall": {"query": TOPIC, "k": 100},
    "evidence": {"question": "what happened this week?"},
    "ask": {"question": f"what about the {TOPIC}?"},
    "list_graphs": {},
    "topic": {"query": TOPIC, "k": 20},
    "list_record": {"history": True, "k": 200},
    "list_tasks": {},
    "query_graph": {"operation": "nodes", "arguments": {"limit": 500}},
    "ask_graph": {"question": f"search {TOPIC}"},
}
TOOLS_WITHOUT_MEMORY = {
    "remember",
    "list_playbooks",
    "get_playbook",
    "add_task",
    "add_to_list",
    "change_entry",
    "feedback",
}

_guards = {}


async def outside_readings(kith, chat, person):
    """Each way's name, and all that it gives that person in that chat."""
    audience = await kith.audiences.of(chat, person)
    facts = await kith.memory.facts.all(audience, history=True)
    yield "facts", str([fact_json(fact) for fact in facts])
    yield "export", str([page async for page in kith.store.messages.pages(audience)])

    # What takes an id is given that of a fact which the audience has not heard.
    heard, everything = {fact.id for fact in facts}, await kith.memory.facts.all(OPERATOR, history=True)
    hidden = random.Random(chat.id).choice([fact for fact in everything if fact.id not in heard] or everything)
    for readings in (_graph(kith, audience, hidden), _api(kith, chat, person, hidden), _mcp(kith, chat, person)):
        async for reading in readings:
            yield reading


async def _graph(kith, audience, fact):
    view = MemoryGraph(kith.memory, audience)
    for node in (
        f"fact:{fact.id}",
        f"entry:{fact.id}",
        f"person:{fact.latest.speaker_id}",
        f"episode:{fact.latest.message_id}",
    ):
        near = await view.around(node)
        yield f"the graph around one {node.partition(':')[0]}", str(near and list(near.nodes))


async def _api(kith, chat, person, fact):
    """The routes come from the OpenAPI document, so a new GET is read without being listed here."""
    _, secret = await kith.store.tokens.issue(
        Token(kind="bearer", chat_id=chat.id, person_id=person.id, created=kith.clock())
    )
    if id(kith) not in _guards:
        _guards.clear()
        _guards[id(kith)] = Guard(backend_of(kith))
    transport, headers = httpx.ASGITransport(_guards[id(kith)]), {"Authorization": f"Bearer {secret}"}
    async with httpx.AsyncClient(transport=transport, base_url=f"http://localhost{API}", headers=headers) as api:
        paths = (await api.get("/openapi.json")).json()["paths"]
        reads = [("GET", path.removeprefix(API)) for path, methods in paths.items() if "get" in methods]
        for method, route in [*reads, *(("POST", route) for route in POSTED)]:
            node, operation = f"fact:{fact.id}", "centrality" if method == "GET" else "nodes"
            url = route.format(name="memory", id=fact.id, node=node, operation=operation)
            query = {"node": node} if route.endswith("/sources") else QUERIES.get(route)
            response = await api.request(method, url, params=query, json=POSTED[route] if method == "POST" else None)
            by_id = "{id}" in route or "{node}" in route or route.endswith("/sources")
            expected = (403,) if route in OPERATORS_ALONE else (200, 404) if by_id else (200,)
            assert response.status_code in expected, f"{method} {route}: {response.text}"
            yield f"{method} {route}", response.text


async def _mcp(kith, chat, person):
    async with Client(build_server(backend_of(kith), Viewpoint(chat, person))) as client:
        assert {tool.name for tool in (await client.list_tools()).tools} == {*TOOLS, *TOOLS_WITHOUT_MEMORY}
        results = {name: await client.call_tool(name, arguments) for name, arguments in TOOLS.items()}
    for name, result in results.items():
        assert not result.is_error, result.content
        yield f"the MCP tool {name}", str(result.content)
