"""What an audience cannot hear is in no result, and moves no score."""

import random
from datetime import timedelta

import pytest

from kg.search.embedders import load_embedder
from kg.types.audience import Audience
from tests.embedding_models import word_model

WORDS = ["soup", "hotel", "train", "garden", "ticket", "piano", "river", "Ben", "Cy"]


@pytest.mark.parametrize("seed", range(4))
async def test_unheard_messages_change_no_result_and_no_score(start, clock, tmp_path, seed):
    chance, began = random.Random(seed), clock.now
    embedder = load_embedder([word_model(tmp_path / "model", WORDS)])
    everything, only_heard = await start(embedder, "all.db"), await start(embedder, "heard.db")
    for mind in (everything, only_heard):
        whole, joined, left, _ = [(await mind.chat(name)).id for name in ("whole", "joined", "left", "other")]
        ana, *_ = [(await mind.person(name)).id for name in ("Ana", "Ben", "Cy")]
    since = began + timedelta(minutes=40)
    audience = Audience(people=frozenset({ana}), whole=frozenset({whole}), since={joined: since}, own=frozenset({left}))

    for minute in range(80):
        chat, speaker = chance.choice(["whole", "joined", "left", "other"]), chance.choice(["Ana", "Ben", "Cy"])
        line = f"{speaker}: {' '.join(chance.sample(WORDS, 3))}{chance.choice('.?')}"
        time, reply_to = began + timedelta(minutes=minute), f"n{chance.randrange(80)}"
        heard = {"whole": True, "joined": time >= since, "left": speaker == "Ana", "other": False}[chat]
        for mind in (everything, only_heard) if heard else (everything,):
            await mind.hear(line, chat=chat, time=time, outside_id=f"n{minute}", reply_to=reply_to)

    for question in ("soup", "Which hotel did Ben like?", "my train ticket"):
        one, other = [
            {hit.message.outside_id: hit.score for hit in await mind.hits(question, audience, k=80)}
            for mind in (everything, only_heard)
        ]
        assert len(one) > 10
        assert one == pytest.approx(other, abs=1e-4)


async def test_own_messages_in_an_unheard_group_have_no_neighbours(mind):
    [asked, *_] = await mind.hear("Ana: Which hotel?", "Ben: The Marlow", "Ana: Lovely")
    audience = Audience(people=frozenset({asked.speaker_id}), own=frozenset({asked.chat_id}))
    hits = await mind.hits("hotel", audience)
    assert [hit.message.text for hit in hits if hit.groups["keyword"]] == ["Which hotel?"]
    assert await mind.hits("Marlow", audience) == []


async def test_the_default_audience_hears_nothing(mind):
    await mind.hear("Ana: Which hotel?")
    assert await mind.hits("hotel", Audience()) == []


async def test_an_edge_in_another_chat_links_nothing(mind):
    await mind.hear("Ana: Project Falcon uses Redis", chat="secret")
    [said] = await mind.hear("Ben: Redis fell over")
    assert await mind.hits("Project Falcon", Audience(whole=frozenset({said.chat_id}))) == []


async def test_an_excluded_message_lifts_no_neighbour(mind):
    question, _ = await mind.hear("Ana: Which hotel?", "Ben: Lunch now")
    assert await mind.hits("Which hotel?", exclude={question.id}) == []
