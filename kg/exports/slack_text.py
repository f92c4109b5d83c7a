"""Slack's messages as plain text. Exports and live events hold the same JSON, so both are read here."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import emoji

Json = Mapping[str, Any]

# Slack escapes these three characters and no others, so a bare `<` always opens a mention or a link.
_ESCAPES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_SPOKEN_KINDS = ("", "file_share", "thread_broadcast", "reply_broadcast", "me_message", "bot_message")
_HOLDERS = ("title", "subtitle", "text", "body", "description", "fields", "elements", "blocks")
_WORD = re.compile(r"[^\W_]+")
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
    attachments = message.get("attachments") or ()
    text = _words(message)
    shares = [(_author(card), _shared_words(card)) for card in attachments if card.get("is_share")]
    if len(shares) == 1 and not text.strip():
        return shares[0][1], shares[0][0]
    quotations = [_quoted(f"{author}: {words}", "&gt; ") for author, words in shares]
    return "\n".join(filter(None, [text, *quotations])), None


def spoken(message: Json) -> Json | None:
    """None for Slack's own notices, such as "Ana joined". A comment on a file becomes its writer's message."""
    if message.get("subtype") == "file_comment" and isinstance(comment := message.get("comment"), dict):
        files = [message["file"]] if message.get("file") else []
        return {
            **message,
            "user": comment.get("user") or message.get("user"),
            "text": comment.get("comment"),
            "files": files,
        }
    if (message.get("subtype") or "") not in _SPOKEN_KINDS:
        return None
    # Until 2018, the text of an upload was a notice, and the person's words were a comment on its one file.
    if isinstance(file := message.get("file"), dict) and not message.get("files"):
        comment = file.get("initial_comment")
        return {**message, "text": comment.get("comment") if isinstance(comment, dict) else "", "files": [file]}
    return message


def _words(message: Json) -> str:
    """Its text, and what its blocks, cards and files show besides. The previews of links are not its sender's doing."""
    text = message.get("text") or ""
    cards = [
        card
        for card in message.get("attachments") or ()
        if not any(map(card.get, ("from_url", "original_url", "app_unfurl_url", "is_share", "is_msg_unfurl")))
    ]
    # A person's rich text block only repeats `text`. An app's may say more, as `text` is then only for notifications.
    blocks = [
        words
        for block in message.get("blocks") or ()
        if (words := "\n".join(_block_texts(block)))
        if not (text and block.get("type") == "rich_text" and (not message.get("bot_id") or _repeats(words, text)))
    ]
    files = [words for file in message.get("files") or () if (words := _file_words(file)) and words not in text]
    return "\n".join(dict.fromkeys(filter(None, [text, *blocks, *map(_card_text, cards), *files])))


def _repeats(words: str, text: str) -> bool:
    return set(_WORD.findall(words)) <= set(_WORD.findall(text))


def _shared_words(card: Json) -> str:
    inner = [block for one in card.get("message_blocks") or () for block in one["message"].get("blocks") or ()]
    words = _words({**card, "blocks": card.get("blocks") or inner})
    names = (file.get("name") or file.get("title") for file in card.get("files") or ())
    return "\n".join(filter(None, [words, *(f"[file: {_literal(name)}]" for name in names if name)]))


def _file_words(file: Json) -> str:
    """A mail that was sent to the channel is shown as its subject and its text."""
    if file.get("mode") == "email":
        return _quoted(_literal("\n".join(filter(None, (file.get("subject"), file.get("plain_text"))))), "&gt; ")
    return str((file.get("initial_comment") or {}).get("comment") or "")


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


def _literal(text: str) -> str:
    return _escaped(text).replace("<", "&lt;")


def _quoted(text: str, sign: str) -> str:
    return "\n".join(sign + line for line in text.splitlines())


def _author(card: Json) -> str:
    return str(card.get("author_name") or card.get("author_subname") or "someone")


def _card_text(card: Json) -> str:
    title = card.get("title")
    if title and card.get("title_link"):
        title = f"<{card['title_link']}|{title}>"
    fields = [": ".join(filter(None, (f.get("title"), str(f.get("value") or "")))) for f in card.get("fields") or ()]
    lines = [card.get("pretext"), card.get("author_name"), title, card.get("text"), *fields]
    lines += [*_block_texts(card.get("blocks") or []), card.get("footer")]
    return "\n".join(filter(None, lines)) or card.get("fallback") or ""


def _block_texts(node: object) -> Iterator[str]:
    """The words of Block Kit blocks, without those on buttons and menus."""
    if isinstance(node, list):
        for item in node:
            yield from _block_texts(item)
    elif isinstance(node, dict) and (kind := node.get("type")) not in ("actions", "input"):
        if kind in ("rich_text_section", "rich_text_preformatted", "rich_text_quote"):
            text = "".join(_rich_text(element) for element in node.get("elements") or ())
            yield {"rich_text_quote": _quoted(text, "&gt; "), "rich_text_preformatted": f"```{text}```"}.get(kind, text)
        elif kind == "rich_text_list":
            for number, text in enumerate(_block_texts(node.get("elements")), 1 + (node.get("offset") or 0)):
                yield (
                    "  " * min(node.get("indent") or 0, 8)
                    + (f"{number}. " if node.get("style") == "ordered" else "• ")
                    + text
                )
        elif "rows" in node:
            yield "\n".join(f"| {' | '.join(map(_cell_text, row))} |" for row in node["rows"])
        elif isinstance(node.get("text"), str):
            yield _literal(node["text"]) if kind == "raw_text" else node["text"]
        else:
            yield from _block_texts([node.get(key) for key in _HOLDERS])


def _cell_text(cell: object) -> str:
    value = cell.get("value") if isinstance(cell, dict) else None
    return " ".join(" ".join(_block_texts(cell)).split()) or ("" if value is None else str(value))


def _rich_text(element: Json) -> str:
    match element.get("type"):
        case "channel":
            return f"<#{element.get('channel_id')}>"
        case "emoji":
            return f":{element.get('name')}:"
        case "broadcast":
            return f"<!{element.get('range')}>"
        case "usergroup":
            return f"<!subteam^{element.get('usergroup_id')}>"
    if "user_id" in element:
        return f"<@{element['user_id']}>"
    if "url" in element:
        return f"<{element['url']}|{_literal(element.get('text', '')).replace('>', '&gt;')}>"
    text = _literal(element.get("text") or element.get("fallback") or element.get("value") or "")
    style = element.get("style") or {}
    return f"`{text}`" if style.get("code") else f"~{text}~" if style.get("strike") else text


@cache
def _characters() -> dict[str, str]:
    complete = [(c, e) for c, e in emoji.EMOJI_DATA.items() if e["status"] <= emoji.STATUS["fully_qualified"]]
    # Slack's names are the aliases, so those win over Unicode's own.
    names = [(e["en"], c) for c, e in complete] + [(alias, c) for c, e in complete for alias in e.get("alias", ())]
    return {name.strip(":").lower().replace("-", "_"): character for name, character in names}
