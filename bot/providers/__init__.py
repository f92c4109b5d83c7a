"""Language models: Claude, Gemini and OpenAI-compatible servers, behind one call."""

from bot.config.models import ModelSettings, ProviderSettings
from bot.providers.models import Models
from bot.providers.values import (
    AttemptReport,
    Budget,
    Cause,
    Completion,
    Media,
    ModelError,
    PromptTurn,
    ProviderCheck,
    Request,
    ToolCall,
    ToolSpec,
    Usage,
    WebLink,
)

__all__ = [
    "AttemptReport",
    "Budget",
    "Cause",
    "Completion",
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
    "WebLink",
]
