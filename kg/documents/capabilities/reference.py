"""The endpoints and parameters in an API reference that is written in Markdown."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from kg.documents.capabilities.cookbook import inside
from kg.text import one_line
from kg.textfiles import read_lines, read_text

ABOUT_LENGTH = 300
# The `api.md` of Anthropic's and OpenAI's client libraries has a line for each method.
GENERATED = re.compile(r'<code title="(get|post|put|patch|delete) (/[^"?\s]*)[^"]*">([\w.]+)<a [^>]*>(\w+)</a>')
PARAMETERS_FILE = re.compile(r'<a href="([^"]+\.py)">params</a>')
WRITTEN = re.compile(r"\b(GET|POST|PUT|PATCH|DELETE)[*`]* +`?(?:https?://[^/\s]+)?(/[\w/{}:.*=-]*[\w}])")
HEADING = re.compile(r"(#{1,6}) +(.*)")
# An item of a list or a row of a table that starts with a name in backticks.
PARAMETER = re.compile(r"(?:[-*+]|\|) *\**`([A-Za-z_][\w.]*)[^`]*`\**(.*)")
RESPONSE = re.compile(r"[#* ]*(?:returns|responses?)\b", re.IGNORECASE)


@dataclass(slots=True)
class Endpoint:
    """One route of a provider's API."""

    name: str
    """Such as `POST /v1/messages`."""
    about: str
    parameters: dict[str, str] = field(default_factory=dict)


def reference_of(folder: Path) -> Path | None:
    return next((file for file in sorted(folder.iterdir()) if file.name.lower() == "api.md" and file.is_file()), None)


def read_reference(path: Path) -> list[Endpoint]:
    endpoints: dict[str, Endpoint] = {}
    current, heading, level, own_level = None, "", 0, 0
    for _, text in read_lines(path):
        line = text.strip()
        if found := HEADING.fullmatch(line):
            level = len(found[1])
            heading, current = found[2], current if level > own_level else None
        if found := GENERATED.search(line):
            name, current = f"{found[1].upper()} {found[2]}", None
            endpoint = endpoints.setdefault(name, Endpoint(name, f"{heading}: {found[3]}{found[4]}".lstrip(": ")))
            if (link := PARAMETERS_FILE.search(line)) and (file := inside(path.parent, link[1])):
                endpoint.parameters |= dict(_typed_parameters(file))
        elif current and (found := PARAMETER.fullmatch(line)):
            current.parameters.setdefault(found[1], one_line(found[2].replace("|", " ").strip(" :-–—"), ABOUT_LENGTH))
        elif found := WRITTEN.search(line):
            name, own_level = f"{found[1]} {found[2]}", level
            current = endpoints.setdefault(name, Endpoint(name, "" if found[2] in heading else heading))
        elif RESPONSE.match(line):
            current = None
    return list(endpoints.values())


def _typed_parameters(file: Path) -> Iterator[tuple[str, str]]:
    """The fields of a client library's `…Params` classes, with the text under each. The file is never run."""
    try:
        module = ast.parse(read_text(file))
    except (SyntaxError, ValueError, RecursionError):
        return
    for node in module.body:
        if isinstance(node, ast.ClassDef) and "Params" in node.name:
            for item, after in pairwise([*node.body, None]):
                if isinstance(item, ast.AnnAssign) and isinstance(item.target, ast.Name):
                    value = after.value if isinstance(after, ast.Expr) else None
                    about = str(value.value) if isinstance(value, ast.Constant) else ""
                    yield item.target.id, one_line(about.strip().split("\n\n")[0], ABOUT_LENGTH)
