"""The public data sets that recall is measured on, as transcripts and questions."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

FOLDS = 5
CATEGORIES = {1: "several", 2: "time", 3: "inference", 4: "one"}
SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
SENTENCE_LABELS = Path(__file__).with_name("recall_sentences.txt")


@dataclass(frozen=True)
class Question:
    chat: str
    text: str
    evidence: frozenset[str]
    fold: int
    """Weights that answer it are fitted without the questions of its fold."""
    category: str = ""


@dataclass(frozen=True)
class Corpus:
    name: str
    messages: list[dict[str, str]]
    questions: list[Question]
    weight: float
    """How much each of its questions counts in fitting."""


def load_corpora(folder: Path) -> list[Corpus]:
    locomo = _locomo(folder / "locomo-dev")
    return [locomo, _in_bursts(locomo), _friends(folder / "friendsqa" / "friendsqa_dev.json")]


def _lines(path: Path) -> Iterator[dict]:
    return map(json.loads, path.read_text("utf-8").splitlines())


def _locomo(folder: Path) -> Corpus:
    messages = list(_lines(folder / "messages.jsonl"))
    chats = sorted({message["chat"] for message in messages})
    questions = [
        Question(q["chat"], q["question"], frozenset(q["evidence"]), chats.index(q["chat"]), CATEGORIES[q["category"]])
        for q in _lines(folder / "questions.jsonl")
    ]
    return Corpus("locomo", messages, questions, 1.0)


def _in_bursts(whole: Corpus) -> Corpus:
    """The same conversations as people write in a messenger, with each sentence a message of its own."""
    messages = [
        {
            **message,
            "id": f"{message['id']}~{at}",
            "chat": f"{message['chat']}-bursts",
            "time": (datetime.fromisoformat(message["time"]) + timedelta(seconds=at)).isoformat(),
            "text": sentence,
        }
        for message in whole.messages
        for at, sentence in enumerate(SENTENCE_END.split(message["text"].strip()))
    ]
    questions = []
    for number, letters in re.findall(r"\b(\d+)([a-z]+)\b", SENTENCE_LABELS.read_text("utf-8")):
        asked = whole.questions[int(number)]
        parts = zip(sorted(asked.evidence), letters, strict=True)
        evidence = frozenset(f"{message_id}~{ord(letter) - ord('a')}" for message_id, letter in parts)
        questions.append(replace(asked, chat=f"{asked.chat}-bursts", evidence=evidence))
    return Corpus("bursts", messages, questions, 1.0)


def _friends(path: Path) -> Corpus:
    """As one chat, with scenes a day apart and utterances 30 seconds apart."""
    scenes = [scene["paragraphs"][0] for scene in json.loads(path.read_text("utf-8"))["data"]]
    start = datetime(2020, 1, 1, 12, tzinfo=UTC)
    messages, questions = [], []
    for day, scene in enumerate(scenes):
        for said in scene["utterances:"]:
            time = start + timedelta(days=day, seconds=30 * said["uid"])
            speaker, text = next(iter(said["speakers"]), "nobody"), said["utterance"]
            messages.append(
                {
                    "id": f"{day}:{said['uid']}",
                    "chat": "friends",
                    "speaker": speaker,
                    "time": time.isoformat(),
                    "text": text,
                }
            )
        for asked in scene["qas"]:
            evidence = frozenset(f"{day}:{answer['utterance_id']}" for answer in asked["answers"])
            questions.append(Question("friends", asked["question"], evidence, day * FOLDS // len(scenes)))
    return Corpus("friendsqa", messages, questions, 0.35)
