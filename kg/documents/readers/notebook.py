"""Jupyter notebooks: their prose, their code, and the start of what the code printed."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kg.documents.errors import UnreadableError
from kg.documents.readers.parsed import ParsedDocument, decoded
from kg.documents.readers.text import tidied
from kg.jsontext import HollowJsonError, refuse_hollow
from kg.text import fenced
from kg.types.documents import RawSource

# More than this is a log or a dump of data.
LONGEST_OUTPUT = 1000
TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def read_notebook(raw: RawSource) -> ParsedDocument:
    try:
        notebook = json.loads(refuse_hollow(decoded(raw.content, None)).strip() or '{"cells": []}', strict=False)
    except HollowJsonError as error:
        raise UnreadableError(str(error)) from None
    except json.JSONDecodeError as error:
        raise UnreadableError(f"line {error.lineno}: not valid JSON, as a notebook must be") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells", notebook.get("worksheets")), list):
        raise UnreadableError("it is JSON but no notebook: it has no list of cells")
    # Before format 4, cells lay in worksheets.
    cells = [cell for sheet in notebook.get("worksheets") or [notebook] for cell in sheet.get("cells", ())]
    metadata = notebook.get("metadata") or {}
    language = (metadata.get("language_info") or {}).get("name") or (metadata.get("kernelspec") or {}).get("language")
    language = re.sub(r"[^\w+#-]", "", str(language or ""))
    blocks = [block for cell in cells if isinstance(cell, dict) for block in _blocks(cell, language)]
    return ParsedDocument([("", block) for block in blocks], str(metadata.get("title") or ""))


def _blocks(cell: dict[str, Any], language: str) -> Iterator[str]:
    source = _text(cell.get("source") or cell.get("input"))
    if cell.get("cell_type") == "heading":
        yield f"{'#' * min(int(cell.get('level', 1)), 6)} {source}"
    elif cell.get("cell_type") != "code":
        yield tidied(source)
    elif source.strip():
        yield fenced(source, language)
        outputs = (out.get("text") or (out.get("data") or {}).get("text/plain") for out in cell.get("outputs") or ())
        printed = TERMINAL_COLOURS.sub("", "\n".join(_text(output).rstrip("\n") for output in outputs))
        if len(printed) > LONGEST_OUTPUT:
            # At a space, since half a key would no longer be known for a secret.
            printed = re.split(r"\s(?=\S*\Z)|\A(?=\S*\Z)", printed[:LONGEST_OUTPUT])[0] + " …"
        if printed.strip():
            yield fenced(printed, "output")


def _text(value: object) -> str:
    return "".join(map(str, value)) if isinstance(value, list) else str(value or "")
