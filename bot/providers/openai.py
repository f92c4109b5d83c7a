"""Chat completions, as OpenAI, Ollama, llama.cpp, vLLM and the gateways speak it."""

from collections.abc import Mapping, Sequence

from bot.providers.dialect import (
    IMAGE_TYPES,
    MB,
    PDF,
    CallOptions,
    Json,
    ModelResponse,
    encoded,
    http_error,
    parsed_arguments,
    refusal,
    token_count,
)
from bot.providers.values import Media, PromptTurn, Request, ToolCall, Usage

MODEL_LIST = "/models"
TRANSCRIPTIONS = "/audio/transcriptions"
TRANSCRIPTION_BYTES = 25 * MB
TOTAL_MEDIA_BYTES = 20 * MB
MEDIA_BYTES: Mapping[str, int] = dict.fromkeys((*IMAGE_TYPES, PDF), TOTAL_MEDIA_BYTES)
# Local reasoning models start their text with their thoughts, unless the server is set to take them out.
THOUGHT_START, THOUGHT_END = "<think>", "</think>"
# Tool calls are numbered from 0 among a reply's parts, so the message itself goes before them.
MESSAGE = -1

error = http_error


def headers(key: str) -> dict[str, str]:
    return {"authorization": f"Bearer {key}"} if key else {}


def path(model: str) -> str:
    return "/chat/completions"


def message(turn: PromptTurn) -> Json:
    if not turn.media:
        return {"role": turn.role, "content": turn.text}
    text = [{"type": "text", "text": turn.text}] if turn.text else []
    return {"role": turn.role, "content": [*map(_media_part, turn.media), *text]}


def _media_part(media: Media) -> Json:
    url = f"data:{media.media_type};base64,{encoded(media)}"
    if media.media_type == PDF:
        return {"type": "file", "file": {"filename": media.name or "document.pdf", "file_data": url}}
    return {"type": "image_url", "image_url": {"url": url}}


def body(call: CallOptions, request: Request, messages: Sequence[Json]) -> Json:
    # Many local chat templates take a single system message.
    system = [{"role": "system", "content": "\n\n".join(request.system)}] if request.system else []
    whole: Json = {
        "model": call.model,
        "messages": [*system, *messages],
        # OpenAI's reasoning models refuse the older name, and other servers ignore the newer one.
        "max_tokens" if call.own_server else "max_completion_tokens": request.max_tokens,
        "stream": True,
        "stream_options": {"include_usage": True},
    }
    if call.effort:
        whole["reasoning_effort"] = call.effort
    if request.schema:
        whole["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": request.schema}}
    if request.tools:
        functions = [
            {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
            for tool in request.tools
        ]
        whole["tools"] = [{"type": "function", "function": function} for function in functions]
    return whole


def read(event: Json, reply: ModelResponse) -> None:
    if problem := event.get("error"):
        problem = problem if isinstance(problem, dict) else {"message": problem}
        raise error(problem["code"] if isinstance(problem.get("code"), int) else 500, problem)
    if usage := event.get("usage"):
        cached = token_count(usage.get("prompt_tokens_details") or {}, "cached_tokens")
        reply.usage = Usage(token_count(usage, "prompt_tokens"), token_count(usage, "completion_tokens"), cached)
    choice = (event.get("choices") or [{}])[0]
    # A server that cannot stream sends the whole message at once.
    delta = choice.get("delta") or choice.get("message") or {}
    if delta.get("refusal") or choice.get("finish_reason") == "content_filter":
        raise refusal("content filter")
    whole = reply.parts.setdefault(MESSAGE, {"role": "assistant", "content": ""})
    for name in ("content", "reasoning_content"):
        if delta.get(name):
            whole[name] = whole.get(name, "") + delta[name]
    reply.text = _without_thoughts(whole["content"])
    for piece in delta.get("tool_calls") or ():
        _add_to_call(piece, reply)
    if reason := choice.get("finish_reason"):
        reply.finished, reply.truncated = True, reason == "length"


def _without_thoughts(text: str) -> str:
    start = text.lstrip()
    if start.startswith(THOUGHT_START):
        return start.partition(THOUGHT_END)[2].lstrip()
    return "" if THOUGHT_START.startswith(start) else text


def _add_to_call(piece: Json, reply: ModelResponse) -> None:
    """Some servers number every call 0, or none at all, so a new id starts a new call whatever its number."""
    index = piece.get("index") or 0
    call = next((call for call in reversed(reply.parts.values()) if call.get("index") == index), None)
    if call is None or (piece.get("id") or call["id"]) != call["id"]:
        at = len(reply.parts) - 1
        call = reply.parts[at] = {"index": index, "id": piece.get("id") or f"call_{at}", "type": "function"}
        call["function"] = {"name": "", "arguments": ""}
    function = piece.get("function") or {}
    call["function"]["name"] = function.get("name") or call["function"]["name"]
    call["function"]["arguments"] += function.get("arguments") or ""
    # Gateways to Gemini carry the thought signature here.
    if "extra_content" in piece:
        call["extra_content"] = piece["extra_content"]


def tool_calls(reply: ModelResponse) -> list[ToolCall]:
    return [
        ToolCall(call["id"], call["function"]["name"], parsed_arguments(call["function"]["arguments"]))
        for call in _calls(reply)
    ]


def _calls(reply: ModelResponse) -> list[Json]:
    return [
        {name: value for name, value in call.items() if name != "index"}
        for at, call in reply.parts.items()
        if at != MESSAGE
    ]


def tool_messages(reply: ModelResponse, results: Sequence[tuple[ToolCall, str]]) -> list[Json]:
    answers = [{"role": "tool", "tool_call_id": call.id, "content": text} for call, text in results]
    return [reply.parts[MESSAGE] | {"tool_calls": _calls(reply)}, *answers]


def model_ids(listing: Json) -> list[str]:
    return [model["id"] for model in listing["data"] or ()]
