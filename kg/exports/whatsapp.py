"""WhatsApp's *Export chat*, from Android and from the iPhone. It has names in place of accounts, and no ids."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import groupby
from pathlib import PurePath

from kg.exports.files import ExportFile
from kg.exports.records import (
    ExportedMessage,
    ExportItem,
    ImportOptions,
    MadeIds,
    SkippedMessage,
    choose,
    named_account,
    named_place,
    phrases,
)
from kg.exports.times import NUMERIC_DATE, DateOrder, Times, readings_of
from kg.textfiles import MAX_LINE_CHARACTERS, fault, read_lines
from kg.types.identity import Place

IPHONE_FILE = "_chat.txt"
FOUNDED = date(2009, 1, 1)
# The iPhone puts this before whatever WhatsApp wrote itself.
OWN = "\u200e"
DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
OPENING = re.compile(
    r"""[\u200e\u200f]*(?P<bracket>\[)?[\u200e\u200f]*
    (?P<date>\d{1,4}\u200f?(?P<separator>[./-])\s?\d\d?\u200f?(?P=separator)\s?\d{1,4})
    (?P<before>[^\d\n]{1,16})(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d))?
    (?P<after>[^\d\]\n]{0,20}?)(?(bracket)\]|\s[-–])\s""",
    re.VERBOSE,
)
# A notice may quote a subject that has a colon in it.
SPEAKER = re.compile(r"""((?:[^:"“„«\n]|"[^":]*"|[“„«][^:“”»]*[“”»]){1,60}):\s?""")
FILE_NAME = r"[^<>\n]{1,200}\.\w{2,5}"
IPHONE_ATTACHMENT = re.compile(rf"(?:\A{FILE_NAME}(?: •[^<\n]*)?)?{OWN}?<[^<>:\n]{{2,20}}: ({FILE_NAME})>")
# Exported without media, a document leaves its name. A picture leaves its caption, which may end as a name does.
IPHONE_OMITTED_DOCUMENT = re.compile(
    rf"\A([^<>/\n]{{1,200}}\.(?:\w{{2,5}}(?= • {OWN}?\d)|pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|csv|txt|eml|zip))"
    rf"(?: • {OWN}?\d[^{OWN}\n]*)? {OWN}[^\W\d_]+(?: [^\W\d_]+){{1,5}}\Z",
    re.IGNORECASE,
)
# The names that phones give to photos, voice notes and stickers say nothing.
UNNAMED_FILE = re.compile(r"[A-Z]{3}-\d{8}-WA\d+\.(?!pdf|docx?|xlsx?)|(?:\d+-)?(?:PHOTO|VIDEO|AUDIO|STICKER|GIF)-\d")
OMITTED = re.compile(
    rf"\A<(?=[^>]*[ \x80-\uffff])[^<>\d\n=]{{4,40}}>(?:\n|\Z)|\s{OWN}<?[^\W\d_]+(?: [^\W\d_]+){{1,5}}\.?>?\Z"
)


@dataclass(frozen=True, slots=True)
class _Entry:
    """A message or a notice, with all its lines."""

    line: int
    opening: re.Match[str]
    rest: str


def is_whatsapp(start: str) -> bool:
    return any(OPENING.match(line) for line in start.lstrip().splitlines()[:1])


def read_whatsapp(file: ExportFile, options: ImportOptions) -> Iterator[ExportItem]:
    place = named_place(_chat_name(file))
    taken, notes = choose(options, place.name)
    yield from notes
    if not taken:
        return
    times = Times(options.zone, _date_order(file, options.date_order), lambda: _dates(file))
    ids = MadeIds()
    for entry in _entries(file):
        try:
            yield _read(entry, place, times, ids) or SkippedMessage()
        except ValueError as error:
            yield fault(file.name, entry.line, str(error))


def attached_files(file: ExportFile) -> set[str]:
    spoken = ((entry.rest, SPEAKER.match(entry.rest)) for entry in _entries(file, ahead=True))
    return {name for rest, speaker in spoken if speaker for name in _without_files(rest[speaker.end() :])[1]}


def _entries(file: ExportFile, *, ahead: bool = False) -> Iterator[_Entry]:
    """A line that opens in another way than the first was pasted into a message."""
    first, opening, lines, length = 0, None, list[str](), 0
    with file.open(ahead=ahead) as stream:
        for number, line in read_lines(stream, file.name):
            found = OPENING.match(line)
            if found and (not opening or found.group("bracket", "separator") == opening.group("bracket", "separator")):
                if opening:
                    yield _Entry(first, opening, "".join(lines).rstrip())
                first, opening, lines, length = number, found, [line[found.end() :]], 0
            elif (length := length + len(line)) > MAX_LINE_CHARACTERS:
                raise fault(file.name, first, f"a message is longer than {MAX_LINE_CHARACTERS:,} characters")
            else:
                lines.append(line)
    if opening:
        yield _Entry(first, opening, "".join(lines).rstrip())


def _read(entry: _Entry, place: Place, times: Times, ids: MadeIds) -> ExportedMessage | None:
    if not (speaker := SPEAKER.match(entry.rest)) or speaker[1].startswith(OWN):
        return None
    text, attached = _without_files(entry.rest[speaker.end() :])
    # Of what WhatsApp words itself, only a poll and a place hold something that the person said.
    if text.startswith(OWN) and "\n" not in text and "https://" not in text:
        text = ""
    text = DIRECTION_MARKS.sub("", OMITTED.sub("", _any_of(r"\u200e?<PHRASE\.?>\Z", "edited").sub("", text))).strip()
    files = tuple(re.sub(r"^\d{8}-", "", name) for name in attached if not UNNAMED_FILE.match(name))
    if _any_of(r"PHRASE\.?", "notices").fullmatch(text) or not (text or files):
        return None
    time = f"{_date(entry.opening)} {_clock(entry.opening)}"
    return ExportedMessage(
        place=place,
        sender=named_account(_name(speaker[1])),
        # Another member's phone has other names for the speakers, and may leave the seconds out.
        id=ids.next(f"{times.as_written(time):%Y%m%dT%H%M}", text),
        time=times.read(time),
        text=text,
        files=files,
    )


def _without_files(text: str) -> tuple[str, list[str]]:
    android = _any_of(rf"\A{OWN}?({FILE_NAME}) \(PHRASE\)(?:\n\1)?", "attached")
    patterns = (android, IPHONE_ATTACHMENT, IPHONE_OMITTED_DOCUMENT) if OWN in text else (android,)
    found = next(filter(None, (pattern.search(text) for pattern in patterns)), None)
    return (text[: found.start()] + text[found.end() :], [DIRECTION_MARKS.sub("", found[1])]) if found else (text, [])


@cache
def _any_of(pattern: str, kind: str) -> re.Pattern[str]:
    return re.compile(
        pattern.replace("PHRASE", f"(?:{'|'.join(map(re.escape, phrases('whatsapp', kind)))})"), re.IGNORECASE
    )


def _name(written: str) -> str:
    """A tilde marks someone who is not in the phone's contacts."""
    return " ".join(DIRECTION_MARKS.sub("", written).replace("\u2011", "-").lstrip("~").split()) or "~"


def _chat_name(file: ExportFile) -> str:
    path = PurePath(unicodedata.normalize("NFC", file.name))
    for name in (path.stem, path.parent.name.removesuffix(".zip")):
        for pattern in phrases("whatsapp", "file_names"):
            # A browser numbers the copies of a download.
            if found := re.fullmatch(pattern, re.sub(r" ?\(\d\)$", "", _name(name)), re.IGNORECASE):
                return found[1]
    # On the iPhone, the notice about encryption is spoken by the chat itself.
    first = next(_entries(file, ahead=True)).rest
    if (speaker := SPEAKER.match(first)) and first[speaker.end() :].startswith(OWN) and "<" not in first:
        return _name(speaker[1])
    return (path.parent.stem if path.name == IPHONE_FILE else path.stem) or "WhatsApp"


def _date(opening: re.Match[str]) -> str:
    """In ASCII digits."""
    parts = [f"{int(digits):0{len(digits)}}" for digits in re.findall(r"\d+", opening["date"])]
    return "{}-{:0>2}-{:0>2}".format(*parts) if len(parts[0]) == 4 else opening["separator"].join(parts)


def _dates(file: ExportFile) -> Iterator[str]:
    return (_date(entry.opening) for entry in _entries(file, ahead=True))


def _date_order(file: ExportFile, given: DateOrder | None) -> DateOrder | None:
    """The order in which every date exists and the fewest lie before the one above them, if only one is such.

    The given order holds unless the dates rule it out, as when one import has exports from several phones.
    """
    backward = Counter(dict.fromkeys(DateOrder, 0))
    last: dict[DateOrder, date] = {}
    for written, _ in groupby(_dates(file)):
        if (found := NUMERIC_DATE.fullmatch(written)) and (days := readings_of(found)):
            for order in list(backward):
                if order not in days or days[order] < FOUNDED:
                    del backward[order]
                else:
                    backward[order] += days[order] < last.get(order, FOUNDED)
            last = days
    if given in backward:
        return given
    best = [order for order, count in backward.items() if count == min(backward.values())]
    # Hardly a phone puts a short year first.
    best = [order for order in best if order != DateOrder.YMD] or best
    return best[0] if len(best) == 1 else given


def _clock(opening: re.Match[str]) -> str:
    hour = int(opening["hour"])
    for side in ("before", "after"):
        word = "".join(c for c in opening[side].casefold() if unicodedata.category(c)[0] in "LM")
        if word in phrases("whatsapp", "before_noon"):
            # The night that some languages name begins before midnight.
            hour = hour + 12 if word in phrases("whatsapp", "night") and 9 <= hour < 12 else hour % 12
        elif word in phrases("whatsapp", "after_noon"):
            hour = hour % 12 + 12
        elif word and word not in phrases("whatsapp", "fillers"):
            raise ValueError(f"{word!r} beside a time is not known; set the phone to a 24-hour clock and export again")
    return f"{hour:02}:{int(opening['minute']):02}:{int(opening['second'] or 0):02}"
