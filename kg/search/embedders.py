"""Turning text into vectors: a Model2Vec model, an ONNX sentence model, or a provider's service."""

import json
import logging
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from kg.errors import KithError, extra

log = logging.getLogger(__name__)

Vectors = NDArray[np.float32]

MULTILINGUAL_MODEL = "minishlab/potion-multilingual-128M"
ENGLISH_MODELS = re.compile(
    r"potion-(?:base|retrieval)|m2v_base|all-minilm|all-mpnet|-en(?:-|$)|nomic-embed-text(?!-v2)|mxbai-embed",
    re.IGNORECASE,
)
REMOTE_PREFIX = "gemini-"

# Where publishers put a model's ONNX export, the quantised ones first.
ONNX_FILES = ("onnx/model_quantized.onnx", "onnx/model_quint8_avx2.onnx", "onnx/model.onnx", "model.onnx")
# Sentence models are trained on texts no longer than this.
ONNX_TOKENS = 256
ONNX_BATCH = 16
# No model reads further, and cutting first keeps a pasted log from being tokenised whole.
LONGEST_TEXT = 4000
HUB_TIMEOUT = 3.0


class Embedder(Protocol):
    """A model that turns texts into vectors."""

    @property
    def name(self) -> str:
        """The entry of `embeddings.models` that it was made from. Vectors of two names are never compared."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row for each text, of length one, or of zeros where the model knows none of its words. It blocks."""


def knows_only_english(model: str) -> bool:
    """Told by its name, for the well-known families. Of any other model nothing is claimed."""
    return bool(ENGLISH_MODELS.search(model)) and "multilingual" not in model.casefold()


def is_remote(model: str) -> bool:
    return model.startswith(REMOTE_PREFIX)


def load_embedder(models: Sequence[str], remote: Callable[[str], Embedder] | None = None) -> Embedder | None:
    """The first of the models that loads. It blocks, and downloads a model that is not in the local cache."""
    for model in models:
        try:
            embedder = _load(model, remote)
        except Exception as error:  # The model libraries raise plain Exception for a damaged file.
            log.info("The embedding model %s did not load: %s", model, str(error).partition("\n")[0])
        else:
            log.info("Embedding with %s", model)
            return embedder
    if models:
        log.warning("No embedding model loaded (%s): searching by keyword and graph alone", ", ".join(models))
    return None


def unit_rows(vectors: NDArray[np.floating]) -> Vectors:
    rows = np.asarray(vectors, np.float32)
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12), np.float32)


class StaticEmbedder:
    """A Model2Vec model, which averages a fixed vector for each token."""

    def __init__(self, name: str, folder: Path) -> None:
        from model2vec import StaticModel

        self.name = name
        self._model = StaticModel.from_pretrained(folder, force_download=False)
        self.embed(["The first call builds the model's tables."])

    def embed(self, texts: Sequence[str]) -> Vectors:
        if not texts:
            return np.zeros((0, self._model.dim), np.float32)
        return unit_rows(self._model.encode([_readable(text) for text in texts]))


class OnnxEmbedder:
    """A sentence model, run by ONNX Runtime."""

    def __init__(self, name: str, model: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self.name = name
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.enable_truncation(ONNX_TOKENS)
        self._tokenizer.no_padding()
        options = onnxruntime.SessionOptions()
        # One thread leaves a core to the event loop, and the arena would keep the largest batch's memory for good.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self._width = self._pooled([self._tokenizer.encode("").ids]).shape[1]

    def embed(self, texts: Sequence[str]) -> Vectors:
        tokens = [self._tokenizer.encode(_readable(text)).ids for text in texts]
        # Texts of like length go together, so that little of a batch is padding.
        order = sorted(range(len(tokens)), key=lambda at: len(tokens[at]))
        vectors = np.zeros((len(tokens), self._width), np.float32)
        for start in range(0, len(order), ONNX_BATCH):
            batch = order[start : start + ONNX_BATCH]
            vectors[batch] = self._pooled([tokens[at] for at in batch])
        return vectors

    def _pooled(self, batch: Sequence[Sequence[int]]) -> Vectors:
        ids = np.zeros((len(batch), max(map(len, batch))), np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = 1
        known = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: known[name] for name in self._inputs})[0]
        return unit_rows((states * mask[:, :, None].astype(np.float32)).sum(axis=1))


def _load(model: str, remote: Callable[[str], Embedder] | None) -> Embedder:
    if is_remote(model):
        if remote is None:
            raise KithError("its provider is not set up")
        return remote(model)
    config = _fetch(model, "config.json")
    if json.loads(config.read_bytes()).get("model_type", "model2vec") == "model2vec":
        _fetch(model, "tokenizer.json")
        return StaticEmbedder(model, _fetch(model, "model.safetensors").parent)
    try:
        import onnxruntime  # noqa: F401  Asked before the download, which would be of no use without it.
    except ImportError:
        raise KithError(f"it needs {extra('onnx')}") from None
    return OnnxEmbedder(model, _fetch(model, *ONNX_FILES), _fetch(model, "tokenizer.json"))


def _fetch(model: str, *names: str) -> Path:
    """The first of these files that the model has: in its folder, else in the hub's cache, else from the hub."""
    if (folder := Path(model).expanduser()).is_dir():
        for name in names:
            if (folder / name).is_file():
                return folder / name
        raise KithError(f"the folder has no {names[0]}")

    import huggingface_hub as hub
    from huggingface_hub.errors import HfHubHTTPError

    for name in names:
        if isinstance(cached := hub.try_to_load_from_cache(model, name), str):
            return Path(cached)
    for name in names:
        # A download keeps retrying an unreachable hub; this question gives up at once.
        try:
            hub.get_hf_file_metadata(hub.hf_hub_url(model, name), timeout=HUB_TIMEOUT)
        except HfHubHTTPError:
            continue
        log.info("Downloading %s of %s", name, model)
        return Path(hub.hf_hub_download(model, name))
    raise KithError(f"it is no folder, and the model hub does not serve its {names[0]}")


def _readable(text: str) -> str:
    """Tokenizers refuse a lone surrogate."""
    return text[:LONGEST_TEXT].encode(errors="replace").decode()
