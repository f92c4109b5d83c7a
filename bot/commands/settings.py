"""How Kith behaves in one chat. Without arguments, each of these shows the present value."""

from bot.access import Rank
from bot.commands.command import ONE_WORD, Call, Command
from bot.events import Reply
from bot.markdown import Markdown
from bot.settings import zone_name

PERSONA_LENGTH = 2_000
RESET = ("default", "none", "standard")
ON_OR_OFF = "(?:on|off|an|aus)?"


async def _set(call: Call, key: str, value: object) -> Reply:
    chat = await call.kith.store.chats.change_settings(call.chat, **{key: value})
    return Reply(
        call.kith.say(chat, "setting", name=call.command.name, value=_shown(getattr(call.kith.config.of(chat), key)))
    )


def _current(call: Call, value: object) -> Reply:
    return call.say("setting", name=call.command.name, value=_shown(value))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return (", ".join(value) if isinstance(value, tuple) else str(value or "")) or "–"


async def _choose(call: Call, key: str, choices: list[str], *, several: bool = False) -> Reply:
    listed = call.text("choices", choices=", ".join(choices) or "–")
    if not call.arguments:
        return Reply(Markdown(f"{_current(call, getattr(call.settings, key)).text}\n{listed}"))
    if call.arguments.casefold() in RESET:
        return await _set(call, key, None)
    known = {choice.casefold(): choice for choice in choices}
    wanted = call.arguments.casefold().replace(",", " ").split() if several else [call.arguments.casefold()]
    if not all(name in known for name in wanted):
        return Reply(listed)
    return await _set(call, key, [known[name] for name in wanted] if several else known[wanted[0]])


async def listen(call: Call) -> Reply:
    return await _choose(call, "listen", ["all", "addressed"])


async def language(call: Call) -> Reply:
    return await _choose(call, "language", call.kith.notices.languages)


async def model(call: Call) -> Reply:
    return await _choose(call, "model", list(call.kith.models.names))


async def playbooks(call: Call) -> Reply:
    return await _choose(call, "playbooks", [playbook.name for playbook in call.kith.playbooks.all()], several=True)


async def answer(call: Call) -> Reply:
    return await _set(call, "answer", call.switch()) if call.arguments else _current(call, call.settings.answer)


async def facts(call: Call) -> Reply:
    if not call.arguments:
        return _current(call, call.kith.config.policy_of(call.chat).personal_facts)
    reply = await _set(call, "personal_facts", call.switch())
    await call.kith.memory.rebuild(await call.kith.store.chats.get(call.chat.id) or call.chat)
    return reply


async def persona(call: Call) -> Reply:
    if not call.arguments:
        return _current(call, call.settings.persona)
    if len(call.arguments) > PERSONA_LENGTH:
        raise call.refusal("too_long", limit=PERSONA_LENGTH)
    return await _set(call, "persona", None if call.arguments.casefold() in RESET else call.arguments)


async def bots(call: Call) -> Reply:
    if not call.arguments:
        return _current(call, call.settings.bots)
    names = [bot.id for bot in call.event.mentions] or [name.strip().lstrip("@") for name in call.arguments.split(",")]
    return await _set(call, "bots", [] if call.arguments.casefold() in RESET else [name for name in names if name])


async def retention(call: Call) -> Reply:
    days = call.arguments.casefold().removesuffix("d")
    if not days:
        return _current(call, call.settings.retention_days)
    if days not in (*RESET, "off") and not (days.isdecimal() and len(days) < 5 and int(days)):
        raise call.misuse()
    return await _set(call, "retention_days", int(days) if days.isdecimal() else None)


async def timezone(call: Call) -> Reply:
    """`timezone ZONE` is the caller's own, and `timezone chat ZONE` the group's."""
    *whose, name = call.arguments.split() or [""]
    if not name:
        return call.say("timezones", own=call.person.zone or "–", chat=call.settings.timezone)
    if whose not in ([], ["chat"]):
        raise call.misuse()
    try:
        zone = None if name.casefold() in RESET else zone_name(name)
    except ValueError as error:
        raise call.refusal("no_such_zone", cause=error) from None
    if whose:
        call.need(Rank.MODERATOR)
    else:
        await call.kith.store.people.set_zone(call.person, zone)
    if whose or call.chat.place.direct:
        return await _set(call, "timezone", zone)
    return call.say("own_timezone", zone=zone or "–")


COMMANDS = (
    Command("timezone", timezone, "[chat] [zone]", spoken=r"(?:chat )?[^\s?]*"),
    Command("listen", listen, "all|addressed", Rank.MODERATOR, spoken="(?:all|addressed)?"),
    Command("answer", answer, "on|off", Rank.MODERATOR, spoken="on|off|an|aus"),
    Command("facts", facts, "on|off", Rank.MODERATOR, spoken=ON_OR_OFF, slow=True),
    Command("persona", persona, "[text]", Rank.MODERATOR, spoken=r".*(?<!\?)"),
    Command("language", language, "[code]", Rank.MODERATOR, spoken=ONE_WORD),
    Command("model", model, "[name]", Rank.MODERATOR, spoken=ONE_WORD),
    Command("playbooks", playbooks, "[names]", Rank.MODERATOR, spoken=r"[\w, -]*"),
    Command("bots", bots, "[names|all|none]", Rank.MODERATOR, spoken=r"[^?]{0,100}"),
    Command("retention", retention, "[days|off]", Rank.OWNER, spoken=r"(?:\d+d?|off)?"),
)
