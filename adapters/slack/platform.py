"""One Slack workspace as a `Platform`."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from datetime import datetime

from slack_bolt.async_app import AsyncApp

from adapters.lookups import keep_rechecking
from adapters.markup import render
from adapters.slack import files
from adapters.slack.api import Api
from adapters.slack.connection import SocketConnection
from adapters.slack.events import EventTranslator
from adapters.slack.history import history, read_thread
from adapters.slack.intake import Intake
from adapters.slack.manifest import SCOPES
from adapters.slack.markup import MRKDWN
from adapters.slack.rights import Rights
from adapters.slack.sender import Sender
from adapters.slack.workspace import PLATFORM, Workspace
from bot.events import Address, File, Posted
from bot.platform import Checkup, CommandInfo, Inbox, Part, Phrases, PlatformError, Standing
from kg.clock import Clock
from kg.types.files import Attachment
from kg.types.identity import Openness, Place

log = logging.getLogger(__name__)

# Slack allows about one post a second in a channel, and a few hundred a minute in a workspace. The limits of the other
# methods are kept by the budget.
PACE_SECONDS = 1.2
OVERALL_PACE_SECONDS = 0.21
# A connection that Slack closes at once is not opened again at once.
RECONNECT_SECONDS = 1.0
# The list of Kith's channels only saves look-ups, so it must not hold up the start.
LISTING_SECONDS = 10

NAMED_CHANNELS = 10
INTERACTIVITY = (
    "Slack does not say whether Interactivity is on. Without it, as in an app from the manifest of 1.0.0, buttons do "
    "nothing and people have to type `confirm`: switch it on under Interactivity & Shortcuts."
)


class SlackPlatform:
    """Kith's connection to one Slack workspace."""

    name = PLATFORM

    def __init__(
        self,
        bot_token: str,
        app_token: str,
        api_url: str,
        commands: Sequence[CommandInfo],
        clock: Clock,
        label: str = "slack",
        phrases: Phrases | None = None,
    ) -> None:
        """Slack's menu holds only `/kith`, which the manifest declares, so there are no `commands` to register."""
        self.label = label
        self._api = Api(bot_token, app_token, api_url, clock)
        self._workspace = Workspace(self._api, clock)
        self._rights = Rights(self._api, self._workspace, clock)
        self._translator = EventTranslator(self._workspace, self._rights, clock)
        self._phrases = phrases or Phrases()
        self._sender = Sender(self._api, self._workspace, self._phrases.working)
        self._up = False
        self._listening = asyncio.Event()
        """Set while events arrive. Without them, what is known of rights may be out of date."""

    async def check(self, groups: Sequence[Place] = ()) -> Checkup:
        who, granted = await self._api.identify()
        await self._api.socket_url()
        warnings = [
            f"Without the scope {scope}, Kith cannot {purpose}: add it under OAuth & Permissions and reinstall."
            for scope, purpose in SCOPES.items()
            if granted is not None and scope not in granted
        ]
        if outside := await self._not_invited([group for group in groups if group.space == who["team_id"]]):
            names = ", ".join(outside[:NAMED_CHANNELS]) + " and others" * (len(outside) > NAMED_CHANNELS)
            warnings.append(f"Kith is not in {names}, so it hears nothing new there: type `/invite @{who['user']}`.")
        return Checkup(f"@{who['user']} in {who['team']}", warnings=tuple(warnings), notes=(INTERACTIVITY,))

    async def _not_invited(self, groups: Sequence[Place]) -> list[str]:
        if not groups:
            return []
        async with self._api.pooled():
            await self._workspace.identify()
            channels = await asyncio.gather(*(self._workspace.channel(group.id) for group in groups))
        pairs = zip(groups, channels, strict=True)
        return [f"#{group.name or group.id}" for group, channel in pairs if not (channel.has_kith or channel.archived)]

    async def run(self, inbox: Inbox) -> None:
        intake = Intake(self._workspace, self._translator, inbox)
        tasks = [asyncio.create_task(work) for work in (intake.run(), keep_rechecking(self._recheck))]
        try:
            async with self._api.pooled():
                await self._stay_connected(intake.app(self._api, self._phrases.not_your_button), inbox)
        finally:
            for task in tasks:
                task.cancel()
            self._workspace.stop()
            self._rights.stop()

    async def _recheck(self) -> None:
        if self._up:
            await self._workspace.recheck()
            await self._rights.recheck()

    async def _stay_connected(self, app: AsyncApp, inbox: Inbox) -> None:
        loop = asyncio.get_running_loop()
        connections: list[SocketConnection] = []
        try:
            while True:
                began = loop.time()
                await self._workspace.identify()
                if not connections:
                    await self._list_own_chats()
                # Slack warns before it closes a connection. The next is opened first, so that no event falls between.
                connections.append(connection := SocketConnection(self._api, app))
                await connection.open()
                if len(connections) == 1 and connection.rivals:
                    log.warning("%s: the app has another connection, which takes a share of its events", self.label)
                self._up = True
                # Before anything else is awaited, so that the inbox hears of a gap before the events that follow it.
                if len(connections) == 1 or not await connections[0].is_connected():
                    self._workspace.start_over()
                    self._rights.doubt_all()
                    self._listening.set()
                    await inbox.connected(self._workspace.account(self._workspace.kith.user))
                if len(connections) > 1:
                    await connections[0].finish()
                    del connections[0]
                await connection.until_ending()
                if not await connection.is_connected():
                    self._listening.clear()
                await asyncio.sleep(began + RECONNECT_SECONDS - loop.time())
        finally:
            self._up = False
            self._listening.clear()
            await asyncio.gather(*(connection.finish() for connection in connections))

    async def _list_own_chats(self) -> None:
        try:
            async with asyncio.timeout(LISTING_SECONDS):
                await self._workspace.list_own_chats()
        except (PlatformError, TimeoutError) as error:
            log.warning("%s: could not list Kith's channels. %s", self.label, error)

    def serves(self, place: Place) -> bool:
        if not self._up or place.platform != PLATFORM:
            return False
        if place.space:
            return place.space == self._workspace.kith.team
        channel = self._workspace.channels.known(place.id)
        return bool(channel and channel.has_kith)

    def render(self, markdown: str) -> list[Part]:
        return render(markdown, MRKDWN)

    def pace(self, place: Place | None) -> float:
        return PACE_SECONDS if place else OVERALL_PACE_SECONDS

    def answer_address(self, message: Posted) -> Address:
        thread = message.thread or (None if message.place.direct else message.id)
        return Address(message.place, thread, reply_to=message.id, asker=message.sender.id)

    async def send(self, to: Address, part: Part, key: str) -> str:
        return await self._sender.send(to, part)

    async def send_file(self, to: Address, file: File) -> None:
        await self._sender.send_file(to, file)

    async def edit(self, to: Address, message_id: str, part: Part) -> None:
        await self._sender.edit(to, message_id, part)

    async def delete(self, to: Address, message_id: str) -> None:
        await self._sender.delete(to, message_id)

    async def react(self, to: Address, message_id: str, emoji: str) -> None:
        await self._sender.react(to, message_id, emoji)

    async def show_working(self, to: Address, working: bool) -> None:
        await self._sender.show_working(to, working)

    async def direct_place(self, account_id: str) -> Place:
        return await self._workspace.direct_place(account_id)

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        return await files.download(self._api, attachment, limit)

    async def can_read(self, place: Place, account_id: str) -> bool:
        await self._listening.wait()
        return await self._rights.can_read(place.id, account_id)

    async def openness(self, place: Place) -> Openness:
        await self._listening.wait()
        return await self._rights.openness(place.id)

    async def has_outsiders(self, place: Place) -> bool:
        await self._listening.wait()
        return await self._rights.has_outsiders(place.id)

    async def standing(self, place: Place, account_id: str) -> Standing:
        return (await self._workspace.people.get(account_id)).standing

    async def thread(self, place: Place, thread: str) -> Sequence[Posted]:
        return await read_thread(self._api, self._workspace, place.id, thread)

    def history(self, place: Place, after: datetime, threads: Sequence[str] = ()) -> AsyncIterator[Sequence[Posted]]:
        return history(self._api, self._workspace, place.id, after, threads)
