from datetime import timedelta

import pytest

from kg.memory.decay import decay
from kg.memory.policy import Policy
from kg.memory.recall import Query
from kg.types.audience import OPERATOR, Audience
from kg.types.messages import Mark


async def texts(talk, audience=OPERATOR, **options):
    return [fact.text for fact in await talk.memory.facts.all(audience, **options)]


async def only(talk, *chats):
    return Audience(whole=frozenset([(await talk.chat(name)).id for name in chats]))


async def run_decay(talk, **options):
    return await decay(talk.memory, delete_after=timedelta(days=90), purge_after=timedelta(days=30), **options)


async def test_repeats_strengthen_one_fact(talk, clock):
    await talk.hear("Ana: I live in Porto", "Ben: I live in Lund", "Ana: As I said, I live in Porto.")
    ana, ben = await talk.memory.facts.all(OPERATOR)
    assert (len(ana.claims), len(ben.claims)) == (2, 1)
    assert ana.strength(clock()) > ben.strength(clock())


@pytest.mark.parametrize(
    ("earlier", "later", "current"),
    [
        ("I work at Acme", "I left Acme last month", ["Ana left Acme"]),
        ("I work at Acme", "I left Acme and joined Globex", ["Ana left Acme", "Ana works at Globex"]),
        ("I live in Rome", "I used to live in Rome", ["Ana used to live in Rome"]),
        ("I'm vegetarian", "I went vegan", ["Ana is vegan"]),
        ("I don't eat meat", "I eat meat again", ["Ana eats meat again"]),
        ("My favourite colour is red", "My favourite colour is blue", ["Ana's favourite colour is blue"]),
        ("I'm flying to Rome on Friday", "I cancelled my trip to Rome", ["Ana cancelled the trip to Rome"]),
        ("The launch is on June 3", "The launch has been moved to June 10", ["The launch is June 10"]),
        ("We chose Postgres", "Actually, let's use MySQL instead", ["Ana decided: use MySQL"]),
        ("We chose Postgres", "We chose Redis", ["Ana decided on Postgres", "Ana decided on Redis"]),
        ("Ich arbeite bei SAP", "Ich bin zu Bosch gewechselt", ["Ana arbeitet bei Bosch"]),
    ],
)
async def test_a_change_replaces_what_it_bears_on(talk, earlier, later, current):
    await talk.hear(f"Ana: {earlier}", f"Ana: {later}")
    assert await texts(talk) == current
    assert len(await texts(talk, history=True)) >= 2


async def test_a_group_cannot_tell_that_a_fact_changed_in_private(talk):
    await talk.hear("Ana: I live in Porto")
    (moved,) = await talk.hear("Ana: I live in Ghent now", chat="direct")
    (in_group,) = await talk.memory.facts.all(await only(talk, "team"), history=True)
    assert (in_group.text, in_group.valid_to) == ("Ana lives in Porto", None)
    before, now = await talk.memory.facts.all(await only(talk, "team", "direct"), history=True)
    assert (before.valid_to, now.current) == (moved.time, True)


async def test_what_is_current_goes_by_when_it_was_said_not_when_it_was_stored(talk):
    await talk.hear("Ana: I live in Ghent")
    await talk.hear("Ana: I live in Porto", apart=timedelta(days=-300))
    assert await texts(talk) == ["Ana lives in Ghent"]


async def test_hearsay_never_replaces_what_a_person_said_but_their_word_replaces_hearsay(talk):
    await talk.hear("Ana: I live in Porto", "Ben: Ana lives in Ghent")
    assert await texts(talk) == ["Ana lives in Porto", "Ana lives in Ghent"]
    await talk.hear("Ana: I live in Lund")
    assert await texts(talk) == ["Ana lives in Lund"]


async def test_a_denial_closes_only_what_it_denies(talk):
    await talk.hear("Ana: I live in Porto", "Ana: I don't live in Paris")
    assert "Ana lives in Porto" in await texts(talk)
    await talk.hear("Ana: I don't live in Porto anymore")
    assert "Ana lives in Porto" not in await texts(talk)


async def test_a_commitment_made_again_has_its_new_date(talk):
    await talk.hear("Ana: I'll send the deck by Tuesday.", "Ana: I'll send the deck by Friday.")
    (fact,) = await talk.memory.facts.all(OPERATOR, kinds=["commitment"])
    assert f"{fact.latest.due:%A}" == "Friday"


async def test_forwards_and_bots_give_no_facts_and_secrets_are_masked(talk):
    await talk.hear("Ana: I live in Porto", kind="forward")
    await talk.hear("Pager: I live in Lund", kind="bot")
    (stored,) = await talk.hear("Ana: use sk-ant-api03-" + "aB3" * 30 + " for now\x00\ud800")
    assert (await texts(talk), "aB3" in stored.text) == ([], False)


async def test_decay_depends_on_the_time_that_passed_and_not_on_how_often_it_ran(talk, clock):
    await talk.hear("Ben: The standup is at nine.")
    (fact,) = await talk.memory.facts.all(OPERATOR)
    said = clock()
    for _ in range(30):
        clock.advance(days=1)
        await run_decay(talk)
    (aged,) = await talk.memory.facts.all(OPERATOR)
    assert aged.strength(clock()) == fact.strength(said + timedelta(days=30)) == 0.5


async def test_an_unused_fact_fades_and_is_deleted_later_while_its_message_stays(talk, clock):
    standup, retro = await talk.hear("Ben: The standup is at nine.", "Ben: The retro is on Thursdays.")
    clock.advance(days=25)
    await talk.store.marks.put([Mark("used", retro.id, retro.chat_id, None, clock())])
    clock.advance(days=10)
    assert ["retro" in text for text in await texts(talk)] == [True]
    clock.advance(days=60)
    for dry_run in (True, False):
        assert [fact.message_ids for fact in (await run_decay(talk, dry_run=dry_run)).facts] == [[standup.id]]
    assert not (await run_decay(talk)).facts
    assert await talk.store.messages.count(OPERATOR) == 2


async def test_age_never_hides_an_allergy_a_name_or_a_decision(talk, clock):
    allergy, *_ = await talk.hear(
        "Ana: I'm allergic to sesame", "Ana: My name is Anabel", "Ana: We decided to use Postgres."
    )
    clock.advance(days=400)
    await talk.hear(*(f"Ben: Build {number} is green again" for number in range(500)))
    await run_decay(talk)
    audience = Audience(people=frozenset({allergy.speaker_id}), whole=frozenset({allergy.chat_id}))
    assert (await talk.memory.recall.search(audience, Query("allergic")))[0].message == allergy
    assert [fact.kind for fact in await talk.memory.facts.standing(audience)] == ["health", "name"]
    assert len(await texts(talk, kinds=["decision"])) == 1


async def test_messages_go_only_by_the_retention_period_of_their_own_chat(talk, clock):
    await talk.hear("Ana: I live in Porto")
    await talk.hear("Ben: I live in Lund", chat="other")
    talk.memory.policy_of = lambda chat: Policy(retention=timedelta(days=7) if chat.name == "team" else None)
    clock.advance(days=8)
    await talk.hear("Ana: still here")
    assert (await run_decay(talk, dry_run=True)).messages == (await run_decay(talk)).messages == {"team": 1}
    assert (await texts(talk), await talk.store.messages.count(OPERATOR)) == (["Ben lives in Lund"], 2)
