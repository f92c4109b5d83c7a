"""Saying things to a memory, with no platform in between."""

from datetime import timedelta
from itertools import count

from kg.types.identity import Account, Place
from kg.types.messages import NewMessage


class Talk:
    """Lines are written as "Ana: text"."""

    def __init__(self, memory, clock, ids=None):
        self.memory, self.store, self._clock, self._ids = memory, memory.store, clock, ids or count()

    async def chat(self, name="team"):
        return await self.store.chats.ensure(Place("test", name, name=name))

    async def person(self, name):
        return await self.store.people.ensure(Account("test", name, name))

    async def hear(self, *lines, chat="team", apart=timedelta(minutes=1), **fields):
        messages, place = [], await self.chat(chat)
        for line in lines:
            speaker, _, text = line.partition(": ")
            self._clock.now += apart
            said = {"outside_id": f"m{next(self._ids)}", "time": self._clock.now, "text": text, **fields}
            messages.append(NewMessage(chat=place, speaker=await self.person(speaker), **said))
        return await self.memory.add(messages)
