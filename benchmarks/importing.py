"""Speed and peak memory of `kith import` on a generated DiscordChatExporter file, beside a bare FTS5 table.

    python benchmarks/importing.py --megabytes 1000

The embedder is the configured one: set KITH_EMBEDDINGS__MODELS to choose another.
"""

import argparse
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from itertools import accumulate, count, product
from pathlib import Path

import ijson

COMMON = "the I to a and it you is that we in of for on this have with not be but so at was can my".split()  # noqa: SIM905
RARE = ["".join(word) for word in product(["".join(pair) for pair in product("bdklmnrst", "aeio")], repeat=3)]
STATEMENTS = ["I live in {}.", "We decided to use {}.", "I work at {}.", "I love {}.", "I will send {} by Friday."]
ONE_STATEMENT_IN = 10


def messages():
    """Words fall off in frequency as they do in real text, and each message has the fields that the exporter writes."""
    chance, words = random.Random(1), COMMON + RARE
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    for number in count():
        text = " ".join(chance.choices(words, cum_weights=weights, k=chance.randint(2, 26)))
        if number % ONE_STATEMENT_IN == 0:
            text = chance.choice(STATEMENTS).format(chance.choice(RARE).title())
        person = chance.randrange(200)
        yield {
            "id": str(10**18 + number),
            "type": "Default",
            "timestampEdited": None,
            "callEndedTimestamp": None,
            "timestamp": (datetime(2020, 1, 1, tzinfo=UTC) + timedelta(seconds=90 * number)).isoformat(),
            "isPinned": False,
            "content": text,
            "author": {
                "id": str(10**17 + person),
                "name": RARE[person],
                "nickname": RARE[person].title(),
                "isBot": False,
                "roles": [{"id": str(10**17 + n), "name": RARE[n], "color": None, "position": n} for n in range(4)],
                "avatarUrl": f"https://cdn.example.org/avatars/{10**17 + person}/{person:032x}.png?size=512",
            },
            **{key: [] for key in ("attachments", "embeds", "stickers", "reactions", "mentions", "inlineEmojis")},
        }


def write_export(path, size):
    channel = {"id": "2", "type": "GuildTextChat", "name": "general"}
    with path.open("w") as file:
        written = file.write(json.dumps({"guild": {"id": "1", "name": "Guild"}, "channel": channel})[:-1])
        for number, message in enumerate(messages(), 1):
            lead = ', "messages": [' if number == 1 else ","
            written += file.write(lead + f"\n{json.dumps(message, indent=2)}".replace("\n", "\n    "))
            if written >= size:
                break
        file.write("]}")
    return number


def fill_fts5(path):
    """The least that any searchable copy costs: no facts, no vectors, and one transaction."""
    with path.open("rb") as file, sqlite3.connect(path.with_suffix(".db")) as database:
        database.execute("CREATE VIRTUAL TABLE messages USING fts5(text)")
        texts = ijson.items(file, "messages.item.content")
        database.executemany("INSERT INTO messages VALUES (?)", ((text,) for text in texts))


def measure(name, command, total, home):
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env={**os.environ, "KITH_HOME": str(home)})
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{name} failed")
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    print(f"| {name} | {total / seconds:,.0f} | {total / cpu:,.0f} | {megabytes:,.0f} MB |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--megabytes", type=int, default=100)
    parser.add_argument("--fill-fts5", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.fill_fts5:
        fill_fts5(arguments.fill_fts5)
        return
    with tempfile.TemporaryDirectory() as folder:
        path, home = Path(folder, "export.json"), Path(folder, "home")
        total = write_export(path, arguments.megabytes * 10**6)
        print(f"{total:,} messages in {path.stat().st_size / 1e6:,.0f} MB\n")
        print("| run | messages a second | a second of processor time | peak memory |\n|---|---|---|---|", flush=True)
        kith = [sys.executable, "-m", "adapters.cli", "import", path]
        measure("kith import", kith, total, home)
        measure("kith import, again", kith, total, home)
        measure("ijson into bare FTS5", [sys.executable, __file__, "--fill-fts5", path], total, home)


if __name__ == "__main__":
    main()
