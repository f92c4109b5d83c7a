"""The app that Kith needs in a workspace, in the form that Slack creates an app from."""

import re

import yaml

SCOPES = {
    "app_mentions:read": "hear that it is mentioned",
    "channels:history": "read public channels that it was invited to",
    "channels:read": "tell who is in a public channel",
    "chat:write": "answer",
    "commands": "offer `/kith`",
    "files:read": "read files and voice clips",
    "files:write": "send exports as files",
    "groups:history": "read private channels that it was invited to",
    "groups:read": "tell who is in a private channel",
    "im:history": "read direct messages to it",
    "im:read": "tell whose direct chat it is in",
    "im:write": "open a direct chat for private output",
    "mpim:history": "read group messages that it is part of",
    "mpim:read": "tell who is in a group message",
    "reactions:read": "take 👍 and 👎 as feedback",
    "reactions:write": "show that it is working",
    "users:read": "know names, and tell guests from members and admins",
}
"""Each with what Kith cannot do without it."""

EVENTS = (
    "app_mention",
    "app_uninstalled",
    "channel_archive",
    "channel_deleted",
    "channel_id_changed",
    "channel_left",
    "channel_rename",
    "channel_shared",
    "channel_unarchive",
    "channel_unshared",
    "group_archive",
    "group_deleted",
    "group_left",
    "group_rename",
    "group_unarchive",
    "member_joined_channel",
    "member_left_channel",
    "message.channels",
    "message.groups",
    "message.im",
    "message.mpim",
    "reaction_added",
    "reaction_removed",
    "team_join",
    "tokens_revoked",
    "user_change",
)

# Slack's limit for an app's name.
MAX_NAME = 35


def manifest(name: str) -> str:
    name = name.strip()[:MAX_NAME]
    command = {
        "command": "/kith",
        "description": f"Give {name} a command",
        "usage_hint": "help",
        # Otherwise a mention arrives as a name, which is not unique.
        "should_escape": True,
    }
    app = {
        "display_information": {"name": name, "description": "Remembers what was said, and answers with its sources."},
        "features": {
            "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
            "bot_user": {"display_name": _handle(name), "always_online": True},
            "slash_commands": [command],
        },
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "event_subscriptions": {"bot_events": list(EVENTS)},
            "interactivity": {"is_enabled": True},
            "socket_mode_enabled": True,
            "org_deploy_enabled": False,
            "token_rotation_enabled": False,
        },
    }
    return yaml.safe_dump(app, sort_keys=False, allow_unicode=True)


def _handle(name: str) -> str:
    """Slack makes the bot's user name from this, and refuses most other characters."""
    return re.sub(r"[^A-Za-z0-9._-]+", "-", name).strip("-") or "Kith"
