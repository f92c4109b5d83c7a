"""Working off the unread messages in batches. A batch's statements and its being done commit together."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from kg.memory.derivation import IMPERSONAL_KINDS
from kg.memory.episodes import episodes_of
from kg.memory.extraction.message import MOST_ITEMS
from kg.memory.memory import Memory
from kg.memory.model_pass import prompt
from kg.memory.model_pass.grounding import doubles, ground
from kg.model import LanguageModel
from kg.store.facts.unread import Unread
from kg.types.audience import Audience
from kg.types.extraction import Statement
from kg.types.messages import Chat, Claim, Message

# The messages in a batch, by how often it has failed. A smaller one gets round an answer that was cut off for its
# length, and round a single message that the model refuses.
BATCH_SIZES = (40, 8, 1)
BATCH_CHARACTERS = 6_000
PAGE = 1_000
# Bytes. A batch of nothing but "ok" and "thanks" is worth no call.
LONGEST_NOD = 7
EVER = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True, slots=True)
class ExtractionProgress:
    messages: int = 0
    statements: int = 0
    given_up: int = 0
    """Messages for which the model gave no usable answer."""

    def __add__(self, other: "ExtractionProgress") -> "ExtractionProgress":
        return ExtractionProgress(
            self.messages + other.messages, self.statements + other.statements, self.given_up + other.given_up
        )


async def read_unread(
    memory: Memory,
    model_for: Callable[[Chat], LanguageModel],
    *,
    since: datetime | None = None,
    chats: Collection[int] | None = None,
) -> AsyncIterator[ExtractionProgress]:
    """Yields after each batch. Whatever stops it, the model's `KithError` included, the next run goes on from there."""
    unread = Unread(memory.store.database)
    await unread.catch_up()
    waiting = [chat for chat in await unread.chats(since or EVER) if chats is None or chat in chats]
    for chat in (await memory.store.chats.by_id(waiting)).values():
        reader = _Reader(memory, unread, chat, model_for(chat))
        while batches := await reader.ready(since or EVER):
            for batch in batches:
                yield await reader.read(batch)


@dataclass(frozen=True)
class _Reader:
    memory: Memory
    unread: Unread
    chat: Chat
    model: LanguageModel

    @property
    def _here(self) -> Audience:
        return Audience(self.chat.id, whole=frozenset({self.chat.id}))

    async def ready(self, since: datetime) -> list[list[int]]:
        """The batches of finished episodes, and the full ones of those that go on."""
        failures = await self.unread.oldest(self.chat.id, since, PAGE)
        messages = await self.memory.store.messages.by_id(self._here, failures)
        ready = []
        for episode in episodes_of(messages.values()):
            *full, last = _batches(episode.messages, failures)
            ready += [*full, last] if episode.finished(self.memory.clock()) or failures[last[0]] else full
        return ready

    async def read(self, ids: Sequence[int]) -> ExtractionProgress:
        # They are read only now, so that nothing is sent that was forgotten while earlier batches were at the model.
        store, policy = self.memory.store, self.memory.policy_of(self.chat)
        stored = await store.messages.by_id(self._here, ids)
        people = await store.people.by_id({message.speaker_id for message in stored.values()})
        batch = [stored[each] for each in ids if each in stored and not people[stored[each].speaker_id].opted_out]
        batch = [message for message in batch if prompt.own_words(message)]
        kinds = [kind for kind in prompt.KINDS if policy.personal_facts or kind in IMPERSONAL_KINDS]
        items: list[prompt.Item] | None = []
        if any(len(prompt.own_words(message).encode()) > LONGEST_NOD for message in batch):
            text = prompt.transcript(batch, policy.zone)
            items = prompt.items_of(await self.model.generate(prompt.instructions(kinds), text, prompt.schema(kinds)))
        if items is None:
            return ExtractionProgress(given_up=await self.unread.fail(ids, len(BATCH_SIZES)))
        pointed = [(batch[i.message - 1], i) for i in items if 1 <= i.message <= len(batch) and i.kind in kinds]
        grounded = await asyncio.to_thread(
            lambda: [(message, ground(item, message, policy.zone, self.memory.languages)) for message, item in pointed]
        )
        return await self._keep(stored, [(message, statement) for message, statement in grounded if statement])

    async def _keep(
        self, read: Mapping[int, Message], found: Sequence[tuple[Message, Statement]]
    ) -> ExtractionProgress:
        store = self.memory.store
        async with store.transaction():
            # One that was edited meanwhile stays unread, and another process may have done the rest.
            now = await store.messages.by_id(self._here, read)
            taken = await self.unread.take(each for each in now if now[each].text == read[each].text)
            known: dict[int, list[Statement | Claim]] = defaultdict(list)
            for claim in await store.statements.of_messages(self._here, taken):
                known[claim.message_id].append(claim)
            new = []
            for message, statement in found:
                others = known[message.id]
                if message.id in taken and len(others) < MOST_ITEMS and not doubles(statement, others):
                    others.append(statement)
                    new.append((message, statement))
            await self.memory.state(self.chat, new, "model")
        return ExtractionProgress(len(taken), len(new))


def _batches(messages: Sequence[Message], failures: Mapping[int, int]) -> Iterator[list[int]]:
    batch: list[int] = []
    characters = 0
    for message in messages:
        length = min(len(message.text), prompt.LONGEST_MESSAGE)
        if batch and (
            failures[message.id] != failures[batch[0]]
            or len(batch) == BATCH_SIZES[failures[batch[0]]]
            or characters + length > BATCH_CHARACTERS
        ):
            yield batch
            batch, characters = [], 0
        batch.append(message.id)
        characters += length
    yield batch
