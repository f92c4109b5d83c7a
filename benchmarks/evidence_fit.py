"""Fits the network that gives each candidate its gain, and writes its weights.

    KITH_TEST_DATA=path/to/data python -m benchmarks.evidence_fit --keep homes --held-out folds

Without `--held-out` it writes the shipped weights. With it, it also writes one network for each fold, fitted without
that fold's group and conversations, for `benchmarks.evidence --held-out`.
"""

import argparse
import asyncio
import os
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from adapters.cli.output import print_note
from adapters.cli.wiring import look, open_memory
from benchmarks.evidence_data import FOLDS, GROUPS, DataSet, imported, load_data_set
from bot.config.loading import load_instance
from kg.memory.evidence.candidates import find_candidates
from kg.memory.evidence.shape import read_shape
from kg.memory.recall import Query
from kg.search.network import WEIGHTS_FILE, Network
from kg.types.audience import OPERATOR

# The data set, the embedder, every which question is asked, and what each counts for.
TRAINING_SETS = (
    *((group, "minilm", 1, 3.0) for group in GROUPS),
    *((group, embedder, 1, 1.2) for group in GROUPS for embedder in ("model2vec", "none")),
    ("locomo", "minilm", 2, 0.8),
    ("locomo", "model2vec", 7, 0.4),
    ("locomo", "none", 7, 0.4),
    ("bursts", "minilm", 2, 1.0),
    ("friendsqa", "minilm", 8, 0.5),
    ("qmsum", "none", 1, 0.7),
    ("qmsum", "model2vec", 2, 0.7),
)
# Of the candidates that are no evidence, these shares of the best ranked and of the others are learned from.
HIGH_RANK, HIGH_SHARE, LOW_SHARE = 1.4, 0.5, 0.09
CHANGED_WEIGHT = 1.5
# Evidence is drawn this many times more often than its share, and the result is corrected for that.
EVIDENCE_DRAWS = 20
HIDDEN, MEMBERS = 16, 2
STEPS, BATCH, RATE, PENALTY = 3_000, 512, 0.012, 7e-4


@dataclass(frozen=True)
class Examples:
    """Candidates with their features, whether each is evidence, its weight and its fold."""

    names: list[str]
    features: np.ndarray
    evidence: np.ndarray
    weights: np.ndarray
    folds: np.ndarray


async def examples_of(data: DataSet, embedder: str, step: int, homes: Path) -> Examples:
    instance = replace(load_instance(None, imported(data, embedder, homes)), clock=lambda: data.now)
    chance, parts, names = np.random.default_rng(0), [], []
    async with open_memory(instance) as memory:
        outside_ids = {m.id: m.outside_id async for page in memory.store.messages.pages(OPERATOR) for m in page}
        # A chat or period is read through by rule.
        for question in [question for question in data.questions if question.category != "period"][::step]:
            audience, query = (await look(memory, question.chat, question.asker))[1], Query(question.text)
            chats = await memory.store.chats.group_names(audience)
            shape, asked = read_shape(await memory.recall.read(query), chats, audience)
            found = await memory.recall.examine(
                audience, query, asked, lambda *search, shape=shape: find_candidates(*search, shape, np.zeros(0, int))
            )
            if found is None:
                continue
            evidence = np.array([outside_ids[i] in question.evidence for i in found.ranked.ids.tolist()])
            shares = np.where(evidence, 1, np.where(found.features["rank"] < HIGH_RANK, HIGH_SHARE, LOW_SHARE))
            kept = chance.random(len(shares)) < shares
            weight = (CHANGED_WEIGHT if question.stale else 1) / max(len(question.evidence), 1) ** 0.6
            names, features = list(found.features), np.array(list(found.features.values()), np.float16).T[kept]
            parts.append((features, evidence[kept], weight / shares[kept], np.full(kept.sum(), data.fold(question))))
    return Examples(names, *map(np.concatenate, zip(*parts, strict=True)))


def fit(examples: Examples, without_fold: int | None = None) -> Network:
    """The mean of a few networks from different starts, which is itself one network."""
    weights = examples.weights * np.where(examples.evidence, EVIDENCE_DRAWS, 1) * (examples.folds != without_fold)
    sample = examples.features[examples.folds != without_fold][::7].astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0) + 0.05
    members = [_descend(examples, weights, mean, spread, np.random.default_rng(seed)) for seed in range(MEMBERS)]
    inputs, biases = (
        np.concatenate([np.mean([m[at][..., :1] for m in members], axis=0), *(m[at][..., 1:] for m in members)], -1)
        for at in (0, 1)
    )
    inputs /= spread[:, None]
    biases -= mean @ inputs
    biases[0] -= np.log(EVIDENCE_DRAWS)
    return Network(examples.names, inputs, biases, np.concatenate([member[2] for member in members]) / MEMBERS)


def _descend(
    examples: Examples, weights: np.ndarray, mean: np.ndarray, spread: np.ndarray, chance: np.random.Generator
) -> list[np.ndarray]:
    """Adam on the log loss, with examples drawn by their weight."""
    parts = [chance.normal(0, 0.05, (len(mean), HIDDEN + 1)), np.zeros(HIDDEN + 1), chance.normal(0, 0.1, HIDDEN)]
    parts[1][0] = -3
    penalties = PENALTY * np.append(3, np.ones(HIDDEN))
    moments, squares = ([np.zeros_like(part) for part in parts] for _ in range(2))
    for step, drawn in enumerate(chance.choice(len(weights), (STEPS, BATCH), p=weights / weights.sum()), 1):
        inputs = (examples.features[drawn].astype(np.float32) - mean) / spread
        sums = inputs @ parts[0] + parts[1]
        hidden = np.maximum(sums[:, 1:], 0)
        errors = (1 / (1 + np.exp(-sums[:, 0] - hidden @ parts[2])) - examples.evidence[drawn]) / BATCH
        back = errors[:, None] * np.column_stack([np.ones(BATCH), parts[2] * (hidden > 0)])
        slopes = inputs.T @ back + penalties * parts[0], back.sum(axis=0), hidden.T @ errors + PENALTY * parts[2]
        for part, moment, square, slope in zip(parts, moments, squares, slopes, strict=True):
            moment += 0.1 * (slope - moment)
            square += 0.01 * (slope**2 - square)
            part -= RATE * (1 - step / STEPS) * moment / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return parts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--keep", type=Path, required=True, help="a folder for the imported messages")
    parser.add_argument("--held-out", type=Path, help="a folder for the networks of the folds")
    arguments = parser.parse_args()
    parts = []
    for name, embedder, step, weight in TRAINING_SETS:
        print_note(f"Asking {name} with {embedder}")
        data = load_data_set(Path(os.environ["KITH_TEST_DATA"]), name)
        found = asyncio.run(examples_of(data, embedder, step, arguments.keep))
        parts.append((found.features, found.evidence, found.weights * weight, found.folds))
    examples = Examples(found.names, *map(np.concatenate, zip(*parts, strict=True)))
    WEIGHTS_FILE.write_text(fit(examples).to_json())
    if arguments.held_out:
        arguments.held_out.mkdir(parents=True, exist_ok=True)
        for fold in range(FOLDS):
            (arguments.held_out / f"{fold}.json").write_text(fit(examples, fold).to_json())


if __name__ == "__main__":
    main()
