import json
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from kg.store.db.database import Database, Row, moment, numbers, seconds, slots
from kg.text import normalised, storable
from kg.types.audience import Audience
from kg.types.identity import Place
from kg.types.language import WrittenLanguage
from kg.types.messages import Chat, Person

# A direct chat in which nothing has told a language yet has that of its person.
COLUMNS = """id, platform, outside_id, direct, name, space, space_name, parent, settings, removed_at,
    COALESCE(language, (SELECT p.language FROM people p WHERE p.id = partner_id)), recent_languages"""
CHAT_NAME = "CASE WHEN c.name = '' THEN c.platform || ':' || c.outside_id ELSE c.name END"


def _chat(row: Row) -> Chat:
    place = Place(row[1], row[2], bool(row[3]), row[4], row[5], row[6], row[7])
    return Chat(row[0], place, json.loads(row[8]), moment(row[9]), WrittenLanguage(row[10], tuple(row[11].split())))


class Chats:
    """The stored chats and their settings."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def _where(self, condition: str, *parameters: object) -> list[Chat]:
        rows = await self._db.all(f"SELECT {COLUMNS} FROM chats WHERE {condition} ORDER BY id", *parameters)
        return [_chat(row) for row in rows]

    async def all(self) -> list[Chat]:
        return await self._where("1 = 1")

    async def with_setting(self, key: str) -> list[Chat]:
        found = await self._where("removed_at IS NULL AND settings LIKE ?", f'%"{key}"%')
        return [chat for chat in found if chat.settings.get(key)]

    async def by_id(self, ids: Iterable[int]) -> dict[int, Chat]:
        return {chat.id: chat for chat in await self._where(f"id IN ({numbers(ids)})")}

    async def group_names(self, audience: Audience) -> dict[int, str]:
        """Of the groups whose talk the audience hears."""
        heard = "1 = 1" if audience.everything else f"id IN ({numbers(audience.whole | audience.since.keys())})"
        return dict(
            await self._db.all(f"SELECT id, name FROM chats WHERE {heard} AND direct = 0 AND name <> '' ORDER BY id")
        )

    async def get(self, chat_id: int) -> Chat | None:
        return (await self.by_id([chat_id])).get(chat_id)

    async def find(self, platform: str, outside_id: str) -> Chat | None:
        condition = "id = (SELECT chat_id FROM chat_ids WHERE platform = ? AND outside_id = ?)"
        return next(iter(await self._where(condition, platform, storable(outside_id))), None)

    async def of_places(self, places: Iterable[Place]) -> dict[Place, Chat | None]:
        """Finds many at once."""
        keys = {place: (place.platform, storable(place.id)) for place in places}
        platforms, ids = (list({key[side] for key in keys.values()}) for side in (0, 1))
        rows = await self._db.all(
            f"""SELECT known.*, {COLUMNS} FROM chats JOIN (
                    SELECT chat_id, outside_id AS known_as FROM chat_ids
                    WHERE platform IN ({slots(platforms)}) AND outside_id IN ({slots(ids)})
                ) AS known ON chat_id = id""",
            *(*platforms, *ids),
        )
        found = {(row[3], row[1]): _chat(row[2:]) for row in rows}
        return {place: found.get(key) for place, key in keys.items()}

    async def named(self, name: str) -> list[Chat]:
        """Those with this `platform:id`, or else with this name."""
        platform, _, outside_id = name.partition(":")
        if chat := await self.find(storable(platform), outside_id):
            return [chat]
        wanted = normalised(name).removeprefix("#")
        alike = [chat for chat in await self.all() if normalised(chat.name).removeprefix("#") == wanted]
        return [chat for chat in alike if chat.name == name] or alike

    async def groups(self, platform: str, space: str | None = None) -> list[Chat]:
        """The groups that Kith is still in."""
        condition = "platform = ? AND direct = 0 AND removed_at IS NULL"
        if space is None:
            return await self._where(condition, platform)
        return await self._where(f"{condition} AND space = ?", platform, space)

    async def direct_chats(self, people: Iterable[int]) -> list[Chat]:
        return await self._where(f"partner_id IN ({numbers(people)})")

    async def ensure(self, place: Place, *, rename: bool = True) -> Chat:
        """Imports pass `rename=False`, since their names are older than those that Kith already has."""
        return await self._ensure(place, await self.find(place.platform, place.id), rename)

    async def ensure_all(self, places: Iterable[Place]) -> dict[Place, Chat]:
        return {
            place: await self._ensure(place, known, True) for place, known in (await self.of_places(places)).items()
        }

    async def _ensure(self, place: Place, known: Chat | None, rename: bool) -> Chat:
        place = replace(place, id=storable(place.id), name=storable(place.name), space_name=storable(place.space_name))
        if known is None:
            return await self._create(place)
        first, second = (place, known.place) if rename else (known.place, place)
        merged = replace(
            known.place,
            name=first.name or second.name,
            space=known.place.space or place.space,
            space_name=first.space_name or second.space_name,
            parent=first.parent or second.parent,
        )
        if merged != known.place:
            await self._db.run(
                "UPDATE chats SET name = ?, space = ?, space_name = ?, parent = ? WHERE id = ?",
                *(merged.name, merged.space, merged.space_name, merged.parent, known.id),
            )
        return replace(known, place=merged)

    async def _create(self, place: Place) -> Chat:
        async with self._db.transaction():
            if chat := await self.find(place.platform, place.id):
                return chat
            rows = await self._db.all(
                f"""INSERT INTO chats (platform, outside_id, direct, name, space, space_name, parent)
                    VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING {COLUMNS}""",
                *(place.platform, place.id, int(place.direct), place.name, place.space, place.space_name, place.parent),
            )
            await self._db.run("INSERT INTO chat_ids VALUES (?, ?, ?)", place.platform, place.id, rows[0][0])
        return _chat(rows[0])

    async def move(self, chat: Chat, new_id: str) -> None:
        """Gives the chat a new id. The old one still leads to it."""
        async with self._db.transaction():
            await self._db.run("UPDATE chats SET outside_id = ?, removed_at = NULL WHERE id = ?", new_id, chat.id)
            await self._db.run("INSERT INTO chat_ids VALUES (?, ?, ?)", chat.place.platform, new_id, chat.id)

    async def set_partner(self, chat: Chat, person: Person) -> None:
        await self._db.run("UPDATE chats SET partner_id = ? WHERE id = ? AND partner_id IS NULL", person.id, chat.id)

    async def set_language(self, chat_id: int, language: WrittenLanguage) -> None:
        sql = "UPDATE chats SET language = ?, recent_languages = ? WHERE id = ?"
        await self._db.run(sql, language.code, " ".join(language.recent), chat_id)

    async def set_removed(self, ids: Iterable[int], time: datetime | None) -> None:
        await self._db.run(f"UPDATE chats SET removed_at = ? WHERE id IN ({numbers(ids)})", seconds(time))

    async def change_settings(self, chat: Chat, **changes: object) -> Chat:
        """A value of None puts a setting back to its default."""
        async with self._db.transaction():
            current = await self.get(chat.id) or chat
            settings = {key: value for key, value in {**current.settings, **changes}.items() if value is not None}
            await self._db.run("UPDATE chats SET settings = ? WHERE id = ?", json.dumps(settings), chat.id)
        return replace(current, settings=settings)

    async def share(self, chat: Chat, with_chat: Chat) -> bool:
        return bool(
            await self._db.run("INSERT INTO shares VALUES (?, ?) ON CONFLICT DO NOTHING", chat.id, with_chat.id)
        )

    async def unshare(self, chat: Chat, with_chat: Chat) -> bool:
        return bool(
            await self._db.run("DELETE FROM shares WHERE chat_id = ? AND with_chat_id = ?", chat.id, with_chat.id)
        )

    async def shared_with(self, chat: Chat) -> list[Chat]:
        """The groups that this one may hear."""
        return await self._where(
            "removed_at IS NULL AND id IN (SELECT chat_id FROM shares WHERE with_chat_id = ?)", chat.id
        )

    async def shared_by(self, chat: Chat) -> list[Chat]:
        """The groups that may hear this one."""
        return await self._where("id IN (SELECT with_chat_id FROM shares WHERE chat_id = ?)", chat.id)

    async def is_empty(self, chat: Chat) -> bool:
        tables = ("messages", "writings", "documents", "document_requests", "schedules", "members")
        sql = " UNION ALL ".join(
            f"SELECT 1 WHERE EXISTS (SELECT 1 FROM {t} WHERE chat_id = {int(chat.id)})" for t in tables
        )
        return not (chat.settings or await self._db.all(sql))

    async def empty(self, chat: Chat) -> None:
        """Leaves only its id and tombstones. Its messages and writings must be gone already."""
        async with self._db.transaction():
            for table in ("members", "shares", "turns", "tool_calls", "proposals", "cursors"):
                await self._db.run(f"DELETE FROM {table} WHERE chat_id = ?", chat.id)
            await self._db.run("DELETE FROM shares WHERE with_chat_id = ?", chat.id)
            await self._db.run("UPDATE chats SET name = '', space_name = '', settings = '{}' WHERE id = ?", chat.id)
            await self.set_language(chat.id, WrittenLanguage())
