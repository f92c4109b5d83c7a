"""Reading a question in a graph's own terms: its names, types, edge types and properties."""
