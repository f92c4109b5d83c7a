"""What is known of one model on one server, and what a server's refusal adds to that."""

import re
from dataclasses import dataclass, field
from typing import Literal

from bot.providers.values import ModelError, Request

Quirk = Literal[
    "max_completion_tokens",
    "tools_without_thinking",
    "no_effort",
    "no_stream_options",
    "no_thoughts_back",
    "no_system_role",
    "no_schema",
    "no_tools",
    "no_web_search",
    "no_pdf",
]

# No server gives these a code. The first that matches and is not known yet is taken, so the mildest cure comes first.
SIGNS: dict[Quirk, str] = {
    "max_completion_tokens": r"use .?max_completion_tokens.? instead",
    "tools_without_thinking": r"set reasoning_effort to .?none",
    "no_effort": r"^(?!function tools).*(effort|thinking.?level|not support thinking)",
    "no_stream_options": r"stream_options",
    "no_thoughts_back": r"reasoning_(content|details).*(not permitted|unsupported|unknown)",
    "no_system_role": r"system role not supported|not support .?system|developer instruction is not enabled",
    "no_schema": r"(response_format|json_schema).*(not supported|unavailable)|not support .*(json_schema|structured)",
    "no_web_search": r"(web.?search|google_search|grounding).*(not enabled|not supported|cannot be combined)",
    "no_tools": r"not support tools|tool choice requires|tools param requires|support tool use|tools .*not supported",
    "no_pdf": r"invalid message format|unsupported content\[|unknown part type|(tag|value:) .file.|support (file|pdf)",
}
# OpenRouter answers 404 when no route takes a feature, and llama.cpp 500.
REFUSING = (400, 404, 422, 500)
OUTPUT_LIMIT = re.compile(
    r"at most (\d+) completion tokens|max_tokens.? must be less than or equal to .?(\d+)|max_tokens: \d+ > (\d+)"
)


@dataclass
class ModelProfile:
    """What Kith has been told about a model, or has found out. It is kept until a restart."""

    window: int
    window_is_known: bool = False
    output_limit: int | None = None
    quirks: frozenset[Quirk] = field(default_factory=frozenset)
    thinks_aloud: bool | None = None
    """Whether its thoughts come in its text with no tag before them. None until a reply has shown it."""

    def adapt(self, error: ModelError, request: Request, sent_with: frozenset[Quirk]) -> bool:
        """Learns from a refusal, and says whether the request is worth sending again.

        Requests under way side by side all meet the same refusal, so each is judged by the quirks it was sent with.
        """
        if error.status not in REFUSING or error.cause not in ("setup", "busy"):
            return False
        if found := OUTPUT_LIMIT.search(str(error)):
            limit = int(next(filter(None, found.groups())))
            if 0 < limit < request.max_tokens:
                self.output_limit = limit
                return True
        for quirk, sign in SIGNS.items():
            if quirk not in sent_with and _bears_on(quirk, request) and re.search(sign, str(error), re.I):
                self.quirks |= {quirk}
                return True
        return False

    def allowed_output(self, tokens: int) -> int:
        return min(tokens, self.output_limit or tokens)


def _bears_on(quirk: Quirk, request: Request) -> bool:
    """A feature is given up only over a request that used it."""
    uses: dict[Quirk, object] = {
        "tools_without_thinking": request.tools,
        "no_tools": request.tools,
        "no_schema": request.schema,
        "no_system_role": request.system,
        "no_web_search": request.web_search,
        "no_pdf": request.pdfs,
    }
    return bool(uses.get(quirk, True))
