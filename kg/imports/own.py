"""Kith's own accounts. Its replies, and the commands given to it, may hold what has since been forgotten."""

import json
import re
from collections.abc import Collection
from dataclasses import astuple

from kg.identity import Account
from kg.imports.records import Said
from kg.imports.transcripts import PLATFORM as TRANSCRIPT
from kg.store.store import Store

KEY = "own_accounts"


async def own_accounts(store: Store) -> list[Account]:
    return [Account(*account) for account in json.loads(await store.meta.get(KEY) or "[]")]


async def note_own_account(store: Store, account: Account) -> None:
    """Earlier names and accounts are kept, since old exports still hold them."""
    async with store.transaction():
        if account not in (known := await own_accounts(store)):
            await store.meta.set(KEY, json.dumps([astuple(own) for own in (*known, account)]))


class OwnTraffic:
    def __init__(self, accounts: Collection[Account], commands: Collection[str]) -> None:
        self._accounts = {(account.platform, account.id) for account in accounts}
        self._commands = commands
        names = {name for account in accounts for name in (account.name, account.handle) if name} | {"Kith"}
        longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        self._address = re.compile(rf"(?:/kith|@?(?:{longest_first}))[\s,:]+/?(\w+)", re.IGNORECASE)

    def includes(self, said: Said) -> bool:
        if (said.sender.platform, said.sender.id) in self._accounts:
            return True
        addressed = self._address.match(said.text) if said.sender.platform != TRANSCRIPT else None
        return addressed is not None and addressed[1].casefold() in self._commands
