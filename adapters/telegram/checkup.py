"""What the bot's settings and its rights in each group cost Kith."""

from collections.abc import AsyncIterator, Sequence

from telegram import Bot

from adapters.telegram import ids
from adapters.telegram.errors import translated
from adapters.telegram.rights import ADMINS
from adapters.telegram.updates import is_present
from bot.platform import Checkup, RefusedError
from kg.types.identity import Place

# Each takes a call.
MOST_GROUPS = 50


async def check(bot: Bot, groups: Sequence[Place]) -> Checkup:
    with translated():
        kith, webhook = await bot.get_me(), await bot.get_webhook_info()
    warnings = []
    if not kith.can_join_groups:
        warnings.append("The bot cannot be added to groups. Send /setjoingroups to @BotFather and choose Enable.")
    if not kith.can_read_all_group_messages:
        warnings.append(
            "Privacy mode is on, so Kith hears only commands and replies in groups where it is not an admin. "
            "Send /setprivacy to @BotFather, choose Disable, then remove the bot from each group and add it again."
        )
    if webhook.url:
        warnings.append("Another program gets this bot's updates through a webhook, which `kith run` will remove.")
    warnings += [warning async for warning in _in_groups(bot, kith.id, groups[:MOST_GROUPS])]
    notes = (f"Only {MOST_GROUPS} of {len(groups)} groups were checked.",) if len(groups) > MOST_GROUPS else ()
    return Checkup(f"@{kith.username}", f"https://t.me/{kith.username}?startgroup=true", tuple(warnings), notes=notes)


async def _in_groups(bot: Bot, kith: int, groups: Sequence[Place]) -> AsyncIterator[str]:
    for group in groups:
        name = group.name or group.id
        try:
            with translated():
                member = await bot.get_chat_member(ids.chat_number(group.id), kith)
        except RefusedError:
            member = None
        if member is None or not is_present(member):
            yield f"Kith is not in {name}, so it hears nothing there: add it."
        elif not getattr(member, "can_send_messages", True):
            yield f"Kith is muted in {name}, so it cannot answer there: lift the restriction."
        elif member.status not in ADMINS:
            yield (
                f"Kith is no admin of {name}, so it gets no 👍 or 👎 there, and may be unable to confirm who is in it, "
                "which keeps the group out of people's direct chats: make it an admin, with no rights."
            )
