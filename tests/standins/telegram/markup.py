"""Telegram's own reading of a message: its strict HTML, and the entities that it finds unasked."""

import re

TAGS = {
    "b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline", "ins": "underline",
    "s": "strikethrough", "strike": "strikethrough", "del": "strikethrough", "tg-spoiler": "spoiler",
    "a": "text_link", "code": "code", "pre": "pre", "blockquote": "blockquote",
}  # fmt: skip
NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
MAX_ENTITIES = 100

_TAG = re.compile(r'<(/?)([\w-]*)((?:\s+[\w-]+(?:="[^"]*")?)*)\s*>')
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)|#(\d+)|#x([0-9a-fA-F]+));")
_FOUND = re.compile(
    r"(?P<url>\bhttps?://[\w-]+(?:\.[\w-]+)+(?:[/?#][^\s<>\"]*(?<![.,:;!?'(]))?)"
    r"|(?P<mention>(?<!\w)@[A-Za-z0-9_]{4,32}(?!\w))"
    r"|(?P<bot_command>(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>@]))"
)


class MarkupError(ValueError):
    pass


def units(text):
    return len(text.encode("utf-16-le")) // 2


def covered(text, entity):
    return text.encode("utf-16-le")[2 * entity["offset"] : 2 * (entity["offset"] + entity["length"])].decode(
        "utf-16-le"
    )


def _decode(text):
    return _REFERENCE.sub(
        lambda found: NAMED.get(found[1]) or chr(int(found[2] or found[3], 10 if found[2] else 16)), text
    )


def parse_html(markup):
    """The visible text and its entities."""
    text, entities, opened, position = "", [], [], 0
    while (start := markup.find("<", position)) >= 0:
        text += _decode(markup[position:start])
        tag = _TAG.match(markup, start)
        if not tag or tag[2].lower() not in TAGS:
            raise MarkupError(f"Unsupported start tag at byte offset {len(markup[:start].encode())}")
        name = tag[2].lower()
        if not tag[1]:
            opened.append((name, units(text), dict(re.findall(r'([\w-]+)="([^"]*)"', tag[3]))))
        elif not opened or opened[-1][0] != name:
            raise MarkupError(f'Unmatched end tag "</{name}>"')
        else:
            _, offset, attributes = opened.pop()
            if entity := _entity(name, attributes, offset, units(text) - offset, [outer[0] for outer in opened]):
                entities.append(entity)
        position = tag.end()
    if opened:
        raise MarkupError(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    return text + _decode(markup[position:]), sorted(entities, key=lambda entity: entity["offset"])[:MAX_ENTITIES]


def _entity(name, attributes, offset, length, within):
    """Telegram drops these without a word: empty styles, styles in code, quotes in quotes and links it dislikes."""
    if not length or {"pre", "code"} & set(within) or (name == "blockquote" and name in within):
        return None
    entity = {"type": TAGS[name], "offset": offset, "length": length}
    if name == "a":
        entity["url"] = _decode(attributes.get("href", ""))
        if not re.match(r"tg://|https?://[^/.]+\.[^/]", entity["url"], re.IGNORECASE):
            return None
    return entity


def with_found_entities(text, entities):
    """Adds the addresses, usernames and commands that stand outside code and links."""
    closed = [entity for entity in entities if entity["type"] in ("code", "pre", "text_link", "text_mention")]
    found = [
        {"type": match.lastgroup, "offset": units(text[: match.start()]), "length": units(match[0])}
        for match in _FOUND.finditer(text)
    ]
    return [*entities, *(entity for entity in found if not any(_overlap(entity, other) for other in closed))]


def _overlap(one, other):
    return one["offset"] < other["offset"] + other["length"] and other["offset"] < one["offset"] + one["length"]
