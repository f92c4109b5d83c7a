"""`kith mcp` as a real process, with the SDK's own client."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager

import pytest
from mcp import Client, StdioServerParameters

from adapters.mcp.server import build_server
from bot.access.viewpoint import find_viewpoint
from bot.runtime.backend import backend_of
from kg.types.audience import OPERATOR
from tests.adapters.web.site import OFFSITE, PRIVATE, open_site, write_config, write_transcript

WRITING = {"remember", "ask", "feedback", "add_task", "add_to_list", "change_entry"}
READING = {"recall", "evidence", "list_playbooks", "get_playbook", "list_graphs", "query_graph", "ask_graph"}
READING |= {"topic", "list_record", "list_tasks"}


@pytest.fixture
def home(kith, tmp_path):
    write_config(tmp_path / "home")
    assert kith("import", write_transcript(tmp_path / "said.jsonl")).status == 0
    return tmp_path / "home"


@asynccontextmanager
async def agent(site, *viewpoint):
    arguments = ["-m", "adapters.cli", "mcp", *viewpoint]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=os.environ | site.model.env)
    async with Client(server) as client:
        yield client


async def called(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


async def refused(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


async def test_an_agent_uses_every_tool_as_one_person_in_one_chat(home):
    async with open_site(home) as site, agent(site, "--chat", "engineering", "--as", "Farah") as client:
        tools = (await client.list_tools()).tools
        assert {tool.name: tool.annotations.read_only_hint for tool in tools} == {
            name: name in READING for name in READING | WRITING
        }

        [best] = (await called(client, "recall", query="PostGIS", k=1))["results"]
        assert (best["speaker"], best["chat"]) == ("Bram", "engineering")
        elsewhere = await called(client, "recall", query=f"allergic {OFFSITE} {PRIVATE}", chat="offsite")
        assert "allergic" not in str(elsewhere)

        gathered = await called(client, "evidence", question=f"PostGIS, and who is allergic? {OFFSITE}")
        assert {excerpt["chat"] for excerpt in gathered["excerpts"]} == {"engineering"} and "PostGIS" in str(gathered)

        [note] = (await called(client, "remember", text="The staging server is called Grünau."))["facts"]
        assert (note["speaker"], note["chat"]) == ("Farah", "engineering")
        site.model.say("It is Grünau [1].")
        answer = await called(client, "ask", question="What is the staging server called?")
        assert answer["text"].startswith("It is Grünau") and "Grünau" in site.model.requests[-1].text
        for judged in ({"answer": answer["answer_id"]}, {"fact": note["id"]}, {"message": best["id"]}):
            assert await called(client, "feedback", useful=True, **judged) == {"messages": 1}
        assert (await site.kith.memory.facts.by_id(OPERATOR, [note["id"]]))[0].feedback >= 1
        assert "just one" in await refused(client, "feedback", useful=True)

        task = await called(client, "add_task", text="Renew the wildcard certificate", due="2031-05-01")
        assert (await called(client, "topic", query="certificate"))["topics"][0]["entries"] == [task]
        assert task["id"] in [each["entry"] for each in (await called(client, "list_tasks"))["tasks"]]
        assert (await called(client, "change_entry", entry=task["id"], action="close"))["status"] == "done"
        item = await called(client, "add_to_list", name="hardware", item="a spare switch")
        assert (await called(client, "list_record"))["entries"] == [item]

        fitting = (await called(client, "list_playbooks", about="review this pull request"))["playbooks"][0]
        assert fitting["name"] == "code-review" and fitting in (await called(client, "list_playbooks"))["playbooks"]
        assert len((await called(client, "get_playbook", name=fitting["name"]))["text"]) > 500

        assert (await called(client, "list_graphs"))["graphs"] == ["memory", "fleet"]
        found = await called(client, "query_graph", operation="search", arguments={"query": "Hetzner"}, graph="memory")
        assert found["results"][0]["name"] == "Hetzner"
        assert "Gateway" in str(await called(client, "ask_graph", question="what depends on Tide tables?"))

        assert "list_playbooks" in await refused(client, "get_playbook", name="../config")
        assert "fleet" in await refused(client, "query_graph", operation="stats", graph=str(home / "fleet.json"))
        assert "command for the chat itself" in await refused(client, "ask", question="/export")
        masked_into_a_command = "persona Talk like a pirate. password=abcd1234?"
        assert "command for the chat itself" in await refused(client, "ask", question=masked_into_a_command)
        assert "query" in await refused(client, "recall", query="")
        assert (await called(client, "recall", query="Grünau"))["results"][0]["speaker"] == "Farah"


async def test_without_a_person_it_only_reads_and_it_stops_once_kith_has_left_the_chat(home):
    async with open_site(home) as site:
        viewpoint = await find_viewpoint(site.kith.store, "harbour", None)
        async with Client(build_server(backend_of(site.kith), viewpoint)) as client:
            assert {tool.name for tool in (await client.list_tools()).tools} == READING
            assert (await called(client, "recall", query="Bergen"))["results"]
            await site.kith.store.chats.set_removed([viewpoint.chat.id], site.kith.clock())
            assert "no longer in the chat" in await refused(client, "recall", query="Bergen")


async def test_it_refuses_to_start_as_the_operator_or_as_an_outsider(home, kith):
    for arguments, cause in (
        ((), "Give --chat and --as"),
        (("--chat", "offsite", "--as", "Bram"), "has not been seen"),
    ):
        done = await asyncio.to_thread(kith, "mcp", *arguments)
        assert (done.status, done.out) == (2, "") and cause in done.err
