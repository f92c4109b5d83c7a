"""What can be recalled besides messages and facts. A new kind is one entry."""

from functools import partial

from bot.config import Config
from bot.documents import library_of
from kg.ingest.results import passage_results
from kg.memory.memory import Memory
from kg.memory.results import Finder, Kind


def finders(memory: Memory, config: Config) -> dict[Kind, Finder]:
    """Build them once, since each holds an index."""
    return {"passage": partial(passage_results, library_of(memory, config))}
