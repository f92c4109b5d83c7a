"""The errors that a person is meant to read: one line that names the cause and, where there is one, the cure."""


class KithError(Exception):
    """Something failed that was asked for properly. The command line exits with 1."""


class InputError(KithError):
    """What was given is wrong: a file, a setting or an argument. The command line exits with 2."""


class NotFoundError(InputError):
    """A name or id matches nothing that the asker may see."""


def extra(name: str) -> str:
    """Completes "… needs", where an optional part of Kith is not installed."""
    return f"the extra `{name}` (run `pip install '.[{name}]'` in Kith's folder)"
