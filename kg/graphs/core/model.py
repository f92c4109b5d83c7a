"""Nodes and edges, whatever they were read from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

# The name of what people said, as a graph. It is no file, and is drawn for whoever looks.
MEMORY = "memory"
DEFAULT_NODE_TYPE = "entity"
DEFAULT_EDGE_TYPE = "relates_to"
# Properties that are not valid JSON are kept as text under this key, so that nothing is lost.
UNPARSED = "unparsed_properties"

DESCRIPTION_KEYS = ("description", "summary", "observations", "purpose", "text", "content")
ALIAS_KEYS = ("aliases", "alias", "synonyms")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
SEPARATORS = re.compile(r"[\s_\-]+")


@dataclass(frozen=True, slots=True)
class Node:
    """A node, with its properties."""

    id: str
    name: str
    type: str = DEFAULT_NODE_TYPE
    properties: Mapping[str, Any] = field(default_factory=dict)
    vector: tuple[float, ...] = ()
    """A vector that came with the graph. It is compared with others of its kind, never with an embedder's."""

    @property
    def description(self) -> str:
        value = next(self._values(DESCRIPTION_KEYS), "")
        return "; ".join(map(str, value)) if isinstance(value, list) else str(value)

    @property
    def aliases(self) -> list[str]:
        return self.listed(*ALIAS_KEYS)

    def listed(self, *keys: str) -> list[str]:
        """The items under these properties, each of which may be a list or text with commas."""
        items: list[object] = []
        for value in self._values(keys):
            items.extend(value if isinstance(value, list) else re.split("[,;|]", str(value)))
        return [text for item in items if (text := str(item).strip())]

    def _values(self, keys: Iterable[str]) -> Iterator[Any]:
        """Those that are set. A spreadsheet's headings come with capitals."""
        spellings = (spelling for key in keys for spelling in (key, key.title(), key.upper()))
        return filter(None, map(self.properties.get, spellings))


@dataclass(frozen=True, slots=True)
class Edge:
    """An edge, with its properties."""

    source: str
    target: str
    type: str = DEFAULT_EDGE_TYPE
    properties: Mapping[str, Any] = field(default_factory=dict)
    weight: float = 1.0
    id: str = ""
    directed: bool = True
    """If not, the file says only that the two ends are joined, and which of them is `source` means nothing."""


def folded(text: str) -> str:
    """What two spellings of a name share: `Rate_Limiter` and `rate-limiter` are both `rate limiter`."""
    return SEPARATORS.sub(" ", unicodedata.normalize("NFKC", text).casefold()).strip()


def type_key(text: str) -> str:
    """What two spellings of a type share: `DEPENDS_ON`, `dependsOn` and `depends on` are all `depends_on`."""
    return folded(CAMEL_HUMP.sub(" ", text)).replace(" ", "_")
