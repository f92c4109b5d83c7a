"""Google's generateContent and embedding APIs on loopback. A transcription is an ordinary request with audio."""

import json
import re

from aiohttp import web

from tests.standins.model import (
    ModelStandIn,
    Rejection,
    Seen,
    decoded,
    dumped,
    known_keys,
    pieces,
    require,
    signature,
    tokens_in,
    vector,
)
from tests.standins.schemas import check_tool, gemini_rule

STATUSES = {400: "INVALID_ARGUMENT", 403: "PERMISSION_DENIED", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}
MEDIA_TYPE = re.compile(r"image/(png|jpeg|webp|heic|heif)|application/pdf|(audio|video|text)/[\w.-]+")
# Their contents are the caller's own, so their keys keep their spelling.
OPAQUE = ("args", "response", "parameters", "parametersJsonSchema", "responseSchema", "responseJsonSchema")
RPC = "type.googleapis.com/google.rpc."


class GeminiStandIn(ModelStandIn):
    """Gemini."""

    kind = "gemini"
    key_env = "GEMINI_API_KEY"
    url_env = "GOOGLE_GEMINI_BASE_URL"
    default_models = (
        "gemini-3.8-flash",
        "gemini-3.5-flash-lite",
        "gemini-4-hydrogen",
        "gemini-embedding-001",
        "gemini-embedding-2",
    )

    def routes(self):
        models = "/{version:v1|v1beta}/models"
        return [
            web.get(models, self._list),
            web.post(models + "/{model}:{method:generateContent|streamGenerateContent}", self.generate),
            web.post(models + "/{model}:batchEmbedContents", self._embed),
        ]

    def authorise(self, request):
        key = request.headers.get("x-goog-api-key") or request.query.get("key")
        require(key, "Method doesn't allow unregistered callers.", 403)
        if key != self.key:
            raise Rejection(400, "API key not valid. Please pass a valid API key.", reason="key")

    async def _list(self, request):
        self.scripted_failure()
        models = [{"name": f"models/{model}", "inputTokenLimit": self.context_window} for model in self.models]
        return web.json_response({"models": models[: int(request.query.get("pageSize", 50))]})

    def _model(self, request):
        model = request.match_info["model"]
        require(model in self.models, f"models/{model} is not found for this API version", 404)
        return model

    async def _embed(self, request):
        embeddings = await self.checked(request, self._embeddings)
        self.scripted_failure()
        return web.json_response({"embeddings": embeddings})

    def _embeddings(self, request, body):
        model, requests = self._model(request), camel(body)["requests"]
        require(0 < len(requests) <= 100, "at most 100 requests can be in one batch")
        embeddings = []
        for one in requests:
            require(one["model"] == f"models/{model}", "the model of each request must be that of the batch")
            require(
                text := " ".join(part["text"] for part in one["content"]["parts"]), "content contains an empty Part"
            )
            self.embedded.append(text)
            embeddings.append({"values": vector(text, one.get("outputDimensionality", 3072))})
        return embeddings

    def parse(self, request, raw):
        require(request.content_length <= 20 << 20, "Request payload size exceeds the limit")
        body = camel(raw)
        known_keys(body, "contents", "systemInstruction", "tools", "toolConfig", "generationConfig", "safetySettings")
        stream = request.match_info["method"].startswith("stream")
        require(not stream or request.query.get("alt") == "sse", "only alt=sse is imitated")
        config = body.get("generationConfig", {})
        schema = config.get("responseJsonSchema") or config.get("responseSchema")
        require(not {"responseJsonSchema", "responseSchema"} <= set(config), "only one schema may be given")
        require(not schema or config.get("responseMimeType") == "application/json", "a schema needs a JSON response")
        level = config.get("thinkingConfig", {}).get("thinkingLevel", "LOW")
        require(level.upper() in ("MINIMAL", "LOW", "MEDIUM", "HIGH", "XHIGH"), "Invalid value at thinking_level")
        seen = Seen(raw, self._model(request), stream, config.get("maxOutputTokens"), schema)
        seen.system = "\n\n".join(map(text_of, body.get("systemInstruction", {}).get("parts", ())))
        for tool in body.get("tools", ()):
            known_keys(tool, "functionDeclarations", "googleSearch")
            seen.web_search |= "googleSearch" in tool
            for declaration in tool.get("functionDeclarations", ()):
                schema = declaration.get("parametersJsonSchema", {"type": "object"})
                check_tool(declaration["name"], schema, r"[A-Za-z_][\w.:-]{0,63}", gemini_rule)
                require("additionalProperties" not in declaration.get("parameters", {}), "Unknown name in parameters")
                seen.tools.append(declaration["name"])
        require(len(set(seen.tools)) == len(seen.tools), "Duplicate function declaration found")
        if seen.web_search and seen.tools:
            flag = "tool_config.include_server_side_tool_invocations"
            circulates = body.get("toolConfig", {}).get("includeServerSideToolInvocations")
            require(circulates, f"Please enable {flag} to use Built-in tools with Function calling.")
        read_contents(body["contents"], seen)
        return seen

    def overflow(self, seen):
        if seen.tokens > self.context_window:
            allowed = f"the maximum number of tokens allowed ({self.context_window})"
            return f"The input token count ({seen.tokens}) exceeds {allowed}."
        return None

    def whole(self, seen, answer, texts=None):
        usage = {
            "promptTokenCount": seen.tokens,
            "candidatesTokenCount": tokens_in(answer.text),
            "thoughtsTokenCount": tokens_in(answer.thought),
        }
        whole = {"usageMetadata": usage | {"totalTokenCount": sum(usage.values())}, "modelVersion": seen.model}
        if answer.stop == "refusal" and not answer.text:
            return whole | {"promptFeedback": {"blockReason": "SAFETY"}}
        parts = [{"text": answer.thought, "thought": True}] if answer.thought else []
        if answer.queries and seen.tools:
            search = {"id": f"search-{len(self.requests)}", "toolType": "GOOGLE_SEARCH_WEB"}
            parts.append({"toolCall": search | {"args": {"queries": list(answer.queries)}}})
            parts.append({"toolResponse": search | {"response": {}}})
        parts += [{"text": text} for text in texts or [answer.text] if text or answer.blank_part]
        for at, (name, arguments) in enumerate(answer.calls):
            call = {"id": f"call-{len(self.requests)}-{at}", "name": name, "args": arguments}
            parts.append({"functionCall": call} | ({} if at else {"thoughtSignature": signature(call)}))
        candidate = {"finishReason": {"done": "STOP", "length": "MAX_TOKENS", "refusal": "SAFETY"}[answer.stop]}
        if parts or answer.stop == "done":
            candidate["content"] = {"role": "model"} | ({"parts": parts} if parts else {})
        if answer.queries:
            candidate["groundingMetadata"] = grounding(answer)
        return whole | {"candidates": [candidate]}

    def frames(self, seen, answer):
        last = self.whole(seen, answer, pieces(answer.text))
        content = last.get("candidates", [{}])[0].get("content", {})
        parts = content.get("parts", [])
        if parts:
            content["parts"] = [{"text": ""}]
        chunks = [{"candidates": [{"content": {"role": "model", "parts": [part]}}]} for part in parts]
        return [frame(chunk) for chunk in chunks], [frame(last)]

    def error_frame(self):
        error = {"code": 503, "message": "The model is overloaded.", "status": "UNAVAILABLE"}
        return json.dumps({"error": error}, indent=2) + "\n"

    def rejection(self, rejection):
        details = []
        if rejection.reason == "key":
            details.append({"@type": RPC + "ErrorInfo", "reason": "API_KEY_INVALID"})
        if rejection.reason == "quota":
            violation = {"quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier"}
            details.append({"@type": RPC + "QuotaFailure", "violations": [violation]})
        if rejection.wait is not None:
            details.append({"@type": RPC + "RetryInfo", "retryDelay": f"{rejection.wait}s"})
        status = STATUSES.get(rejection.status, "UNAVAILABLE")
        error = {"code": rejection.status, "message": rejection.message, "status": status}
        return web.json_response({"error": error | ({"details": details} if details else {})}, status=rejection.status)


def grounding(answer):
    """One more page is found than is cited."""
    pages = (("https://uncited.example/", "Not cited"), *answer.links)
    segment = {"endIndex": len(answer.text.encode()), "text": answer.text}
    return {
        "webSearchQueries": list(answer.queries),
        "groundingChunks": [{"web": {"uri": url, "title": title}} for url, title in pages],
        "groundingSupports": [{"segment": segment, "groundingChunkIndices": list(range(1, len(pages)))}],
    }


def frame(chunk):
    return f"data: {dumped(chunk)}\r\n\r\n"


def camel(value):
    if isinstance(value, list):
        return [camel(item) for item in value]
    if not isinstance(value, dict):
        return value
    renamed = {re.sub(r"_(\w)", lambda found: found[1].upper(), key): item for key, item in value.items()}
    return {key: item if key in OPAQUE else camel(item) for key, item in renamed.items()}


def text_of(part):
    require(part["text"] or "thoughtSignature" in part, "Unable to submit request: it has an empty text parameter")
    return part["text"]


def read_contents(contents, seen):
    require(contents[-1].get("role", "user") == "user", "Requests ending with a model turn are not supported.")
    unanswered = []
    for content in contents:
        role, parts = content.get("role", "user"), content["parts"]
        require(role in ("user", "model"), "Please use a valid role: user, model.")
        require(parts, "contents.parts must not be empty.")
        responses = [part["functionResponse"] for part in parts if "functionResponse" in part]
        answered = [(response.get("id"), response["name"]) for response in responses]
        require(answered == unanswered, "The function response parts must match the function call parts.")
        calls = [part for part in parts if "functionCall" in part]
        unanswered = [(part["functionCall"].get("id"), part["functionCall"]["name"]) for part in calls]
        if calls:
            given = calls[0].get("thoughtSignature", "").replace("-", "+").replace("_", "/")
            require(given == signature(calls[0]["functionCall"]), "Function call is missing a thought_signature.")
        for response in responses:
            require(isinstance(response["response"], dict), "function_response.response must be an object")
            seen.tool_results.append("\n".join(map(str, response["response"].values())))
        for part in parts:
            if "inlineData" in part:
                media_type = part["inlineData"]["mimeType"]
                require(MEDIA_TYPE.fullmatch(media_type), f"Unsupported MIME type: {media_type}")
                seen.media.append(decoded(media_type, part["inlineData"]["data"]))
            elif "text" in part and not part.get("thought"):
                seen.turns.append(("assistant" if role == "model" else role, text_of(part)))
