"""The part of Slack's Web API that Kith uses, with Slack's refusals."""

import asyncio
import json
import math
from dataclasses import dataclass, field
from decimal import Decimal

from aiohttp import web

from tests.standins.slack_markup import display, display_markdown, reaction_character
from tests.standins.world import Shown

MAX_POST = 40_000
MAX_UPDATE_BYTES = 4_000
MAX_MARKDOWN = 12_000
MAX_SECTION = 3_000
MAX_PAGE = 999

# Calls a minute, for each method in the whole workspace. Slack promises no more than these.
_TIERS = {
    20: "users.list users.conversations conversations.list reactions.remove chat.startStream chat.stopStream",
    50: "conversations.info conversations.history conversations.replies conversations.open chat.update chat.delete "
    "reactions.add",
    100: "users.info conversations.members chat.postEphemeral chat.appendStream files.info files.getUploadURLExternal "
    "files.completeUploadExternal",
    300: "chat.postMessage",
    600: "assistant.threads.setStatus",
}
_PER_MINUTE = {method: most for most, methods in _TIERS.items() for method in methods.split()}
_POSTS_PER_CHANNEL = 60
_WRITING = ("chat.", "reactions.", "assistant.")

_FAMILIES = {"public_channel": "channels", "private_channel": "groups", "mpim": "mpim", "im": "im"}
_SCOPES = {
    "chat": "chat:write",
    "assistant": "chat:write",
    "reactions": "reactions:write",
    "users.info": "users:read",
    "users.list": "users:read",
    "conversations.open": "im:write",
    "files.info": "files:read",
    "files.getUploadURLExternal": "files:write",
    "files.completeUploadExternal": "files:write",
}
_SENDS = ("chat.postMessage", "chat.postEphemeral", "chat.update", "chat.stopStream", "files.completeUploadExternal")
_STATUS_ERRORS = {400: "invalid_arguments", 401: "invalid_auth", 403: "restricted_action", 404: "channel_not_found"}


class Refusal(Exception):
    def __init__(self, error, **more):
        self.body = {"ok": False, "error": error, **more}


@dataclass
class Conversation:
    id: str
    name: str
    kind: str
    members: list[str]
    shared: bool = False
    archived: bool = False
    messages: dict[str, dict] = field(default_factory=dict)

    @property
    def family(self):
        """How the names of its scopes and events begin."""
        return _FAMILIES[self.kind]

    def replies(self, root):
        replies = [m for m in self.messages.values() if m.get("thread_ts") == root != m["ts"]]
        return sorted(replies, key=lambda message: Decimal(message["ts"]))


def _is_set(arguments, name, default=False):
    return str(arguments.get(name, default)).lower() in ("1", "true")


def _content(arguments):
    return {"text": arguments.get("text", ""), "blocks": json.loads(arguments.get("blocks", "[]"))}


def _buttons(blocks):
    buttons = [button for block in blocks if block["type"] == "actions" for button in block["elements"]]
    if len({button["action_id"] for button in buttons}) < len(buttons):
        raise Refusal("invalid_blocks")
    return {button["text"]["text"]: button["value"] for button in buttons}


class WebApi:
    def __init__(self, world):
        self.world = world
        self.calls = []
        self.faults = []
        """Each is the methods that it hits, a status or None, a Retry-After and a delay."""
        self.page_size = MAX_PAGE
        self.latency = 0
        self.withheld = set()
        """Methods that this workspace does not offer."""
        self.statuses = {}
        self.streams = {}
        """The Markdown so far of each stream that is open."""
        self.files = {}

    async def handle(self, request, token):
        method = request.match_info["method"]
        body = await request.json() if request.content_type == "application/json" else await request.post()
        arguments = {**request.query, **body}
        self.calls.append((method, arguments))
        fault = next((fault for fault in self.faults if method in (fault[0] or _SENDS)), None)
        if fault:
            self.faults.remove(fault)
        _, status, retry_after, delay = fault or (None, None, None, 0)
        if self.latency:
            await asyncio.sleep(self.latency)
        if wait := self._too_soon(method, arguments):
            status, retry_after = 429, math.ceil(wait)
        if status == 429:
            headers = {"Retry-After": str(1 if retry_after is None else retry_after)}
            return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers=headers)
        if status and status >= 500:
            return web.Response(status=status, text="<html>Server Error</html>", content_type="text/html")
        try:
            if status:
                raise Refusal(_STATUS_ERRORS[status])
            answer = {"ok": True, **await self._call(method, arguments, token)}
        except Refusal as refusal:
            answer = refusal.body
        if delay is None:
            request.transport.abort()
        await asyncio.sleep(delay or 0)
        return web.json_response(answer, headers={"x-oauth-scopes": ",".join(sorted(self.world.scopes))})

    def _too_soon(self, method, arguments):
        limits, now = self.world.limits, self.world.clock().timestamp()
        if method not in _PER_MINUTE or (method.startswith(_WRITING) and not limits.on_writing):
            return 0
        if method == "chat.postMessage" and (
            wait := limits.wait(arguments.get("channel"), _POSTS_PER_CHANNEL, 60, now)
        ):
            return wait
        return limits.wait(method, _PER_MINUTE[method], 60, now)

    async def _call(self, method, arguments, token):
        world = self.world
        if world.revoked:
            raise Refusal("token_revoked")
        if token != (world.app_token if method == "apps.connections.open" else world.bot_token):
            raise Refusal("not_allowed_token_type")
        if method in self.withheld or not (handler := getattr(self, method.replace(".", "_"), None)):
            raise Refusal("unknown_method")
        if scope := _SCOPES.get(method) or _SCOPES.get(method.partition(".")[0]):
            self._need(scope)
        return await handler(arguments)

    def _need(self, scope):
        if scope not in self.world.scopes:
            raise Refusal("missing_scope", needed=scope, provided=",".join(sorted(self.world.scopes)))

    def _conversation(self, channel_id, right=None, *, inside=True):
        conversation = self.world.conversations.get(channel_id)
        member = conversation and self.world.kith in conversation.members
        if not conversation or not (member or conversation.kind == "public_channel"):
            raise Refusal("channel_not_found")
        if right:
            self._need(f"{conversation.family}:{right}")
        elif conversation.archived:
            raise Refusal("is_archived")
        if inside and not member:
            raise Refusal("not_in_channel")
        return conversation

    def _page(self, key, items, arguments):
        if int(arguments.get("limit", 100)) > MAX_PAGE:
            raise Refusal("invalid_limit")
        start = int(arguments.get("cursor") or 0)
        end = start + min(int(arguments.get("limit", 100)), self.page_size)
        more = end < len(items)
        return {key: items[start:end], "has_more": more, "response_metadata": {"next_cursor": str(end) if more else ""}}

    def _described(self, conversation):
        if conversation.kind == "im":
            return {"id": conversation.id, "is_im": True, "user": conversation.members[0]}
        return {
            "id": conversation.id,
            "name": conversation.name,
            "is_im": False,
            "is_mpim": conversation.kind == "mpim",
            "is_private": conversation.kind != "public_channel",
            "is_archived": conversation.archived,
            "is_shared": conversation.shared,
            "is_ext_shared": conversation.shared,
        }

    async def auth_test(self, arguments):
        world = self.world
        team = {"url": f"https://{world.team_name.lower()}.slack.com/", "team": world.team_name, "team_id": world.team}
        return {**team, "user": "kith", "user_id": world.kith, "bot_id": world.bot_id}

    async def apps_connections_open(self, arguments):
        world = self.world
        return {"url": f"ws{world.url.removeprefix('http')}/link/{world.team}?ticket={world.socket.ticket()}"}

    async def users_info(self, arguments):
        if arguments.get("user") not in self.world.users:
            raise Refusal("user_not_found")
        return {"user": self.world.users[arguments["user"]]}

    async def users_list(self, arguments):
        own = [user for user in self.world.users.values() if user["team_id"] == self.world.team]
        return self._page("members", own, arguments)

    def _visible(self, arguments):
        """Those of the kinds asked for that are public or have Kith in them."""
        kinds, kith = arguments.get("types", "public_channel").split(","), self.world.kith
        for kind in kinds:
            self._need(f"{_FAMILIES[kind]}:read")
        of_kind = (each for each in self.world.conversations.values() if each.kind in kinds)
        return [each for each in of_kind if each.kind == "public_channel" or kith in each.members]

    async def users_conversations(self, arguments):
        user = arguments.get("user", self.world.kith)
        if self.world.users.get(user, {}).get("team_id") != self.world.team:
            raise Refusal("user_not_found")
        joined = [self._described(each) for each in self._visible(arguments) if user in each.members]
        return self._page("channels", joined, arguments)

    async def conversations_list(self, arguments):
        kith = self.world.kith
        listed = [self._described(each) | {"is_member": kith in each.members} for each in self._visible(arguments)]
        return self._page("channels", listed, arguments)

    async def conversations_info(self, arguments):
        conversation = self._conversation(arguments.get("channel"), "read", inside=False)
        member = {} if conversation.kind == "im" else {"is_member": self.world.kith in conversation.members}
        return {"channel": self._described(conversation) | member}

    async def conversations_members(self, arguments):
        conversation = self._conversation(arguments.get("channel"), "read", inside=False)
        return self._page("members", conversation.members, arguments)

    async def conversations_open(self, arguments):
        user = (await self.users_info({"user": arguments.get("users")}))["user"]
        if user["is_bot"] or user["deleted"]:
            raise Refusal("cannot_dm_bot" if user["is_bot"] else "user_disabled")
        if user["id"] in self.world.unreachable:
            raise Refusal("restricted_action")
        return {"channel": {"id": self.world.direct_conversation(user["id"]).id}}

    async def conversations_history(self, arguments):
        conversation = self._conversation(arguments.get("channel"), "history")
        listed = [
            message
            for ts, message in conversation.messages.items()
            if Decimal(ts) > Decimal(arguments.get("oldest", 0))
            and (message.get("thread_ts", ts) == ts or message.get("subtype") == "thread_broadcast")
        ]
        return self._page("messages", sorted(listed, key=lambda m: Decimal(m["ts"]), reverse=True), arguments)

    async def conversations_replies(self, arguments):
        conversation = self._conversation(arguments.get("channel"), "history")
        if not (root := conversation.messages.get(arguments.get("ts"))):
            raise Refusal("thread_not_found")
        replies = [
            m for m in conversation.replies(root["ts"]) if Decimal(m["ts"]) > Decimal(arguments.get("oldest", 0))
        ]
        page = self._page("messages", replies, arguments)
        return page | {"messages": [root, *page["messages"]]}

    def _displayed(self, arguments, *, parse="none"):
        """With blocks, `text` is only what a notification shows."""
        blocks = json.loads(arguments.get("blocks", "[]"))
        if "markdown_text" in arguments and (blocks or "text" in arguments):
            raise Refusal("markdown_text_conflict")
        if not (blocks or arguments.get("text", "").strip()):
            raise Refusal("no_text")
        names = {user["id"]: user["real_name"] for user in self.world.users.values() if user["id"] in str(arguments)}
        link_names = _is_set(arguments, "link_names") or arguments.get("parse", parse) != "none"
        looks = display(arguments.get("text", "")[:MAX_POST], names, link_names=link_names) | {"tables": 0}
        notified = looks["pinged"]
        for block in blocks:
            if block["type"] == "markdown" and 0 < len(block["text"]) <= MAX_MARKDOWN:
                looks = display_markdown(block["text"])
            elif block["type"] == "section" and 0 < len(block["text"]["text"]) <= MAX_SECTION:
                looks |= display(block["text"]["text"], names, link_names=not block["text"].get("verbatim"))
            elif block["type"] != "actions":
                raise Refusal("invalid_blocks")
        return looks | {"buttons": _buttons(blocks), "pinged": list(dict.fromkeys(notified + looks["pinged"]))}

    async def _post(self, conversation, thread, message):
        """A thread that does not exist is ignored, and the message falls to the channel."""
        thread = conversation.messages.get(thread, {}).get(
            "thread_ts", thread if thread in conversation.messages else None
        )
        own = {"user": self.world.kith, "bot_id": self.world.bot_id, **message}
        return await self.world.post(conversation, own, thread=thread), thread

    async def chat_postMessage(self, arguments):
        conversation, looks = self._conversation(arguments.get("channel")), self._displayed(arguments)
        ts, thread = await self._post(conversation, arguments.get("thread_ts"), _content(arguments))
        unfurls = _is_set(arguments, "unfurl_links") or _is_set(arguments, "unfurl_media", default=True)
        self.world.shown.append(Shown(ts, conversation.id, thread, previews=unfurls and bool(looks["links"]), **looks))
        return {"channel": conversation.id, "ts": ts}

    async def chat_postEphemeral(self, arguments):
        conversation, looks = self._conversation(arguments.get("channel")), self._displayed(arguments)
        if arguments.get("user") not in conversation.members:
            raise Refusal("user_not_in_channel")
        ts, thread = self.world.next_ts(), arguments.get("thread_ts")
        # In a thread without replies, Slack accepts the message and shows it nowhere.
        if not thread or conversation.replies(thread):
            looks["pinged"] = []
            self.world.shown.append(Shown(ts, conversation.id, thread, only_for=arguments["user"], **looks))
        return {"message_ts": ts}

    def _own(self, arguments, error):
        conversation = self._conversation(arguments.get("channel"))
        if not (message := conversation.messages.get(arguments.get("ts"))):
            raise Refusal("message_not_found")
        if message.get("user") != self.world.kith:
            raise Refusal(error)
        return conversation, next(shown for shown in self.world.shown if shown.id == message["ts"])

    async def chat_update(self, arguments):
        conversation, shown = self._own(arguments, "cant_update_message")
        if shown.streaming:
            raise Refusal("streaming_state_conflict")
        looks = self._displayed(arguments, parse="client")
        if len(arguments["text"].encode()) > MAX_UPDATE_BYTES:
            raise Refusal("msg_too_long")
        vars(shown).update(looks, edits=shown.edits + 1)
        await self.world.change(conversation, shown.id, **_content(arguments))
        return {"channel": conversation.id, "ts": shown.id}

    async def chat_startStream(self, arguments):
        conversation = self._conversation(arguments.get("channel"))
        if arguments.get("thread_ts") not in conversation.messages:
            raise Refusal("invalid_thread_ts")
        recipient = self.world.users.get(arguments.get("recipient_user_id"), {})
        if conversation.kind != "im" and recipient.get("team_id", "") != arguments.get("recipient_team_id"):
            raise Refusal("missing_recipient_team_id")
        ts, thread = await self._post(conversation, arguments["thread_ts"], {"text": ""})
        self.world.shown.append(Shown(ts, conversation.id, thread, "", "", streaming=True))
        self.streams[ts] = ""
        return await self.chat_appendStream(arguments | {"ts": ts})

    async def chat_appendStream(self, arguments):
        if not arguments.get("markdown_text"):
            raise Refusal("invalid_arguments")
        conversation, shown = self._append(arguments)
        return {"channel": conversation.id, "ts": shown.id}

    async def chat_stopStream(self, arguments):
        conversation, shown = self._append(arguments)
        blocks, markdown = json.loads(arguments.get("blocks", "[]")), self.end_stream(shown)
        shown.buttons = _buttons(blocks)
        await self.world.change(
            conversation, shown.id, text=markdown, blocks=[{"type": "markdown", "text": markdown}, *blocks]
        )
        return {"channel": conversation.id, "ts": shown.id}

    def _append(self, arguments):
        conversation, shown = self._own(arguments, "message_not_owned_by_app")
        if not shown.streaming:
            raise Refusal("message_not_in_streaming_state")
        if len(more := arguments.get("markdown_text", "")) > MAX_MARKDOWN:
            raise Refusal("msg_too_long")
        self.streams[shown.id] += more
        vars(shown).update(display_markdown(self.streams[shown.id]))
        return conversation, shown

    def end_stream(self, shown):
        """Slack does this by itself after about five minutes."""
        shown.streaming = False
        return self.streams.pop(shown.id)

    async def assistant_threads_setStatus(self, arguments):
        conversation = self._conversation(arguments.get("channel_id"))
        if arguments.get("thread_ts") not in conversation.messages:
            raise Refusal("invalid_thread_ts")
        self.statuses[conversation.id, arguments["thread_ts"]] = arguments["status"]
        if arguments["status"]:
            self.world.working.append(conversation.id)
        return {}

    async def respond(self, request):
        """The address that comes with a press, and the only way to a message that one person sees."""
        shown = next(each for each in self.world.shown if each.id == request.match_info["ts"])
        shown.deleted |= bool((await request.json()).get("delete_original"))
        return web.Response(text="ok")

    async def chat_delete(self, arguments):
        conversation, shown = self._own(arguments, "cant_delete_message")
        await self.world.delete(conversation, shown.id)
        return {"channel": conversation.id, "ts": shown.id}

    def _reaction(self, arguments):
        conversation = self._conversation(arguments.get("channel"))
        if arguments.get("timestamp") not in conversation.messages:
            raise Refusal("message_not_found")
        if not (character := reaction_character(arguments.get("name"))):
            raise Refusal("invalid_name")
        return conversation, (arguments["timestamp"], character)

    async def reactions_add(self, arguments):
        conversation, reaction = self._reaction(arguments)
        if reaction in self.world.reactions:
            raise Refusal("already_reacted")
        self.world.reactions.append(reaction)
        if reaction[1] == "👀":
            self.world.working.append(conversation.id)
        await self.world.react(conversation, self.world.kith_user, *reaction)
        return {}

    async def reactions_remove(self, arguments):
        conversation, reaction = self._reaction(arguments)
        if reaction not in self.world.reactions:
            raise Refusal("no_reaction")
        self.world.reactions.remove(reaction)
        await self.world.react(conversation, self.world.kith_user, *reaction, added=False)
        return {}

    def keep_file(self, name, media_type, content):
        world, file_id = self.world, self.world.next_id("F")
        file = {
            "id": file_id,
            "name": name,
            "title": name,
            "mimetype": media_type,
            "size": len(content),
            "mode": "hosted",
        }
        file["url_private"] = f"{world.url}/files-pri/{world.team}/{file_id}"
        if media_type.startswith("audio/"):
            file["subtype"] = "slack_audio"
        self.files[file_id] = file, content
        return file

    async def files_info(self, arguments):
        if arguments.get("file") not in self.files:
            raise Refusal("file_not_found")
        return {"file": self.files[arguments["file"]][0]}

    async def files_getUploadURLExternal(self, arguments):
        if not arguments.get("filename") or not int(arguments.get("length", 0)):
            raise Refusal("invalid_arguments")
        file = self.keep_file(arguments["filename"], "text/plain", b"")
        file["size"] = int(arguments["length"])
        return {"file_id": file["id"], "upload_url": f"{self.world.url}/upload/{self.world.team}/{file['id']}"}

    async def files_completeUploadExternal(self, arguments):
        conversation = self._conversation(arguments.get("channel_id"))
        kept = [self.files[file["id"]] for file in json.loads(arguments["files"])]
        if any(file["size"] != len(content) for file, content in kept):
            raise Refusal("file_not_found")
        message = {"text": "", "subtype": "file_share", "files": [file for file, _ in kept]}
        ts, thread = await self._post(conversation, arguments.get("thread_ts"), message)
        self.world.shown.append(Shown(ts, conversation.id, thread, "", "", files={f["name"]: c for f, c in kept}))
        return {"files": message["files"]}

    async def upload(self, request):
        file_id = request.match_info["file"]
        self.files[file_id] = self.files[file_id][0], await request.read()
        return web.Response(text="OK")

    async def download(self, request):
        world = self.world
        if request.headers.get("Authorization") != f"Bearer {world.bot_token}" or "files:read" not in world.scopes:
            return web.Response(text="<html>Sign in to Slack</html>", content_type="text/html")
        if request.match_info["file"] not in self.files:
            raise web.HTTPNotFound
        file, content = self.files[request.match_info["file"]]
        if "moved_to" in file:
            raise web.HTTPFound(file["moved_to"])
        return web.Response(body=content, content_type=file["mimetype"])
