"""Commands as people really give them."""

import re
from datetime import UTC, datetime


async def test_what_kith_tells_a_group_to_send_works_when_it_is_sent_as_shown(scene):
    await scene.say(scene.team, scene.ana, "My dentist is Ilse Varga")
    preview = await scene.ask(scene.team, scene.ana, "can you please forget my dentist?")
    await scene.ask(scene.team, scene.ana, re.search("Send (.+?) within", preview.text)[1], mention=False)
    assert not await scene.stored("Varga")
    assert not scene.model.requests


async def test_forget_looks_for_the_subject_and_not_for_the_words_that_lead_up_to_it(slack):
    await slack.say(slack.team, slack.mo, "my dog is called Quokka, mein Hund")
    await slack.say(slack.team, slack.ben, "that dog barks")
    for wording, bens_too in (
        ("what i said about my dog", False),
        ("everything I told you about the dog", False),
        ("my message about the dog", False),
        ("was ich über meinen Hund gesagt habe", False),
        ("everything about the dog", True),
    ):
        preview = (await slack.command(slack.team, slack.mo, "forget", wording)).text
        assert ("Quokka" in preview, "barks" in preview) == (True, bens_too), wording


async def test_forget_my_last_message_takes_the_askers_own_in_this_chat(slack):
    for person, text in ((slack.mo, "first"), (slack.mo, "second"), (slack.ben, "third")):
        await slack.say(slack.team, person, text)
    await slack.say(slack.direct[slack.mo], slack.mo, "elsewhere")
    await slack.ask(slack.team, slack.mo, "forget what i just said")
    await slack.command(slack.team, slack.mo, "confirm")
    assert [message.text for message in await slack.stored()] == ["first", "third", "elsewhere"]


async def test_forget_me_is_forgetme_and_words_that_match_nothing_say_so(slack):
    await slack.say(slack.team, slack.ana, "I live in Porto")
    assert "nothing is forgotten" in (await slack.command(slack.team, slack.ana, "forget", "my dentist")).text
    assert "every message of yours" in (await slack.command(slack.team, slack.ana, "forget", "me")).text
    await slack.command(slack.team, slack.ana, "confirm")
    assert not await slack.stored("Porto")


async def test_this_means_the_message_that_is_replied_to(stage):
    scene = await stage("telegram")
    await scene.cast()
    await scene.start()
    said = await scene.say(scene.team, scene.ben, "The certificate runs out soon")
    await scene.say(scene.team, scene.ana, "Lunch is here")

    async def reply(text):
        return await scene.ask(scene.team, scene.mo, text, reply_to=said)

    assert "Pinned: The certificate" in (await reply("pin this")).text
    assert "remember TEXT" in (await reply("remember this")).text
    assert re.search(rf"“https://t.me/c/\d+/{said}”", (await reply("remind me about this tomorrow")).text)
    prompt = (await reply("is this true?")).prompt
    number = re.search(r"is a reply to \[(\d+)\]", prompt)[1]
    assert re.search(rf"\[{number}\][^\n]* Ben > The certificate", prompt)


async def test_every_setting_goes_back_to_its_default(slack):
    for name, value, shown, default in (
        ("answer", "no", "off", "on"),
        ("listen", "mentions", "addressed", "all"),
        ("model", "Haiku", "claude-haiku-5-5", "–"),
        ("retention", "1 year", "365", "–"),
        ("facts", "off", "off", "on"),
        ("bots", "all", "all", "–"),
        ("language", "Deutsch", "de", "en"),
    ):
        assert (await slack.command(slack.team, slack.olga, name, value)).text.endswith(f": {shown}")
        assert (await slack.ask(slack.team, slack.olga, f"{name} default")).text.endswith(f": {default}")


async def test_catching_up_starts_at_a_day_that_is_named(slack):
    slack.clock.set(datetime(2027, 3, 4, 12, tzinfo=UTC))
    for written, since in (("gestern", "3, 2027, 00"), ("since Monday", "1, 2027, 00"), ("2", "2, 2027, 12")):
        assert f"Mar {since}:00" in (await slack.command(slack.team, slack.ana, "catchup", written)).text
    assert "Since when?" in (await slack.command(slack.team, slack.ana, "catchup", "tomorrow")).text


async def test_a_moderator_cannot_lock_themselves_out_and_an_owner_sees_names(slack):
    await slack.say(slack.team, slack.mo, "Morning")
    assert "can block members" in (await slack.command(slack.team, slack.mo, "block", "Mo")).text
    assert "Mo is blocked" in (await slack.command(slack.team, slack.olga, "block", "Mo")).text
    listed = (await slack.command(slack.team, slack.olga, "access")).text
    assert f"block {slack.address(slack.mo)} (Mo)" in listed
    assert f"group {slack.address(slack.team)} (team)" in listed


async def test_a_mistyped_command_is_named_and_help_explains_one(slack):
    assert "Did you mean forget?" in (await slack.command(slack.team, slack.ana, "forgte", "Porto")).text
    assert (await slack.ask(slack.team, slack.ana, "help forgetme")).text == "forgetme Erase all that I keep about you"
