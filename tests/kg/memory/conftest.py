import pytest

from kg.language import load_languages
from kg.memory.memory import Memory
from kg.memory.recall import Recall
from kg.store.store import open_store
from tests.kg.memory.talk import Talk

LANGUAGES = load_languages()


@pytest.fixture
async def talk(database, clock):
    async with open_store(database) as store:
        yield Talk(Memory(store, Recall(store, LANGUAGES, None, clock), LANGUAGES, clock), clock)
