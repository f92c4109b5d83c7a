"""The buttons under a proposal. They stand for `confirm` and `cancel`, which can be typed as well."""

from bot.events import Button
from bot.locales.notices import Notices
from kg.store.turns.proposals import Proposal
from kg.types.messages import Chat, Person


def buttons_for(notices: Notices, chat: Chat, person: Person, proposal: Proposal | None) -> tuple[Button, ...]:
    if proposal is None:
        return ()
    return tuple(
        Button(notices.say(chat, f"button_{command}"), command, proposal.token, person.account.id)
        for command in ("confirm", "cancel")
    )
