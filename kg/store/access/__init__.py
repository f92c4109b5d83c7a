"""Access rules and API tokens."""
