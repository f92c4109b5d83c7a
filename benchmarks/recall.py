"""How much of each question's evidence Kith recalls, beside BM25, vectors alone and their rank fusion.

    KITH_TEST_DATA=path/to/data python -m benchmarks.recall

Messages go in through `kith import` and come out through the product's own search. For the held-out figures, each
question's candidates are ranked again by weights that were fitted without its conversation.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from adapters.cli.output import print_note, print_table, print_text
from adapters.cli.wiring import look, open_memory
from benchmarks.recall_data import CATEGORIES, FOLDS, Corpus, Question, load_corpora
from benchmarks.recall_fit import CANDIDATES, FITTED, Pool, fit
from bot.config.loading import load_instance
from kg.memory.memory import Memory
from kg.memory.recall import Hit, Query, Recall
from kg.memory.recall.recall import embedder_kind
from kg.search.bm25 import BM25
from kg.search.fusion import GROUPS, RRF_K, SIGNALS, WEIGHTS, Fusion
from kg.search.text import terms
from tests.embedding_models import MINILM, distilled_model

EMBEDDERS = {"none": list, "model2vec": lambda: [distilled_model()], "minilm": lambda: [MINILM]}
K = 10
IN_PROMPT = 20
TOKENS = 2_000
# More than ever fit in that many tokens, but for the shortest messages.
DEPTH = 100

Ranking = list[tuple[str, str]]
"""Messages' ids and texts, best first."""


def environment(folder: Path, embedder: str) -> dict[str, str]:
    return {"KITH_HOME": str(folder / embedder), "KITH_EMBEDDINGS__MODELS": json.dumps(EMBEDDERS[embedder]())}


def import_corpora(corpora: Sequence[Corpus], settings: Mapping[str, str]) -> None:
    transcript = "".join(f"{json.dumps(message)}\n" for corpus in corpora for message in corpus.messages)
    command = [sys.executable, "-m", "adapters.cli", "import", "-"]
    subprocess.run(command, input=transcript.encode(), env={**os.environ, **settings}, check=True, stdout=sys.stderr)


async def search(memory: Memory, questions: Sequence[Question], k: int, fusion: Fusion = "weighted") -> list[list[Hit]]:
    recall = Recall(memory.store, memory.languages, memory.recall.embedder, memory.clock, fusion)
    audiences = {chat: (await look(memory, chat, None))[1] for chat in {question.chat for question in questions}}
    return [await recall.search(audiences[question.chat], Query(question.text), k) for question in questions]


def baselines(memory: Memory, corpus: Corpus) -> dict[str, list[Ranking]]:
    """With the same stemmer, stop words and embedder as Kith. Each reads the speaker's name too."""
    embedder, english = memory.recall.embedder, memory.languages.get("en")
    rankings = defaultdict(list)
    for chat in dict.fromkeys(question.chat for question in corpus.questions):
        messages = [message for message in corpus.messages if message["chat"] == chat]
        lines = [f"{message['speaker']}: {message['text']}" for message in messages]
        index, vectors = BM25(terms(line, english) for line in lines), embedder and embedder.embed(lines)
        for question in (question for question in corpus.questions if question.chat == chat):
            scores = {"BM25": index.scores(terms(question.text, english))}
            if embedder:
                scores["vectors"] = vectors @ embedder.embed([question.text])[0]
                scores["rank fusion"] = sum(1 / (RRF_K + 1 + np.argsort(np.argsort(-s))) for s in scores.values())
            for name, score in scores.items():
                rankings[name].append([(messages[at]["id"], messages[at]["text"]) for at in np.argsort(-score)[:DEPTH]])
    return rankings


def share_found(question: Question, ranking: Ranking) -> float:
    return len(question.evidence & {message_id for message_id, _ in ranking}) / len(question.evidence)


def within_tokens(ranking: Ranking) -> Ranking:
    return ranking[: int(np.searchsorted(np.cumsum([len(text) / 4 + 8 for _, text in ranking]), TOKENS, "right"))]


def figures(corpus: Corpus, rankings: Sequence[Ranking]) -> dict[str, float]:
    shares = defaultdict(list)
    for question, ranking in zip(corpus.questions, rankings, strict=True):
        shares[corpus.name].append(share_found(question, ranking[:K]))
        if corpus.name == "locomo":
            shares[question.category].append(share_found(question, ranking[:K]))
            shares["in tokens"].append(share_found(question, within_tokens(ranking)))
    return {column: float(np.mean(values)) for column, values in shares.items()}


def as_rankings(found: Iterable[Sequence[Hit]]) -> list[Ranking]:
    return [[(hit.message.outside_id, hit.message.text) for hit in hits] for hits in found]


async def judge_relevance(memory: Memory, corpus: Corpus, found: Sequence[Sequence[Hit]]) -> list[str]:
    """What is marked relevant, and so reaches the prompt: of the evidence, of all, and where there is no answer."""
    chats = sorted({question.chat for question in corpus.questions})
    astray = await search(memory, [replace(q, chat=chats[q.fold - 1]) for q in corpus.questions[::4]], IN_PROMPT)
    shown = [(q, hit) for q, hits in zip(corpus.questions, found, strict=True) for hit in hits[:IN_PROMPT]]
    evidence = [hit for question, hit in shown if hit.message.outside_id in question.evidence]
    kinds = evidence, [hit for _, hit in shown], [hit for hits in astray for hit in hits]
    return [f"{np.mean([hit.relevant for hit in hits]):.1%}" for hits in kinds]


def print_worth(pools: Mapping[str, Pool], by_fold: np.ndarray, weights: np.ndarray) -> None:
    print_text(f"\nWeights fitted on everything, and points of recall@{K} lost when a signal's weight is set to zero")
    removals = {name: [name] for name, weight in zip(FITTED, weights, strict=True) if weight}
    removals |= {f"all {group}": [name for name in FITTED if SIGNALS[name].group == group] for group in GROUPS}
    rows, whole = [], {name: pool.recall(by_fold, K) for name, pool in pools.items()}
    for label, names in removals.items():
        lost = [whole[name] - pool.recall(by_fold * ~np.isin(FITTED, names), K) for name, pool in pools.items()]
        weight = f"{weights[FITTED.index(label)]:.2f}" if label in FITTED else ""
        rows.append((label, weight, *(f"{100 * loss:.1f}" for loss in lost)))
    print_table(("signal", "weight", *pools), rows)


async def measure(corpora: Sequence[Corpus], embedder: str, settings: Mapping[str, str]) -> None:
    rankings: dict[str, dict[str, list[Ranking]]] = {}
    pools, relevance = {}, []
    async with open_memory(load_instance(None, settings)) as memory:
        if embedder != "none" and memory.recall.embedder is None:
            raise SystemExit(f"The embedder {embedder} did not load.")
        used = WEIGHTS[embedder_kind(memory.recall.embedder)]
        for corpus in corpora:
            print_note(f"Asking {corpus.name} with {embedder}")
            found = await search(memory, corpus.questions, CANDIDATES)
            pools[corpus.name] = Pool.of(corpus.questions, found, used, corpus.weight)
            depth = DEPTH if corpus.name == "locomo" else K
            rankings[corpus.name] = baselines(memory, corpus) | {
                "Kith with rrf": as_rankings(await search(memory, corpus.questions, depth, "rrf")),
                "Kith as shipped": as_rankings(found),
            }
            if corpus.name != "friendsqa":
                relevance.append((corpus.name, *await judge_relevance(memory, corpus, found)))

    everything = Pool.joining(list(pools.values()))
    by_fold = np.array([fit(everything, fold) for fold in range(FOLDS)])
    table: dict[str, dict[str, float]] = defaultdict(dict)
    for corpus in corpora:
        rankers = rankings[corpus.name]
        orders = zip(rankers["Kith as shipped"], pools[corpus.name].order(by_fold), strict=True)
        rankers["Kith, held out"] = [[ranking[at] for at in order if at < len(ranking)] for ranking, order in orders]
        for ranker, ranked in rankers.items():
            table[ranker] |= figures(corpus, ranked)

    print_text(f"\nEmbedder: {embedder}\n\nrecall@{K}; on locomo also by category, and within {TOKENS:,} tokens")
    columns = ["locomo", *CATEGORIES.values(), "in tokens", *(corpus.name for corpus in corpora[1:])]
    print_table(("ranker", *columns), [(name, *(f"{row[c]:.3f}" for c in columns)) for name, row in table.items()])
    print_text(f"\nMarked relevant among the first {IN_PROMPT}")
    print_table(("corpus", "of the evidence", "of all", "when asked in another conversation"), relevance)
    print_worth(pools, by_fold, fit(everything))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--embedders", nargs="+", choices=EMBEDDERS, default=list(EMBEDDERS))
    parser.add_argument("--keep", type=Path, help="a folder that keeps the imported messages for the next run")
    parser.add_argument("--database", help="the URL of an empty PostgreSQL database, for one embedder")
    arguments = parser.parse_args()
    if arguments.database and len(arguments.embedders) > 1:
        parser.error("--database holds one model's vectors, so name one of --embedders")
    if not (data := os.environ.get("KITH_TEST_DATA")):
        print_note("Skipped: KITH_TEST_DATA does not name a folder with locomo-dev and friendsqa.")
        return
    corpora = load_corpora(Path(data))
    with tempfile.TemporaryDirectory() as scratch:
        for embedder in arguments.embedders:
            settings = environment(arguments.keep or Path(scratch), embedder)
            settings |= {"KITH_DATABASE": arguments.database} if arguments.database else {}
            import_corpora(corpora, settings)
            asyncio.run(measure(corpora, embedder, settings))


if __name__ == "__main__":
    main()
