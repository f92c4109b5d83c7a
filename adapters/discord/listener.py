"""discord.py's events as Kith's. Each `on_…` method is named after the event that it takes."""

import asyncio
import re
from collections import deque
from collections.abc import Callable, Sequence

import discord

from adapters.discord.backlog import Backlog, Unplaced
from adapters.discord.places import (
    PLATFORM,
    ChannelLocation,
    ServerChannel,
    account_of,
    direct_place_of,
    space_of,
    spot_of,
)
from adapters.discord.rest import RestClient
from adapters.discord.slash import deferred, invoked, pressed, take_press, turn_away
from adapters.discord.text import is_spoken, posted
from bot.events import Deleted, Edited, Event, Membership, Reacted, RightsChanged
from bot.platform import CommandInfo, Phrases
from kg.clock import Clock
from kg.types.identity import Account, Place

_SKIN_TONES = re.compile("[\U0001f3fb-\U0001f3ff]")
RECENT_EDITS = 256


class Listener:
    """Turns what the gateway dispatches into entries of the backlog."""

    def __init__(
        self,
        client: discord.Client,
        rest: RestClient,
        backlog: Backlog,
        commands: Sequence[CommandInfo],
        clock: Clock,
        phrases: Phrases,
    ) -> None:
        self._client = client
        self._rest = rest
        self._phrases = phrases
        self._errands: set[asyncio.Task[None]] = set()
        self._backlog = backlog
        self._private_commands = {command.name for command in commands if command.private}
        self._clock = clock
        self._visible: dict[int, set[int]] = {}
        self._edits: deque[tuple[int, float]] = deque(maxlen=RECENT_EDITS)
        self._gateway_event = ""

    @property
    def _kith(self) -> discord.ClientUser:
        assert self._client.user, "events come only after logging in"
        return self._client.user

    def on_socket_event_type(self, name: str) -> None:
        self._gateway_event = name

    # Messages

    def on_message(self, message: discord.Message) -> None:
        kith = self._kith

        def event(spot: ChannelLocation) -> Event | None:
            said = posted(message, spot, kith)
            return said if said.text or said.attachments or said.mentions_kith else None

        if is_spoken(message, kith):
            self._report(_guild_id(message), message.channel.id, event)

    def on_raw_message_edit(self, update: discord.RawMessageUpdateEvent) -> None:
        message, kith = update.message, self._kith
        # A link's preview and a pin are updates too, but they leave the time of the last edit as it was.
        if (time := message.edited_at) is None or not is_spoken(message, kith):
            return
        if (edit := (message.id, time.timestamp())) not in self._edits:
            self._edits.append(edit)
            self._report(
                update.guild_id, update.channel_id, lambda spot: Edited(message=posted(message, spot, kith), time=time)
            )

    def on_raw_message_delete(self, gone: discord.RawMessageDeleteEvent) -> None:
        self._report(
            gone.guild_id, gone.channel_id, lambda spot: Deleted(place=spot.place, ids=(str(gone.message_id),))
        )

    def on_raw_bulk_message_delete(self, gone: discord.RawBulkMessageDeleteEvent) -> None:
        ids = tuple(map(str, sorted(gone.message_ids)))
        self._report(gone.guild_id, gone.channel_id, lambda spot: Deleted(place=spot.place, ids=ids))

    def on_raw_reaction_add(self, reaction: discord.RawReactionActionEvent) -> None:
        if reaction.user_id == self._kith.id or reaction.emoji.is_custom_emoji():
            return
        sender = account_of(reaction.member) if reaction.member else _nameless(reaction.user_id)
        emoji = _SKIN_TONES.sub("", reaction.emoji.name)
        time, added = self._clock(), reaction.event_type == "REACTION_ADD"
        self._report(
            reaction.guild_id,
            reaction.channel_id,
            lambda spot: Reacted(
                place=spot.place,
                sender=sender,
                message_id=str(reaction.message_id),
                emoji=emoji,
                time=time,
                added=added,
            ),
        )

    on_raw_reaction_remove = on_raw_reaction_add

    def on_interaction(self, interaction: discord.Interaction) -> None:
        if command := invoked(interaction, self._kith):
            private = command.command in self._private_commands
            # A task of its own, as Discord's three seconds must not be spent waiting in the queue.
            deferral = deferred(self._rest, command, interaction.token, private, self._clock())
            self._backlog.add(asyncio.create_task(deferral))
        elif press := pressed(interaction):
            self._backlog.add(asyncio.create_task(take_press(self._rest, press, interaction.token, self._clock())))
        elif interaction.type is discord.InteractionType.component:
            errand = asyncio.create_task(turn_away(self._rest, interaction, self._phrases.not_your_button))
            self._errands.add(errand)
            errand.add_done_callback(self._errands.discard)

    # Threads and channels

    def on_raw_thread_delete(self, gone: discord.RawThreadDeleteEvent) -> None:
        thread = str(gone.thread_id)
        if gone.thread_type is discord.ChannelType.private_thread:
            place = Place(PLATFORM, thread, space=str(gone.guild_id), parent=str(gone.parent_id))
            self._membership(spot_of(gone.thread).place if gone.thread else place, None, present=False)
        elif self._gateway_event == "THREAD_DELETE":  # Otherwise it went with its channel, which is reported.
            self._report(gone.guild_id, gone.parent_id, lambda spot: Deleted(place=spot.place, thread=thread))

    def on_thread_join(self, thread: discord.Thread) -> None:
        if thread.is_private() and self._gateway_event == "THREAD_MEMBERS_UPDATE":
            self._membership(spot_of(thread).place, None, present=True)

    def on_thread_remove(self, thread: discord.Thread) -> None:
        if thread.is_private() and self._gateway_event == "THREAD_MEMBERS_UPDATE":
            self._membership(spot_of(thread).place, None, present=False)

    def on_raw_thread_member_remove(self, update: discord.RawThreadMembersUpdate) -> None:
        thread = self._client.get_channel(update.thread_id)
        if isinstance(thread, discord.Thread) and thread.is_private():
            self._backlog.add(RightsChanged(place=spot_of(thread).place))

    def on_guild_channel_create(self, channel: discord.abc.GuildChannel) -> None:
        self._visible[channel.guild.id] = _visible_channels(channel.guild)

    def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if not isinstance(channel, discord.CategoryChannel):
            self._membership(spot_of(channel).place, None, present=False)

    def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        if _rules(before) != _rules(after):
            self._rights_changed(after.guild, spot_of(after).place)

    # Servers, their roles and their members

    def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._visible:
            self._rights_changed(guild)
        else:
            self._visible[guild.id] = _visible_channels(guild)

    def on_guild_join(self, guild: discord.Guild) -> None:
        self._visible[guild.id] = _visible_channels(guild)
        self._membership(space_of(guild), None, present=True)

    def on_guild_remove(self, guild: discord.Guild) -> None:
        self._visible.pop(guild.id, None)
        self._membership(space_of(guild), None, present=False)

    def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        if before.owner_id != after.owner_id:
            self._rights_changed(after)

    def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            self._rights_changed(after.guild)

    def on_guild_role_delete(self, role: discord.Role) -> None:
        self._rights_changed(role.guild)

    def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if before.roles != after.roles:
            self._rights_changed(after.guild)

    def on_member_join(self, member: discord.Member) -> None:
        if member.id != self._kith.id:
            self._membership(space_of(member.guild), account_of(member), present=True)

    def on_raw_member_remove(self, left: discord.RawMemberRemoveEvent) -> None:
        if left.user.id != self._kith.id and (guild := self._client.get_guild(left.guild_id)):
            self._membership(space_of(guild), account_of(left.user), present=False)

    def _rights_changed(self, guild: discord.Guild, place: Place | None = None) -> None:
        """Nobody is removed from a Discord channel, Kith included: they stop being allowed to see it."""
        self._backlog.add(RightsChanged(place=place or space_of(guild)))
        now = _visible_channels(guild)
        for channel_id in sorted(now ^ self._visible.get(guild.id, now)):
            if channel := guild.get_channel(channel_id):
                self._membership(spot_of(channel).place, None, present=channel_id in now)
        self._visible[guild.id] = now

    def _membership(self, place: Place, account: Account | None, *, present: bool) -> None:
        self._backlog.add(Membership(place=place, account=account, present=present, time=self._clock()))

    def _report(self, guild_id: int | None, channel_id: int, event: Callable[[ChannelLocation], Event | None]) -> None:
        if guild_id is None:
            spot = ChannelLocation(direct_place_of(channel_id))
        elif (guild := self._client.get_guild(guild_id)) and (channel := guild.get_channel_or_thread(channel_id)):
            spot = spot_of(channel)
        else:
            self._backlog.add(Unplaced(guild_id, channel_id, event))
            return
        if happened := event(spot):
            self._backlog.add(happened)


def _guild_id(message: discord.Message) -> int | None:
    channel = message.channel
    if isinstance(channel, discord.PartialMessageable):
        return channel.guild_id
    return channel.guild.id if isinstance(channel, ServerChannel) else None


def _nameless(user_id: int) -> Account:
    """Discord names nobody when a reaction is taken back, or made in a direct chat."""
    return Account(PLATFORM, str(user_id), "")


def _rules(channel: discord.abc.GuildChannel) -> object:
    return {target.id: rule.pair() for target, rule in channel.overwrites.items()}, getattr(channel, "nsfw", False)


def _visible_channels(guild: discord.Guild) -> set[int]:
    chats = (channel for channel in guild.channels if not isinstance(channel, discord.CategoryChannel))
    return {channel.id for channel in chats if channel.permissions_for(guild.me).view_channel}
