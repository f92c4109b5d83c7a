"""The schema of every section of the config, and loading it."""
