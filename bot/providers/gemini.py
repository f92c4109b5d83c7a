"""Google's generateContent API."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from urllib.parse import quote

from bot.providers.dialect import MB, CallOptions, Json, ModelResponse, encoded, http_error, refusal, token_count
from bot.providers.values import PDF, ModelError, PromptTurn, Request, ToolCall, Usage

# The `-latest` aliases exist only in this version.
MODELS = "/v1beta/models"
MODEL_LIST = f"{MODELS}?pageSize=1000"
# A request may be 20 MB, and base64 adds a third.
TOTAL_MEDIA_BYTES = 14 * MB
MEDIA_BYTES: Mapping[str, int] = dict.fromkeys(
    ("image/jpeg", "image/png", "image/webp", "image/heic", "image/heif", PDF, "audio/*"), TOTAL_MEDIA_BYTES
)
SEARCH_TOOL = "google_search"
# Any other reason to stop, but these and the two ordinary ones, is one of a growing list of filters.
FAULTS = frozenset(
    {"MALFORMED_FUNCTION_CALL", "MALFORMED_RESPONSE", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS"}
    | {"MISSING_THOUGHT_SIGNATURE", "OTHER"}
)


def headers(key: str) -> dict[str, str]:
    return {"x-goog-api-key": key}


def model_path(model: str) -> str:
    return f"{MODELS}/{quote(model.removeprefix('models/'), safe='')}"


def path(model: str) -> str:
    return f"{model_path(model)}:streamGenerateContent?alt=sse"


def message(turn: PromptTurn) -> Json:
    parts: list[Json] = [{"inlineData": {"mimeType": media.media_type, "data": encoded(media)}} for media in turn.media]
    if turn.text:
        parts.append({"text": turn.text})
    return {"role": "model" if turn.role == "assistant" else "user", "parts": parts}


def body(call: CallOptions, request: Request, messages: Sequence[Json]) -> Json:
    config: Json = {"maxOutputTokens": request.max_tokens}
    if call.effort:
        config["thinkingConfig"] = {"thinkingLevel": call.effort.upper()}
    if request.schema:
        config |= {"responseMimeType": "application/json", "responseJsonSchema": request.schema}
    whole: Json = {"contents": messages, "generationConfig": config}
    if request.system:
        whole["systemInstruction"] = {"parts": [{"text": text} for text in request.system]}
    if request.tools:
        declarations = [
            {"name": tool.name, "description": tool.description, "parametersJsonSchema": tool.parameters}
            for tool in request.tools
        ]
        whole["tools"] = [{"functionDeclarations": declarations}]
    if request.web_search:
        whole["tools"] = [*whole.get("tools", ()), {"googleSearch": {}}]
        if request.tools:
            # Without it, the service refuses its own tools beside the caller's.
            whole["toolConfig"] = {"includeServerSideToolInvocations": True}
    return whole


def read(event: Json, reply: ModelResponse) -> None:
    if problem := event.get("error"):
        raise error(int(problem.get("code") or 500), problem)
    if usage := event.get("usageMetadata"):
        reply.usage = Usage(
            token_count(usage, "promptTokenCount") + token_count(usage, "toolUsePromptTokenCount"),
            token_count(usage, "candidatesTokenCount") + token_count(usage, "thoughtsTokenCount"),
            token_count(usage, "cachedContentTokenCount"),
        )
    if blocked := (event.get("promptFeedback") or {}).get("blockReason"):
        raise refusal(blocked)
    candidate = (event.get("candidates") or [{}])[0]
    for part in (candidate.get("content") or {}).get("parts") or ():
        reply.parts[len(reply.parts)] = part
        if not part.get("thought"):
            reply.text += part.get("text", "")
    _note_search(candidate.get("groundingMetadata") or {}, reply)
    match candidate.get("finishReason"):
        case None | "FINISH_REASON_UNSPECIFIED":
            pass
        case "STOP":
            reply.finished = True
        case "MAX_TOKENS" | "CONTINUATION":
            reply.finished = reply.truncated = True
        case reason if reason in FAULTS:
            raise ModelError(f"the model stopped with {reason}", retry=True)
        case reason:
            raise refusal(reason)


def _note_search(grounding: Json, reply: ModelResponse) -> None:
    """Google charges for each distinct query. Of the pages that it found, those that support a passage are cited."""
    queries = (str(query) for query in grounding.get("webSearchQueries") or () if query)
    reply.queries = list(dict.fromkeys([*reply.queries, *queries]))
    reply.usage = replace(reply.usage, searches=len(reply.queries))
    supports = grounding.get("groundingSupports") or ()
    cited = {at for support in supports for at in support.get("groundingChunkIndices") or ()}
    for at, chunk in enumerate(grounding.get("groundingChunks") or ()):
        if (page := chunk.get("web")) and (at in cited or not supports):
            reply.cite(page.get("uri"), page.get("title"))


def tool_calls(reply: ModelResponse) -> list[ToolCall]:
    calls = [part["functionCall"] for part in reply.parts.values() if "functionCall" in part]
    return [ToolCall(call.get("id", ""), call["name"], call.get("args") or {}) for call in calls]


def tool_messages(reply: ModelResponse, results: Sequence[tuple[ToolCall, str]]) -> list[Json]:
    parts = [part for part in reply.parts.values() if part != {"text": ""}]
    answers = [
        {"functionResponse": {"name": call.name, "response": {"output": text}} | ({"id": call.id} if call.id else {})}
        for call, text in results
    ]
    return [{"role": "model", "parts": parts}, {"role": "user", "parts": answers}]


def error(status: int, error: Json) -> ModelError:
    found = http_error(status, error)
    for detail in error.get("details") or ():
        if detail.get("reason") == "API_KEY_INVALID":
            return ModelError(str(found), "key")
        if any("PerDay" in violation.get("quotaId", "") for violation in detail.get("violations", ())):
            return ModelError(str(found), "quota")
        if delay := detail.get("retryDelay"):
            found.wait = float(delay.removesuffix("s"))
    return found


def model_ids(listing: Json) -> list[str]:
    return [model["name"].removeprefix("models/") for model in listing["models"]]
