from datetime import timedelta

from kg.clock import SteadyClock


def test_a_leap_ahead_is_believed_only_once_it_lasts_and_a_step_back_at_once(clock):
    seconds, start = [0], clock()
    steady = SteadyClock(clock, lambda: seconds[0])

    def after(elapsed, **leap):
        seconds[0] += elapsed
        clock.advance(seconds=elapsed, **leap)
        return steady() - start

    assert after(1, days=365) == timedelta(seconds=1)
    assert after(5) == timedelta(seconds=6)
    assert after(1, days=-365) == timedelta(seconds=7)
    assert after(100, days=30) == timedelta(seconds=107)
    assert after(60) == timedelta(days=30, seconds=167)
    assert after(0, days=-30) == timedelta(seconds=167)
