"""What was said in a channel, oldest first."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from datetime import datetime, timedelta

from adapters.slack.api import CALL_SECONDS, PAGE_SIZE, Api, SlackRefusedError
from adapters.slack.budget import WAIT_SECONDS
from adapters.slack.messages import TS, read_message, time_of, ts_of
from adapters.slack.workspace import Workspace
from bot.events import Posted

# Slack lists replies only by their thread, so a new reply under a root older than this is found only in a `lively` one.
THREAD_LOOKBACK = timedelta(days=30)
LATEST_REPLIES = 20


async def history(
    api: Api, workspace: Workspace, channel_id: str, after: datetime, lively: Sequence[str]
) -> AsyncIterator[list[Posted]]:
    # After a gap every channel is read, and one where somebody is waiting for an answer must not find the limit spent.
    while not (channel_id in workspace.lively or api.budget.has_room("conversations.history")):  # noqa: ASYNC110
        await asyncio.sleep(WAIT_SECONDS)
    oldest = ts_of(max(after, time_of("0") + THREAD_LOOKBACK) - THREAD_LOOKBACK)
    unthreaded: dict[str, Posted] = {}
    roots = {root for root in lively if TS.fullmatch(root) and time_of(root) <= time_of(oldest)}
    # Slack pages from the newest backwards, so all must be read before the oldest can be given.
    async for message in api.listing("conversations.history", "messages", channel=channel_id, oldest=oldest):
        ts, root = message["ts"], message.get("thread_ts", message["ts"])
        if time_of(message.get("latest_reply", ts)) > after and (root != ts or message.get("reply_count")):
            roots.add(root)
        is_new = root == ts and time_of(ts) > after
        if is_new and (posted := await read_message(workspace, channel_id, message, CALL_SECONDS)):
            unthreaded[ts] = posted

    page: list[Posted] = []
    for ts in sorted(unthreaded.keys() | roots, key=time_of):
        if ts in unthreaded:
            page.append(unthreaded.pop(ts))
        if ts in roots:
            page += await _replies(api, workspace, channel_id, ts, after)
        if len(page) >= PAGE_SIZE:
            yield page
            page = []
    if page:
        yield page


async def read_thread(api: Api, workspace: Workspace, channel_id: str, root: str) -> list[Posted]:
    listing = api.listing("conversations.replies", "messages", channel=channel_id, ts=root)
    # Every page opens with the root.
    messages = list({message["ts"]: message async for message in listing}.values())
    wanted = [*messages[:1], *messages[1:][-LATEST_REPLIES:]]
    return [posted for each in wanted if (posted := await read_message(workspace, channel_id, each, CALL_SECONDS))]


async def _replies(api: Api, workspace: Workspace, channel_id: str, root: str, after: datetime) -> list[Posted]:
    replies = []
    listing = api.listing("conversations.replies", "messages", channel=channel_id, ts=root, oldest=ts_of(after))
    try:
        async for message in listing:
            if message["ts"] != root and (posted := await read_message(workspace, channel_id, message, CALL_SECONDS)):
                replies.append(posted)
    except SlackRefusedError as error:
        # It was deleted while the channel was being read.
        if error.code != "thread_not_found":
            raise
    return replies
