"""Every action, by subject. `bot/app.py` builds them, and the chat commands, the API, MCP and `kith` call them."""

from dataclasses import dataclass

from bot.actions.actor import Actors
from bot.actions.documents import DocumentActions
from bot.actions.facts import FactActions
from bot.actions.feedback import FeedbackActions
from bot.actions.graphs import GraphActions
from bot.actions.messages import MessageActions
from bot.actions.record import RecordActions
from bot.actions.search import SearchActions
from bot.actions.status import StatusActions
from bot.actions.tokens import TokenActions
from bot.actions.tools import ToolActions
from bot.actions.turns import TurnActions


@dataclass(frozen=True, slots=True)
class Actions:
    """All that a way in may ask of Kith."""

    actors: Actors
    facts: FactActions
    record: RecordActions
    search: SearchActions
    graphs: GraphActions
    feedback: FeedbackActions
    messages: MessageActions
    documents: DocumentActions
    turns: TurnActions
    status: StatusActions
    tokens: TokenActions
    tools: ToolActions
