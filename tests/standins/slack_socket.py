"""Slack's end of Socket Mode, for one app."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from aiohttp import WSMsgType, web

MAX_RETRIES = 3


@dataclass
class Delivery:
    kind: str
    payload: dict
    attempt: int = 0
    answer: dict | None = None
    """The acknowledgement, once one came."""


class Socket:
    """Retries follow each other at `ack_seconds`, where Slack waits for minutes."""

    def __init__(self, on_acknowledged):
        self.ack_seconds = 3
        self.enabled = True
        self.keeps_events = True
        """False stands for an absence that outlasts Slack's retries."""
        self.deliveries = []
        self.connections = {}
        self.opened = 0
        self._on_acknowledged = on_acknowledged
        self._numbers = count(1)
        self._tickets = set()
        self._envelopes = {}
        self._timers = {}
        self._held = []

    def ticket(self):
        self._tickets.add(ticket := f"FAKE-canary-ticket-{next(self._numbers)}")
        return ticket

    async def handle(self, request):
        if (ticket := request.query.get("ticket")) not in self._tickets:
            raise web.HTTPForbidden
        self._tickets.remove(ticket)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if not self.enabled:
            await socket.send_json({"type": "disconnect", "reason": "link_disabled"})
            await socket.close()
            return socket
        await socket.send_json({"type": "hello", "num_connections": len(self.connections) + 1})
        self.connections[socket] = request.transport
        self.opened += 1
        try:
            for envelope_id in list(self._timers):
                self._expire(envelope_id)
            await self._flush()
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._acknowledge(frame.json())
        finally:
            self.connections.pop(socket, None)
        return socket

    async def deliver(self, kind, payload, attempt=0):
        self.deliveries.append(delivery := Delivery(kind, payload, attempt))
        if self.connections:
            await self._send(delivery)
        else:
            self._keep(delivery)
        return delivery

    async def announce_end(self, reason):
        for socket in list(self.connections):
            await socket.send_json({"type": "disconnect", "reason": reason})

    def drop(self):
        while self.connections:
            self.connections.popitem()[1].abort()

    def close(self):
        for timer in self._timers.values():
            timer.cancel()
        self.drop()

    def _keep(self, delivery):
        """A command that is not acknowledged just fails."""
        if self.keeps_events and delivery.kind == "events_api" and delivery.attempt < MAX_RETRIES:
            delivery.attempt += 1
            self._held.append(delivery)

    async def _flush(self):
        while self._held and self.connections:
            await self._send(self._held.pop(0))

    async def _send(self, delivery):
        envelope_id = f"envelope-{next(self._numbers)}"
        self._envelopes[envelope_id] = delivery
        self._timers[envelope_id] = asyncio.create_task(self._await_acknowledgement(envelope_id))
        envelope = {
            "envelope_id": envelope_id,
            "type": delivery.kind,
            "payload": delivery.payload,
            "accepts_response_payload": delivery.kind == "slash_commands",
        }
        if delivery.kind == "events_api":
            envelope |= {"retry_attempt": delivery.attempt, "retry_reason": "timeout" if delivery.attempt else ""}
        with suppress(ConnectionError):
            await list(self.connections)[-1].send_json(envelope)

    async def _await_acknowledgement(self, envelope_id):
        await asyncio.sleep(self.ack_seconds)
        del self._timers[envelope_id]
        self._keep(self._envelopes[envelope_id])
        await self._flush()

    def _expire(self, envelope_id):
        self._timers.pop(envelope_id).cancel()
        self._keep(self._envelopes[envelope_id])

    def _acknowledge(self, answer):
        delivery = self._envelopes[answer["envelope_id"]]
        if timer := self._timers.pop(answer["envelope_id"], None):
            timer.cancel()
        delivery.answer = answer
        self._on_acknowledged(delivery)
