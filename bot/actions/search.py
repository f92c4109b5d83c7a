"""What can be recalled besides messages and facts. A new kind is one entry."""

from functools import partial

from bot.config.loading import Instance
from bot.documents import library_of
from bot.graphs.attached import AttachedGraphs
from bot.graphs.matches import node_results
from kg.documents.results import passage_results
from kg.memory.memory import Memory
from kg.memory.results import Finder, Kind


def finders(memory: Memory, instance: Instance) -> dict[Kind, Finder]:
    """Build them once, since each holds an index."""
    return {
        "passage": partial(passage_results, library_of(memory, instance.config)),
        "node": partial(node_results, AttachedGraphs(instance, memory)),
    }
