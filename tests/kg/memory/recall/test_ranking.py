from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from kg.types.audience import OPERATOR
from kg.types.messages import Mark

KEY = "The spare key is in locker ZK7731"


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("我们周五在杭州开会", "杭州"),
        ("我住在成都", "成都"),
        ("我的猫很可爱", "猫"),
        ("금요일에 서울에서 만나요", "서울"),
        ("Встреча в Казани", "Казани"),
        ("Встреча в Казани", "казань"),
        ("Lunch in Malmö", "Malmö"),
        ("Lunch in Malmö", "malmo"),
        ("Ich wohne in Leipzig", "Leipzig"),
        ("Wir haben die Häuser verkauft", "Was ist mit dem Haus?"),
        ("मुझे हिन्दी पसंद है", "हिन्दी"),
        ("OPS-412 isn't a C++ bug", "OPS-412"),
        ("OPS-412 isn't a C++ bug", "isn't"),
        ("OPS-412 isn't a C++ bug", "C++"),
        ("OPS-412 isn't a C++ bug", "bug AND OR"),
        (KEY, "do you remember where we left the spare key?"),
        ("We bought it", "what did they buy?"),
        ("The restaurant was closed", "resturant"),
        ("Her photography is lovely", "photos"),
    ],
)
async def test_a_line_is_found_by_its_words_without_an_embedder(mind, said, asked):
    await mind.chatter()
    await mind.hear(f"Ana: {said}")
    best, *_ = await mind.hits(asked)
    assert (best.message.text, best.relevant) == (said, True)


@pytest.mark.parametrize("asked", ["AND", "what?", '"half', "", "  ", "*", "\x00", "\ud800", "'; --", "a" * 100_000])
async def test_any_text_can_be_asked(mind, asked):
    await mind.hear("Ana: OPS-412 isn't a C++ bug")
    assert not any(hit.relevant for hit in await mind.hits(asked))


async def test_an_empty_memory_and_wordless_messages_give_nothing(mind):
    assert await mind.hits("anything") == []
    await mind.hear("Ana: ...", "Ben: ?")
    assert await mind.hits("anything") == []


async def test_the_answer_to_a_question_is_found_by_the_question(mind):
    await mind.chatter()
    await mind.hear("Ben: Morning", "Ana: Which hotel did you book?", "Ben: The Marlow", "Cy: Lunch now", "Ben: Soon")
    hits = await mind.hits("Which hotel did Ben book?")
    assert [hit.message.text for hit in hits if hit.relevant] == ["The Marlow", "Which hotel did you book?"]


async def test_a_reply_is_found_however_long_after_it_came(mind):
    [question] = await mind.hear("Ana: What is the wifi password?")
    await mind.chatter(300)
    await mind.hear("Ben: It is tangerine", reply_to=question.outside_id)
    assert "It is tangerine" in await mind.texts("wifi password", k=2)


async def test_a_question_waits_longer_for_its_answer_than_a_remark_for_the_next(mind):
    await mind.hear("Ana: Which hotel?", "Ben: The Marlow", apart=timedelta(hours=9))
    await mind.hear("Ana: The hotel was loud", "Ben: Good morning", apart=timedelta(hours=9))
    beside = {hit.message.text for hit in await mind.hits("hotel") if "nearby" in hit.signals}
    assert beside == {"Which hotel?", "The Marlow", "The hotel was loud"}


async def test_two_words_find_the_one_that_they_were_said_as(mind):
    await mind.chatter()
    await mind.hear("Ana: the checkup went well")
    [best] = await mind.hits("How was the check-up?", k=1)
    assert (best.message.text, best.relevant) == ("the checkup went well", True)
    await mind.hear("Ben: my icecream melted")
    assert await mind.first("ice cream") == "my icecream melted"


async def test_a_message_with_a_name_or_number_in_it_comes_before_a_vague_one(mind):
    for line in ("Ana: the flat is in Ghent", "Ana: the flat has 3 rooms", "Ana: Hey Sam, nice flat"):
        await mind.hear(line)
    specific = {hit.message.text for hit in await mind.hits("Ana's flat", k=2)}
    assert specific == {"the flat is in Ghent", "the flat has 3 rooms"}


async def test_a_burst_is_read_as_one_turn(mind):
    await mind.hear("Ana: lisbon is far", "Ben: so is the moon")
    await mind.hear("Ana: a concert would be nice", "Ben: perhaps")
    await mind.hear("Ana: back from lisbon", "Ana: so tired", "Ana: that concert though")
    assert set(await mind.texts("concert in lisbon", k=2)) == {"back from lisbon", "that concert though"}


async def test_threads_that_interleave_keep_their_own_neighbours(mind, clock):
    time = clock.now
    await mind.hear("Ana: Which hotel?", thread="trip", time=time)
    await mind.hear("Cy: Merged", thread="code", time=time + timedelta(seconds=1))
    await mind.hear("Ben: The Marlow", thread="trip", time=time + timedelta(seconds=2))
    assert [hit.message.text for hit in await mind.hits("hotel") if "answer" in hit.signals] == ["The Marlow"]


async def test_history_that_arrives_backwards_is_read_in_order(mind, clock):
    time = clock.now
    await mind.hear("Ben: The Marlow", time=time)
    await mind.hits("hotel")
    await mind.hear("Ana: Which hotel?", time=time - timedelta(seconds=5))
    assert [hit.message.text for hit in await mind.hits("hotel") if "answer" in hit.signals] == ["The Marlow"]


@pytest.mark.parametrize("name", ["Melanie", "melanie", "Mel", "Melanei", "Melanie Ruiz", "Ruiz", "@melanie"])
async def test_a_named_speaker_comes_first_and_others_stay(mind, name):
    await mind.hear("Melanie Ruiz: The soup was great")
    await mind.hear("Ben: The soup was awful")
    assert await mind.texts(f"What did {name} say of the soup?") == ["The soup was great", "The soup was awful"]


async def test_a_word_that_is_also_a_name_is_still_searched_for(mind):
    await mind.hear("Will: Good morning", "Mark: Hello", "Garden Club: Welcome")
    await mind.hear("Ana: The club opens at nine")
    assert await mind.first("will the club open?") == "The club opens at nine"


async def test_a_person_is_known_by_what_they_say_they_are_called(mind):
    await mind.hear("emi_92: My name is Kate")
    await mind.hear("emi_92: The soup was great")
    await mind.hear("Ben: The soup was awful")
    assert await mind.first("What did Kate say of the soup?") == "The soup was great"


async def test_what_others_said_of_an_absent_person_beats_her_own_small_talk(mind):
    await mind.hear("Ana: I need a new kettle", "Ben: Me too", "Ana: My bicycle is slow", "Ana: I want to buy socks")
    await mind.hear("Ben: Ana bought a red bicycle", "Cy: Nice")
    assert await mind.first("Which bicycle did Ana buy?") == "Ana bought a red bicycle"


async def test_what_others_said_while_the_asker_was_away_beats_the_askers_small_talk(mind):
    await mind.hear(f"Ana: {KEY}")
    [said, *_] = await mind.hear("Ben: I left early", "Cy: Fine", "Ben: My key broke")
    ben = replace(OPERATOR, people=frozenset({said.speaker_id}))
    assert await mind.first("Where do we keep the spare key?", ben) == KEY


async def test_i_means_the_asker(mind):
    await mind.hear("Ana: Parked on level two")
    await mind.hear("Ben: Parked on level six")
    ana = replace(OPERATOR, people=frozenset({(await mind.person("Ana")).id}))
    assert await mind.first("Where did I park?", ana) == "Parked on level two"


@pytest.mark.parametrize("day", ["on 4 May 2025", "on 04.05.2025", "on 2025-05-04", "in May 2025", "in May"])
async def test_a_date_lifts_the_messages_of_that_time(mind, clock, day):
    for month in (2, 5, 8):
        await mind.hear(f"Ana: Cooked dish {month}", time=datetime(2025, month, 4, 12, tzinfo=UTC))
    clock.advance(days=800)
    assert await mind.first(f"What was cooked {day}?") == "Cooked dish 5"


async def test_yesterday_in_a_message_is_the_day_before_it_was_sent(mind):
    await mind.hear("Ana: Ran by the lake yesterday", time=datetime(2025, 5, 5, 12, tzinfo=UTC))
    await mind.hear("Ana: Ran by the mill yesterday", time=datetime(2025, 5, 6, 12, tzinfo=UTC))
    hits = await mind.hits("Where did Ana run on 4 May 2025?")
    assert [hit.message.text for hit in hits if "tells_of_period" in hit.signals] == ["Ran by the lake yesterday"]


async def test_yesterday_in_a_question_is_read_in_the_chats_zone(mind, clock):
    await mind.hear("Ana: Cooked rice", time=datetime(2026, 1, 9, 2, tzinfo=UTC))
    await mind.hear("Ana: Cooked beans", time=datetime(2026, 1, 9, 20, tzinfo=UTC))
    clock.now = datetime(2026, 1, 10, 9, tzinfo=UTC)
    assert await mind.first("what was cooked yesterday?", zone=ZoneInfo("Asia/Tokyo")) == "Cooked rice"
    assert await mind.first("what was cooked yesterday?", zone=ZoneInfo("America/Chicago")) == "Cooked beans"


async def test_a_follow_up_uses_the_turns_before_it_and_a_new_question_does_not(mind):
    await mind.chatter()
    await mind.hear("Ana: The offsite is in Ghent")
    earlier = ["Who talked about the offsite?", "Sorry, nobody seems to have raised anything worth telling so far."]
    best, *_ = await mind.hits("and where was that?", earlier=earlier)
    assert (best.message.text, best.relevant) == ("The offsite is in Ghent", True)
    assert "The offsite is in Ghent" not in await mind.texts("Which floor has a kettle?", earlier=earlier)


async def test_questions_put_to_kith_sink(mind):
    await mind.hear(f"Ana: {KEY}")
    await mind.hear(*["Ben: Where is the spare key?"] * 150, apart=timedelta(hours=3), to_kith=True)
    hits = await mind.hits("Where is the spare key?")
    assert [hit.message.text for hit in hits if hit.relevant] == [KEY] == [hits[0].message.text]


async def test_a_replaced_statement_ranks_under_the_current_one_unless_the_past_is_asked_for(mind, clock):
    await mind.hear("Ana: I work at Tallow Press")
    clock.advance(days=30)
    await mind.hear("Ana: I work at Fernway Labs now")
    hits = await mind.hits("where does Ana work")
    assert [(hit.message.text, hit.past) for hit in hits] == [
        ("I work at Fernway Labs now", False),
        ("I work at Tallow Press", True),
    ]
    assert await mind.first("where did Ana work before?") == "I work at Tallow Press"


async def test_a_persons_present_fact_comes_before_their_past_one_and_other_peoples(mind):
    await mind.hear("Ben: I live in Utrecht", "Dora: I'm a designer. I live in Lisbon.", "Cy: I live in Bergen")
    await mind.hear("Dora: I moved to Porto")
    assert await mind.first("where does Dora live?") == "I moved to Porto"


async def test_a_decision_in_other_words_comes_before_the_neighbours_of_one(mind):
    await mind.hear("Ana: We decided to meet in Porto", "Cy: Can we rent 2 bikes along the Douro?", "Ben: Good")
    await mind.hear("Dora: The board is ready", "Ana: We agreed to keep the app free")
    decisions = {"We decided to meet in Porto", "We agreed to keep the app free"}
    assert set(await mind.texts("what was decided?", k=2)) == decisions


async def test_a_vague_word_of_the_question_makes_nothing_relevant(mind):
    await mind.hear("Ben: Dark mode suits anyone on the night boat", "Ana: The harbour opens at seven")
    assert not any(hit.relevant for hit in await mind.hits("is anyone allergic?"))
    assert any(hit.relevant for hit in await mind.hits("anyone?"))


async def test_age_only_breaks_ties(mind, clock):
    await mind.hear("Ana: I'm allergic to sesame")
    await mind.hear("Ana: Gate code 1111")
    clock.advance(days=400)
    await mind.chatter(500)
    await mind.hear("Ana: Gate code 2222")
    assert await mind.first("allergic") == "I'm allergic to sesame"
    assert await mind.texts("gate code", k=2) == ["Gate code 2222", "Gate code 1111"]


@pytest.mark.parametrize(("kind", "on", "value"), [("pinned", 0, 1), ("feedback", 0, 1), ("feedback", 1, -1)])
async def test_pins_and_feedback_move_rank(mind, clock, kind, on, value):
    said = [*await mind.hear("Ana: Gate code 1111"), *await mind.hear("Ana: Gate code 2222")]
    await mind.store.marks.put([Mark(kind, said[on].id, said[on].chat_id, None, clock.now, value=value)])
    assert await mind.first("gate code") == "Gate code 1111"


async def test_the_graph_leads_from_a_kind_of_fact_to_its_message(mind):
    await mind.hear("Ana: I moved to Leipzig")
    await mind.hear("Ana: I walked to Lidl")
    best, *_ = await mind.hits("What is Ana's hometown?")
    assert (best.message.text, best.relevant) == ("I moved to Leipzig", True)
    assert best.signals["linked_words"] > 0


async def test_the_graph_leads_from_an_entity_to_those_joined_to_it(mind):
    await mind.chatter()
    await mind.hear("Ana: Project Falcon uses Redis")
    await mind.hear("Ben: Redis fell over")
    assert "Redis fell over" in await mind.texts("Any trouble with Project Falcon?", k=2)


async def test_filters_leave_only_that_speaker_and_period(mind, clock):
    await mind.hear("Ana: Soup one")
    start = clock.now
    await mind.hear("Ana: Soup two", "Ben: Soup three")
    end = clock.now
    await mind.hear("Ana: Soup four")
    filters = {"speakers": {(await mind.person("Ana")).id}, "start": start, "end": end}
    assert await mind.texts("soup", **filters) == ["Soup two"]
    assert [(hit.message.text, hit.relevant) for hit in await mind.hits("", **filters)] == [("Soup two", True)]


async def test_a_question_about_nothing_that_was_said_has_no_relevant_hit(mind):
    await mind.chatter()
    hits = await mind.hits("What did Zed think of the opera in Vienna?")
    assert hits
    assert not any(hit.relevant for hit in hits)


async def test_a_word_that_every_message_of_a_new_chat_holds_is_relevant(mind):
    await mind.hear("Ana: Disk full on db-2", "Ben: I work at Disk Depot")
    assert [hit.relevant for hit in await mind.hits("any disk news?")] == [True, True]


async def test_under_rank_fusion_a_fact_that_has_nothing_to_do_with_the_question_gets_no_vote(start):
    mind = await start(fusion="rrf")
    await mind.hear(f"Ana: {KEY}", "Ben: I live in Utrecht")
    assert await mind.first("spare key") == KEY


@pytest.mark.parametrize("fusion", ["weighted", "rrf"])
async def test_the_groups_add_up_to_the_score_and_follow_the_emphasis(start, fusion):
    mind = await start(fusion=fusion)
    await mind.chatter()
    await mind.hear(f"Ana: {KEY}")
    [plain], [doubled] = await mind.hits("spare key", k=1), await mind.hits("spare key", k=1, emphasis=(2, 1, 1))
    assert plain.message.text == KEY
    assert sum(plain.groups.values()) == pytest.approx(plain.score)
    assert doubled.groups["keyword"] == pytest.approx(2 * plain.groups["keyword"])
    assert fusion != "rrf" or plain.groups["keyword"] == pytest.approx(1 / 61)
