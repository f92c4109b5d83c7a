"""The optional pass in which a model reads finished episodes, for what the patterns miss and in any language."""

from kg.memory.model_pass.episodes import ExtractionProgress, read_unread

__all__ = ["ExtractionProgress", "read_unread"]
