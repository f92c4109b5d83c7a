"""What the three model stand-ins share: a script of behaviours, and a record of what the model was shown.

    async with ClaudeStandIn() as model:
        model.fail(529).call("search", query="lunch").say("At noon.")

When the script is used up, `responder(request)` gives the answer, as text or as an Answer, and may be async.
"""

import asyncio
import base64
import hashlib
import inspect
import json
import re
from collections import deque
from dataclasses import dataclass, field, replace

from aiohttp import web

TOKENS_PER_MEDIA = 256
MAGIC = {
    "image/png": b"\x89PNG",
    "image/jpeg": b"\xff\xd8",
    "image/gif": b"GIF8",
    "image/webp": b"RIFF",
    "application/pdf": b"%PDF",
}


@dataclass
class Answer:
    """What the model is to answer."""

    text: str = ""
    thought: str = ""
    calls: tuple = ()
    """Pairs of a tool's name and its arguments."""
    stop: str = "done"
    """Or `length`, `refusal` or, for Claude in a search, `pause`."""
    blank_part: bool = False
    mishap: str = ""
    """What happens before the stream's end: `stall`, `cut` (a clean close), `reset` or `error`."""
    queries: tuple = ()
    """What it searches the web for, if the request lets it."""
    links: tuple = ()
    """Pairs of the address and title of a page that it cites."""


@dataclass
class Rejection(Exception):
    """An error response."""

    status: int
    message: str = "The request failed."
    wait: float | None = None
    reason: str = ""
    """`key` or `quota`, which each service reports in its own way, or `quirk`: see `insist`."""
    fields: dict = field(default_factory=dict)
    """What else the error's body holds."""


@dataclass
class Seen:
    """A request for text. `turns` are pairs of role and text, `media` pairs of media type and bytes."""

    body: dict
    model: str
    stream: bool
    max_tokens: int | None = None
    schema: dict | None = None
    system: str = ""
    turns: list = field(default_factory=list)
    tools: list = field(default_factory=list)
    tool_results: list = field(default_factory=list)
    media: list = field(default_factory=list)
    headers: dict = field(default_factory=dict, repr=False)
    status: int = 200
    web_search: bool = False

    @property
    def text(self):
        return "\n".join([self.system, *(text for _, text in self.turns), *self.tool_results])

    @property
    def tokens(self):
        return tokens_in(self.text) + TOKENS_PER_MEDIA * len(self.media)


def tokens_in(text):
    return -(-len(text.encode(errors="replace")) // 4)


def require(condition, message, status=400):
    if not condition:
        raise Rejection(status, message)


def insist(condition, message):
    """For what a client can learn only by being refused."""
    if not condition:
        raise Rejection(400, message, reason="quirk")


def known_keys(value, *names):
    extra = set(value) - set(names)
    require(not extra, f"{sorted(extra)}: Extra inputs are not permitted")


def decoded(media_type, data):
    try:
        content = base64.b64decode(data.replace("-", "+").replace("_", "/"), validate=True)
    except ValueError:
        content = b""
    require(content and content.startswith(MAGIC.get(media_type, b"")), f"Could not process {media_type} media")
    return media_type, content


def pieces(text):
    """A word at a time, in at most about twenty pieces."""
    words = re.findall(r"\s*\S+|\s+", text)
    step = len(words) // 20 + 1
    return ["".join(words[at : at + step]) for at in range(0, len(words), step)]


def signature(*signed):
    return base64.b64encode(hashlib.sha256(json.dumps(signed, sort_keys=True).encode()).digest()).decode()


def vector(text, dimensions):
    """Hashed words, so that texts that share words are near each other. Not of unit length."""
    values = [0.0] * dimensions
    for word in re.findall(r"\w+", text.casefold()) or [text]:
        values[int.from_bytes(hashlib.sha256(word.encode()).digest()[:4]) % dimensions] += 2.0
    return values


def dumped(value):
    """As the services write it: U+2028 and the like are not escaped."""
    return json.dumps(value, ensure_ascii=False)


class ModelStandIn:
    """A child supplies `routes`, `authorise`, `parse`, `whole`, `frames`, `error_frame` and `rejection`."""

    kind: str
    key_env: str
    url_env: str
    default_models: tuple
    base_path = ""

    def __init__(self, responder=None, *, context_window=200_000, key=None, port=0):
        self.responder = responder or (lambda request: "Hello from the stand-in.")
        self.context_window = context_window
        self.key = f"{self.kind}-FAKE-canary" if key is None else key
        self.models = list(self.default_models)
        self.requests = []
        self.rejected = []
        """The reasons for which requests were refused as malformed. A sound client leaves this empty."""
        self.objections = []
        """The refusals that say what this server wants. A sound client meets each once."""
        self.embedded = []
        self.pause = 0
        """Seconds between the frames of a stream."""
        self.stalled = 0
        self.script = deque()
        self._port = port
        self._released = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=64 << 20, middlewares=[self._guard])
        app.add_routes(self.routes())
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}{self.base_path}"
        return self

    async def __aexit__(self, *exception):
        await self._runner.cleanup()

    @property
    def env(self):
        return {self.url_env: self.url} | ({self.key_env: self.key} if self.key else {})

    @property
    def provider(self):
        return {"kind": self.kind, "base_url": self.url}

    def then(self, behaviour, times=1):
        self.script.extend([behaviour] * times)
        return self

    def say(self, text, *, thought="", truncated=False):
        return self.then(Answer(text, thought, stop="length" if truncated else "done"))

    def call(self, tool, /, **arguments):
        return self.call_tools((tool, arguments))

    def call_tools(self, *calls, text="", times=1):
        return self.then(Answer(text, "Let me look.", calls), times)

    def search(self, query, text, *links):
        return self.then(Answer(text, queries=(query,), links=links))

    def fail(self, status, *, wait=None, message="The request failed.", times=1):
        return self.then(Rejection(status, message, wait), times)

    def run_out_of_quota(self, times=1):
        return self.then(Rejection(429, "The quota is used up.", reason="quota"), times)

    def stall(self, text="", times=1):
        """Sends the text, then nothing until `release`."""
        return self.then(Answer(text, mishap="stall"), times)

    def release(self):
        self._released.set()
        self._released = asyncio.Event()

    def cut(self, text="Half of", *, how="cut", times=1):
        return self.then(Answer(text, mishap=how), times)

    def empty(self, how="no parts", times=1):
        answers = {
            "no parts": Answer(),
            "blank part": Answer(blank_part=True),
            "out of tokens": Answer(stop="length"),
            "thought only": Answer(thought="Nothing to add."),
        }
        return self.then(answers[how], times)

    def refuse(self, text="", times=1):
        return self.then(Answer(text, stop="refusal"), times)

    @web.middleware
    async def _guard(self, request, handler):
        try:
            self.authorise(request)
            return await handler(request)
        except Rejection as rejection:
            return self.rejection(rejection)

    async def checked(self, request, parse):
        try:
            body = json.loads(await request.read())
            dumped(body).encode()
            return parse(request, body)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            self.rejected.append(repr(error))
            raise Rejection(400, f"The request body is not valid: {error!r}") from None
        except Rejection as rejection:
            (self.objections if rejection.reason == "quirk" else self.rejected).append(rejection.message)
            raise

    def scripted_failure(self):
        """For the calls that give no text."""
        if self.script and isinstance(self.script[0], Rejection):
            raise self.script.popleft()

    async def behaviour(self, seen):
        answer = self.script.popleft() if self.script else self.responder(seen)
        answer = await answer if inspect.isawaitable(answer) else answer
        if isinstance(answer, Rejection):
            seen.status = answer.status
            raise answer
        answer = Answer(answer) if isinstance(answer, str) else answer
        return answer if seen.web_search else replace(answer, queries=(), links=())

    async def generate(self, request):
        seen = await self.checked(request, self.parse)
        seen.headers = {name.lower(): value for name, value in request.headers.items()}
        self.requests.append(seen)
        if overflow := self.overflow(seen):
            seen.status = 400
            raise Rejection(400, overflow)
        answer = await self.behaviour(seen)
        if not seen.stream:
            if answer.mishap == "stall":
                await self._hold()
            elif answer.mishap:
                raise Rejection(500)
            return web.json_response(self.whole(seen, answer), dumps=dumped)
        return await self._stream(request, answer, *self.frames(seen, answer))

    async def _stream(self, request, answer, content, ending):
        response = web.StreamResponse(headers={"content-type": "text/event-stream"})
        await response.prepare(request)
        try:
            for frame in content:
                await response.write(frame.encode())
                await asyncio.sleep(self.pause)
            if answer.mishap == "stall":
                await self._hold()
            elif answer.mishap == "reset":
                request.transport.close()
                return response
            elif answer.mishap:
                ending = [self.error_frame()] if answer.mishap == "error" else []
            await response.write_eof("".join(ending).encode())
        except ConnectionError:
            pass  # The client gave up, as it may.
        return response

    async def _hold(self):
        self.stalled += 1
        try:
            await self._released.wait()
        finally:
            self.stalled -= 1
