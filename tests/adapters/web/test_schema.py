"""Schemathesis makes requests from the OpenAPI document, and none may end in a server error."""

import asyncio
import os
import re
from random import Random

import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from tests.kg.documents.samples import page, serving

# For each operation. A thorough run sets KITH_TEST_EXAMPLES, and passes --timeout=0.
EXAMPLES = int(os.environ.get("KITH_TEST_EXAMPLES", 5))
CHECKS = (not_a_server_error, content_type_conformance, response_schema_conformance)
# Names made at random would never get past "not found".
KNOWN = {
    "name": ["memory", "fleet"],
    "id": [1, 5, 12],
    "chat": ["engineering", ""],
    "as": ["Bram", ""],
    "node": ["gate", "fact:8", "person:2"],
    "operation": ["search", "nodes", "centrality", "communities", "impact_analysis", "validate"],
}
# The routes that change graphs are the operator's, and need a graph that Kith created.
CHANGING = re.compile(r"(POST|PATCH|DELETE) .*/kg/(?!.*/query)")
OWN = {"name": ["own"], "node": ["gate"], "source": ["gate"], "target": ["quay"], "first": ["own"], "second": ["fleet"]}


def try_operation(operation, site, tokens, known, page_url):
    """Gives the statuses of the answers."""
    statuses = set()
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(cases, st.sampled_from(tokens), st.integers().map(Random))
    def attempt(case, token, chance):
        for values in (case.path_parameters, case.query, case.body):
            for key in sorted(known.keys() & values.keys()) if isinstance(values, dict) else ():
                if chance.random() > 0.2:
                    values[key] = chance.choice(known[key])
        # Kith fetches this, so it is never left to chance.
        if isinstance(case.body, dict) and isinstance(case.body.get("url"), str):
            case.body["url"] = page_url
        response = case.call(site.url, headers={"Authorization": f"Bearer {token}"}, timeout=60)
        case.validate_response(response, checks=CHECKS)
        statuses.add(response.status_code)

    attempt()
    return statuses


async def test_no_request_ends_in_a_server_error_or_in_an_answer_of_another_shape(start, database):
    async with serving({"/": page("Tides", "<p>High water is at noon, and low water at six.</p>")}) as other:
        documents = {"allow_hosts": [other.host], "read_links": False}
        site = await start(web={"requests_per_minute": 10**6}, documents=documents, database=str(database))
        api = await site.api()
        await api.post("/chat", json={"text": "Why Postgres?", "chat": "engineering"})
        await api.post("/crawl/store", json={"url": other.url, "chat": "engineering"})
        schema = schemathesis.openapi.from_dict((await api.get("/openapi.json")).json())
        tokens = [await site.token(), await site.token("engineering", "Bram")]
        operations = [result.ok() for result in schema.get_all_operations()]
        await api.post("/kg/databases", json={"name": "own"})
        bulk = {"nodes": [{"name": "gate"}, {"name": "quay"}], "edges": [{"source": "quay", "target": "quay"}]}
        own = OWN | {"edge": (await api.post("/kg/databases/own/bulk", json=bulk)).json()["edges"]}
        statuses = {}
        for operation in sorted(
            operations, key=lambda one: (one.method.lower() == "delete", one.path.endswith("{name}"))
        ):
            given = (tokens[:1], own) if CHANGING.match(operation.label) else (tokens, KNOWN)
            statuses[operation.label] = await asyncio.to_thread(try_operation, operation, site, *given, other.url)
    assert sum(min(seen) < 300 for seen in statuses.values()) > 0.75 * len(operations), statuses
