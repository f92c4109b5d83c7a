"""The `kith` command, which also wires everything together."""
