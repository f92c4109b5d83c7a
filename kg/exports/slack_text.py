"""Slack's messages as plain text. Exports and live events hold the same JSON, so both are read here."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import emoji

Json = Mapping[str, Any]

# Slack escapes these three characters and no others, so a bare `<` always opens a mention or a link.
_ESCAPES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_ESCAPE = re.compile("|".join(_ESCAPES))
_CODE = re.compile(r"(```.+?```|`[^`\n]+`)", re.DOTALL)
_CONTROL = re.compile(r"<([^<>]*)>")
# The look-around keeps a ratio such as 1:100:2 from being read as an emoji.
_CONTROL_OR_EMOJI = re.compile(r"<([^<>]*)>|:(?!(?<=\d:)\d)([a-z0-9_+-]{1,60}):(?::skin-tone-\d:)?")
_MENTION = re.compile(r"<([@#])([A-Z0-9]+)(?:\|[^<>]*)?>")
_QUOTE = re.compile(r"^&gt; ?", re.MULTILINE)
_QUOTE_THE_REST = re.compile(r"^(?:&gt;){3}\s*", re.MULTILINE)


def plain_text(mrkdwn: str, names: Mapping[str, str]) -> str:
    """What the writer typed. `names` holds the names of people and channels by id."""
    own, *rest = _QUOTE_THE_REST.split(mrkdwn, maxsplit=1)
    marked = _QUOTE.sub("&gt; ", own) + "".join(_quoted(text, "&gt; ") for text in rest)

    def spelled(match: re.Match[str]) -> str:
        return _control(match[1], names) if match[1] is not None else emoji_character(match[2]) or match[0]

    pieces = _CODE.split(marked)
    pieces[0::2] = [_CONTROL_OR_EMOJI.sub(spelled, prose) for prose in pieces[0::2]]
    pieces[1::2] = [_CONTROL.sub(spelled, code) for code in pieces[1::2]]
    return _ESCAPE.sub(lambda match: _ESCAPES[match[0]], "".join(pieces))


def mentioned(mrkdwn: str, sign: str = "@") -> list[str]:
    """The ids of the people that it mentions, or with `#` of the channels, each once and in order."""
    return list(dict.fromkeys(found for kind, found in _MENTION.findall(mrkdwn) if kind == sign))


def emoji_character(name: str) -> str | None:
    """None for a workspace's own emoji. A skin tone is left out."""
    return _characters().get(name.partition("::")[0].replace("-", "_"))


def emoji_name(character: str) -> str | None:
    entry = emoji.EMOJI_DATA.get(character)
    return str(entry.get("alias", [entry["en"]])[0]).strip(":") if entry else None


def person_name(user: Json) -> str:
    """The name that Slack shows for a user object."""
    profile = user.get("profile") or {}
    names = (profile.get("display_name"), profile.get("real_name"), user.get("real_name"), user.get("name"))
    return str(next(filter(None, names), user["id"]))


def message_mrkdwn(message: Json) -> tuple[str, str | None]:
    """All that a message says, and whom it was forwarded from.

    A shared message is a forward. Where the sender added words of their own, it follows them as a quotation.
    """
    text = message.get("text") or ""
    attachments = message.get("attachments") or ()
    if message.get("bot_id") or message.get("subtype") == "bot_message":
        cards = [card for card in attachments if not (card.get("from_url") or card.get("original_url"))]
        # A rich text block only repeats `text`.
        blocks = [block for block in message.get("blocks") or () if not (text and block.get("type") == "rich_text")]
        text = "\n".join(dict.fromkeys(filter(None, [text, *_block_texts(blocks), *map(_card_text, cards)])))
    shares = [(_author(card), card.get("text") or "") for card in attachments if card.get("is_share")]
    if len(shares) == 1 and not text.strip():
        return shares[0][1], shares[0][0]
    quotations = [_quoted(f"{author}: {words}", "&gt; ") for author, words in shares]
    return "\n".join(filter(None, [text, *quotations])), None


def _control(inside: str, names: Mapping[str, str]) -> str:
    """A mention, a date or a link, with Slack's escapes still in place."""
    target, _, label = inside.partition("|")
    sign, name = target[:1], target[1:]
    if sign in ("@", "#"):
        return sign + (_escaped(names.get(name, "")) or label or name)
    if sign == "!":
        kind = name.partition("^")[0]
        return label if label and kind in ("date", "subteam") else f"@{kind}"
    # Slack makes a link of a bare host name or address, and keeps what was typed as its label.
    if not label or target in (label, f"http://{label}", f"https://{label}", f"mailto:{label}", f"tel:{label}"):
        return label or target
    return f"{label} ({target})"


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;")


def _quoted(text: str, sign: str) -> str:
    return "\n".join(sign + line for line in text.splitlines())


def _author(card: Json) -> str:
    return str(card.get("author_name") or card.get("author_subname") or "someone")


def _card_text(card: Json) -> str:
    title = card.get("title")
    if title and card.get("title_link"):
        title = f"<{card['title_link']}|{title}>"
    fields = [": ".join(filter(None, (f.get("title"), str(f.get("value") or "")))) for f in card.get("fields") or ()]
    lines = [card.get("pretext"), title, card.get("text"), *fields, *_block_texts(card.get("blocks") or [])]
    return "\n".join(filter(None, lines)) or card.get("fallback") or ""


def _block_texts(node: object) -> Iterator[str]:
    """The words of Block Kit blocks, without those on buttons and menus."""
    if isinstance(node, list):
        for item in node:
            yield from _block_texts(item)
    elif isinstance(node, dict) and node.get("type") not in ("actions", "input"):
        if node.get("type") in ("rich_text_section", "rich_text_preformatted", "rich_text_quote"):
            yield "".join(_rich_text(element) for element in node.get("elements") or ())
        elif isinstance(node.get("text"), str):
            yield node["text"]
        else:
            yield from _block_texts([node.get(key) for key in ("title", "text", "fields", "elements")])


def _rich_text(element: Json) -> str:
    if "user_id" in element:
        return f"<@{element['user_id']}>"
    if "url" in element:
        return f"<{element['url']}|{element.get('text', '')}>"
    return _escaped(element.get("text", "")).replace("<", "&lt;")


@cache
def _characters() -> dict[str, str]:
    complete = [(c, e) for c, e in emoji.EMOJI_DATA.items() if e["status"] <= emoji.STATUS["fully_qualified"]]
    # Slack's names are the aliases, so those win over Unicode's own.
    names = [(e["en"], c) for c, e in complete] + [(alias, c) for c, e in complete for alias in e.get("alias", ())]
    return {name.strip(":").lower().replace("-", "_"): character for name, character in names}
