"""What the record is worth, with a model's replies taken from the relay's files.

    KITH_TEST_DATA=path/to/data python -m benchmarks.record FOLDER

Each run builds the record of each group afresh. While replies are missing, it leaves their requests in FOLDER and
stops: first for the write round, then for the link round. Whoever answers them must see nothing but the requests.

  whole, share, misled, tokens   as in benchmarks.evidence, with the record and without
  topic    what `topic` prints for each question whose answer has changed. It is right if a reader would take the
           right value from it
  todo     of the questions about what is still to be done, those whose evidence an open task rests on. A line is right
           unless it is finished or trivial
  cost     tokens are UTF-8 bytes divided by 4, as the stand-in counts them

Both commands' output goes to each group's commands.jsonl. A judge puts {"id": true or false} into verdicts.json there.
"""

import argparse
import asyncio
import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from adapters.cli.output import print_note, print_table, print_text
from benchmarks.evidence import CHARACTERS_A_TOKEN, Shown, ask, figures, kith_with, print_misses
from benchmarks.evidence_data import EMBEDDERS, GROUPS, DataSet, load_data_set
from bot.app import Kith
from bot.runtime.session import open_session
from kg.types.audience import OPERATOR
from tests.standins.model import Seen, tokens_in
from tests.standins.openai import OpenAIStandIn
from tests.standins.relay import Relay

# It only fills the home, so that no prompt can hold much of it. The record is off there.
FILLER = "linux-help"


def nothing(request: Seen) -> str:
    return '{"entries": []}' if "entries" in request.schema["properties"] else "{}"


async def build(kith: Kith, relay: Relay) -> bool:
    """False if a round lacks replies."""
    chats = [chat for chat in await kith.store.chats.all() if chat.name != FILLER]
    recorder = kith.recording.recorder()
    for name, steps in (("write", recorder.write(chats)), ("link", recorder.link(chats))):
        async for _ in steps:
            pass
        if relay.unanswered:
            print_text(f"{relay.folder.name}: {len(set(relay.unanswered))} requests of the {name} round lack a reply")
            return False
    print_text(f"{relay.folder.name}: complete")
    return True


async def prompts(kith: Kith, data: DataSet, model: OpenAIStandIn) -> list[Shown]:
    model.responder, shown = lambda request: "Noted.", []
    for number, question in enumerate(data.questions):
        answer = await ask(kith, question, f"question {number}")
        request = model.requests.pop()
        text, tools = request.text, json.dumps(request.body.get("tools", []), separators=(",", ":"))
        numbered = [entry.item.message for entry in answer.recalled if entry.item.message]
        ids = frozenset(m.outside_id for m in numbered if all(line in text for line in m.text.splitlines()))
        shown.append(Shown(question, ids, len(text + tools) / CHARACTERS_A_TOKEN))
    return shown


async def report_commands(kith: Kith, data: DataSet, folder: Path) -> None:
    """Leaves what the commands print for a judge, and counts the verdicts once they are there."""
    cases = []
    for asked in (asked for asked in data.questions if asked.category == "current"):
        session = await open_session(kith, await kith.actions.actors.operator(None, asked.asker))
        printed = (await session.say(f"/topic {asked.text}")).reply.text
        cases.append({"command": "topic", "question": asked.text, "right": asked.answer, "printed": printed})
    tasks = await kith.actions.record.tasks(await kith.actions.actors.operator())
    tasks = [task for task in tasks if task.source.chat != FILLER]
    cases += [{"command": "todo", "message": task.source.outside_id, "printed": task.text} for task in tasks]
    lines = (json.dumps({"id": str(number)} | case, ensure_ascii=False) for number, case in enumerate(cases))
    (folder / "commands.jsonl").write_text("\n".join(lines) + "\n", "utf-8")
    owed = [asked for asked in data.questions if asked.category == "open"]
    found = [any(task.rests_on(message) for task in tasks for message in asked.evidence) for asked in owed]
    print_text(f"todo has {sum(found)} of the {len(found)} open tasks, in {len(tasks)} lines.")
    if (judged := folder / "verdicts.json").exists():
        verdicts = json.loads(judged.read_text())
        for command in ("topic", "todo"):
            own = [verdicts[str(number)] for number, case in enumerate(cases) if case["command"] == command]
            print_text(f"{command}: {sum(own)} of {len(own)} are judged right.")


def report_cost(calls: Sequence[tuple[Seen, str]], messages: int) -> None:
    rows = []
    for name, key in (("write", "entries"), ("link", "same")):
        own = [(request, reply) for request, reply in calls if key in request.schema["properties"]]
        schemas = sum(tokens_in(json.dumps(request.schema, separators=(",", ":"))) for request, _ in own)
        spent = sum(request.tokens for request, _ in own), schemas, sum(tokens_in(reply) for _, reply in own)
        rows.append((name, len(own), *(f"{tokens / messages:.1f}" for tokens in (*spent, sum(spent)))))
    print_table(("step", "calls", "prompt", "schema", "reply", "tokens a message"), rows)


async def measure(data: DataSet, arguments: argparse.Namespace) -> None:
    async with (
        Relay(arguments.folder / data.name, meanwhile=nothing) as relay,
        kith_with(data, arguments.embedder, arguments.keep, relay) as kith,
    ):
        if not await build(kith, relay) or arguments.rounds:
            return
        print_text(f"Entries: {await kith.store.entries.count(OPERATOR)}")
        report_cost(relay.answered, sum(message["chat"] != FILLER for message in data.messages))
        await report_commands(kith, data, relay.folder)
        if arguments.commands:
            return
        rows = {"with the record": await prompts(kith, data, relay)}
    async with OpenAIStandIn() as model, kith_with(data, arguments.embedder, arguments.keep, model) as kith:
        rows["without"] = await prompts(kith, data, model)
    print_table(("", "whole", "share", "misled", "tokens"), [(name, *figures(shown)) for name, shown in rows.items()])
    if arguments.misses:
        print_misses(data, rows["with the record"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="the relay's requests and replies")
    parser.add_argument("--groups", nargs="+", choices=GROUPS, default=["studio", "choir"])
    parser.add_argument("--embedder", choices=EMBEDDERS, default="minilm")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the imported messages for the next run")
    parser.add_argument("--rounds", action="store_true", help="only build the record, and ask nothing")
    parser.add_argument("--commands", action="store_true", help="only give the commands, and ask no question")
    parser.add_argument("--misses", action="store_true", help="print the evidence that was left out")
    arguments = parser.parse_args()
    if not (folder := os.environ.get("KITH_TEST_DATA")):
        print_note("Skipped: KITH_TEST_DATA does not name a folder with teams.")
        return
    with tempfile.TemporaryDirectory() as scratch:
        arguments.keep = arguments.keep or Path(scratch)
        for group in arguments.groups:
            asyncio.run(measure(load_data_set(Path(folder), group), arguments))


if __name__ == "__main__":
    main()
