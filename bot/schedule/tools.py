from typing import Any

from bot.tools import Tool

SCHEDULE_TOOLS: tuple[Tool[Any], ...] = ()
