"""Finding and reading playbook files and topic maps."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from kg.errors import InputError
from kg.textfiles import fault, read_text

SUFFIXES = (".md", ".pb")
SKILL = "skill.md"
TOPIC_FILES = ("topics.yaml", "topics.yml")
NOT_PLAYBOOKS = frozenset({"readme", "license", "licence", "notice", "source", "changelog", "contributing"})
FILE_BYTES = 1_000_000
# Also what ends a loop of symbolic links.
DEEPEST_FOLDER = 4
# The most that the SKILL.md format allows for a description.
SUMMARY_CHARACTERS = 1024

OPENING = re.compile(r"\s*---[ \t]*\n")
CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.M)
# `description: Use when: …` is not YAML, yet many published skills have it.
PLAIN_PROSE = re.compile(r"^((?:description|summary|title):[ \t]+)([^\s\"'|>].*(?:\n[ \t]+\S.*)*)", re.M | re.I)
# Nor is `argument-hint: [ticket] [priority]`, which is meant for another program.
UNUSED_FIELD = re.compile(
    r"^(?!(?:name|title|summary|description|category|keywords|tags):)[\w-]+: [^\x00-\x1f]{1,300}$", re.M | re.I
)
LABELLED_LINE = re.compile(r"^[#*> \t]{0,8}(title|summary|category|keywords|tags)\**:\**[ \t]*(\S.*)", re.M | re.I)
LABELLED_LINES_END = 3000
HEADING = re.compile(r"^#{1,6}[ \t]+(\S.*)", re.M)
CATEGORY_PREFIX = re.compile(r"([A-Z]{3,})-[a-z]")


@dataclass(frozen=True)
class Playbook:
    """Instructions for one kind of request, from a Markdown file."""

    name: str
    title: str
    summary: str
    category: str
    body: str
    keywords: tuple[str, ...]
    path: Path


@dataclass(frozen=True)
class Topics:
    """One entry of a topic map."""

    playbook: str
    phrases: tuple[str, ...]
    line: int


def playbook_name(text: str) -> str:
    return "-".join(text.casefold().split())


def find_files(folder: Path, problems: list[str], depth: int = 0) -> Iterator[Path]:
    """The playbooks and the topic map in a folder. What lies beside a SKILL.md belongs to that skill."""
    try:
        with os.scandir(folder) as found:
            entries = sorted((entry for entry in found if not entry.name.startswith((".", "~"))), key=lambda e: e.name)
    except FileNotFoundError:
        return  # The default folder is there only once someone has made it.
    except OSError as error:
        problems.append(f"{folder}: {error.strerror}")
        return
    skill = any(entry.name.casefold() == SKILL for entry in entries)
    for entry in entries:
        path, name = Path(entry.path), entry.name.casefold()
        if name == SKILL or (name in TOPIC_FILES and not depth):
            yield path
        elif skill:
            continue
        elif os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, this never raises)
            if depth < DEEPEST_FOLDER:
                yield from find_files(path, problems, depth + 1)
        elif name.endswith(SUFFIXES) and path.stem.casefold() not in NOT_PLAYBOOKS:
            yield path


def read_playbook(path: Path, root: Path) -> Playbook:
    front, body = _split(_text(path), path)
    if not body:
        raise fault(str(path), 1, "the playbook has no text")
    start = body[:LABELLED_LINES_END]
    fields = {label.casefold(): value.strip() for label, value in reversed(LABELLED_LINE.findall(start))} | front
    skill = path.name.casefold() == SKILL
    home, stem = (path.parent.parent, path.parent.name) if skill else (path.parent, path.stem)
    name = playbook_name(fields.get("name") or stem)
    heading = None if body.startswith("##") else HEADING.match(body)
    prefix = CATEGORY_PREFIX.match(stem)
    category = fields.get("category") or (home.name if root in home.parents else prefix[1] if prefix else "general")
    summary = fields.get("summary") or fields.get("description") or _first_paragraph(body)
    return Playbook(
        name=name,
        title=fields.get("title") or (heading[1].strip("# \t") if heading else name.replace("-", " ").capitalize()),
        summary=" ".join(summary.split())[:SUMMARY_CHARACTERS],
        category=playbook_name(category),
        body=body,
        keywords=_phrases(fields.get("keywords") or fields.get("tags") or ""),
        path=path,
    )


def read_topics(path: Path) -> list[Topics]:
    topics = []
    for name, value, line in _entries(_text(path), path, 1):
        if value is None:
            raise fault(str(path), line, f"{name} must be followed by a list of words and phrases")
        topics.append(Topics(playbook_name(name), _phrases(value), line))
    return topics


def _text(path: Path) -> str:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError(f"{path}: not an ordinary file")
        if size > FILE_BYTES:
            raise InputError(f"{path}: larger than {FILE_BYTES:,} bytes; split it")
        # Text pasted from a web page has no-break spaces, which YAML does not take for spaces.
        return read_text(path).replace("\xa0", " ")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _split(text: str, path: Path) -> tuple[dict[str, str], str]:
    """The front matter's fields, and the rest."""
    if not (opening := OPENING.match(text)):
        return {}, text.strip()
    line = opening[0].count("\n")
    if not (closing := CLOSING.search(text, opening.end())):
        raise fault(str(path), line, "the front matter that starts here has no closing ---")
    front = PLAIN_PROSE.sub(_quoted, text[opening.end() : closing.start()])
    try:
        entries = list(_entries(front, path, line + 1))
    except InputError:
        entries = list(_entries(UNUSED_FIELD.sub("", front), path, line + 1))
    fields = {name.casefold(): value for name, value, _ in entries if value}
    return fields, text[closing.end() :].strip()


def _quoted(prose: re.Match[str]) -> str:
    return prose[1] + "'" + prose[2].rstrip().replace("'", "''") + "'"


def _entries(text: str, path: Path, first_line: int) -> Iterator[tuple[str, str | None, int]]:
    """Each key of a YAML mapping with its value as text (a list is joined, anything deeper is None) and its line."""
    try:
        root = yaml.compose(text.expandtabs(2), yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        # The context of a fault between two fields is the first of all the fields.
        mark = (None if "block mapping" in (error.context or "") else error.context_mark) or error.problem_mark
        raise fault(str(path), first_line + (mark.line if mark else 0), f"not valid YAML: {error.problem}") from None
    except yaml.reader.ReaderError as error:
        raise fault(str(path), first_line + text.count("\n", 0, error.position), "a control character") from None
    except RecursionError:
        raise fault(str(path), first_line, "the YAML is nested too deeply") from None
    if root is None:
        return
    if not isinstance(root, yaml.MappingNode) or not all(isinstance(key, yaml.ScalarNode) for key, _ in root.value):
        raise fault(str(path), first_line + root.start_mark.line, "expected lines of the form `name: value`")
    for key, node in root.value:
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        flat = all(isinstance(item, yaml.ScalarNode) for item in items)
        value = ", ".join(item.value for item in items).strip() if flat else None
        yield key.value, value, first_line + key.start_mark.line


def _phrases(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (phrase.strip() for phrase in re.split(r"[,;，、]", text))))


def _first_paragraph(body: str) -> str:
    for paragraph in re.split(r"\n[ \t]*\n", body):
        lines = [line for line in paragraph.splitlines() if not (HEADING.match(line) or LABELLED_LINE.match(line))]
        if prose := " ".join(line for line in lines if any(map(str.isalpha, line))):
            return prose
    return ""
