"""Switching on and off that the files shared in a chat are remembered."""

from bot.access.rules import Rank
from bot.commands.command import Command, CommandCall
from bot.config.schema import SHARED_FILES
from bot.events import Reply
from bot.locales.words import means, words
from bot.markdown import Markdown
from bot.outbound.outbox import Outbox, Outgoing
from bot.providers import Models


async def files(call: CommandCall, models: Models, outbox: Outbox) -> Reply:
    store, was_on = call.store, bool(call.chat.settings.get(SHARED_FILES))
    wanted = means("on", call.arguments) if call.arguments else was_on
    if call.arguments:
        call.need(Rank.MODERATOR)
        if not (wanted or means("off", call.arguments)):
            raise call.misuse()
    notices = ["files_on", *["seen_by_files"] * models.available] if wanted else ["files_off"]
    told = Markdown(" ".join(map(call.text, notices)))
    if wanted != was_on:
        # Platforms tell times in whole seconds.
        since = call.event.time.replace(microsecond=0).isoformat() if wanted else None
        async with store.transaction():
            await store.chats.change_settings(call.chat, **{SHARED_FILES: since})
            if call.chat.place.live and not call.chat.place.direct:
                await outbox.post(f"files {call.chat.id} {call.event.id}", Outgoing(call.here, Reply(told)))
    counts = await store.files.counts(await call.audience(), call.chat.id)
    tally = call.text(
        "files_counts", count=counts.get("read", 0), waiting=counts.get("waiting", 0), failed=counts.get("failed", 0)
    )
    if wanted != was_on and call.chat.place.live and not call.chat.place.direct:
        return Reply(tally)
    return Reply(f"{told}\n\n{tally}" if wanted or counts else told)


COMMANDS = (Command("files", files, "[on | off]", private=True, spoken=f"(?:{words('on')}|{words('off')})?"),)
