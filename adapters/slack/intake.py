"""Hands envelopes to the inbox in the order they came, and acknowledges each once it is on disk."""

import asyncio
import logging
import re
from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult

from adapters.slack import buttons
from adapters.slack.api import Api, muted_logger
from adapters.slack.events import EventTranslator, SlackEvents
from adapters.slack.workspace import Workspace
from bot.events import Button
from bot.logs import where_raised
from bot.platform import Inbox, UnavailableError
from kg.exports.slack_text import Json

log = logging.getLogger(__name__)

_ANY = re.compile(".*")


class NotStoredError(Exception):
    """Keeps Bolt from acknowledging, so that Slack sends the envelope again."""


@dataclass(frozen=True, slots=True)
class _Arrival:
    heard: asyncio.Task[SlackEvents]
    stored: asyncio.Future[bool]


class Intake:
    """The queue of envelopes. They are read side by side, so slow look-ups cost their time limit once, not each."""

    def __init__(self, workspace: Workspace, translator: EventTranslator, inbox: Inbox) -> None:
        self._workspace = workspace
        self._translator = translator
        self._inbox = inbox
        self._waiting: list[_Arrival] = []
        self._arrived = asyncio.Event()
        self._errands: set[asyncio.Task[None]] = set()

    def app(self, api: Api, not_your_button: str) -> AsyncApp:
        async def authorize() -> AuthorizeResult:
            return AuthorizeResult(enterprise_id=None, team_id=self._workspace.kith.team, bot_token=api.client.token)

        async def on_event(body: Json) -> None:
            self._check_workspace((body.get("authorizations") or [{}])[0])
            await self._store(self._translator.event(body["event"]))

        async def on_command(body: Json, ack: AsyncAck) -> None:
            self._check_workspace(body)
            await ack((await self._store(self._translator.command(body))).notice)

        async def on_press(body: Json, ack: AsyncAck) -> None:
            button = Button.of(body["actions"][0].get("value", ""))
            if button and button.only_for == body["user"]["id"]:
                await self._store(self._translator.press(body, button))
                self._afterwards(buttons.take_away(api, body))
            elif button:
                self._afterwards(buttons.turn_away(api, body, not_your_button))
            await ack()

        app = AsyncApp(
            name="kith",
            client=api.client,
            logger=muted_logger(),
            authorize=authorize,
            # Otherwise Bolt acknowledges an event before its listener has run.
            process_before_response=True,
            # Bolt's filter would also drop the event that Kith was removed from a channel.
            ignoring_self_events_enabled=False,
        )
        # An envelope that no listener takes is never acknowledged.
        app.event(_ANY)(on_event)
        app.command(_ANY)(on_command)
        app.action(_ANY)(on_press)
        return app

    async def run(self) -> None:
        try:
            while await self._arrived.wait():
                self._arrived.clear()
                while self._waiting:
                    await self._store_next()
        finally:
            for arrival in self._waiting:
                arrival.heard.cancel()
                arrival.stored.cancel()
            for errand in self._errands:
                errand.cancel()

    def _afterwards(self, errand: Coroutine[Any, Any, None]) -> None:
        """The acknowledgement does not wait for it."""
        self._errands.add(task := asyncio.create_task(errand))
        task.add_done_callback(self._errands.discard)

    def _check_workspace(self, addressee: Json) -> None:
        """One app in two workspaces has its envelopes dealt out among both connections."""
        team, own = addressee.get("team_id"), self._workspace.kith.team
        if team and team != own and not addressee.get("enterprise_id"):
            log.warning("Slack sent an event for workspace %s to %s: give each workspace an app of its own", team, own)
            raise NotStoredError

    async def _store(self, reading: Coroutine[Any, Any, SlackEvents]) -> SlackEvents:
        arrival = _Arrival(asyncio.create_task(reading), asyncio.get_running_loop().create_future())
        self._waiting.append(arrival)
        self._arrived.set()
        if not await asyncio.shield(arrival.stored) or isinstance(arrival.heard.exception(), UnavailableError):
            raise NotStoredError
        return SlackEvents() if arrival.heard.exception() else arrival.heard.result()

    async def _store_next(self) -> None:
        """Stores the oldest arrival, with all behind it that are ready, in one commit."""
        await asyncio.wait([self._waiting[0].heard])
        ready = next((n for n, arrival in enumerate(self._waiting) if not arrival.heard.done()), len(self._waiting))
        batch = self._waiting[:ready]
        events = [event for arrival in batch for event in _outcome(arrival.heard).events]
        stored = True
        try:
            if events:
                await self._inbox.accept(events)
        except Exception as error:
            log.warning("Could not store %d events, so Slack will send them again: %s", len(events), error)
            stored = False
        del self._waiting[:ready]
        for arrival in batch:
            arrival.stored.set_result(stored)


def _outcome(reading: asyncio.Task[SlackEvents]) -> SlackEvents:
    if isinstance(error := reading.exception(), UnavailableError):
        log.warning("An event is left for Slack to send again: %s", error)
        return SlackEvents()
    if error:
        # It would be no more readable the next time.
        log.warning("Skipped a Slack event that could not be read: %s", where_raised(error))
        return SlackEvents()
    return reading.result()
