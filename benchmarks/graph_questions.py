"""How many plain questions to a graph get the right answer, and how many a wrong one that is given as sure.

    python -m benchmarks.graph_questions DATA             the figures; DATA holds graphs/ and cookbooks/
    python -m benchmarks.graph_questions DATA --misses    the development part alone, with its misses

The questions in graph_questions.tsv are a model's, written from the graphs alone. Each answer is an expression over the
file (graph_questions_data.py), or None where the graph has none. A question is held out if its checksum divides by
three. A list is right only if it is exactly the nodes expected. Where there is no answer, anything but a sure yes, list
or value is right.
"""

import argparse
import csv
import tempfile
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from benchmarks.graph_questions_data import Text, load
from kg.errors import InputError
from kg.graphs.catalog import GraphCatalog
from kg.graphs.questions import ask

QUESTIONS = Path(__file__).with_suffix(".tsv")
SURE = 0.5
"""The confidence from which an answer counts as asserted."""
# Parts of a result that are about the answer, and not the answer.
ASIDE = ("node", "via", "next_steps", "edges", "nearest", "unknown", "shows")
VERDICTS = {"yes": True, "with_limits": True, "no": False}


def _names(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        if {"id", "name", "type"} <= value.keys():
            yield value["name"].strip('"').casefold()
        value = value.get("results") or [item for key, item in value.items() if key not in ASIDE]
    if isinstance(value, list):
        for item in value:
            yield from _names(item)


def judge(expected: Any, answer: Mapping[str, Any]) -> str:
    """`right`, `wrong` for a wrong answer that is asserted, or else `unanswered`."""
    result = answer["result"]
    names, verdict = list(_names(result)), VERDICTS.get(result.get("answer"))
    count = result.get("count", result.get("total"))
    asserted = answer["confidence"] >= SURE and result.get("answer") != "unknown"
    if expected is None:
        return "wrong" if asserted and verdict is not False and (verdict or names or count) else "right"
    if isinstance(expected, bool):
        right = verdict is expected
    elif isinstance(expected, int):
        right = count == expected
    elif isinstance(expected, Text):
        right = asserted and expected.words.casefold() in result["summary"].casefold()
    else:
        right = set(names) == {name.casefold() for name in expected}
    return "right" if right else "wrong" if asserted else "unanswered"


def is_held_out(question: str) -> bool:
    return zlib.crc32(question.encode()) % 3 == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--model", help="An embedding model's name or folder. Without one, search is by keyword.")
    options = parser.parse_args()
    with QUESTIONS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    embedder = None
    if options.model:
        from kg.search.embedders import load_embedder

        embedder = load_embedder([options.model])
    tallies, seconds = defaultdict[str, Counter[str]](Counter), []
    with tempfile.TemporaryDirectory() as scratch:
        graphs, catalog = load(options.data, Path(scratch)), GraphCatalog(Path(scratch), lambda: embedder)
        indexes = {name: catalog.hold(graph) for name, (graph, _) in graphs.items()}
        for row in rows:
            expected = graphs[row["graph"]][1].work_out(row["answer"])
            if expected is not None and not expected:
                raise SystemExit(f"the graph no longer holds the answer to: {row['question']}")
            if options.misses and is_held_out(row["question"]):
                continue
            start = time.perf_counter()
            try:
                answer = ask(indexes[row["graph"]], row["question"]).to_json()
            except InputError as error:
                answer = {"confidence": 0, "result": {"summary": str(error)}}
            seconds.append(time.perf_counter() - start)
            outcome = judge(expected, answer)
            part = "held out" if is_held_out(row["question"]) else "development"
            tallies[part][outcome] += 1
            tallies[f"{part}, {'without' if expected is None else 'with'} an answer"][outcome] += 1
            if options.misses and outcome != "right":
                print(f"{outcome}: {row['graph']}: {row['question']}\n    {answer['result']['summary'][:200]}")
                print(f"    read as {answer.get('operation')} {answer.get('arguments')}")
                print(f"    expected {str(expected)[:200]}")
    print("| questions | number | right | unanswered | confidently wrong |\n|---|---|---|---|---|")
    for part, tally in sorted(tallies.items()):
        shares = (f"{tally[key]} ({tally[key] / tally.total():.0%})" for key in ("right", "unanswered", "wrong"))
        print(f"| {part} | {tally.total()} | {' | '.join(shares)} |")
    print(f"\nMedian time: {sorted(seconds)[len(seconds) // 2] * 1000:.1f} ms")


if __name__ == "__main__":
    main()
