"""The way in: access, opt-out and masking, and then the inbox. What does not pass leaves no trace."""

import logging
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.access.connections import Connections
from bot.access.pairing import CODE, Pairing
from bot.access.rules import Access, Rulebook
from bot.actions.commitments import DONE_EMOJI
from bot.commands import COMMANDS, as_command
from bot.commands.learn import learns_by_pointing
from bot.config.schema import ChatSettings, Config
from bot.events import Address, Deleted, Edited, Event, Invoked, Membership, Moved, Posted, Reacted
from bot.inbound.addressing import Threads, calls_kith, without_name
from bot.inbound.earlier import keepable
from bot.inbound.feedback import FEEDBACK_EMOJI
from bot.inbound.storing import cleaned
from bot.jobs import EventJob, job
from bot.locales.notices import Notices
from bot.outbound.alerts import Alerts
from bot.outbound.outbox import Outbox
from kg.clock import Clock
from kg.language import Languages
from kg.memory.masking import mask_secrets
from kg.store.access.rules import Rule, RuleKind
from kg.store.queue import intake_lane
from kg.store.store import Store
from kg.text import storable
from kg.types.identity import Account, Place
from kg.types.messages import Chat

log = logging.getLogger(__name__)

# A question found in the history is still answered if it is this fresh, as after a restart.
FRESH = timedelta(minutes=10)
TURNED_AWAY_FOR = timedelta(hours=1)
REMEMBERED_STRANGERS = 10_000
REMEMBERED_ALBUMS = 1_000
MOVING_RULES: tuple[RuleKind, ...] = ("group", "exclude", "told")


@dataclass(slots=True)
class Batch:
    """What is looked up once for all the events that arrive together."""

    rulebook: Rulebook
    opted_out: set[tuple[str, str]]
    stale_until: datetime | None
    """Set for events that were read from history."""
    chats: dict[Place, Chat | None]

    def is_stale(self, event: Event) -> bool:
        return self.stale_until is not None and isinstance(event, Posted) and event.time <= self.stale_until


@dataclass(frozen=True, slots=True)
class Gate:
    """Decides which of a platform's events reach the inbox."""

    config: Config
    store: Store
    languages: Languages
    access: Access
    connections: Connections
    outbox: Outbox
    alerts: Alerts
    notices: Notices
    clock: Clock
    pairing: Pairing
    has_model: bool
    _turned_away: dict[tuple[str, str, str], datetime] = field(default_factory=dict)
    _albums: dict[tuple[str, str], None] = field(default_factory=dict)
    """The latest albums whose caption was for Kith, by chat. Their other items say nothing."""

    async def accept(self, events: Sequence[Event], *, late: bool = False) -> None:
        """`late` events were read from a platform's history."""
        batch = Batch(
            await self.access.rulebook(),
            await self.store.people.opted_out(),
            await self._stale_until() if late else None,
            await self.store.chats.of_places(event.place for event in events),
        )
        self._note_albums(events)
        jobs = []
        for event in events:
            if passed := await self._screen(event, batch):
                key, platform, stale = _key(passed), passed.place.platform, batch.is_stale(event)
                if not stale and (parent := await self._parent(event, passed, batch)):
                    earlier = EventJob(parent, stale=True, pointed_at=True)
                    jobs.append(job(f"{key}/parent", platform, intake_lane(platform), earlier))
                    if isinstance(event, Posted) and isinstance(passed, Posted):
                        passed = replace(passed, quote=mask_secrets(storable(event.quote)))
                jobs.append(job(key, platform, intake_lane(platform), EventJob(passed, stale)))
        await self.store.inbox.add(jobs, self.clock())

    def _note_albums(self, events: Sequence[Event]) -> None:
        for event in events:
            if not (isinstance(event, Posted | Invoked) and event.album):
                continue
            if isinstance(event, Invoked) or calls_kith(without_name(event, self.config.name, self.languages)):
                self._albums[event.place.id, event.album] = None
        while len(self._albums) > REMEMBERED_ALBUMS:
            del self._albums[next(iter(self._albums))]

    async def _parent(self, event: Event, passed: Event, batch: Batch) -> Posted | None:
        """The message that a question or `learn` replies to, if its writer is heard."""
        if not isinstance(event, Posted | Invoked) or (parent := event.parent) is None:
            return None
        chat = await self._chat(event.place, batch) or Chat(0, event.place)
        if isinstance(passed, Posted):
            person = passed.thread and await self.store.people.find(passed.sender.platform, passed.sender.id)
            wanted = calls_kith(passed) or bool(person and await Threads(self.store).follows(chat, person, passed))
        else:
            wanted = isinstance(passed, Invoked) and learns_by_pointing(passed)
        if not (wanted and await self._heard(event.place, event.sender, batch)):
            return None
        # A pairing code is never stored.
        if CODE.fullmatch(parent.text.strip()) or not await self._heard(event.place, parent.sender, batch):
            return None
        return await keepable(self.config, self.languages, self.clock(), chat, parent)

    async def _stale_until(self) -> datetime:
        """What was asked before a backup was restored has been answered already, although the database cannot tell."""
        stale, restored = self.clock() - FRESH, await self.store.retractions.restored_at()
        return max(stale, restored or stale)

    async def _screen(self, event: Event, batch: Batch) -> Event | None:
        match event:
            case Posted():
                return await self._message(event, batch)
            case Invoked():
                return await self._command(event, batch)
            case Edited() if await self._chat(event.place, batch):
                return await self._edit(event, batch)
            case Reacted() if event.emoji in (*FEEDBACK_EMOJI, *DONE_EMOJI) and not event.sender.is_bot:
                return event if await self._heard(event.place, event.sender, batch) else None
            case Deleted():
                return (
                    event if batch.rulebook.allows_group(event.place) or await self._chat(event.place, batch) else None
                )
            case Moved():
                return await self._move(event, batch)
            case Membership():
                return event if not event.place.id or await self._chat(event.place, batch) else None
        return None

    async def _message(self, message: Posted, batch: Batch) -> Event | None:
        place, sender = message.place, message.sender
        message = without_name(message, self.config.name, self.languages) if message.forwarded_from is None else message
        if not sender.is_bot and message.forwarded_from is None:
            if await self._paired(place, sender, message.text, batch):
                return None
            if command := as_command(message, self.languages, has_model=self.has_model):
                if batch.is_stale(message):
                    return None
                talk = await cleaned(message) if command.talk and await self._heard(place, sender, batch) else None
                return await self._command(replace(command, talk=talk), batch)
        if not await self._heard(place, sender, batch):
            if calls_kith(message) and not sender.is_bot and not batch.stale_until:
                self._turn_away(Address(place, message.thread, message.id), sender, batch)
            return None
        return await cleaned(message) if await self._listens(message, batch) else None

    async def _edit(self, edit: Edited, batch: Batch) -> Event | None:
        """Whoever is no longer heard can still take their words back."""
        if not await self._heard(edit.place, edit.message.sender, batch):
            return Deleted(place=edit.place, ids=(edit.message.id,))
        message = await cleaned(without_name(edit.message, self.config.name, self.languages))
        command = edit.command or (
            as_command(message, self.languages, has_model=self.has_model) if message.forwarded_from is None else None
        )
        return replace(edit, message=message, command=command and _masked(command))

    async def _command(self, call: Invoked, batch: Batch) -> Event | None:
        if call.command == "start" and await self._paired(call.place, call.sender, call.arguments, batch):
            return None
        if batch.rulebook.is_owner(call.sender) or await self.access.admits(batch.rulebook, call.place, call.sender):
            return _masked(call)
        # People whom Kith remembers can always see, take and erase what is theirs.
        command = COMMANDS.get(call.command)
        if command and command.always_open and await self.store.people.find(call.sender.platform, call.sender.id):
            return _masked(call)
        self._turn_away(Address(call.place, call.thread, call.id, ticket=call.ticket), call.sender, batch)
        return None

    async def _heard(self, place: Place, sender: Account, batch: Batch) -> bool:
        if (sender.platform, sender.id) in batch.opted_out:
            return False
        return await self.access.admits(batch.rulebook, place, sender)

    async def _listens(self, message: Posted, batch: Batch) -> bool:
        sender, chat = message.sender, await self._chat(message.place, batch)
        settings = self.config.of(chat or Chat(0, message.place))
        if sender.is_bot:
            return _is_chosen(sender, settings) or (self.config.access.answer_bots and calls_kith(message))
        if settings.listen == "all" or calls_kith(message) or (message.place.id, message.album) in self._albums:
            return True
        person = await self.store.people.find(sender.platform, sender.id)
        return bool(chat and person and await Threads(self.store).follows(chat, person, message))

    async def _chat(self, place: Place, batch: Batch) -> Chat | None:
        if place not in batch.chats:
            batch.chats[place] = await self.store.chats.find(place.platform, place.id)
        return batch.chats[place]

    async def _move(self, move: Moved, batch: Batch) -> Event | None:
        """The rules move here, since the chat's next message may be in this very batch."""
        platform, rules = move.place.platform, self.store.rules
        if not batch.rulebook.has("group", platform, move.old_id):
            return move if await self._chat(replace(move.place, id=move.old_id), batch) else None
        for rule in batch.rulebook.rules:
            if rule.platform == platform and rule.kind in MOVING_RULES and rule.outside_id == move.old_id:
                await rules.add(replace(rule, outside_id=move.place.id))
            elif rule.platform == platform and rule.scope == move.old_id:
                await rules.add(replace(rule, scope=move.place.id))
        if (
            f"{platform}:{move.old_id}" in self.config.chats
            or Rule("group", platform, move.old_id) in self.access.configured
        ):
            log.warning(
                "%s:%s is now %s:%s. Change its id in the config.", platform, move.old_id, platform, move.place.id
            )
        batch.rulebook = await self.access.rulebook()
        return move

    async def _paired(self, place: Place, sender: Account, text: str, batch: Batch) -> bool:
        """Whether this was a try at the owner's code, which is never stored, right or wrong."""
        if not (place.direct and CODE.fullmatch(text.strip()) and await self.pairing.expects_code()):
            return False
        if not self.pairing.may_guess(sender):
            self._tell_once(Address(place), sender, "pairing_later")
        elif await self.pairing.redeem(sender, text):
            log.info("%s:%s is now an owner.", sender.platform, sender.id)
            batch.rulebook = await self.access.rulebook()
            await self.alerts.learn_owners()
            self._tell(Address(place), "paired")
        else:
            self._tell(Address(place), "pairing_wrong")
        return True

    def _turn_away(self, to: Address, sender: Account, batch: Batch) -> None:
        chat = batch.chats.get(to.place)
        if batch.rulebook.blocks(sender, to.place):
            if to.ticket:
                self._tell(replace(to, only_for=sender.id), "blocked", chat)
        elif (sender.platform, sender.id) in batch.opted_out:
            self._tell_once(to, sender, "you_opted_out", chat)
        else:
            self._tell_once(to, sender, "closed_direct" if to.place.direct else "closed_group", chat)

    def _tell_once(self, to: Address, sender: Account, notice: str, chat: Chat | None = None) -> None:
        """A native command is always answered, since Discord shows it as pending until then."""
        now, key = self.clock(), (to.place.platform, to.place.id, notice)
        if len(self._turned_away) > REMEMBERED_STRANGERS:
            self._turned_away.clear()
        if to.ticket or key not in self._turned_away or now - self._turned_away[key] > TURNED_AWAY_FOR:
            self._turned_away[key] = now
            who = sender.id if to.place.direct else to.place.id
            self._tell(to, notice, chat, address=f"{to.place.platform}:{who}")

    def _tell(self, to: Address, notice: str, chat: Chat | None = None, **values: object) -> None:
        self.outbox.send_unstored(to, self.notices.say(chat or Chat(0, to.place), notice, **values))


def _key(event: Event) -> str:
    """A message that is delivered twice has one key. The other events do no harm when they are repeated."""
    identity = event.id if isinstance(event, Posted | Invoked) else uuid.uuid4().hex
    return f"{event.place.platform} {event.place.id} {identity}"


def _masked(call: Invoked) -> Invoked:
    return replace(call, arguments=mask_secrets(storable(call.arguments)), parent=None)


def _is_chosen(bot: Account, settings: ChatSettings) -> bool:
    return bool({"all", bot.id.casefold(), bot.name.casefold()} & {name.casefold() for name in settings.bots})
