"""Asking an OpenAI-compatible server how large a model's window is. Each has its own place for it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from bot.providers.dialect import MISSHAPEN, Json, token_count
from bot.providers.openai import MODEL_LIST
from bot.providers.values import ModelError

# Of vLLM, OpenRouter, Mistral, Groq and llama.cpp.
WINDOW_FIELDS = ("max_model_len", "context_length", "max_context_length", "context_window", "n_ctx")
# What Ollama runs with on all but the largest graphics cards, unless it is told otherwise.
OLLAMA_WINDOW = 4_096


async def ask_window(get: Callable[[str], Awaitable[Any]], url: str, model: str) -> tuple[int | None, bool]:
    """The window, if the server tells it, and whether that is its last word."""
    try:
        with suppress(*MISSHAPEN):
            if window := _listed(await get(url + MODEL_LIST), model):
                return window, True
        with suppress(*MISSHAPEN):
            return _loaded(await get(url.removesuffix("/v1") + "/api/ps"), model)
    except ModelError as error:
        return None, error.cause != "busy"
    return None, True


def answers_to_any_name(listing: Json) -> bool:
    """llama.cpp does, when it serves one model."""
    return [entry.get("owned_by") for entry in listing.get("data") or ()] == ["llamacpp"]


def _listed(listing: Json, model: str) -> int:
    entries = {entry["id"]: entry for entry in listing["data"]}
    # OpenRouter takes a way of routing after a colon.
    entry = entries.get(model) or entries.get(model.partition(":")[0]) or {}
    entry = listing["data"][0] if answers_to_any_name(listing) else entry
    fields = entry | (entry.get("meta") or {})
    return next(filter(None, (token_count(fields, name) for name in WINDOW_FIELDS)), 0)


def _loaded(running: Json, model: str) -> tuple[int, bool]:
    """Ollama settles on a window when it loads a model, and silently drops the part of a prompt that is past it."""
    for entry in running["models"] or ():
        if entry["name"] in (model, f"{model}:latest"):
            return token_count(entry, "context_length") or OLLAMA_WINDOW, True
    return OLLAMA_WINDOW, False
