"""Vectors from Gemini. Synchronous, like the local embedders, since they all run in a worker thread."""

import time
from collections.abc import Mapping, Sequence

import httpx
import numpy as np
from numpy.typing import NDArray

from bot.config.models import ModelSettings, ProviderSettings
from bot.providers.gemini import model_path
from bot.providers.provider import Provider, retry_wait
from bot.providers.values import ModelError
from kg.tokens import cut_to_tokens

BATCH = 100
# A quarter of the full 3072, since every message's vector is stored and searched.
DIMENSIONS = 768
# The smaller of the two models' limits.
TEXT_TOKENS = 2048


class GeminiEmbedder:
    """An embedder that calls Google's service."""

    def __init__(self, name: str, secrets: Mapping[str, str], settings: ModelSettings | None = None) -> None:
        self.name = name
        self._settings = settings or ModelSettings()
        entry = next((entry for entry in self._settings.providers or () if entry.kind == "gemini"), None)
        self._provider = Provider(entry or ProviderSettings(kind="gemini"), secrets)
        if not self._provider.ready:
            raise ModelError(f"{name} needs {self._provider.key_env}", "key")
        self._tls = httpx.create_ssl_context()

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row of unit length for each text, or of zeros for a blank one, which the service would refuse."""
        vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
        rows = [row for row, text in enumerate(texts) if text.strip()]
        with httpx.Client(timeout=self._provider.timeout, verify=self._tls) as client:
            for start in range(0, len(rows), BATCH):
                batch = rows[start : start + BATCH]
                response = self._post(client, [texts[row] for row in batch])
                with self._provider.reading():
                    values = np.array([embedding["values"] for embedding in response.json()["embeddings"]])
                    vectors[batch] = values.reshape(len(batch), DIMENSIONS)
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        np.divide(vectors, lengths, out=vectors, where=lengths > 0)
        return vectors

    def _post(self, client: httpx.Client, texts: Sequence[str]) -> httpx.Response:
        url = f"{self._provider.url}{model_path(self.name)}:batchEmbedContents"
        requests = [
            {
                "model": f"models/{self.name.removeprefix('models/')}",
                "content": {"parts": [{"text": cut_to_tokens(text, TEXT_TOKENS).encode(errors="replace").decode()}]},
                "outputDimensionality": DIMENSIONS,
            }
            for text in texts
        ]
        tries = 0
        while True:
            try:
                with self._provider.connecting():
                    response = client.post(url, json={"requests": requests}, headers=self._provider.headers())
                if response.is_success:
                    return response
                raise self._provider.error(response, response.content)
            except ModelError as error:
                if (wait := retry_wait(error, tries, self._settings)) is None:
                    raise
            time.sleep(wait)
            tries += 1
