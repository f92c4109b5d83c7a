"""Discord's markup as plain text, for exports and live messages alike."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

FORWARD_ORIGIN = "another chat"
"""Discord does not say who wrote a forwarded message."""

_MARKUP = re.compile(
    r"""
      \\(?P<escaped>[!-/:-@\[-`{-~])
    | (?P<code>```.+?```|``.+?``|`[^`]+`)
    | <@!?(?P<user>\d{1,20})>
    | <@&(?P<role>\d{1,20})>
    | <\#(?P<channel>\d{1,20})>
    | <a?(?P<emoji>:\w+:)\d+>
    | <(?P<command>/[\w -]+):\d+>
    | <t:(?P<time>\d{1,11})(?::\w)?>
    | \[(?P<label>[^\[\]\n]+)\]\(<?(?P<target>https?://(?:[^\s<>()]|\([^\s<>()]*\))+)>?\)
    | <(?P<address>https?://[^\s<>]+)>
    | ^(?P<quote>>>>\ )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def plain_text(content: str, mention: Callable[[str, str], str]) -> str:
    """`mention` spells an id of the kind `user`, `role` or `channel`."""
    pieces: list[str] = []
    quote_from = None
    position = 0
    for match in _MARKUP.finditer(content):
        pieces.append(content[position : match.start()])
        position = match.end()
        if match["quote"] and quote_from is None:
            quote_from = len(pieces)
        else:
            pieces.append(_word(match, mention))
    pieces.append(content[position:])
    if quote_from is None:
        return "".join(pieces)
    # `>>> ` quotes all the rest of the message.
    return "".join(pieces[:quote_from]) + "> " + "".join(pieces[quote_from:]).replace("\n", "\n> ")


def _word(match: re.Match[str], mention: Callable[[str, str], str]) -> str:
    value = match[match.lastgroup or 0]
    match match.lastgroup:
        case "user" | "role" | "channel" as kind:
            return mention(kind, value)
        case "time":
            return f"{datetime.fromtimestamp(int(value), UTC):%Y-%m-%d %H:%M} UTC"
        case "target":
            return f"{match['label']} ({value})"
        case _:
            return value
