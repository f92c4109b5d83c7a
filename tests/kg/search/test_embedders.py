import os
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from kg.search.embedders import load_embedder
from tests.embedding_models import MINILM, word_model


def test_the_first_model_that_loads_is_taken(tmp_path):
    damaged = word_model(tmp_path / "damaged", ["cat"])
    (Path(damaged) / "model.safetensors").write_bytes(b"cut off")
    good = word_model(tmp_path / "good", ["cat"])
    assert load_embedder([str(tmp_path / "absent"), str(tmp_path), damaged, "gemini-x", good]).name == good
    assert load_embedder([damaged]) is None
    assert load_embedder(["gemini-x", good], remote=lambda name: f"made {name}") == "made gemini-x"


def test_rows_have_length_one_or_are_zero(tmp_path):
    embedder = load_embedder([word_model(tmp_path / "model", ["cat kitten", "dog"], width=32)])
    vectors = embedder.embed(["Cat", "kitten \ud800", "", "unknown"])
    assert np.linalg.norm(vectors, axis=1).tolist() == pytest.approx([1, 1, 0, 0])
    assert vectors[0] @ vectors[1] == pytest.approx(1)
    assert (vectors.dtype, embedder.embed([]).shape) == (np.float32, (0, 32))


def test_an_onnx_model_embeds_by_meaning_in_the_order_given():
    if (embedder := load_embedder([MINILM])) is None:
        pytest.skip(f"{MINILM} cannot be downloaded")
    question, far, near, _ = embedder.embed(["Any pets?", "The invoice for March is overdue " * 200, "My puppy", ""])
    assert question @ near > question @ far + 0.2


def test_without_the_hub_a_cached_model_loads_and_another_fails_quietly(tmp_path):
    cached = tmp_path / "hub" / "models--someone--cached"
    word_model(cached / "snapshots" / ("0" * 40), ["cat"])
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text("0" * 40)
    program = "from kg.search.embedders import *; print(load_embedder(['someone/absent', 'someone/cached']).name)"
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        hub = {"HF_HUB_CACHE": str(cached.parent), "HF_ENDPOINT": f"http://127.0.0.1:{refusing.getsockname()[1]}"}
        environment = os.environ | hub | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
        finished = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert (finished.stdout, finished.stderr) == ("someone/cached\n", "")
