from kg.memory.recall import Query
from kg.memory.results import Result, find
from kg.types.audience import OPERATOR


async def passages(audience, question, k):
    return [Result("passage", at, "", "", None, f"page {at}", 99, relevant=at < 3) for at in range(k)]


async def test_relevant_results_of_other_kinds_take_turns_with_the_messages(mind):
    await mind.hear("Ana: Soup at noon", "Ben: Fine")

    async def texts(kind):
        results = await find(mind.memory, OPERATOR, Query("soup"), 10, kind, {"passage": passages})
        return [result.text for result in results]

    assert await texts(None) == ["Soup at noon", "page 0", "page 1", "page 2", "Fine"]
    assert await texts("message") == ["Soup at noon", "Fine"]
    assert (len(await texts("passage")), await texts("node")) == (10, [])
