"""Chat completions, as OpenAI, Ollama, llama.cpp, vLLM and the gateways speak it."""

import json
from collections.abc import Mapping, Sequence

from bot.providers.dialect import (
    IMAGE_TYPES,
    MB,
    CallOptions,
    Json,
    ModelResponse,
    encoded,
    http_error,
    parsed_arguments,
    refusal,
    token_count,
)
from bot.providers.markers import made_up_id
from bot.providers.values import PDF, Media, ModelError, PromptTurn, Request, ToolCall, Usage

MODEL_LIST = "/models"
TRANSCRIPTIONS = "/audio/transcriptions"
TRANSCRIPTION_BYTES = 25 * MB
TOTAL_MEDIA_BYTES = 20 * MB
MEDIA_BYTES: Mapping[str, int] = dict.fromkeys((*IMAGE_TYPES, PDF), TOTAL_MEDIA_BYTES)
SEARCH_TOOL = ""
# DeepSeek and OpenRouter want these back in a tool loop. Ollama's `reasoning` is only for show.
THOUGHT_FIELDS = ("reasoning_content", "reasoning_details")
# Tool calls are numbered from 0 among a reply's parts, so the message itself goes before them.
MESSAGE = -1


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
    if "no_thoughts_back" in call.quirks:
        messages = [{key: value for key, value in one.items() if key not in THOUGHT_FIELDS} for one in messages]
    # OpenAI's reasoning models refuse the older name, and other servers ignore or refuse the newer one.
    older = call.own_server and "max_completion_tokens" not in call.quirks
    whole: Json = {
        "model": call.model,
        "messages": [*system, *messages],
        "max_tokens" if older else "max_completion_tokens": request.max_tokens,
        "stream": True,
    }
    if "no_stream_options" not in call.quirks:
        whole["stream_options"] = {"include_usage": True}
    if request.tools and call.quirks & {"tools_without_thinking", "no_effort"} == {"tools_without_thinking"}:
        whole["reasoning_effort"] = "none"
    elif call.effort:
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
    if usage := event.get("usage"):
        cached = token_count(usage.get("prompt_tokens_details") or {}, "cached_tokens")
        reply.usage = Usage(token_count(usage, "prompt_tokens"), token_count(usage, "completion_tokens"), cached)
    choice = (event.get("choices") or [{}])[0]
    if problem := event.get("error") or choice.get("error"):
        problem = problem if isinstance(problem, dict) else {"message": problem}
        raise error(problem["code"] if isinstance(problem.get("code"), int) else 500, problem)
    # A server that cannot stream sends the whole message at once.
    delta = choice.get("delta") or choice.get("message") or {}
    reason = choice.get("finish_reason")
    if delta.get("refusal") or reason == "content_filter":
        raise refusal("content filter")
    if reason == "error":
        raise ModelError(f"the model stopped with {choice.get('native_finish_reason') or 'an error'}", retry=True)
    whole = reply.parts.setdefault(MESSAGE, {"role": "assistant", "content": ""})
    _add_content(delta.get("content") or "", reply)
    _add_thoughts(delta, whole, reply)
    whole["content"] = reply.text
    for piece in delta.get("tool_calls") or ():
        _add_to_call(piece, reply)
    if reason:
        reply.finished, reply.truncated = True, reason in ("length", "model_length")


def _add_content(content: str | list[Json], reply: ModelResponse) -> None:
    """Mistral's thinking models send a list of parts."""
    for part in [{"type": "text", "text": content}] if isinstance(content, str) else content:
        reply.text += part["text"] if part["type"] == "text" else ""
        reply.thought_apart |= part["type"] == "thinking"


def _add_thoughts(delta: Json, whole: Json, reply: ModelResponse) -> None:
    reply.thought_apart |= any(delta.get(name) for name in ("reasoning", *THOUGHT_FIELDS))
    if thought := delta.get("reasoning_content"):
        whole["reasoning_content"] = whole.get("reasoning_content", "") + thought
    for piece in delta.get("reasoning_details") or ():
        details = whole.setdefault("reasoning_details", [])
        # A signature covers a whole thought, which comes in pieces.
        name = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(piece.get("type"))
        if name and details and all(details[-1].get(key) == piece.get(key) for key in ("type", "index")):
            text = (details[-1].get(name) or "") + (piece.get(name) or "")
            details[-1] |= {key: value for key, value in piece.items() if value} | {name: text}
        else:
            details.append(piece)


def _add_to_call(piece: Json, reply: ModelResponse) -> None:
    """Some servers number every call 0, or none at all, so a new id starts a new call whatever its number."""
    index = piece.get("index") or 0
    call = next((call for call in reversed(reply.parts.values()) if call.get("index") == index), None)
    function = piece.get("function") or {}
    if call is None or (piece["id"] != call["id"] if piece.get("id") else _starts_another(function, call["function"])):
        at = len(reply.parts) - 1
        call = reply.parts[at] = {"index": index, "id": piece.get("id") or made_up_id(at), "type": "function"}
        call["function"] = {"name": "", "arguments": ""}
    call["function"]["name"] = function.get("name") or call["function"]["name"]
    arguments = function.get("arguments") or ""
    call["function"]["arguments"] += json.dumps(arguments) if isinstance(arguments, dict) else arguments
    # Gateways to Gemini carry the thought signature here.
    if "extra_content" in piece:
        call["extra_content"] = piece["extra_content"]


def _starts_another(function: Json, last: Json) -> bool:
    """With no id to go by: it has a name and arguments, and those of the call before it are complete."""
    if not (function.get("name") and function.get("arguments")):
        return False
    try:
        return isinstance(json.loads(last["arguments"]), dict)
    except ValueError:
        return False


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
    """Calls that the model wrote as text go back in their proper form."""
    own = {call["id"]: call for call in _calls(reply)}
    calls = [
        own.get(call.id, {"id": call.id, "type": "function"})
        | {"function": {"name": call.name, "arguments": json.dumps(call.arguments, ensure_ascii=False)}}
        for call, _ in results
    ]
    answers = [{"role": "tool", "tool_call_id": call.id, "content": text} for call, text in results]
    return [reply.parts[MESSAGE] | {"tool_calls": calls} | ({} if own else {"content": reply.text}), *answers]


def error(status: int, error: Json) -> ModelError:
    said = error.get("message") or error.get("detail") or ""
    said = said.get("detail", said) if isinstance(said, dict) else said
    if isinstance(said, list):
        # A list of what failed validation. It also quotes the input, which is people's words and must not be logged.
        said = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in said)
    # OpenRouter's own message is only that its provider failed.
    if raw := (error.get("metadata") or {}).get("raw"):
        said = f"{said}: {raw}"
    if (window := token_count(error, "n_ctx")) and str(window) not in said:
        said = f"{said}; the context size is {window}"
    return http_error(status, {"message": said} | {key: error.get(key) for key in ("type", "code")})


def model_ids(listing: Json) -> list[str]:
    return [model["id"] for model in listing["data"] or ()]
