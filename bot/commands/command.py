"""What a command is, and what it is given."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from typing import Any

from bot.access.audiences import Audiences
from bot.access.rules import Rank
from bot.access.viewpoint import Viewpoint
from bot.actions.actor import Actor
from bot.actions.table import Actions
from bot.config.fields import NoSuchZoneError
from bot.config.schema import ChatSettings, Config
from bot.events import OFF_PLATFORM, Address, Invoked, Reply
from bot.locales.notices import Notices
from bot.locales.words import words
from bot.markdown import Markdown
from bot.turn.context import zone_of
from bot.turn.saving import PROPOSAL_LIFE
from kg.clock import Clock
from kg.errors import InputError
from kg.language import Languages, find_periods, parse_days
from kg.store.store import Store
from kg.store.turns.proposals import Proposal
from kg.types.audience import Audience
from kg.types.messages import Chat, Message, Person, Source

LONGEST_TIME = 100
ONE_WORD = r"\S*"
# A name or some words to search by, and not the rest of a sentence: "bots are annoying", "pin down the risks".
A_FEW_WORDS = rf"(?!{words('not_a_name')}\b)(?:[^\s?]+(?: [^\s?]+){{0,7}})?"
A_TIME = rf"(?:\d+ ?\w*|{words('since')})?"
# What goes with a reply to a message, in place of words.
POINTING = re.compile(rf"{words('this')}?\W*", re.IGNORECASE)


class RefusalError(Exception):
    """Its text is the reply."""


class TalkError(Exception):
    """The words were no command after all, and are to be answered."""


@dataclass(frozen=True, slots=True)
class CommandCall:
    """One use of a command: who gave it, where, and with what arguments, and the parts that nearly all need."""

    config: Config
    clock: Clock
    store: Store
    languages: Languages
    notices: Notices
    audiences: Audiences
    actions: Actions
    supply: Callable[["Handler"], "Handler"]
    """Binds the further parts that a handler names as its parameters."""
    event: Invoked
    command: "Command"
    chat: Chat
    worded_for: Chat
    """The same chat, in the language of whoever reads the output."""
    person: Person
    rank: Rank
    highest_rank: Rank
    sources: dict[Source, None] = field(default_factory=dict)
    quoted: list[Message] = field(default_factory=list)
    unconfirmed: dict[int, str] = field(default_factory=dict)
    """The chats that were left out of what it read."""

    def shows(self, *shown: Message | Source) -> None:
        """Whatever the output takes words from must be named here."""
        self.quoted.extend(one for one in shown if isinstance(one, Message))
        self.sources.update((one if isinstance(one, Source) else Source("message", one.id), None) for one in shown)

    @property
    def arguments(self) -> str:
        return self.event.arguments.strip()

    @property
    def settings(self) -> ChatSettings:
        return self.config.of(self.chat)

    @property
    def zone(self) -> tzinfo:
        return zone_of(self.chat, self.person, self.settings)

    @property
    def here(self) -> Address:
        """For something that everyone in the conversation should see, whatever becomes of the command's own reply."""
        return Address(self.event.place, self.event.thread if self.on_platform else None)

    @property
    def on_platform(self) -> bool:
        return not self.event.id.startswith(OFF_PLATFORM)

    def need_own_name(self) -> None:
        """For what is later posted in the caller's name. Outside the platform, the operator can speak as anyone."""
        if self.chat.place.live and not self.on_platform and self.highest_rank == Rank.OWNER:
            raise self.refusal("only_on_the_platform")

    async def audience(self) -> Audience:
        """What goes privately to one person holds only what that person may hear."""
        audiences = self.audiences
        here = await audiences.of(self.chat, self.person)
        if self.command.private and self.chat.place.live and not self.chat.place.direct:
            here = here.shared_with(await audiences.of_person(self.person))
        self.unconfirmed.update(here.unconfirmed)
        return here

    async def actor(self, chat: Chat | None = None) -> Actor:
        """Here, or in the chat of a proposal that is being confirmed."""
        if chat is None or chat == self.chat:
            return Actor(Viewpoint(self.chat, self.person), await self.audience(), self.zone, self.highest_rank)
        audience = await self.audiences.of(chat, self.person)
        return Actor(Viewpoint(chat, self.person), audience, self.zone, self.highest_rank)

    def text(self, notice: str, /, **values: object) -> Markdown:
        return self.notices.say(self.worded_for, notice, **values)

    def announcement(self, notice: str, /, **values: object) -> Reply:
        """For everyone in the chat, though the command's own output may be private."""
        return Reply(self.notices.say(self.chat, notice, **values))

    def say(self, notice: str, /, **values: object) -> Reply:
        return Reply(self.text(notice, **values))

    def refusal(self, notice: str, /, **values: object) -> RefusalError:
        return RefusalError(self.text(notice, **values))

    def misuse(self) -> RefusalError:
        return self.refusal("usage_of", form=Markdown(self.command.form))

    def unless_talk(self) -> None:
        """For arguments that turn out to name nothing. It returns only if a command was surely meant."""
        if self.event.talk:
            raise TalkError

    def need(self, rank: Rank) -> None:
        if self.rank < rank:
            raise self.refusal(f"needs_{rank.name.lower()}")

    def since(self, written: str | None = None) -> datetime:
        """The arguments as a time in the past: `3d`, a number of days, `yesterday` or `since Monday`."""
        written, now = self.arguments if written is None else written, self.clock().astimezone(self.zone)
        with suppress(InputError):
            return now.astimezone(UTC) - parse_days(written)
        for language in self.languages.all:
            for period in find_periods(written[:LONGEST_TIME], now, language):
                if period.start < now:
                    return period.start.astimezone(UTC)
        raise self.refusal("since_when")

    def no_such_zone(self, error: NoSuchZoneError) -> RefusalError:
        cure = self.text("did_you_mean", name=error.near) if error.near else self.text("zone_how")
        return self.refusal("no_such_zone", name=error.name, cure=cure)

    async def propose(self, kind: str, details: Mapping[str, Any]) -> None:
        expires = self.clock() + PROPOSAL_LIFE
        await self.store.proposals.put(Proposal(self.person.id, self.chat.id, kind, details, expires))

    async def person_meant(self, name: str) -> Person:
        """By mention, by the message replied to, by `platform:id`, or by a name that is known on this platform."""
        store, event = self.store, self.event
        if event.mentions:
            return await store.people.ensure(event.mentions[0])
        if (
            not name
            and event.reply_to
            and (found := await store.messages.find(await self.audience(), self.chat.id, [event.reply_to]))
        ):
            return (await store.people.by_id([found[0].speaker_id]))[found[0].speaker_id]
        if not name:
            raise self.misuse()
        if len(people := await self.people_called(name)) != 1:
            raise self.refusal("which_person", name=name)
        return people[0]

    async def people_called(self, name: str) -> list[Person]:
        seen = {person for _, person, _, _ in await self.store.members.of_chats((await self.audience()).chats)}
        return [person for person in await self.store.people.named(name) if person.id in seen]


Handler = Callable[..., Awaitable[Reply]]
"""Takes the call, for a confirmation also the proposal, and then any parts of the application, known by their types."""


@dataclass(frozen=True, slots=True)
class Command:
    """Its line in the help is the notice `about_<name>`."""

    name: str
    run: Handler
    arguments: str = ""
    rank: Rank = Rank.MEMBER
    private: bool = False
    """In a group, its output goes to the caller alone or to nobody."""
    spoken: str = ""
    """The arguments that make it a command even without a slash: `why` is one, and `why is it slow?` is not."""
    meant: Callable[..., Awaitable[bool]] | None = None
    """Whether spoken arguments name something that there is: `share design` does, and `share price` does not.

    It takes parts as a handler does, changes nothing, and is asked whatever the caller's rank."""
    may_be_talk: bool = False
    """Only running it tells that: it calls `unless_talk` where it finds nothing."""
    recognise: Callable[[str, Languages], bool] | None = None
    """For a command that people say in their own words. The whole text is then its arguments."""
    needs_model: Callable[[str, Languages, datetime], bool] | None = None
    """For words that it could only refuse. Where there is a model, they are left to that."""
    slow: bool = False
    always_open: bool = False
    """Works even where Kith is otherwise closed, for people whom it remembers."""
    hidden: bool = False

    @property
    def form(self) -> str:
        return f"`{self.name} {self.arguments}".rstrip() + "`"

    def is_spoken_with(self, arguments: str) -> bool:
        return re.fullmatch(self.spoken, arguments, re.IGNORECASE | re.DOTALL) is not None


def succeeds(read: Callable[[], object]) -> bool:
    try:
        read()
    except (RefusalError, InputError):
        return False
    return True


async def names_a_time(call: CommandCall) -> bool:
    return succeeds(call.since)


def by_name(*groups: Sequence[Command]) -> dict[str, Command]:
    return {command.name: command for group in groups for command in group}
