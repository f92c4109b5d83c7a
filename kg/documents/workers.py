"""The workers that draw each document's graph, and the upkeep around them."""

import asyncio
import logging
import os
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from kg.documents.errors import UnreadableError
from kg.documents.extractors.protocol import Extractor, ExtractorContext, MissingExtractorError, load_extractor
from kg.documents.graph_files import PREFIX, GraphFile
from kg.documents.library import Library
from kg.documents.mapping import mapped
from kg.documents.mirrors import Mirror, catch_up
from kg.errors import KithError
from kg.store.documents.documents import EVERYTHING
from kg.store.documents.jobs import DocumentJob
from kg.text import one_line
from kg.types.documents import State

log = logging.getLogger(__name__)

# A worker renews its hold three times in this span. One that has not is taken for dead.
HOLD = timedelta(seconds=60)
# The wait before the second attempt. Each later one is four times as long.
FIRST_RETRY = timedelta(seconds=2)
# For an extractor that went missing or failed to load. Loading may mean a download.
MISSING_RETRY = timedelta(minutes=1)
# How soon work is noticed that another process added, or that has come due.
POLL_SECONDS = 1.0
UPKEEP_SECONDS = 5.0
# The isolated processes are ended after so many rounds of upkeep with no work.
IDLE_ROUNDS = 12


class Workers:
    """The tasks that extract each document's graph."""

    def __init__(
        self,
        library: Library,
        means: ExtractorContext,
        count: int = 2,
        attempts: int = 3,
        mirrors: Sequence[Mirror] = (),
        after_removal: Callable[[Path], None] = lambda graph: None,
    ) -> None:
        self._library, self._means = library, means
        self._store, self._jobs, self._clock = library.store, library.store.documents.jobs, library.clock
        self._count, self._attempts = count, attempts
        self._mirrors, self._after_removal = mirrors, after_removal
        self._extractors: dict[str, Extractor] = {}
        self._missing: dict[str, tuple[str, datetime]] = {}
        """Why each failed to load, and when."""
        self._loading, self._mirroring = asyncio.Lock(), asyncio.Lock()
        self._problems: set[str] = set()
        self._idle_rounds = 0

    async def run(self) -> None:
        """Until cancelled. Any number of processes may run workers on one database."""
        async with asyncio.TaskGroup() as tasks:
            for number in range(1, self._count + 1):
                tasks.create_task(self._work(f"{socket.gethostname()}:{os.getpid()}:{number}"))
            for chore in (self.upkeep, self._embed_backlog, self._mirror):
                tasks.create_task(_repeat(chore))

    async def update_mirrors(self) -> list[str]:
        """Gives a line for each that cannot be reached. What it is owed stays on record."""
        async with self._mirroring:
            problems = []
            for mirror in await self._all_mirrors():
                try:
                    await catch_up(self._library, mirror)
                except KithError as error:
                    problems.append(str(error))
            return problems

    async def backlog(self) -> dict[str, int]:
        """For each mirror, the documents that it has yet to take or to remove."""
        copies = self._store.documents.copies
        return {
            mirror.name: len(await copies.owed(mirror.name, mirror.graph)) + len(await copies.outlived(mirror.name))
            for mirror in await self._all_mirrors()
        }

    async def _all_mirrors(self) -> list[Mirror]:
        files = await self._store.documents.copies.graph_files(PREFIX)
        return [*(GraphFile(file, self._after_removal) for file in files), *self._mirrors]

    async def _mirror(self) -> None:
        problems = set(await self.update_mirrors())
        for problem in problems - self._problems:
            log.warning("Documents wait to be copied: %s", problem)
        self._problems = problems

    async def _embed_backlog(self) -> None:
        while await self._library.embed_backlog():
            pass

    async def upkeep(self) -> None:
        """Recovers stale work, resumes what waited for an extractor, and removes what has expired."""
        now = self._clock()
        for job, until in await self._jobs.processing():
            if until <= now or _has_ended(job.worker or ""):
                state: State = "pending" if job.attempts < self._attempts else "failed"
                await self._jobs.put_down(job, state, "its worker stopped", now, now if state == "pending" else None)
                self._jobs.changed.set()
        for name in await self._jobs.awaited_extractors(now):
            with suppress(MissingExtractorError):
                await self._extractor(name)
                await self._jobs.resume(name, now)
        await self._library.remove_expired()
        self._idle_rounds += 1
        if self._idle_rounds % IDLE_ROUNDS == 0:
            await self._means.isolation.rest()

    async def _work(self, worker: str) -> None:
        while True:
            try:
                self._jobs.changed.clear()
                while job := await self._jobs.claim(worker, self._clock(), self._clock() + HOLD):
                    self._idle_rounds = 0
                    await self._hold(job)
            except KithError as error:
                log.warning("A document worker is held up: %s", error)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._jobs.changed.wait()

    async def _hold(self, job: DocumentJob) -> None:
        renewing = asyncio.create_task(self._renew(job))
        try:
            await self._attempt(job)
        except asyncio.CancelledError:
            await self._jobs.put_down(job, "pending", None, self._clock(), self._clock(), counts=False)
            raise
        finally:
            renewing.cancel()

    async def _renew(self, job: DocumentJob) -> None:
        while True:
            await asyncio.sleep(HOLD.total_seconds() / 3)
            with suppress(KithError):
                await self._jobs.renew(job, self._clock() + HOLD)

    async def _attempt(self, job: DocumentJob) -> None:
        try:
            await self._extract(job)
        except MissingExtractorError as error:
            wait = MISSING_RETRY if job.extractor in self._extractors else timedelta()
            await self._jobs.put_down(job, "skipped", str(error), self._clock(), self._clock() + wait, counts=False)
        except Exception as error:  # An extractor may be a stranger's library, and raise anything.
            reason = one_line(str(error) if isinstance(error, KithError) else type(error).__name__, 300)
            log.info("Attempt %d at document %d failed: %s", job.attempts, job.document_id, reason)
            now = self._clock()
            if job.attempts < self._attempts and not isinstance(error, UnreadableError):
                await self._jobs.put_down(job, "pending", reason, now, now + FIRST_RETRY * 4 ** (job.attempts - 1))
            else:
                await self._jobs.put_down(job, "failed", reason, now, None)

    async def _extract(self, job: DocumentJob) -> None:
        extractor, documents = await self._extractor(job.extractor), self._store.documents
        if not (document := (await documents.by_id(EVERYTHING, [job.document_id])).get(job.document_id)):
            return
        chunks = await documents.chunks(EVERYTHING, document.id)
        text = "".join(chunk.text for chunk in chunks)
        findings = await extractor.extract(text, document.language)
        extracted = await asyncio.to_thread(mapped, text, [chunk.start for chunk in chunks], findings)
        async with self._store.transaction():
            await documents.take_turn()
            if await self._jobs.complete(job, extracted, self._clock()):
                await documents.graphs.put(document.id, extracted)

    async def _extractor(self, name: str) -> Extractor:
        if name not in self._extractors:
            async with self._loading:
                if name not in self._extractors:
                    self._extractors[name] = await self._load(name)
        return self._extractors[name]

    async def _load(self, name: str) -> Extractor:
        if name in self._missing and self._clock() < self._missing[name][1] + MISSING_RETRY:
            raise MissingExtractorError(self._missing[name][0])
        try:
            return await asyncio.to_thread(load_extractor, name, self._means)
        except MissingExtractorError as error:
            self._missing[name] = str(error), self._clock()
            raise


async def _repeat(chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except KithError as error:
            log.warning("The upkeep of documents is held up: %s", error)
        await asyncio.sleep(UPKEEP_SECONDS)


def _has_ended(worker: str) -> bool:
    """Whether it was a process of this machine that is gone, whose hold nobody need wait out."""
    host, _, process = worker.rpartition(":")[0].rpartition(":")
    # On Windows, this signal would end the process rather than ask after it.
    if host == socket.gethostname() and process.isdecimal() and os.name == "posix":
        try:
            os.kill(int(process), 0)
        except OSError as error:
            return isinstance(error, ProcessLookupError)
    return False
