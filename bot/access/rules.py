"""Who may use Kith, where, and with what rank. Everything is closed until an owner opens it."""

from dataclasses import dataclass
from enum import IntEnum

from bot.access.connections import Connections
from bot.config.schema import AccessSettings
from bot.platform import UnavailableError
from kg.store.access.rules import Rule, RuleKind
from kg.store.store import Store
from kg.types.identity import Account, Place

OPERATOR_ACCOUNT = Account("terminal", "operator", "Operator")
"""Whoever is at the command line or the console."""


class Rank(IntEnum):
    """How much a person may do. It never widens what they hear."""

    MEMBER = 0
    MODERATOR = 1
    OWNER = 2


@dataclass(frozen=True, slots=True)
class Rulebook:
    """The config's rules together with those made by commands."""

    rules: frozenset[Rule]

    def has(self, kind: RuleKind, platform: str, *outside_ids: str | None) -> bool:
        return any(Rule(kind, platform, outside_id) in self.rules for outside_id in outside_ids if outside_id)

    def of_kind(self, kind: RuleKind) -> list[Rule]:
        return sorted((rule for rule in self.rules if rule.kind == kind), key=lambda r: (r.platform, r.outside_id))

    def is_owner(self, account: Account) -> bool:
        return account == OPERATOR_ACCOUNT or self.has("owner", account.platform, account.id)

    def allows_group(self, place: Place) -> bool:
        if self.has("exclude", place.platform, place.id, place.parent):
            return False
        return self.has("group", place.platform, place.id, place.parent) or self.has(
            "space", place.platform, place.space
        )

    def blocks(self, account: Account, place: Place) -> bool:
        blocked = any(
            Rule("block", account.platform, account.id, scope) in self.rules for scope in ("", scope_of(place))
        )
        return not self.is_owner(account) and (blocked or self.has("exclude", account.platform, account.id))


def scope_of(place: Place) -> str:
    """Where a moderator's word holds: the server or workspace, or on Telegram the group."""
    return place.space or place.id


class Access:
    """Applies the rules to a person in a place, asking the platform where it must."""

    def __init__(self, settings: AccessSettings, store: Store, connections: Connections) -> None:
        self._settings = settings
        self._store = store
        self._connections = connections
        listed: dict[RuleKind, tuple[str, ...]] = {
            "owner": settings.owners,
            "person": settings.people,
            "group": settings.groups,
            "space": settings.spaces,
            "exclude": settings.exclude,
        }
        self.configured = frozenset(Rule(kind, *name.split(":", 1)) for kind, names in listed.items() for name in names)

    async def rulebook(self) -> Rulebook:
        return Rulebook(self.configured | await self._store.rules.all())

    async def platforms_without_owner(self) -> list[str]:
        owned = {rule.platform for rule in (await self.rulebook()).of_kind("owner")}
        return sorted({platform.name for platform in self._connections.platforms} - owned)

    async def allowed_groups(self) -> list[Place]:
        """Those that Kith should be in: all that it knows and may hear, and any more that a rule names."""
        rulebook, places = await self.rulebook(), []
        for platform in sorted({rule.platform for rule in rulebook.rules}):
            places += [chat.place for chat in await self._store.chats.groups(platform)]
        for rule in rulebook.of_kind("group"):
            if await self._store.chats.find(rule.platform, rule.outside_id) is None:
                places.append(Place(rule.platform, rule.outside_id))
        return [place for place in places if rulebook.allows_group(place)]

    async def admits(self, rulebook: Rulebook, place: Place, account: Account) -> bool:
        if rulebook.blocks(account, place):
            return False
        if not place.direct:
            return rulebook.allows_group(place)
        if rulebook.is_owner(account) or rulebook.has("person", account.platform, account.id):
            return True
        return self._settings.direct != "allowed" and await self._belongs(rulebook, place, account)

    async def rank(self, place: Place, account: Account, highest: Rank = Rank.OWNER) -> Rank:
        """By this account alone: rights never cross a link. People moderate their own direct chat.

        Where the way in allows less than an owner's rank, an owner is whatever the platform says that they are.
        """
        if highest == Rank.OWNER and (await self.rulebook()).is_owner(account):
            return Rank.OWNER
        if place.platform != account.platform:
            return Rank.MEMBER
        if place.direct:
            return Rank.MODERATOR
        standing = await self._connections.standing(place, account.id)
        return Rank.MODERATOR if standing and standing.admin else Rank.MEMBER

    async def _belongs(self, rulebook: Rulebook, place: Place, account: Account) -> bool:
        """Whether `access.direct` lets in someone whom no owner has named."""
        if place.space is None and self._settings.direct == "workspace":
            return False
        known = await self._store.chats.groups(place.platform, place.space)
        groups = [
            group.place
            for group in known
            if rulebook.allows_group(group.place) and not rulebook.blocks(account, group.place)
        ]
        if place.space and (groups or rulebook.has("space", place.platform, place.space)):
            standing = await self._connections.standing(place, account.id)
            if standing is None:
                raise UnavailableError("the platform did not say whether the sender belongs to the workspace")
            if standing.full_member:
                return True
        if self._settings.direct != "members":
            return False
        return any((await self._connections.can_read_each(groups, account.id)).values())
