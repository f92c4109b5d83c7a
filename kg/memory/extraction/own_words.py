"""Separates what the sender says from what they quote, paste or forward."""

import re

HIDDEN = "\ufffc"
"""Stands for each character of an inline quotation, so that the sentence around it keeps its shape."""
JOINER = "\u2060"
"""Takes the place of the spaces in a quoted name, so that no pattern can match inside it."""
LONGEST_TITLE = 7
"""In words."""

BLOCKS = re.compile(
    r"""
      (?:```|~~~) .*? (?:```|~~~|\Z)                      # code, even if never closed
    | ^[ \t]{0,3} (?:>>>|&gt;&gt;&gt;) [ ] .*             # in some chat apps, quotes all that follows
    | ^[ \t]{0,3} (?:>|&gt;|\$[ ]) [^\n]*                 # a quoted line, or one from a shell
    | ^ (?:[ ]{4}|\t) (?![ \t]{0,8}[-*•\d]) [^\n]*        # indented code, but not a nested list
    | ^ (?:\[?\d\d?:\d\d(?::\d\d)?\]?[ ]<|\[\d\d?:\d\d[^\]\n]{0,20}\][ ]|<\w{1,30}>[ ]) [^\n]*   # a pasted chat log
    | ^ [-\[ ]{0,12} (?:forwarded[ ](?:message|from)|begin[ ]forwarded|original[ ]message|fwd?:|weitergeleitet) .*
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
QUOTATION = re.compile(
    r"""
      (?<!\d)" [^"]* (?:"|\Z) | “ [^“”]* ”? | „ [^„“”"]* [“”"]? | « [^«»]* »? | » [^«»]* « | 「 [^「」]* 」
    | (?<!\w) ['‘] (?=\w) (?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,300}+ ['’] (?!\w)
    | (?<!\w) ` [^`\n]* `
    """,
    re.VERBOSE,
)
LINK = re.compile(r"(?:https?://|www\.)\S+")


def without_blocks(text: str) -> str:
    """The text with code blocks, quoted lines and forwards blanked out. Every offset stays as it was."""
    return BLOCKS.sub(lambda block: "\n" * len(block[0]), text)


def without_links(text: str) -> str:
    return LINK.sub(lambda link: HIDDEN * len(link[0]), text)


def hide_quotations(text: str, *, join: bool = True) -> str:
    """Hides inline quotations and code, but for those that are a name or a title. Every offset stays as it was."""

    def hide(quotation: re.Match[str]) -> str:
        quoted = quotation[0]
        if _is_name(quoted):
            return quoted.replace(" ", JOINER) if join else quoted
        return HIDDEN * len(quoted)

    return QUOTATION.sub(hide, text)


def _is_name(quoted: str) -> bool:
    """A word or two, or a few words in title case: "Lord of the Rings"."""
    words = quoted[1:-1].split(" ")
    if "\n" in quoted or quoted[-1].isalnum() or len(words) > LONGEST_TITLE:
        return False
    is_title = all(word[0].isupper() for word in (words[0], words[-1], *(w for w in words if len(w) > 3)) if word)
    return len(words) <= 2 or (is_title and words[0] != "I")
