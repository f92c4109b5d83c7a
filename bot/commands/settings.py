"""How Kith behaves in one chat. Without arguments, each of these shows the present value."""

import re
from contextlib import suppress

from bot.access.rules import Rank
from bot.commands.command import A_FEW_WORDS, ONE_WORD, Command, CommandCall, succeeds
from bot.config.fields import NoSuchZoneError, zone_name
from bot.events import Reply
from bot.locales.names import language_called
from bot.locales.words import means, words
from bot.markdown import Markdown
from bot.playbooks import Playbooks
from bot.providers import Models
from kg.errors import InputError
from kg.language import parse_days
from kg.language.times.zones import cities
from kg.memory.memory import Memory

PERSONA_LENGTH = 2_000
ON_OR_OFF = f"(?:{words('on')}|{words('off')}|{words('default')})?"
A_LANGUAGE = rf"(?!{words('not_a_zone')}$){ONE_WORD}"
A_PERSONA = rf"(?!{words('not_a_persona')}\b).*(?<!\?)"
# A bot need not have spoken yet, so only the look of a name tells: words in a row have a capital or an @.
A_BOT = r"[^\s?,]+(?: (?-i:[@A-Z0-9])[^\s?,]*){0,3}"
SOME_BOTS = rf"(?!(?:{words('not_a_name')}|{words('not_a_bot')})\b)(?:{A_BOT}(?:, ?[^?,]+)*)?"
A_ZONE = rf"(?:chat ?)?(?!{words('not_a_zone')}\b)(?:[^\s?]+(?: [^\s?]+)?)?"


async def _set(call: CommandCall, key: str, value: object) -> Reply:
    chat = await call.store.chats.change_settings(call.chat, **{key: value})
    return Reply(
        call.notices.say(chat, "setting", name=call.command.name, value=_shown(getattr(call.config.of(chat), key)))
    )


def _current(call: CommandCall, value: object) -> Reply:
    return call.say("setting", name=call.command.name, value=_shown(value))


def _switch(call: CommandCall) -> bool | None:
    for word, value in (("on", True), ("off", False), ("default", None)):
        if means(word, call.arguments):
            return value
    raise call.misuse()


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return (", ".join(value) if isinstance(value, tuple) else str(value or "")) or "–"


async def _choose(call: CommandCall, key: str, choices: list[str], *, several: bool = False) -> Reply:
    listed = call.text("choices", choices=", ".join(choices) or "–")
    if not call.arguments:
        return Reply(Markdown(f"{_current(call, getattr(call.settings, key)).text}\n{listed}"))
    if means("default", written := call.arguments.casefold()):
        return await _set(call, key, None)
    if several and means("none", written):
        return await _set(call, key, [])
    if not (chosen := _chosen(written, choices, several=several)):
        return Reply(listed)
    return await _set(call, key, chosen if several else chosen[0])


def _chosen(written: str, choices: list[str], *, several: bool = False) -> list[str]:
    """Empty unless each name is one of the choices."""
    chosen = [_choice(name, choices) for name in (written.replace(",", " ").split() if several else [written])]
    return list(filter(None, chosen)) if all(chosen) else []


def _is_among(call: CommandCall, choices: list[str], *, several: bool = False) -> bool:
    written = call.arguments.casefold()
    resets = means("default", written) or (several and means("none", written))
    return resets or bool(_chosen(written, choices, several=several))


async def names_a_language(call: CommandCall) -> bool:
    return _is_among(call, call.notices.languages) or bool(language_called(call.arguments, call.notices.languages))


async def names_a_model(call: CommandCall, models: Models) -> bool:
    return _is_among(call, list(models.names))


async def names_playbooks(call: CommandCall, playbooks: Playbooks) -> bool:
    return _is_among(call, [playbook.name for playbook in playbooks.all()], several=True)


async def names_a_period(call: CommandCall) -> bool:
    return not call.arguments[0].isdecimal() or succeeds(lambda: parse_days(call.arguments.casefold()))


def _zone_called(call: CommandCall, name: str) -> str:
    """A city may be named in any of the languages: Москва, Londres, Wien."""
    try:
        return zone_name(name)
    except NoSuchZoneError:
        for language in call.languages.all:
            if zone := {city.casefold(): zone for city, zone in cities(language.code).items()}.get(name.casefold()):
                return zone
        raise


async def names_a_zone(call: CommandCall) -> bool:
    """One that is misspelt, or is given as an offset, counts, so that the reply can say how to write it."""
    name = re.sub(r"(?i)^chat\b ?", "", call.arguments)
    if not name or means("default", name) or means("none", name) or re.search(r"[/\d]|^[A-Z]{2,5}$", name):
        return True
    try:
        return bool(_zone_called(call, name))
    except NoSuchZoneError as error:
        return error.near is not None


def _choice(name: str, choices: list[str]) -> str | None:
    """By its name, or by a word of it that no other has: `haiku`."""
    named = [choice for choice in choices if choice.casefold() == name or _is_called(choice, name)]
    named = named or [choice for choice in choices if name in choice.casefold().split("-")]
    return named[0] if len(named) == 1 else None


def _is_called(choice: str, name: str) -> bool:
    return means(f"language_{choice}", name) or (choice == "addressed" and means(choice, name))


async def listen(call: CommandCall) -> Reply:
    return await _choose(call, "listen", ["all", "addressed"])


async def language(call: CommandCall) -> Reply:
    """Any language can be chosen. The model then writes in it, though the notices may stay English."""
    if code := language_called(call.arguments, call.notices.languages):
        return await _set(call, "language", code)
    return await _choose(call, "language", call.notices.languages)


async def model(call: CommandCall, models: Models) -> Reply:
    return await _choose(call, "model", list(models.names))


async def playbooks(call: CommandCall, playbooks: Playbooks) -> Reply:
    return await _choose(call, "playbooks", [playbook.name for playbook in playbooks.all()], several=True)


async def answer(call: CommandCall) -> Reply:
    return await _set(call, "answer", _switch(call)) if call.arguments else _current(call, call.settings.answer)


async def facts(call: CommandCall, memory: Memory) -> Reply:
    if not call.arguments:
        return _current(call, call.config.policy_of(call.chat).personal_facts)
    chat = await call.store.chats.change_settings(call.chat, personal_facts=_switch(call))
    await memory.rebuild(chat)
    return _current(call, call.config.policy_of(chat).personal_facts)


async def persona(call: CommandCall) -> Reply:
    if not call.arguments:
        return _current(call, call.settings.persona)
    if len(call.arguments) > PERSONA_LENGTH:
        raise call.refusal("too_long", limit=PERSONA_LENGTH)
    written = call.arguments.casefold()
    return await _set(
        call, "persona", None if means("default", written) else "" if means("none", written) else call.arguments
    )


async def bots(call: CommandCall) -> Reply:
    if not call.arguments:
        return _current(call, call.settings.bots)
    if means("default", call.arguments):
        return await _set(call, "bots", None)
    names = [bot.id for bot in call.event.mentions] or [name.strip().lstrip("@") for name in call.arguments.split(",")]
    return await _set(call, "bots", [] if means("none", call.arguments) else [name for name in names if name])


async def retention(call: CommandCall) -> Reply:
    if not (written := call.arguments.casefold()):
        return _current(call, call.settings.retention_days)
    if means("default", written) or means("none", written):
        return await _set(call, "retention_days", None)
    with suppress(InputError):
        if days := parse_days(written).days:
            return await _set(call, "retention_days", days)
    raise call.misuse()


async def timezone(call: CommandCall) -> Reply:
    """`timezone ZONE` is the caller's own, and `timezone chat ZONE` the group's."""
    first, _, rest = call.arguments.partition(" ")
    whose = first.casefold() == "chat"
    name = rest.strip() if whose else call.arguments
    if not name:
        return call.say("timezones", own=call.person.zone or "–", chat=call.settings.timezone)
    try:
        zone = None if means("default", name) or means("none", name) else _zone_called(call, name)
    except NoSuchZoneError as error:
        raise call.no_such_zone(error) from None
    if whose:
        call.need(Rank.MODERATOR)
    else:
        await call.store.people.set_zone(call.person, zone)
    if whose or call.chat.place.direct:
        return await _set(call, "timezone", zone)
    return call.say("own_timezone", zone=zone or "–")


COMMANDS = (
    Command("timezone", timezone, "[chat] [zone]", spoken=A_ZONE, meant=names_a_zone),
    Command("listen", listen, "all|addressed", Rank.MODERATOR, spoken="(?:all|addressed|mentions|default)?"),
    Command("answer", answer, "on|off", Rank.MODERATOR, spoken=ON_OR_OFF),
    Command("facts", facts, "on|off", Rank.MODERATOR, spoken=ON_OR_OFF, slow=True),
    Command("persona", persona, "[text]", Rank.MODERATOR, spoken=A_PERSONA),
    Command("language", language, "[code]", Rank.MODERATOR, spoken=A_LANGUAGE, meant=names_a_language),
    Command("model", model, "[name]", Rank.MODERATOR, spoken=ONE_WORD, meant=names_a_model),
    Command("playbooks", playbooks, "[names]", Rank.MODERATOR, spoken=A_FEW_WORDS, meant=names_playbooks),
    Command("bots", bots, "[names|all|none]", Rank.MODERATOR, spoken=SOME_BOTS),
    Command(
        "retention", retention, "[days|off]", Rank.OWNER, spoken=r"(?:\d+ ?\w*|off|default)?", meant=names_a_period
    ),
)
