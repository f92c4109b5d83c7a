"""Anthropic's Messages API. Current models refuse sampling parameters, prefill and a forced tool choice."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from bot.config.models import WORKSPACE_ENV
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
from bot.providers.values import PDF, ModelError, PromptTurn, Request, ToolCall, Usage

API_VERSION = "2026-10-21"
WORKSPACE_HEADER = "anthropic-workspace-id"
MODEL_LIST = "/v1/models?limit=1000"
# The service counts base64, which is a third larger: 5 MB an image and 32 MB a request.
TOTAL_MEDIA_BYTES = 23 * MB
MEDIA_BYTES: Mapping[str, int] = {**dict.fromkeys(IMAGE_TYPES, 3_900_000), PDF: TOTAL_MEDIA_BYTES}
CACHE_MARKS = 4
CACHED = {"cache_control": {"type": "ephemeral"}}
SEARCH_TOOL = "web_search"
# Later versions run code to sift the results, which not every model can. Each search is paid for.
SEARCH = {"type": "web_search_20250305", "name": SEARCH_TOOL, "max_uses": 5}
UNSUPPORTED_IN_SCHEMAS = frozenset(
    {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
    | {"minLength", "maxLength", "minItems", "maxItems", "uniqueItems"}
)
STATUS_OF_STREAM_ERROR = {"invalid_request_error": 400, "authentication_error": 401, "rate_limit_error": 429}
FIELD_OF_DELTA = {
    "text_delta": "text",
    "thinking_delta": "thinking",
    "signature_delta": "signature",
    "input_json_delta": "partial_json",
}


def headers(key: str) -> dict[str, str]:
    return {"authorization": f"Bearer {key}", "anthropic-version": API_VERSION}


def path(model: str) -> str:
    return "/v1/messages"


def message(turn: PromptTurn) -> Json:
    blocks: list[Json] = [
        {
            "type": "document" if media.media_type == PDF else "image",
            "source": {"type": "base64", "media_type": media.media_type, "data": encoded(media)},
        }
        for media in turn.media
    ]
    if turn.text:
        blocks.append({"type": "text", "text": turn.text})
    return {"role": turn.role, "content": blocks}


def body(call: CallOptions, request: Request, messages: Sequence[Json]) -> Json:
    system: list[Json] = [{"type": "text", "text": text} for text in request.system]
    for block in system[: CACHE_MARKS - 2] + system[-1:]:
        block |= CACHED
    # Writing to the cache costs extra, which only a further round wins back.
    if request.tools or request.web_search:
        messages = _cached_so_far(messages)
    output: Json = {"effort": call.effort} if call.effort else {}
    if request.schema:
        output["format"] = {"type": "json_schema", "schema": output_schema(request.schema)}
    tools: list[Json] = [
        {"name": tool.name, "description": tool.description, "input_schema": tool.parameters} for tool in request.tools
    ]
    tools += [SEARCH] * request.web_search
    optional = {"system": system, "tools": tools, "output_config": output}
    required = {"model": call.model, "max_tokens": request.max_tokens, "messages": messages, "stream": True}
    return required | {name: value for name, value in optional.items() if value}


def _cached_so_far(messages: Sequence[Json]) -> list[Json]:
    """The mark moves on with each round, which so reads all that the one before it wrote."""
    at = max(at for at, message in enumerate(messages) if message["role"] == "user")
    *blocks, last = messages[at]["content"]
    return [*messages[:at], {"role": "user", "content": [*blocks, last | CACHED]}, *messages[at + 1 :]]


def output_schema(schema: Any) -> Any:
    """The schema without the bounds that Claude refuses, and with every object closed."""
    if isinstance(schema, list | tuple):
        return [output_schema(part) for part in schema]
    if not isinstance(schema, Mapping):
        return schema
    kept: Json = {}
    for keyword, value in schema.items():
        if keyword in ("properties", "$defs", "definitions"):
            kept[keyword] = {name: output_schema(part) for name, part in value.items()}
        elif keyword not in UNSUPPORTED_IN_SCHEMAS:
            kept[keyword] = output_schema(value)
    if kept.get("type") == "object" or "properties" in kept:
        kept["additionalProperties"] = False
    return kept


def read(event: Json, reply: ModelResponse) -> None:
    match event.get("type"):
        case "message_start":
            _count(event["message"].get("usage") or {}, reply)
        case "content_block_start":
            reply.parts[event["index"]] = block = event["content_block"]
            reply.text += block.get("text", "")
            if block["type"] == "server_tool_use" and reply.text.strip():
                reply.text = reply.text.rstrip() + "\n\n"
        case "content_block_delta" if event["delta"]["type"] == "citations_delta":
            block, citation = reply.parts[event["index"]], event["delta"]["citation"]
            block["citations"] = [*(block.get("citations") or ()), citation]
            reply.cite(citation.get("url"), citation.get("title"))
        case "content_block_stop" if (block := reply.parts[event["index"]])["type"] == "server_tool_use":
            with suppress(ModelError):
                reply.queries.append(str(_whole(block)["input"].get("query", "")))
        case "content_block_delta" if name := FIELD_OF_DELTA.get(event["delta"]["type"]):
            block = reply.parts[event["index"]]
            block[name] = block.get(name, "") + event["delta"][name]
            reply.text += event["delta"].get("text", "")
        case "message_delta":
            _count(event.get("usage") or {}, reply)
            _note_stop(event["delta"], reply)
        case "message_stop":
            reply.finished = True
        case "error":
            raise error(STATUS_OF_STREAM_ERROR.get(event["error"].get("type"), 529), event["error"])


def _note_stop(delta: Json, reply: ModelResponse) -> None:
    match delta.get("stop_reason"):
        case "refusal":
            raise refusal((delta.get("stop_details") or {}).get("category") or "refusal")
        case "schema_enforcement_failed":
            raise ModelError("the reply did not fit the schema", retry=True)
        case "model_context_window_exceeded" if not reply.text.strip():
            raise ModelError("the prompt left no room for a reply", "overflow")
        case "max_tokens" | "model_context_window_exceeded":
            reply.truncated = True
        case "pause_turn":
            reply.paused = True


def _count(usage: Json, reply: ModelResponse) -> None:
    """The figures are running totals, and any of them may be missing or null."""
    before = reply.usage
    cached = token_count(usage, "cache_read_input_tokens") or before.cache_read_tokens
    written = token_count(usage, "cache_creation_input_tokens") or before.cache_write_tokens
    fresh = (
        token_count(usage, "input_tokens") or before.input_tokens - before.cache_read_tokens - before.cache_write_tokens
    )
    output = token_count(usage, "output_tokens") or before.output_tokens
    searches = token_count(usage.get("server_tool_use") or {}, "web_search_requests") or before.searches
    reply.usage = Usage(fresh + cached + written, output, cached, written, searches)


def tool_calls(reply: ModelResponse) -> list[ToolCall]:
    return [
        ToolCall(block["id"], block["name"], block["input"]) for block in _blocks(reply) if block["type"] == "tool_use"
    ]


def _blocks(reply: ModelResponse) -> list[Json]:
    """Claude writes blank text blocks, and refuses to be sent them."""
    return [_whole(block) for block in reply.parts.values() if block["type"] != "text" or block["text"].strip()]


def _whole(part: Json) -> Json:
    block = dict(part)
    if arguments := block.pop("partial_json", ""):
        block["input"] = parsed_arguments(arguments)
    return block


def tool_messages(reply: ModelResponse, results: Sequence[tuple[ToolCall, str]]) -> list[Json]:
    answers = [{"type": "tool_result", "tool_use_id": call.id, "content": text} for call, text in results]
    return [{"role": "assistant", "content": _blocks(reply)}, *[{"role": "user", "content": answers}] * bool(answers)]


def error(status: int, error: Json) -> ModelError:
    found = http_error(status, error)
    if status == 400 and WORKSPACE_HEADER in str(found):
        return ModelError(f"this key needs a workspace: set {WORKSPACE_ENV} or `workspace_id`. {found}", "setup")
    return found


def model_ids(listing: Json) -> list[str]:
    return [model["id"] for model in listing["data"]]
