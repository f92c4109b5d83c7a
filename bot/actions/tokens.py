"""The tokens that let programs and browsers in."""

import json
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.access.viewpoint import find_viewpoint
from kg.clock import Clock
from kg.errors import NotFoundError
from kg.store.access.tokens import Token, TokenKind
from kg.store.db.database import StoreError
from kg.store.store import Store

# It is printed, and what is printed is often kept.
LINK_LIFE = timedelta(hours=1)
SESSION_LIFE = timedelta(days=30)
CONSOLES = "console addresses"
MOST_CONSOLES = 8


@dataclass(frozen=True, slots=True)
class TokenActions:
    """Issuing, checking and revoking tokens. Whoever may issue one holds the database, or already has a token."""

    store: Store
    clock: Clock

    async def find(self, kind: TokenKind, secret: str) -> Token | None:
        return await self.store.tokens.find(kind, secret.strip(), self.clock())

    async def create(self, name: str, chat: str | None, person: str | None, days: int | None) -> dict[str, object]:
        view, now = await find_viewpoint(self.store, chat, person), self.clock()
        wanted = Token(
            kind="bearer",
            name=name,
            chat_id=view.chat.id if view.chat else None,
            person_id=view.person.id if view.person else None,
            created=now,
            expires=now + timedelta(days=days) if days else None,
        )
        token, secret = await self.store.tokens.issue(wanted)
        return {"token": secret, **(await self._described([token]))[0]}

    async def all(self) -> list[dict[str, object]]:
        return await self._described(await self.store.tokens.all(self.clock()))

    async def revoke(self, token: str) -> list[int]:
        """By its id, its name or its secret."""
        known, itself = await self.store.tokens.all(self.clock()), await self.find("bearer", token)
        meant = [one for one in known if one == itself or str(one.id) == token]
        if not (meant := meant or [one for one in known if token and one.name == token]):
            raise NotFoundError("There is no such token. `kith token list` shows the ids.")
        for one in meant:
            await self.store.tokens.revoke(one.id)
        return [one.id for one in meant]

    async def consoles(self) -> list[str]:
        """The addresses of those that are running, or were killed. The last started comes last."""
        return list(json.loads(await self.store.meta.get(CONSOLES) or "[]"))

    @asynccontextmanager
    async def console_at(self, address: str) -> AsyncIterator[None]:
        await self._list_console(address, running=True)
        try:
            yield
        finally:
            with suppress(StoreError):
                await self._list_console(address, running=False)

    async def _list_console(self, address: str, *, running: bool) -> None:
        async with self.store.transaction():
            others = [one for one in await self.consoles() if one != address][-MOST_CONSOLES:]
            await self.store.meta.set(CONSOLES, json.dumps(others + [address] * running))

    async def sign_in_link(self, address: str) -> str:
        _, code = await self.store.tokens.issue(
            Token(kind="link", created=self.clock(), expires=self.clock() + LINK_LIFE)
        )
        return f"{address}/login?code={code}"

    async def sign_in(self, kind: TokenKind, secret: str) -> tuple[str, timedelta] | None:
        """A browser's secret and its life, for a bearer token or for a link, which works once."""
        token, now = await self.find(kind, secret), self.clock()
        if token is None or (kind == "link" and not await self.store.tokens.revoke(token.id)):
            return None
        bearer = kind == "bearer"
        ends = min(now + SESSION_LIFE, token.expires) if bearer and token.expires else now + SESSION_LIFE
        session = replace(token, kind="session", opened_with=token.id if bearer else None, created=now, expires=ends)
        return (await self.store.tokens.issue(session))[1], ends - now

    async def sign_out(self, token: Token) -> None:
        if token.kind == "session":
            await self.store.tokens.revoke(token.id)

    async def _described(self, tokens: Sequence[Token]) -> list[dict[str, object]]:
        chats = await self.store.chats.by_id(token.chat_id or 0 for token in tokens)
        people = await self.store.people.by_id(token.person_id or 0 for token in tokens)
        return [
            {
                "id": token.id,
                "kind": token.kind,
                "name": token.name,
                "operator": token.chat_id is None and token.person_id is None,
                "chat": chats[token.chat_id].name if token.chat_id in chats else None,
                "person": people[token.person_id].name if token.person_id in people else None,
                "created": token.created,
                "expires": token.expires,
            }
            for token in tokens
        ]
