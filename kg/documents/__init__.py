"""Documents: reading them, searching their passages, and drawing a graph from each."""
