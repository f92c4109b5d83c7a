"""Making a platform's messages show a text, by sending and editing, at the pace that the platform allows."""

import asyncio
import hashlib
import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial

from bot.events import Address, Button
from bot.platform import Part, Platform, RefusedError, UnavailableError
from bot.retries import retry_write
from kg.store.queue import Queue
from kg.types.identity import Place

# A quiet chat takes a few messages at once. The platforms' limits are averages.
BURST = 3
# Past this many chats, those that have been quiet are dropped from the record.
REMEMBERED_CHATS = 10_000
# In all chats together. Many replies at once each grow less often, and leave the processor to what cannot wait.
DRAFTS_A_SECOND = 10
UNFINISHED = " …"


class Pacer:
    """The turns to send: each chat's and then each platform's, so that a chat which must wait holds up no other."""

    def __init__(self) -> None:
        self._free_at: dict[tuple[str, str | None], float] = {}
        self._drafts_until = 0.0

    async def wait(self, platform: Platform, place: Place) -> None:
        await self._take_turn((place.platform, place.id), platform.pace(place))
        await self._take_turn((place.platform, None), platform.pace(None))

    async def _take_turn(self, where: tuple[str, str | None], pace: float) -> None:
        now = asyncio.get_running_loop().time()
        if len(self._free_at) > REMEMBERED_CHATS:
            self._free_at = {chat: time for chat, time in self._free_at.items() if time > now}
        turn = max(self._free_at.get(where, now), now)
        self._free_at[where] = turn + pace
        await asyncio.sleep(turn - now - (BURST - 1) * pace)

    def admits_draft(self, place: Place) -> bool:
        """Whether an edit that could be left out would hold up nothing. If so, it is counted."""
        now = asyncio.get_running_loop().time()
        if self._drafts_until > now + 1 or any(
            self._free_at.get((place.platform, w), 0) > now for w in (place.id, None)
        ):
            return False
        self._drafts_until = max(self._drafts_until, now) + 1 / DRAFTS_A_SECOND
        return True

    def hold_off(self, platform: Platform, place: Place, seconds: float) -> None:
        until = asyncio.get_running_loop().time() + seconds + (BURST - 1) * platform.pace(place)
        self._free_at[place.platform, place.id] = max(until, self._free_at.get((place.platform, place.id), 0))


class Posts:
    """The messages that show one outbox row. Each id is on disk as soon as it is known, so a retry edits them."""

    def __init__(self, queue: Queue, pacer: Pacer, to: Address, key: str, progress: str | None) -> None:
        self.check: Callable[[], Awaitable[None]] | None = None
        """Awaited after every wait, just before words are sent. It raises if they must not be."""
        self._queue = queue
        self._pacer = pacer
        self._to = to
        self._key = key
        self._shown: list[list[str]] = json.loads(progress or "[]")
        self._saved: list[list[str]] = json.loads(progress or "[]")

    @property
    def ids(self) -> list[str]:
        return [message_id for message_id, _ in self._shown]

    async def show(
        self, platform: Platform, markdown: str, buttons: Sequence[Button] = (), *, growing: bool = False
    ) -> None:
        """With an empty text, the messages are deleted."""
        parts = await asyncio.to_thread(platform.render, markdown) if markdown.strip() else []
        if parts:
            last, sign = parts[-1], UNFINISHED if growing else ""
            parts[-1] = Part(last.markup + sign, last.plain + sign, last.rich, tuple(buttons), growing)
        try:
            for at, part in enumerate(parts):
                await self._show_part(platform, at, part)
            while len(self._shown) > len(parts):
                await self._delete_last(platform)
        except UnavailableError as error:
            if error.retry_after:
                self._pacer.hold_off(platform, self._to.place, error.retry_after)
            raise

    async def take_turn(self, platform: Platform) -> None:
        await self._pacer.wait(platform, self._to.place)
        if self.check:
            await self.check()

    async def _show_part(self, platform: Platform, at: int, part: Part) -> None:
        to = self._to if at == 0 else replace(self._to, reply_to=None, notify=None)
        looks = "".join((part.markup, *(button.data for button in part.buttons), "+" * part.growing))
        fingerprint = hashlib.sha256(looks.encode(errors="replace")).hexdigest()[:12]
        if at < len(self._shown):
            if self._shown[at][1] == fingerprint:
                return None
            await self.take_turn(platform)
            # An edit whose outcome is unknown must not be taken for one that never happened.
            self._shown[at][1] = ""
            if self._saved[at][1]:
                await self._save()
            try:
                await platform.edit(to, self._shown[at][0], part)
            except RefusedError:
                # The unfinished reply was deleted, or was only a preview. It is sent anew, under an unused key.
                key = f"{self._key}/{at}/{self._shown[at][0]}"
                await self.take_turn(platform)
                return await self._record(at, await platform.send(to, part, key), fingerprint)
            # Not worth a write: after a crash, the edit is merely made again.
            self._shown[at][1] = fingerprint
            return None
        await self.take_turn(platform)
        # Discord answers a repeated key with the earlier message, so a different text needs a different key.
        message_id = await platform.send(to, part, f"{self._key}/{at}/{fingerprint}")
        return await self._record(at, message_id, fingerprint)

    async def _delete_last(self, platform: Platform) -> None:
        await self._pacer.wait(platform, self._to.place)
        with suppress(RefusedError):
            await platform.delete(self._to, self._shown[-1][0])
        self._shown.pop()
        await self._save()

    async def _record(self, at: int, message_id: str, fingerprint: str) -> None:
        self._shown[at : at + 1] = [[message_id, fingerprint]]
        await self._save()

    async def _save(self) -> None:
        """Waits out a full disk: to give up now would be to forget a message, and to send it again."""
        await retry_write(partial(self._queue.set_progress, self._key, json.dumps(self._shown)))
        self._saved = deepcopy(self._shown)
