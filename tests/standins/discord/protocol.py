"""The form of Discord's answers and refusals."""

import json

from aiohttp import web

UNKNOWN_CHANNEL = 404, 10003, "Unknown Channel"
UNKNOWN_GUILD = 404, 10004, "Unknown Guild"
UNKNOWN_MEMBER = 404, 10007, "Unknown Member"
UNKNOWN_MESSAGE = 404, 10008, "Unknown Message"
UNKNOWN_EMOJI = 400, 10014, "Unknown Emoji"
UNKNOWN_WEBHOOK = 404, 10015, "Unknown Webhook"
UNKNOWN_INTERACTION = 404, 10062, "Unknown interaction"
TOO_LARGE = 413, 40005, "Request entity too large"
ALREADY_ACKNOWLEDGED = 400, 40060, "Interaction has already been acknowledged."
NO_ACCESS = 403, 50001, "Missing Access"
NOT_THE_AUTHOR = 403, 50005, "Cannot edit a message authored by another user"
EMPTY = 400, 50006, "Cannot send an empty message"
DIRECT_CLOSED = 403, 50007, "Cannot send messages to this user"
NOT_A_TEXT_CHANNEL = 400, 50008, "Cannot send messages in a non-text channel"
NO_PERMISSION = 403, 50013, "Missing Permissions"
INVALID_WEBHOOK_TOKEN = 401, 50027, "Invalid Webhook Token"
INVALID_RECIPIENT = 400, 50033, "Invalid Recipient(s)"
INVALID_BODY = 400, 50035, "Invalid Form Body"
ARCHIVED = 400, 50083, "Thread is archived"
REPLY_NEEDS_HISTORY = 400, 160002, "Cannot reply without permission to read message history"
UNAUTHORIZED = 401, 0, "401: Unauthorized"


class Refusal(Exception):
    pass


def require(condition, refusal):
    if not condition:
        raise Refusal(*refusal)
    return condition


def answer(body, status=200, headers=None):
    """Discord names no charset, and discord.py relies on that."""
    if body is None:
        return web.Response(status=204)
    limits = {"X-RateLimit-Limit": "50", "X-RateLimit-Remaining": "49", "X-RateLimit-Reset-After": "0.02"}
    headers = {"Content-Type": "application/json", "Via": "1.1 google"} | limits | (headers or {})
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
