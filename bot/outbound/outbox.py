"""The outbox. What Kith says is on disk before it is sent, and counts as said only once the platform accepts it."""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from itertools import count

from pydantic import TypeAdapter

from bot.access.clearance import Clearance, SourcesLostError
from bot.access.connections import Connections
from bot.events import Address, File, Reply
from bot.outbound.posts import Pacer, Posts
from bot.platform import Platform, PlatformError, RefusedError, UnavailableError
from bot.retries import FAILED_AGAIN, HOPELESS_AFTER, NotNowError, retry_write
from kg.clock import Clock
from kg.store.queue import Job, NewJob
from kg.store.store import Store
from kg.types.audience import OPERATOR
from kg.types.identity import Account, Place

log = logging.getLogger(__name__)

OUTPUT_LANE = "output"
# After this long nobody is waiting for a command's output any more.
OUTPUT_LIFE = timedelta(minutes=2)
PATIENCE = timedelta(hours=6)
FIRST_WAIT_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 120
UNSTORED_TRIES = 4
AGAIN, MOST_AGAIN = "/again", 3


@dataclass(frozen=True, slots=True)
class Outgoing:
    """A message that waits in the outbox."""

    to: Address
    reply: Reply = field(default_factory=Reply)
    writing_id: int | None = None
    """A writing is read when it is sent, so one that has been forgotten by then is not sent."""
    fallback: str = ""
    """Said in the open where the reply cannot be delivered. It must give nothing away."""
    again: tuple[NewJob, ...] = ()
    """The inbox's jobs that write it anew, should its audience have changed by the time it is sent."""


OUTGOING = TypeAdapter(Outgoing)
OnOutcome = Callable[[str, str | None], Awaitable[None]]


def lane_of(to: Address, kind: str) -> str:
    return f"{kind} {to.place.platform} {to.place.id or to.only_for} {to.thread or ''}"


def directly_to(account: Account) -> Address:
    """The platform is asked for the direct chat when there is something to send."""
    return Address(Place(account.platform, "", direct=True), only_for=account.id)


def job_for(key: str, outgoing: Outgoing, kind: str) -> NewJob:
    return NewJob(key, outgoing.to.place.platform, lane_of(outgoing.to, kind), OUTGOING.dump_json(outgoing).decode())


class Outbox:
    """The queue of all that Kith says, and its delivery."""

    def __init__(self, store: Store, connections: Connections, clearance: Clearance, clock: Clock) -> None:
        self._store = store
        self._connections = connections
        self._clearance = clearance
        self._clock = clock
        self._unstored: set[asyncio.Task[bool]] = set()
        self.pacer = Pacer()
        self.on_outcome: list[OnOutcome] = []
        """Each is called with a row's key and its error, if it has one, in the transaction that finishes the row."""

    async def post(self, key: str, outgoing: Outgoing, kind: str = "notice") -> None:
        """Joins the caller's transaction. A key is said once, and one kind reaches a conversation in order."""
        await self._store.outbox.put(job_for(key, outgoing, kind), self._clock())

    async def begin(self, key: str, to: Address, kind: str) -> Posts | None:
        """Holds a place for a message that is still being written. None while an earlier one is on its way."""
        queue = self._store.outbox
        await queue.add([job_for(key, Outgoing(to), kind)], self._clock(), "held")
        first = (await queue.waiting(lane_of(to, kind), 1))[0]
        return Posts(queue, self.pacer, to, key, first.progress) if first.key == key else None

    async def take_down(self, key: str, to: Address, message_ids: Sequence[str]) -> None:
        """Deletes messages that Kith has posted. Joins the caller's transaction."""
        async with self._store.transaction():
            await self.post(key, Outgoing(to))
            await self._store.outbox.set_progress(key, json.dumps([[message_id, ""] for message_id in message_ids]))

    def send_unstored(self, to: Address, markdown: str) -> asyncio.Task[bool]:
        """A short notice that leaves no trace: for people whom Kith may keep nothing about, or of a full disk.

        The task gives False if the platform could not be reached.
        """
        task = asyncio.create_task(self._send_unstored(to, markdown))
        self._unstored.add(task)
        task.add_done_callback(self._unstored.discard)
        return task

    async def deliver(self, job: Job) -> None:
        outgoing = OUTGOING.validate_json(job.payload)
        deadline = job.created + (OUTPUT_LIFE if job.lane.startswith(OUTPUT_LANE) else PATIENCE)
        for attempt in count():
            try:
                return await self._try(await self._store.outbox.find(job.key) or job, outgoing)
            except SourcesLostError:
                outgoing = await self._withdraw(job, outgoing)
            except RefusedError as error:
                return await self._fail(job, outgoing, str(error))
            except (PlatformError, NotNowError) as error:
                if self._clock() > deadline:
                    return await self._fail(job, outgoing, str(error))
                if isinstance(error, NotNowError):
                    raise
                if attempt == 0 and job.attempts > 1:
                    await self._store.outbox.reset_attempts(job)
                log.warning("A message to %s was not accepted, and will be sent again: %s", job.route, error)
                # A wait that the platform named is kept by the pacer.
                await asyncio.sleep(min(FIRST_WAIT_SECONDS * 2 ** min(attempt, 10), LONGEST_WAIT_SECONDS))
        return None

    async def give_up(self, job: Job) -> None:
        if job.attempts > HOPELESS_AFTER:
            # Even giving up has failed. Nothing is left but to clear the lane.
            await self._store.outbox.finish([job], self._clock(), FAILED_AGAIN)
        else:
            await self._fail(job, OUTGOING.validate_json(job.payload), FAILED_AGAIN)

    async def _try(self, job: Job, outgoing: Outgoing) -> None:
        platform, to = await self._reach(outgoing.to)
        reply, posts = outgoing.reply, Posts(self._store.outbox, self.pacer, to, job.key, job.progress)
        if outgoing.writing_id is not None:
            if writing := await self._store.writings.get(OPERATOR, outgoing.writing_id):
                reply = replace(reply, text=writing.markdown, file=reply.file and File(reply.file.name, writing.text))
                posts.check = partial(self._clearance.check_writing, writing, private=bool(outgoing.to.only_for))
            else:
                reply = Reply(reply.text)
        if reply.reaction and to.reply_to:
            # A group may have switched reactions off.
            with suppress(RefusedError):
                await platform.react(to, to.reply_to, reply.reaction)
        await posts.show(platform, reply.text, reply.buttons)
        if reply.file:
            await posts.take_turn(platform)
            await platform.send_file(to, reply.file)
        await retry_write(partial(self._delivered, job, outgoing, posts.ids))

    async def _withdraw(self, job: Job, outgoing: Outgoing) -> Outgoing:
        """Gives what goes out in its place. What was only barred is written again; of what was forgotten, a notice."""
        async with self._store.transaction():
            barred = await self._store.writings.delete([outgoing.writing_id or 0])
            if not (barred and outgoing.again and job.key.count(AGAIN) < MOST_AGAIN):
                return outgoing
            await self._store.inbox.add([replace(one, key=one.key + AGAIN) for one in outgoing.again], self._clock())
            nothing = Outgoing(outgoing.to)
            await self._store.outbox.set_payload(job.key, OUTGOING.dump_json(nothing).decode())
            return nothing

    async def _delivered(self, job: Job, outgoing: Outgoing, message_ids: list[str]) -> None:
        async with self._store.transaction():
            if outgoing.writing_id is not None:
                await self._store.writings.record_posts(outgoing.writing_id, message_ids)
                await self._store.writings.delete_outputs(self._clock() - OUTPUT_LIFE * 2, outgoing.writing_id)
            await self._finish(job, None)

    async def _reach(self, to: Address) -> tuple[Platform, Address]:
        if to.place.id:
            if platform := self._connections.serving(to.place):
                return platform, to
            raise NotNowError(f"{to.place.platform} is not connected")
        error: PlatformError = UnavailableError(f"{to.place.platform} is not connected")
        for platform in self._connections.platforms:
            if platform.name == to.place.platform and to.only_for:
                try:
                    return platform, replace(to, place=await platform.direct_place(to.only_for), only_for=None)
                except PlatformError as raised:
                    error = raised
        raise error

    async def _fail(self, job: Job, outgoing: Outgoing, cause: str) -> None:
        log.error("A message to %s could not be delivered: %s", job.route, cause)
        async with self._store.transaction():
            await self._finish(job, cause)
            if outgoing.fallback:
                in_the_open = replace(outgoing.to, only_for=None)
                await self.post(f"{job.key}/undelivered", Outgoing(in_the_open, Reply(outgoing.fallback)))

    async def _finish(self, job: Job, error: str | None) -> None:
        async with self._store.transaction():
            if await self._store.outbox.finish([job], self._clock(), error):
                for report in self.on_outcome:
                    await report(job.key, error)

    async def _send_unstored(self, to: Address, markdown: str) -> bool:
        key = secrets.token_hex(8)
        for attempt in range(UNSTORED_TRIES):
            try:
                platform, to = await self._reach(to)
                await self.pacer.wait(platform, to.place)
                await platform.send(to, platform.render(markdown)[0], key)
            except (UnavailableError, NotNowError):
                await asyncio.sleep(FIRST_WAIT_SECONDS * 2**attempt)
            except PlatformError:
                return True
            else:
                return True
        return False
