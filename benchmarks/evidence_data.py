"""The data sets that evidence is measured on: transcripts, and questions with the messages that answer them."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path

from benchmarks.recall_data import load_corpora
from tests.embedding_models import MINILM, distilled_model

GROUPS = ("studio", "oss", "choir")
DATA_SETS = (*GROUPS, "locomo", "bursts", "friendsqa", "qmsum")
FOLDS = len(GROUPS)
EMBEDDERS = {"none": list, "model2vec": lambda: [distilled_model()], "minilm": lambda: [MINILM]}


@dataclass(frozen=True)
class Question:
    """Asked by a person in their direct chat, or else by the operator in the chat that it is about."""

    text: str
    evidence: frozenset[str]
    category: str = ""
    asker: str | None = None
    chat: str | None = None
    stale: frozenset[str] = frozenset()
    """The messages that give an answer which no longer holds."""
    answer: str = ""


@dataclass(frozen=True)
class DataSet:
    """What one home holds, and what it is asked."""

    name: str
    messages: list[dict[str, str]]
    questions: list[Question]

    @cached_property
    def now(self) -> datetime:
        return max(datetime.fromisoformat(message["time"]) for message in self.messages) + timedelta(days=1)

    def fold(self, question: Question) -> int:
        """A group is one fold. The other data is split by conversation, or where it is one chat, into runs."""
        if self.name in GROUPS:
            return GROUPS.index(self.name)
        chats = sorted({each.chat or "" for each in self.questions})
        if len(chats) > 1:
            return chats.index(question.chat) % FOLDS
        return self.questions.index(question) * FOLDS // len(self.questions)

    def heard_by(self, question: Question) -> list[dict[str, str]]:
        return [message for message in self.messages if question.chat in (None, message["chat"])]


def load_data_set(folder: Path, name: str) -> DataSet:
    if name in GROUPS:
        group = folder / "teams" / name
        questions = [
            Question(
                text=asked["question"],
                evidence=frozenset(asked["evidence"]),
                category=asked["category"],
                asker=asked["asker"],
                stale=frozenset(asked.get("stale", ())),
                answer=asked["answer"],
            )
            for asked in _lines(group / "questions.jsonl")
        ]
        return DataSet(name, _lines(group / "messages.jsonl") + _lines(group.with_name("linux-help.jsonl")), questions)
    if name == "qmsum":
        asked = _lines(folder / "qmsum-dev" / "questions.jsonl")
        questions = [Question(q["question"], frozenset(q["evidence"]), chat=q["chat"]) for q in asked if q["evidence"]]
        return DataSet(name, _lines(folder / "qmsum-dev" / "messages.jsonl"), questions)
    corpus = next(corpus for corpus in load_corpora(folder) if corpus.name == name)
    questions = [Question(q.text, q.evidence, q.category, chat=q.chat) for q in corpus.questions]
    return DataSet(name, corpus.messages, questions)


def imported(data: DataSet, embedder: str, homes: Path) -> dict[str, str]:
    """The environment of a home that holds the messages. `kith import` fills it, unless an earlier run has."""
    home = homes / f"{data.name}-{embedder}"
    settings = {"KITH_HOME": str(home), "KITH_EMBEDDINGS__MODELS": json.dumps(EMBEDDERS[embedder]())}
    if not (home / "imported").exists():
        transcript = "".join(f"{json.dumps(message)}\n" for message in data.messages).encode()
        command = [sys.executable, "-m", "adapters.cli", "import", "-"]
        subprocess.run(command, input=transcript, env={**os.environ, **settings}, check=True, stdout=sys.stderr)
        (home / "imported").touch()
    return settings


def _lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]
