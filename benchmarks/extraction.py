"""How right, how complete and how fast extraction is.

    python -m benchmarks.extraction                     the figures
    python -m benchmarks.extraction --sample items      a sample to label (also: statements, messages)

The labels in extraction_labels.json are model-labelled. They hold ids, checksums and offsets, and no text.
An item is right if it is true to its message, whole, and says something. A message's statements are labelled without
sight of what Kith finds: each name, role, employer, home, like, dislike, health need, belonging, plan and commitment
that it states outright of a person, naming its object. What is only implied, wished for or polite is none.
"""

import argparse
import contextlib
import json
import os
import random
import re
import statistics
import sys
import time
import warnings
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path

from dateutil import parser as dateutil_parser

from bot.turn.intent import classify
from kg.language import find_periods, is_question, load_languages, parse_reminder
from kg.memory.extraction import extract, find_entities, find_relations
from kg.memory.masking import mask_secrets
from kg.types.extraction import Extraction

# The patterns were developed on the other conversations and logs. Of these, only the messages that the labels list
# as `spent` or `read_before` were seen, in earlier samples.
UNSEEN_CHATS = ("locomo-47", "locomo-49")
UNSEEN_LOGS = ("2015-03-18_05", "2016-12-19_20")
SAMPLE_SIZES = {"items": 200, "statements": 100, "messages": 800}
ROUND = 5
"""Seeds the draw. Once a sample has shaped the patterns, list its messages in the labels and count this up."""
LABELS = Path(__file__).with_name("extraction_labels.json")
IRC_LINE = re.compile(r"\[\d\d:\d\d\] <(\S+)> (.*)")
NOW = datetime(2026, 3, 4, tzinfo=UTC)
LANGUAGES = load_languages()
ENGLISH = LANGUAGES.get("en")

# Each is repeated to make a text on which a careless pattern would take quadratic time.
HOSTILE = (
    "a", "A", " ", "\n", ".", ", ", '"', "'a ", "“", "`", "(", "[", "*", "-", "1", "1.", "Aa ", "I ", "I like a, ",
    "my dog ", "and I went ", "we chose a for ", "Redis uses ", "ich mag ", "on monday ", "at 5 ", "password is ",
    "password=", "token:", "://a:", "eyJa", "eyJaaaaaaaaa.", "sk-", "-----BEGIN PRIVATE KEY", "> ", "@a", "what ",
    "I a b and live ", "I have a b and ", "tomorrow I am ", "a mag ich, ", "I left A ", "I am, ",
)  # fmt: skip
PASSES = 5
"""A message counts with its quickest: the first pass compiles the patterns, and a busy machine slows others."""
HOSTILE_LENGTHS = (8_000, 32_000)


@dataclass(frozen=True)
class Message:
    id: str
    speaker: str
    text: str

    def extract(self) -> Extraction:
        return extract(self.text, speaker=self.speaker, time=NOW, languages=LANGUAGES)


@dataclass(frozen=True)
class Item:
    message: Message
    is_statement: bool
    shown: str

    @property
    def key(self) -> str:
        return f"{self.message.id} {zlib.crc32(self.shown.encode()):08x}"


def unseen_messages(data: Path) -> Iterator[Message]:
    for line in (data / "locomo-dev" / "messages.jsonl").read_text(encoding="utf-8").splitlines():
        if (row := json.loads(line))["chat"] in UNSEEN_CHATS:
            yield Message(f"{row['chat']}/{row['id']}", row["speaker"], row["text"])
    for log in UNSEEN_LOGS:
        for number, line in enumerate((data / "irc" / f"{log}.ascii.txt").read_text(encoding="utf-8").splitlines(), 1):
            if said := IRC_LINE.match(line):
                yield Message(f"{log}/{number}", said[1], said[2])


def items_of(message: Message) -> Iterator[Item]:
    found = message.extract()
    yield from (Item(message, True, f"{each.kind}: {each.text}") for each in found.statements)
    yield from (Item(message, False, f"{each.type}: {each.name}") for each in found.entities)
    yield from (Item(message, False, f"{each.source} {each.type} {each.target}") for each in found.relations)


def draw(sample: str, messages: list[Message]) -> list[tuple[str, str]]:
    """Each drawn thing's key in the labels, and what to read in order to label it."""
    # Leaving out an earlier sample of messages keeps the draw fair. Leaving out those that were `read_before` for
    # their items would not: they are the very messages in which something is found.
    spent = set(json.loads(LABELS.read_text(encoding="utf-8"))["spent"])
    messages = [message for message in messages if message.id not in spent]
    if sample == "messages":
        pool = [(message.id, message.text) for message in messages]
    else:
        items = (item for message in messages for item in items_of(message) if item.is_statement or sample == "items")
        pool = [(item.key, f"{item.shown}\t{item.message.text}") for item in items]
    return random.Random(f"{sample} {ROUND}").sample(pool, min(len(pool), SAMPLE_SIZES[sample]))


def report_quality(messages: list[Message]) -> None:
    labels = json.loads(LABELS.read_text(encoding="utf-8"))
    read_before = set(labels["read_before"])

    def shares(verdicts: list[tuple[str, bool]]) -> str:
        fresh = [verdict for message_id, verdict in verdicts if message_id not in read_before]
        return f"{share([verdict for _, verdict in verdicts])}; in messages never read before, {share(fresh)}"

    current = {item.key for message in messages for item in items_of(message)}
    for sample in ("items", "statements"):
        # Wrong items that a later pattern avoids still count, or mending them would flatter the figure.
        verdicts = [(key.split()[0], verdict) for key, verdict in labels[sample].items()]
        gone = len(labels[sample].keys() - current)
        print(f"right, of random {sample}: {shares(verdicts)} ({gone} are no longer extracted)")
    by_id = {message.id: message for message in messages}
    found: dict[str, list[tuple[str, bool]]] = {}
    for message_id, expected in labels["messages"].items():
        message = by_id[message_id]
        values = " ".join(statement.value.lower() for statement in message.extract().statements)
        for kind, start, end in expected:  # the offsets are those of the statement's key word
            found.setdefault(kind, []).append((message_id, message.text[start:end].lower() in values))
    print(f"found, of statements in {len(labels['messages'])} messages: {shares([*chain(*found.values())])}")
    for kind, of_kind in sorted(found.items()):
        print(f"  {kind}: {share([verdict for _, verdict in of_kind])}")


def share(verdicts: list[bool]) -> str:
    return f"{sum(verdicts)}/{len(verdicts)} = {sum(verdicts) / len(verdicts):.0%}" if verdicts else "none"


def fuzzy_date(text: str) -> None:
    with contextlib.suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
        dateutil_parser.parse(text, fuzzy=True)


READERS: dict[str, Callable[[str], object]] = {
    "extract": lambda text: extract(text, speaker="Ana", time=NOW, languages=LANGUAGES),
    "entities and relations": lambda text: find_relations(text, find_entities(text, ENGLISH), ENGLISH),
    "mask_secrets": mask_secrets,
    "classify": lambda text: classify(text, LANGUAGES),
    "is_question": lambda text: is_question(text, ENGLISH),
    "parse_reminder": lambda text: parse_reminder(text, NOW, ENGLISH, bare=True),
    "find_periods": lambda text: find_periods(text, NOW, ENGLISH),
}


def milliseconds(read: Callable[[str], object], text: str) -> float:
    """Of processor time, which other work on the machine disturbs less than the clock's."""
    start = time.thread_time()
    read(text)
    return 1000 * (time.thread_time() - start)


def report_speed(messages: list[Message]) -> None:
    print(f"\nms a message, over {len(messages)}: median, mean, 99th percentile")
    for name, read in (READERS | {"peer: dateutil's fuzzy parser": fuzzy_date}).items():
        passes = [[milliseconds(read, message.text) for message in messages] for _ in range(PASSES)]
        times = [min(each) for each in zip(*passes, strict=True)]
        median, tail = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"  {name:30} {median:6.3f} {statistics.mean(times):6.3f} {tail:6.3f}")


def report_growth() -> None:
    print(f"\nms for the worst of {len(HOSTILE)} hostile texts, at {HOSTILE_LENGTHS} characters")
    for name, read in READERS.items():
        times = {unit: [milliseconds(read, unit * (n // len(unit))) for n in HOSTILE_LENGTHS] for unit in HOSTILE}
        unit, (short, long) = max(times.items(), key=lambda pair: pair[1][-1])
        print(f"  {name:30} {short:7.1f} {long:7.1f}  {unit!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description="How right, how complete and how fast extraction is.")
    parser.add_argument("--sample", choices=SAMPLE_SIZES, help="print a sample to label")
    sample = parser.parse_args().sample
    if not (data := os.environ.get("KITH_TEST_DATA")):
        sys.exit("Set KITH_TEST_DATA to the folder that holds irc/ and locomo-dev/.")
    messages = list(unseen_messages(Path(data)))
    if sample:
        for key, shown in draw(sample, messages):
            print(key, " ".join(shown.splitlines()), sep="\t")
        return
    report_quality(messages)
    report_speed(messages)
    report_growth()


if __name__ == "__main__":
    main()
