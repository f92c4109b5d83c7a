"""Kith's own accounts. Its replies, and the commands given to it, may hold what has since been forgotten."""

import json
import re
from collections.abc import Callable, Collection
from dataclasses import astuple, replace

from kg.exports.records import ExportedMessage
from kg.exports.transcripts import PLATFORM as TRANSCRIPT
from kg.store.store import Store
from kg.types.identity import Account

KEY = "own_accounts"


async def own_accounts(store: Store) -> list[Account]:
    return [Account(*account) for account in json.loads(await store.meta.get(KEY) or "[]")]


async def note_own_account(store: Store, account: Account) -> None:
    """Earlier names and accounts are kept, since old exports still hold them."""
    async with store.transaction():
        if account not in (known := await own_accounts(store)):
            await store.meta.set(KEY, json.dumps([astuple(own) for own in (*known, account)]))


class OwnTraffic:
    """Tells Kith's own replies, and the commands given to it, from the rest of an export.

    `is_command` judges a message that was addressed to Kith, with the address taken off.
    """

    def __init__(self, accounts: Collection[Account], is_command: Callable[[ExportedMessage], bool]) -> None:
        self._accounts = {(account.platform, account.id) for account in accounts}
        self._is_command = is_command
        self._replies: set[tuple[str, str | None]] = set()
        names = {name for account in accounts for name in (account.name, account.handle) if name} | {"Kith"}
        name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        self._address = re.compile(rf"\A@?(?:{name})[\s,:]+|@(?:{name})\Z", re.IGNORECASE)

    def includes(self, said: ExportedMessage) -> bool:
        """Messages must be asked about in their order, as answering Kith is a way to address it."""
        if (said.sender.platform, said.sender.id) in self._accounts:
            self._replies.add((said.place.id, said.id))
            return True
        if said.sender.platform == TRANSCRIPT or said.forwarded_from:
            return False
        text, addresses = self._address.subn("", said.text)
        addressed = addresses > 0 or (said.place.id, said.reply_to) in self._replies
        return addressed and self._is_command(replace(said, text=text))
