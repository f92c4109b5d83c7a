"""Reading and linking in a large record, beside the same work in one that is a hundredth of its size.

    python -m benchmarks.record_scale [--entries 100000]

The entries are invented: words drawn by Zipf's law, in 20 chats, of which the audience hears 10. Two in three are
linked to an earlier one. With `--tangled`, each is linked to four, which makes all of a chat one topic.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path

from adapters.cli.output import print_table
from kg.language import load_languages
from kg.record.linking import LINK_BATCH_SIZES, candidates
from kg.record.record import Record
from kg.record.terms import index_terms
from kg.record.writing import KINDS
from kg.store.record.entries import EntryFilter
from kg.store.store import Store, open_store
from kg.types.audience import Audience
from kg.types.identity import Account, Place
from kg.types.messages import NewMessage
from kg.types.record import EntryLink, NewEntry

CHATS, READING, WORDS, REPEATS = 20, 25, 5_000, 7
END = datetime(2026, 1, 1, tzinfo=UTC)
chance = random.Random(1)
VOCABULARY = ["".join(chance.choices("bcdfghklmnprtvz", k=5)) for _ in range(WORDS)]
ZIPF = list(accumulate(1 / rank for rank in range(1, WORDS + 1)))


def phrase(length: int) -> str:
    return " ".join(chance.choices(VOCABULARY, cum_weights=ZIPF, k=length))


async def fill(store: Store, count: int, tangled: bool) -> list[int]:
    """Gives the chats."""
    chats = [await store.chats.ensure(Place("transcript", f"chat {number}")) for number in range(CHATS)]
    person, written = await store.people.ensure(Account("transcript", "Ana", "Ana")), {chat.id: [] for chat in chats}
    for start in range(0, count, READING):
        chat, times = (
            chats[start // READING % CHATS],
            [END - timedelta(minutes=10 * (count - start - n)) for n in range(READING)],
        )
        async with store.transaction():
            said = await store.messages.insert(
                [NewMessage(chat=chat, speaker=person, outside_id=str(at), time=at, text=phrase(8)) for at in times]
            )
            new = [
                NewEntry(kind=chance.choice(list(KINDS)), text=m.text, subject=phrase(2), sources=(m,)) for m in said
            ]
            ids, earlier, links = (
                await store.readings.add(said, [(e, index_terms(e)) for e in new]),
                written[chat.id],
                [],
            )
            for entry in ids:
                for _ in range(4 if tangled else chance.random() < 2 / 3) if earlier else ():
                    links.append(EntryLink(entry, chance.choice(earlier[-200:]), chance.choice(("replaces", "same"))))
            earlier += ids
            await store.entry_links.save(ids, links, ids[-1])
    return list(written)


async def milliseconds(work: Callable[[], Awaitable[object]]) -> float:
    """Processor time, the median."""
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        await work()
        times.append(1000 * (time.process_time() - started))
    return statistics.median(times)


async def measure(count: int, tangled: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        async with open_store(Path(folder) / "kith.db") as store:
            chats = await fill(store, count, tangled)
            audience, record = (
                Audience(whole=frozenset(chats[: CHATS // 2])),
                Record(store, load_languages(), lambda: END),
            )
            newest = await store.entries.latest(
                Audience(whole=frozenset(chats[:1])), EntryFilter(), LINK_BATCH_SIZES[0]
            )
            works = {
                "search": lambda: record.search(audience, phrase(5), 8),
                "one topic": lambda: record.get(audience, newest[0].id),
                "100 decisions": lambda: record.latest(audience, EntryFilter(kinds=("decision",)), 100, current=True),
                "candidates for 30 new entries": lambda: candidates(store, audience, newest[::-1]),
            }
            return {name: await milliseconds(work) for name, work in works.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--tangled", action="store_true")
    arguments = parser.parse_args()
    sizes = (arguments.entries // 100, arguments.entries)
    small, large = (asyncio.run(measure(size, arguments.tangled)) for size in sizes)
    rows = [(name, f"{small[name]:.0f}", f"{large[name]:.0f}") for name in small]
    print_table(("ms of processor time", *(f"{size:,} entries" for size in sizes)), rows)


if __name__ == "__main__":
    main()
