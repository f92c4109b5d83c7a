"""Who can read what. A question takes a few listings, however many channels it is about, and later ones take none."""

from dataclasses import dataclass
from functools import partial

from adapters.lookups import Lookups
from adapters.slack.api import LARGEST_PAGE, Api, SlackRefusedError
from adapters.slack.workspace import UNSEEN, SlackUser, Workspace
from kg.clock import Clock
from kg.types.identity import Openness

# Past this many people, listing the workspace takes less of the rate limit than asking for each.
MAX_SINGLE_LOOKUPS = 5


@dataclass(frozen=True, slots=True)
class Joined:
    """The channels that one person is in."""

    channels: frozenset[str] | None
    """None where Slack will not list them, as for someone from another organisation."""
    with_public: bool
    arrivals: int
    """How many channels Kith had come into by then. Slack lists no private channel that Kith is not in."""


class Rights:
    """Each asker's channels and each asked-in channel's members, kept current by events."""

    def __init__(self, api: Api, workspace: Workspace, clock: Clock) -> None:
        self._api = api
        self._workspace = workspace
        self._joined = Lookups(self._list_joined, clock)
        self._members = Lookups(self._list_members, clock)

    async def can_read(self, channel_id: str, user_id: str) -> bool:
        person, channel = await self._workspace.people.get(user_id), await self._workspace.channel(channel_id)
        if person.deleted or not (channel.public or channel.has_kith):
            return False
        if channel.public and person.standing.full_member:
            return True
        joined = await self._joined.get(user_id)
        if joined.arrivals < self._workspace.arrivals.get(channel_id, 0) or (channel.public and not joined.with_public):
            # Another channel of the same question may have found that out already.
            if self._joined.known(user_id) is joined and self._joined.is_fresh(user_id):
                self._joined.doubt(user_id)
            joined = await self._joined.get(user_id)
        if joined.channels is None:
            # Outsiders are only ever in channels that are shared.
            return channel.shared and user_id in await self._members.get(channel_id)
        return channel_id in joined.channels

    async def openness(self, channel_id: str) -> Openness:
        channel = await self._workspace.channel(channel_id)
        return Openness(public=channel.public, history_visible=channel.public or channel.has_kith)

    async def has_outsiders(self, channel_id: str) -> bool:
        workspace, people = self._workspace, self._workspace.people
        channel = await workspace.channel(channel_id)
        if channel.shared or not channel.has_kith or not (members := await self._members.get(channel_id)):
            return True
        if sum(not people.is_fresh(member) for member in members) > MAX_SINGLE_LOOKUPS:
            await workspace.list_people()
        for member in members - {workspace.kith.user}:
            person = await people.get(member)
            if not (person.standing.full_member or person.deleted):
                return True
        return False

    def came_or_went(self, channel_id: str, user_id: str, person: SlackUser | None, *, present: bool) -> None:
        """Slack may repeat an event after a later one, so an event never opens anything: Slack is asked for that."""
        self._joined.doubt(user_id)
        members = self._members.known(channel_id)
        if members is not None and self._members.is_fresh(channel_id) and person and person.standing.full_member:
            (members.add if present else members.discard)(user_id)
        else:
            self._members.doubt(channel_id)

    def doubt_channel(self, channel_id: str) -> None:
        self._members.doubt(channel_id)
        self._joined.doubt_all()

    def doubt_person(self, user_id: str) -> None:
        self._joined.doubt(user_id)

    def doubt_all(self) -> None:
        self._joined.doubt_all()
        self._members.doubt_all()

    async def recheck(self) -> None:
        await self._joined.recheck(partial(self._api.budget.room_for, "users.conversations"))
        await self._members.recheck(partial(self._api.budget.room_for, "conversations.members"))
        self._joined.drop_unused()
        self._members.drop_unused()

    def stop(self) -> None:
        self._joined.stop()
        self._members.stop()

    async def _list_joined(self, user_id: str) -> Joined:
        workspace = self._workspace
        # A full member reads every public channel, and may be in thousands.
        with_public = not (await workspace.people.get(user_id)).standing.full_member
        types = workspace.listable("private_channel", "mpim", *["public_channel"] * with_public)
        arrivals = workspace.last_arrival
        listing = self._api.listing("users.conversations", "channels", LARGEST_PAGE, user=user_id, types=types)
        try:
            return Joined(frozenset({channel["id"] async for channel in listing}), with_public, arrivals)
        except SlackRefusedError as error:
            if error.code not in UNSEEN:
                raise
            return Joined(None, with_public, arrivals)

    async def _list_members(self, channel_id: str) -> set[str]:
        listing = self._api.listing("conversations.members", "members", LARGEST_PAGE, channel=channel_id)
        try:
            return {member async for member in listing}
        except SlackRefusedError as error:
            if error.code not in UNSEEN:
                raise
            return set()
