"""Models for the record's tests: one that follows a script, and one that repeats and links all that it is shown."""

import json
import re
from datetime import timedelta
from itertools import combinations

from kg.record.record import Record
from kg.record.recorder import Recorder, RecordProgress
from kg.store.record.entries import EntryFilter
from kg.types.audience import OPERATOR, Audience

LINE = re.compile(r"^(\d+)\*? .*?: (.*)$", re.MULTILINE)


def numbered(text):
    return {int(number): line for number, line in LINE.findall(text)}


def is_writing(schema):
    return "entries" in schema["properties"]


class Secretary:
    """`writes` gives the entry for a message, and `links` a link between two entries. Both go by a part of the text."""

    def __init__(self):
        self._entries, self._links = [], []

    def writes(self, message, kind, text=None, **fields):
        self._entries.append((message, {"kind": kind, "text": text, **fields}))
        return self

    def links(self, later, relation, earlier):
        self._links.append((later, relation, earlier))
        return self

    def reply(self, text, schema):
        lines = numbered(text).items()
        if is_writing(schema):
            entries = [
                {"from": [number], **entry, "text": entry["text"] or line}
                for number, line in lines
                for part, entry in self._entries
                if part in line
            ]
            return json.dumps({"entries": entries})
        pairs = {}
        for later, relation, earlier in self._links:
            found = [[a, z] for a, one in lines if later in one for z, other in lines if earlier in other]
            pairs.setdefault(relation, []).extend(found)
        return json.dumps(pairs)

    def __call__(self, request):
        """As a stand-in's responder."""
        return self.reply(request.turns[-1][1], request.schema) if request.schema else "Noted."


class Parrot(Secretary):
    """Every entry holds all that its call read, yet names just one line. Every entry is linked to every other."""

    def reply(self, text, schema):
        lines = numbered(text)
        if not is_writing(schema):
            pairs = [[later, earlier] for earlier, later in combinations(lines, 2)]
            return json.dumps({"replaces": pairs[::3], "same": pairs})
        everything = " ".join(lines.values())
        entries = [
            {
                "kind": kind,
                "text": f"{kind} {everything}"[:400],
                "subject": everything,
                "words": everything,
                "from": [1],
            }
            for kind in ("decision", "task", "question", "answer")
        ]
        return json.dumps({"entries": entries})


class Office:
    """A memory with a record, and a model that is asked directly."""

    def __init__(self, talk, clock):
        self.talk, self.store, self.memory, self.clock = talk, talk.store, talk.memory, clock
        self.record = Record(self.store, self.memory.languages, clock)
        self.model = Secretary()
        self.requests = []
        self.meanwhile = None
        """Is awaited while the model is at work."""

    async def generate(self, instructions, text, schema=None):
        self.requests.append(text)
        if self.meanwhile:
            await self.meanwhile()
        return self.model.reply(text, schema)

    async def say(self, *lines, **options):
        """On a day of its own."""
        self.clock.now += timedelta(days=1)
        return await self.talk.hear(*lines, **options)

    def recorder(self, at_once=1):
        async def everything(chat):
            return OPERATOR

        return Recorder(self.memory, lambda chat: self, everything, at_once)

    async def build(self, at_once=1):
        self.clock.advance(hours=3)
        return sum([step async for step in self.recorder(at_once).run(await self.store.chats.all())], RecordProgress())

    async def hearing(self, *chats):
        return Audience(whole=frozenset([(await self.talk.chat(name)).id for name in chats]))

    async def statuses(self, audience=OPERATOR):
        """Oldest first. What is listed as current must agree, since it takes a shorter way."""
        listed = await self.record.latest(audience, EntryFilter(), 1_000)
        current = await self.record.latest(audience, EntryFilter(), 1_000, current=True)
        assert [each.entry.id for each in current] == [each.entry.id for each in listed if each.standing.is_current]
        return {each.entry.text: each.standing.status for each in reversed(listed)}

    async def entry(self, part):
        [found] = [each for each in await self.record.latest(OPERATOR, EntryFilter(), 1_000) if part in each.entry.text]
        return found
