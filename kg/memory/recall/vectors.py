"""Choosing the embedding model, and giving everything in the index its vector."""

import asyncio
import json
import logging
from collections.abc import Callable, Sequence

from kg.search.blocks import signs_of
from kg.search.embedders import Embedder, Vectors, load_embedder
from kg.search.lexicon import quantised
from kg.store.messages.index import SearchIndex
from kg.store.store import Store

log = logging.getLogger(__name__)

CHOICE_KEY = "embedding_model"
# Texts embedded between two writes, which is all that an interruption loses.
STEP = 512
# Anything else is a number, a code or encoded data, which has no meaning to be near to.
WORD_LENGTHS = range(2, 25)


async def choose_embedder(
    store: Store, models: Sequence[str], remote: Callable[[str], Embedder] | None = None
) -> Embedder | None:
    """The first of the models that loads, and from then on that one or none, until the list changes.

    Falling back to the next on a bad day would embed everything again, and once more on the day after.
    """
    choice = json.loads(await store.meta.get(CHOICE_KEY) or "{}")
    if choice.get("models") == list(models):
        return await asyncio.to_thread(load_embedder, [choice["chosen"]], remote)
    embedder = await asyncio.to_thread(load_embedder, models, remote)
    if embedder is not None:
        await store.meta.set(CHOICE_KEY, json.dumps({"models": list(models), "chosen": embedder.name}))
    return embedder


def model_of(embedder: Embedder, vectors: Vectors) -> str:
    """What vectors are stored under. The width tells apart two models that have had the same folder."""
    return f"{embedder.name} {vectors.shape[1]}"


def try_embedding(embedder: Embedder, texts: Sequence[str]) -> Vectors | None:
    """No fault of a model or its service may cost a message or an answer."""
    try:
        return embedder.embed(texts)
    except Exception as error:
        log.warning("The embedding model %s failed: %s", embedder.name, str(error).partition("\n")[0])
        return None


class EmbeddingBacklog:
    """The messages and words that lack a vector of the present model."""

    def __init__(self, search: SearchIndex, embedder: Embedder) -> None:
        self._search = search
        self._embedder = embedder
        self._model = ""
        self._last_word = 0
        self._working = asyncio.Lock()

    async def work_off(self) -> int:
        """Gives the number of messages embedded. Where the model fails it stops, and the next call goes on."""
        async with self._working:
            if not self._model:
                if (vectors := await self._embed(["width"])) is None:
                    return 0
                self._model = model_of(self._embedder, vectors)
            return await self._messages() if await self._words() else 0

    async def _words(self) -> bool:
        self._last_word = max(self._last_word, await self._search.last_embedded_word(self._model))
        while page := await self._search.words(self._last_word, STEP):
            if wanted := {word_id: word for word_id, word in page if word.isalpha() and len(word) in WORD_LENGTHS}:
                if (vectors := await self._embed(list(wanted.values()))) is None:
                    return False
                await self._search.put_word_vectors(self._model, list(wanted), quantised(vectors))
            self._last_word = page[-1][0]
        return True

    async def _messages(self) -> int:
        done = 0
        for chat, slot in await self._search.unembedded(self._model):
            lacking = await self._search.unembedded_texts(chat, slot, self._model)
            for start in range(0, len(lacking), STEP):
                slots, texts = zip(*lacking[start : start + STEP], strict=True)
                if (vectors := await self._embed(texts)) is None:
                    return done
                await self._search.put_signs(chat, self._model, dict(zip(slots, signs_of(vectors), strict=True)))
                done += len(texts)
        return done

    async def _embed(self, texts: Sequence[str]) -> Vectors | None:
        return await asyncio.to_thread(try_embedding, self._embedder, texts)
