"""Finds statements, entities and relations in a message by pattern, with no model."""

from kg.memory.extraction.entities import find_entities
from kg.memory.extraction.message import extract
from kg.memory.extraction.proposals import find_proposal
from kg.memory.extraction.relations import find_relations

__all__ = ["extract", "find_entities", "find_proposal", "find_relations"]
