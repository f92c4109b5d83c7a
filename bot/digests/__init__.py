"""Digests and catch-ups: what a period came to."""
