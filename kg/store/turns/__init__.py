"""Turns, their proposals and what they cost."""
