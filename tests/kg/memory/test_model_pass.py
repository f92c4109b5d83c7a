import json
from datetime import UTC, datetime, timedelta

import pytest

from kg.errors import KithError
from kg.language import load_languages
from kg.memory.model_pass import ExtractionProgress, read_unread
from kg.memory.model_pass.grounding import ground
from kg.memory.model_pass.prompt import Item
from kg.memory.policy import Policy
from kg.types.audience import OPERATOR
from kg.types.messages import Message

LANGUAGES = load_languages()
MONDAY = datetime(2026, 3, 2, 9, tzinfo=UTC)


class Model:
    """Finds a home wherever a message says "vivo en", unless it is given another way to answer."""

    def __init__(self, answer=None):
        self.batches, self._answer = [], answer

    async def generate(self, instructions, text, schema=None):
        lines = [json.loads(line) for line in text.splitlines()]
        self.batches.append([line["text"] for line in lines])
        if self._answer and (answer := await self._answer(self.batches[-1])) is not None:
            return answer if isinstance(answer, str) else json.dumps({"statements": answer})
        homes = [line for line in lines if "vivo en" in line["text"]]
        found = [{"message": line["number"], "kind": "home", "value": line["text"].split()[-1]} for line in homes]
        return json.dumps({"statements": found})


async def read(talk, model, **options):
    return sum([step async for step in read_unread(talk.memory, lambda _: model, **options)], ExtractionProgress())


async def facts(talk):
    return [fact.text for fact in await talk.memory.facts.all(OPERATOR)]


def grounded(text, kind, value, **item):
    message = Message(1, 1, "team", 1, "Ana", "m", MONDAY, text, None, None, None, "said", False)
    return ground(Item(message=1, kind=kind, value=value, **item), message, UTC, LANGUAGES)


async def test_a_finished_episode_is_read_once_and_its_facts_replace_those_of_the_patterns(talk, clock):
    await talk.hear("Ana: I live in Porto", "Ana: Ahora vivo en Sevilla")
    await talk.hear("Bot: vivo en Marte", kind="bot")
    model = Model()
    assert await read(talk, model) == ExtractionProgress()
    clock.advance(hours=3)
    assert await read(talk, model) == ExtractionProgress(2, 1)
    assert await read(talk, model) == ExtractionProgress()
    assert model.batches == [["I live in Porto", "Ahora vivo en Sevilla"]]
    assert await facts(talk) == ["Ana: Ahora vivo en Sevilla"]


async def test_a_batch_holds_one_conversation_and_only_peoples_own_words(talk, clock):
    await talk.hear('Ana: > vivo en Roma\nshe wrote "y yo vivo en Lima ahora" today', "Ben: ```vivo en Oslo```")
    await talk.hear("Ana: in a thread", thread="t")
    await talk.hear("Ana: somewhere else", chat="other")
    await talk.hear("Ana: ok", chat="quiet")
    clock.advance(hours=3)
    assert await read(talk, model := Model()) == ExtractionProgress(5, 0)
    assert model.batches == [["she wrote […] today"], ["in a thread"], ["somewhere else"]]


async def test_what_is_not_in_the_message_pointed_at_or_is_known_already_is_dropped(talk, clock):
    async def answer(_):
        items = [(1, "home", "Porto"), (1, "fact", "live in Porto"), (2, "home", "Porto"), (0, "like", "fado")]
        items += [(3, "like", "fado"), (2, "secret", "fado"), (2, "like", "fado"), (2, "like", "Fado")]
        return [dict(zip(("message", "kind", "value"), item, strict=True)) for item in items]

    await talk.hear("Ana: I live in Porto", "Ben: me encanta el fado")
    clock.advance(hours=3)
    await read(talk, Model(answer))
    assert await facts(talk) == ["Ana lives in Porto", "Ben: me encanta el fado"]


async def test_it_goes_on_where_the_model_failed(talk, clock):
    async def fail_at_the_second(batch):
        if "Lima" in batch[0]:
            raise KithError("no model")

    await talk.hear("Ana: vivo en Roma", "Ben: vivo en Lima", apart=timedelta(hours=3))
    clock.advance(hours=3)
    with pytest.raises(KithError):
        await read(talk, Model(fail_at_the_second))
    await read(talk, model := Model())
    assert (model.batches, len(await facts(talk))) == ([["vivo en Lima"]], 2)


async def test_one_message_that_spoils_the_answer_is_given_up_alone(talk, clock):
    async def spoilt(batch):
        return '{"statements": [' if "the spoiler" in batch else None

    await talk.hear("Ana: the spoiler", *(f"P{at}: vivo en Roma" for at in range(11)))
    clock.advance(hours=3)
    assert await read(talk, Model(spoilt)) == ExtractionProgress(11, 11, given_up=1)


async def test_an_edit_is_read_again_even_during_the_call_and_a_forgotten_message_leaves_nothing(talk, clock):
    ana, ben = await talk.hear("Ana: vivo en Roma", "Ben: vivo en Lima")
    chat = await talk.chat()

    async def meddle(batch):
        if len(batch) == 2:
            await talk.memory.edit(chat, ana.outside_id, "vivo en Oslo")
            await talk.memory.forgetting.messages([ben.id])

    clock.advance(hours=3)
    await read(talk, Model(meddle))
    assert await facts(talk) == ["Ana: vivo en Oslo"]
    await talk.memory.edit(chat, ana.outside_id, "vivo en Quito")
    await read(talk, Model())
    assert await facts(talk) == ["Ana: vivo en Quito"]


async def test_two_passes_at_once_store_a_fact_once(talk, clock):
    async def overtake(_):
        await read(talk, Model())

    await talk.hear("Ana: vivo en Roma")
    clock.advance(hours=3)
    assert await read(talk, Model(overtake)) == ExtractionProgress()
    assert len(await talk.store.statements.all(OPERATOR)) == 1


async def test_a_chat_without_personal_facts_gets_none_and_older_messages_can_wait(talk, clock):
    talk.memory.policy_of = lambda _: Policy(personal_facts=False)
    _, recent = await talk.hear("Ana: vivo en Roma", "Ana: vivo en Lima", apart=timedelta(days=9))
    clock.advance(hours=3)
    assert await read(talk, Model(), since=recent.time) == ExtractionProgress(1, 0)
    assert await read(talk, Model()) == ExtractionProgress(1, 0)


@pytest.mark.parametrize(
    ("text", "kind", "value", "item"),
    [
        ("¿Vivo en Roma?", "home", "Roma", {}),
        ("你住在成都？", "home", "成都", {}),
        ("Vivo en Romania", "home", "Roma", {}),
        ("Vivo en Roma", "home", "Rome", {}),
        ("Vivo en Roma", "home", " ", {}),
        ("Ella vive en Roma", "home", "Roma", {"about": "Eva"}),
        ("If I were in Rome", "home", "Rome", {}),
        ("Home isn't Rome these days", "home", "Rome", {}),
        ("The deck is on me if the numbers arrive", "commitment", "deck", {}),
        ('Dijo "yo vivo en Roma ahora"', "home", "Roma", {}),
    ],
)
def test_an_item_that_the_speaker_does_not_assert_is_dropped(text, kind, value, item):
    assert grounded(text, kind, value, **item) is None


@pytest.mark.parametrize(
    ("text", "kind", "value", "item", "expected"),
    [
        ("你好。我住在成都。", "home", "成都", {}, {"slot": "home", "text": "Ana: 我住在成都"}),
        ("Odio el Jazz", "dislike", "jazz", {}, {"slot": "taste:jazz", "value": "Jazz", "negated": True}),
        ("Eva vive en Roma", "home", "Roma", {"about": "Eva"}, {"subject": "Eva"}),
        ("Vivo en Roma", "home", "Roma", {"about": "Ana"}, {"subject": None}),
        ("Home isn't Rome", "home", "Rome", {"negated": True}, {"negated": True}),
        ("Usamos Redis para la cola", "decision", "Redis", {"topic": "cola"}, {"slot": "decision:cola"}),
        ("Usamos Redis", "decision", "Redis", {"topic": "a topic from elsewhere"}, {"slot": "decision:redis"}),
        ("Mando el informe el viernes", "commitment", "el informe", {"when": "el viernes", "due": "2026-03-06"},
         {"due": datetime(2026, 3, 6, tzinfo=UTC)}),
        ("Mando el informe", "commitment", "el informe", {"when": "el viernes", "due": "2026-03-06"}, {"due": None}),
        ("The deck is on me by Friday", "commitment", "deck", {"when": "by Friday", "due": "2026-03-20"},
         {"due": datetime(2026, 3, 6, tzinfo=UTC)}),
    ],
)  # fmt: skip
def test_an_item_gets_the_slots_of_the_patterns_and_only_its_own_words(text, kind, value, item, expected):
    statement = grounded(text, kind, value, **item)
    assert {field: getattr(statement, field) for field in expected} == expected
