from datetime import timedelta

from kg.store.record.entries import EntryFilter
from kg.types.audience import OPERATOR, Audience
from kg.types.record import Amendment, NewEntry
from tests.databases import stored_bytes
from tests.kg.record.secretary import Parrot

FIRST, SECOND, THIRD = "the fair is on the 16th", "make that the 23rd", "no wait, the 30th"


async def moved_twice(office, second_in="team"):
    office.model.writes("16th", "decision", subject="fair").writes("23rd", "decision").writes("30th", "decision")
    office.model.links("23rd", "replaces", "16th").links("30th", "replaces", "23rd")
    said = [await office.say(f"Ana: {FIRST}", "Ben: I had a quokka once")]
    said.append(await office.say(f"Ana: {SECOND}", chat=second_in))
    said.append(await office.say(f"Ben: {THIRD}"))
    await office.build()
    return said


async def amend(office, action, part, other=None, chat="team"):
    office.clock.advance(minutes=1)
    entry, chat = (await office.entry(part)).entry.id, await office.talk.chat(chat)
    other = other and (await office.entry(other)).entry.id
    await office.store.amendments.add(
        Amendment(action=action, entry=entry, other=other, chat_id=chat.id, time=office.clock())
    )


async def topics(office, audience=OPERATOR):
    found = await office.record.latest_topics(audience, EntryFilter(), 100)
    return [[standing.entry.text for standing in topic.history] for topic in found]


async def test_a_search_for_the_old_words_brings_the_whole_topic(office):
    await moved_twice(office)
    [hit] = await office.record.search(OPERATOR, "when is the fair?", 5)
    assert hit.topic.title == "fair"
    assert [(s.entry.text, s.status) for s in hit.topic.history] == [
        (FIRST, "replaced"),
        (SECOND, "replaced"),
        (THIRD, "current"),
    ]


async def test_search_words_find_an_entry_in_another_language(office):
    office.model.writes("орехи", "personal", who=["Миша"], words="Misha, nut allergy, food").writes("van", "state")
    await office.say("Миша: у меня аллергия на орехи", "Ana: the van can go")
    await office.build()
    for question in ("can misha eat nuts", "кому нельзя орехов"):
        assert "орехи" in (await office.record.search(OPERATOR, question, 1))[0].topic.title


async def test_a_topic_never_passes_through_an_entry_that_is_not_heard(office):
    await moved_twice(office, second_in="board")
    team = await office.hearing("team")
    assert len(await topics(office)) == 1
    assert await topics(office, team) == [[THIRD], [FIRST]]
    assert await office.statuses(team) == {FIRST: "current", THIRD: "current"}
    assert not await office.record.search(team, "23rd", 5)


async def test_an_entry_is_heard_only_where_all_that_its_call_read_is(office):
    office.model = Parrot()
    early, late = await office.say("Ana: the word is quokka", "Ben: we meet at noon")
    [alone] = await office.say("Ben: I bring the cake")
    await office.build()
    newcomer = Audience(since={late.chat_id: late.time})
    leaver = Audience(people=frozenset({late.speaker_id}), own=frozenset({early.chat_id}))
    for audience in (newcomer, leaver):
        assert {text.partition(" ")[2] for text in await office.statuses(audience)} == {alone.text}
        assert not await office.record.search(audience, "quokka", 5)


async def test_forgetting_takes_the_calls_entries_and_the_rest_is_read_and_linked_again(office):
    (_, aside), *_ = await moved_twice(office)
    await office.memory.forgetting.messages([aside.id])
    assert FIRST not in await office.statuses()
    office.requests.clear()
    await office.build()
    assert await office.statuses() == {FIRST: "replaced", SECOND: "replaced", THIRD: "current"}
    assert "quokka" not in " ".join(office.requests)


async def test_a_forgotten_word_is_in_no_byte_whatever_the_model_repeated(office, database):
    office.model = Parrot()
    secret, _ = await office.say("Ana: the word is quokka", "Ben: we meet at noon")
    await office.say("Ben: what was that word", thread=secret.outside_id)
    await office.say("Ben: I bring the cake")
    await office.build()
    assert sum("quokka" in text for text in await office.statuses()) >= 4
    await office.memory.forgetting.messages([secret.id])
    await office.build()
    assert await office.memory.forgetting.scrub()
    assert b"quokka" not in await stored_bytes(database)
    assert any("noon" in text for text in await office.statuses())


async def test_what_a_forgotten_entry_had_replaced_stays_closed_even_when_it_is_written_afresh(office):
    (_, aside), [second], [third] = await moved_twice(office)
    await office.memory.forgetting.messages([second.id, third.id])
    assert await office.statuses() == {FIRST: "replaced"}
    await office.memory.forgetting.messages([aside.id])
    await office.build()
    assert await office.statuses() == {FIRST: "replaced"}


async def test_a_closing_that_was_forgotten_in_private_stays_private(office):
    _, [second], _ = await moved_twice(office, second_in="board")
    await office.memory.forgetting.messages([second.id])
    assert (await office.statuses())[FIRST] == "replaced"
    assert (await office.statuses(await office.hearing("team")))[FIRST] == "current"


async def test_forgetting_a_person_takes_what_others_said_about_them(office):
    office.model.writes("snores", "personal", who=["Ben"])
    await office.say("Ben: hello there all")
    await office.say("Ana: ben snores")
    await office.build()
    await office.memory.forgetting.people([(await office.talk.person("Ben")).id])
    assert await office.store.messages.count(OPERATOR) == 0


async def test_people_overrule_the_model_and_that_survives_a_rebuild(office):
    await moved_twice(office)
    office.model.writes("tent", "task")
    [by_hand] = await office.say("Ana: buy pegs")
    await office.record.enter(by_hand, [NewEntry(kind="task", text="buy pegs", sources=(by_hand,))])
    await office.say("Ana: I get the tent")
    await office.build()
    await amend(office, "split", "30th")
    await amend(office, "reopened", "16th")
    await amend(office, "done", "tent")
    await amend(office, "merged", "tent", "30th")
    for _ in range(2):
        assert await topics(office) == [[THIRD, "I get the tent"], ["buy pegs"], [FIRST, SECOND]]
        assert list((await office.statuses()).values()) == ["current"] * 4 + ["done"]
        await office.recorder().discard(await office.store.chats.all())
        assert await office.statuses() == {"buy pegs": "current"}
        await office.build()


async def test_an_amendment_is_heard_only_where_it_was_made(office):
    await moved_twice(office)
    await amend(office, "dropped", "30th", chat="board")
    assert (await office.statuses(await office.hearing("team", "board")))[THIRD] == "dropped"
    assert (await office.statuses(await office.hearing("team")))[THIRD] == "current"


async def test_an_errand_lapses_within_days_and_a_real_task_after_weeks(office):
    office.model.writes("after lunch", "task", date="2026-03-03").writes("handbook", "task")
    lunch, _ = await office.say("Ana: will look after lunch", "Ben: I will write the handbook")
    await office.build()
    await office.record.enter(lunch, [NewEntry(kind="task", text="by hand", sources=(lunch,), day=lunch.time.date())])
    for days, expected in ((1, "current current"), (10, "lapsed current"), (5, "lapsed lapsed")):
        office.clock.now += timedelta(days=days)
        statuses = await office.statuses()
        assert statuses.pop("by hand") == "current"
        assert " ".join(statuses.values()) == expected


async def test_a_sprawling_topic_leads_with_what_took_the_place_of_the_match(office):
    office.model.writes("16th", "decision", subject="fair").writes("23rd", "decision")
    office.model.writes("gazebo", "state").writes("bunting", "state")
    office.model.links("23rd", "replaces", "16th").links("gazebo", "same", "23rd").links("bunting", "same", "gazebo")
    for line in (FIRST, SECOND, "we have a gazebo for it", "and bunting for that"):
        await office.say(f"Ana: {line}")
    await office.build()
    [hit] = await office.record.search(OPERATOR, "when is the fair?", 5)
    shown = hit.topic.leading(2)
    assert [standing.entry.text for standing in shown] == [SECOND, "and bunting for that"]
    assert [standing.entry.text for standing in hit.topic.leading_up_to(shown, 5)] == [FIRST]
