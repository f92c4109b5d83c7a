"""What an answer rests on: excerpts of conversations, chosen for a question with no language model."""

from kg.memory.evidence.excerpts import Excerpt, Gathered, Lead, PastPart, Quotation
from kg.memory.evidence.gathering import Listing, gather, list_messages, quote

__all__ = ["Excerpt", "Gathered", "Lead", "Listing", "PastPart", "Quotation", "gather", "list_messages", "quote"]
