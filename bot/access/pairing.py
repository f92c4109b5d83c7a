"""One-time codes, by which Kith gets an owner and two accounts are linked."""

import hashlib
import re
import secrets
from collections import deque
from datetime import datetime, timedelta

from kg.clock import Clock
from kg.store.access.rules import Rule
from kg.store.store import Store
from kg.types.identity import Account

# No 0, 1, I or O, which are misread. Eight of these are 40 bits.
ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"
CODE = re.compile(r"[2-9A-HJ-NP-Z]{4}-[2-9A-HJ-NP-Z]{4}", re.IGNORECASE)
OWNER_CODE = "owner code"
GUESS_WINDOW = timedelta(minutes=10)
GUESSES_EACH = 5
GUESSES_IN_ALL = 200


def new_code() -> str:
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(4)) for _ in range(2))


def digest(code: str) -> str:
    return hashlib.sha256(code.strip().upper().encode(errors="replace")).hexdigest()


async def issue_owner_code(store: Store) -> str:
    """Any earlier code stops working."""
    code = new_code()
    await store.meta.set(OWNER_CODE, digest(code))
    return code


class Pairing:
    """Takes tries at the owner's code, and limits how many."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._guesses: deque[tuple[datetime, str, str]] = deque()

    async def expects_code(self) -> bool:
        return await self._store.meta.get(OWNER_CODE) is not None

    def may_guess(self, account: Account) -> bool:
        now, who = self._clock(), (account.platform, account.id)
        while self._guesses and now - self._guesses[0][0] > GUESS_WINDOW:
            self._guesses.popleft()
        if len(self._guesses) >= GUESSES_IN_ALL or sum(guess[1:] == who for guess in self._guesses) >= GUESSES_EACH:
            return False
        self._guesses.append((now, *who))
        return True

    async def redeem(self, account: Account, code: str) -> bool:
        async with self._store.transaction():
            if not await self._store.meta.remove(OWNER_CODE, digest(code)):
                return False
            await self._store.rules.add(Rule("owner", account.platform, account.id))
        return True
