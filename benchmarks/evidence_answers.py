"""One group's questions answered end to end, with the tools, by whoever stands behind the relay.

    KITH_TEST_DATA=path/to/data python -m benchmarks.evidence_answers FOLDER --keep homes

Each run asks every question, and takes it as far as the replies in FOLDER go. The requests that wait are gathered in
pages/, and instructions.txt holds what they all share. Any file in replies/ answers some: a line `@NAME`, and below it
the answer, or lines of `CALL tool {"argument": …}`. When none waits, judge.txt holds the answers beside the right ones.
Once verdicts.txt has a line `NUMBER right` or `NUMBER wrong` for each, the run prints the share of right answers.
"""

import argparse
import asyncio
import hashlib
import json
import os
import re
import shutil
from collections import defaultdict
from pathlib import Path

from adapters.cli.output import print_table, print_text
from benchmarks.evidence import ask, kith_with
from benchmarks.evidence_data import EMBEDDERS, GROUPS, DataSet, load_data_set
from kg.search.network import load_network
from tests.standins.model import Answer, Seen
from tests.standins.relay import Relay

PAGE_CHARACTERS = 80_000
CALL = re.compile(r"^CALL (\w+) (\{.*\})\s*$", re.MULTILINE)
REPLY = re.compile(r"^@(\S+)\n(.*?)(?=^@\d|\Z)", re.MULTILINE | re.DOTALL)


class ToolRelay(Relay):
    """A relay whose replies may call tools. A later round's file holds only what is new in it."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, meanwhile=lambda _: "No reply yet.")
        self.question = 0
        texts = (path.read_text("utf-8") for path in sorted((folder / "replies").iterdir()))
        self._replies = {name: reply.strip() for text in texts for name, reply in REPLY.findall(text)}

    async def _relay(self, seen: Seen) -> Answer | str:
        reply = await super()._relay(seen)
        calls = tuple((name, json.loads(arguments)) for name, arguments in CALL.findall(reply))
        return Answer(calls=calls) if calls else reply

    def _save(self, seen: Seen) -> str:
        messages = seen.body["messages"]
        rounds = [at for at, message in enumerate(messages) if message.get("tool_calls")]
        first = next(text for role, text in seen.turns if role == "user")
        if rounds:
            calls = [call["function"] for call in messages[rounds[-1]]["tool_calls"]]
            results = seen.tool_results[-len(calls) :]
            text = f"(Goes on from round {len(rounds)}: {first.splitlines()[-1]})\n" + "\n".join(
                f"CALL {call['name']} {call['arguments']}\n{result}"
                for call, result in zip(calls, results, strict=True)
            )
        else:
            text = first
            tools = "\n".join(json.dumps(tool["function"], ensure_ascii=False) for tool in seen.body["tools"])
            if not self.question:
                (self.folder / "instructions.txt").write_text(f"{seen.system}\n\nTools:\n{tools}\n", "utf-8")
        name = f"{self.question}-{len(rounds) + 1}-{hashlib.sha256(seen.text.encode()).hexdigest()[:4]}"
        (self.folder / "requests" / f"{name}.txt").write_text(text, "utf-8")
        return name

    def _reply(self, name: str) -> str | None:
        return self._replies.get(name)


async def run(data: DataSet, arguments: argparse.Namespace) -> None:
    folder, answers = arguments.folder, []
    (folder / "replies").mkdir(parents=True, exist_ok=True)
    async with ToolRelay(folder) as relay, kith_with(data, arguments.embedder, arguments.keep, relay) as kith:
        for relay.question, question in enumerate(data.questions):
            if arguments.held_out:
                kith.memory.recall.network = load_network(arguments.held_out / f"{data.fold(question)}.json")
            answers.append(await ask(kith, question, f"question {relay.question}"))
    write_pages(folder, relay.unanswered)
    if relay.unanswered:
        print_text(f"{len(relay.unanswered)} requests wait in {folder / 'pages'}.")
        return
    cases = (
        f"{number} ({question.category})\nQuestion: {question.text}\nRight: {question.answer}\nGiven: {answer.text}\n"
        for number, (question, answer) in enumerate(zip(data.questions, answers, strict=True))
    )
    (folder / "judge.txt").write_text("\n".join(cases), "utf-8")
    calls = [len(answer.completion.tool_calls) for answer in answers]
    print_text(f"All are answered, {sum(map(bool, calls))} of them with {sum(calls)} tool calls. See judge.txt.")
    if (verdicts := folder / "verdicts.txt").exists():
        print_verdicts(
            data, dict(line.split()[:2] for line in verdicts.read_text("utf-8").splitlines() if line.strip())
        )


def write_pages(folder: Path, names: list[str]) -> None:
    shutil.rmtree(folder / "pages", ignore_errors=True)
    (folder / "pages").mkdir()
    pages = [""]
    for name in names:
        request = f"@{name}\n{(folder / 'requests' / f'{name}.txt').read_text('utf-8')}\n\n"
        if len(pages[-1] + request) > PAGE_CHARACTERS:
            pages.append("")
        pages[-1] += request
    for number, page in enumerate(filter(None, pages), 1):
        (folder / "pages" / f"{number:02}.txt").write_text(page, "utf-8")


def print_verdicts(data: DataSet, verdicts: dict[str, str]) -> None:
    right = defaultdict(list)
    for number, question in enumerate(data.questions):
        right[question.category].append(verdicts[str(number)] == "right")
    right["all"] = [verdict for some in right.values() for verdict in some]
    rows = [(category, len(some), sum(some), f"{sum(some) / len(some):.2f}") for category, some in right.items()]
    print_table(("category", "asked", "right", "share"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--data", choices=GROUPS, default=GROUPS[0])
    parser.add_argument("--embedder", choices=EMBEDDERS, default="minilm")
    parser.add_argument("--keep", type=Path, required=True, help="a folder that keeps the imported messages")
    parser.add_argument("--held-out", type=Path, help="the folder of networks that benchmarks.evidence_fit wrote")
    arguments = parser.parse_args()
    asyncio.run(run(load_data_set(Path(os.environ["KITH_TEST_DATA"]), arguments.data), arguments))


if __name__ == "__main__":
    main()
