"""A graph's search index: BM25 postings and embeddings, built when first needed and kept in the data folder."""

import hashlib
import logging
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from kg.errors import KithError
from kg.graphs.core.adjacency import Scores
from kg.graphs.core.attributes import Attributes, attributes_of
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import CAMEL_HUMP, Node, folded
from kg.graphs.writable import new_file
from kg.search.bm25 import rarity, saturation

if TYPE_CHECKING:
    from kg.language import Languages
    from kg.search.embedders import Embedder

Derived = TypeVar("Derived")

log = logging.getLogger(__name__)

Arrays = dict[str, NDArray[Any]]

# Raise it when terms are made in another way, and every stored index is built again.
INDEX_VERSION = 1
NAME_WEIGHT = 3
INDEXED_CHARACTERS = 20_000
EMBEDDING_BATCH = 256
# BM25 does not know that words stand together. A node whose whole name or alias is in the query is what it is about.
NAMED_IN_QUERY, NAME_IS_QUERY = 1.5, 3.0
LONGEST_NAME_WORDS = 6
# Unrelated texts reach about this cosine with the default models.
NOISE_COSINE = 0.3
VECTOR_SHARE = 0.4


@dataclass(frozen=True)
class Match:
    """How well each node fits a text, by itself. Each signal runs from 0 to 1."""

    keyword: Scores
    coverage: Scores
    """The share of the text's terms that the node has."""
    vector: Scores | None

    @property
    def relevance(self) -> Scores:
        if self.vector is None:
            return self.keyword
        return (1 - VECTOR_SHARE) * self.keyword + VECTOR_SHARE * np.where(self.vector >= NOISE_COSINE, self.vector, 0)


class GraphIndex:
    """Without `stored`, nothing is written to disk: that is how a view of the memory must be indexed."""

    def __init__(
        self,
        graph: Graph,
        embedder: "Callable[[], Embedder | None]" = lambda: None,
        languages: "Languages | None" = None,
        stored: Path | None = None,
    ) -> None:
        self.graph = graph
        self._load_embedder, self._languages, self._stored = embedder, languages, stored
        self._vectors: Scores | None = None

    @cached_property
    def embedder(self) -> "Embedder | None":
        return self._load_embedder()

    @cached_property
    def languages(self) -> "Languages":
        from kg.language import load_languages

        return self._languages or load_languages()

    @cached_property
    def attributes(self) -> Attributes:
        return attributes_of(self.graph)

    @cached_property
    def edge_keywords(self) -> dict[str, list[int]]:
        """The edges under each folded keyword. It takes a full reading of them."""
        found = defaultdict[str, list[int]](list)
        for at, edge in zip(range(len(self.graph.kinds)), self.graph.edges(dangling=False), strict=False):
            if keywords := edge.properties.get("keywords"):
                for keyword in keywords if isinstance(keywords, list) else str(keywords).split(","):
                    found[folded(str(keyword))].append(at)
        return dict(found)

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    def derived(self, build: Callable[["GraphIndex"], Derived]) -> Derived:
        """What `build` makes of this index, made once."""
        if build not in self._derived:
            self._derived[build] = build(self)
        return cast(Derived, self._derived[build])

    def match(self, text: str) -> Match:
        size = len(self.graph)
        keyword, held = np.zeros(size, np.float32), np.zeros(size, np.float32)
        postings, places = self._postings
        wanted = self._query_terms(text)
        for place in (places[term] for term in wanted if term in places):
            span = slice(*postings["starts"][place : place + 2])
            holders = postings["nodes"][span]
            keyword[holders] += rarity(len(holders), size) * postings["weights"][span]
            held[holders] += 1
        keyword[self.mentioned(text)] *= NAMED_IN_QUERY
        # A name of signs alone has no terms, so the exact name is given a score and not just a factor.
        exact = self.graph.named.get(folded(text), [])
        keyword[exact] = np.maximum(keyword[exact] * NAME_IS_QUERY, keyword.max(initial=1))
        coverage = held / max(len(wanted), 1)
        coverage[exact] = 1
        return Match(keyword / (keyword.max(initial=0) or 1), coverage, self._cosines(text))

    def mentioned(self, text: str) -> list[int]:
        """The nodes whose name or alias stands in the text, in its order. The longest name at each place wins."""
        words = [word.strip("?!,;:.\"'“”") for word in folded(text).split()]
        found: list[int] = []
        at = 0
        while at < len(words):
            lengths = range(min(LONGEST_NAME_WORDS, len(words) - at), 0, -1)
            length = next((n for n in lengths if " ".join(words[at : at + n]) in self.graph.named), 1)
            found += self.graph.named.get(" ".join(words[at : at + length]), [])
            at += length
        return list(dict.fromkeys(found))

    def _query_terms(self, text: str) -> list[str]:
        from kg.search.text import stems, terms, words

        # Nodes are stemmed as English whatever their language, and so the query is too.
        stop_words = (self.languages.guess(text) or self.languages.all[0]).stop_words
        telling = stems([word for word in words(_split_humps(text)) if word not in stop_words], "english")
        return list(dict.fromkeys(telling or terms(text)))

    def _cosines(self, text: str) -> Scores | None:
        if self.embedder is None or (vectors := self.vectors) is None:
            return None
        try:
            return np.asarray(np.clip(vectors @ self.embedder.embed([text])[0], 0, 1))
        except KithError as error:
            log.warning("Searching %s by keyword and graph alone: %s", self.graph.name, error)
            return None

    @cached_property
    def _postings(self) -> tuple[Arrays, dict[str, int]]:
        texts = [_indexed_texts(node) for node in self.graph.nodes]
        digest = _digests([repr((INDEX_VERSION, texts))])
        arrays = self._load("terms")
        if not np.array_equal(arrays.get("digest", ()), digest):
            arrays = _build_postings(texts) | {"digest": digest}
            self._save("terms", arrays)
        return arrays, {term: at for at, term in enumerate(arrays["terms"].tobytes().decode().split("\n")) if term}

    @property
    def vectors(self) -> Scores | None:
        """One row for each node. None without an embedder, and for as long as it fails."""
        if self._vectors is None and self.embedder and self.graph.nodes:
            try:
                self._vectors = self._embedded(self.embedder)
            except KithError as error:
                log.warning("Searching %s by keyword and graph alone: %s", self.graph.name, error)
        return self._vectors

    def _embedded(self, embedder: "Embedder") -> Scores:
        """Only nodes that are new or changed since the last time are embedded."""
        texts = [embedded_text(node) for node in self.graph.nodes]
        digests = _digests([f"{embedder.name}\n{text}" for text in texts])
        stored = self._load("vectors")
        # A model's folder may be refilled under the same name. Then it gives this word another vector.
        probe = embedder.embed(["graph"])[0]
        same = stored and stored["probe"].shape == probe.shape and np.allclose(stored["probe"], probe, atol=1e-3)
        known = dict(zip(stored["digests"].tolist(), stored["vectors"], strict=True)) if same else {}
        missing = [pair for pair in dict(zip(digests.tolist(), texts, strict=True)).items() if pair[0] not in known]
        if len(missing) > EMBEDDING_BATCH:
            log.info("Embedding %d nodes of %s, which is done once", len(missing), self.graph.name)
        for start in range(0, len(missing), EMBEDDING_BATCH):
            keys, batch = zip(*missing[start : start + EMBEDDING_BATCH], strict=True)
            known.update(zip(keys, embedder.embed(batch), strict=True))
        vectors = np.array([known[key] for key in digests.tolist()], np.float32)
        if missing or not np.array_equal(stored["digests"], digests):
            self._save("vectors", {"digests": digests, "vectors": vectors, "probe": probe})
        return vectors

    def _load(self, part: str) -> Arrays:
        if self._stored is None:
            return {}
        try:
            with (self._stored / f"{part}.npz").open("rb") as file, np.load(file) as arrays:
                return dict(arrays)
        except (OSError, ValueError, EOFError, zipfile.BadZipFile):
            return {}

    def _save(self, part: str, arrays: dict[str, Any]) -> None:
        if self._stored is None:
            return
        try:
            self._stored.mkdir(mode=0o700, parents=True, exist_ok=True)
            with new_file(self._stored / f"{part}.npz", overwrite=True) as draft, draft.open("wb") as file:
                np.savez(file, **arrays)
        except (OSError, KithError) as error:
            log.warning("The index of %s is not kept: %s", self.graph.name, error)


def embedded_text(node: Node) -> str:
    return f"{node.name.replace('_', ' ')}. {node.description}".strip()


def _indexed_texts(node: Node) -> tuple[str, str]:
    rest = " ".join((node.type, *_strings(node.properties)))
    return " ".join((node.name, *node.aliases))[:INDEXED_CHARACTERS], rest[:INDEXED_CHARACTERS]


def _strings(properties: object) -> Iterator[str]:
    pending = [properties]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list):
            pending.extend(reversed(value.values() if isinstance(value, dict) else value))


def _split_humps(text: str) -> str:
    """`RateLimiter` is to be found as `rate limiter`, and as it stands."""
    return " ".join((text, *(CAMEL_HUMP.sub(" ", word) for word in text.split() if CAMEL_HUMP.search(word))))


def _build_postings(texts: Sequence[tuple[str, str]]) -> Arrays:
    from kg.search.text import terms

    holders: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    lengths = np.zeros(len(texts), np.float32)
    for at, (names, rest) in enumerate(texts):
        counts = Counter(terms(_split_humps(names)) * NAME_WEIGHT + terms(rest))
        lengths[at] = counts.total()
        for term, count in counts.items():
            holders[term].append((at, count))
    nodes, frequencies = np.array([pair for pairs in holders.values() for pair in pairs], np.int32).reshape(-1, 2).T
    return {
        "terms": np.frombuffer("\n".join(holders).encode(), np.uint8),
        "starts": np.cumsum([0, *map(len, holders.values())]),
        "nodes": nodes,
        "weights": saturation(frequencies.astype(np.float32), lengths[nodes] * (len(texts) / max(lengths.sum(), 1))),
    }


def _digests(texts: Sequence[str]) -> NDArray[np.uint64]:
    packed = b"".join(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in texts)
    return np.frombuffer(packed, np.uint64)
