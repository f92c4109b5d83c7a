"""Telegram's updates as Kith's events."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from telegram import (
    CallbackQuery,
    Chat,
    ChatMember,
    ChatMemberRestricted,
    ChatMemberUpdated,
    Message,
    MessageOrigin,
    MessageOriginChannel,
    MessageOriginChat,
    MessageOriginHiddenUser,
    MessageOriginUser,
    MessageReactionUpdated,
    ReactionTypeEmoji,
    Update,
    User,
)

from adapters.telegram.attachments import attachments_of
from adapters.telegram.ids import account_of, link_to, message_id, place_of, topic_of
from adapters.telegram.text import TelegramText, other_content
from bot.events import Button, Edited, Event, Invoked, Membership, Moved, Original, Posted, Reacted, RightsChanged
from kg.clock import Clock
from kg.exports.telegram_text import quoted

# Telegram leaves out reactions and members unless they are asked for, and remembers what the last program asked for.
WANTED = (
    Update.MESSAGE,
    Update.EDITED_MESSAGE,
    Update.MESSAGE_REACTION,
    Update.CHAT_MEMBER,
    Update.MY_CHAT_MEMBER,
    Update.CALLBACK_QUERY,
)
# Telegram's apps send this when someone opens the bot, with the argument of the link that brought them.
START = "start"


def is_present(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR, ChatMember.MEMBER)


def own_button(press: CallbackQuery) -> Button | None:
    """None if it was meant for someone else."""
    button = Button.of(press.data or "")
    return button if button and button.only_for == str(press.from_user.id) else None


@dataclass(frozen=True, slots=True)
class UpdateTranslator:
    """Reads updates for one bot."""

    kith: User
    commands: Collection[str]
    clock: Clock

    def events(self, update: Update) -> Iterator[Event]:
        if update.effective_chat is None or update.effective_chat.type == Chat.CHANNEL:
            return
        if update.message:
            yield from self._changes(update.message)
            if event := self._said(update.message):
                yield event
        elif edited := update.edited_message:
            yield from self._edits(edited)
        elif update.message_reaction:
            yield from _reactions(update.message_reaction)
        elif change := update.my_chat_member or update.chat_member:
            yield self._membership(change)
        elif update.callback_query:
            yield from self._pressed(update.callback_query, update.effective_chat)

    def _pressed(self, press: CallbackQuery, chat: Chat) -> Iterator[Invoked]:
        if button := own_button(press):
            yield Invoked(
                place=place_of(chat),
                sender=account_of(press.from_user),
                id=f"press {press.id}",
                time=self.clock(),
                command=button.command,
                thread=topic_of(press.message) if isinstance(press.message, Message) else None,
                proposal=button.proposal,
            )

    def _edits(self, message: Message) -> Iterator[Edited]:
        said = self._said(message, as_text=True)
        if isinstance(said, Posted):
            command = self._said(message)
            time = message.edit_date or self.clock()
            yield Edited(message=said, time=time, command=command if isinstance(command, Invoked) else None)

    def _changes(self, message: Message) -> Iterator[Event]:
        place = place_of(message.chat)
        if message.migrate_to_chat_id:
            yield Moved(place=replace(place, id=str(message.migrate_to_chat_id)), old_id=place.id)
        if message.migrate_from_chat_id:
            yield Moved(place=place, old_id=str(message.migrate_from_chat_id))
        # Only an admin gets `chat_member` updates. Kith's own coming and going always has an update of its own.
        for user in filter(None, (*message.new_chat_members, message.left_chat_member)):
            if user.id != self.kith.id:
                present = user is not message.left_chat_member
                yield Membership(place=place, account=account_of(user), present=present, time=message.date)

    def _membership(self, change: ChatMemberUpdated) -> Event:
        place, user = place_of(change.chat), change.new_chat_member.user
        present = is_present(change.new_chat_member)
        if present == is_present(change.old_chat_member):
            return RightsChanged(place=place)
        account = None if user.id == self.kith.id else account_of(user)
        return Membership(place=place, account=account, present=present, time=change.date)

    def _said(self, message: Message, *, as_text: bool = False) -> Posted | Invoked | None:
        # With `sender_chat` set, `from_user` is a dummy that all such senders share.
        sender = message.sender_chat or message.from_user
        if sender is None or sender.id == self.kith.id:
            return None
        writing = TelegramText(message, self.kith)
        answered, elsewhere = _answered(message), message.external_reply
        parent = answered and self._said(answered)
        selected = message.quote.text if message.quote else ""
        # A quotation from another chat is shown above the message, and Kith may know it from nowhere else.
        brought = quoted(selected) if elsewhere and selected and not writing.command else ""
        posted = Posted(
            place=place_of(message.chat),
            sender=account_of(sender),
            id=message_id(message.chat.id, message.message_id),
            time=message.date,
            text="\n".join(filter(None, (writing.text() or other_content(message), brought))),
            thread=topic_of(message),
            reply_to=message_id(message.chat.id, answered.message_id) if answered else None,
            link=link_to(message),
            # Forwarding a message that names Kith is not speaking to it.
            mentions_kith=writing.mentions_kith and not message.forward_origin,
            replies_to_kith=bool(answered and answered.from_user and answered.from_user.id == self.kith.id),
            mentions=tuple(map(account_of, writing.mentioned)),
            forwarded_from=_origin(message),
            originals=_originals(elsewhere.origin if elsewhere and brought else message.forward_origin),
            attachments=attachments_of(message),
            album=message.media_group_id,
            parent=parent if isinstance(parent, Posted) else None,
            quote=selected if answered else "",
        )
        if (command := writing.command) and not (message.forward_origin or as_text):
            return self._invoked(posted, command, writing.text(len(command)))
        return posted if posted.text or posted.attachments or posted.mentions_kith else None

    def _invoked(self, message: Posted, command: str, arguments: str) -> Invoked | None:
        name, _, bot = command.removeprefix("/").lower().partition("@")
        if bot and bot != (self.kith.username or "").lower():
            return None
        if name not in self.commands and name != START and not message.place.direct:
            return None
        return Invoked(
            place=message.place,
            sender=message.sender,
            id=message.id,
            time=message.time,
            command=name,
            arguments=arguments,
            thread=message.thread,
            reply_to=message.reply_to,
            mentions=message.mentions,
            attachments=message.attachments,
            album=message.album,
            parent=message.parent,
        )


def _answered(message: Message) -> Message | None:
    """In a topic, a message that answers nothing is given as an answer to the topic's opening."""
    answered = message.reply_to_message
    return answered if answered and not answered.forum_topic_created else None


def _origin(message: Message) -> str | None:
    match origin := message.forward_origin:
        case None:
            return None
        case MessageOriginUser():
            name: str | None = origin.sender_user.full_name
        case MessageOriginHiddenUser():
            name = origin.sender_user_name
        case MessageOriginChat():
            name = origin.sender_chat.effective_name
        case MessageOriginChannel():
            name = origin.chat.effective_name
        case _:
            name = None
    return name or "someone"


def _originals(origin: MessageOrigin | None) -> tuple[Original, ...]:
    """Telegram gives a forward's author and time, unless they hide their account, and never the group."""
    return (
        (Original(author=str(origin.sender_user.id), time=origin.date),)
        if isinstance(origin, MessageOriginUser)
        else ()
    )


def _reactions(change: MessageReactionUpdated) -> Iterator[Reacted]:
    """Telegram gives all of a person's reactions before and after. Custom and paid ones have no character."""
    if (sender := change.actor_chat or change.user) is None:
        return
    old, new = (
        {reaction.emoji for reaction in reactions if isinstance(reaction, ReactionTypeEmoji)}
        for reactions in (change.old_reaction, change.new_reaction)
    )
    for emoji in (*sorted(old - new), *sorted(new - old)):
        yield Reacted(
            place=place_of(change.chat),
            sender=account_of(sender),
            message_id=message_id(change.chat.id, change.message_id),
            emoji=str(emoji),
            time=change.date,
            added=emoji in new,
        )
