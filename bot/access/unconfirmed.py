"""Telling the asker which chats were left out because their platform did not say who may read them."""

from collections.abc import Callable, Mapping

from bot.markdown import Markdown

NAMED = 5


def noting_unconfirmed(markdown: str, left_out: Mapping[int, str], say: Callable[..., Markdown]) -> str:
    """`left_out` is an audience's `unconfirmed`."""
    if not (left_out and markdown):
        return markdown
    if not (names := sorted(filter(None, left_out.values()))[:NAMED]):
        return f"{markdown}\n\n{say('unconfirmed_chats')}"
    notice = "unconfirmed_named" if len(names) == len(left_out) else "unconfirmed_named_and_more"
    return f"{markdown}\n\n{say(notice, names=', '.join(names))}"
