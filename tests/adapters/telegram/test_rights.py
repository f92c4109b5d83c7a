import pytest

from bot.events import Membership
from kg.types.identity import Place
from tests.standins.listening import COMMANDS, listening
from tests.waiting import eventually


@pytest.fixture
async def ana(world):
    return await world.user("Ana")


@pytest.mark.parametrize(("kith_admin", "calls"), [(True, 1), (False, 2)])
async def test_a_membership_is_kept_for_long_only_where_kith_is_told_of_changes(world, ana, clock, kith_admin, calls):
    room = await world.group("team", [ana], kith_admin=kith_admin)
    place = Place("telegram", room.id)
    async with listening(platform := world.platform_for(COMMANDS, clock)) as inbox:
        await inbox.first(Membership)
        await platform.openness(place)
        world.calls.clear()
        for _ in range(2):
            assert await platform.can_read(place, ana.id)
            clock.advance(minutes=2)
        assert world.calls.count("getChatMember") == calls
        await world.leave(room, ana)
        await inbox.first(Membership, present=False)
        assert not await platform.can_read(place, ana.id)


async def test_a_leaving_whose_update_was_lost_is_found_in_the_background(world, ana, clock, monkeypatch):
    monkeypatch.setattr("adapters.lookups.LOOK_SECONDS", 0.01)
    place = Place("telegram", (await world.group("team", [ana])).id)

    async def is_out():
        return not await platform.can_read(place, ana.id)

    async with listening(platform := world.platform_for(COMMANDS, clock)) as inbox:
        await inbox.first(Membership)
        await platform.openness(place)
        assert not await is_out()
        world.chats[int(place.id)].statuses[int(ana.id)] = "left"
        clock.advance(minutes=11)
        await eventually(is_out)


async def test_the_check_names_each_group_where_kith_is_absent_muted_or_no_admin(world, ana, clock):
    rooms = [await world.group(name, [ana]) for name in ("fine", "plain", "quiet", "gone")]
    for room, status in zip(rooms[1:], ("member", "restricted", "kicked"), strict=True):
        world.chats[int(room.id)].statuses[1000001] = status
    checkup = await world.platform_for(COMMANDS, clock).check([Place("telegram", r.id, name=r.name) for r in rooms])
    assert [warning.partition(",")[0] for warning in checkup.warnings] == [
        "Kith is no admin of plain",
        "Kith is muted in quiet",
        "Kith is not in gone",
    ]
