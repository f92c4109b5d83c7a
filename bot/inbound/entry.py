"""Getting events through the gate, whatever one of them does to it."""

import logging
from collections.abc import Sequence

from bot.events import Event
from bot.inbound.gate import Gate
from bot.logs import where_raised
from kg.store.db.database import StoreError

log = logging.getLogger(__name__)


async def enter(gate: Gate, events: Sequence[Event], *, late: bool = False) -> None:
    """Raises only StoreError. A platform repeats what was not accepted, so one bad event would stop it for good."""
    try:
        await gate.accept(events, late=late)
    except StoreError:
        raise
    except Exception as error:
        if len(events) > 1:
            for event in events:
                await enter(gate, [event], late=late)
        elif events:
            log.error("An event in %s is left out: %s", events[0].place.id, where_raised(error))
