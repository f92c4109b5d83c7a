"""The stored index, and the caches that follow it."""

import random

import pytest

from kg.memory.recall.cache import Cache
from kg.search.embedders import load_embedder
from kg.search.languages import search_languages
from kg.store.messages import index as search
from kg.types.audience import OPERATOR
from tests.embedding_models import word_model


@pytest.fixture
def small_blocks(monkeypatch):
    for name, size in (("FULL_BLOCK", 8), ("MOST_LOOSE_BLOCKS", 3), ("BLOCKS_A_PAGE", 2), ("WORDS_A_PAGE", 5)):
        monkeypatch.setattr(search, name, size)
    monkeypatch.setattr("kg.search.chat_index.OPEN_POSTINGS", 20)
    monkeypatch.setattr("kg.search.chat_index.FEW_MESSAGES", 4)


@pytest.mark.parametrize("seed", range(3))
async def test_a_cache_that_follows_another_process_equals_a_fresh_one(start, small_blocks, tmp_path, seed):
    chance, words = random.Random(seed), ["soup", "hotel", "train", "garden"]
    embedder = load_embedder([word_model(tmp_path / "model", words)])
    writer, follower = await start(embedder if seed else None), await start(embedder)
    kept = {}
    for step in range(40):
        action = chance.choice(["add", "add", "add", "edit", "forget", "embed"]) if kept else "add"
        if action == "add":
            lines = [f"Ana: common {chance.choice(words)} x{step}" for _ in range(chance.choice([1, 1, 2, 19]))]
            kept |= {said.id: said for said in await writer.hear(*lines, chat=chance.choice("ab"))}
        elif action == "embed":
            await follower.recall.catch_up()
        else:
            said = kept.pop(chance.choice(list(kept)))
            if action == "edit":
                kept[said.id] = await writer.memory.edit(await writer.chat(said.chat), said.outside_id, "common edit")
            else:
                await writer.memory.forgetting.messages([said.id])
        if chance.random() < 0.5:
            assert {hit.message.id for hit in await follower.hits("common", k=1000)} == kept.keys()

    fresh = await start(embedder)
    for mind in (follower, fresh):
        assert {hit.message.id for hit in await mind.hits("common", k=1000)} == kept.keys()
    for question in (*words, "edit"):
        one, other = [{h.message.id: h.groups["keyword"] for h in await m.hits(question)} for m in (follower, fresh)]
        assert one == pytest.approx(other, abs=0.05)
    stored = dict(await writer.store.database.all("SELECT word, uses FROM search_words"))
    said = [word for message in kept.values() for word in message.text.split()]
    assert stored == {word: said.count(word) for word in said}


async def test_forgetting_leaves_no_word_or_vector_in_any_table_or_cache(start, tmp_path):
    embedder = load_embedder([word_model(tmp_path / "model", ["quokka wombat", "soup"])])
    mind, other = await start(embedder), await start(embedder)
    secret, _ = await mind.hear("Ana: quokka soup", "Ben: soup")
    await mind.recall.catch_up()
    assert await other.first("wombat") == "quokka soup"

    await mind.memory.forgetting.messages([secret.id])
    assert not any(hit.relevant for hit in await other.hits("quokka wombat"))
    database = mind.store.database
    assert await database.all("SELECT word FROM search_words") == [("soup",)]
    assert await database.all("SELECT COUNT(*) FROM search_word_vectors") == [(1,)]
    [[block]] = [page async for page in search.SearchIndex(database).changes(secret.chat_id, 0)]
    assert not any(block.entries[0].tobytes() + block.signs[0].tobytes())
    assert len(block.words) == 1


async def test_an_edit_replaces_the_words(mind):
    [said] = await mind.hear("Ana: Meet at the harbour")
    await mind.hits("harbour")
    await mind.memory.edit(await mind.chat(), said.outside_id, "Meet at the station")
    assert (await mind.texts("harbour"), await mind.texts("station")) == ([], ["Meet at the station"])


async def test_a_write_that_is_rolled_back_leaves_no_trace(mind):
    [said] = await mind.hear("Ana: soup")
    with pytest.raises(ZeroDivisionError):
        async with mind.store.transaction():
            await mind.recall.remove([said])
            raise ZeroDivisionError
    assert await mind.texts("soup") == ["soup"]


async def test_the_cache_drops_the_chat_that_was_asked_about_longest_ago(mind):
    chats = [(await mind.chatter(chat=name))[0].chat_id for name in "abc"]
    index = search.SearchIndex(mind.store.database)
    languages = search_languages(mind.memory.languages)
    size = (await Cache(index, languages).chats(OPERATOR))[chats[0]].bytes
    cache = Cache(index, languages, limit=int(2.5 * size))

    async def load(chat):
        return (await cache.chats(OPERATOR.within(frozenset({chat}))))[chat]

    first, second, _, _ = [await load(chats[at]) for at in (0, 1, 0, 2)]
    assert await load(chats[0]) is first
    assert await load(chats[1]) is not second
    assert [chat.size for chat in (await cache.chats(OPERATOR)).values()] == [50, 50, 50]
