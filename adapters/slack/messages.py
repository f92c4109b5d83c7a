"""A Slack message as a `Posted`, whether it came in an event or from history."""

import re
from datetime import UTC, datetime, timedelta

from adapters.slack.files import attachments
from adapters.slack.workspace import PLATFORM, Workspace
from bot.events import Original, Posted
from kg.exports.slack_text import Json, mentioned, message_mrkdwn, plain_text, spoken
from kg.types.identity import Account

TS = re.compile(r"\d+\.\d+")
_EPOCH = datetime.fromtimestamp(0, UTC)


def time_of(ts: str) -> datetime:
    """A float would lose the last digit."""
    seconds, _, fraction = ts.partition(".")
    return _EPOCH + timedelta(seconds=int(seconds), microseconds=int(fraction[:6].ljust(6, "0")))


def ts_of(time: datetime) -> str:
    time = max(time, _EPOCH)
    return f"{(time - _EPOCH) // timedelta(seconds=1)}.{time.microsecond:06}"


def is_kiths(workspace: Workspace, message: Json) -> bool:
    return message.get("user") == workspace.kith.user or message.get("bot_id") == workspace.kith.bot


async def read_message(workspace: Workspace, channel_id: str, message: Json, seconds: float) -> Posted | None:
    """None for Slack's notices and Kith's own messages. Waits `seconds` at most for names."""
    message = spoken(message) or {}
    if not (message.get("user") or message.get("bot_id")) or is_kiths(workspace, message):
        return None
    mrkdwn, forwarded_from = message_mrkdwn(message)
    await workspace.learn([message.get("user", ""), *mentioned(mrkdwn)], [channel_id, *mentioned(mrkdwn, "#")], seconds)

    kith = workspace.kith.user
    # A mention in a shared message was not the sender's doing.
    called = mentioned(mrkdwn if message.get("bot_id") else message.get("text") or "")
    thread = message.get("thread_ts") if message.get("thread_ts") != message["ts"] else None
    shares = [card for card in message.get("attachments") or () if card.get("is_share")]
    return Posted(
        place=workspace.place(channel_id),
        sender=_sender(workspace, message),
        id=message["ts"],
        time=time_of(message["ts"]),
        text=text_of(workspace, _without_address(mrkdwn, kith) if kith in called else mrkdwn),
        thread=thread,
        reply_to=thread,
        link=_permalink(workspace.kith.url, channel_id, message["ts"], thread),
        mentions_kith=kith in called,
        mentions=tuple(workspace.account(user) for user in called if user != kith),
        forwarded_from=forwarded_from,
        originals=tuple(map(_original, shares)),
        attachments=attachments(message.get("files") or ()),
        shared_attachments=attachments(file for card in shares for file in card.get("files") or () if file.get("id")),
    )


def text_of(workspace: Workspace, mrkdwn: str) -> str:
    names = {user: person.account.name for user in mentioned(mrkdwn) if (person := workspace.people.known(user))}
    for channel_id in mentioned(mrkdwn, "#"):
        # Slack shows a private channel's name only to its members.
        if (channel := workspace.channels.known(channel_id)) and channel.public:
            names[channel_id] = channel.name
    return plain_text(mrkdwn, names).strip()


def _original(card: Json) -> Original:
    ts = str(card.get("ts"))
    time = time_of(ts) if TS.fullmatch(ts) else None
    return Original(channel=card.get("channel_id"), id=ts if time else None, author=card.get("author_id"), time=time)


def _without_address(mrkdwn: str, kith: str) -> str:
    mention = rf"<@{kith}(?:\|[^<>]*)?>"
    rest = re.sub(rf"\A{mention}(?:,|:(?!\w))?\s*", "", mrkdwn.strip())
    closing = re.search(rf"{mention}([?!.]*)\Z", rest)
    return rest[: closing.start()].rstrip(", \n") + closing[1] if closing else rest


def _sender(workspace: Workspace, message: Json) -> Account:
    person = workspace.people.known(message.get("user", ""))
    if not message.get("bot_id") or (person and person.account.is_bot):
        return workspace.account(message["user"])
    # A webhook, or an app that posts under a person's id: the words are not that person's.
    name = message.get("username") or (message.get("bot_profile") or {}).get("name") or message["bot_id"]
    return Account(PLATFORM, message["bot_id"], name, is_bot=True)


def _permalink(workspace_url: str, channel_id: str, ts: str, thread: str | None) -> str:
    link = f"{workspace_url.rstrip('/')}/archives/{channel_id}/p{ts.replace('.', '')}"
    return f"{link}?thread_ts={thread}&cid={channel_id}" if thread else link
