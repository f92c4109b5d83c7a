"""A workspace's people and channels."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from adapters.lookups import RECHECK_AFTER, TRUSTED_FOR, UNFOLLOWED_FOR, Lookups
from adapters.slack.api import LARGEST_PAGE, Api, SlackRefusedError
from bot.platform import Standing
from kg.clock import Clock
from kg.exports.slack_text import Json, person_name
from kg.types.identity import Account, Place

PLATFORM = "slack"

# Past this many channels that Kith is not in, listing them all takes less of the rate limit than asking for each.
MAX_UNLISTED = 3

UNSEEN = ("user_not_found", "user_not_visible", "channel_not_found")
_READ_SCOPES = {
    "public_channel": "channels:read",
    "private_channel": "groups:read",
    "mpim": "mpim:read",
    "im": "im:read",
}
_SLACKBOT = "USLACKBOT"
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
    """A person, and what they are in this workspace."""

    account: Account
    standing: Standing
    deleted: bool = False
    team: str | None = None


@dataclass(frozen=True, slots=True)
class Channel:
    """A channel, group message or direct chat. The defaults describe one that Kith cannot see."""

    name: str = ""
    public: bool = False
    shared: bool = False
    has_kith: bool = False
    archived: bool = False
    partner: str | None = None
    """The other person in a direct chat."""


class Workspace:
    """What is known of people and channels, from listings, single look-ups and events."""

    def __init__(self, api: Api, clock: Clock) -> None:
        self.kith = Identity()
        self.people = Lookups(self._fetch_person, clock)
        self.channels = Lookups(self._fetch_channel, clock)
        self.arrivals: dict[str, int] = {}
        """For each channel that Kith is in, how many it had been found in by then."""
        self.last_arrival = 0
        self.lively: set[str] = set()
        """The channels with a message since the last gap."""
        self._direct_channels = Lookups(self._open_direct, clock)
        self._roster = Lookups(self._list_people, clock)
        self._directory = Lookups(self._list_channels, clock)
        self._unlisted: set[str] = set()
        self._scopes: set[str] | None = None
        self._api = api

    async def identify(self) -> None:
        who, self._scopes = await self._api.identify()
        self.kith = Identity(who["user_id"], who["bot_id"], who["team_id"], who.get("team", ""), who.get("url", ""))

    def listable(self, *kinds: str) -> str:
        """Slack refuses a whole listing over one kind of channel whose scope the app lacks."""
        granted = [kind for kind in kinds if self._scopes is None or _READ_SCOPES[kind] in self._scopes]
        return ",".join(granted or kinds)

    async def list_own_chats(self) -> None:
        await self._list_channels("users.conversations", "im")

    async def list_people(self) -> None:
        await self._roster.get(self.kith.team)

    def start_over(self) -> None:
        """After a gap, in which anything may have changed. The listings are ready by the time that most people ask."""
        for lookups in (self.people, self.channels, self._roster, self._directory):
            lookups.doubt_all()
        self.lively.clear()
        self._directory.refresh("users.conversations")
        self._roster.refresh(self.kith.team)

    async def recheck(self) -> None:
        room_for = self._api.budget.room_for
        for listing, key, method in (
            (self._directory, "users.conversations", "users.conversations"),
            (self._roster, self.kith.team, "users.list"),
        ):
            if not listing.is_fresh(key, RECHECK_AFTER):
                await room_for(method)
                await asyncio.wait([listing.refresh(key)])
        await self._directory.recheck(partial(room_for, "conversations.list"))
        # What is still old now was in no listing.
        await self.channels.recheck(partial(room_for, "conversations.info"))
        await self.people.recheck(partial(room_for, "users.info"))

    def stop(self) -> None:
        for lookups in (self.people, self.channels, self._direct_channels, self._roster, self._directory):
            lookups.stop()

    async def channel(self, channel_id: str) -> Channel:
        """As it is now. It comes from a listing where it can, since a question is about all channels."""
        if not self._is_current(channel_id):
            await self._directory.get("users.conversations")
        known = self.channels.known(channel_id) or Channel()
        if not (known.has_kith or self._is_current(channel_id)):
            self._unlisted.add(channel_id)
            # The other channels of the same question are counted first.
            await asyncio.sleep(0)
            if len(self._unlisted) > MAX_UNLISTED:
                listed = await self._directory.get("conversations.list", UNFOLLOWED_FOR)
                self.channels.put(channel_id, Channel(archived=known.archived), unless_changed_since=listed)
        return await self.channels.get(channel_id, self._trust(channel_id))

    def _is_current(self, channel_id: str) -> bool:
        return self.channels.is_fresh(channel_id, self._trust(channel_id))

    def _trust(self, channel_id: str) -> timedelta:
        """Only those in a channel are told that it has become private."""
        known = self.channels.known(channel_id)
        return UNFOLLOWED_FOR if known and known.public and not (known.has_kith or known.archived) else TRUSTED_FOR

    async def learn(self, people: Iterable[str], channels: Iterable[str], seconds: float) -> None:
        """Looks up names, and waits that long at most for those that are wholly new."""
        wanted: list[tuple[Lookups[str, Any], str]] = [(self.people, key) for key in people if key]
        wanted += [(self.channels, key) for key in channels if key]
        calls = [(lookups.refresh(key), lookups.known(key)) for lookups, key in wanted if not lookups.is_fresh(key)]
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
        return SlackUser(
            account,
            Standing(admin, full, user.get("tz")),
            bool(user.get("deleted")),
            self.kith.team if self.kith.team in teams else user.get("team_id"),
        )

    async def direct_place(self, user_id: str) -> Place:
        channel_id = await self._direct_channels.get(user_id, timedelta.max)
        return self.place(channel_id)

    async def _list_people(self, team_id: str) -> None:
        began = self.people.mark()
        async for user in self._api.listing("users.list", "members", LARGEST_PAGE, team_id=team_id):
            self.people.put(user["id"], self.person(user), unless_changed_since=began)

    async def _list_channels(self, method: str, *more_kinds: str) -> int:
        """`users.conversations` gives those that Kith is in, and `conversations.list` all that it can see."""
        began, types = self.channels.mark(), self.listable("public_channel", "private_channel", "mpim", *more_kinds)
        async for listed in self._api.listing(method, "channels", LARGEST_PAGE, types=types):
            channel = self._noted({"is_member": method == "users.conversations", **listed})
            self.channels.put(listed["id"], channel, unless_changed_since=began)
        return began

    def _noted(self, described: Json) -> Channel:
        channel = _channel(described)
        if not channel.has_kith:
            self.arrivals.pop(described["id"], None)
        elif described["id"] not in self.arrivals and not channel.partner:
            self.arrivals[described["id"]] = self.last_arrival = self.last_arrival + 1
        return channel

    async def _fetch_person(self, user_id: str) -> SlackUser:
        return self.person(await self._info("users.info", "user", user_id))

    async def _fetch_channel(self, channel_id: str) -> Channel:
        return self._noted(await self._info("conversations.info", "channel", channel_id))

    async def _info(self, method: str, kind: str, key: str) -> Json:
        """What Slack hides from Kith has an id and nothing else."""
        try:
            found: Json = (await self._api.call(method, **{kind: key}))[kind]
        except SlackRefusedError as error:
            if error.code not in UNSEEN:
                raise
            return {"id": key}
        return found

    async def _open_direct(self, user_id: str) -> str:
        opened, _ = await asyncio.gather(self._api.call("conversations.open", users=user_id), self.people.get(user_id))
        channel_id = str(opened["channel"]["id"])
        self.channels.put(channel_id, Channel(has_kith=True, partner=user_id))
        return channel_id


def _channel(channel: Json) -> Channel:
    return Channel(
        name=channel.get("name", ""),
        public=channel.get("is_private") is False and not (channel.get("is_im") or channel.get("is_mpim")),
        shared=any(channel.get(flag) for flag in _SHARED),
        has_kith=bool(channel.get("is_member") or channel.get("is_im") or channel.get("is_mpim")),
        archived=bool(channel.get("is_archived")),
        partner=channel.get("user") if channel.get("is_im") else None,
    )
