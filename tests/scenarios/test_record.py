"""The record as a group lives with it: switching it on, each command, the model's tools, and answers."""

import re

import pytest

from bot.runtime.extraction import record_recent
from kg.store.record.entries import EntryFilter
from kg.types.audience import OPERATOR
from tests.kg.record.secretary import Secretary

FIRST = "The plant sale is on the 16th, since the hall is free then"
SECOND = "What was planned for the 16th moves to the 30th"


def secretary():
    return (
        Secretary()
        .writes("16th it is", "decision", FIRST, subject="plant sale", who=["Ana"])
        .writes("make that the 30th", "decision", SECOND, who=["Ana"])
        .links("moves to", "replaces", "is on the 16th")
        .writes("yep monday", "task", "Ben prints the posters", subject="posters", who=["Ben"])
        .writes("on the shelf", "event", "They are on the shelf")
        .links("on the shelf", "completes", "prints the posters")
        .writes("whose ladder", "question", subject="ladder")
        .writes("vinegar", "answer", "Mo says that vinegar gets rid of limescale", subject="limescale", who=["Mo"])
        .writes("орехи", "personal", who=["Ben"], words="nut allergy, food")
    )


async def day(scene, *lines):
    """The talk goes quiet, and is read."""
    for speaker, text in lines:
        await scene.say(scene.team, speaker, text)
    scene.clock.advance(days=1)
    await record_recent(scene.kith)


async def recorded(scene):
    scene.model.responder = secretary()
    await scene.command(scene.team, scene.olga, "record", "on")
    await day(scene, (scene.ana, "hall is free, 16th it is"), (scene.ana, "posters, ben?"), (scene.ben, "yep monday"))
    await day(scene, (scene.mo, "try vinegar on it"), (scene.ben, "whose ladder is that"))
    await day(scene, (scene.ana, "sorry all, make that the 30th, not the 16th"), (scene.ben, "мне нельзя орехи"))


async def label(scene, part):
    listed = await scene.kith.record.latest(OPERATOR, EntryFilter(), 100)
    return next(f"r{each.entry.id}" for each in listed if part in each.entry.text)


@pytest.fixture
def told(slack):
    async def give(user, line, room=None):
        name, _, arguments = line.partition(" ")
        return (await slack.command(room or slack.team, user, name, arguments)).text

    return give


async def test_each_way_of_reading_it_leads_to_the_messages(scene):
    await recorded(scene)
    assert "I keep a record" in scene.seen_by_all(scene.team)

    async def read(name, arguments=""):
        return await scene.command(scene.team, scene.ben, name, arguments)

    decisions = await read("decisions")
    assert re.search(rf"{SECOND} \(Ana, .* Before: {FIRST}", decisions.text)
    [source] = await scene.stored("make that")
    assert not source.link or source.link in decisions.shown[-1].links
    assert re.search(
        rf"plant sale.*{SECOND}.*How it got there.*{FIRST} replaced", (await read("topic", "sale")).text, re.S
    )
    assert "whose ladder" in (await read("questions")).text
    assert re.search(r"Mo\s.*vinegar", (await read("who", "limescale")).text, re.S)
    assert "Ben prints the posters" in (await read("todo", "me")).text
    await day(scene, (scene.ben, "they are on the shelf"))
    assert "no open commitments" in (await read("todo")).text


async def test_an_answer_gets_the_topics_history_with_what_was_replaced_marked(slack, told):
    await recorded(slack)
    prompt = (await slack.ask(slack.team, slack.mo, "when is the plant sale?")).prompt
    assert "make that the 30th" in prompt and re.search(rf"PAST, replaced [-\d]+\): {FIRST}", prompt)
    assert "мне нельзя орехи" in (await slack.ask(slack.team, slack.mo, "who has a nut allergy?")).prompt
    assert "орехи" in await told(slack.ben, "memories me")
    assert FIRST in await told(slack.ben, "decisions 2w") and SECOND not in await told(slack.ben, "decisions limescale")

    [aside] = await slack.stored("posters, ben?")
    await slack.kith.memory.forgetting.messages([aside.id])
    assert not await slack.store.writings.holding(OPERATOR, "plant sale is on")


async def test_only_an_owner_switches_it_and_off_sends_nothing(slack, told):
    assert "owner" in await told(slack.mo, "record on")
    await day(slack, (slack.ana, "hall is free, 16th it is"))
    assert "record on" in await told(slack.ana, "topic ladder")
    other = await slack.group("garden", slack.people)
    await slack.say(other, slack.ana, "hello there")
    await told(slack.olga, "record on space")
    assert "I keep a record" in slack.seen_by_all(other) and "is on here" in await told(slack.ana, "record", other)
    later = await slack.group("shed", slack.people)
    await slack.ask(later, slack.ana, "thanks")
    assert "to keep a record" in slack.seen_by_all(later) and "is on here" in await told(slack.ana, "record", later)
    await told(slack.olga, "record off space")
    await day(slack, (slack.ana, "make that the 30th"))
    assert not [request for request in slack.model.requests if request.schema]


async def test_those_whom_it_concerns_and_moderators_amend_it(slack, told):
    await recorded(slack)
    first, second, ladder = [await label(slack, part) for part in (FIRST, SECOND, "ladder")]
    assert "Only whoever" in await told(slack.ben, f"close {second}")
    assert "I know no entry r999" in await told(slack.ben, "close r999")
    assert FIRST not in await told(slack.ana, f"split {second}")
    assert "replaced" not in await told(slack.ben, f"topic {first}")
    assert FIRST in await told(slack.ana, f"merge {second} {first}")
    assert "dropped" in await told(slack.mo, f"close {first}")
    assert "dropped" not in await told(slack.mo, f"reopen {first}")
    assert "answered" in await told(slack.ben, f"close {ladder}")
    assert "It is on the 29th" in await told(slack.ana, f"correct {second} It is on the 29th")
    await slack.kith.recording.recorder().discard(await slack.store.chats.all())
    await record_recent(slack.kith)
    assert re.search(rf"It is on the 29th .* Before: {SECOND}", await told(slack.ben, "decisions"))
    assert "no unanswered" in await told(slack.ben, "questions")


async def test_tasks_by_hand_need_no_model_and_another_persons_consent(scene):
    async def say(user, text, **options):
        return (await scene.ask(scene.team, user, text, **options)).text

    await scene.say(scene.team, scene.ben, "good morning")
    assert re.search(r"oil the gate.* due \w{3} \d\d?, \d{4}", await say(scene.ana, "todo add oil the gate in 10 days"))
    assert "asked of Ben, not yet accepted" in await say(scene.ana, "todo add @Ben mend the hose")
    hose = await label(scene, "hose")
    assert "no task that was asked of you" in await say(scene.mo, f"todo take {hose}")
    assert "not yet" not in await say(scene.ben, f"todo take {hose}")
    bens = await say(scene.ana, "todo @Ben")
    assert "mend the hose" in bens and "gate" not in bens
    assert "can't tell" in await say(scene.ben, f"done {await label(scene, 'gate')}")
    assert "Dropped" in await say(scene.ben, f"todo drop {hose}")
    await say(scene.ana, "done")
    assert "no open commitments" in await say(scene.ana, "todo")
    assert not scene.model.requests


async def test_tasks_are_understood_as_people_type_them(slack):
    async def say(user, text):
        return (await slack.ask(slack.team, user, text)).text

    ana, ben = slack.ana, slack.ben
    await slack.say(slack.team, ben, "good morning")
    for text in ("add pay rent to my todo list", "add task: call the plumber", "todo add buy ink", "add a todo to mop"):
        assert "Noted" in await say(ana, text)
    await say(ana, "todo add @Ben bring the ladder")
    assert "can't tell" in await say(ana, "todo take")
    assert "not yet" not in (taken := await say(ben, "todo take")) and "ladder" in taken
    await say(ana, "todo add @Ben wash the van")
    assert "Dropped: wash the van" in await say(ben, "todo drop")
    assert "ladder" in await say(ana, "todo ben")
    assert "rent" in await say(ana, "whats on my todo list")
    assert not slack.model.requests
    for talk in ("done nothing about the plumber", "done half the rent"):
        assert (await slack.ask(slack.team, ana, talk)).request
    assert "call the plumber" in await say(ana, "done with the plumber")
    rent, ink = await label(slack, "rent"), await label(slack, "ink")
    assert "can't tell" in await say(ana, f"done {rent}, 99")
    assert re.search("(?s)(?=.*rent)(?=.*ink)", await say(ana, f"done {rent[1:]} and #{ink[1:]}"))
    assert "can't tell" in await say(ana, "take the mop bucket off my todo list")
    assert "Dropped: mop" in await say(ana, "take mop off my todo list")
    assert "no open commitments" in await say(ana, "my todos")


async def test_a_task_goes_with_its_command_and_an_errand_does_not_linger(slack, told):
    added = await slack.ask(slack.team, slack.ana, "todo add feed the quokka")
    await slack.say(slack.team, slack.ben, "I'll look at it after lunch")
    await slack.say(slack.team, slack.ben, "I'll rewrite the handbook")
    listed = await told(slack.mo, "todo")
    assert all(word in listed for word in ("quokka", "lunch", "handbook"))
    await slack.world.delete(slack.team, added.id)
    await slack.flush()
    slack.clock.advance(days=26)
    left = await told(slack.mo, "todo")
    assert [word in left for word in ("quokka", "lunch", "handbook")] == [False, False, True]


async def test_named_lists_are_kept_in_plain_words(slack):
    async def say(user, text):
        return (await slack.ask(slack.team, user, text)).text

    assert "oat milk, eggs, tea" in await say(slack.ana, "add oat milk, eggs and tea to the shopping list")
    assert "already" in await say(slack.ben, "please put Eggs on the Shopping list")
    assert "can't tell" in await say(slack.ben, "take eggs and jam off the shopping list")
    assert "Taken off shopping: oat milk" in await say(slack.ben, "take the milk off the shopping list")
    shown = await say(slack.mo, "list shopping")
    assert [word in shown for word in ("milk", "eggs", "tea")] == [False, True, True]
    assert shown == await say(slack.mo, "shopping list") == await say(slack.mo, "whats on the shopping list?")
    assert "shopping: 2" in await say(slack.mo, "lists")
    assert not slack.model.requests


async def test_one_confirmation_covers_all_that_the_model_proposes(slack, told):
    await told(slack.ana, "todo add oil the gate")
    await told(slack.ben, "todo add mend the hose")
    changes = [
        {"action": "close", "number": await label(slack, "gate")},
        {"action": "add_item", "text": "twine", "list_name": "garden list"},
        {"action": "add_task", "text": "rake the leaves", "owner": "ben", "due": "2031-05-01"},
        {"action": "close", "number": await label(slack, "hose")},
    ]
    slack.model.call("read_record", what="tasks").call_tools(*(("change_record", change) for change in changes))
    offer = await slack.ask(slack.team, slack.ana, "gate is oiled, we need twine, and ben should rake")
    assert "oil the gate" in offer.request.tool_results[0]
    assert all(
        words in offer.text for words in ("Close “oil the gate”", "“twine” to the list “garden”", "task for Ben")
    )
    assert "gate" in await told(slack.mo, "todo")
    assert "Not done: Only whoever" in (await slack.ask(slack.team, slack.ana, "yes")).text
    left = await told(slack.mo, "todo")
    assert [words in left for words in ("gate", "hose", "leaves · asked of Ben")] == [False, True, True]
    assert "twine" in await told(slack.mo, "list garden")

    await slack.world.delete(slack.team, offer.id)
    await slack.flush()
    assert "no list here" in await told(slack.mo, "list garden")


async def test_a_task_that_nobody_mentions_is_counted_and_can_be_kept(slack):
    await recorded(slack)
    slack.clock.advance(days=15)
    listed = (await slack.command(slack.team, slack.ana, "todo")).text
    assert "posters" not in listed and "mentioned them lately: 1." in listed
    [number] = re.findall(
        r"(r\d+)\W+Ben prints the posters", (await slack.command(slack.team, slack.ana, "todo", "all")).text
    )
    await slack.command(slack.team, slack.ben, "reopen", number)
    listed = (await slack.command(slack.team, slack.ana, "todo")).text
    assert "posters" in listed and "lately" not in listed
