"""What the models have cost, for the operator."""

from dataclasses import asdict
from datetime import date

from kg.store.store import Store
from kg.store.turns.usage import Grouping, Spent


async def spent_by(store: Store, grouping: Grouping, since: date) -> list[tuple[str, Spent]]:
    """Chats and people by name."""
    rows = await store.usage.by(grouping, since)
    if grouping not in ("chat", "person"):
        return [(str(key), spent) for key, spent in rows.items()]
    named = await (store.chats if grouping == "chat" else store.people).by_id(map(int, rows))
    return [(named[int(key)].name if key in named else "(none)", spent) for key, spent in rows.items()]


def spent_json(spent: Spent) -> dict[str, object]:
    """`cost` is null if any part of it is unknown. `known_cost` is that of the calls that had a price."""
    return asdict(spent) | {"cost": None if spent.unpriced_tokens else spent.cost, "known_cost": spent.cost}
