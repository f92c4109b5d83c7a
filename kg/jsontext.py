"""A check on JSON from outside, before it is parsed."""

# Each list and object takes some twenty times the room of its brackets.
MOST_CONTAINERS = 200_000
# Even a list of edges as pairs of numbers has more.
LEAST_CHARACTERS_EACH = 6


class HollowJsonError(ValueError):
    """The text is little but brackets."""


def refuse_hollow(text: str) -> str:
    """The text, unless parsing it would fill memory with lists and objects that hold next to nothing."""
    most = max(MOST_CONTAINERS, len(text) // LEAST_CHARACTERS_EACH)
    if len(text) > most and text.count("[") + text.count("{") > most:
        raise HollowJsonError(f"it holds more than {MOST_CONTAINERS:,} lists and objects, with next to nothing in them")
    return text
