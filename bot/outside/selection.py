"""Which of many outside tools a prompt carries."""

import re
from collections.abc import Sequence

import numpy as np

from bot.outside.servers import OutsideTool
from kg.language import Language
from kg.search.bm25 import BM25
from kg.search.embedders import Embedder, Vectors
from kg.search.text import terms

# A tool's name says more about it than any sentence of its description.
NAME_REPEATS = 3
DESCRIBED = 600
EARLIER_WEIGHT = 0.4
WORD_BREAK = re.compile(r"[_\-./]+|(?<=[a-z])(?=[A-Z])")


class ToolRanking:
    """Orders tools by the words that they share with a question and, with an embedder, by meaning."""

    def __init__(self, language: Language, embedder: Embedder | None) -> None:
        self._language = language
        self._embedder = embedder
        self._vectors: dict[str, Vectors] = {}

    def best(self, tools: Sequence[OutsideTool], question: str, earlier: str, count: int) -> list[OutsideTool]:
        """`earlier` is the talk before the question, on which "do that" leans. It blocks."""
        names = [WORD_BREAK.sub(" ", f"{tool.server} {tool.name}") for tool in tools]
        about = [f"{name}: {tool.description[:DESCRIBED]}" for name, tool in zip(names, tools, strict=True)]
        index = BM25(
            terms(" ".join([*[name] * (NAME_REPEATS - 1), text, *_parameters(tool)]), self._language)
            for name, text, tool in zip(names, about, tools, strict=True)
        )
        scores = index.scores(terms(question, self._language))
        scores += EARLIER_WEIGHT * index.scores(terms(earlier, self._language))
        scores /= max(float(scores.max(initial=0)), 1)
        if self._embedder and len(tools) > count:
            scores += 2 * self._embedded(self._embedder, about) @ self._embedder.embed([question])[0]
        return [tools[at] for at in np.argsort(-scores, kind="stable")[:count]]

    def _embedded(self, embedder: Embedder, texts: Sequence[str]) -> Vectors:
        if new := [text for text in texts if text not in self._vectors]:
            self._vectors.update(zip(new, embedder.embed(new), strict=True))
        return np.stack([self._vectors[text] for text in texts])


def _parameters(tool: OutsideTool) -> list[str]:
    properties = tool.schema.get("properties")
    return [WORD_BREAK.sub(" ", name) for name in properties] if isinstance(properties, dict) else []
