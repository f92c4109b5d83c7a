"""The questions that a graph can be asked. `kg.graphs.operations` is the table of them."""
