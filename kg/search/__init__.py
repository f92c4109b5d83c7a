"""Text analysis, embedders and ranking."""
