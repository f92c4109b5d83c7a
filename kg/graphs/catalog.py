"""The graphs that a running Kith has open. Each is read again when its file has changed."""

import hashlib
import os
import shutil
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kg.graphs.core.graph import Graph
from kg.graphs.index import GraphIndex
from kg.graphs.loader import locate, open_graph, version

if TYPE_CHECKING:
    from kg.language import Languages
    from kg.search.embedders import Embedder

MOST_OPEN = 32
# The folder for indexes of several paths at once. Their names do not tell which graphs are in them.
SEVERAL = "several"


class GraphCatalog:
    """Its methods block, and may be called from several threads."""

    def __init__(
        self,
        home: Path,
        embedder: "Callable[[], Embedder | None]" = lambda: None,
        languages: "Languages | None" = None,
    ) -> None:
        self.folder = home / "graphs"
        """Where graphs that are known by a bare name live, as NAME.db."""
        self._indexes = home / "graph-indexes"
        self._embedder, self._languages = embedder, languages
        self._open: dict[tuple[tuple[Path, str], ...], tuple[object, GraphIndex]] = {}
        self._lock = threading.Lock()

    def locate(self, source: str | Path) -> Path:
        return locate(source, self.folder)

    def open(self, *sources: str | Path, names: Sequence[str] = ()) -> GraphIndex:
        """One graph or folder, or several side by side as one. They go by `names`, or else by their files' names."""
        located = [self.locate(source).resolve() for source in sources]
        named = dict(zip(located, names or names_of(located), strict=True))
        key = tuple(named.items())
        with self._lock:
            now = [version(path) for path in named]
            then, index = self._open.pop(key, (None, None))
            if index is None or then != now:
                graph = Graph.join("graphs", [open_graph(path, name) for path, name in key])
                index = GraphIndex(graph, self._embedder, self._languages, self._index_folder(list(named)))
            self._open[key] = (now, index)
            if len(self._open) > MOST_OPEN:
                del self._open[next(iter(self._open))]
            return index

    def hold(self, graph: Graph) -> GraphIndex:
        """An index for a graph built in memory. Nothing of it is kept, here or on disk."""
        return GraphIndex(graph, self._embedder, self._languages)

    def drop_indexes(self, path: Path) -> None:
        """For after a removal from a graph, whose words its indexes would hold until it is next searched."""
        holders = {_key(holder) for holder in (path.resolve(), *path.resolve().parents)}
        with self._lock:
            self._open = {key: held for key, held in self._open.items() if holders.isdisjoint(_key(p) for p, _ in key)}
            for folder in self._indexes.glob("*/*"):
                if folder.name in holders or folder.parent.name == SEVERAL:
                    shutil.rmtree(folder, ignore_errors=True)

    def _index_folder(self, paths: Sequence[Path]) -> Path:
        return self._indexes / (SEVERAL if len(paths) > 1 else "single") / _key(*paths)


def _key(*paths: Path) -> str:
    return hashlib.sha256(b"\0".join(map(os.fsencode, paths))).hexdigest()[:24]


def names_of(paths: Sequence[Path]) -> list[str]:
    """Each file's name without its suffix, numbered where two are alike."""
    names: list[str] = []
    for path in paths:
        stem = os.fsencode(path.resolve().name if path.is_dir() else path.stem).decode(errors="replace")
        options = (stem, *(f"{stem}-{number}" for number in range(2, len(paths) + 2)))
        names.append(next(name for name in options if name not in names))
    return names
