"""A live message is stored with all the words that a person sees in it."""

from tests.kg.exports.test_slack import STEPS, TABLE, rich, section


async def test_slacks_tables_blocks_comments_and_shared_files_are_stored_and_follow_an_edit(slack):
    world, team, ana = slack.world, slack.team, slack.ana.id
    file = world.api.keep_file("plan.pdf", "application/pdf", b"%PDF-")
    messages = {
        "Costs\n| Part | Cost |\n|  | <3 |": {"text": "Costs", "attachments": [{"blocks": [TABLE]}]},
        "fyi\n> Mo: [file: plan.pdf]": {
            "text": "fyi",
            "attachments": [{"is_share": True, "author_name": "Mo", "files": [file]}],
        },
        "Page 2 is old\n[file: plan.pdf]": {
            "subtype": "file_comment",
            "user": None,
            "file": file,
            "comment": {"user": ana, "comment": "Page 2 is old"},
        },
        "4. Oil\n5. Air": {"text": "", "blocks": [rich(STEPS)]},
    }
    for fields in messages.values():
        await slack.arrived(team, last := await world.post(team, {"user": ana} | fields))
    assert [(message.speaker, message.text) for message in await slack.stored()] == [("Ana", text) for text in messages]

    await world.change(team, last, blocks=[rich(section("Water"))])
    await slack.flush()
    assert await slack.stored("Water") and not await slack.stored("Oil")


async def test_telegrams_polls_places_and_contacts_are_stored(stage):
    scene = await stage("telegram")
    await scene.cast()
    await scene.start()
    options = [{"persistent_id": text, "text": text, "voter_count": 0} for text in ("Friday", "Sunday")]
    poll = {"id": "1", "question": "Which day?", "options": options, "total_voter_count": 0, "type": "regular"}
    flags = ("is_closed", "is_anonymous", "allows_multiple_answers", "allows_revoting", "members_only")
    spot = {"latitude": 52.52, "longitude": 13.405}
    messages = {
        "Which day?\n- Friday\n- Sunday": {"poll": poll | dict.fromkeys(flags, False)},
        "[location: 52.52000, 13.40500]": {"location": spot},
        "Luigi's, Main St 1": {
            "location": spot,
            "venue": {"location": spot, "title": "Luigi's", "address": "Main St 1"},
        },
        "[contact: Dana Roe, +4930123456]": {
            "contact": {"first_name": "Dana", "last_name": "Roe", "phone_number": "+49 30 123456"}
        },
    }
    for fields in messages.values():
        await scene.say(scene.team, scene.ana, "", **fields)
    assert [message.text for message in await scene.stored()] == list(messages)
