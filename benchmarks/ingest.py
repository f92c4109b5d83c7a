"""Speed of taking in documents, what that costs a chat's recall, and how well passages are found, beside bare FTS5.

    python -m benchmarks.ingest [--documents 1000] [--model NAME]

It needs Debian's python3-doc. The embedder is a Model2Vec model distilled here from MiniLM, unless one is named.
"""

import argparse
import asyncio
import random
import re
import sqlite3
import statistics
import tempfile
import time
from contextlib import aclosing, asynccontextmanager, closing
from datetime import timedelta
from pathlib import Path

from aiohttp import web

from adapters.cli.wiring import open_memory
from bot.config.loading import load_instance
from bot.documents import Pipeline, library_of
from bot.runtime.pauses import shorten_pauses
from kg.documents.crawling import Crawler
from kg.documents.sources import in_order
from kg.memory.recall import Query
from kg.search.text import words
from kg.types.audience import Audience
from kg.types.documents import Filing
from kg.types.identity import Account, Place
from kg.types.messages import NewMessage
from tests.embedding_models import distilled_model
from tests.standins.server import serve

PYTHON_DOC = Path("/usr/share/doc/python3/html")
DOCUMENT_BYTES = 10_000
MESSAGES = 10_000
# A question every so often, as in a very busy chat.
PAUSE = 0.05
IDLE_QUESTIONS = 100
K = 5


def questions():
    lines = Path(__file__).with_name("python_doc_questions.tsv").read_text("utf-8").splitlines()
    return [line.partition("\t")[::2] for line in lines if not line.startswith("#")]


@asynccontextmanager
async def fresh_kith(model, hosts=()):
    with tempfile.TemporaryDirectory() as home:
        instance = load_instance(None, {"KITH_HOME": home, "KITH_EMBEDDINGS__MODELS": f'["{model}"]'})
        async with open_memory(instance) as memory:
            assert memory.recall.embedder, f"{model} did not load"
            library = library_of(memory, instance.config)
            chat = await memory.store.chats.ensure(Place("transcript", "team", name="team"))
            async with aclosing(Pipeline(instance, library, None, hosts)) as pipeline:
                yield Path(home), memory, library, pipeline, chat


async def ingest(library, pipeline, chat, reads):
    """The seconds until every document has its graph."""
    started, working = time.perf_counter(), asyncio.create_task(pipeline.workers.run())
    async for read in reads:
        await library.take(read, Filing(chat_id=chat.id))
    while await library.store.documents.jobs.unfinished():
        await asyncio.sleep(PAUSE)
    working.cancel()
    await asyncio.wait([working])
    return time.perf_counter() - started


async def timed(searches, until):
    """For each search, the milliseconds of each question put to it."""
    asked, times = [question for question, _ in questions()], [[] for _ in searches]
    while not until(len(times[0])):
        question = asked[len(times[0]) % len(asked)]
        for search, taken in zip(searches, times, strict=True):
            started = time.perf_counter()
            await search(question)
            taken.append(1000 * (time.perf_counter() - started))
        await asyncio.sleep(PAUSE)
    return times


def spread(times):
    return f"median {statistics.median(times):5.1f} ms, p95 {statistics.quantiles(times, n=20)[-1]:5.1f} ms"


def fts5(texts, path=":memory:"):
    db = sqlite3.connect(path)
    db.execute("CREATE VIRTUAL TABLE texts USING fts5(text, tokenize = porter)")
    for text in texts:
        with db:
            db.execute("INSERT INTO texts VALUES (?)", (text,))
    return db


async def speed(model, count):
    prose = b"".join(path.read_bytes() for path in sorted(PYTHON_DOC.glob("_sources/**/*.txt")))
    assert len(prose) >= count * DOCUMENT_BYTES, f"there is text for only {len(prose) // DOCUMENT_BYTES} documents"
    texts = [prose[n * DOCUMENT_BYTES : (n + 1) * DOCUMENT_BYTES].decode(errors="ignore") for n in range(count)]
    async with fresh_kith(model) as (home, memory, library, pipeline, chat):
        files = [home / f"{number}.md" for number in range(count)]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text, "utf-8")
        people = [await memory.store.people.ensure(Account("transcript", name, name)) for name in ("Ana", "Ben", "Mo")]
        lines = random.Random(1).sample(re.findall(r"(?m)^[A-Za-z].{50,}", prose.decode()), MESSAGES)
        start = memory.clock() - timedelta(minutes=MESSAGES)
        await memory.add(
            [
                NewMessage(
                    chat=chat, speaker=people[n % 3], outside_id=str(n), time=start + timedelta(minutes=n), text=line
                )
                for n, line in enumerate(lines)
            ]
        )
        await memory.recall.catch_up()
        audience = Audience(chat.id, whole=frozenset({chat.id}))
        searches = [lambda q: memory.recall.search(audience, Query(q), 20), lambda q: library.search(audience, q, K)]
        await searches[0]("The first question loads the index.")

        taking = asyncio.create_task(ingest(library, pipeline, chat, in_order(map(pipeline.reader.file, files))))
        busy = await timed(searches, lambda _: taking.done())
        idle = await timed(searches, lambda asked: asked == IDLE_QUESTIONS)
        documents = await library.documents(audience)
        assert [document.state for document in documents] == ["completed"] * count
        started = time.perf_counter()
        fts5(texts, home / "peer.db").close()
        peer = time.perf_counter() - started

    chunks, entities = (sum(getattr(document, part) for document in documents) for part in ("chunks", "entities"))
    print(f"{count:,} documents of 10 kB: {chunks:,} chunks, {entities:,} entities")
    print(f"  Kith, with patterns and vectors  {60 * count / taking.result():8,.0f} a minute")
    print(f"  bare FTS5, with neither          {60 * count / peer:8,.0f} a minute")
    for name, during, after in zip((f"recall in {MESSAGES:,} messages", "passage search"), busy, idle, strict=True):
        ratio = statistics.median(during) / statistics.median(after)
        print(f"  {name:26} idle {spread(after)}; while ingesting {spread(during)}; {ratio:.2f} times")


async def quality(model):
    site = web.Application()
    site.router.add_static("/", PYTHON_DOC)
    async with serve(site) as url, fresh_kith(model, [url.removeprefix("http://")]) as (_, _, library, pipeline, chat):
        seconds = await ingest(
            library, pipeline, chat, Crawler(pipeline.reader, 3, 1000).from_page(f"{url}/index.html")
        )
        audience = Audience(chat.id, whole=frozenset({chat.id}))
        graphs = [await library.graph(audience, d.id) for d in await library.documents(audience) if d.sha256]
        found = [[p.chunk.text for p in await library.search(audience, q, K) if p.relevant] for q, _ in questions()]
        [times] = await timed([lambda q: library.search(audience, q, K)], lambda asked: asked == len(found))

    chunks, offsets, wrong = [chunk.text for graph in graphs for chunk in graph.chunks], 0, 0
    for graph in graphs:
        text = "".join(chunk.text for chunk in graph.chunks)
        offsets += len(graph.extracted.mentions)
        wrong += sum(not text.startswith(mention.text, mention.start) for mention in graph.extracted.mentions)
    print(f"python3-doc: {len(graphs)} pages, {len(chunks):,} chunks in {seconds:.0f} s")
    print(f"  {wrong} of {offsets:,} mentions are not at their offsets")
    score("Kith", found, times)
    with closing(fts5(chunks)) as db:
        found, times = [], []
        for question, _ in questions():
            started, any_word = time.perf_counter(), " OR ".join(f'"{word}"' for word in words(question))
            rows = db.execute("SELECT text FROM texts(?) ORDER BY rank LIMIT ?", (any_word, K)).fetchall()
            times.append(1000 * (time.perf_counter() - started))
            found.append([text for (text,) in rows])
    score("FTS5", found, times)


def score(name, found, times):
    answers = [answer for _, answer in questions()]
    hits = [
        [bool(re.search(answer, text)) for text in texts]
        for answer, texts in zip(answers, found, strict=True)
        if answer
    ]
    silent = [not texts for answer, texts in zip(answers, found, strict=True) if not answer]
    print(
        f"  {name}: of {len(hits)} answers {sum(any(hit[:1]) for hit in hits)} first, {sum(map(any, hits))} in the "
        f"first {K}; nothing for {sum(silent)} of {len(silent)} unrelated questions; {spread(times)}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--documents", type=int, default=1000)
    parser.add_argument("--model")
    options = parser.parse_args()
    if not PYTHON_DOC.is_dir():
        parser.error("install Debian's python3-doc first")
    if (model := options.model or distilled_model()) is None:
        parser.error("MiniLM cannot be had here, so name a Model2Vec model with --model")
    shorten_pauses()  # As `kith run` does.
    asyncio.run(speed(model, options.documents))
    asyncio.run(quality(model))


if __name__ == "__main__":
    main()
