"""Letting people and chats in, and keeping them out."""

import re
from dataclasses import replace

from bot.access.rules import Access, Rank, scope_of
from bot.actions.introduction import Introduction
from bot.commands.command import Command, CommandCall
from bot.events import Reply
from bot.locales.words import words
from bot.markdown import bullets
from kg.store.access.rules import Rule, RuleKind
from kg.types.messages import Person

ADDRESS = re.compile(r"(\w+):(\S+)")
HERE = ("here", "hier")
KINDS: dict[str, RuleKind] = {
    "group": "group",
    "channel": "group",
    "space": "space",
    "server": "space",
    "workspace": "space",
    "person": "person",
    "owner": "owner",
}
A_TARGET = rf"(?:(?:{'|'.join(KINDS)})\b.*|@.*|\w+:\S+|(?!{words('not_a_person')}$)\w+)?"
LISTED_KINDS: tuple[RuleKind, ...] = ("owner", "person", "group", "space", "exclude", "block")


async def names_someone(call: CommandCall) -> bool:
    name = call.arguments
    return bool(name[0] == "@" or call.event.mentions or ADDRESS.fullmatch(name) or await call.people_called(name))


async def names_a_target(call: CommandCall) -> bool:
    word, _, rest = call.arguments.partition(" ")
    if word.casefold() not in KINDS:
        return word.casefold() in HERE or await names_someone(call)
    named = replace(call, event=replace(call.event, arguments=rest))
    return not named.arguments or named.arguments.casefold() in HERE or await names_someone(named)


async def _rule_meant(call: CommandCall) -> Rule:
    place, (word, _, rest) = call.chat.place, call.arguments.partition(" ")
    kind, name = (KINDS[word.casefold()], rest.strip()) if word.casefold() in KINDS else (None, call.arguments)
    name = "" if name.casefold() in HERE else name
    if (found := ADDRESS.fullmatch(name)) and (spec := call.config.platforms.get(found[1])):
        group, space = found[2].startswith(spec.group_prefixes), found[2].startswith(spec.space_prefixes)
        return Rule(kind or ("group" if group else "space" if space else "person"), spec.name, found[2])
    if kind in ("person", "owner") or (kind is None and name):
        person = await call.person_meant(name)
        return Rule(kind or "person", person.account.platform, person.account.id)
    if kind == "space" and place.space and not name:
        return Rule("space", place.platform, place.space)
    if kind == "space" or place.direct or name:
        raise call.misuse()
    return Rule("group", place.platform, place.id)


async def allow(call: CommandCall, access: Access, introduction: Introduction) -> Reply:
    rule = await _rule_meant(call)
    exclusion = Rule("exclude", rule.platform, rule.outside_id)
    if exclusion in access.configured:
        raise call.refusal("set_in_config")
    async with call.store.transaction():
        await call.store.rules.remove(exclusion)
        await call.store.rules.add(rule)
        if rule.kind in ("group", "space") and (await access.rulebook()).allows_group(call.chat.place):
            await introduction.introduce(call.chat, call.here)
            await call.store.cursors.start({call.chat.id: call.event.time})
    return call.say(f"allowed_{rule.kind}", address=f"{rule.platform}:{rule.outside_id}")


async def deny(call: CommandCall, access: Access) -> Reply:
    """A group or person is also excluded, since a whole space may be allowed around them."""
    rule = await _rule_meant(call)
    if rule in access.configured:
        raise call.refusal("set_in_config")
    if rule.kind == "owner" and (await access.rulebook()).of_kind("owner") == [rule]:
        raise call.refusal("last_owner")
    async with call.store.transaction():
        await call.store.rules.remove(rule)
        if rule.kind in ("group", "person"):
            await call.store.rules.add(Rule("exclude", rule.platform, rule.outside_id))
        rulebook = await access.rulebook()
        closed = [
            chat for chat in await call.store.chats.groups(rule.platform) if not rulebook.allows_group(chat.place)
        ]
        await call.store.cursors.drop(chat.id for chat in closed)
        for chat in closed:
            await call.store.rules.remove(Rule("told", chat.place.platform, chat.place.id))
    return call.say("denied_owner" if rule.kind == "owner" else "denied", address=f"{rule.platform}:{rule.outside_id}")


async def access(call: CommandCall, access: Access) -> Reply:
    rulebook = await access.rulebook()
    rules = [rule for kind in LISTED_KINDS for rule in rulebook.of_kind(kind)]
    return call.say("access", items=bullets([await _described(call, rule) for rule in rules]))


async def _described(call: CommandCall, rule: Rule) -> str:
    store, key = call.store, (rule.platform, rule.outside_id)
    known = await store.people.find(*key) or await store.chats.find(*key)
    return f"{rule.kind} {':'.join(key)}" + (f" ({known.name})" if known else "")


async def _block_meant(call: CommandCall) -> tuple[Rule, Person]:
    if call.chat.place.direct:
        raise call.refusal("only_groups")
    person = await call.person_meant(call.arguments)
    return Rule("block", person.account.platform, person.account.id, scope_of(call.chat.place)), person


async def block(call: CommandCall, access: Access) -> Reply:
    rule, person = await _block_meant(call)
    # Whoever is blocked can give no command, not even `unblock`.
    if await access.rank(call.chat.place, person.account) >= call.rank:
        raise call.refusal("not_below_you")
    await call.store.rules.add(rule)
    return call.say("person_blocked", name=person.name)


async def unblock(call: CommandCall) -> Reply:
    rule, person = await _block_meant(call)
    await call.store.rules.remove(rule)
    return call.say("person_unblocked", name=person.name)


COMMANDS = (
    Command("block", block, "PERSON", Rank.MODERATOR, private=True, spoken=r"@.*|\S*", meant=names_someone),
    Command("unblock", unblock, "PERSON", Rank.MODERATOR, private=True, spoken=r"@.*|\S*", meant=names_someone),
    Command("allow", allow, "[space|PERSON|owner PERSON]", Rank.OWNER, spoken=A_TARGET, meant=names_a_target),
    Command("deny", deny, "[space|PERSON|owner PERSON]", Rank.OWNER, spoken=A_TARGET, meant=names_a_target),
    Command("access", access, rank=Rank.OWNER, private=True),
)
