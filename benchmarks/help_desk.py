"""When the help desk speaks, and when it stays silent, with a model behind the relay.

    KITH_TEST_DATA=path/to/data python -m benchmarks.help_desk FOLDER

Run it once to fill FOLDER/requests, have a model that sees only those write FOLDER/replies, and run it again. It then
writes FOLDER/answers.jsonl. Once a judge has put {"id": true or false} for each into FOLDER/helps.json, a third run
prints the share that helps.

It asks every `none` question of two invented groups, every third of their other questions, and every fifth question
of the IRC logs that got no reply in ten minutes.
"""

import argparse
import asyncio
import json
import os
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from datetime import timedelta
from pathlib import Path

from adapters.cli.output import print_table, print_text
from benchmarks.evidence import kith_with
from benchmarks.evidence_data import EMBEDDERS, DataSet, load_data_set
from bot.access.viewpoint import find_chat
from bot.app import Kith
from bot.helpdesk.questions import inquiries
from bot.turn.context import Answer
from kg.types.audience import OPERATOR
from kg.types.messages import NewMessage
from tests.standins.relay import Relay

GROUPS, IRC = ("studio", "oss"), "linux-help"
WAIT = timedelta(minutes=10)
SILENCE = json.dumps({"verdict": "unknown", "quotes": [], "answer": ""})

Outcome = tuple[str, str, str, Answer | None]
"""The kind of question, its text, its right answer if that is known, and what the help desk said."""


async def of_group(kith: Kith, data: DataSet) -> AsyncIterator[Outcome]:
    """Each is put on the day after the talk ends, to all that its asker can hear."""
    unanswerable = [question for question in data.questions if not question.evidence]
    for question in [*unanswerable, *[question for question in data.questions if question.evidence][::3]]:
        actor = await kith.actions.actors.operator(None, question.asker)
        chat, person = await kith.actions.actors.author(actor)
        asked = NewMessage(chat=chat, speaker=person, outside_id="asked", time=data.now, text=question.text).stored_as(
            0
        )
        answer = await kith.help_desk.consider(chat, actor.audience, asked, [])
        yield "answerable" if question.evidence else "none", question.text, question.answer, answer


async def of_irc(kith: Kith) -> AsyncIterator[Outcome]:
    chat = await find_chat(kith.store, IRC)
    audience = OPERATOR.within(frozenset({chat.id}))
    talk = [message async for page in kith.store.messages.pages(audience) for message in page]
    waited = [
        inquiry.message
        for inquiry in inquiries(talk, kith.memory.languages)
        if all(reply.time > inquiry.message.time + WAIT for reply in inquiry.replies)
    ]
    for question in waited[::5]:
        around = [message for message in talk if abs(message.time - question.time) <= WAIT]
        yield "IRC", question.text, "", await kith.help_desk.consider(chat, audience, question, around)


async def measure(folder: Path, embedder: str, homes: Path) -> None:
    outcomes = []
    async with Relay(folder, meanwhile=lambda request: SILENCE) as model:
        for name in GROUPS:
            data = load_data_set(Path(os.environ["KITH_TEST_DATA"]), name)
            async with kith_with(data, embedder, homes, model) as kith:
                outcomes += [outcome async for outcome in of_group(kith, data)]
                outcomes += [outcome async for outcome in of_irc(kith)] if name == GROUPS[0] else []
    if model.unanswered:
        return print_text(f"{len(set(model.unanswered))} requests wait for a reply in {folder}.")
    said = [
        {"id": str(number), "kind": kind, "question": question, "right": right, "answer": answer.text}
        | {"cited": [entry.item.text for entry in answer.recalled if entry.cited]}
        for number, (kind, question, right, answer) in enumerate(outcomes)
        if answer
    ]
    (folder / "answers.jsonl").write_text("".join(json.dumps(one, ensure_ascii=False) + "\n" for one in said))
    helps = json.loads(judged.read_text()) if (judged := folder / "helps.json").exists() else None
    asked, answered = Counter(kind for kind, *_ in outcomes), Counter(one["kind"] for one in said)
    helping = Counter(one["kind"] for one in said if helps and helps[one["id"]])
    rows = [(kind, count, answered[kind], helping[kind] if helps else "not judged") for kind, count in asked.items()]
    return print_table(("questions", "asked", "answered", "helps"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="the relay's")
    parser.add_argument("--embedder", choices=EMBEDDERS, default=next(iter(EMBEDDERS)))
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the imported homes")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(given.folder, given.embedder, given.keep or Path(scratch)))


if __name__ == "__main__":
    main()
