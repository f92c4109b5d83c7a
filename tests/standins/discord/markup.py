"""What Discord's apps make of a message's content."""

import re

_TOKEN = re.compile(
    r"""
      \\(?P<escaped>[^0-9A-Za-z\s])
    | ```(?:[\w+\#.-]+\n)?\n*(?P<block>.+?)\n*```
    | ``\ ?(?P<double>.+?)\ ?``(?!`)
    | `(?P<code>[^`]+)`
    | \[(?P<label>(?:\\.|[^\\\[\]])+)\]\((?:<(?P<wrapped>https?://[^\s>]+)>|(?P<target>https?://[^\s)]+))\)
    | <(?P<quiet>https?://[^\s>]+)>
    | (?P<url>https?://[^\s<]+[^<.,:;"')\]\s])
    | <@!?(?P<user>\d+)>
    | \*\*(?P<bold>(?:\\.|[^\\])+?)\*\*(?!\*)
    | \*(?=\S)(?P<italic>(?:\*\*|\\.|[^\\*])+?)(?<=\S)\*(?!\*)
    | __(?P<underline>(?:\\.|[^\\])+?)__(?!_)
    | \b_(?P<slanted>(?:\\.|[^\\_])+?)_\b
    | ~~(?P<strike>(?:\\.|[^\\])+?)~~
    | \|\|(?P<spoiler>.+?)\|\|
    | ^\#{1,3}\ +(?P<heading>[^\n]+)
    | ^-\#\ +(?P<small>[^\n]+)
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


class Rendering:
    def __init__(self, content, names):
        self.bold = []
        self.links = []
        self.previewable = False
        self._names = names
        self.text = self._render(content)

    def _render(self, content):
        return _TOKEN.sub(self._token, content)

    def _token(self, match):
        kind = match.lastgroup
        if kind in ("escaped", "block", "double", "code"):
            return match[kind]
        if kind in ("wrapped", "target", "quiet", "url"):
            self.links.append(match[kind])
            self.previewable |= kind in ("target", "url")
            return self._render(match["label"]) if match["label"] else match[kind]
        if kind == "user":
            return "@" + self._names.get(match[kind], "unknown-user")
        text = self._render(match[kind])
        if kind in ("bold", "heading"):
            self.bold.append(text)
        return text


def pinged(content, allowed, replied_to):
    """Whom a new or edited message notifies. Neither a backslash nor code is relied on to stop a mention."""
    if allowed is None:
        allowed = {"parse": ["users", "roles", "everyone"], "replied_user": True}
    parse = allowed.get("parse", [])
    found = ["everyone"] if "everyone" in parse and re.search("@everyone|@here", content) else []
    for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
        found += [each for each in re.findall(pattern, content) if kind in parse or each in allowed.get(kind, [])]
    if replied_to and allowed.get("replied_user"):
        found.append(replied_to)
    return list(dict.fromkeys(found))
