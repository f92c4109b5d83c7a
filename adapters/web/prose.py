"""Kith's Markdown as a tree for the console to draw, read by the parser that serves the platforms."""

from collections.abc import Sequence
from typing import Any

from markdown_it.token import Token

from adapters.markup.syntax import bare_urls, tokenize

Tree = list[Any]
"""Each item is a text, or `[tag, attributes, tree]`."""

# The parser bounds how deep blocks nest, but not emphasis.
MAX_DEPTH = 40
KEPT_ATTRIBUTES = ("href", "start")


def tree_of(markdown: str) -> Tree:
    root: Tree = []
    _add(tokenize(markdown)[0], [root], linked=False)
    return root


def _add(tokens: Sequence[Token], opened: list[Tree], *, linked: bool) -> None:
    for token in tokens:
        here = opened[-1]
        linked = token.nesting > 0 if token.tag == "a" else linked
        if token.nesting < 0:
            opened.pop()
        elif token.nesting > 0 and (token.hidden or len(opened) > MAX_DEPTH):
            opened.append(here)
        elif token.nesting > 0:
            here.append([token.tag, {key: token.attrs[key] for key in KEPT_ATTRIBUTES if key in token.attrs}, []])
            opened.append(here[-1][2])
        elif token.type == "inline":
            _add(token.children or (), opened, linked=False)
        else:
            here += _leaf(token, linked)


def _leaf(token: Token, linked: bool) -> Tree:
    match token.type:
        case "softbreak" | "hardbreak" | "hr":
            return [[token.tag, {}, []]]
        case "fence" | "code_block":
            return [["pre", {}, [token.content.removesuffix("\n")]]]
        case "code_inline":
            return [["code", {}, [token.content]]]
        case "image":
            # Loading it would tell another site that the reply was read.
            label = token.content or token.attrs["src"]
            return [label] if linked else [["a", {"href": token.attrs["src"]}, [label]]]
    text, end, parts = token.content, 0, Tree()
    for start, stop in () if linked else bare_urls(text):
        parts += [text[end:start], ["a", {"href": text[start:stop]}, [text[start:stop]]]]
        end = stop
    return [part for part in (*parts, text[end:]) if part]
