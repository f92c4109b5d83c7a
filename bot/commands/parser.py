"""Telling a command from an ordinary message."""

import re
from dataclasses import replace
from functools import cache

from bot.commands.table import COMMANDS
from bot.events import Invoked, Posted
from bot.locales.notices import FALLBACK
from bot.locales.words import without_closing, wordings, words
from kg.language import Languages, is_assent, is_refusal

PLEASE = f"(?:{words('please')},? )?"
# "Forget me" is tried before "forget …". A model that is asked to forget or to opt someone out could not do it.
LONGEST_NAME_FIRST = sorted(COMMANDS, key=len, reverse=True)
LONGEST_WORDING = 500
FIRST_WORD = re.compile(
    rf"(?:(?P<slash>/(?:kith\s+)?)|{PLEASE})(?P<name>[a-z]+)(?: ?[.!?。！？]*$|:?\s+)", re.IGNORECASE
)


def as_command(message: Posted, languages: Languages, *, has_model: bool = False) -> Invoked | None:
    """`@Kith forget …`, or in a direct chat just `forget …`."""
    if not (message.place.direct or message.mentions_kith or message.replies_to_kith):
        return None
    text = message.text.strip()
    checks = (command.needs_model for command in COMMANDS.values() if command.needs_model)
    if has_model and not text.startswith("/") and any(check(text, languages, message.time) for check in checks):
        return None
    if (meant := reworded(text)) and not message.attachments and COMMANDS[meant[0]].is_spoken_with(meant[1]):
        return _spoken(message, *meant)
    if (found := FIRST_WORD.match(text)) and (command := COMMANDS.get(found["name"].lower())):
        arguments = text[found.end() :]
        if found["slash"]:
            return invocation(message, command.name, arguments)
        if command.is_spoken_with(arguments):
            return _spoken(message, command.name, arguments)
    for command in COMMANDS.values():
        if command.recognise and command.recognise(text, languages):
            return invocation(message, command.name, text)
    return None


def _spoken(message: Posted, name: str, arguments: str, language: str | None = None) -> Invoked:
    command, invoked = COMMANDS[name], invocation(message, name, arguments, language)
    return replace(invoked, talk=message) if arguments and (command.meant or command.may_be_talk) else invoked


def reworded(text: str) -> tuple[str, str, str | None] | None:
    """The name, the arguments and the language of a command that is said in other words."""
    if len(text) > LONGEST_WORDING:
        return None
    text = without_closing(" ".join(text.split()))
    for name in LONGEST_NAME_FIRST:
        if found := {code: match for code, pattern in _patterns(name).items() if (match := pattern.fullmatch(text))}:
            (code, match), *others = found.items()
            # People of every language give commands in English, and some words belong to two languages.
            return name, " ".join(filter(None, match.groups())), None if others or code == FALLBACK else code
    return None


@cache
def _patterns(command: str) -> dict[str, re.Pattern[str]]:
    return {code: re.compile(PLEASE + pattern, re.IGNORECASE) for code, pattern in wordings(command).items()}


def as_confirmation(text: str, languages: Languages) -> str | None:
    """The command that a plain yes or no stands for, while something waits to be confirmed."""
    if any(is_refusal(text, language) for language in languages.all):
        return "cancel"
    return "confirm" if any(is_assent(text, language) for language in languages.all) else None


def invocation(message: Posted, command: str, arguments: str, language: str | None = None) -> Invoked:
    return Invoked(
        place=message.place,
        sender=message.sender,
        id=message.id,
        time=message.time,
        command=command,
        arguments=arguments,
        thread=message.thread,
        reply_to=message.reply_to,
        mentions=message.mentions,
        attachments=message.attachments,
        language=language,
        album=message.album,
        parent=message.parent,
    )
