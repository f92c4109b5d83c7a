"""What is scheduled from the console's Chat page in a live group either arrives, or is refused."""

from bot.runtime.session import open_session
from tests.waiting import eventually


async def session_of(slack, person=None, *, bound=False):
    actors = slack.kith.actions.actors
    actor = await actors.operator(slack.address(slack.team), person and slack.address(person))
    if bound:
        actor = await actors.of_token(actor.viewpoint.chat.id, actor.viewpoint.person.id)
    return await open_session(slack.kith, actor, "console-1")


async def test_a_digest_arrives_in_the_group_and_a_failed_one_does_when_it_is_tried_again(slack):
    await slack.say(slack.team, slack.ana, "We decided to use Postgres for billing.")
    await (await session_of(slack)).say("digest daily 08:30")
    [digest] = await slack.store.schedules.coming("digest")
    assert digest.thread is None
    await slack.store.schedules.runs.add(digest.id, [(slack.clock(), "failed")])
    slack.model.fail(401, times=5)
    await slack.kith.actions.status.retry_schedule(await slack.kith.actions.actors.operator(), digest.id)
    await eventually(lambda: "Postgres" in slack.seen_by_all(slack.team))


async def test_the_operator_schedules_nothing_in_a_persons_name(slack):
    await slack.say(slack.team, slack.mo, "Hello.")
    for person in (None, slack.mo):
        session = await session_of(slack, person)
        for text in ("remind me in 2 hours to call", "/routine every Monday at 9, what is open", "watch for billing"):
            assert "Ask for it in the chat itself" in (await session.say(text)).reply.text, text
        await session.say("What about the deck?")
        assert "propose_reminder" not in slack.model.requests[-1].text + str(slack.model.requests[-1].tools)
    assert not [one for kind in ("reminder", "routine", "watch") for one in await slack.store.schedules.coming(kind)]


async def test_a_reminder_that_someone_confirms_with_their_own_token_arrives(slack):
    await slack.say(slack.team, slack.ana, "Hello.")
    session = await session_of(slack, slack.ana, bound=True)
    slack.model.call("propose_reminder", text="send the deck", cron="0 * * * *").say("Shall I?")
    await session.say("Could you nudge me about the deck?")
    await session.say("yes")
    assert [one.thread for one in await slack.store.schedules.coming("reminder")] == [None]
    slack.clock.advance(hours=1)
    await eventually(lambda: "send the deck" in slack.seen_by_all(slack.team))
