"""mem0's side of the benchmark. It runs in an interpreter of its own, with `mem0ai` and `model2vec` installed.

Arguments: the folder of the chats, the model's folder, a folder to store in, and the seconds that loading may take.
"""

import json
import os
import sys
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from time import perf_counter

BATCH, QUESTIONS = 100, 100


class Embedder:
    def __init__(self, folder):
        from model2vec import StaticModel

        self.model = StaticModel.from_pretrained(folder, force_download=False)

    def embed(self, text, memory_action=None):
        return self.model.encode(text).tolist()

    def embed_batch(self, texts, memory_action=None):
        return self.model.encode(texts).tolist()


def open_memory(model, store):
    # Its default clients want a key when they are made. With `infer=False` and this embedder, neither is ever called.
    os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=store, OPENAI_API_KEY="unused")
    from mem0 import Memory

    embedder = Embedder(model)
    qdrant = {"path": f"{store}/qdrant", "on_disk": True, "embedding_model_dims": embedder.model.dim}
    memory = Memory.from_config(
        {"vector_store": {"provider": "qdrant", "config": qdrant}, "history_db_path": f"{store}/history.db"}
    )
    memory.embedding_model = embedder
    return memory


def main(chats, model, store, seconds):
    memory, loaded, searches = open_memory(model, store), 0, []
    with Path(chats, "texts.jsonl").open() as lines:
        started = perf_counter()
        while perf_counter() - started < float(seconds) and (batch := list(map(json.loads, islice(lines, BATCH)))):
            messages = [{"role": "user", "name": line["speaker"], "content": line["text"]} for line in batch]
            loaded += len(memory.add(messages, run_id="chat", infer=False)["results"])
        loading = perf_counter() - started
    with Path(chats, "questions.jsonl").open() as lines:
        for line in islice(lines, QUESTIONS + 1):
            started = perf_counter()
            memory.search(json.loads(line)["question"], filters={"run_id": "chat"}, top_k=10)
            searches.append(1000 * (perf_counter() - started))
    print(json.dumps({"version": version("mem0ai"), "loaded": loaded, "seconds": loading, "searches": searches[1:]}))


if __name__ == "__main__":
    main(*sys.argv[1:])
