"""What Slack does to text: to what people type, and to what an app posts."""

import re

from emoji import demojize, emojize
from markdown_it import MarkdownIt

_OWN_NAMES = {"👍": "+1", "👎": "-1"}
_TONES = "🏻🏼🏽🏾🏿"
_CONTROL = re.compile(r"<([^<>\n]+)>")
_CODE = re.compile(r"```\n?(.+?)\n?```|`([^`\n]+)`", re.DOTALL)
_URL = re.compile(r"https?://[^\s<>]*[^\s<>.,;:!?)]")
_STYLE = re.compile(r"(?<![^\W_])([*_~])(?![\s*]|\1)([^\n]+?)(?<!\s)\1(?![^\W_])")
_BROADCASTS = ("channel", "here", "everyone")
# Stands in for a piece that has been parsed, so that no later step reads it as markup.
_HELD = re.compile("\ue000(\\d+)\ue001")


def reaction_name(character):
    base = character.rstrip(_TONES)
    name = _OWN_NAMES.get(base) or demojize(base, language="alias").strip(":")
    return name if base == character else f"{name}::skin-tone-{_TONES.index(character[-1]) + 2}"


def reaction_character(name):
    character = emojize(f":{name}:", language="alias")
    return None if character.startswith(":") else character


def typed(text, user_ids):
    """As the message box sends it. `user_ids` is by name."""
    text = text.replace("&", "&amp;")
    text = _URL.sub(lambda url: f"\ue000{url[0]}\ue001", text).replace("<", "&lt;").replace(">", "&gt;")
    text = text.replace("\ue000", "<").replace("\ue001", ">")
    text = re.sub(r"(?<!\w)@(\w+)", lambda at: f"<@{user_ids[at[1]]}>" if at[1] in user_ids else at[0], text)
    return re.sub("[👍👎👀👌✅🎉🦊][🏻-🏿]?", lambda found: f":{reaction_name(found[0])}:", text)


def display(markup, names, *, link_names=False):
    """The fields of a `Shown`. With `link_names`, a bare `@channel` notifies too."""
    held, bold, links, pinged = [], [], [], []

    def hold(text):
        held.append(text)
        return f"\ue000{len(held) - 1}\ue001"

    def restored(text):
        return _HELD.sub(lambda mark: restored(held[int(mark[1])]), text)

    def control(match):
        target, _, label = match[1].partition("|")
        if target.startswith("@"):
            pinged.append(target[1:])
            return hold("@" + names.get(target[1:], target[1:]))
        if target.startswith("!"):
            pinged.append("everyone" if target[1:] in _BROADCASTS else target.partition("^")[2])
            return hold(label or "@" + target[1:])
        links.append(_unescaped(target))
        return hold(_STYLE.sub(style, label) if label else target)

    def style(match):
        inner = _STYLE.sub(style, match[2])
        if match[1] == "*":
            bold.append(_unescaped(restored(inner)))
        return inner

    def bare(match):
        links.append(_unescaped(match[0]))
        return hold(match[0])

    # Mentions come first: one inside code is not shown as a mention, but may still notify.
    text = _CONTROL.sub(control, markup)
    text = _CODE.sub(lambda code: hold(code[1] or code[2]), text)
    text = _URL.sub(bare, text)
    if link_names and re.search(rf"@({'|'.join(_BROADCASTS)})\b", text):
        pinged.append("everyone")
    text = re.sub(r"^(>|&gt;) ?", "", _STYLE.sub(style, text), flags=re.MULTILINE)
    return {"text": _unescaped(restored(text)), "markup": markup, "bold": bold, "links": links, "pinged": pinged}


def display_markdown(markdown):
    """The same for standard Markdown, in which Slack's own mentions notify all the same."""
    blocks = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).parse(markdown)
    lines, bold, links = [], [], []
    for block in blocks:
        if block.type in ("fence", "code_block"):
            lines.append(block.content.rstrip("\n"))
        elif block.type == "inline":
            line, start = "", 0
            for token in block.children:
                line += "\n" if token.type.endswith("break") else token.content
                start = len(line) if token.type == "strong_open" else start
                bold += [line[start:]] * (token.type == "strong_close")
                links += [token.attrGet("href")] * (token.type == "link_open")
                links += _URL.findall(token.content) if token.type == "text" else []
            lines.append(line)
    tables = sum(block.type == "table_open" for block in blocks)
    looks = {"text": "\n".join(lines), "markup": markdown, "bold": bold, "links": links, "tables": tables}
    return looks | {"pinged": display(markdown, {})["pinged"]}


def _unescaped(text):
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
