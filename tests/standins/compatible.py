"""The OpenAI-compatible stand-in as each real server behaves: what it refuses, how it streams, what it says of itself.

None of them is given a `context_window` in its config entry, as few operators give one.
"""

import json
import re

from aiohttp import web

from tests.standins.model import Rejection, insist, pieces, require, signature, tokens_in
from tests.standins.openai import OpenAIStandIn

COMMON_FIELDS = "model messages stream max_tokens tools tool_choice response_format temperature top_p stop n"


def part_types(body):
    contents = [message.get("content") for message in body["messages"]]
    return {part["type"] for content in contents if isinstance(content, list) for part in content}


class NamedServer(OpenAIStandIn):
    """What the modes share."""

    window = 128_000

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **{"context_window": self.window} | options)

    @property
    def provider(self):
        return {"kind": self.kind, "base_url": self.url, "model": self.default_models[0]}


class GPTStandIn(NamedServer):
    """OpenAI's current models, which think unless told not to, and then take no tools."""

    default_models = ("gpt-5.6", "gpt-6")

    def check(self, body):
        instead = "is not supported with this model. Use 'max_completion_tokens' instead."
        insist("max_tokens" not in body, f"Unsupported parameter: 'max_tokens' {instead}")
        insist(
            not body.get("tools") or body.get("reasoning_effort") == "none",
            f"Function tools with reasoning_effort are not supported for {body['model']} in /v1/chat/completions. "
            "To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
        )

    def thinking(self, thought):
        return []


class AzureStandIn(GPTStandIn):
    """Requests name a deployment, and the list names the models that could be deployed."""

    base_path = "/openai/v1"
    default_models = ("team-assistant",)

    def authorise(self, request):
        if request.headers.get("api-key") != self.key:
            super().authorise(request)

    def listing(self):
        return [self.listed(model) for model in GPTStandIn.default_models]

    async def behaviour(self, seen):
        answer = await super().behaviour(seen)
        if answer.stop == "refusal" and not answer.text:
            policy = "The response was filtered due to the prompt triggering Azure OpenAI's content management policy."
            raise Rejection(400, policy, fields={"code": "content_filter"})
        return answer

    def frames(self, seen, answer):
        content, ending = super().frames(seen, answer)
        first = {"id": "", "object": "", "created": 0, "model": "", "choices": [], "prompt_filter_results": []}
        return [f"data: {json.dumps(first)}\n\n", *content], ending


class OpenRouterStandIn(NamedServer):
    """In front of Gemini, whose signed thoughts must come back with each tool call."""

    base_path = "/api/v1"
    default_models = ("google/gemini-3.8-flash",)
    window = 1_000_000

    def listed(self, model):
        return super().listed(model) | {"context_length": self.context_window}

    def check(self, body):
        for message in body["messages"]:
            if message.get("tool_calls"):
                details = message.get("reasoning_details") or [{}]
                if details[-1].get("data") != signature("".join(detail.get("text", "") for detail in details)):
                    raise Rejection(400, "Function call is missing a thought_signature.")
                require(len(details) <= 2, "a thought must come back in one piece")

    def thinking(self, thought):
        texts = [
            {"reasoning": piece, "reasoning_details": [{"type": "reasoning.text", "text": piece, "index": 0}]}
            for piece in pieces(thought)
        ]
        return [
            *texts,
            {"reasoning_details": [{"type": "reasoning.encrypted", "data": signature(thought), "index": 0}]},
        ]

    def frames(self, seen, answer):
        content, ending = super().frames(seen, answer)
        return [": OPENROUTER PROCESSING\n\n", *content], ending

    def error_frame(self):
        choice = {"index": 0, "delta": {}, "finish_reason": "error", "native_finish_reason": "MALFORMED_FUNCTION_CALL"}
        return f"data: {json.dumps({'choices': [choice]})}\n\ndata: [DONE]\n\n"

    def rejection(self, rejection):
        if rejection.status != 400:
            return super().rejection(rejection)
        metadata = {"raw": json.dumps({"error": {"message": rejection.message}}), "provider_name": "Google"}
        error = {"message": "Provider returned error", "code": 400, "metadata": metadata}
        return web.json_response({"error": error}, status=400)


class MistralStandIn(NamedServer):
    """It refuses any field that it does not know, and sends a thinking model's content as a list."""

    default_models = ("magistral-medium-latest",)

    def listed(self, model):
        return super().listed(model) | {"max_context_length": self.context_window}

    def call_id(self, at):
        return f"{len(self.requests):06}{at:03}"

    def check(self, body):
        if extra := sorted(set(body) - set(COMMON_FIELDS.split())):
            self._refuse("extra_forbidden", ["body", extra[0]], "Extra inputs are not permitted", body[extra[0]])
        if "file" in part_types(body):
            said = "Input tag 'file' found using 'type' does not match any of the expected tags"
            self._refuse("union_tag_invalid", ["body", "messages", 0, "user", "content"], said, body["messages"])
        for message in body["messages"]:
            require(set(message) <= {"role", "content", "tool_calls", "tool_call_id", "name"}, "Extra inputs", 422)
            for call in message.get("tool_calls") or ():
                require(re.fullmatch("[a-zA-Z0-9]{9}", call["id"]), "Tool call id must have a length of 9.")

    def _refuse(self, kind, where, said, given):
        detail = [{"type": kind, "loc": where, "msg": said, "input": given}]
        raise Rejection(422, said, reason="quirk", fields={"message": {"detail": detail}})

    def thinking(self, thought):
        return [
            {"content": [{"type": "thinking", "thinking": [{"type": "text", "text": piece}]}]}
            for piece in pieces(thought)
        ]

    def saying(self, text):
        first, *rest = pieces(text) or [""]
        return [{"content": [{"type": "text", "text": first}]}, *({"content": piece} for piece in rest)]

    def reports_usage(self, body):
        return True

    def overflow(self, seen):
        if seen.tokens > self.context_window:
            limit = f"too large for model with {self.context_window} maximum context length"
            return f"Prompt contains {seen.tokens} tokens and 0 draft tokens, {limit}"
        return None

    def rejection(self, rejection):
        error = {"object": "error", "message": rejection.message, "type": "invalid_request_error", "code": None}
        return web.json_response(error | rejection.fields, status=rejection.status)


class OllamaStandIn(NamedServer):
    """It tells a model's window only once that is loaded, and drops what does not fit without a word."""

    default_models = ("gemma3:4b", "qwen3:8b")
    without_tools = ("gemma3:4b",)
    window = 4096

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **{"key": ""} | options)
        self.loaded = set()
        self.silently_cut = 0

    def routes(self):
        return [*super().routes(), web.get("/api/ps", self._running)]

    async def _running(self, request):
        models = [{"name": model, "model": model, "context_length": self.context_window} for model in self.loaded]
        return web.json_response({"models": models})

    def check(self, body):
        insist("file" not in part_types(body), "invalid message format")
        refused = body.get("tools") and body["model"] in self.without_tools
        insist(not refused, f"registry.ollama.ai/library/{body['model']} does not support tools")

    def thinking(self, thought):
        return [{"content": "", "reasoning": piece} for piece in pieces(thought)]

    def overflow(self, seen):
        self.loaded.add(seen.model)
        self.silently_cut += seen.tokens > self.context_window


class VLLMStandIn(NamedServer):
    """As started without a parser for tool calls or for thoughts, whose opening tag is in the chat template."""

    default_models = ("Qwen/Qwen3-8B",)
    window = 32_768

    def listed(self, model):
        return super().listed(model) | {"owned_by": "vllm", "max_model_len": self.context_window}

    def check(self, body):
        insist("file" not in part_types(body), "Unknown part type: file")
        flags = "--enable-auto-tool-choice and --tool-call-parser"
        insist(not body.get("tools"), f'"auto" tool choice requires {flags} to be set')

    def thinking(self, thought):
        return [{"content": piece} for piece in (*pieces(thought), "</", "think>", "\n\n")] if thought else []


class LlamaCppStandIn(NamedServer):
    """It answers under any name, and drops the tools without a word, as it does when the template has none."""

    default_models = ("anything",)
    window = 4096
    sees_media = False

    def _model(self, model):
        return model

    def listing(self):
        return [self.listed("model.gguf") | {"owned_by": "llamacpp", "meta": {"n_ctx": self.context_window}}]

    def check(self, body):
        insist("file" not in part_types(body), "unsupported content[].type")

    def parse(self, request, body):
        seen = super().parse(request, body)
        seen.tools = []
        return seen

    def overflow(self, seen):
        if seen.tokens >= self.context_window:
            seen.status = 400
            fields = {"type": "exceed_context_size_error", "n_prompt_tokens": tokens_in(seen.text)}
            said = "the request exceeds the available context size, try increasing it"
            raise Rejection(400, said, fields=fields | {"code": 400, "n_ctx": self.context_window})


SERVERS = {
    "openai": GPTStandIn,
    "azure": AzureStandIn,
    "openrouter": OpenRouterStandIn,
    "mistral": MistralStandIn,
    "ollama": OllamaStandIn,
    "vllm": VLLMStandIn,
    "llama.cpp": LlamaCppStandIn,
}
