"""Finding what was said, for an audience, with no language model."""

from kg.memory.recall.query import Hit, Query
from kg.memory.recall.recall import Recall
from kg.memory.recall.vectors import choose_embedder
from kg.search.blocks import IndexEntry

__all__ = ["Hit", "IndexEntry", "Query", "Recall", "choose_embedder"]
