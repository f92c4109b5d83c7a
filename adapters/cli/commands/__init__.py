"""One module for each command of `kith`."""
