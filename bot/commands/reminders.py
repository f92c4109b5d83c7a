from bot.commands.command import Command, Confirmation

COMMANDS: tuple[Command, ...] = ()
CONFIRMATIONS: dict[str, Confirmation] = {}
