"""How Kith is doing, what it costs, and reading a chat's earlier history."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.access.connections import Connections
from bot.access.rules import Access, Rank
from bot.commands.command import A_TIME, Command, CommandCall, names_a_time
from bot.events import Address, Reply
from bot.markdown import Markdown, bullets
from bot.platform import RefusedError
from bot.providers.metering import Meter
from bot.schedule.wording import moment_text, run_text, when_text
from kg.store.schedules.schedules import Schedule
from kg.store.turns.usage import Grouping, Spent

USAGE_LINES = 7
FAILURES_SHOWN = 3
DIGESTS_SHOWN = 10


async def backfill(call: CommandCall, access: Access, connections: Connections) -> Reply:
    if not call.arguments:
        raise call.misuse()
    if not (await access.rulebook()).allows_group(call.chat.place) and not call.chat.place.direct:
        raise call.refusal("closed_group", address=call.chat.address)
    since = call.since()
    if (platform := connections.serving(call.chat.place)) is None:
        raise call.refusal("backfill_refused")
    try:
        platform.history(call.chat.place, since)
    except RefusedError:
        raise call.refusal("backfill_refused") from None
    report_to = TypeAdapter(Address).dump_json(replace(call.here, reply_to=call.event.id)).decode()
    await call.store.cursors.rewind(call.chat.id, since, report_to)
    return call.say("backfill_started", day=since.astimezone(call.zone).date())


def _amount(call: CommandCall, spent: Spent) -> Markdown:
    notice = "amount" if not spent.unpriced_tokens else "amount_in_part" if spent.cost else "amount_unknown"
    return call.text(notice, tokens=f"{spent.input_tokens + spent.output_tokens:,}", cost=f"{spent.cost:.2f}")


async def usage(call: CommandCall, meter: Meter) -> Reply:
    """This chat's, by day and person. An owner also sees the whole installation's against its caps."""
    month = meter.today().replace(day=1)
    groupings: tuple[Grouping, ...] = ("day", "person")
    days, people = [await call.store.usage.by(grouping, month, chat=call.chat.id) for grouping in groupings]
    names = await call.store.people.by_id(int(person) for person in people)
    shown = [p for p in names if call.rank >= Rank.MODERATOR or p == call.person.id]
    shown.sort(key=lambda person: -people[person].input_tokens)
    lines = [(str(day), spent) for day, spent in list(days.items())[-USAGE_LINES:]]
    lines += [(names[person].name, people[person]) for person in shown[:USAGE_LINES]]
    items = bullets(call.text("usage_line", name=name, amount=_amount(call, spent)) for name, spent in lines)
    text = call.text("usage", total=_amount(call, sum(days.values(), Spent())), items=items)
    return Reply(f"{text}\n\n{await _spending(call, meter)}" if call.rank == Rank.OWNER else text)


async def _spending(call: CommandCall, meter: Meter) -> Markdown:
    spending = await meter.spending()
    return call.text(
        "spending",
        today=_amount(call, spending.today),
        month=_amount(call, spending.month),
        daily=f"{spending.of_daily_cap:.0%}",
        monthly=f"{spending.of_monthly_cap:.0%}",
    )


async def status(call: CommandCall, meter: Meter) -> Reply:
    readings = call.actions.status
    lines = [
        call.text(
            "status_elsewhere" if one.standby else "status_up" if one.connected else "status_down",
            name=one.name,
            cause=one.cause,
        )
        for one in readings.platforms()
    ]
    lines.append(call.text("status_models", models=", ".join(readings.models()) or "–"))
    lines += [
        call.text("status_tools", name=one["name"], state=call.text(f"tools_{one['state']}", cause=one["cause"]))
        for one in readings.tool_servers()
    ]
    for name, queue in (await readings.queues()).items():
        # This very command is in the inbox.
        waiting = max(queue.waiting - (name == "inbox"), 0)
        lines.append(call.text("status_queue", name=name, waiting=waiting, failed=queue.failed))
        lines += [
            call.text(
                "status_failure",
                name=job.platform,
                time=job.time.astimezone(call.zone),
                cause=job.cause,
            )
            for job in queue.failures[:FAILURES_SHOWN]
        ]
    lines += await _schedules(call)
    return Reply(f"{bullets(lines)}\n\n{await _spending(call, meter)}")


async def _schedules(call: CommandCall) -> list[Markdown]:
    """Never their words: an owner hears no more than a member."""
    schedules = call.store.schedules
    digests, reminders, last = (
        await schedules.coming("digest"),
        await schedules.coming("reminder"),
        await schedules.runs.last(),
    )
    lines = [call.text("status_schedules", digests=len(digests), reminders=len(reminders))]
    for digest in digests[:DIGESTS_SHOWN]:
        when, ran = (
            when_text(call.notices, call.worded_for, digest),
            run_text(call.notices, call.worded_for, last.get(digest.id), digest.zone),
        )
        lines.append(call.text("status_digest", number=digest.id, chat=await _where(call, digest), when=when, last=ran))
    for run in await schedules.runs.failures(FAILURES_SHOWN):
        if failed := await schedules.get(run.schedule_id):
            time, chat = moment_text(call.notices, call.worded_for, run.due, failed.zone), await _where(call, failed)
            lines.append(
                call.text(f"status_failed_{failed.kind}", number=failed.id, chat=chat, time=time, cause=run.cause)
            )
    return lines


async def _where(call: CommandCall, schedule: Schedule) -> str:
    chat = await call.store.chats.get(schedule.chat_id)
    return chat.name if chat and not chat.place.direct else call.text("a_direct_chat")


COMMANDS = (
    Command("usage", usage, private=True),
    Command("backfill", backfill, "90d", Rank.MODERATOR, spoken=A_TIME, meant=names_a_time),
    Command("status", status, rank=Rank.OWNER, private=True),
)
