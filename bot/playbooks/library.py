"""The shipped playbooks and the operator's, kept in step with their files."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import playbooks as shipped
from bot.playbooks.files import TOPIC_FILES, Playbook, find_files, playbook_name, read_playbook, read_topics
from bot.playbooks.scoring import Cues, Scored, Selection, choose, cues_of, score
from kg.errors import InputError
from kg.textfiles import fault

log = logging.getLogger(__name__)

SHIPPED = Path(shipped.__file__).parent
CHECK_SECONDS = 2.0

Stamps = dict[Path, dict[Path, tuple[int, ...]]]
"""For each folder, its files and what shows that one has changed."""


@dataclass(frozen=True)
class Loaded:
    """Replaced whole, so that a reader in another thread never sees half a reload."""

    stamps: Stamps
    cues: dict[str, Cues]
    problems: tuple[str, ...]


class Playbooks:
    """The shipped playbooks and the operator's own."""

    def __init__(self, folder: Path | None, check_seconds: float = CHECK_SECONDS) -> None:
        self._folders = [SHIPPED, folder.expanduser()] if folder else [SHIPPED]
        self._check_seconds = check_seconds
        self._next_check = 0.0
        self._loaded = Loaded({}, {}, ())
        self._problems: tuple[str, ...] = ()
        self._current()

    @property
    def problems(self) -> tuple[str, ...]:
        self._current()
        return self._problems

    def all(self) -> list[Playbook]:
        return [cues.playbook for cues in self._current().values()]

    def get(self, name: str) -> Playbook | None:
        cues = self._current().get(playbook_name(name))
        return cues.playbook if cues else None

    def relevant(self, text: str) -> list[Scored]:
        return score(text, self._current().values())

    def select(self, text: str, *, default: str | None, tokens: int, pinned: Sequence[str] = ()) -> Selection:
        """`default`, a playbook's name or a category, is loaded when nothing scores well. Unknown names are skipped."""
        fallback = None
        if default:
            fallback = self.get(default) or next((one for one in self.all() if one.category == default), None)
        return choose(self.relevant(text), list(filter(None, map(self.get, pinned))), fallback, tokens)

    def _current(self) -> dict[str, Cues]:
        if time.monotonic() >= self._next_check:
            self._next_check = time.monotonic() + self._check_seconds
            problems: list[str] = []
            stamps = {root: {path: _stamp(path) for path in find_files(root, problems)} for root in self._folders}
            if stamps != self._loaded.stamps:
                self._loaded = _load(stamps)
            problems += self._loaded.problems
            for problem in problems:
                if problem not in self._problems:
                    log.warning("Left out of the playbooks: %s", problem)
            self._problems = tuple(problems)
        return self._loaded.cues


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _load(stamps: Stamps) -> Loaded:
    """A later folder wins by name, for a playbook and for its entry in the topic map."""
    found: dict[str, Playbook] = {}
    topics: dict[str, tuple[str, ...]] = {}
    problems: list[str] = []
    for root, paths in stamps.items():
        maps = [path for path in paths if path.name.casefold() in TOPIC_FILES]
        found |= _read_folder(root, [path for path in paths if path not in maps], problems)
        for path in maps:
            try:
                entries = read_topics(path)
            except InputError as error:
                problems.append(str(error))
                continue
            for entry in entries:
                topics[entry.playbook] = entry.phrases
                if entry.playbook not in found:
                    problems.append(str(fault(str(path), entry.line, f"no playbook is called {entry.playbook}")))
    return Loaded(stamps, {name: cues_of(found[name], topics.get(name)) for name in sorted(found)}, tuple(problems))


def _read_folder(root: Path, paths: Sequence[Path], problems: list[str]) -> dict[str, Playbook]:
    found: dict[str, Playbook] = {}
    for path in paths:
        try:
            playbook = read_playbook(path, root)
        except InputError as error:
            problems.append(str(error))
            continue
        if (first := found.setdefault(playbook.name, playbook)) is not playbook:
            problems.append(f"{path}: the name {playbook.name} is taken by {first.path}")
    return found
