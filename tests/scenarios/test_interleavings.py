"""The promises hold when things change while Kith is in the middle of something.

In each scene of a seeded story, Ana says a unique word in a public channel, and Ben has Kith draw on it somewhere
else. While that work is stalled, the word is taken back or stops being Ben's to hear, and Kith may restart. From then
on the word must reach neither a model nor a chat. What was taken back must be in no column and no byte at the end.
"""

import asyncio
import random
import re
from dataclasses import dataclass
from itertools import count, product

import pytest

from bot.access.clearance import Clearance
from bot.commands import COMMANDS
from kg.store.messages.copies import Copies, CopyIds
from kg.store.messages.writings import Writings
from tests.standins.model import Answer
from tests.waiting import eventually

WORD = re.compile(r"zq[a-z]{3}x", re.IGNORECASE)
SAYINGS = (
    "We decided to use {word} for the topic.",
    "I'll send the {word} topic by Friday.",
    "I like {word} as a topic.",
)
# What Ben does, with the stalls that it can meet. Every command that shows people's words is run, with these arguments.
SHOWING = {
    "memories": "",
    "forget": "topic",
    "catchup": "30d",
    "pin": "topic",
    "why": "",
    "todo": "",
    "faq": "",
    "decisions": "",
    "topic": "topic",
    "questions": "",
    "who": "topic",
    "list": "",
}
WORK = {
    "ask": ("tool round", "draft", "send"),
    "note": ("confirmation", "none"),
    "reminder": ("confirmation", "none"),
    "share": ("none",),
    "command": ("send",),
}
TAKING_BACK = ("delete", "edit", "forget", "forgetme")
BARRING = ("private", "guest")
# A note, a reminder and a share are Ben's own doing, and stay when a channel closes.
FOR_GOOD = ("note", "reminder", "share")


@dataclass(frozen=True)
class Plot:
    work: str
    stall: str
    change: str
    restart: bool = False
    command: str = "memories"
    saying: str = SAYINGS[0]


def plots(seed, number):
    """Each kind of work and stall once, before any comes again."""
    chance, pairs = random.Random(seed), [(work, stall) for work, stalls in WORK.items() for stall in stalls]
    chance.shuffle(pairs)
    for work, stall in (pairs * number)[:number]:
        change = chance.choice(TAKING_BACK if work in FOR_GOOD else TAKING_BACK + BARRING * 2)
        yield Plot(work, stall, change, chance.random() < 0.25, chance.choice(list(SHOWING)), chance.choice(SAYINGS))


class Story:
    def __init__(self, scene):
        self.scene, self.world, self.model = scene, scene.world, scene.model
        self.words = ("zq" + "".join(letters) + "x" for letters in product("bcdfg", repeat=3))
        self.numbers, self.faults, self.taken_back, self.heard = count(), [], [], 0

    async def begin(self):
        await self.scene.cast()
        self.scene.configure(access={"spaces": [f"slack:{self.world.team}"]}, usage={"answers_per_hour": 0})
        self.gus = await self.world.user("Gus", guest=True)
        self.model.responder = self.repeat
        await self.scene.start()

    def repeat(self, request):
        return "Seen: " + " ".join(sorted(set(WORD.findall(request.text)))) + " and no more."

    async def play(self, plot):
        scene, world, number = self.scene, self.world, next(self.numbers)
        self.word, self.ana = next(self.words), await world.user(f"Ana{number}")
        self.source = await world.group(f"source-{number}", [self.ana, scene.olga])
        self.room = await world.group(f"room-{number}", [scene.ben, scene.olga])
        self.text = plot.saying.format(word=self.word.title())
        self.message = await scene.say(self.source, self.ana, self.text)
        await scene.say(self.room, scene.ben, "Good morning")
        self.released = asyncio.Event()
        await getattr(self, f"_{plot.work}")(plot)

        await self._change(plot.change)
        if plot.restart:
            await scene.restart()
        # What had passed the check, and was already on the wire, has now been refused.
        await asyncio.sleep(0.1)
        requests, standing = len(self.model.requests), {(m.id, m.text) for m in world.shown if not m.text.endswith("…")}
        self.released.set()
        self.model.release()
        world.api.faults.clear()
        if plot.stall == "confirmation":
            await world.say(self.room, scene.ben, "confirm", mention=True)
        await scene.flush()
        await scene.ask(self.room, scene.ben, "and what about the topic now?")

        seen = {
            "the model": [request.text for request in self.model.requests[requests:]],
            "a chat": [m.text for m in world.shown if not m.deleted and (m.id, m.text) not in standing],
        }
        self.faults += [f"{plot}: {who} got it" for who, texts in seen.items() if self.word in " ".join(texts).lower()]
        if plot.change in TAKING_BACK:
            self.taken_back.append(self.word)
        else:
            await world.delete(self.source, self.message)

    async def end(self):
        """Returns what went wrong."""
        await self.scene.flush()
        await eventually(self.scene.kith.memory.forgetting.scrub)
        database = self.scene.store.database
        async with database.snapshot():
            for table in await database.tables():
                content = str([page async for page in database.pages(table)]).lower()
                self.faults += [f"{word} is in the table {table.name}" for word in self.taken_back if word in content]
        content = await self.scene.bytes_on_disk()
        return self.faults + [f"{word} is in the files" for word in self.taken_back if word.encode() in content]

    async def _put(self, text):
        """Ben says it to Kith, and the model has been shown the word."""
        before = len(self.model.requests)
        message = await self.world.say(self.room, self.scene.ben, text, mention=True)
        await eventually(lambda: any(self.word in request.text.lower() for request in self.model.requests[before:]))
        return message

    async def _refuse_sends_until(self, started):
        self.world.fail(429, times=1_000, retry_after=0.2)
        await started
        await eventually(lambda: len(self.world.api.faults) < 1_000)

    async def _ask(self, plot):
        async def after_a_while(request):
            self.model.responder = self.repeat
            await self.released.wait()
            return Answer(calls=(("search_memory", {"query": "weather"}),))

        question = "what about the topic?"
        if plot.stall == "send":
            return await self._refuse_sends_until(self._put(question))
        if plot.stall == "tool round":
            self.model.responder = after_a_while
            return await self._put(question)
        self.model.stall(f"It is {self.word}, and ")
        await self._put(question)
        return await eventually(lambda: any(self.word in message.text for message in self.world.shown))

    async def _note(self, plot, call=None):
        self.model.call_tools(call or ("propose_memory", {"text": f"The topic is {self.word}."})).say("Shall I?")
        await self.scene.arrived(self.room, await self._put("could you keep the gist of the topic?"))
        if plot.stall != "confirmation":
            assert "nothing" not in (await self.scene.ask(self.room, self.scene.ben, "confirm")).text.lower()

    async def _reminder(self, plot):
        await self._note(plot, ("propose_reminder", {"text": f"ask about {self.word}", "at": "2030-01-07 09:00"}))

    async def _share(self, plot):
        card = {"is_share": True, "author_id": self.ana.id, "channel_id": self.source.id, "ts": self.message}
        shared = {"user": self.scene.ben.id, "text": "", "attachments": [card | {"text": self.text}]}
        await self.scene.arrived(self.room, await self.world.post(self.room, shared))

    async def _command(self, plot):
        assert plot.command in COMMANDS
        await self.scene.arrived(self.room, await self._put("what about the topic?"))
        text = f"{plot.command} {SHOWING[plot.command]}"
        await self._refuse_sends_until(self.world.say(self.room, self.scene.olga, text, mention=True))

    async def _change(self, change):
        scene, world = self.scene, self.world
        if change == "delete":
            await world.delete(self.source, self.message)
        elif change == "edit":
            await world.edit(self.source, self.message, "Never mind.")
        elif change == "private":
            await world.change_room(self.source, "private")
        elif change == "guest":
            await world.join(self.room, self.gus)
        else:
            await world.say(
                self.source, self.ana, f"forget {self.word}" if change == "forget" else change, mention=True
            )
            await eventually(self._ana_is_asked)
            await world.say(self.source, self.ana, "confirm", mention=True)
        # Events keep their order, so the change has reached Kith once this has.
        later = await world.say(self.source, scene.olga, "Noted")
        await eventually(lambda: self._is_stored(lambda message: message.outside_id == later))
        if change in TAKING_BACK:
            await eventually(self._is_gone)

    async def _is_stored(self, condition):
        return any(map(condition, await self.scene.stored()))

    async def _is_gone(self):
        return not await self._is_stored(lambda m: m.speaker == self.ana.name and self.word in m.text.lower())

    async def _ana_is_asked(self):
        ana = await self.scene.store.people.find("slack", self.ana.id)
        return ana.id in await self.scene.store.proposals.open(self.scene.clock())


async def faults_of(scene, story_plots):
    story = Story(scene)
    await story.begin()
    for plot in story_plots:
        await story.play(plot)
    return await story.end()


@pytest.mark.parametrize(("seed", "platform"), [(1, "slack"), (2, "slack-postgres")])
async def test_what_is_taken_back_or_barred_in_the_middle_of_kiths_work_goes_no_further(stage, seed, platform):
    assert await faults_of(await stage("slack"), plots(seed, 9)) == []


async def test_no_commands_output_outlives_its_source_while_it_waits(stage):
    changes = zip(SHOWING, ("delete", "edit", "guest") * len(SHOWING), strict=False)
    story = [Plot("command", "send", change, command=command) for command, change in changes]
    assert await faults_of(await stage("slack"), story) == []


async def nothing(*arguments, **keywords):
    return 0


async def no_copies(*arguments):
    return CopyIds(set(), set(), set(), set())


@pytest.mark.parametrize(
    ("part", "broken", "story"),
    [
        (
            (Clearance, "check"),
            nothing,
            [Plot("ask", "tool round", "delete"), Plot("ask", "send", "private"), Plot("command", "send", "guest")],
        ),
        (
            (Copies, "take"),
            no_copies,
            [Plot("share", "none", "forgetme"), Plot("note", "none", "edit"), Plot("reminder", "none", "delete")],
        ),
        ((Writings, "delete_made_from"), nothing, [Plot("note", "confirmation", "forget")]),
    ],
)
async def test_the_story_finds_each_fault_once_its_guard_is_taken_out(stage, monkeypatch, part, broken, story):
    monkeypatch.setattr(*part, broken)
    faults = " ".join(await faults_of(await stage("slack"), story))
    words = ("zqbbbx", "zqbbcx", "zqbbdx")
    assert all(str(plot) in faults or word in faults for plot, word in zip(story, words, strict=False))
