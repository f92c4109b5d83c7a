"""The search index's tables. Their reads take no audience, as they feed caches that apply one to every query."""

import re
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kg.search.blocks import ENTRY, WORD_ID, Block, IndexEntry, Signs, join, pack
from kg.store.db.database import Database, Row, heard, numbers, slots
from kg.types.audience import Audience
from kg.types.messages import Message

# A removal rewrites one block and a load reads them all, which this size balances.
FULL_BLOCK = 1024
# Live messages arrive a few at a time. Joining their blocks only now and then keeps each write small.
MOST_LOOSE_BLOCKS = 32
BLOCKS_A_PAGE = 48
WORDS_A_PAGE = 10_000
# No word holds a bar.
WORD_AND_ID = re.compile(r"(\d+)=([^|]+)")


@dataclass(slots=True)
class _ChatRow:
    chat_id: int
    version: int = 0
    slots: int = 0
    loose_start: int = 0
    loose_blocks: int = 0


def _block(row: Row) -> Block:
    start, model, entries, words, signs = row
    found = np.frombuffer(entries, ENTRY)
    signs = np.frombuffer(signs, np.uint64)
    return Block(
        start, found, np.frombuffer(words, WORD_ID), model, signs.reshape(len(found), len(signs) // len(found))
    )


def _chats_of(audience: Audience) -> str:
    """Naming the chats lets the database use an index that starts with the chat."""
    return "SELECT id FROM chats" if audience.everything else numbers(audience.chats)


class SearchIndex:
    """The stored words and vectors of messages."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def add(self, messages: Sequence[Message], entries: Sequence[IndexEntry]) -> None:
        by_chat = defaultdict(list)
        for message, entry in zip(messages, entries, strict=True):
            by_chat[message.chat_id].append((message, entry))
        if not by_chat:
            return
        async with self._db.transaction():
            word_ids = await self._use_words(Counter(word for entry in entries for word in entry.words))
            chats = await self._changing(by_chat)
            blocks, places = [], []
            for chat in chats:
                items = by_chat[chat.chat_id]
                places += [(message.id, chat.chat_id, slot) for slot, (message, _) in enumerate(items, chat.slots)]
                for at in range(0, len(items), FULL_BLOCK):
                    block = pack(chat.slots, items[at : at + FULL_BLOCK], word_ids)
                    blocks.append((chat, block))
                    if chat.loose_blocks >= MOST_LOOSE_BLOCKS or block.stop - chat.loose_start >= FULL_BLOCK:
                        blocks = await self._gather_loose(chat, blocks)
                    chat.slots, chat.loose_blocks = block.stop, chat.loose_blocks + 1
                    if chat.slots - chat.loose_start >= FULL_BLOCK:
                        chat.loose_start, chat.loose_blocks = chat.slots, 0
            await self._save(chats, blocks)
            await self._db.many("INSERT INTO search_slots VALUES (?, ?, ?)", places)

    async def remove(self, ids: Iterable[int]) -> None:
        """Must come before the messages themselves are deleted. Leaves no word or vector that was theirs alone."""
        async with self._db.transaction():
            await self._take_turn()
            by_chat: dict[int, dict[int, int]] = defaultdict(dict)
            deletion = (
                f"DELETE FROM search_slots WHERE message_id IN ({numbers(ids)}) RETURNING chat_id, slot, message_id"
            )
            for chat_id, slot, message_id in await self._db.all(deletion):
                by_chat[chat_id][slot] = message_id
            unused = Counter[int]()
            for chat in await self._changing(by_chat):
                async for block in self._holding(chat.chat_id, by_chat[chat.chat_id]):
                    theirs = (by_chat[chat.chat_id].get(slot) for slot in range(block.start, block.stop))
                    rest, words = block.without([message_id for message_id in theirs if message_id])
                    unused.update(words.tolist())
                    await self._save([chat], [(chat, rest)])
            await self._count_uses({word_id: -uses for word_id, uses in unused.items()})
            await self._db.run(f"DELETE FROM search_words WHERE id IN ({numbers(unused)}) AND uses <= 0")

    async def versions(self, audience: Audience) -> dict[int, int]:
        """For each chat of which the audience hears anything, a number that rises when its index changes."""
        where = f"chat_id IN ({_chats_of(audience)})"
        return dict(await self._db.all(f"SELECT chat_id, version FROM search_chats WHERE {where} ORDER BY chat_id"))

    async def changes(self, chat: int, version: int) -> AsyncIterator[list[Block]]:
        """The blocks written after that version, in pages and in order. Blocks joined meanwhile may overlap."""
        rest = f"chat_id = ? AND stop > ? AND version > ? ORDER BY stop LIMIT {BLOCKS_A_PAGE}"
        stop = 0
        while page := await self._blocks(rest, chat, stop, version):
            yield page
            if len(page) < BLOCKS_A_PAGE:
                return
            stop = page[-1].stop

    async def few_changes(self, versions: Mapping[int, int]) -> dict[int, list[Block]]:
        """The same for several chats in one reading, which suits those that are only a little behind."""
        known = ",".join(f"({int(chat)}, {int(version)})" for chat, version in versions.items())
        rows = await self._db.all(
            f"""WITH known (chat_id, version) AS (VALUES {known})
                SELECT b.chat_id, start, model, entries, words, signs FROM known CROSS JOIN search_blocks b
                WHERE b.chat_id = known.chat_id AND b.version > known.version ORDER BY b.stop + 0"""
        )
        changes = defaultdict(list)
        for row in rows:
            changes[row[0]].append(_block(row[1:]))
        return changes

    async def words(self, after: int, count: int = WORDS_A_PAGE) -> list[tuple[int, str]]:
        return await self._db.all("SELECT id, word FROM search_words WHERE id > ? ORDER BY id LIMIT ?", after, count)

    async def links(self, audience: Audience, entities: Sequence[str], limit: int) -> list[tuple[str, str, str]]:
        """The edges at those entities, each as that entity, the edge's type and the other end."""
        sides = (
            f"""SELECT r.{near}, r.type, r.{far} FROM relations r
                WHERE r.chat_id IN ({_chats_of(audience)}) AND r.{near} IN ({slots(entities)})
                  AND {heard(audience, "r")}"""
            for near, far in (("source", "target"), ("target", "source"))
        )
        return await self._db.all(f"{' UNION ALL '.join(sides)} LIMIT ?", *entities, *entities, limit)

    async def nicknames(self, audience: Audience, limit: int) -> list[tuple[int, str]]:
        """Each person and what they have said that they are called."""
        return await self._db.all(
            f"""SELECT DISTINCT s.speaker_id, s.value FROM statements s
                WHERE s.chat_id IN ({_chats_of(audience)}) AND s.kind = 'name' AND s.subject_id = s.speaker_id
                  AND s.negated = 0 AND {heard(audience, "s")} LIMIT ?""",
            limit,
        )

    async def unembedded(self, model: str) -> list[tuple[int, int]]:
        """The chat and last slot of each block in which a message lacks that model's vector, the newest first."""
        return await self._db.all(
            "SELECT chat_id, stop - 1 FROM search_blocks WHERE model <> ? OR embedded = 0 ORDER BY stop DESC", model
        )

    async def unembedded_texts(self, chat: int, slot: int, model: str) -> list[tuple[int, str]]:
        """The slot and text of each message that lacks that model's vector, in the block that holds this slot."""
        lacking = {}
        async for block in self._holding(chat, [slot]):
            rows = np.flatnonzero(block.under(model, 0).unembedded)
            lacking = dict(zip(block.entries["id"][rows].tolist(), (rows + block.start).tolist(), strict=True))
        texts = await self._db.all(f"SELECT id, text FROM messages WHERE id IN ({numbers(lacking)})")
        return [(lacking[message_id], text) for message_id, text in texts]

    async def put_signs(self, chat_id: int, model: str, signs: Mapping[int, Signs]) -> None:
        width = len(next(iter(signs.values())))
        async with self._db.transaction():
            await self._take_turn()
            blocks = [block.with_signs(model, signs, width) async for block in self._holding(chat_id, signs)]
            if blocks:
                [chat] = await self._changing([chat_id])
                await self._save([chat], [(chat, block) for block in blocks])

    async def word_vectors(self, model: str, after: int) -> list[tuple[int, bytes]]:
        return await self._db.all(
            "SELECT word_id, vector FROM search_word_vectors WHERE model = ? AND word_id > ? ORDER BY word_id LIMIT ?",
            *(model, after, WORDS_A_PAGE),
        )

    async def last_embedded_word(self, model: str) -> int:
        """Words are embedded in the order of their ids, so all before this one are done."""
        rows = await self._db.all("SELECT COALESCE(MAX(word_id), 0) FROM search_word_vectors WHERE model = ?", model)
        return int(rows[0][0])

    async def put_word_vectors(self, model: str, ids: Sequence[int], vectors: NDArray[np.int8]) -> None:
        """The vector of a word that has been forgotten meanwhile is dropped."""
        async with self._db.transaction():
            await self._take_turn()
            await self._db.many(
                """INSERT INTO search_word_vectors SELECT id, ?, ? FROM search_words WHERE id = ?
                   ON CONFLICT (word_id) DO UPDATE SET model = excluded.model, vector = excluded.vector""",
                [(model, vector.tobytes(), word_id) for word_id, vector in zip(ids, vectors, strict=True)],
            )

    async def _take_turn(self) -> int:
        """Waits for other writers of the index, and gives the last word id that was handed out."""
        return int((await self._db.all("UPDATE search_counter SET words = words RETURNING words"))[0][0])

    async def _use_words(self, uses: Mapping[str, int]) -> dict[str, int]:
        last, wanted = await self._take_turn(), list(uses)
        ids: dict[str, int] = {}
        for at in range(0, len(wanted), WORDS_A_PAGE):
            page = wanted[at : at + WORDS_A_PAGE]
            pairs = f"{self._db.string_agg}(id || '=' || word, '|')"
            [[known]] = await self._db.all(f"SELECT {pairs} FROM search_words WHERE word IN ({slots(page)})", *page)
            ids |= {word: int(word_id) for word_id, word in WORD_AND_ID.findall(known or "")}
        await self._count_uses({word_id: uses[word] for word, word_id in ids.items()})
        if new := {word: word_id for word_id, word in enumerate((w for w in wanted if w not in ids), last + 1)}:
            await self._db.run("UPDATE search_counter SET words = ?", last + len(new))
            await self._db.many("INSERT INTO search_words VALUES (?, ?, ?)", [(new[w], w, uses[w]) for w in new])
        return ids | new

    async def _count_uses(self, changes: Mapping[int, int]) -> None:
        """One statement for all the words that change alike, where one for each would take turns at Python's lock."""
        alike = defaultdict(list)
        for word_id, change in changes.items():
            alike[change].append(word_id)
        cases = " ".join(f"WHEN id IN ({numbers(ids)}) THEN {int(change)}" for change, ids in sorted(alike.items()))
        if cases:
            await self._db.run(
                f"UPDATE search_words SET uses = uses + CASE {cases} END WHERE id IN ({numbers(changes)})"
            )

    async def _changing(self, chat_ids: Iterable[int]) -> list[_ChatRow]:
        """Those chats at their next version."""
        chats = {chat_id: _ChatRow(chat_id) for chat_id in chat_ids}
        rows = await self._db.all(f"SELECT * FROM search_chats WHERE chat_id IN ({numbers(chats)})")
        chats |= {row[0]: _ChatRow(*row) for row in rows}
        for chat in chats.values():
            chat.version += 1
        return list(chats.values())

    async def _gather_loose(
        self, chat: _ChatRow, unsaved: list[tuple[_ChatRow, Block]]
    ) -> list[tuple[_ChatRow, Block]]:
        """Joins the last unsaved block to the loose ones before it, which are deleted."""
        loose = await self._blocks("chat_id = ? AND stop > ? ORDER BY stop", chat.chat_id, chat.loose_start)
        await self._db.run("DELETE FROM search_blocks WHERE chat_id = ? AND stop > ?", chat.chat_id, chat.loose_start)
        chat.loose_blocks = 0
        return [*unsaved[:-1], (chat, join([*loose, unsaved[-1][1]]))]

    async def _blocks(self, rest: str, *parameters: object) -> list[Block]:
        select = "SELECT start, model, entries, words, signs FROM search_blocks"
        return [_block(row) for row in await self._db.all(f"{select} WHERE {rest}", *parameters)]

    async def _holding(self, chat: int, wanted: Iterable[int]) -> AsyncIterator[Block]:
        stop = 0
        for slot in sorted(wanted):
            if slot >= stop:
                for block in await self._blocks("chat_id = ? AND stop > ? ORDER BY stop LIMIT 1", chat, slot):
                    stop = block.stop
                    yield block

    async def _save(self, chats: Sequence[_ChatRow], blocks: Sequence[tuple[_ChatRow, Block]]) -> None:
        await self._db.many(
            """INSERT INTO search_chats VALUES (?, ?, ?, ?, ?) ON CONFLICT (chat_id) DO UPDATE
               SET version = excluded.version, slots = excluded.slots, loose_start = excluded.loose_start,
                   loose_blocks = excluded.loose_blocks""",
            [(c.chat_id, c.version, c.slots, c.loose_start, c.loose_blocks) for c in chats],
        )
        await self._db.many(
            """INSERT INTO search_blocks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (chat_id, stop) DO UPDATE
               SET version = excluded.version, model = excluded.model, embedded = excluded.embedded,
                   entries = excluded.entries, words = excluded.words, signs = excluded.signs""",
            [
                (
                    *(
                        chat.chat_id,
                        block.stop,
                        block.start,
                        chat.version,
                        block.model,
                        int(not block.unembedded.any()),
                    ),
                    *(block.entries.tobytes(), block.words.tobytes(), block.signs.tobytes()),
                )
                for chat, block in blocks
            ],
        )
