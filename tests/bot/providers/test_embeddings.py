import asyncio

import numpy as np
import pytest

from bot.providers import ModelError
from bot.providers.embeddings import GeminiEmbedder


async def test_rows_are_of_unit_length_and_in_order_across_batches(gemini):
    texts = [f"message {number}" for number in range(230)] + [" ", "message 7", "odd \ud83d " * 9000]
    gemini.fail(429, wait=0)
    vectors = await asyncio.to_thread(GeminiEmbedder("gemini-embedding-001", gemini.env).embed, texts)
    assert (vectors.shape, vectors.dtype) == ((233, 768), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1] * 230 + [0, 1, 1])
    assert vectors[231] @ vectors[7] == pytest.approx(1)
    assert vectors[231] @ vectors[8] == pytest.approx(0.5)


async def test_a_missing_or_bad_key_is_named(gemini):
    with pytest.raises(ModelError, match="needs GEMINI_API_KEY"):
        GeminiEmbedder("gemini-embedding-001", {})
    embedder = GeminiEmbedder("gemini-embedding-001", gemini.env | {"GEMINI_API_KEY": "old"})
    with pytest.raises(ModelError, match="check GEMINI_API_KEY"):
        await asyncio.to_thread(embedder.embed, ["hello"])
