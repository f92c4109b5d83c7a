"""Slash commands and pressed buttons as events."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import cast

import discord

from adapters.discord.application import FILE_OPTION, TEXT_OPTION
from adapters.discord.errors import Code, DiscordRefusedError
from adapters.discord.places import PLATFORM, ChannelLocation, ServerChannel, account_of, direct_place_of, spot_of
from adapters.discord.rest import Json, RestClient
from adapters.discord.text import TextReader, attachment_of
from adapters.discord.tickets import Ticket
from bot.events import Button, Invoked
from bot.platform import PlatformError
from kg.types.identity import Account

log = logging.getLogger(__name__)

DEFERRAL_SECONDS = 5
"""Discord gives up on a command after three seconds, and later events wait for this one."""


def invoked(interaction: discord.Interaction, kith: discord.ClientUser) -> Invoked | None:
    channel = interaction.channel
    if interaction.type is not discord.InteractionType.application_command or channel is None:
        return None
    data = cast(Json, interaction.data)
    options = {option["name"]: option.get("value") for option in data.get("options", ())}
    resolved = data.get("resolved", {})
    reading = TextReader(kith, interaction.guild, _people(resolved)).read(options.get(TEXT_OPTION) or "")
    file = resolved.get("attachments", {}).get(options.get(FILE_OPTION))
    spot = _location(channel)
    return Invoked(
        place=spot.place,
        thread=spot.thread,
        sender=account_of(interaction.user),
        id=str(interaction.id),
        time=interaction.created_at,
        command=data["name"],
        arguments=reading.text,
        mentions=reading.mentions,
        attachments=(attachment_of(file["filename"], file.get("content_type"), file["url"], file["size"]),)
        if file
        else (),
    )


def pressed(interaction: discord.Interaction) -> Invoked | None:
    """None also for a button that was meant for someone else."""
    if interaction.type is not discord.InteractionType.component or interaction.channel is None:
        return None
    button, spot = Button.of(cast(Json, interaction.data).get("custom_id", "")), _location(interaction.channel)
    if button is None or button.only_for != str(interaction.user.id):
        return None
    return Invoked(
        place=spot.place,
        thread=spot.thread,
        sender=account_of(interaction.user),
        id=str(interaction.id),
        time=interaction.created_at,
        command=button.command,
        proposal=button.proposal,
    )


async def take_press(rest: RestClient, press: Invoked, token: str, now: datetime) -> Invoked:
    """Takes the buttons away and adds the ticket, with which the outcome is told to that person alone."""
    ticket = Ticket(press.id, press.sender.id, not press.place.direct, int(now.timestamp()), token)
    body = {"type": discord.InteractionResponseType.message_update.value, "data": {"components": []}}
    return await _acknowledged(rest, press, ticket, body)


async def turn_away(rest: RestClient, press: discord.Interaction, notice: str) -> None:
    data = {"content": notice, "flags": discord.MessageFlags(ephemeral=True).value, "allowed_mentions": {"parse": []}}
    body = {"type": discord.InteractionResponseType.channel_message.value, "data": data}
    with suppress(PlatformError):
        await rest.call("POST", f"/interactions/{press.id}/{press.token}/callback", body)


async def deferred(rest: RestClient, command: Invoked, token: str, private: bool, now: datetime) -> Invoked:
    """Shows "thinking…" and adds the ticket. If Discord will not wait, the command is answered by plain messages."""
    # A direct chat is private already, and an ephemeral answer would be gone after a reload.
    ticket = Ticket(command.id, command.sender.id, private and not command.place.direct, int(now.timestamp()), token)
    body = {
        "type": discord.InteractionResponseType.deferred_channel_message.value,
        "data": {"flags": discord.MessageFlags(ephemeral=ticket.ephemeral).value},
    }
    return await _acknowledged(rest, command, ticket, body)


async def _acknowledged(rest: RestClient, command: Invoked, ticket: Ticket, body: Json) -> Invoked:
    try:
        async with asyncio.timeout(DEFERRAL_SECONDS):
            await rest.call("POST", f"/interactions/{command.id}/{ticket.token}/callback", body)
    except (PlatformError, TimeoutError) as error:
        if not (isinstance(error, DiscordRefusedError) and error.code == Code.ALREADY_ACKNOWLEDGED):
            log.warning("/%s could not be acknowledged: %s", command.command, str(error) or "Discord was too slow")
            return command
    return replace(command, ticket=ticket.dump())


def _location(channel: discord.abc.Snowflake) -> ChannelLocation:
    return spot_of(channel) if isinstance(channel, ServerChannel) else ChannelLocation(direct_place_of(channel.id))


def _people(resolved: Json) -> dict[str, Account]:
    def account(user: Json) -> Account:
        nickname = resolved.get("members", {}).get(user["id"], {}).get("nick")
        name = nickname or user.get("global_name") or user["username"]
        return Account(PLATFORM, user["id"], name, user["username"], user.get("bot", False))

    return {user_id: account(user) for user_id, user in resolved.get("users", {}).items()}
