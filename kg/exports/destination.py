"""Making an export the past of a chat that Kith knows, with each name in it given to a person."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

from kg.errors import InputError, NotFoundError
from kg.exports.formats import Export
from kg.exports.records import ExportedMessage, ImportOptions
from kg.store.store import Store
from kg.text import normalised
from kg.types.identity import TRANSCRIPT, Account, Place

NAMES_SHOWN = 30


class Unmatched(StrEnum):
    """What becomes of the messages of a name that was given to nobody."""

    REFUSE = "refuse"
    KEEP = "keep"
    SKIP = "skip"


@dataclass(frozen=True, slots=True)
class Destination:
    """The chat that takes an export's messages, and the account behind each of its names."""

    place: Place
    people: Mapping[str, Account]
    unmatched: Unmatched = Unmatched.REFUSE

    def account_of(self, sender: Account) -> Account | None:
        """Never by a like name alone, which anyone can take."""
        given = next(filter(None, map(self.people.get, _keys(sender))), None)
        needs_none = sender.is_bot or sender.platform == self.place.platform or not self.place.live
        return given or (sender if needs_none else None)

    def move(self, said: ExportedMessage) -> ExportedMessage | None:
        if (sender := self.account_of(said.sender)) is None and self.unmatched != Unmatched.KEEP:
            return None
        said = replace(said, sender=sender or said.sender)
        if (said.place.platform, said.place.id) == (self.place.platform, self.place.id):
            return said
        # The export's ids must not be taken for the chat's own. A transcript's chat has a name where others have an id.
        origin = TRANSCRIPT if said.place.platform == TRANSCRIPT else f"{said.place.platform}:{said.place.id}"
        id, thread, reply_to = (one and f"{origin}/{one}" for one in (said.id, said.thread, said.reply_to))
        return replace(said, place=self.place, id=id or "", thread=thread, reply_to=reply_to)

    def check(self, exports: Iterable[Export], options: ImportOptions) -> None:
        """Reads all before anything is stored, since a message cannot be given to another person later."""
        places: dict[tuple[str, str], str] = {}
        senders = Counter[Account]()
        for export in exports:
            # What is wrong with a file is told when its turn comes.
            with suppress(InputError):
                for said in export.read(options):
                    if isinstance(said, ExportedMessage):
                        places[said.place.platform, said.place.id] = said.place.name
                        senders[said.sender] += 1
        if len(places) > 1 and not options.chats:
            raise InputError(
                f"--into: the input has several chats; choose with --chat among {_listed(places.values())}"
            )
        for name in self.people:
            if len(alike := {f"{s.platform}:{s.id}" for s in senders if name in _keys(s)}) > 1:
                raise InputError(f"--person: {name!r} is more than one sender; name each of {_listed(sorted(alike))}")
        lacking = [sender.name for sender, _ in senders.most_common() if self.account_of(sender) is None]
        if lacking and self.unmatched == Unmatched.REFUSE:
            raise InputError(
                f"--into: say who these are, so that they can have their messages forgotten: {_listed(lacking)}. "
                f'Pass --person "{lacking[0]}={self.place.platform}:ID" for each, or --people FILE. '
                "For those who have left, pass --unmatched keep or --unmatched skip."
            )
        # A slip in a name would otherwise pass for someone who has left.
        if senders and self.unmatched != Unmatched.REFUSE:
            known = {key for sender in senders for key in _keys(sender)}
            if (strangers := [name for name in self.people if name not in known]) and lacking:
                raise InputError(
                    f"--person: nobody in the input is called {_listed(strangers)}; left: {_listed(lacking)}"
                )


async def find_destination(
    store: Store, place: Place, people: Sequence[tuple[str, str]], unmatched: Unmatched
) -> Destination:
    """`people` pairs a name in the export with `platform:id`, or with a name or handle that only one person has."""
    if place.direct:
        raise InputError(f"--into: {place.name or place.id} is a direct chat; name a group")
    accounts: dict[str, Account] = {}
    for name, person in people:
        account = await _account(store, place, name, person.strip())
        if accounts.setdefault(_key(name), account) != account:
            raise InputError(f"--person: {name!r} is given to two people")
    return Destination(place, accounts, unmatched)


async def _account(store: Store, place: Place, name: str, person: str) -> Account:
    found = [known.account for known in await store.people.named(person)]
    platform, _, id = person.partition(":")
    # A namesake from another platform or an earlier import could not speak in this chat.
    found = [one for one in found if place.platform == one.platform or person == f"{one.platform}:{one.id}"]
    if len(found) > 1:
        raise InputError(f"--person: {person!r} could be {_listed(f'{a.platform}:{a.id}' for a in found)}")
    if not found and not (id and platform == place.platform):
        raise NotFoundError(f"--person: Kith knows nobody called {person!r} there; write {place.platform}:ID")
    return found[0] if found else Account(platform, id, name.strip())


def _key(name: str) -> str:
    return normalised(unicodedata.normalize("NFC", name))


def _keys(sender: Account) -> list[str]:
    return [_key(f"{sender.platform}:{sender.id}"), _key(sender.name)]


def _listed(names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(map(repr, names[:NAMES_SHOWN])) + f" and {len(names) - NAMES_SHOWN} more" * (
        len(names) > NAMES_SHOWN
    )
