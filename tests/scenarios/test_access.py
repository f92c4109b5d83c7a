"""Who is let in, and what each rank may do."""

import pytest

from bot.access.pairing import issue_owner_code
from tests.waiting import eventually


async def test_nothing_from_a_closed_group_or_a_stranger_is_kept_or_sent_to_a_model(scene):
    world = scene.world
    sam = await world.user("Sam", guest=True)
    elsewhere, direct = await world.group("elsewhere", [sam, scene.ana], private=True), await world.direct(sam)
    for _ in range(2):
        await world.say(elsewhere, scene.ana, "I live in Quedlinburg", mention=True)
        await world.say(direct, sam, "I live in Quedlinburg")
    await scene.flush()
    await eventually(lambda: len(scene.since(0)) == 2)

    assert "not switched on here" in scene.seen_by_all(elsewhere)
    assert "not open to you" in scene.seen_by_all(direct)
    assert not scene.model.requests
    assert not await scene.store.people.named("Sam")
    assert b"quedlinburg" not in await scene.bytes_on_disk()


async def test_only_an_owner_allows_and_denies_a_group(scene):
    other = await scene.world.group("other", scene.people)
    assert "not switched on" in (await scene.command(other, scene.mo, "allow")).text
    assert "Only an owner" in (await scene.command(scene.team, scene.mo, "deny")).text
    await scene.ask(other, scene.olga, "allow")
    assert scene.seen_by_all(other).count("I remember what is said here") == 1
    await scene.say(other, scene.ana, "Now we are heard.")

    await scene.command(other, scene.olga, "deny")
    await scene.world.say(other, scene.ana, "Now we are not heard.")
    await scene.flush()
    assert [message.text for message in await scene.stored("heard")] == ["Now we are heard."]
    assert "config" in (await scene.command(scene.team, scene.olga, "deny")).text


@pytest.mark.parametrize("platform", ["discord", "slack"])
async def test_a_whole_space_is_allowed_with_exclusions(stage, platform):
    scene = await stage(platform)
    await scene.cast()
    open_room, left_out = [await scene.world.group(name, scene.people) for name in ("open", "left-out")]
    await scene.start()
    await scene.command(scene.team, scene.olga, "allow", "space")
    await scene.command(left_out, scene.olga, "deny")
    await scene.world.say(left_out, scene.ana, "said where Kith is left out")
    await scene.say(open_room, scene.ana, "said in the open")
    assert [message.text for message in await scene.stored("said")] == ["said in the open"]


@pytest.mark.parametrize(
    ("platform", "direct", "admitted"),
    [
        ("slack", "workspace", True),
        ("slack", "allowed", False),
        ("telegram", "workspace", False),
        ("telegram", "members", True),
    ],
)
async def test_a_setting_says_which_members_may_write_directly(stage, platform, direct, admitted):
    scene = await stage(platform)
    await scene.cast()
    scene.configure(access={"people": [], "direct": direct})
    await scene.start()
    await scene.say(scene.team, scene.ana, "Morning.")
    await scene.world.say(scene.direct[scene.ana], scene.ana, "psst")
    await scene.flush()
    assert bool(await scene.stored("psst")) == admitted


async def test_guessing_the_owners_code_is_limited_and_the_code_works_once(stage):
    scene = await stage("telegram")
    await scene.cast()
    await scene.start()
    code, world = await issue_owner_code(scene.store), scene.world

    async def send(person, text):
        await world.say(scene.direct[person], person, text)
        await scene.flush()
        return {rule.outside_id for rule in (await scene.kith.access.rulebook()).of_kind("owner")} - {scene.olga.id}

    for _ in range(5):
        assert not await send(scene.ben, "AAAA-BBBB")
    assert not await send(scene.ben, code)
    assert await send(scene.ana, code.lower()) == {scene.ana.id}
    assert await send(scene.mo, code) == {scene.ana.id}


async def test_a_moderator_blocks_a_person_and_limits_where_kith_listens_and_answers(scene):
    team = scene.team
    await scene.say(team, scene.ben, "I am here.")
    assert "Only a moderator" in (await scene.command(team, scene.ana, "block", "Ben")).text
    assert "Ben is blocked" in (await scene.command(team, scene.mo, "block", "Ben")).text
    await scene.world.say(team, scene.ben, "unheard while blocked", mention=True)
    await scene.command(team, scene.mo, "unblock", "Ben")

    await scene.command(team, scene.mo, "listen", "addressed")
    await scene.world.say(team, scene.ben, "unheard small talk")
    assert (await scene.ask(team, scene.ben, "can you hear me?")).shown
    await scene.command(team, scene.mo, "answer", "off")
    assert not (await scene.ask(team, scene.ben, "and now?")).shown
    assert not await scene.stored("unheard")


async def test_private_output_never_appears_in_the_group_even_if_it_cannot_be_delivered(scene):
    shy = await scene.world.user("Shy", accepts_direct=False)
    await scene.world.join(scene.team, shy)
    await scene.say(scene.team, scene.ana, "I live in Porto")
    listed = await scene.ask(scene.team, scene.ana, "memories")
    assert "Ana lives in Porto" in listed.text
    await scene.ask(scene.team, shy, "memories")
    assert "Porto" not in scene.seen_by_all(scene.team)
    if scene.world.platform != "slack":
        assert "Open a direct chat" in scene.seen_by_all(scene.team)


async def test_help_lists_what_the_rank_allows_in_the_chats_language(slack):
    member = await slack.command(slack.team, slack.ana, "help")
    assert "forget" in member.text and "For moderators" not in member.text
    await slack.command(slack.team, slack.mo, "language", "de")
    assert "Für Eigentümer" in (await slack.command(slack.team, slack.olga, "help")).text


async def test_a_telegram_group_keeps_its_memory_when_it_becomes_a_supergroup(stage):
    scene = await stage("telegram")
    await scene.cast(basic=True)
    await scene.start()
    await scene.say(scene.team, scene.ben, "The spare key is in locker ZK7731.")
    bigger = await scene.world.migrate(scene.team)
    assert "ZK7731" in (await scene.ask(bigger, scene.ana, "where is the spare key?")).prompt
    assert len(await scene.store.chats.groups("telegram")) == 1


async def test_each_slack_workspace_has_its_own_tokens_and_hears_only_itself(stage):
    scene = await stage("slack")
    await scene.cast()
    async with scene.world.second_workspace() as second:
        zoe = await second.user("Zoe")
        theirs = await second.group("theirs", [zoe])
        scene.env |= {f"TWO_{name}": token for name, token in second.env.items()}
        two = {"name": "two", "bot_token_env": "TWO_SLACK_BOT_TOKEN", "app_token_env": "TWO_SLACK_APP_TOKEN"}
        scene.configure(
            slack={"workspaces": [{}, two]}, access={"groups": [scene.address(scene.team), scene.address(theirs)]}
        )
        await scene.start()
        await scene.say(scene.team, scene.ana, "The spare key is in locker ZK7731.")
        asked = await scene.ask(theirs, zoe, "where is the spare key?", world=second)
        assert asked.shown and "ZK7731" not in asked.prompt
        await scene.stop()
