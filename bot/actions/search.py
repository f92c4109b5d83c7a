"""What can be recalled besides messages and facts. A new kind is one entry."""

from functools import partial

from bot.config.loading import Setup
from bot.documents import library_of
from bot.graphs.attached import Graphs
from bot.graphs.matches import node_results
from kg.documents.results import passage_results
from kg.memory.memory import Memory
from kg.memory.results import Finder, Kind


def finders(memory: Memory, setup: Setup) -> dict[Kind, Finder]:
    """Build them once, since each holds an index."""
    return {
        "passage": partial(passage_results, library_of(memory, setup.config)),
        "node": partial(node_results, Graphs(setup, memory)),
    }
