"""A model server that hands each request to whoever watches a folder, for measuring without a hosted model.

    async with Relay(folder) as model:
        ...  # Point Kith at `model.provider` and `model.env`.

A request is saved as `requests/NAME.json`, and is answered with the text of `replies/NAME.txt` once that exists. The
name is a hash of what the model is shown, so a reply stays valid for as long as the same request is made.
"""

import asyncio
import hashlib
import json
from pathlib import Path

from tests.standins.openai import OpenAIStandIn

LOOK_SECONDS = 0.1


class Relay(OpenAIStandIn):
    """With `meanwhile`, a request that has no reply yet gets `meanwhile(request)` at once. That collects a whole round
    of requests in one run, whose results are then thrown away."""

    def __init__(self, folder, *, meanwhile=None, **options):
        super().__init__(self._relay, **options)
        self.folder = Path(folder)
        self.meanwhile = meanwhile
        self.answered = []
        """Pairs of a request and the reply that its file gave."""
        self.unanswered = []
        """The names of the requests that got the answer of `meanwhile`."""
        for part in ("requests", "replies"):
            (self.folder / part).mkdir(parents=True, exist_ok=True)

    async def _relay(self, seen):
        name = self._save(seen)
        while (reply := self._reply(name)) is None:
            if self.meanwhile:
                self.unanswered.append(name)
                return self.meanwhile(seen)
            await asyncio.sleep(LOOK_SECONDS)
        self.answered.append((seen, reply))
        return reply

    def _save(self, seen):
        shown = {"system": seen.system, "turns": seen.turns, "tool_results": seen.tool_results, "schema": seen.schema}
        content = json.dumps(shown, ensure_ascii=False, sort_keys=True, indent=1)
        name = hashlib.sha256(content.encode()).hexdigest()[:12]
        (self.folder / "requests" / f"{name}.json").write_text(content, "utf-8")
        return name

    def _reply(self, name):
        """An empty file is one that is still being written."""
        path = self.folder / "replies" / f"{name}.txt"
        return (path.read_text("utf-8") or None) if path.exists() else None
