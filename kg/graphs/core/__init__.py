"""A graph in memory: its nodes, edges, names and adjacency."""
