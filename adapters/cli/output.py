"""Printing. Results go to standard output, everything else to standard error, and people's text stays text."""

import dataclasses
import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from pathlib import PurePath
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

# A terminal would act on these: escape sequences, carriage returns and overrides of the writing direction.
CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Wide enough that a table in a pipe keeps each row on one line.
PIPE_WIDTH = 10_000


def printable(text: object) -> str:
    return CONTROL_CHARACTERS.sub("\ufffd", str(text).replace("\r\n", "\n"))


def print_text(text: object = "", end: str = "\n") -> None:
    print(printable(text), end=end, flush=True)


def print_note(text: object) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value, default=_plain), flush=True)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        table.add_column(Text(printable(column)), overflow="fold")
    for row in rows:
        table.add_row(*(Text("" if cell is None else printable(cell)) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else PIPE_WIDTH)
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def print_records(name: str, records: Sequence[Mapping[str, object]], as_json: bool, if_empty: str) -> None:
    """A table, or `{name: [...]}`."""
    if as_json:
        print_json({name: records})
    elif records:
        cells = ([f"{v:%Y-%m-%d %H:%M}" if isinstance(v, datetime) else v for v in row.values()] for row in records)
        print_table(list(records[0]), cells)
    else:
        print_note(if_empty)


def _plain(value: object) -> object:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, PurePath):
        return str(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")
