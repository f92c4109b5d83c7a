from typing import Any

from bot.tools import Tool

GRAPH_TOOLS: tuple[Tool[Any], ...] = ()
