"""Rate limits, as a platform's stand-in keeps them."""

from collections import defaultdict, deque


class Limits:
    def __init__(self):
        self.on_writing = True
        """Off for a Kith that leaves out its pauses between messages. The limits on reading hold all the same."""
        self.refused = []
        """The key of each call that came too soon."""
        self._calls = defaultdict(deque)

    def wait(self, key, most, seconds, now):
        """Counts the call and gives 0 or, if `most` came within `seconds` already, how long it has to wait."""
        calls = self._calls[key]
        while calls and not 0 <= now - calls[0] < seconds:
            calls.popleft()
        if len(calls) >= most:
            self.refused.append(key)
            return calls[0] + seconds - now
        calls.append(now)
        return 0

    def left(self, key, most, seconds, now):
        """How many more calls may come at once, and after how long another may."""
        calls = self._calls[key]
        return most - len(calls), calls[0] + seconds - now
