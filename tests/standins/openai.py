"""An OpenAI-compatible server on loopback. With `key=""` it is a local one that asks for no key."""

import base64
import json
import struct

from aiohttp import web

from tests.standins.model import ModelStandIn, Seen, decoded, dumped, pieces, require, tokens_in, vector
from tests.standins.schemas import check_tool, openai_rule

AUDIO_SUFFIXES = (".flac", ".m4a", ".mp3", ".mp4", ".mpeg", ".mpga", ".oga", ".ogg", ".wav", ".webm")


class OpenAIStandIn(ModelStandIn):
    """A server with no quirks. Those of the real ones are in `compatible.py`."""

    kind = "openai"
    key_env = "OPENAI_API_KEY"
    url_env = "OPENAI_BASE_URL"
    base_path = "/v1"
    default_models = ("local-chat", "local-small", "local-embedding", "whisper-1")
    dimensions = 256
    sees_media = True

    @property
    def provider(self):
        models = {"model": "local-chat", "cheap_model": "local-small", "transcription_model": "whisper-1"}
        return super().provider | models | {"context_window": self.context_window}

    def routes(self):
        return [
            web.get(f"{self.base_path}/models", self._list),
            web.post(f"{self.base_path}/chat/completions", self.generate),
            web.post(f"{self.base_path}/embeddings", self._embed),
            web.post(f"{self.base_path}/audio/transcriptions", self._transcribe),
        ]

    def authorise(self, request):
        given = request.headers.get("authorization", "").removeprefix("Bearer ")
        require(not self.key or given == self.key, f"Incorrect API key provided: {given}", 401)

    def _model(self, model):
        require(model in self.models, f"The model `{model}` does not exist", 404)
        return model

    async def _list(self, request):
        self.scripted_failure()
        return web.json_response({"object": "list", "data": self.listing()})

    def listing(self):
        return [self.listed(model) for model in self.models]

    def listed(self, model):
        return {"id": model, "object": "model", "created": 0, "owned_by": "local"}

    def check(self, body):
        """Refuses what this server refuses, beyond what all do."""

    def call_id(self, at):
        return f"call_{len(self.requests)}_{at}"

    def thinking(self, thought):
        return [{"reasoning_content": piece} for piece in pieces(thought)]

    def saying(self, text):
        return [{"content": piece} for piece in pieces(text)]

    def reports_usage(self, body):
        return body.get("stream_options", {}).get("include_usage")

    async def _embed(self, request):
        answer = await self.checked(request, self._embeddings)
        self.scripted_failure()
        return web.json_response(answer)

    def _embeddings(self, request, body):
        texts = [body["input"]] if isinstance(body["input"], str) else body["input"]
        require(texts and all(texts), "input cannot be empty")
        self.embedded += texts
        vectors = [vector(text, body.get("dimensions") or self.dimensions) for text in texts]
        if body.get("encoding_format") == "base64":
            vectors = [base64.b64encode(struct.pack(f"<{len(values)}f", *values)).decode() for values in vectors]
        data = [{"object": "embedding", "index": at, "embedding": values} for at, values in enumerate(vectors)]
        usage = dict.fromkeys(("prompt_tokens", "total_tokens"), sum(map(tokens_in, texts)))
        return {"object": "list", "data": data, "model": self._model(body["model"]), "usage": usage}

    async def _transcribe(self, request):
        form = await request.post()
        file = form["file"]
        with file.file:
            media = [(file.content_type, file.file.read())]
        require(file.filename.endswith(AUDIO_SUFFIXES), "Invalid file format.")
        seen = Seen({"filename": file.filename}, self._model(form["model"]), False, media=media)
        self.requests.append(seen)
        return web.json_response({"text": (await self.behaviour(seen)).text})

    def parse(self, request, body):
        stream = body.get("stream", False)
        require(stream or "stream_options" not in body, "stream_options is only allowed when stream is true")
        require(body.get("tools") != [] and body["messages"], "an array is too short")
        seen = Seen(body, self._model(body["model"]), stream, body.get("max_completion_tokens", body.get("max_tokens")))
        self.check(body)
        for tool in body.get("tools", ()):
            check_tool(tool["function"]["name"], tool["function"]["parameters"], r"[\w-]{1,64}", openai_rule)
        seen.schema = body.get("response_format", {}).get("json_schema", {}).get("schema")
        seen.tools = [tool["function"]["name"] for tool in body.get("tools", ())]
        unanswered = []
        for message in body["messages"]:
            if message["role"] == "tool":
                require(message["tool_call_id"] in unanswered, "a tool message must answer a preceding tool call")
                unanswered.remove(message["tool_call_id"])
                seen.tool_results.append(message["content"])
                continue
            require(not unanswered, "each tool call must be followed by a tool message")
            for call in message.get("tool_calls") or ():
                json.loads(call["function"]["arguments"])
                unanswered.append(call["id"])
            self._read_content(message["role"], message.get("content") or "", seen)
        require(not unanswered, "each tool call must be followed by a tool message")
        return seen

    def _read_content(self, role, content, seen):
        require(role in ("system", "developer", "user", "assistant"), f"Invalid role: {role}")
        for part in [{"type": "text", "text": content}] if isinstance(content, str) else content:
            if part["type"] != "text":
                require(self.sees_media, "image input is not supported by this model", 500)
                url = part["file"]["file_data"] if part["type"] == "file" else part["image_url"]["url"]
                seen.media.append(decoded(*url.removeprefix("data:").split(";base64,")))
            elif role in ("system", "developer"):
                seen.system += part["text"]
            elif part["text"]:
                seen.turns.append((role, part["text"]))

    def overflow(self, seen):
        if (asked := seen.tokens + (seen.max_tokens or 0)) > self.context_window:
            limit = f"This model's maximum context length is {self.context_window} tokens."
            return f"{limit} However, you requested {asked} tokens."
        return None

    def whole(self, seen, answer):
        message = {"role": "assistant", "content": answer.text or ("" if answer.blank_part else None)}
        if answer.thought:
            message["reasoning_content"] = answer.thought
        for at, (name, arguments) in enumerate(answer.calls):
            call = {"id": self.call_id(at), "type": "function"}
            message.setdefault("tool_calls", []).append(
                call | {"function": {"name": name, "arguments": dumped(arguments)}}
            )
        stop = {"done": "tool_calls" if answer.calls else "stop", "length": "length", "refusal": "content_filter"}
        usage = {"prompt_tokens": seen.tokens, "completion_tokens": tokens_in(answer.thought + answer.text)}
        return {
            "id": f"chatcmpl-{len(self.requests)}",
            "object": "chat.completion",
            "created": 0,
            "model": seen.model,
            "choices": [{"index": 0, "message": message, "finish_reason": stop[answer.stop]}],
            "usage": usage | {"total_tokens": sum(usage.values())},
        }

    def frames(self, seen, answer):
        whole = self.whole(seen, answer)
        choice = whole["choices"][0]

        def frame(choices, usage=None):
            return (
                f"data: {dumped(whole | {'object': 'chat.completion.chunk', 'choices': choices, 'usage': usage})}\n\n"
            )

        deltas = [{"role": "assistant", "content": ""}, *self.thinking(answer.thought), *self.saying(answer.text)]
        for index, call in enumerate(choice["message"].get("tool_calls", ())):
            deltas.append({"tool_calls": [call | {"index": index, "function": call["function"] | {"arguments": ""}}]})
            for piece in pieces(call["function"]["arguments"]):
                deltas.append({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
        ending = [frame([{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}])]
        if self.reports_usage(seen.body):
            ending.append(frame([], whole["usage"]))
        content = [frame([{"index": 0, "delta": delta, "finish_reason": None}]) for delta in deltas]
        return content, [*ending, "data: [DONE]\n\n"]

    def error_frame(self):
        return f"data: {dumped({'error': {'message': 'The server is overloaded.', 'type': 'server_error'}})}\n\n"

    def rejection(self, rejection):
        kind = "invalid_request_error" if rejection.status < 500 else "server_error"
        code = "insufficient_quota" if rejection.reason == "quota" else None
        headers = {} if rejection.wait is None else {"retry-after": str(rejection.wait)}
        error = {"message": rejection.message, "type": kind, "code": code} | rejection.fields
        return web.json_response({"error": error}, status=rejection.status, headers=headers)
