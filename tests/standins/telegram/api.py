"""The Bot API over HTTP. It refuses what Telegram refuses, in Telegram's words."""

import asyncio
import json
import math
import re
import time
from collections import deque
from http import HTTPStatus

from aiohttp import web
from telegram.constants import ReactionEmoji

from tests.standins.limits import Limits
from tests.standins.telegram.markup import MarkupError, covered, parse_html, units, with_found_entities
from tests.standins.telegram.state import BOT, TOKEN, Updates, member
from tests.standins.world import Shown

MAX_TEXT = 4096
MAX_MARKUP_BYTES = 32_768
MAX_DOWNLOAD = 20 * 2**20
MAX_UPLOAD = 50 * 2**20
SENDS = ("sendMessage", "sendDocument", "editMessageText")
GIFT_TYPES = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels")


class Refusal(Exception):
    def __init__(self, status, reason="", **parameters):
        description = HTTPStatus(status).phrase + (f": {reason}" if reason else "")
        self.body = {"ok": False, "error_code": status, "description": description}
        if parameters:
            self.body["parameters"] = parameters


def _buttons(form):
    rows = json.loads(form.get("reply_markup", "{}")).get("inline_keyboard", [])
    buttons = {button["text"]: button["callback_data"] for row in rows for button in row}
    if not all(1 <= len(data.encode()) <= 64 for data in buttons.values()):
        raise Refusal(400, "BUTTON_DATA_INVALID")
    return buttons


class BotApi:
    def __init__(self):
        self.users = {BOT["id"]: BOT}
        self.chats = {}
        self.files = {}
        self.updates = Updates()
        self.shown, self.reactions, self.working, self.acknowledged = [], [], [], set()
        self.limits, self.latency, self.calls = Limits(), 0, []
        self.withheld = set()
        """Methods that an older Bot API server does not know."""
        self.presses = {}
        """What each press of a button was answered with, once it was."""
        self.menus = {}
        self.webhook = ""
        self.privacy_mode = False
        self.rejects_markup = False
        self.faults = deque()
        """For the next sends and edits: a `Refusal`, a whole response, or something to await before answering."""
        self.poll_faults = deque()
        self.app = web.Application(client_max_size=MAX_UPLOAD)
        self.app.router.add_route("*", "/bot{token}/{method}", self._handle)
        self.app.router.add_get("/file/bot{token}/documents/{file}", self._download)

    async def _handle(self, request):
        method = request.match_info["method"]
        form = {**request.query, **await request.post()}
        self.calls.append(method)
        if self.latency:
            await asyncio.sleep(self.latency)
        faults = self.faults if method in SENDS else self.poll_faults if method == "getUpdates" else None
        fault = faults.popleft() if faults else None
        if isinstance(fault, web.Response):
            return fault
        try:
            if request.match_info["token"] != TOKEN:
                raise Refusal(401)
            handler = getattr(self, "api_" + re.sub("([A-Z])", r"_\1", method).lower(), None)
            if not handler or method in self.withheld:
                raise Refusal(404)
            if method in SENDS and (wait := math.ceil(self._too_soon(int(form["chat_id"])))):
                raise Refusal(429, f"retry after {wait}", retry_after=wait)
            if isinstance(fault, Refusal):
                raise fault
            result = await handler(form, request) if method == "getUpdates" else handler(form)
        except Refusal as refusal:
            return web.json_response(refusal.body, status=refusal.body["error_code"])
        if fault:
            await fault()
        return web.json_response({"ok": True, "result": result})

    def _too_soon(self, chat):
        """Twenty a minute in a group, about one a second in a direct chat, and thirty a second in all."""
        wait, now = self.limits.wait, time.monotonic()
        return self.limits.on_writing and (wait(chat, 20 if chat < 0 else 65, 60, now) or wait("all", 30, 1, now))

    async def _download(self, request):
        if request.match_info["token"] != TOKEN or request.match_info["file"] not in self.files:
            return web.json_response(Refusal(404).body, status=404)
        return web.Response(body=self.files[request.match_info["file"]])

    async def api_get_updates(self, form, request):
        if self.webhook:
            raise Refusal(409, "can't use getUpdates method while webhook is active")
        self.updates.wake("conflict")
        if "allowed_updates" in form:
            self.updates.allowed = json.loads(form["allowed_updates"])
        for update in self.updates.confirm(int(form.get("offset", 0))):
            if (message := update.get("message")) and (chat := self.chats.get(message.get("chat", {}).get("id"))):
                self.acknowledged.add((str(chat.id), chat.id_of(message["message_id"])))
        if not self.updates.pending:
            reason = await self.updates.wait(float(form.get("timeout", 0)))
            if reason == "conflict":
                raise Refusal(409, "terminated by other getUpdates request")
            if reason == "drop":
                request.transport.abort()
                raise asyncio.CancelledError
        return self.updates.pending[: int(form.get("limit", 100))]

    def api_get_me(self, form):
        return BOT | {"can_join_groups": True, "can_read_all_group_messages": not self.privacy_mode}

    def api_get_webhook_info(self, form):
        return {"url": self.webhook, "has_custom_certificate": False, "pending_update_count": len(self.updates.pending)}

    def api_delete_webhook(self, form):
        self.webhook = ""
        if form.get("drop_pending_updates") == "true":
            self.updates.pending.clear()
        return True

    def api_set_my_commands(self, form):
        menu = json.loads(form["commands"])
        if len(menu) > 100 or not all(re.fullmatch("[a-z0-9_]{1,32}", entry["command"]) for entry in menu):
            raise Refusal(400, "BOT_COMMAND_INVALID")
        if not all(1 <= len(entry["description"]) <= 256 for entry in menu):
            raise Refusal(400, "BOT_COMMAND_DESCRIPTION_INVALID")
        if not re.fullmatch("([a-z]{2})?", language := form.get("language_code", "")):
            raise Refusal(400, "invalid language code specified")
        self.menus[language] = menu
        return True

    def api_get_chat(self, form):
        chat = self._chat(form)
        details = {"accent_color_id": 0, "max_reaction_count": 11}
        if chat.history_visible:
            details["has_visible_history"] = True
        return chat.wire | details | {"accepted_gift_types": dict.fromkeys(GIFT_TYPES, False)}

    def api_get_chat_member(self, form):
        chat = self._chat(form)
        if not (user := self.users.get(int(form["user_id"]))):
            raise Refusal(400, "PARTICIPANT_ID_INVALID")
        return member(user, chat.statuses.get(user["id"], "left"))

    def api_get_file(self, form):
        if (content := self.files.get(file_id := form["file_id"])) is None:
            raise Refusal(400, "invalid file_id")
        if len(content) > MAX_DOWNLOAD:
            raise Refusal(400, "file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": f"documents/{file_id}"}

    def api_send_message(self, form):
        chat = self._chat(form)
        content = self._content(form)
        message, shown = self._post(chat, form, **content)
        self._show(shown, form, **content)
        for draft in self._drafts(chat):
            draft.deleted = True
        return message

    def api_send_message_draft(self, form):
        """It is no message, and gives way to the next one."""
        chat, draft_id = self._chat(form), f"draft {form['draft_id']}"
        if chat.id < 0 or not int(form["draft_id"]):
            raise Refusal(400, "TEXTDRAFT_PEER_INVALID" if chat.id < 0 else "RANDOM_ID_INVALID")
        content = self._content(form)
        if not (shown := next((draft for draft in self._drafts(chat) if draft.id == draft_id), None)):
            shown = Shown(draft_id, str(chat.id), form.get("message_thread_id"), "", "", streaming=True)
            self.shown.append(shown)
        self._show(shown, form, **content)
        return True

    def _drafts(self, chat):
        return [shown for shown in self.shown if shown.streaming and shown.room == str(chat.id) and not shown.deleted]

    def api_edit_message_reply_markup(self, form):
        message, shown = self._own_message(form, "edit")
        if shown.buttons == _buttons(form):
            raise Refusal(400, "message is not modified: specified new reply markup is exactly the same")
        shown.buttons = _buttons(form)
        return message

    def api_answer_callback_query(self, form):
        if self.presses.get(form["callback_query_id"], "") is not None:
            raise Refusal(400, "query is too old and response timeout expired or query ID is invalid")
        self.presses[form["callback_query_id"]] = form.get("text", "")
        return True

    def api_send_document(self, form):
        chat, upload = self._chat(form), form["document"]
        with upload.file as file:
            content = file.read()
        if not content:
            raise Refusal(400, "file must be non-empty")
        message, shown = self._post(chat, form, document={"file_id": "sent", "file_unique_id": "sent"})
        shown.files[upload.filename] = content
        return message

    def api_edit_message_text(self, form):
        message, shown = self._own_message(form, "edit")
        content = self._content(form)
        if content.items() <= message.items() and shown.buttons == _buttons(form):
            raise Refusal(400, "message is not modified: specified new message content is exactly the same")
        message |= content
        self._show(shown, form, **content)
        shown.edits += 1
        return message

    def api_delete_message(self, form):
        message, shown = self._own_message(form, "delete")
        del self._chat(form).messages[message["message_id"]]
        shown.deleted = True
        return True

    def api_set_message_reaction(self, form):
        chat = self._chat(form)
        if (number := int(form["message_id"])) not in chat.messages:
            raise Refusal(400, "message to react not found")
        for reaction in json.loads(form["reaction"]):
            if reaction.get("emoji") not in list(ReactionEmoji):
                raise Refusal(400, "REACTION_INVALID")
            self.reactions.append((chat.id_of(number), reaction["emoji"]))
        return True

    def api_send_chat_action(self, form):
        self.working.append(str(self._chat(form).id))
        return True

    def _chat(self, form):
        if not (chat := self.chats.get(number := int(form["chat_id"]))):
            if number in self.users:
                raise Refusal(403, "bot can't initiate conversation with a user")
            raise Refusal(400, "chat not found")
        if chat.moved_to:
            raise Refusal(400, "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.moved_to)
        if chat.kith_status in ("left", "kicked"):
            raise Refusal(403, "bot was blocked by the user" if number > 0 else "bot was kicked from the group chat")
        return chat

    def _own_message(self, form, verb):
        chat = self._chat(form)
        if not (message := chat.messages.get(int(form["message_id"]))):
            raise Refusal(400, f"message to {verb} not found")
        if message["from"] != BOT:
            raise Refusal(400, f"message can't be {verb.removesuffix('e')}ed")
        key = str(chat.id), chat.id_of(message["message_id"])
        return message, next(shown for shown in reversed(self.shown) if (shown.room, shown.id) == key)

    def _content(self, form):
        text, entities = form.get("text", ""), json.loads(form.get("entities", "[]"))
        if len(text.encode()) > MAX_MARKUP_BYTES:
            raise Refusal(400, "text is too long")
        if mode := form.get("parse_mode"):
            try:
                if mode != "HTML" or self.rejects_markup:
                    raise MarkupError("Unsupported markup")
                text, entities = parse_html(text)
            except MarkupError as error:
                raise Refusal(400, f"can't parse entities: {error}") from None
        if not text.strip():
            raise Refusal(400, "message text is empty")
        # Reports differ on whether Telegram counts code points or UTF-16 units. This is the stricter.
        if units(text) > MAX_TEXT:
            raise Refusal(400, "message is too long")
        if any(entity["offset"] + entity["length"] > units(text) for entity in entities):
            raise Refusal(400, "can't parse entities: entity ends after the end of the text")
        return {"text": text, "entities": with_found_entities(text, entities)}

    def _post(self, chat, form, **content):
        topic = int(form.get("message_thread_id", 0))
        if topic and "forum_topic_created" not in chat.messages.get(topic, {}):
            raise Refusal(400, "message thread not found")
        reply = json.loads(form.get("reply_parameters", "{}"))
        answered = chat.messages.get(reply.get("message_id"))
        if reply and not answered and not reply.get("allow_sending_without_reply"):
            raise Refusal(400, "message to be replied not found")
        message = chat.add(BOT, **content, **({"message_thread_id": topic, "is_topic_message": True} if topic else {}))
        shown = Shown(chat.id_of(message["message_id"]), str(chat.id), str(topic) if topic else None, "", "")
        shown.reply_to = chat.id_of(answered["message_id"]) if answered else None
        self.shown.append(shown)
        return message, shown

    def _show(self, shown, form, text, entities):
        def of_type(*types):
            return [entity.get("url") or covered(text, entity) for entity in entities if entity["type"] in types]

        handles = {f"@{user.get('username')}".lower(): str(user["id"]) for user in self.users.values()}
        targets = of_type("text_link", "url")
        shown.text, shown.markup, shown.bold = text, form["text"], of_type("bold")
        shown.buttons = _buttons(form)
        shown.links = [target for target in targets if not target.startswith("tg://")]
        shown.pinged = [target.removeprefix("tg://user?id=") for target in targets if target.startswith("tg://user")]
        shown.pinged += [handles[handle.lower()] for handle in of_type("mention") if handle.lower() in handles]
        disabled = json.loads(form.get("link_preview_options", "{}")).get("is_disabled")
        shown.previews = bool(shown.links) and not disabled
