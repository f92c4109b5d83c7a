"""Memory as nodes and edges, as one audience may see it."""

from kg.memory_graph.view import MOST_NODES, NODE_TYPES, Filter, MemoryGraph

__all__ = ["MOST_NODES", "NODE_TYPES", "Filter", "MemoryGraph"]
