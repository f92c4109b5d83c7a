"""Real Model2Vec models for tests and benchmarks, made without a download of one."""

import hashlib
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import platformdirs
from model2vec import StaticModel
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from kg.search.embedders import load_embedder

MINILM = "Xenova/all-MiniLM-L6-v2"
# As in Model2Vec's own distillation: the width after PCA, and how strongly frequent tokens are damped.
WIDTH = 256
SMOOTHING = 1e-4


def word_model(folder: Path, meanings: Sequence[str], width: int = 64) -> str:
    """Saves a tiny model, and gives the name to load it by. The words of one of the `meanings` share a vector."""
    rows = {"[UNK]": np.zeros(width)}
    for meaning in meanings:
        seed = int.from_bytes(hashlib.sha256(f"{folder.name} {meaning}".encode()).digest()[:4])
        rows |= dict.fromkeys(meaning.lower().split(), np.random.default_rng(seed).normal(size=width))
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(rows)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    StaticModel(np.array(list(rows.values()), np.float32), tokenizer, normalize=True).save_pretrained(folder)
    return str(folder)


def distilled_model() -> str | None:
    """The folder of a model distilled from MiniLM, which takes a minute the first time. None without MiniLM."""
    folder = platformdirs.user_cache_path("kith") / "distilled-minilm"
    if folder.is_dir():
        return str(folder)
    if (teacher := load_embedder([MINILM])) is None:
        return None
    tokenizer = Tokenizer.from_str(teacher._tokenizer.to_str())
    tokenizer.no_truncation()
    first, last = tokenizer.encode("").ids
    tokenizer.post_processor = None
    tokens = range(tokenizer.get_vocab_size())
    batches = (tokens[start : start + 512] for start in tokens[::512])
    vectors = np.concatenate([teacher._pooled([[first, token, last] for token in batch]) for batch in batches])
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, : -WIDTH - 1 : -1]
    # The vocabulary lists whole words by falling frequency from "the" on, so Zipf's law estimates each one's share.
    shares = 1 / (np.maximum(np.arange(len(vectors)) - tokenizer.token_to_id("the"), 0) + 2)
    vectors *= (SMOOTHING / (SMOOTHING + shares / shares[tokenizer.token_to_id("the") :].sum()))[:, None]

    folder.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=folder.parent))
    StaticModel(vectors.astype(np.float32), tokenizer, normalize=True).save_pretrained(draft)
    try:
        draft.rename(folder)
    except OSError:  # Another process finished first.
        shutil.rmtree(draft)
    return str(folder)
