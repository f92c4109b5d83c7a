"""Anthropic's Messages API on loopback."""

import json

from aiohttp import web

from tests.standins.model import (
    MAGIC,
    ModelStandIn,
    Rejection,
    Seen,
    decoded,
    dumped,
    insist,
    known_keys,
    pieces,
    require,
    signature,
    tokens_in,
)
from tests.standins.schemas import check_tool, claude_rule

ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    504: "timeout_error",
    529: "overloaded_error",
}
FIELDS = "model max_tokens messages system tools tool_choice stream stop_sequences thinking output_config metadata"
CACHE_MINIMUM = 512
CACHE_LOOKBACK = 20
SEARCH_BLOCKS = ("server_tool_use", "web_search_tool_result")


class ClaudeStandIn(ModelStandIn):
    """Claude. With a `workspace`, its key is one that can act on several."""

    workspace = None
    allows_search = True
    kind = "claude"
    key_env = "ANTHROPIC_API_KEY"
    url_env = "ANTHROPIC_BASE_URL"
    default_models = ("claude-sonnet-5-6", "claude-opus-5-6", "claude-haiku-5-5", "claude-haiku-4-5-20251001")

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._cached = set()

    def routes(self):
        return [web.post("/v1/messages", self.generate), web.get("/v1/models", self._list)]

    def authorise(self, request):
        key = request.headers.get("x-api-key") or request.headers.get("authorization", "").removeprefix("Bearer ")
        require(key == self.key, "invalid x-api-key", 401)
        require(request.headers.get("anthropic-version") in ("2023-06-01", "2026-10-21"), "anthropic-version: required")
        if self.workspace:
            given = request.headers.get("anthropic-workspace-id")
            require(given, "anthropic-workspace-id is required when authenticating with an identity-linked API key")
            require(given == self.workspace, "This key has no access to that workspace", 403)

    async def _list(self, request):
        self.scripted_failure()
        ids = self.models[: int(request.query.get("limit", 20))]
        data = [{"type": "model", "id": id, "display_name": id, "created_at": "2026-01-01T00:00:00Z"} for id in ids]
        more = len(ids) < len(self.models)
        return web.json_response({"data": data, "has_more": more, "first_id": ids[0], "last_id": ids[-1]})

    def parse(self, request, body):
        require(request.content_length <= 32_000_000, "Request exceeds the maximum size", 413)
        known_keys(body, *FIELDS.split(), "cache_control")
        require(body["model"] in self.models, f"model: {body['model']}", 404)
        require(1 <= body["max_tokens"] <= 128_000, "max_tokens: out of range")
        require(body.get("tool_choice", {}).get("type") not in ("any", "tool"), "tool_choice: cannot be forced")
        require(body.get("thinking", {}).get("type", "adaptive") == "adaptive", "thinking: not supported")
        require(json.dumps(body).count('"cache_control": {') <= 4, "A maximum of 4 blocks with cache_control")
        output = body.get("output_config", {})
        require(output.get("effort", "low") in ("low", "medium", "high", "xhigh", "max"), "effort: unknown")
        seen = Seen(body, body["model"], body.get("stream", False), body["max_tokens"])
        if "format" in output:
            seen.schema = output["format"]["schema"]
            check_schema(seen.schema)
        seen.system = "\n\n".join(map(text_of, blocks_of(body.get("system", []))))
        for tool in body.get("tools", ()):
            if tool.get("type") == "web_search_20250305":
                require(tool["name"] == "web_search", "tools.name: Input should be 'web_search'")
                insist(self.allows_search, "Web search is not enabled for this organization")
                seen.web_search = True
            else:
                check_tool(tool["name"], tool["input_schema"], r"[\w-]{1,64}", claude_rule)
                seen.tools.append(tool["name"])
        names = [tool["name"] for tool in body.get("tools", ())]
        require(len(set(names)) == len(names), "tools: Tool names must be unique.")
        read_messages(body, seen)
        return seen

    def overflow(self, seen):
        if seen.tokens > self.context_window:
            return f"prompt is too long: {seen.tokens} tokens > {self.context_window} maximum"
        return None

    def whole(self, seen, answer):
        messages = seen.body["messages"]
        signed = signature(bound_to(seen.body, len(messages)), answer.thought)
        content = [{"type": "thinking", "thinking": answer.thought, "signature": signed}] if answer.thought else []
        for at, query in enumerate(answer.queries):
            content += search_blocks(f"srvtoolu_{len(messages)}_{at}", query, answer.links)
        if answer.text or answer.blank_part:
            cited = {"citations": [citation(*link) for link in answer.links]} if answer.links else {}
            content.append({"type": "text", "text": answer.text} | cited)
        content += [
            {"type": "tool_use", "id": f"toolu_{len(messages)}_{at}", "name": name, "input": arguments}
            for at, (name, arguments) in enumerate(answer.calls)
        ]
        stop = {"done": "tool_use" if answer.calls else "end_turn", "length": "max_tokens", "refusal": "refusal"}
        stop["pause"] = "pause_turn"
        usage = self._usage(seen) | {"output_tokens": tokens_in(answer.thought + answer.text)}
        if answer.queries:
            usage["server_tool_use"] = {"web_search_requests": len(answer.queries), "web_fetch_requests": 0}
        return {
            "id": f"msg_{len(self.requests)}",
            "type": "message",
            "role": "assistant",
            "model": seen.model,
            "content": content,
            "stop_reason": stop[answer.stop],
            "stop_sequence": None,
            "usage": usage,
        }

    def _usage(self, seen):
        """Each mark stores the prompt up to it, and looks a little way back for one that is stored."""
        blocks = [*blocks_of(seen.body.get("system", []))]
        blocks += [block for message in seen.body["messages"] for block in blocks_of(message["content"])]
        key, text, prefixes, marks = signature(seen.model, seen.body.get("tools")), "", [], []
        for at, block in enumerate(blocks):
            key, text = signature(key, unmarked(block)), text + words_of(block)
            prefixes.append((key, tokens_in(text)))
            if "cache_control" in block and tokens_in(text) >= CACHE_MINIMUM:
                marks.append(at)
        reached = [prefix for at in marks for prefix in prefixes[max(at - CACHE_LOOKBACK, 0) : at + 1]]
        read = max((tokens for key, tokens in reached if key in self._cached), default=0)
        marked = prefixes[marks[-1]][1] if marks else 0
        self._cached.update(prefixes[at][0] for at in marks)
        fresh, written = seen.tokens - marked, marked - read
        return {"input_tokens": fresh, "cache_read_input_tokens": read, "cache_creation_input_tokens": written}

    def frames(self, seen, answer):
        whole = self.whole(seen, answer)
        start = whole | {
            "content": [],
            "stop_reason": None,
            "usage": whole["usage"] | {"output_tokens": 1, "server_tool_use": None},
        }
        content = [frame("message_start", message=start), frame("ping")]
        for index, block in enumerate(whole["content"]):
            empty, deltas = split(block)
            content.append(frame("content_block_start", index=index, content_block=block | empty))
            content += [frame("content_block_delta", index=index, delta=delta) for delta in deltas]
            content.append(frame("content_block_stop", index=index))
        delta = {"stop_reason": whole["stop_reason"], "stop_sequence": None}
        usage = {"output_tokens": whole["usage"]["output_tokens"], "cache_read_input_tokens": None}
        usage["server_tool_use"] = whole["usage"].get("server_tool_use")
        return content, [frame("message_delta", delta=delta, usage=usage), frame("message_stop")]

    def error_frame(self):
        return frame("error", error={"type": "overloaded_error", "message": "Overloaded"})

    def rejection(self, rejection):
        error = {"type": ERROR_TYPES.get(rejection.status, "api_error"), "message": rejection.message}
        if rejection.reason == "quota":
            error["details"] = {"error_code": "enforced_spend_limit_reached"}
        headers = {} if rejection.wait is None else {"retry-after": str(rejection.wait)}
        return web.json_response({"type": "error", "error": error}, status=rejection.status, headers=headers)


def frame(name, **fields):
    return f"event: {name}\ndata: {dumped({'type': name, **fields})}\n\n"


def search_blocks(id, query, links):
    """One more page is found than is cited."""
    pages = [
        {"type": "web_search_result", "url": url, "title": title, "encrypted_content": signature(url)}
        for url, title in (*links, ("https://uncited.example/", "Not cited"))
    ]
    return [
        {"type": "server_tool_use", "id": id, "name": "web_search", "input": {"query": query}},
        {"type": "web_search_tool_result", "tool_use_id": id, "content": pages},
    ]


def citation(url, title):
    place = {"cited_text": "…", "encrypted_index": signature(url)}
    return {"type": "web_search_result_location", "url": url, "title": title} | place


def split(block):
    if block["type"] == "web_search_tool_result":
        return {}, []
    if block["type"] == "text":
        cited = [{"type": "citations_delta", "citation": one} for one in block.get("citations", ())]
        texts = [{"type": "text_delta", "text": piece} for piece in pieces(block["text"])]
        return {"text": ""} | ({"citations": []} if cited else {}), cited + texts
    if block["type"] == "thinking":
        deltas = [{"type": "thinking_delta", "thinking": piece} for piece in pieces(block["thinking"])]
        signed = {"type": "signature_delta", "signature": block["signature"]}
        return {"thinking": "", "signature": ""}, [*deltas, signed]
    arguments = pieces(dumped(block["input"])) if block["input"] else [""]
    return {"input": {}}, [{"type": "input_json_delta", "partial_json": piece} for piece in arguments]


def blocks_of(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def text_of(block):
    known_keys(block, "type", "text", "cache_control", "citations")
    require(block["text"], "text content blocks must be non-empty")
    require(block["text"].strip(), "text content blocks must contain non-whitespace text")
    return block["text"]


def bound_to(body, position):
    return unmarked([body.get("system"), body.get("tools"), body["messages"][:position]])


def unmarked(value):
    """Marks for the cache may move from one request to the next."""
    if isinstance(value, dict):
        return {key: unmarked(item) for key, item in value.items() if key != "cache_control"}
    return [unmarked(item) for item in value] if isinstance(value, list) else value


def words_of(block):
    if block["type"] == "tool_result":
        return "\n".join(part["text"] for part in blocks_of(block.get("content", [])))
    return block.get("text", "")


def read_messages(body, seen):
    messages = body["messages"]
    require(messages[0]["role"] == "user", "messages: first message must use the user role")
    paused = any(block["type"] in SEARCH_BLOCKS for block in blocks_of(messages[-1]["content"]))
    require(messages[-1]["role"] == "user" or paused, "This model does not support assistant message prefill")
    unanswered = []
    for position, message in enumerate(messages):
        blocks = blocks_of(message["content"])
        require(message["role"] in ("user", "assistant") and blocks, "messages: must have a role and content")
        answered = [block["tool_use_id"] for block in blocks[: len(unanswered)] if block["type"] == "tool_result"]
        results = sum(block["type"] == "tool_result" for block in blocks)
        require(sorted(answered) == unanswered and results == len(answered), "tool_use and tool_result must pair up")
        unanswered = sorted(block["id"] for block in blocks if block["type"] == "tool_use")
        for block in blocks:
            read_block(block, message["role"], seen, bound_to(body, position))


def read_block(block, role, seen, conversation):
    match block["type"]:
        case "text":
            seen.turns.append((role, text_of(block)))
        case "thinking":
            sound = block["signature"] == signature(conversation, block["thinking"])
            require(sound, "The block is bound to a different conversation")
        case "tool_use":
            known_keys(block, "type", "id", "name", "input", "cache_control", "caller")
            require(isinstance(block["input"], dict), "tool_use.input: must be an object")
        case "tool_result":
            seen.tool_results.append(words_of(block))
        case "server_tool_use":
            require(seen.web_search and block["input"]["query"], "server_tool_use: the tool is not in the request")
        case "web_search_tool_result":
            sound = all(page["encrypted_content"] == signature(page["url"]) for page in block["content"])
            require(sound, "Invalid encrypted_content in search_result block")
        case "image" | "document" as kind:
            media_type, data = block["source"]["media_type"], block["source"]["data"]
            fits = media_type in MAGIC and media_type.startswith("image/") == (kind == "image")
            require(fits and role == "user", f"{kind}.source.base64.media_type: not permitted")
            require(kind == "document" or len(data) <= 5 << 20, "image exceeds 5 MB maximum")
            seen.media.append(decoded(media_type, data))
        case unknown:
            raise Rejection(400, f"content: unknown type {unknown}")


def check_schema(schema):
    require(not {"minimum", "maximum", "minLength", "maxLength"} & set(schema), "schema: bounds are not supported")
    if schema.get("type") == "object":
        require(schema.get("additionalProperties") is False, "schema: additionalProperties must be false")
    inner = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values(), *schema.get("anyOf", ())]
    for part in inner + ([schema["items"]] if "items" in schema else []):
        check_schema(part)
