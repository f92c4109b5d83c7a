"""Reads a request for a reminder: what, when and for whom. Its time is read whole, or not at all."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import pairwise

from kg.language.languages import Language, spans_of
from kg.language.text import fold
from kg.language.times.days import UnreadableTimeError
from kg.language.times.grammar import MARKERS, Piece, pieces_of
from kg.language.times.moments import When, resolve
from kg.language.times.reading import FIRST_WAKING_HOUR, NOON, Reading, is_bare, sort_pieces
from kg.language.times.tokens import Token, vocabulary

EDGE = " \t\n,.:;!?-–—，。：；！？、¿¡"
CLAUSE_ENDS = ",.;!-–—，。；！"
LONGEST_LEAD = 80
"""The characters that may stand before "remind me"."""
NEAR = 3
"""This few unknown words between a time and the "to" of its subject are more likely part of the time."""
# Words that are part of a time wherever they stand beside one.
TELLING = (
    *("vague", "unit", "month", "weekday", "near_day", "holiday", "season", "weekend", "workdays", "part", "meridiem"),
    *(
        "oclock",
        "clock",
        "dotted",
        "date",
        "fraction",
        "offset",
        "shift",
        "shift_after",
        "every",
        "other",
        "nth",
        "edge",
    ),
    *("zone", "zone_after", "zone_before", "times", "ago", "later", "except", "minus", "occasion", "before", "after"),
)
# These as well, directly after one: "at 9 on payday".
CONTINUING = ("on", "at", "from", "until", "ahead", "lead", "number", "ordinal", "decimal", "code", "and", "unsure")
BOUNDING = ("from", "until", "except")
# These may stand between "no wait" and the time that is meant instead.
LEADING_IN = ("comma", "dash", "stop", "at", "on", "the", "ahead", "about", "for", "day_mark", "unsure", "count")
FIRST_RISING_HOUR, EVENING = 4, 18


@dataclass(frozen=True)
class ReminderRequest:
    """Somebody's wish to be reminded, or to have others reminded."""

    what: str
    when: When | None
    """None if no time to come was named, or if something that could be part of it was not understood."""
    for_chat: bool = False
    other: str | None = None
    """The name of somebody else who is to be reminded."""
    names_a_time: bool = True
    """Whether anything in it looks like one, understood or not."""
    known_letters: int = field(default=0, compare=False)
    """How much of it is time words of the language in which it was read."""


@dataclass(frozen=True)
class _Run:
    """Pieces with no other word between them."""

    pieces: tuple[Piece, ...]

    @property
    def first(self) -> int:
        return self.pieces[0].first

    @property
    def after(self) -> int:
        return self.pieces[-1].after

    def has(self, *roles: str) -> bool:
        return any(piece.role in roles for piece in self.pieces)


def read_request(
    text: str, now: datetime, languages: Sequence[Language], *, bare: bool = False
) -> ReminderRequest | None:
    """In the language whose "remind me" it has. With `bare`, a text that has none is read in each in turn."""
    opened = [one for one in dict.fromkeys(languages) if one.cue("remind").search(fold(text))]
    in_turn = opened or (dict.fromkeys(languages) if bare else ())
    requests = [request for one in in_turn if (request := parse_reminder(text, now, one, bare=bare))]
    # A language that reads "17:00" and leaves "Freitag" over is not the text's, so the one that reads most counts.
    return min(requests, key=lambda request: (-request.known_letters, request.when is None), default=None)


def parse_reminder(text: str, now: datetime, language: Language, *, bare: bool = False) -> ReminderRequest | None:
    """None if the text asks for no reminder. With `bare`, the opening "remind me" may be missing."""
    text = " ".join(text.split())
    opening = language.cue("remind").search(fold(text))
    lead = text[: opening.start()] if opening else ""
    follows_remark = len(lead) <= LONGEST_LEAD and _is_remark(lead, language)
    if not opening or len(lead) > LONGEST_LEAD or (bare and not (follows_remark or _is_time(lead, language))):
        if not bare:
            return None
        opening = language.cue("remind_whom").match(fold(text))
    whom = {name: text[span] for name, span in spans_of(opening).items()} if opening else {}
    before, after = (text[: opening.start()], text[opening.end() :]) if opening else ("", text)
    before = before[(filler.end() if (filler := language.cue("remind_filler").match(fold(before))) else 0) :].strip(
        EDGE
    )
    if "other" in whom and any(
        token.has(*TELLING, "link", "at", "on", "ahead") and not token.has("ambiguous", "month")
        for token in vocabulary(language).tokens(whom["other"])
    ):
        after = f"{whom.pop('other')} {after}"
    remark, before = (before, "") if follows_remark else ("", before)
    if not _is_time(before, language) or (not bare and language.cue("remind_of_past").match(fold(after))):
        return None
    if closing := language.cue("remind_closing").search(fold(after.rstrip(EDGE))):
        after = after[: closing.start()]
    sentence = _Sentence(f"{before} {after}".strip(EDGE), len(before), language)
    try:
        what, when = sentence.read(now)
    except (ValueError, OverflowError):  # also 25 o'clock, or a year off the calendar
        what, when = sentence.subject(()), None
    if remark and what and when:  # the remark is not the subject, so it may bear on the time
        when = replace(when, is_doubtful=True)
    return ReminderRequest(
        what=what or remark,
        when=when,
        for_chat="chat" in whom,
        other=whom.get("other"),
        names_a_time=sentence.names_a_time,
        known_letters=sentence.known_letters + (opening.end() - opening.start() if opening else 0),
    )


def _is_time(lead: str, language: Language) -> bool:
    """Whether what stands before "remind me" can be its time. In "you remind me of my aunt" it cannot."""
    if filler := language.cue("remind_filler").match(fold(lead)):
        lead = lead[filler.end() :]
    tokens = vocabulary(language).tokens(lead.strip(EDGE))
    return not tokens or any(token.has(*TELLING, "number", "ordinal") for token in tokens)


def _is_remark(lead: str, language: Language) -> bool:
    """Whether a clause before "remind me" is neither a time nor a condition: "I have to pay the rent"."""
    tokens = vocabulary(language).tokens(_without_possessives(lead), thorough=True)
    if not lead.rstrip().endswith(tuple(CLAUSE_ENDS)) or tokens[0].has(*CONTINUING, "link"):
        return False
    return not any(token.has(*TELLING, "number", "ordinal", "unsure") for token in tokens)


def _without_possessives(text: str) -> str:
    """A day is no time in "tomorrow's meeting", but it does say which day is spoken of."""
    return re.sub(r"['’]s\b", "", text)


class _Sentence:
    """A request without its opening, in which the time has to be told from the subject."""

    def __init__(self, text: str, lead: int, language: Language) -> None:
        self._text = text
        self._words = vocabulary(language)
        self._tokens = self._words.tokens(text, thorough=True)
        self._lead = sum(token.start < lead for token in self._tokens)
        self._is_doubtful = False
        self._runs = list(self._find_runs())

    @property
    def names_a_time(self) -> bool:
        looks_back = any(
            token.has("ago") or -1 in map(token.meanings.get, ("shift", "near_day")) for token in self._tokens
        )
        if looks_back and self._token(0).meanings.get("link") == "topic":  # "of what we decided last week"
            return False
        return bool(self._runs) or any(token.has("vague", "before", "after", "unsure") for token in self._tokens[:NEAR])

    @property
    def known_letters(self) -> int:
        return sum(end - start for start, end in {(one.start, one.end) for one in self._tokens if one.meanings})

    def read(self, now: datetime) -> tuple[str, When]:
        chosen: list[_Run] = []
        for run in self._runs:
            if chosen and self._is_of_subject(run, chosen):
                continue
            if (run.first and not self._is_clear_before(run, chosen)) or not self._is_clear_after(run):
                raise UnreadableTimeError
            if run.first:  # "To call Frida at 5" is no Friday, and "to meet at 5 in London" may name no zone.
                own = self._tokens[run.first : run.after]
                self._is_doubtful |= run.has("city") or any(token.has("misspelt") for token in own)
            chosen.append(run)
        counts_from_event = len(chosen) == 1 and self._counts_from_event(chosen[0])
        if not chosen or (self._lead and not counts_from_event and (chosen[0].first or chosen[0].after < self._lead)):
            raise UnreadableTimeError
        if any(token.has("vague") for run in chosen for token in self._tokens[run.first : run.after]):
            raise UnreadableTimeError  # "in a few days"
        reading = sort_pieces(piece for run in chosen for piece in run.pieces)
        self._check_subject(reading, chosen)
        self._check_not_taken_back(chosen)
        is_window = len(chosen) == 1 and not chosen[0].first and _take_start_of_window(reading)
        self._weigh_bare_hour(reading, chosen)
        if not any("meridiem" in parts for parts in reading.times):  # people have lunch at different hours
            self._is_doubtful |= any(
                one.has("personal") for run in chosen for one in self._tokens[run.first : run.after]
            )
        if reading.single.keys() == {"span"} and not (
            chosen[0].first or reading.dates or reading.times or reading.repeats
        ):
            reading.single = {"delay": reading.single["span"]}  # "set a reminder for 20 minutes"
        when = resolve(reading, now, self._words.habits)
        self._is_doubtful |= is_window and not reading.dates and when.at.date() != now.date()  # it may be open now
        what = self.subject(chosen)
        if counts_from_event and chosen[0].first:
            event = self._text[: self._tokens[self._lead].start].strip()
            task = self.subject([_Run((replace(chosen[0].pieces[-1], first=0),))])
            what = f"{task} ({event})" if task else event
        return what, replace(when, is_doubtful=when.is_doubtful or self._is_doubtful)

    def _counts_from_event(self, run: _Run) -> bool:
        """As in "the meeting is at 3, remind me 10 minutes before"."""
        last = run.pieces[-1]
        if not (last.role == "offset" and run.first < last.first == self._lead and self._is_closed(run.after)):
            return False
        # The event's name may hold its day: "tomorrow's meeting", "the Monday call".
        name = _without_possessives(self._text[: self._tokens[run.first].start])
        days = ("near_day", "weekday", "holiday", "weekend", "month", "date", "ordinal", "shift", "part", "every")
        return not any(token.has(*days) for token in self._words.tokens(name, thorough=True))

    def subject(self, chosen: Sequence[_Run]) -> str:
        left = [token for number, token in enumerate(self._tokens) if not _covers(chosen, number)]
        while left and left[0].has("link", "stop", "comma", "dash", "polite"):
            left.pop(0)
        kept, position = [], left[0].start if left else len(self._text)
        for run in chosen:
            kept.append(self._text[position : self._tokens[run.first].start])
            position = max(position, self._tokens[run.after - 1].end)
        return " ".join(" ".join([*kept, self._text[position:]]).split()).strip(EDGE)

    def _token(self, number: int) -> Token:
        """Either end of the text counts as a full stop."""
        return self._tokens[number] if 0 <= number < len(self._tokens) else Token({"stop": True}, 0, 0)

    def _is_closed(self, position: int) -> bool:
        return self._token(position).has("link", "stop", "comma", "dash", "polite")

    def _find_runs(self) -> Iterator[_Run]:
        pieces = []
        for piece in list(pieces_of(self._tokens)):
            if self._describes_a_thing(piece):
                own = slice(piece.first, piece.after)
                self._tokens[own] = [replace(token, meanings={}) for token in self._tokens[own]]
            else:
                pieces.append(piece)
        row: list[Piece] = []
        for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
            is_link = piece.role in MARKERS and self._token(piece.first).has("link")
            joins = (piece.role == "through" and any(one.role == "from" for one in row)) or (
                self._token(piece.first).has("of", "on") and following and following.role in ("date", "every", "the")
            )
            if row and (piece.first != row[-1].after or (is_link and not joins)):
                yield from self._trimmed(row)
                row = []
            if not is_link or joins:
                row.append(piece)
        yield from self._trimmed(row)

    def _describes_a_thing(self, piece: Piece) -> bool:
        """As in "the Monday meeting" and "my 3pm call"."""
        is_named = self._token(piece.first - 1).has("determiner") and not self._token(piece.first - 2).has("on", "from")
        return is_named and piece.role not in MARKERS and self._token(piece.after).is_plain

    def _trimmed(self, row: list[Piece]) -> Iterator[_Run]:
        """Without the joining words and the weak pieces at its ends that more likely belong to the subject."""
        while row and row[-1].is_weak and not self._holds_at_end(row):
            row = row[:-1]
        leads = bool(row) and all(token.has("filler", "polite", "for") for token in self._tokens[: row[0].first])
        start = 0
        while not leads and start < len(row) and row[start].is_weak and not self._holds_at_start(row, start):
            start += 1
        if start == len(row):
            return
        # "On Friday in London at 5" may be London's five, or the asker's.
        self._is_doubtful |= any(one.role == "city" and before.role != "time" for before, one in pairwise(row))
        if start and row[start - 1].role == "time" and not any(map(_tells_the_hour, row[start:])):
            self._is_doubtful = True  # "to call Ana 5 tomorrow"
        takes_preposition = row[start].role == "date" and "near_day" not in row[start].value
        while start and (
            row[start - 1].role in (*BOUNDING, "the") or (takes_preposition and row[start - 1].role in ("on", "at"))
        ):
            start -= 1
            takes_preposition = takes_preposition and row[start].role == "the"
        yield _Run((replace(row[0], first=0), *row[1:]) if leads else tuple(row[start:]))

    def _holds_at_end(self, row: list[Piece]) -> bool:
        last, before = row[-1], [piece for piece in row[:-1] if piece.role != "the"]
        if last.role in MARKERS:
            return last.role == "filler" and any(not piece.is_weak for piece in before)
        if last.role == "city":
            return bool(before) and before[-1].role == "time"
        is_closed = self._is_closed(last.after) or last.after == self._lead
        if last.role == "time":
            is_listed = len(before) > 1 and before[-1].role in ("and", "through", "until")
            is_clock = self._token(last.first).has("dotted") and not row[0].first  # "sat 10.15 parkrun"
            is_clock = is_clock and last.value["clock"][1] % 15 == 0
            return any(piece.role not in MARKERS for piece in before) and (is_closed or is_listed or is_clock)
        if not before and not row[0].first:
            is_dated = last.role == "date" and len(row) > 1 and {"day", "month"} <= last.value.keys()  # "el 4/5"
            is_sure = is_closed or is_dated or last.after - last.first > 1
            return last.role == "date" and (is_sure or "misspelt" in last.value)
        if not before:
            return last.role == "date" and is_closed and ("misspelt" in last.value or last.after - last.first > 1)
        has_company = any(piece.role not in MARKERS for piece in before)
        if last.role == "date" and last.value.keys() == {"unit"}:
            return any(piece.role == "date" for piece in before)
        if has_company:
            return is_closed or before[-1].role in MARKERS or last.role != "date" or "month" not in last.value
        return (is_closed or not row[0].first) and self._holds_at_start(row, len(row) - 1)

    def _holds_at_start(self, row: list[Piece], number: int) -> bool:
        piece, before = row[number], self._token(row[number].first - 1)
        if piece.role in (*MARKERS, "city", "offset"):
            return False
        if piece.role == "time":
            return before.has("at", "for", "from") and not (before.has("for") and "part" not in piece.value)
        if piece.role != "date":
            return True
        names = piece.value.keys()
        if "weekday" in names or "misspelt" in names:
            return not before.has("determiner")
        led = self._token(piece.first - 2) if before.has("the") else before
        is_compound = piece.after - piece.first > 1 or ("edge" in names and number + 1 < len(row))
        return names != {"unit"} and (
            is_compound or led.has("on", "at", "lead", *BOUNDING) or {"day", "month"} <= names
        )

    def _is_of_subject(self, run: _Run, chosen: list[_Run]) -> bool:
        """Whether a later time is what the reminder is about: "in an hour about the call at 5"."""
        between = self._tokens[chosen[-1].after : run.first]
        is_linked = any(token.has("link") for token in between)
        if chosen[0].first or all(token.has("link") for token in between):  # "the second to last day"
            return False
        if not (is_linked or sum(token.is_plain for token in between) > 1):
            return False
        known = sort_pieces(piece for one in chosen for piece in one.pieces)
        if self._token(run.first - 1).has("and") and not is_linked:
            return False
        if run.has("span") and all(
            one.role in MARKERS or (one.role == "span" and one.value.seconds) for one in run.pieces
        ):
            return True  # "to run for 20 minutes"
        if known.repeats and (run.has("span", "count", *BOUNDING) or (run.has("time") and not known.times)):
            return False
        if (run.has("every", "frequency") and not known.repeats) or (run.has("zone") and not run.has("time")):
            return False
        has_hour = any("clock" in parts for parts in known.times)
        if (delay := known.single.get("delay")) and delay.seconds:
            return True
        if has_hour and between[0].meanings.get("link") == "statement":
            return True
        has_day = bool(known.dates or delay or known.repeats)
        if run.has("date", "delay", "stretch", "span") and not has_day:
            raise UnreadableTimeError  # "at 5 to call Ana tomorrow" can be today's reminder of it
        if run.has("time", "offset") and not has_hour:
            if run.has("date") or between[0].meanings.get("link", "task") != "task":
                raise UnreadableTimeError  # "tomorrow about the call at 5" has to come before it
            return False
        return True

    def _is_clear_before(self, run: _Run, chosen: list[_Run]) -> bool:
        """Whether a run that does not open the sentence is set off from the words before it."""
        tokens, has_links = self._tokens, not self._words.habits.get("no_link")
        previous, reached = tokens[run.first - 1], chosen[-1].after if chosen else 0
        is_object = previous.meanings.get("link") in ("task", "topic") and run.first > 1
        if is_object or previous.has("for", "unsure", "lead", "and"):  # "to book a table for Friday"
            return False
        if self._tells(reversed(tokens[max(run.first - 2 * NEAR, reached) : run.first]), left=True):
            return False
        if not self._is_closed(run.after) and (has_links or chosen):
            return False
        if any(token.has("link") for token in tokens[: run.first]) or self._counts_from_event(run):
            return True
        if has_links and (chosen or self._token(run.after).has("link")):  # "sometime next week to rest"
            return False
        return not chosen or sum(token.is_plain for token in tokens[reached : run.first]) > 1

    def _is_clear_after(self, run: _Run) -> bool:
        """Whether no word after a run could be part of it."""
        following, has_links = self._tokens[run.after : run.after + 2 * NEAR], not self._words.habits.get("no_link")
        if not following or run.after == self._lead:
            return True
        if following[0].has("link") and not following[0].has("of"):
            return True
        if self._tells(following, left=False):
            return False
        while following and following[0].has("comma", "dash", "stop", "filler"):
            following, has_links = following[1:], False
        if not following or following[0].has("link"):
            return True
        is_before_link = has_links and any(token.has("link") for token in following[: NEAR + 1])
        return not (is_before_link or following[0].has(*CONTINUING))

    def _tells(self, outward: Iterable[Token], *, left: bool) -> bool:
        """Whether a time word is the next word, or the next but for one that is unknown."""
        unknown, is_joined, is_added = 0.0, False, False
        for token in outward:
            if token.has("link") and not token.has("of"):
                return False
            # "To call May tomorrow" and "to do this tomorrow" hold no more of a time than "tomorrow".
            is_word = token.has("ambiguous") and (left or unknown > 0) and not (is_added and token.has("fraction"))
            is_word = is_word or (left and (token.has("month") or token.meanings.get("shift") == 0))
            if token.is_plain:
                # Where no space parts words, a word is taken to be two characters.
                unknown += 0.5 if self._words.habits.get("unspaced") and token.end - token.start == 1 else 1
            elif (token.has(*TELLING) and not is_word) or (
                token.has("figures") if left else token.has("hour") and is_joined
            ):
                return True
            is_joined = token.has("and", "the", "at")
            is_added = token.has("and") or (is_added and token.has("one"))  # "and a half"
            if unknown > 1:
                return False
        return False

    def _check_subject(self, reading: Reading, chosen: list[_Run]) -> None:
        """Raises UnreadableTimeError if the subject times the reminder by an event: "to stretch after lunch"."""
        has_hour = "delay" in reading.single or any("clock" in parts for parts in reading.times)
        has_day = bool(reading.dates or "delay" in reading.single or reading.repeats)
        for number, token in enumerate(self._tokens):
            if _covers(chosen, number):
                continue
            near = self._tokens[max(number - NEAR, 0) : number]
            if token.has("occasion") and any(one.has("on", "at", "lead", "before", "after") for one in near):
                if not (has_day if token.meanings["occasion"] == "day" else has_hour):
                    raise UnreadableTimeError
            elif token.has("part_noun") and any(0 <= number - run.after <= NEAR for run in chosen):
                if not (has_hour or reading.times) or any(map(is_bare, reading.times)):  # "por la misma tarde"
                    raise UnreadableTimeError
            elif reading.repeats and token.has("except", "until"):
                raise UnreadableTimeError

    def _check_not_taken_back(self, chosen: list[_Run]) -> None:
        """Raises UnreadableTimeError if another time follows in its place: "at 3, no wait, 4"."""
        unknown = None  # the words since "no wait", of which one may be an "um"
        for token in self._tokens[chosen[0].after :]:
            if unknown in (0, 1) and token.has(*TELLING, "number", "ordinal") and not token.has("occasion"):
                raise UnreadableTimeError
            if token.has("correction"):
                unknown = 0
            elif unknown is not None and not token.has(*LEADING_IN):
                unknown += 1

    def _weigh_bare_hour(self, reading: Reading, chosen: list[_Run]) -> None:
        """The subject may point to the other half of the day: "at 6 to wake up", "at 7 to lock up tonight"."""
        if len(reading.times) != 1 or not is_bare(parts := reading.times[0]):
            return
        hour = parts["clock"][0]
        subject = [token for number, token in enumerate(self._tokens) if not _covers(chosen, number)]
        if FIRST_RISING_HOUR <= hour < FIRST_WAKING_HOUR and any(token.has("rising") for token in subject):
            parts["exact"] = self._is_doubtful = True
        elif reading.dates and FIRST_WAKING_HOUR <= hour < NOON:
            self._is_doubtful |= any(token.meanings.get("part", 0) >= EVENING for token in subject)


def _take_start_of_window(reading: Reading) -> bool:
    """A single reminder for "between 3 and 4" comes at 3. False if it names no such window."""
    opens, closes = (reading.bound(side, "time") or {} for side in ("from", "until"))
    if reading.repeats or len(reading.bounds) != 2 or "clock" not in opens or "clock" not in closes:
        return False
    if len(reading.times) > 1 or any("clock" in parts for parts in reading.times):
        return False
    opens = (reading.times or [{}])[0] | opens  # "tonight between 8 and 9"
    early, late = ((end["clock"][0] % NOON, end["clock"][1]) for end in (opens, closes))
    if is_bare(opens) and early < late and closes["clock"][0] <= NOON:
        opens = closes | opens  # "between 7 and 9pm"
    reading.times, reading.bounds = [opens], {}
    return True


def _tells_the_hour(piece: Piece) -> bool:
    return piece.role == "delay" or (piece.role == "time" and "clock" in piece.value)


def _covers(runs: Sequence[_Run], number: int) -> bool:
    return any(run.first <= number < run.after for run in runs)
