import asyncio
import random

import pytest

from bot.platform import Standing, UnavailableError
from kg.types.identity import Openness
from tests.standins.discord import model
from tests.waiting import eventually

READING = model.VIEW | model.HISTORY


async def test_reading_and_openness_agree_with_discord_on_random_servers(scene, world):
    chance = random.Random(7)
    server = world.server
    people = [await world.user(f"Person{number}") for number in range(5)]
    await world.group("lobby", people)
    bits = [0, 0, model.VIEW, model.HISTORY, READING]
    roles = [await world.role(f"role{number}", chance.sample(people, 2)) for number in range(3)]
    await world.role("admins", people[:1], model.ADMINISTRATOR)
    outcomes = set()
    for _ in range(40):
        for role in roles:
            await world.set_permissions(role, chance.choice(bits))
        await world.set_permissions(server.id, model.USUAL & ~chance.choice([0, 0, *bits]))
        room = await world.group("room", [])
        for target in chance.sample([server.id, *roles, *(person.id for person in people)], chance.randrange(5)):
            allow = chance.choice(bits)
            await world.overwrite(room, target, allow=allow, deny=chance.choice(bits) & ~allow)
        await scene.settled()
        held = [server.permissions(server.channels[room.id], person.id) for person in people]
        truth = [each & READING == READING for each in held]
        place = scene.place(room)
        assert await asyncio.gather(*(scene.platform.can_read(place, person.id) for person in people)) == truth
        openness = await scene.platform.openness(place)
        assert all(truth) or not openness.public
        assert all(each & model.HISTORY for each in held if each) or not openness.history_visible
        outcomes.add((openness.public, all(truth)))
    assert outcomes == {(True, True), (False, True), (False, False)}


async def test_a_channel_is_public_only_while_nobody_is_denied(scene, world):
    place = scene.place(scene.general)
    await world.overwrite(scene.general, scene.ben.id, deny=model.SEND)
    await scene.settled()
    assert await scene.platform.openness(place) == Openness(public=True, history_visible=True)
    await world.overwrite(scene.general, await world.role("Nobody yet", []), deny=model.VIEW)
    await scene.settled()
    assert await scene.platform.openness(place) == Openness(public=False, history_visible=True)


async def test_age_limits_and_closed_voice_channels_are_not_public(scene, world):
    adults, voice = await world.group("adults", [], nsfw=True), await world.group("voice", [], kind=model.VOICE)
    await world.overwrite(voice, scene.ben.id, deny=model.CONNECT)
    await scene.settled()
    assert [(await scene.platform.openness(scene.place(room))).public for room in (adults, voice)] == [False, False]
    readers = [await scene.platform.can_read(scene.place(voice), user.id) for user in (scene.ana, scene.ben)]
    assert readers == [True, False]


@pytest.mark.parametrize("archived", [False, True])
async def test_a_private_thread_is_read_by_those_in_it_and_those_who_manage_threads(scene, world, archived):
    cleo, dev = await world.user("Cleo"), await world.user("Dev")
    await world.role("Keepers", [cleo], model.MANAGE_THREADS)
    await world.join(scene.general, dev)
    thread = await world.private_thread(scene.general, [scene.ana, dev])
    await world.overwrite(scene.general, dev.id, deny=model.VIEW)
    await world.archive(thread.id, archived=archived)
    await scene.settled()
    place = scene.place(thread)
    readers = [await scene.platform.can_read(place, user.id) for user in (scene.ana, scene.ben, cleo, dev)]
    assert readers == [True, False, True, False]
    assert not (await scene.platform.openness(place)).public


async def test_a_deleted_channel_gets_the_most_guarded_answers(scene, world):
    await world.delete_channel(scene.general.id)
    await scene.settled()
    place = scene.place(scene.general)
    assert (await scene.platform.can_read(place, scene.ana.id), await scene.platform.openness(place)) == (
        False,
        Openness(),
    )


async def test_nothing_is_confirmed_while_the_gateway_is_away(scene, world, monkeypatch):
    monkeypatch.setattr("adapters.discord.platform.CATCH_UP_SECONDS", 0.01)
    place = scene.place(scene.general)
    world.gateway.reachable = False
    await world.drop()
    await eventually(lambda: not scene.platform.serves(place))
    with pytest.raises(UnavailableError):
        await scene.platform.openness(place)


async def test_administrators_managers_and_the_owner_are_admins(scene, world):
    cleo, stranger = await world.user("Cleo", admin=True), await world.user("Stranger")
    await world.role("Admins", [scene.ben], model.ADMINISTRATOR)
    await scene.settled()
    accounts = (world.server.owner, scene.ben.id, cleo.id, scene.ana.id, stranger.id)
    standings = [await scene.platform.standing(scene.place(scene.general), account) for account in accounts]
    assert standings == [*[Standing(True, True)] * 3, Standing(False, True), Standing()]


async def test_questions_about_one_person_at_one_time_share_a_call(scene, world):
    rooms = [await world.group(f"room{number}", []) for number in range(20)]
    await scene.settled()
    assert all(await asyncio.gather(*(scene.platform.can_read(scene.place(room), scene.ana.id) for room in rooms)))
    assert sum("/members/" in path for _, path in world.api.calls) == 1


async def test_a_member_is_asked_for_once_and_again_when_their_roles_change(scene, world):
    role = await world.role("Leads", [scene.ana])
    room = await world.group("leads", [], private=True)
    await world.overwrite(room, role, allow=model.VIEW)
    await scene.settled()
    assert [await scene.platform.can_read(scene.place(room), scene.ana.id) for _ in range(3)] == [True] * 3
    assert sum("/members/" in path for _, path in world.api.calls) == 1
    await world.set_roles(scene.ana, [])
    await scene.settled()
    assert not await scene.platform.can_read(scene.place(room), scene.ana.id)


async def test_a_member_who_went_in_a_gap_or_without_an_event_is_noticed(stage, clock, monkeypatch):
    monkeypatch.setattr("adapters.lookups.LOOK_SECONDS", 0.01)
    scene = await stage()
    place, members = scene.place(scene.general), scene.world.server.members

    async def is_out():
        return not await scene.platform.can_read(place, scene.ana.id)

    async with scene.running():
        assert [await scene.platform.can_read(place, user.id) for user in (scene.ana, scene.ben)] == [True, True]
        del members[scene.ana.id]
        clock.advance(minutes=11)
        await eventually(is_out)
    del members[scene.ben.id]
    async with scene.running():
        assert not await scene.platform.can_read(place, scene.ben.id)


async def test_the_check_names_each_lacking_permission_with_its_place_and_what_is_lost(stage):
    scene = await stage(members_intent=False)
    world = scene.world
    hidden = await world.group("hidden", [])
    await world.overwrite(hidden, world.server.kith, deny=model.VIEW)
    await world.overwrite(scene.general, world.server.id, deny=model.ATTACH)
    intent, view, files = (await scene.platform.check([scene.place(scene.general), scene.place(hidden)])).warnings
    assert "Server Members Intent" in intent
    assert view.startswith("Without View Channel in #hidden of Acme, Kith cannot hear anything")
    assert files.startswith("Without Attach Files in #general of Acme, Kith cannot send exports")
    await world.set_permissions(world.server.id, model.USUAL & ~model.ADD_REACTIONS)
    assert (await scene.platform.check()).warnings[1].startswith("Without Add Reactions in Acme")
    assert world.gateway.identified == 0
