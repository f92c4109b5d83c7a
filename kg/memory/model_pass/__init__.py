"""The optional pass in which a model reads finished episodes, for what the patterns miss and in any language."""

from kg.memory.model_pass.episodes import Progress, read_unread

__all__ = ["Progress", "read_unread"]
