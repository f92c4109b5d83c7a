"""Slack's events and slash commands as Kith's events."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from adapters.slack.messages import read_message, text_of, time_of
from adapters.slack.rights import Rights
from adapters.slack.workspace import Workspace
from bot.events import Button, Deleted, Edited, Event, Invoked, Membership, Moved, Posted, Reacted, RightsChanged
from bot.platform import PlatformError, UnavailableError
from kg.clock import Clock
from kg.exports.slack_text import Json, emoji_character, mentioned
from kg.types.identity import Place

# Slack wants its acknowledgement within three seconds, and the event must be on disk by then.
LOOKUP_SECONDS = 1.5
# Threads under Kith's own posts whose first reply is remembered.
MAX_THREADS = 10_000

NOT_INVITED = "I am not in this conversation. Invite me with `/invite`, or write to me directly."
ANSWERED_DIRECTLY = "I cannot write here, so I will answer in our own direct chat."
TRY_AGAIN = "Slack was slow to answer me. Please try that again."

_CONVERSIONS = ("channel_convert_to_private", "channel_convert_to_public")


@dataclass(frozen=True, slots=True)
class SlackEvents:
    """What one envelope held."""

    events: tuple[Event, ...] = ()
    notice: str = ""
    """Goes back with a command's acknowledgement, which only its sender sees."""


class EventTranslator:
    """Reads what Slack sends, and keeps the workspace and its rights current on the way."""

    def __init__(self, workspace: Workspace, rights: Rights, clock: Clock) -> None:
        self._who_reads = rights
        self._workspace = workspace
        self._clock = clock
        self._first_replies: dict[tuple[str, str], str] = {}
        self._readers: dict[str, Callable[[Json], Awaitable[list[Event]]]] = {
            "message": self._message,
            "app_mention": self._message,
            "reaction_added": self._reaction,
            "reaction_removed": self._reaction,
            "member_joined_channel": self._membership,
            "member_left_channel": self._membership,
            "channel_left": self._kith_gone,
            "group_left": self._kith_gone,
            "channel_deleted": self._channel_gone,
            "group_deleted": self._channel_gone,
            "channel_archive": self._rights,
            "group_archive": self._rights,
            "channel_unarchive": self._rights,
            "group_unarchive": self._rights,
            "channel_shared": self._rights,
            "channel_unshared": self._rights,
            "channel_rename": self._renamed,
            "group_rename": self._renamed,
            "channel_id_changed": self._moved,
            "team_join": self._person,
            "user_change": self._person,
        }

    async def event(self, event: Json) -> SlackEvents:
        reader = self._readers.get(event["type"])
        return SlackEvents(tuple(await reader(event))) if reader else SlackEvents()

    async def command(self, command: Json) -> SlackEvents:
        workspace, user, channel_id = self._workspace, command["user_id"], command["channel_id"]
        text = command.get("text") or ""
        called = mentioned(text)
        place, _ = await asyncio.gather(
            self._command_place(channel_id, user),
            workspace.learn([user, *called], mentioned(text, "#"), LOOKUP_SECONDS),
        )
        if isinstance(place, str):
            return SlackEvents(notice=place)
        name, *arguments = text_of(workspace, text).split(maxsplit=1) or ["help"]
        invoked = Invoked(
            place=place,
            sender=workspace.account(user),
            id=command["trigger_id"],
            time=self._clock(),
            command=name.lower(),
            arguments="".join(arguments),
            mentions=tuple(workspace.account(other) for other in called if other != workspace.kith.user),
        )
        return SlackEvents((invoked,), "" if place.id == channel_id else ANSWERED_DIRECTLY)

    async def press(self, press: Json, button: Button) -> SlackEvents:
        place, user = await self._place(press["channel"]["id"], press["user"]["id"]), press["user"]["id"]
        invoked = Invoked(
            place=place,
            sender=self._workspace.account(user),
            id=press["trigger_id"],
            time=self._clock(),
            command=button.command,
            thread=press["container"].get("thread_ts") or press.get("message", {}).get("thread_ts"),
            proposal=button.proposal,
        )
        return SlackEvents((invoked,))

    async def _command_place(self, channel_id: str, user: str) -> Place | str:
        """Or the notice that says why there is none. A command can be typed anywhere, even where Kith is not."""
        workspace = self._workspace
        if (known := workspace.channels.known(channel_id)) and known.has_kith:
            await workspace.learn([user], [channel_id], LOOKUP_SECONDS)
            return workspace.place(channel_id)
        with suppress(PlatformError, TimeoutError):
            async with asyncio.timeout(LOOKUP_SECONDS):
                if workspace.place(channel_id).direct:
                    return await workspace.direct_place(user)
                channel = await workspace.channels.get(channel_id)
                return workspace.place(channel_id) if channel.has_kith else NOT_INVITED
        return TRY_AGAIN

    async def _message(self, event: Json) -> list[Event]:
        subtype = event.get("subtype")
        if subtype == "message_changed":
            return await self._changed(event)
        if subtype == "message_deleted":
            return await self._deleted(event, event["deleted_ts"])
        if subtype in _CONVERSIONS:
            return await self._rights(event)
        self._workspace.lively.add(event["channel"])
        posted = await self._posted(event["channel"], event)
        return [posted] if posted else []

    async def _posted(self, channel_id: str, message: Json) -> Posted | None:
        answers_kith = self._answers_kith(channel_id, message)
        posted = await read_message(self._workspace, channel_id, message, LOOKUP_SECONDS)
        return replace(posted, replies_to_kith=True) if posted and answers_kith and not posted.mentions else posted

    def _answers_kith(self, channel_id: str, message: Json) -> bool:
        """Under a post of Kith's, the first message answers it. Later ones may as well answer each other."""
        if message.get("parent_user_id") != self._workspace.kith.user or message.get("bot_id"):
            return False
        if len(self._first_replies) > MAX_THREADS:
            del self._first_replies[next(iter(self._first_replies))]
        return bool(self._first_replies.setdefault((channel_id, message["thread_ts"]), message["ts"]) == message["ts"])

    async def _changed(self, event: Json) -> list[Event]:
        channel_id, message, previous = event["channel"], event["message"], event.get("previous_message")
        if message.get("subtype") == "tombstone":
            return await self._deleted(event, message["ts"])
        now, before = await asyncio.gather(
            read_message(self._workspace, channel_id, message, LOOKUP_SECONDS),
            read_message(self._workspace, channel_id, previous or {}, LOOKUP_SECONDS),
        )
        # A link's preview and a thread's count of replies arrive as changes too.
        if now and (
            (now.text, now.attachments) != (before.text, before.attachments) if before else "edited" in message
        ):
            return [Edited(message=now, time=self._time(event))]
        return []

    async def _deleted(self, event: Json, ts: str) -> list[Event]:
        return [Deleted(place=await self._place(event["channel"]), ids=(ts,))]

    async def _reaction(self, event: Json) -> list[Event]:
        item, user, character = event["item"], event["user"], emoji_character(event["reaction"])
        if item["type"] != "message" or user == self._workspace.kith.user or not character:
            return []
        return [
            Reacted(
                place=await self._place(item["channel"], user),
                sender=self._workspace.account(user),
                message_id=item["ts"],
                emoji=character,
                time=self._time(event),
                added=event["type"] == "reaction_added",
            )
        ]

    async def _membership(self, event: Json) -> list[Event]:
        workspace, user, present = self._workspace, event["user"], event["type"] == "member_joined_channel"
        if user == workspace.kith.user:
            return await (self._kith_came(event) if present else self._kith_gone(event))
        self._who_reads.came_or_went(event["channel"], user, workspace.people.known(user), present=present)
        place = await self._place(event["channel"], user)
        came_or_went = Membership(place=place, account=workspace.account(user), present=present, time=self._time(event))
        # A guest changes what may be recalled in the channel.
        person = workspace.people.known(user)
        return [came_or_went] if person and person.standing.full_member else [came_or_went, RightsChanged(place=place)]

    async def _kith_came(self, event: Json) -> list[Event]:
        self._doubt(event["channel"], has_kith=True)
        return [
            Membership(place=await self._place(event["channel"]), account=None, present=True, time=self._time(event))
        ]

    async def _kith_gone(self, event: Json) -> list[Event]:
        """Archiving empties a channel, and that is no removal, which would have its memory purged."""
        channels, channel_id = self._workspace.channels, event["channel"]
        place, known = self._workspace.place(channel_id), channels.known(channel_id)
        self._doubt(channel_id, has_kith=False)
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                archived = (known and known.archived) or (await channels.get(channel_id)).archived
        except TimeoutError:
            raise UnavailableError("Slack did not say whether a channel is archived") from None
        return [] if archived else [Membership(place=place, account=None, present=False, time=self._time(event))]

    async def _channel_gone(self, event: Json) -> list[Event]:
        self._doubt(event["channel"], has_kith=False)
        place = self._workspace.place(event["channel"])
        return [Membership(place=place, account=None, present=False, time=self._time(event))]

    async def _rights(self, event: Json) -> list[Event]:
        self._doubt(event["channel"], **({"archived": True} if event["type"].endswith("_archive") else {}))
        return [RightsChanged(place=await self._place(event["channel"]))]

    def _doubt(self, channel_id: str, **told: Any) -> None:
        """What the event told serves for names and commands, until Slack has been asked."""
        channels = self._workspace.channels
        if known := channels.known(channel_id):
            channels.amend(channel_id, replace(known, **told))
        channels.doubt(channel_id)
        self._who_reads.doubt_channel(channel_id)

    async def _renamed(self, event: Json) -> list[Event]:
        channels, channel = self._workspace.channels, event["channel"]
        if known := channels.known(channel["id"]):
            channels.amend(channel["id"], replace(known, name=channel["name"]))
        return []

    async def _moved(self, event: Json) -> list[Event]:
        """A private channel gets a new id when it is shared with another organisation."""
        self._doubt(event["old_channel_id"])
        place = await self._place(event["new_channel_id"])
        return [Moved(place=place, old_id=event["old_channel_id"]), RightsChanged(place=place)]

    async def _person(self, event: Json) -> list[Event]:
        workspace = self._workspace
        person = workspace.person(event["user"])
        before = workspace.people.known(person.account.id)
        workspace.people.put(person.account.id, person)
        if before and (before.standing, before.deleted) != (person.standing, person.deleted):
            self._who_reads.doubt_person(person.account.id)
            # Slack may repeat an event after a later one, so it is asked before anyone gains a right.
            if person.standing.full_member or before.deleted:
                workspace.people.doubt(person.account.id)
        space = workspace.place("")
        if person.deleted or event["type"] == "team_join" or (before and before.deleted):
            return [Membership(place=space, account=person.account, present=not person.deleted, time=self._time(event))]
        # Most changes are to a status or a picture.
        unchanged = person.standing.full_member and (before is None or before.standing == person.standing)
        return [] if unchanged else [RightsChanged(place=space)]

    async def _place(self, channel_id: str, *people: str) -> Place:
        await self._workspace.learn(people, [channel_id], LOOKUP_SECONDS)
        return self._workspace.place(channel_id)

    def _time(self, event: Json) -> datetime:
        return time_of(event["event_ts"]) if "event_ts" in event else self._clock()
