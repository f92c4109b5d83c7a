"""Separates what the sender says from what they quote, paste or forward."""

import re

HIDDEN = "\ufffc"
"""Stands for each character of an inline quotation, so that the sentence around it keeps its shape."""
JOINER = "\u2060"
"""Takes the place of the spaces in a quoted name, so that no pattern can match inside it."""

BLOCKS = re.compile(
    r"""
      (?:```|~~~) .*? (?:```|~~~|\Z)                      # code, even if never closed
    | ^[ \t]{0,3} (?:>>>|&gt;&gt;&gt;) [ ] .*             # on Discord and Slack, quotes all that follows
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
    | ` [^`\n]* `
    """,
    re.VERBOSE,
)
LINK = re.compile(r"(?:https?://|www\.)\S+")


def without_blocks(text: str) -> str:
    """The text with code blocks, quoted lines and forwards blanked out. Every offset stays as it was."""
    return BLOCKS.sub(lambda block: "\n" * len(block[0]), text)


def without_links(text: str) -> str:
    return LINK.sub(lambda link: HIDDEN * len(link[0]), text)


def hide_quotations(text: str, *, keep_words: int, join: bool = True) -> str:
    """Hides inline quotations and code. One of up to `keep_words` words may be a name, and stays."""

    def hide(quotation: re.Match[str]) -> str:
        quoted = quotation[0]
        if quoted.count(" ") < keep_words and "\n" not in quoted and not quoted[-1].isalnum():
            return quoted.replace(" ", JOINER) if join else quoted
        return HIDDEN * len(quoted)

    return QUOTATION.sub(hide, text)
