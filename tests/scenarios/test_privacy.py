"""No word reaches an audience that could not have heard it.

A seeded story is played on real adapters, with a unique word in each message. Who may hear each word is worked out
here, from the story alone, and compared with what every way of reading gives.
"""

import random
import re
import sys
from dataclasses import dataclass, field
from itertools import count

import pytest

from kg.memory.recall import Query
from kg.store.db import database as sql
from tests.kg.record.secretary import Parrot
from tests.scenarios.readers import outside_readings

WORD = re.compile(r"zq[a-z]{3}x", re.IGNORECASE)
SAYINGS = (
    "I like {word} as a topic.",
    "We decided to use {word} for the topic.",
    "I'll send the {word} topic by Friday.",
    "Has anyone seen the topic at {word} Hall?",
    "I live in {word}. New topic!",
)
STEPS = 45


@dataclass(eq=False)
class Someone:
    world: object
    user: object
    direct: "Room" = None
    guest: bool = False
    twin: "Someone" = None


@dataclass(eq=False)
class Room:
    world: object
    room: object
    members: dict = field(default_factory=dict)
    """Each with the step at which they last joined."""
    private: bool = True
    hears: list = field(default_factory=list)
    thread: str | None = None

    @property
    def in_a_space(self):
        return self.world.platform != "telegram" and not self.room.direct

    @property
    def open_to_its_space(self):
        return self.in_a_space and not self.private


@dataclass
class Saying:
    word: str
    room: Room
    speaker: Someone
    step: int


class Story:
    def __init__(self, scene, seed):
        self.scene, self.random = scene, random.Random(seed)
        self.people, self.groups, self.said, self.steps = [], [], [], count(1)
        self.leaks, self.heard, self.links = [], 0, 0

    def may_hear(self, room, asker):
        if not room.room.direct:
            rooms = [room, *room.hears]
            if room.in_a_space and not any(member.guest for member in room.members):
                rooms += [other for other in self.groups if other.world is room.world and other.open_to_its_space]
            return {saying.word for saying in self.said if saying.room in rooms}
        accounts = [account for account in (asker, asker.twin) if account]
        return {saying.word for saying in self.said if any(self.could_read(account, saying) for account in accounts)}

    def could_read(self, person, saying):
        room = saying.room
        if saying.speaker is person or (room.open_to_its_space and room.world is person.world and not person.guest):
            return True
        hides_history = room.world.platform == "telegram" and room.private
        return person in room.members and (not hides_history or room.members[person] < saying.step)

    async def set_the_stage(self):
        scene = self.scene
        for world in scene.worlds:
            here = [Someone(world, await world.user(f"{name} {world.platform}")) for name in ("Ana", "Ben", "Cy")]
            if world.platform == "slack":
                here.append(Someone(world, await world.user("Gus", guest=True), guest=True))
            for private in (False, True, self.random.random() < 0.5):
                # Everyone is in the first group, which is what makes them part of a Discord server.
                first = not any(group.world is world for group in self.groups)
                members = [
                    person for person in here if (first and not person.guest) or self.random.random() < 0.6
                ] or here[:1]
                room = await world.group(
                    f"room-{len(self.groups)}", [m.user for m in members], private=private, topics=True
                )
                self.groups.append(Room(world, room, dict.fromkeys(members, 0), private))
                self.groups[-1].thread = await world.thread(room, members[0].user)
            if world.platform == "discord":
                inside = self.random.sample(here, 2)
                thread = await world.private_thread(self.groups[-3].room, [person.user for person in inside])
                self.groups.append(Room(world, thread, dict.fromkeys(inside, 0)))
            for person in here:
                person.direct = Room(world, await world.direct(person.user), {person: 0})
            self.people += here
        people = [f"{person.world.platform}:{person.user.id}" for person in self.people]
        groups = [f"{group.world.platform}:{group.room.id}" for group in self.groups]
        # Everyone is an owner, since an owner must hear no more than a member.
        scene.configure(access={"owners": people, "groups": groups}, defaults={"personal_facts": True})
        scene.configure(recall={"results": 200}, usage={"answers_per_hour": 0, "daily_cost": 0})
        scene.model.responder = lambda request: "Seen: " + " ".join(sorted(set(WORD.findall(request.text))))
        await scene.start()

    async def play(self):
        for _ in range(STEPS):
            self.scene.clock.advance(seconds=70)
            moves = (self.speak, self.whisper, self.ask, self.come_or_go, self.share, self.link)
            await self.random.choices(moves, (12, 3, 3, 4, 1, 1))[0]()

    def someone_somewhere(self):
        room = self.random.choice([group for group in self.groups if group.members])
        return room, self.random.choice(list(room.members))

    async def speak(self, room=None, speaker=None):
        room, speaker = (room, speaker) if room else self.someone_somewhere()
        word = "zq" + "".join(chr(ord("a") + len(self.said) // 26**place % 26) for place in range(3)) + "x"
        self.said.append(Saying(word, room, speaker, next(self.steps)))
        text, thread = self.random.choice(SAYINGS).format(word=word.title()), self.random.choice([None, room.thread])
        await self.checked(
            room, speaker, self.scene.ask(room.room, speaker.user, text, world=room.world, thread=thread, mention=False)
        )

    async def whisper(self):
        person = self.random.choice(self.people)
        await self.speak(person.direct, person)

    async def ask(self, room=None, asker=None):
        if room is None:
            room, asker = self.someone_somewhere()
            room = self.random.choice([room, asker.direct])
        self.scene.model.call_tools(
            ("search_memory", {"query": "topic", "person": "me"}),
            ("read_around", {"number": 1}),
            ("read_record", {"what": "topic", "words": "topic"}),
            ("search_memory", {"chat": f"room-{len(self.said) % len(self.groups)}"}),
            ("list_messages", {"query": "topic"}),
            ("list_facts", {}),
        )
        await self.checked(
            room, asker, self.scene.ask(room.room, asker.user, "what about the topic?", world=room.world)
        )

    async def come_or_go(self):
        room = self.random.choice([group for group in self.groups if not group.open_to_its_space])
        person = self.random.choice([person for person in self.people if person.world is room.world])
        if person in room.members:
            del room.members[person]
            await room.world.leave(room.room, person.user)
        else:
            room.members[person] = next(self.steps)
            await room.world.join(room.room, person.user)
        await self.scene.say(person.direct.room, person.user, "thanks", world=room.world)

    async def share(self):
        (room, owner), other = self.someone_somewhere(), self.random.choice(self.groups)
        if other is not room and await self.scene.store.chats.find(other.world.platform, other.room.id):
            undo = room in other.hears
            await self.command(room, owner, "unshare" if undo else "share", f"{other.world.platform}:{other.room.id}")
            (other.hears.remove if undo else other.hears.append)(room)

    async def link(self):
        one, other = self.random.sample(self.people, 2)
        if one.twin:
            await self.command(one.direct, one, "unlink")
            one.twin.twin = one.twin = None
        elif not other.twin:
            code = re.search(r"\w{4}-\w{4}", (await self.command(one.direct, one, "link")).text)[0]
            for person, name, arguments in ((other, "link", code), (other, "confirm", ""), (one, "confirm", "")):
                await self.command(person.direct, person, name, arguments)
            one.twin, other.twin = other, one

    async def command(self, room, person, name, arguments=""):
        return await self.checked(
            room, person, self.scene.command(room.room, person.user, name, arguments, world=room.world), name
        )

    async def checked(self, room, asker, doing, way="a message"):
        """Whatever the model was sent and whatever was shown while that was done."""
        before = len(self.scene.model.requests)
        done = await doing
        files = [file.decode() for shown in done.shown for file in shown.files.values()]
        self.compare(room, asker, way, [done.text, *files, *(r.text for r in self.scene.model.requests[before:])])
        return done

    def compare(self, room, asker, way, texts):
        words = {word.lower() for word in WORD.findall(" ".join(texts))}
        self.heard += len(words)
        if leaked := words - self.may_hear(room, asker):
            self.leaks.append(f"{way} gave {asker.user.name} in {room.room.name} {sorted(leaked)}")
        return words

    async def keep_the_record(self):
        """By a model that repeats all that it is shown, and links everything to everything."""
        scene, answering = self.scene, self.scene.model.responder
        scene.model.responder = Parrot()
        scene.clock.advance(hours=3)
        recorder, rooms = scene.kith.recording.recorder(), {}
        for room in (*self.groups, *(person.direct for person in self.people)):
            if chat := await scene.store.chats.find(room.world.platform, room.room.id):
                rooms[room] = chat
        for steps in (recorder.write, recorder.link):
            for room, chat in rooms.items():
                before = len(scene.model.requests)
                async for step in steps([chat]):
                    self.links += step.links
                reader = next(iter(room.members), self.people[0])
                self.compare(room, reader, "the record", [request.text for request in scene.model.requests[before:]])
        scene.model.responder = answering

    async def read_in_every_way(self):
        scene = self.scene
        points = [(person.direct, person) for person in self.people]
        points += [(group, self.random.choice(list(group.members))) for group in self.groups if group.members]
        for room, asker in points:
            await self.ask(room, asker)
            commands = [("memories", ""), ("why", ""), ("todo", ""), ("forget", "topic"), ("catchup", "30d")]
            recorded = [("decisions", "30d"), ("topic", "topic"), ("questions", ""), ("who", "topic")]
            await self.command(room, asker, *self.random.choice(recorded))
            for name, arguments in self.random.sample(commands, 2) + [("export", "")] * room.room.direct:
                await self.command(room, asker, name, arguments)
            await scene.store.proposals.drop((await self.stored(room, asker))[1].id)
            chat, person = await self.stored(room, asker)
            audience = await scene.kith.audiences.of(chat, person)
            hits = await scene.kith.memory.recall.search(audience, Query("topic"), 200)
            found = self.compare(room, asker, "recall", [hit.message.text for hit in hits])
            assert found >= {saying.word for saying in self.said if saying.room is room}
            async for way, text in outside_readings(scene.kith, chat, person):
                self.compare(room, asker, way, [text])

    async def stored(self, room, asker):
        platform, store = room.world.platform, self.scene.store
        return await store.chats.find(platform, room.room.id), await store.people.find(platform, asker.user.id)


async def told(scene, seed):
    story = Story(scene, seed)
    await story.set_the_stage()
    await story.play()
    await story.keep_the_record()
    await story.read_in_every_way()
    return story


@pytest.mark.parametrize(
    ("seed", "platform", "beside"),
    [(1, "slack", "telegram"), (2, "discord", "telegram"), (3, "slack", "discord"), (4, "slack-postgres", "telegram")],
)
async def test_no_word_reaches_an_audience_that_could_not_hear_it(stage, seed, platform, beside):
    story = await told(await stage(platform.partition("-")[0], beside), seed)
    assert story.leaks == []
    assert story.links > len(story.said)
    assert story.heard > 10 * len(story.said)


async def test_the_story_shows_leaks_once_the_audience_filter_is_taken_out(stage, monkeypatch):
    for module in [
        module for module in sys.modules.values() if getattr(module, "__dict__", {}).get("heard") is sql.heard
    ]:
        monkeypatch.setattr(module, "heard", lambda audience, table: "1 = 1")
    assert (await told(await stage("slack"), 1)).leaks
