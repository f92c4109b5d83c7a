"""Language models: Claude, Gemini and OpenAI-compatible servers, behind one call."""

from typing import TYPE_CHECKING

from bot.config.models import ModelSettings, ProviderSettings
from bot.providers.values import (
    Budget,
    Cause,
    Completion,
    Failure,
    Media,
    ModelError,
    PromptTurn,
    ProviderCheck,
    Request,
    ToolCall,
    ToolSpec,
    Usage,
)

if TYPE_CHECKING:
    from bot.providers.models import Models
else:

    def __getattr__(name: str) -> object:
        """Every command reads the settings, and most never need an HTTP client."""
        if name != "Models":
            raise AttributeError(name)
        from bot.providers.models import Models

        return Models


__all__ = [
    "Budget",
    "Cause",
    "Completion",
    "Failure",
    "Media",
    "ModelError",
    "ModelSettings",
    "Models",
    "PromptTurn",
    "ProviderCheck",
    "ProviderSettings",
    "Request",
    "ToolCall",
    "ToolSpec",
    "Usage",
]
