"""Backups, and keeping what was forgotten out of a restore."""
