"""Digests as the operator sets, tries and starts them."""

import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from bot.access.viewpoint import find_chat, find_viewpoint
from bot.app import Kith
from bot.config.digests import EVERY_CHAT, INSTRUCTION_LENGTH, DigestSettings
from bot.digests.digest import Digest, DigestRequest
from bot.runtime.runs import Due, finish, look_up, write_digest
from bot.schedule.planning import is_configured
from kg.errors import InputError, KithError, NotFoundError
from kg.store.schedules.runs import Run
from kg.store.schedules.schedules import Schedule
from kg.types.messages import Chat

YEARS = range(1900, 3000)
# The start of a period belongs to it, and the store reads what comes after a time.
INSTANT = timedelta(microseconds=1)


@dataclass(frozen=True, slots=True)
class ScheduledDigest:
    """A digest's schedule, with its chat and its last run."""

    schedule: Schedule
    chat: Chat
    last: Run | None = None


@dataclass(frozen=True, slots=True)
class OperatorDigests:
    """What `kith digest` does. Chats are given by name."""

    kith: Kith

    async def add(self, settings: DigestSettings) -> ScheduledDigest:
        planner, chat = self.kith.planner, await find_chat(self.kith.store, settings.chat)
        settings = settings.model_copy(update={"covers": await self._addresses(settings.covers)})
        new = planner.digest_from(settings, chat, await planner.reader_of(chat), uuid.uuid4().hex)
        return ScheduledDigest(await planner.add_digest(chat, new), chat)

    async def waiting_for_a_chat(self) -> list[str]:
        """Takes up the config's digests, and returns the chats among them that Kith has not met."""
        return await self.kith.planner.follow_config(prune=False)

    async def all(self, chat: str | None) -> list[ScheduledDigest]:
        store = self.kith.store
        digests = await store.schedules.coming("digest", chat=(await find_chat(store, chat)).id if chat else None)
        chats, last = await store.chats.by_id(one.chat_id for one in digests), await store.schedules.runs.last()
        return [ScheduledDigest(one, chats[one.chat_id], last.get(one.id)) for one in digests]

    async def remove(self, number: int) -> None:
        if is_configured(digest := await self._numbered(number)):
            raise InputError(f"Digest {number} is set in the config. Take it out of `digests` there, and restart.")
        await self.kith.planner.remove(digest)

    def check_guidance(self, instruction: str, playbook: str | None) -> None:
        if len(instruction) > INSTRUCTION_LENGTH:
            raise InputError(f"--instruction takes {INSTRUCTION_LENGTH:,} characters at most. Make it a playbook.")
        if playbook and self.kith.playbooks.get(playbook) is None:
            raise NotFoundError(f"There is no playbook called {playbook!r}. `kith playbooks list` shows them.")

    async def request(self, chat: str, person: str | None, covers: Sequence[str]) -> DigestRequest:
        kith = self.kith
        viewpoint, where = await find_viewpoint(kith.store, chat, person), await find_chat(kith.store, chat)
        heard = await viewpoint.audience(kith.audiences)
        audience = await kith.digester.narrowed(where, heard, await self._addresses(covers))
        return DigestRequest(chat=where, audience=audience, zone=kith.config.of(where).zone)

    async def preview(self, request: DigestRequest, start: datetime, end: datetime) -> Digest | None:
        read = partial(self.kith.store.messages.between, request.audience, start - INSTANT, end)
        return await self.kith.digester.make(request, read)

    async def last_talk(self, request: DigestRequest, end: datetime) -> datetime | None:
        ever = datetime(YEARS.start, 1, 1, tzinfo=UTC)
        last = await self.kith.store.messages.between(request.audience, ever, end, 1)
        return last[0].time if last else None

    async def start(self, number: int) -> Due:
        """Opens a run out of turn, unless one is open."""
        kith, schedule = self.kith, await self._numbered(number)
        runs = kith.store.schedules.runs
        async with kith.store.transaction():
            if not any(one.schedule_id == number for one in await runs.open()):
                await runs.add(number, [(kith.clock().astimezone(ZoneInfo(schedule.zone)), "writing")])
            due = await look_up(kith, (await runs.of(number))[-1])
        if due is None:
            raise KithError(f"Digest {number} has just been removed.")
        return due

    @asynccontextmanager
    async def delivering(self, due: Due) -> AsyncIterator[Digest | None]:
        """For a chat on no platform. The run counts as delivered once the caller has shown it."""
        digest, progress = await write_digest(self.kith, due)
        yield digest
        done = replace(due, run=replace(due.run, progress=progress.dump()))
        await finish(self.kith, done, "delivered" if digest else "quiet")

    async def _numbered(self, number: int) -> Schedule:
        if (digest := await self.kith.store.schedules.get(number)) is None or digest.kind != "digest":
            raise NotFoundError(f"There is no digest {number}. `kith digest list` shows the ids.")
        return digest

    async def _addresses(self, names: Sequence[str]) -> tuple[str, ...]:
        store = self.kith.store
        return tuple([name if name == EVERY_CHAT else (await find_chat(store, name)).address for name in names])
