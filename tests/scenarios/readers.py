"""The ways of reading memory from outside a chat."""

from kg.memory.export import fact_json


async def outside_readings(kith, chat, person):
    """Each way's name, and all that it gives that person in that chat."""
    audience = await kith.audiences.of(chat, person)
    yield "facts", str([fact_json(fact) for fact in await kith.memory.facts.all(audience, history=True)])
    yield "export", str([page async for page in kith.store.messages.pages(audience)])
