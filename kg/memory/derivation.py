"""From a message to the rows that index it: statements about known people, entities and relations."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from kg.language import Languages
from kg.language.text import normalise
from kg.memory.extraction import extract
from kg.memory.policy import Policy
from kg.store.facts.statements import Attributed
from kg.store.store import Store
from kg.text import one_line
from kg.types.extraction import Extraction, Statement
from kg.types.messages import Message, NewMessage

log = logging.getLogger(__name__)

# The business of the group, kept even where personal facts are switched off.
IMPERSONAL_KINDS = frozenset({"decision", "fact", "commitment", "note"})
NOTE_LENGTH = 300
# The id of a note that corrects a fact starts with this.
CORRECTION = "corrected/"
KNOWN_NAMES = 10_000


def derive(message: NewMessage, policy: Policy, languages: Languages) -> Extraction:
    """Only people's own words give facts."""
    if message.kind not in ("said", "note"):
        return Extraction()
    try:
        found = extract(
            message.text, speaker=message.speaker.name, time=message.time.astimezone(policy.zone), languages=languages
        )
    except Exception as error:
        # The message is the memory, and must be kept even if its index cannot be made.
        log.error("No facts could be read from a message (%s).", type(error).__name__)
        found = Extraction()
    if message.kind == "note" and not found.statements:
        note = one_line(message.text, NOTE_LENGTH)
        return replace(found, statements=(Statement("note", None, f"note:{normalise(note)}", note, note),))
    return found if message.kind == "note" else replace(found, statements=permitted(found.statements, policy))


def is_correction(message: Message) -> bool:
    return message.kind == "note" and message.outside_id.startswith(CORRECTION)


def permitted(statements: Sequence[Statement], policy: Policy) -> tuple[Statement, ...]:
    return tuple(s for s in statements if policy.personal_facts or s.kind in IMPERSONAL_KINDS)


async def meet(store: Store, sightings: Mapping[tuple[int, int], datetime]) -> None:
    """Notes who was seen in which chat. People are often spoken of before Kith has seen them."""
    if not (newcomers := await store.members.seen(sightings)):
        return
    people = await store.people.by_id({person for _, person in newcomers})
    names = {alias for person in people.values() for alias in _aliases(person.name, person.account.handle)}
    bearers = await _bearers(store, await store.statements.speaking_of(names) & {chat for chat, _ in newcomers})
    alone = ((chat, name, next(iter(people))) for (chat, name), people in bearers.items() if len(people) == 1)
    await store.statements.identify(
        [(chat, name, person) for chat, name, person in alone if (chat, person) in newcomers]
    )


async def _bearers(store: Store, chats: set[int]) -> dict[tuple[int, str], dict[int, str]]:
    """By chat and normalised name, the members who go by it."""
    bearers: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    for chat, person, name, handle in await store.members.of_chats(chats) if chats else ():
        for alias in _aliases(name, handle):
            bearers[chat, alias][person] = name
    return bearers


@lru_cache(KNOWN_NAMES)
def _aliases(name: str, handle: str | None) -> frozenset[str]:
    return frozenset(map(normalise, (name, *name.split()[:1], handle or name)))


async def attribute(store: Store, found: Sequence[tuple[Message, Statement]]) -> list[Attributed]:
    """Finds whom each statement is about: a name means a member of that chat, if it fits just one."""
    bearers = await _bearers(store, {message.chat_id for message, statement in found if statement.subject is not None})
    attributed = []
    for message, statement in found:
        subject: tuple[int | None, str]
        if statement.kind == "decision":
            subject = None, ""
        elif statement.subject is None:
            subject = message.speaker_id, message.speaker
        elif len(people := bearers[message.chat_id, normalise(statement.subject)]) == 1:
            subject = next(iter(people.items()))
        else:
            subject = None, statement.subject
        attributed.append(Attributed(message, statement, *subject))
    return attributed
