"""Named lists: "add oat milk to the shopping list", and taking it off again."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.actions.commitments import Commitments
from bot.commands.command import Command, CommandCall
from bot.commands.entries import lines_for, own_business, utterance_of
from bot.commands.record.todo import todo
from bot.events import Reply
from bot.locales.words import means, without_closing, words
from bot.markdown import Markdown, bullets
from bot.record.lookup import list_called, list_name
from kg.language import Languages
from kg.memory.memory import Memory
from kg.record.record import Listed, Record, entry_label
from kg.record.terms import stems_of
from kg.text import normalised, one_line

LONGEST_REQUEST = 1_000
SHOWN_ITEMS = 60
POLITE = rf"(?:{words('please')},? |{words('can_you')})?"
ADDING, REMOVING = (re.compile(POLITE + words(name), re.IGNORECASE) for name in ("list_add", "list_remove"))
A_LIST = re.compile(rf"(?:\S+ ){{0,2}}\S*{words('list_noun')}", re.IGNORECASE)
BETWEEN_ITEMS = re.compile(rf"\s*(?:[、，；]|[,;](?!\d)(?: {words('and')}\b)?| {words('and')} )\s*", re.IGNORECASE)


def is_about_a_list(text: str, languages: Languages) -> bool:
    """In plain words it must be called a list, since "add a test to the parser" is a request of another kind."""
    request = _request(ADDING, text) or _request(REMOVING, text)
    return request is not None and A_LIST.fullmatch(request[1]) is not None


async def named_list(call: CommandCall, commitments: Commitments, memory: Memory, record: Record) -> Reply:
    lists = await call.actions.record.lookup.lists(await own_business(call))
    # Every reply below may name a list or an item.
    call.shows(*(source for items in lists.values() for item in items for source in item.entry.copied_from))
    adding, removing = _request(ADDING, call.arguments), _request(REMOVING, call.arguments)
    items, written = adding or removing or ("", call.arguments)
    name = list_called(list(lists), written)
    if name is None and means("task_list", list_name(written)):  # "my todo list" is what `todo` shows
        arguments = f"{'add' if adding else 'drop'} {items}" if items else ""
        return await todo(replace(call, event=replace(call.event, arguments=arguments)), commitments, memory, record)
    if adding:
        return await _add(call, name or list_name(written), BETWEEN_ITEMS.split(items), lists.get(name or "", []))
    if name is None:
        if not A_LIST.fullmatch(written):
            call.unless_talk()
        known = bullets(call.text("list_size", name=each or "…", count=len(lists[each])) for each in lists)
        return call.say("lists", items=known) if lists else call.say("no_lists")
    if removing:
        return await _remove(call, name, items, lists[name])
    lines = [lines_for(call).entry(item.standing) for item in lists[name]]
    more = call.text("more_to_do", count=len(lines) - SHOWN_ITEMS) if len(lines) > SHOWN_ITEMS else Markdown()
    return call.say("list", name=name, items=bullets(lines[:SHOWN_ITEMS]), more=more)


def _request(pattern: re.Pattern[str], text: str) -> tuple[str, str] | None:
    """The items and the list, as written."""
    if len(text) > LONGEST_REQUEST or not (found := pattern.fullmatch(without_closing(one_line(text)))):
        return None
    items, name = filter(None, found.groups())
    return items, name


async def _add(call: CommandCall, name: str, items: Sequence[str], present: Sequence[Listed]) -> Reply:
    known = {normalised(item.entry.text) for item in present}
    if not (new := [item for item in items if item and normalised(item) not in known]):
        return call.say("list_has_that", name=name)
    added = await call.actions.record.add_items(await call.actor(), name, new, utterance_of(call))
    call.shows(added[0].entry.source)
    return call.say("list_added", name=name, items=", ".join(item.entry.text for item in added))


async def _remove(call: CommandCall, name: str, written: str, present: Sequence[Listed]) -> Reply:
    """All of them, or none."""
    wanted = [written] if len(_called(written, present)) == 1 else BETWEEN_ITEMS.split(written)
    found = [_called(item, present) for item in wanted]
    if unclear := [item for item, fitting in zip(wanted, found, strict=True) if len(fitting) != 1]:
        raise call.refusal("list_which", item=unclear[0], name=name)
    actor = await call.actor()
    for [item] in found:
        await call.actions.record.close(actor, item.entry.id)
    return call.say("list_removed", name=name, items=", ".join(item.entry.text for [item] in found))


def _called(written: str, items: Sequence[Listed]) -> list[Listed]:
    wanted = stems_of(re.sub(rf"^{words('the')} ", "", written, flags=re.IGNORECASE))
    exact = [i for i in items if written.lower() == entry_label(i.entry.id) or stems_of(i.entry.text) == wanted]
    return exact[:1] or [item for item in items if wanted and wanted <= stems_of(item.entry.text)]


COMMANDS = (
    Command(
        "list",
        named_list,
        "[NAME | add ITEMS to NAME | remove ITEMS from NAME]",
        spoken=rf"(?!(?:{words('not_a_person')}|{words('not_a_list')})$)[^\s?]*|{words('list_add')}|{words('list_remove')}",
        may_be_talk=True,
        recognise=is_about_a_list,
    ),
)
