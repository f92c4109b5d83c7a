"""A workspace's people and channels, and who can read what."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from adapters.slack.api import Api, SlackRefusedError
from adapters.slack.lookups import Lookups
from bot.platform import Standing
from kg.clock import Clock
from kg.exports.slack_text import Json, person_name
from kg.types.identity import Account, Openness, Place

PLATFORM = "slack"

# Events keep names current. This only mends what an event that was lost would have told.
NAME_AGE = timedelta(hours=1)
# The same for whether a channel's members are guests. What one person may read or do is always asked afresh.
ROSTER_AGE = timedelta(minutes=10)
# Past this many people, listing the workspace takes less of the rate limit than asking for each.
MAX_SINGLE_LOOKUPS = 20

_SLACKBOT = "USLACKBOT"
_UNSEEN = ("user_not_found", "user_not_visible", "channel_not_found")
_SHARED = ("is_shared", "is_ext_shared", "is_pending_ext_shared", "is_org_shared")


@dataclass(frozen=True, slots=True)
class Identity:
    """Kith in one workspace."""

    user: str = ""
    bot: str = ""
    team: str = ""
    team_name: str = ""
    url: str = ""


@dataclass(frozen=True, slots=True)
class SlackUser:
    account: Account
    standing: Standing
    deleted: bool = False


@dataclass(frozen=True, slots=True)
class Channel:
    """The defaults describe one that Kith cannot see."""

    name: str = ""
    public: bool = False
    shared: bool = False
    has_kith: bool = False
    partner: str | None = None
    """The other person in a direct chat."""


class Workspace:
    def __init__(self, api: Api, clock: Clock) -> None:
        self.kith = Identity()
        self.people = Lookups(self._fetch_person, clock)
        self.channels = Lookups(self._fetch_channel, clock)
        self._direct_channels = Lookups(self._open_direct, clock)
        self._roster = Lookups(self._list_people, clock)
        self._api = api

    async def identify(self) -> None:
        who, _ = await self._api.identify()
        self.kith = Identity(who["user_id"], who["bot_id"], who["team_id"], who.get("team", ""), who.get("url", ""))

    async def list_channels(self) -> None:
        kinds = "public_channel,private_channel,mpim,im"
        async for channel in self._api.listing("users.conversations", "channels", types=kinds):
            self.channels.put(channel["id"], _channel({**channel, "is_member": True}))

    def stop(self) -> None:
        for lookups in (self.people, self.channels, self._direct_channels, self._roster):
            lookups.stop()

    async def learn(self, people: Iterable[str], channels: Iterable[str], seconds: float) -> None:
        """Looks up names, and waits that long at most for those that are wholly new."""
        wanted: list[tuple[Lookups[Any], str]] = [(self.people, key) for key in people if key]
        wanted += [(self.channels, key) for key in channels if key]
        calls = [
            (lookups.refresh(key), lookups.known(key)) for lookups, key in wanted if not lookups.is_fresh(key, NAME_AGE)
        ]
        if new := [call for call, known in calls if known is None]:
            await asyncio.wait(new, timeout=seconds)

    def account(self, user_id: str) -> Account:
        person = self.people.known(user_id)
        return person.account if person else Account(PLATFORM, user_id, user_id)

    def place(self, channel_id: str) -> Place:
        """An empty id stands for the whole workspace."""
        channel = self.channels.known(channel_id) or Channel()
        name = self.account(channel.partner).name if channel.partner else channel.name
        return Place(PLATFORM, channel_id, channel_id.startswith("D"), name, self.kith.team, self.kith.team_name)

    def person(self, user: Json) -> SlackUser:
        is_bot = bool(user.get("is_bot")) or user["id"] == _SLACKBOT
        account = Account(PLATFORM, user["id"], person_name(user), user.get("name"), is_bot)
        # On Enterprise Grid, `team_id` is only one of a person's workspaces.
        teams = (user.get("enterprise_user") or {}).get("teams") or [user.get("team_id")]
        apart = any(user.get(flag) for flag in ("is_restricted", "is_ultra_restricted", "is_stranger", "deleted"))
        full = self.kith.team in teams and not apart
        # An outsider may be an admin too, but of their own workspace.
        admin = full and any(user.get(flag) for flag in ("is_admin", "is_owner", "is_primary_owner"))
        return SlackUser(account, Standing(admin, full), bool(user.get("deleted")))

    async def direct_place(self, user_id: str) -> Place:
        channel_id = await self._direct_channels.get(user_id, timedelta.max)
        return self.place(channel_id)

    async def can_read(self, channel_id: str, user_id: str) -> bool:
        person, channel = await asyncio.gather(self.people.get(user_id), self.channels.get(channel_id))
        if person.deleted:
            return False
        return (channel.public and person.standing.full_member) or user_id in await self._members(channel_id)

    async def openness(self, channel_id: str) -> Openness:
        channel = await self.channels.get(channel_id)
        if not (channel.public or channel.has_kith):
            return Openness()
        outsiders = channel.shared or await self._has_outsiders(channel_id)
        return Openness(public=channel.public, outsiders=outsiders, history_visible=True)

    async def _has_outsiders(self, channel_id: str) -> bool:
        if not (members := await self._members(channel_id)):
            return True
        if sum(not self.people.is_fresh(member, ROSTER_AGE) for member in members) > MAX_SINGLE_LOOKUPS:
            await self._roster.get(self.kith.team)
        for member in members - {self.kith.user}:
            person = await self.people.get(member, ROSTER_AGE)
            if not (person.standing.full_member or person.deleted):
                return True
        return False

    async def _members(self, channel_id: str) -> set[str]:
        try:
            return {
                member async for member in self._api.listing("conversations.members", "members", channel=channel_id)
            }
        except SlackRefusedError as error:
            if error.code not in _UNSEEN:
                raise
            return set()

    async def _list_people(self, team_id: str) -> None:
        async for user in self._api.listing("users.list", "members", team_id=team_id):
            # What an event told in the meantime is newer than this page.
            if not self.people.is_fresh(user["id"], ROSTER_AGE):
                self.people.put(user["id"], self.person(user))

    async def _fetch_person(self, user_id: str) -> SlackUser:
        return self.person(await self._info("users.info", "user", user_id))

    async def _fetch_channel(self, channel_id: str) -> Channel:
        return _channel(await self._info("conversations.info", "channel", channel_id))

    async def _info(self, method: str, kind: str, key: str) -> Json:
        """What Slack hides from Kith has an id and nothing else."""
        try:
            found: Json = (await self._api.call(method, **{kind: key}))[kind]
        except SlackRefusedError as error:
            if error.code not in _UNSEEN:
                raise
            return {"id": key}
        return found

    async def _open_direct(self, user_id: str) -> str:
        opened, _ = await asyncio.gather(
            self._api.call("conversations.open", users=user_id), self.people.get(user_id, NAME_AGE)
        )
        channel_id = str(opened["channel"]["id"])
        self.channels.put(channel_id, Channel(has_kith=True, partner=user_id))
        return channel_id


def _channel(channel: Json) -> Channel:
    return Channel(
        name=channel.get("name", ""),
        public=channel.get("is_private") is False and not (channel.get("is_im") or channel.get("is_mpim")),
        shared=any(channel.get(flag) for flag in _SHARED),
        has_kith=bool(channel.get("is_member") or channel.get("is_im") or channel.get("is_mpim")),
        partner=channel.get("user") if channel.get("is_im") else None,
    )
