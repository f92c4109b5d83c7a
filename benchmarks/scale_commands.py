"""The rows that time a command: recall, import and `--help`, with mem0 and a bare FTS5 table beside them."""

import json
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.scale_bench import Benchmark, report, run, spread
from benchmarks.scale_chats import read_lines
from kg.language import load_languages
from kg.search.text import stop_words, words

NO_MEM0 = "skipped: give --mem0 an interpreter that has mem0ai and model2vec"
FTS5_QUESTIONS = 300
RESULTS = 10


def recall(bench: Benchmark, messages: int, chats: int = 1) -> None:
    folder = bench.imported(messages, chats)
    work = f"recall, {messages // bench.shrink:,} in {chats} chat{'s' * (chats > 1)}"
    questions = list(read_lines(folder / "questions.jsonl"))
    batch = ("--batch", folder / "questions.jsonl", "-k", RESULTS, "--json")
    done = bench.kith(folder / "home", "recall", *batch)
    answers = [json.loads(line) for line in done.output.splitlines()]
    # A chat's index is loaded by the first question about it.
    firsts = set({question["chat"]: at for at, question in reversed(list(enumerate(questions)))}.values())
    report(
        work,
        "Kith",
        spread([answer["ms"] for at, answer in enumerate(answers) if at not in firsts]),
        f"a chat's first {median(answers[at]['ms'] for at in firsts):,.0f} ms",
        _found(questions, [[result["id"] for result in answer["results"]] for answer in answers]),
    )
    if not (table := folder / "fts5.db").exists():
        _fill_fts5(folder, table.with_suffix(".draft")).rename(table)
    times, results = zip(*_ask_fts5(table, questions[:FTS5_QUESTIONS]), strict=True)
    report(work, "bare FTS5", spread(times), _found(questions, results))


def recall_beside_mem0(bench: Benchmark) -> None:
    if not bench.mem0:
        return report("recall", "mem0", NO_MEM0)
    peer = _mem0(bench)
    report(f"recall, {peer['loaded']:,} in 1 chat", f"mem0 {peer['version']}", spread(peer["searches"]))
    return recall(bench, peer["loaded"] * bench.shrink)


def importing(bench: Benchmark) -> None:
    folder, total = bench.chats(100_000), 100_000 // bench.shrink
    work = f"import, {total:,}"
    with bench.scratch() as home:
        done = bench.kith(home, "import", folder / "export.json", "--json")
        assert json.loads(done.output)["imported"] == total, done.output
        report(
            work,
            "Kith",
            f"{total / done.seconds:,.0f} a second, with the start",
            f"{done.processor_seconds / done.seconds:.1f} cores",
            f"{(home / 'kith.db').stat().st_size / total:,.0f} bytes a message",
        )
        started = perf_counter()
        _fill_fts5(folder, home / "fts5.db")
        report(work, "bare FTS5", f"{total / (perf_counter() - started):,.0f} a second, with no facts or vectors")
    if not bench.mem0:
        return report("import", "mem0", NO_MEM0)
    peer = _mem0(bench)
    speed = f"{peer['loaded'] / peer['seconds']:,.0f} a second, with no facts"
    return report(f"import, {peer['loaded']:,}", f"mem0 {peer['version']}", speed)


def helping(bench: Benchmark) -> None:
    with bench.scratch() as home:
        seconds = [bench.kith(home, "--help").seconds for _ in range(11)]
    report("kith --help", "Kith", f"median of {len(seconds)}: {median(seconds):.2f} s")


@cache
def _mem0(bench: Benchmark) -> dict:
    script = Path(__file__).with_name("scale_mem0.py")
    with bench.scratch() as store:
        done = run([bench.mem0, "-P", script, bench.chats(100_000), bench.model, store, bench.mem0_seconds])
    return json.loads(done.output.splitlines()[-1])


def _found(questions: list[dict], results: list[list[str]]) -> str:
    """Shows that the answers are real ones. docs/recall.md has the figures on real chats."""
    found = [question["id"] in ids for question, ids in zip(questions[:FTS5_QUESTIONS], results, strict=False)]
    return f"source among the first {RESULTS}: {sum(found) / len(found):.0%}"


def _fill_fts5(folder: Path, table: Path) -> Path:
    table.unlink(missing_ok=True)
    lines = read_lines(folder / "texts.jsonl")
    with closing(sqlite3.connect(table)) as database, database:
        database.execute("CREATE VIRTUAL TABLE messages USING fts5(chat, text, id UNINDEXED, tokenize = porter)")
        rows = ((line["chat"].replace("-", ""), line["text"], line["id"]) for line in lines)
        database.executemany("INSERT INTO messages VALUES (?, ?, ?)", rows)
    return table


def _ask_fts5(table: Path, questions: list[dict]):
    """Any of the question's words but the stop words, ranked by BM25. The chat is named only if there are several."""
    common, several = stop_words(load_languages().get("en")), len({question["chat"] for question in questions}) > 1
    select = f"SELECT id, text FROM messages WHERE messages MATCH ? ORDER BY rank LIMIT {RESULTS}"
    with closing(sqlite3.connect(table)) as database:
        for question in questions:
            asked = words(question["question"])
            match = " OR ".join(f'"{word}"' for word in [word for word in asked if word not in common] or asked)
            match = f"chat:{question['chat'].replace('-', '')} AND ({match})" if several else match
            started = perf_counter()
            rows = database.execute(select, [match]).fetchall()
            yield 1000 * (perf_counter() - started), [row[0] for row in rows]
