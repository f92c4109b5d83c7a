from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from kg.store.db.database import Database, Row, moment, numbers, slots
from kg.text import normalised, storable
from kg.types.identity import Account
from kg.types.language import WrittenLanguage
from kg.types.messages import Person

COLUMNS = """id, platform, outside_id, name, handle, is_bot, opted_out, zone, circle, forgotten_until,
    language, recent_languages"""


def _person(row: Row) -> Person:
    account = Account(row[1], row[2], row[3], row[4], bool(row[5]))
    language = WrittenLanguage(row[10], tuple(row[11].split()))
    return Person(row[0], account, bool(row[6]), row[7], row[8], moment(row[9]), language)


class People:
    """The stored people, their linked accounts and their opt-outs."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def _where(self, condition: str, *parameters: object) -> list[Person]:
        rows = await self._db.all(f"SELECT {COLUMNS} FROM people WHERE {condition} ORDER BY id", *parameters)
        return [_person(row) for row in rows]

    async def all(self) -> list[Person]:
        return await self._where("1 = 1")

    async def by_id(self, ids: Iterable[int]) -> dict[int, Person]:
        return {person.id: person for person in await self._where(f"id IN ({numbers(ids)})")}

    async def find(self, platform: str, outside_id: str) -> Person | None:
        return next(iter(await self._where("platform = ? AND outside_id = ?", platform, storable(outside_id))), None)

    async def named(self, name: str) -> list[Person]:
        """Those with this `platform:id`, or else with this name or handle, or else with this nickname."""
        platform, _, outside_id = name.partition(":")
        if person := await self.find(storable(platform), outside_id):
            return [person]
        wanted = normalised(name.removeprefix("@"))
        alike = [p for p in await self.all() if wanted in (normalised(p.name), normalised(p.account.handle or ""))]
        if not alike:
            rows = await self._db.all("SELECT DISTINCT person_id, nickname FROM members WHERE nickname IS NOT NULL")
            return list((await self.by_id(who for who, nickname in rows if normalised(nickname) == wanted)).values())
        return [person for person in alike if person.name == name] or alike

    async def ensure(self, account: Account, *, rename: bool = True) -> Person:
        """Imports pass `rename=False`, since their names are older than those that Kith already has."""
        return await self._ensure(account, await self.find(account.platform, account.id), rename)

    async def ensure_all(self, accounts: Iterable[Account]) -> dict[Account, Person]:
        keys = {account: (account.platform, storable(account.id)) for account in accounts}
        platforms, ids = (list({key[side] for key in keys.values()}) for side in (0, 1))
        condition = f"platform IN ({slots(platforms)}) AND outside_id IN ({slots(ids)})"
        found = await self._where(condition, *platforms, *ids)
        known = {(person.account.platform, person.account.id): person for person in found}
        people = {}
        for account, key in keys.items():
            people[account] = known[key] = await self._ensure(account, known.get(key), True)
        return people

    async def _ensure(self, account: Account, known: Person | None, rename: bool) -> Person:
        account = replace(account, name=storable(account.name), handle=account.handle and storable(account.handle))
        if known and (not rename or account.name in ("", account.id) or known.account == account):
            return known
        async with self._db.transaction():
            rows = await self._db.all(
                f"""INSERT INTO people (platform, outside_id, name, handle, is_bot) VALUES (?, ?, ?, ?, ?)
                    ON CONFLICT (platform, outside_id)
                    DO UPDATE SET name = excluded.name, handle = excluded.handle, is_bot = excluded.is_bot
                    RETURNING {COLUMNS}""",
                account.platform,
                storable(account.id),
                account.name or storable(account.id),
                account.handle,
                int(account.is_bot),
            )
        return _person(rows[0])

    async def withdrawn(self, ids: Iterable[int]) -> dict[int, Person]:
        """Those of them who have opted out, or have had themselves forgotten."""
        found = await self._where(f"id IN ({numbers(ids)}) AND (opted_out = 1 OR forgotten_until IS NOT NULL)")
        return {person.id: person for person in found}

    async def opted_out(self) -> set[tuple[str, str]]:
        return {(p.account.platform, p.account.id) for p in await self._where("opted_out = 1")}

    async def set_opted_out(self, ids: Iterable[int], opted_out: bool) -> None:
        await self._db.run(f"UPDATE people SET opted_out = ? WHERE id IN ({numbers(ids)})", int(opted_out))

    async def set_zone(self, person: Person, zone: str | None) -> None:
        await self._db.run("UPDATE people SET zone = ? WHERE id = ?", zone, person.id)

    async def set_language(self, person_id: int, language: WrittenLanguage) -> None:
        sql = "UPDATE people SET language = ?, recent_languages = ? WHERE id = ?"
        await self._db.run(sql, language.code, " ".join(language.recent), person_id)

    async def forget_languages(self, ids: Iterable[int]) -> None:
        """Theirs, and those of their direct chats."""
        people, cleared = numbers(ids), "language = NULL, recent_languages = ''"
        await self._db.run(f"UPDATE people SET {cleared} WHERE id IN ({people})")
        await self._db.run(f"UPDATE chats SET {cleared} WHERE partner_id IN ({people})")

    async def set_forgotten_until(self, ids: Iterable[int], time: datetime) -> None:
        await self._db.run(f"UPDATE people SET forgotten_until = ? WHERE id IN ({numbers(ids)})", time.timestamp())

    async def circle(self, person: Person) -> list[Person]:
        """The person's own account and those linked to it."""
        return await self._where("id = ? OR circle = (SELECT circle FROM people WHERE id = ?)", person.id, person.id)

    async def link(self, one: Person, other: Person) -> None:
        async with self._db.transaction():
            ids = [person.id for side in (one, other) for person in await self.circle(side)]
            await self._db.run(f"UPDATE people SET circle = ? WHERE id IN ({numbers(ids)})", min(ids))

    async def unlink(self, person: Person) -> None:
        async with self._db.transaction():
            rest = [other.id for other in await self.circle(person) if other.id != person.id]
            await self._db.run("UPDATE people SET circle = NULL WHERE id = ?", person.id)
            circle = min(rest) if len(rest) > 1 else None
            await self._db.run(f"UPDATE people SET circle = ? WHERE id IN ({numbers(rest)})", circle)
