"""Commands: one table, the same on every platform."""

from bot.commands.parser import as_command, as_confirmation, invocation
from bot.commands.table import COMMANDS, command_menu

__all__ = ["COMMANDS", "as_command", "as_confirmation", "command_menu", "invocation"]
