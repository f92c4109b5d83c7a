"""The pace of sends, under a clock that jumps to whatever is due next."""

import asyncio
from bisect import bisect_left

import pytest

from adapters.discord.platform import DiscordPlatform
from adapters.telegram.platform import TelegramPlatform
from bot.outbound.posts import DRAFTS_A_SECOND, Pacer
from kg.types.identity import Place

TELEGRAM = TelegramPlatform("", "", (), None)
DISCORD = DiscordPlatform("", "", "", (), None)


class JumpingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        super().__init__()
        self._now, select = 0.0, self._selector.select

        def jump(seconds):
            self._now += seconds or 0
            return select(0)

        self._selector.select = jump

    def time(self):
        return self._now


def turns(platform, places, prepare=lambda pacer: None):
    """When each may send, if all ask at once."""

    async def turn(pacer, place):
        await pacer.wait(platform, place)
        return asyncio.get_running_loop().time()

    async def everyone():
        prepare(pacer := Pacer())
        return await asyncio.gather(*(turn(pacer, place) for place in places))

    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        return runner.run(everyone())


def most_within(seconds, times):
    times = sorted(times)
    return max(bisect_left(times, time + seconds) - at for at, time in enumerate(times))


@pytest.mark.parametrize(("platform", "limit"), [(TELEGRAM, 30), (DISCORD, 50)])
def test_many_chats_together_keep_to_the_platforms_limit_and_use_most_of_it(platform, limit):
    times = turns(platform, [Place(platform.name, str(chat), direct=True) for chat in range(300)])
    assert 0.8 * limit <= most_within(1, times) <= limit


def test_a_busy_telegram_group_gets_twenty_messages_a_minute_and_holds_up_no_other():
    *busy, quiet = turns(TELEGRAM, [Place("telegram", "-1")] * 100 + [Place("telegram", "-2")])
    assert most_within(60, busy) == 20
    assert quiet < 0.1


def test_a_wait_that_the_platform_named_holds_for_that_chat_alone():
    told, other = Place("telegram", "-1"), Place("telegram", "-2")
    times = turns(TELEGRAM, [told, other], lambda pacer: pacer.hold_off(TELEGRAM, told, 40))
    assert times == pytest.approx([40, 0], abs=0.01)


def test_unfinished_replies_share_a_few_edits_a_second_and_take_no_turn_from_a_chat_that_waits():
    waiting = Place("telegram", "-1")

    async def offer_drafts():
        pacer, admitted = Pacer(), []
        pacer.hold_off(TELEGRAM, waiting, 40)
        assert not pacer.admits_draft(waiting)
        for chat in range(2, 2_000):
            if pacer.admits_draft(Place("telegram", f"-{chat}")):
                admitted.append(asyncio.get_running_loop().time())
            await asyncio.sleep(0.005)
        return admitted

    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        times = runner.run(offer_drafts())
    assert len([time for time in times if 2 <= time < 9]) == pytest.approx(7 * DRAFTS_A_SECOND, abs=1)
