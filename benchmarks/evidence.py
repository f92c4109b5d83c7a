"""How much of each question's evidence is in the first request that the model gets, beside BM25 in the same tokens.

    KITH_TEST_DATA=path/to/data python -m benchmarks.evidence

Messages go in through `kith import`. Each question is asked through the product's own turn, in a fresh conversation
and with default settings, and a stand-in for the model keeps the request.

  whole    the share of questions that have all their evidence in the request
  share    the mean share of a question's evidence that is there
  misled   of the questions whose answer has changed, the share with an outdated message and none of the evidence
  tokens   characters divided by 4, over the whole request, the tools' schemas included
"""

import argparse
import asyncio
import json
import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from adapters.cli.output import print_note, print_table, print_text
from adapters.cli.wiring import open_kith
from benchmarks.evidence_data import DATA_SETS, EMBEDDERS, DataSet, Question, imported, load_data_set
from bot.app import Kith
from bot.config.loading import load_instance
from bot.runtime.session import open_session
from bot.turn.context import Answer
from kg.language import load_languages
from kg.search.bm25 import BM25
from kg.search.network import load_network
from kg.search.text import terms
from tests.standins.model import ModelStandIn
from tests.standins.openai import OpenAIStandIn

CHARACTERS_A_TOKEN = 4
# What a line of BM25's needs beside its speaker and text: a number, the chat and the date.
LINE_FRAME = len("[100] , , 2026-01-01 > \n")


@dataclass(frozen=True)
class Shown:
    """The messages that one request held, and its size."""

    question: Question
    ids: frozenset[str]
    tokens: float

    @property
    def share(self) -> float:
        return len(self.question.evidence & self.ids) / len(self.question.evidence)


@asynccontextmanager
async def kith_with(data: DataSet, embedder: str, homes: Path, model: ModelStandIn) -> AsyncIterator[Kith]:
    """On a copy of the home, since questions are stored too."""
    settings = imported(data, embedder, homes)
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(settings["KITH_HOME"], scratch, dirs_exist_ok=True)
        settings |= model.env | {
            "KITH_HOME": scratch,
            "KITH_MODELS__PROVIDERS": json.dumps([model.provider | {"model": model.models[0]}]),
            "KITH_USAGE__ANSWERS_PER_HOUR": "0",
            "KITH_USAGE__DAILY_TOKENS": "0",
        }
        async with open_kith(replace(load_instance(None, settings), clock=lambda: data.now)) as kith:
            if embedder != "none" and kith.memory.recall.embedder is None:
                raise SystemExit(f"The embedder {embedder} did not load.")
            yield kith


async def ask(kith: Kith, question: Question, thread: str) -> Answer:
    session = await open_session(kith, await kith.actions.actors.operator(question.chat, question.asker), thread)
    return (await session.say(question.text)).answer


async def shown_by_kith(data: DataSet, embedder: str, arguments: argparse.Namespace) -> tuple[list[Shown], list[float]]:
    """Also gives the tokens that each request spent on what was recalled."""
    shown, recalled = [], []
    async with OpenAIStandIn() as model, kith_with(data, embedder, arguments.keep, model) as kith:
        for number, question in enumerate(data.questions[:: arguments.step]):
            if arguments.held_out:
                kith.memory.recall.network = load_network(arguments.held_out / f"{data.fold(question)}.json")
            answer = await ask(kith, question, f"question {number}")
            request = model.requests.pop()
            text, tools = request.text, json.dumps(request.body.get("tools", []), separators=(",", ":"))
            numbered = [entry.item.message for entry in answer.recalled if entry.item.message]
            ids = frozenset(m.outside_id for m in numbered if all(line in text for line in m.text.splitlines()))
            shown.append(Shown(question, ids, len(text + tools) / CHARACTERS_A_TOKEN))
            recalled.append(len(request.turns[-1][1]) / CHARACTERS_A_TOKEN)
    return shown, recalled


def shown_by_bm25(data: DataSet, kith: Sequence[Shown], room: Sequence[float]) -> list[Shown]:
    """Its best lines, in as many tokens as Kith's last turn took. It reads the speaker's name too."""
    english, indexes, shown = load_languages().get("en"), {}, []
    for own, tokens in zip(kith, room, strict=True):
        if (chat := own.question.chat) not in indexes:
            messages = data.heard_by(own.question)
            sizes = np.array([len(m["speaker"] + m["chat"] + m["text"]) + LINE_FRAME for m in messages])
            indexes[chat] = messages, sizes, BM25(terms(f"{m['speaker']}: {m['text']}", english) for m in messages)
        messages, sizes, index = indexes[chat]
        scores = index.scores(terms(own.question.text, english))
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
        spent = np.cumsum(sizes[order]) / CHARACTERS_A_TOKEN
        ids = frozenset(messages[at]["id"] for at in order[spent <= tokens])
        shown.append(Shown(own.question, ids, own.tokens - tokens + spent[spent <= tokens].max(initial=0)))
    return shown


def figures(shown: Sequence[Shown]) -> list[str]:
    answerable = [each.share for each in shown if each.question.evidence]
    misled = [
        not each.share and bool(each.question.stale & each.ids) for each in shown if each.question.category == "current"
    ]
    means = [share == 1 for share in answerable], answerable, misled
    return [*(f"{np.mean(each):.3f}" if each else "" for each in means), f"{np.mean([s.tokens for s in shown]):.0f}"]


def report(name: str, kith: Sequence[Shown], bm25: Sequence[Shown]) -> None:
    groups = defaultdict(list)
    for pair in zip(kith, bm25, strict=True):
        groups[pair[0].question.category].append(pair)
    groups.pop("", None)
    groups["all"] = list(zip(kith, bm25, strict=True))
    print_text(f"\n{name}")
    print_table(
        ("category", "asked", "whole", "share", "misled", "tokens", "BM25", "share", "misled", "tokens"),
        [
            (group, len(pairs), *(f for side in zip(*pairs, strict=True) for f in figures(side)))
            for group, pairs in groups.items()
        ],
    )


def print_misses(data: DataSet, shown: Sequence[Shown]) -> None:
    for each in shown:
        if missing := each.question.evidence - each.ids:
            print_text(f"\n{each.question.category}: {each.question.text} ({each.tokens:.0f} tokens)")
            for message in (m for m in data.heard_by(each.question) if m["id"] in missing):
                print_text(f"  {message['id']} {message['chat']}, {message['speaker']}: {message['text'][:200]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", nargs="+", choices=DATA_SETS, default=list(DATA_SETS))
    parser.add_argument("--embedder", choices=EMBEDDERS, default="minilm")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the imported messages for the next run")
    parser.add_argument("--held-out", type=Path, help="the folder of networks that benchmarks.evidence_fit wrote")
    parser.add_argument("--step", type=int, default=1, help="ask only every so many questions")
    parser.add_argument("--misses", action="store_true", help="print the evidence that was left out")
    arguments = parser.parse_args()
    if not (folder := os.environ.get("KITH_TEST_DATA")):
        print_note("Skipped: KITH_TEST_DATA does not name a folder with teams, locomo-dev, friendsqa and qmsum-dev.")
        return
    with tempfile.TemporaryDirectory() as scratch:
        arguments.keep = arguments.keep or Path(scratch)
        for name in arguments.data:
            data = load_data_set(Path(folder), name)
            shown, room = asyncio.run(shown_by_kith(data, arguments.embedder, arguments))
            report(f"{name}, with the embedder {arguments.embedder}", shown, shown_by_bm25(data, shown, room))
            if arguments.misses:
                print_misses(data, shown)


if __name__ == "__main__":
    main()
