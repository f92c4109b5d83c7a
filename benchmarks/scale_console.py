"""The requests behind the console's page of facts, over HTTP to `kith web`."""

import json
import os
import subprocess
from pathlib import Path
from statistics import median
from time import perf_counter

import httpx

from benchmarks.scale_bench import KITH, Benchmark, report

REPEATS = 9

Times = tuple[float, float]
"""The seconds that a request took, and those that the server spent on a processor."""


def facts_page(bench: Benchmark) -> None:
    for messages in (100_000, 1_000_000):
        with bench.scratch(bench.imported(messages, 100) / "home") as home:
            token = json.loads(bench.kith(home, "token", "create", "--json").output)["token"]
            env = os.environ | {"KITH_HOME": str(home), "KITH_EMBEDDINGS__MODELS": json.dumps([str(bench.model)])}
            with subprocess.Popen([*KITH, "web", "--port", "0"], env=env, stdout=subprocess.PIPE, text=True) as web:
                try:
                    web.stdout.readline()
                    address = web.stdout.readline().partition("/login")[0]
                    headers = {"Authorization": f"Bearer {token}"}
                    with httpx.Client(
                        base_url=f"{address}/api/v1", headers=headers, trust_env=False, timeout=120
                    ) as api:
                        _measure(api, web.pid, f"a page of facts, {messages // bench.shrink:,} messages")
                finally:
                    web.terminate()


def _processor_seconds(pid: int) -> float:
    return sum(int(thread.read_text().split()[0]) for thread in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def _measure(api: httpx.Client, pid: int, work: str) -> None:
    def timed(**query: object) -> Times:
        started, used = perf_counter(), _processor_seconds(pid)
        api.get("/memory/facts", params={"direct": False, **query}).raise_for_status()
        return perf_counter() - started, _processor_seconds(pid) - used

    def row(what: str, first: Times, later: list[Times]) -> None:
        usual = [median(times) for times in zip(*later, strict=True)]
        figures = (f"{1000 * waited:,.0f} ms ({1000 * used:,.0f} ms of processor)" for waited, used in (first, usual))
        report(work, what, "the first {}; the median of later ones {}".format(*figures))

    def after_news(number: int) -> Times:
        line = {"chat": "news", "speaker": f"Newcomer {number}", "text": "I live in Bergen."}
        api.post("/messages", json=line).raise_for_status()
        return timed()

    api.post("/messages", json={"chat": "news", "speaker": "Ana", "text": "Hello."}).raise_for_status()
    row("rows, as the console asks", timed(count=False), [timed(count=False) for _ in range(REPEATS)])
    row("rows and counts", timed(), [timed(offset=50 * page) for page in range(REPEATS)])
    row("the same after a new fact", after_news(0), [after_news(1 + number) for number in range(REPEATS)])
    row("a search", timed(query="lives"), [timed(query=f"decided {letter}") for letter in "bdfgklmnp"])
    report(work, "facts", f"{api.get('/memory/facts').json()['total']:,}")
