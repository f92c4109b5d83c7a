"""Why a source gives no document."""

from kg.errors import InputError


class UnreadableError(InputError):
    """A source cannot be fetched or parsed. The text is the reason, which does not repeat the source's name."""


class NoContentError(UnreadableError):
    """Nothing is wrong with a source, but there is nothing in it to keep."""
