"""Finding whom or what a verb in a sentence's outline speaks of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from kg.documents.prose.lexicon import Lexicon
from kg.documents.prose.outlines import OTHER, Outline, letter_of
from kg.types.extraction import Entity


@dataclass(slots=True)
class Topic:
    """What the sentences so far have been about, for "it", "she" and "the company"."""

    thing: Entity | None = None
    """The subject of the last sentence."""
    person: Entity | None = None
    heading: Entity | None = None
    """The name that is the whole heading, for the definition below it."""
    section: Entity | None = None
    """The same, until the next heading or a sentence about another name."""
    by_letter: dict[str, Entity] = field(default_factory=dict)
    """The last subject of each kind."""


class Subjects:
    """The subjects of the verbs in one sentence. Where it cannot tell, it gives none."""

    def __init__(self, outline: Outline, topic: Topic, lexicon: Lexicon) -> None:
        self._outline, self._text, self._topic = outline, outline.text, topic
        self._lexicon, self._cue = lexicon, lexicon.cue
        self._main = self._cue("main_subject").match(self._text)
        is_defined = topic.heading is not None and outline.names.get(0) is topic.heading
        self._is_fragment = is_defined or (not self._main and bool(self._cue("fragment").match(self._text)))

    def next_topic(self) -> Topic:
        subjects, old = self._named(self._main), self._topic
        subject = subjects[0] if len(subjects) == 1 else None
        # A definition may come in several pieces: "Ana Lima, 1975. An extension of Pascal."
        is_kept = self._is_fragment or (subject and old.heading and subject.key == old.heading.key)
        heading = old.heading if is_kept else None
        subject = subject or heading
        people = {name.key: name for name in self._outline.names.values() if letter_of(name) == "P"}
        is_other = subject and old.section and subject.key != old.section.key and letter_of(subject) not in "PO"
        section = None if is_other else old.section
        if subject and letter_of(subject) == "P":
            return Topic(person=subject, heading=heading, section=section, by_letter=old.by_letter)
        person = old.person if not people else next(iter(people.values())) if len(people) == 1 else None
        by_letter = old.by_letter | ({letter_of(subject): subject} if subject else {})
        return Topic(thing=subject, person=person, heading=heading, section=section, by_letter=by_letter)

    @property
    def owner(self) -> Entity | None:
        """What "its" stands for."""
        return self._topic.thing

    def may_refer_back(self) -> bool:
        """Whether a subject may be one that only an earlier sentence names."""
        return bool(self._topic.section or self._cue("referring").search(self._text))

    def likeliest(self, at: int) -> Sequence[Entity]:
        """What the sentence or its section is about, for a participle whose subject the grammar does not show."""
        start = self._main.end() if self._main else 0
        if self._cue("denied").search(self._text, 0, at) or self._cue("next_clause").search(self._text, start, at):
            return ()
        if self._main and self._main["names"]:
            return self._named(self._main) if self._cue("defines").match(self._text, start) else ()
        return [self._topic.section] if self._topic.section and (self._main or not at) else ()

    def of_verb(self, at: int, *, is_participle: bool) -> Sequence[Entity]:
        """For the verb that starts at this place. A participle may stand without "is": "T, written in T"."""
        stop, auxiliaries = self._before_auxiliaries(at)
        while not auxiliaries.strip() and (earlier := self._cue("earlier_verb").search(self._text, 0, stop)):
            stop, auxiliaries = self._before_auxiliaries(earlier.start() + 1)  # "was designed and built by"
        has_be = self._cue("be").search(auxiliaries)
        if self._cue("denied").search(auxiliaries):
            return ()
        is_coordinated = self._cue("coordinated").search(self._text, 0, stop)
        if self._cue("gerund").match(self._text, at) and not has_be and not is_coordinated:
            # In "parse T using T" it is whoever parses that uses.
            is_aside = self._main and self._text[self._main.end() : stop] == ","
            return self._described(stop) if is_aside or self._cue("predicate").search(self._text, 0, stop) else ()
        if is_participle and not has_be and not is_coordinated:
            return self._described(stop) if stop else self._named(self._main)
        return self._of_finite(stop)

    def of_noun(self, at: int) -> Sequence[Entity]:
        """For the noun that starts at this place: "O is a division of", "P, the founder of"."""
        for start in range(at, -1, -1):
            if at - start > 80 or not self._cue("before_noun").fullmatch(self._text, start, at):
                continue
            if nowadays := self._cue("nowadays").search(self._text, 0, start):
                return self._described(nowadays.start() + 1)
            if apposed := self._cue("apposition").search(self._text, 0, start):
                return self._outline.within(*apposed.span("names"))
            stop, auxiliaries = self._before_auxiliaries(start)
            if self._cue("be").search(auxiliaries):
                return () if self._cue("denied").search(auxiliaries) else self._of_finite(stop)
            if (conjunction := self._cue("coordinated").search(self._text, 0, start)) and self._is_copular(start):
                return self._of_last_clause(conjunction)  # "P is the author of T and a founder of O"
            if served := self._cue("served_as").search(self._text, 0, start):
                return self.of_verb(served.start(), is_participle=False)
            if self._cue("as").search(self._text, 0, start) and self._is_passive(start):
                return self._named(self._main)  # "T was created in 1991 as a successor of T"
        return ()

    def _before_auxiliaries(self, at: int) -> tuple[int, str]:
        found = self._cue("auxiliaries").search(self._text, max(at - 60, 0), at)
        return (found.start(), found[0]) if found else (at, "")

    def _of_finite(self, stop: int) -> Sequence[Entity]:
        if relative := self._cue("relative").search(self._text, 0, stop):
            return self._antecedent(relative)
        if coordinated := self._cue("coordinated").search(self._text, 0, stop):
            return self._of_last_clause(coordinated)
        if self._main and self._cue("only_aside").fullmatch(self._text, self._main.end(), stop):
            return self._named(self._main)
        return self._named(self._cue("last_subject").search(self._text, 0, stop))

    def _of_last_clause(self, conjunction: re.Match[str]) -> Sequence[Entity]:
        """In "T is small and uses T", the second verb has the subject of the first."""
        stop = conjunction.start()
        if self._cue("denied").search(self._text, 0, stop) and "but" not in conjunction[0]:
            return ()
        if "," not in conjunction[0] and (relative := self._cue("open_relative").search(self._text, 0, stop)):
            return self._of_finite(self._text.index(" ", relative.start() + 2))
        clauses = list(self._cue("next_clause").finditer(self._text, self._main.end() if self._main else 0, stop))
        return self._named(self._cue("clause_subject").match(self._text, clauses[-1].end()) if clauses else self._main)

    def _antecedent(self, relative: re.Match[str]) -> Sequence[Entity]:
        named = self._cue("last_name").search(self._text, 0, relative.start())
        predicate = self._cue("predicate").search(self._text, 0, relative.start())
        if predicate and not predicate["more"] and not relative[0].endswith("who"):
            return self._described(relative.start())
        if named and (relative[0].startswith(",") or relative[0].endswith("who")):
            # In "P of O, who" the pronoun passes over the organisation.
            names = self._outline.within(max(named.start() - len("P from the "), 0), named.end())
            if relative[0].endswith("who"):
                people = [name for name in names if letter_of(name) in ("P", OTHER)][-1:]
                return people or [name for name in self._named(self._main) if letter_of(name) == "P"]
            return self._named(self._main) if letter_of(names[-1]) == "P" else names[-1:]
        return self._described(relative.start())

    def _described(self, stop: int) -> Sequence[Entity]:
        """What the words up to here name or describe: the T of "T is a small library"."""
        named = self._cue("last_name").search(self._text, 0, stop)
        if predicate := self._cue("predicate").search(self._text, 0, stop):
            # In "T is a reader of files made by O" it may be the files that were made.
            is_plain = self._cue("of_one").match(self._text, stop) or self._cue("collection").search(predicate[0])
            if predicate["more"] and predicate[0].endswith("s") and not is_plain:
                return ()
            if predicate[0].startswith(","):
                apposed = self._cue("last_name").search(self._text, 0, predicate.start())
                if apposed and not named:
                    return self._outline.within(*apposed.span("names"))
            else:
                return self._of_finite(self._before_auxiliaries(predicate.start())[0])
        if self._text[stop - 1] == "," and self._is_passive(stop):
            return self._named(self._main)
        if named and named["names"] == "L" and self._main and self._cue("defines").match(self._text, self._main.end()):
            return self._named(self._main)  # "O is a firm based in L, now a part of O"
        return self._outline.within(*named.span("names")) if named else ()

    def _is_copular(self, stop: int) -> bool:
        return bool(self._main and self._cue("copular").fullmatch(self._text, self._main.end(), stop))

    def _is_passive(self, stop: int) -> bool:
        """Whether the text up to here is one clause, in the passive."""
        if not self._main or self._cue("next_clause").search(self._text, self._main.end(), stop):
            return False
        return bool(self._cue("passive").match(self._text, self._main.end()))

    def _named(self, subject: re.Match[str] | None) -> Sequence[Entity]:
        if subject is None:
            return ()
        if subject["names"]:
            places = self._cue("subject_name").finditer(self._text, *subject.span("names"))
            return [self._outline.names[place.start()] for place in places]
        if subject["general"]:
            noun, seen = subject["general"].rpartition(" ")[2], self._topic.by_letter
            letters = [letter for letter, nouns in self._lexicon.data["general"].items() if noun in nouns.split()]
            meant = (
                self._topic.thing if self._topic.thing and letter_of(self._topic.thing) in (*letters, OTHER) else None
            )
            meant = meant or next((seen[letter] for letter in letters if letter in seen), None)
        elif subject["pronoun"] in self._lexicon.words["plural_pronouns"]:
            is_first = self._main and subject.start("pronoun") < self._main.end()
            meant = (
                self._topic.thing if is_first and self._topic.thing and letter_of(self._topic.thing) == "O" else None
            )
        elif subject["pronoun"] in self._lexicon.words["personal_pronouns"]:
            meant = self._earlier(subject, "P") or self._topic.person
        else:
            is_later = self._main and subject.start("pronoun") > self._main.end()
            meant = self._earlier(subject, "OLTN") if is_later else self._topic.thing
        return [meant] if meant else ()

    def _earlier(self, pronoun: re.Match[str], letters: str) -> Entity | None:
        """The sentence's own subject, for a pronoun in a later clause."""
        if not self._main or pronoun.start("pronoun") < self._main.end():
            return None
        return next((name for name in self._named(self._main) if letter_of(name) in letters), None)
