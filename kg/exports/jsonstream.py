"""Walks a JSON file of any size, holding one value at a time. Unlike ijson, it knows which line it is on."""

import json
import re
from collections.abc import Collection, Generator, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import IO, Any

from kg.errors import InputError
from kg.exports.files import ExportFile
from kg.exports.records import Fields
from kg.jsontext import MOST_CONTAINERS
from kg.textfiles import CHUNK_BYTES, MAX_LINE_CHARACTERS, fault, open_text

NOT_BLANK = re.compile(r"[^ \t\n]")
# An error this near to the end of what was read may only be a number, a word or an escape that was cut in two.
LONGEST_TOKEN = 32
HEAD_KEYS = frozenset({"name", "type", "id", "guild", "channel", "channel_id"})

Rows = Generator[tuple[int, Any], None, None]


class JsonStream:
    """A place in a JSON file, from which values are read or skipped one by one."""

    def __init__(self, text: IO[str], name: str) -> None:
        self.line = 1
        self._text = text
        self._name = name
        self._buffer = ""
        self._at = 0
        self._decode = json.JSONDecoder(strict=False).raw_decode

    def peek(self) -> str:
        """The next character that is not blank, or nothing at the end of the file."""
        while not (found := NOT_BLANK.search(self._buffer, self._at)):
            self._advance(len(self._buffer))
            if not self._fill():
                return ""
        self._advance(found.start())
        return found[0]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or error.pos + LONGEST_TOKEN > len(self._buffer)
                if not (cut and self._fill()):
                    self._advance(error.pos)
                    raise self.fault(error.msg) from None
            except (RecursionError, ValueError):
                raise self.fault("a value is nested too deeply or a number is too long") from None
            else:
                if end + LONGEST_TOKEN <= len(self._buffer) or not self._fill():
                    self._advance(end)
                    return value

    def names(self) -> Iterator[str]:
        """The names in the object that comes next. The caller reads or skips the value of each."""
        for _ in self._members("{", "}"):
            if self.peek() != '"':
                raise self.fault("Expecting a name in double quotes")
            key = self.value()
            self._expect(":")
            yield key

    def elements(self) -> Iterator[None]:
        """Stops before each element of the list that comes next. The caller reads or skips it."""
        return self._members("[", "]")

    def rows(self) -> Rows:
        """The elements of the list that comes next, each with its line."""
        for _ in self.elements():
            self.peek()
            yield self.line, self.value()

    def skip(self) -> None:
        """Passes over a value, which may hold a list too long to read at once."""
        if self.peek() != "{":
            self._skip_flat()
            return
        for _ in self.names():
            self._skip_flat()

    def end(self) -> None:
        if self.peek():
            raise self.fault("more follows after its end")

    def _skip_flat(self) -> None:
        if self.peek() == "[":
            for _ in self.rows():
                pass
        else:
            self.value()

    def _members(self, first: str, last: str) -> Iterator[None]:
        self._expect(first)
        if self.peek() != last:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self._expect(last)

    def _expect(self, character: str) -> None:
        if self.peek() != character:
            raise self.fault(f"Expecting {character!r}" if self.peek() else "the file ends too early")
        self._at += 1

    def _advance(self, to: int) -> None:
        self.line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _fill(self) -> bool:
        held = len(self._buffer) - self._at
        if held > MAX_LINE_CHARACTERS:
            raise fault(self._name, self.line, f"a value is longer than {MAX_LINE_CHARACTERS:,} characters")
        if held > MOST_CONTAINERS and sum(self._buffer.count(sign, self._at) for sign in "[{") > MOST_CONTAINERS:
            raise fault(self._name, self.line, f"a value holds more than {MOST_CONTAINERS:,} lists and objects")
        # Doubling keeps a long value from being parsed anew for each chunk.
        if more := self._text.read(max(CHUNK_BYTES, held)):
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)

    def fault(self, cause: str) -> InputError:
        return fault(self._name, self.line, invalid_json(cause))


def invalid_json(cause: str) -> str:
    return f"not valid JSON ({cause[0].lower()}{cause[1:].removesuffix(' at').removesuffix(' starting')})"


@contextmanager
def open_json(file: ExportFile, *, ahead: bool = False) -> Iterator[JsonStream]:
    with file.open(ahead=ahead) as stream, open_text(stream, file.name) as text:
        yield JsonStream(text, file.name)


def list_rows(file: ExportFile) -> Rows:
    """The elements of a file that is one list."""
    with open_json(file) as stream:
        yield from stream.rows()
        stream.end()


def chats(file: ExportFile, needs: Collection[str]) -> Iterator[tuple[int, Fields, Rows]]:
    """Each object that holds `messages`: their line, the object's other fields, and the messages.

    Exporters write the other fields first. Where a tool has since sorted the keys, a second reader runs ahead.
    """
    with open_json(file) as stream, closing(_heads(file)) as heads:
        behind = 0
        for head, rows in _walk(stream):
            if rows is None:
                continue
            if head.keys() >= set(needs):
                behind += 1
            else:
                head, behind = next(islice(heads, behind, None)), 0
            yield stream.line, head, rows
        stream.end()


def _heads(file: ExportFile) -> Generator[Fields, None, None]:
    with open_json(file, ahead=True) as stream:
        yield from (head for head, rows in _walk(stream) if rows is None)


def _walk(stream: JsonStream, *, top: bool = True) -> Iterator[tuple[Fields, Rows | None]]:
    """Stops at each chat's messages, and again at its end, when all its fields are known."""
    head: Fields = {}
    rows = None
    for key in stream.names():
        if key == "messages":
            if rows is not None:
                raise stream.fault("'messages' is there twice")
            yield head, (rows := stream.rows())
            for _ in rows:
                pass
        elif top and rows is None and key in ("chats", "left_chats"):
            yield from _walk_list(stream)
        elif key in HEAD_KEYS:
            head[key] = stream.value()
        else:
            stream.skip()
    if rows is not None:
        yield head, None


def _walk_list(stream: JsonStream) -> Iterator[tuple[Fields, Rows | None]]:
    for key in stream.names():
        if key == "list":
            for _ in stream.elements():
                yield from _walk(stream, top=False)
        else:
            stream.skip()
