"""Tokens, signing in, other sites, and the limits."""

import asyncio
import logging
import re
from datetime import timedelta

import httpx
import pytest

from adapters.web.cookies import COOKIE
from adapters.web.guard import REFUSALS_PER_MINUTE, Guard
from bot.runtime.backend import backend_of
from tests.adapters.web.site import OFFSITE, PRIVATE, refusal
from tests.databases import stored_bytes

SESSION = "/api/v1/session"


async def test_all_but_the_health_checks_and_signing_in_needs_a_token(site):
    stranger, operator = await site.client(), await site.client(await site.token())
    paths = (await operator.get("/openapi.json")).json()["paths"]
    routes = {(method, re.sub(r"\{\w+\}", "1", path)) for path, methods in paths.items() for method in methods}
    others = {("get", path) for path in ("/metrics", "/openapi.json", "/api/v1/openapi.json", "/nowhere")}
    for method, path in routes - {("post", SESSION)} | others:
        # There are more routes than a stranger may be refused in a minute.
        site.kith.clock.advance(seconds=1)
        response = await stranger.request(method, path)
        assert refusal(response) == (401, "unauthorized"), path
        assert response.headers["www-authenticate"] == "Bearer"
    for path in ("/healthz", "/readyz"):
        assert (await stranger.get(path)).json() == {"status": "ok"}
    assert (await stranger.get("/")).status_code == 401


async def test_a_token_is_stored_as_a_hash_and_ends_when_it_is_revoked_or_expires(site, kith, tmp_path):
    made = (await asyncio.to_thread(kith, "token", "create", "--name", "ci", "--json")).json
    brief = (await asyncio.to_thread(kith, "token", "create", "--days", "1", "--json")).json
    program, visitor, browser = await site.client(made["token"]), await site.client(brief["token"]), await site.client()
    assert (await browser.post(SESSION, json={"token": made["token"]})).status_code == 204
    assert [(await one.get(SESSION)).json()["operator"] for one in (program, visitor, browser)] == [True] * 3

    stored = await stored_bytes(tmp_path / "home" / "kith.db")
    listed = (await asyncio.to_thread(kith, "token", "list")).out
    for secret in (made["token"], browser.cookies[COOKIE]):
        assert secret.encode() not in stored and secret not in listed

    assert (await asyncio.to_thread(kith, "token", "revoke", "ci")).status == 0
    assert [(await one.get(SESSION)).status_code for one in (program, visitor, browser)] == [401, 200, 401]
    assert (await asyncio.to_thread(kith, "token", "revoke", "ci")).status == 2
    site.kith.clock.advance(days=1, seconds=1)
    assert (await visitor.get(SESSION)).status_code == 401


async def test_a_bound_token_keeps_to_its_audience_and_has_none_of_the_operators_rights(site, kith):
    made = (await asyncio.to_thread(kith, "token", "create", "--chat", "harbour", "--as", "Bram", "--json")).json
    bram = await site.client(made["token"])
    assert (await bram.get(SESSION)).json() == {"name": "Kith", "operator": False, "chat": "harbour", "person": "Bram"}
    heard = (await bram.get("/api/v1/messages?limit=500&chat=harbour")).text
    assert "Rotterdam" in heard and PRIVATE not in heard and OFFSITE not in heard
    for path in ("messages?chat=offsite", "memory/facts?as=Ana", "turns", "turns/1", "status", "usage", "schedules"):
        assert refusal(await bram.get(f"/api/v1/{path}")) == (403, "forbidden"), path
    assert refusal(await bram.get("/metrics")) == (403, "forbidden")
    assert refusal(await bram.post("/api/v1/chat", json={"text": "/export"})) == (403, "forbidden")

    browser = await site.client()
    await browser.post(SESSION, json={"token": made["token"]})
    assert (await browser.get(SESSION)).json()["operator"] is False

    reader = await site.api("harbour")
    assert (await reader.get("/memory/facts")).json()["total"]
    for path in ("/memory/facts", "/messages", "/chat"):
        assert refusal(await reader.post(path, json={"text": "I live in Oslo."})) == (403, "forbidden")


async def test_the_link_signs_in_once_and_leaves_a_strict_cookie(start, caplog):
    caplog.set_level(logging.DEBUG)
    site = await start(empty=True)
    link, late, first, second = await site.link(), await site.link(), await site.client(), await site.client()
    code = link.partition("code=")[2]
    assert (await (await site.client(code)).get(SESSION)).status_code == 401

    followed = await first.get(link)
    assert (followed.status_code, followed.headers["location"]) == (303, "/")
    assert {"httponly", "samesite=strict"} <= set(followed.headers["set-cookie"].lower().split("; "))
    assert (await first.get("/")).status_code == 200
    assert (await second.get(link)).status_code == 401
    site.kith.clock.advance(hours=1, seconds=1)
    assert (await second.get(late)).status_code == 401
    assert not [record for record in caplog.records if code in record.getMessage() and "http" not in record.name]

    cookie = {"Cookie": f"{COOKIE}={first.cookies[COOKIE]}"}
    assert (await second.get(SESSION, headers=cookie)).status_code == 200
    await first.delete(SESSION)
    assert (await second.get(SESSION, headers=cookie)).status_code == 401


async def test_of_two_who_follow_a_link_at_once_only_one_gets_in(start):
    site = await start(empty=True)
    link = await site.link()
    responses = await asyncio.gather(*[(await site.client()).get(link) for _ in range(4)])
    assert sorted(response.status_code for response in responses) == [303, 401, 401, 401]


async def test_a_cookie_ends_no_later_than_the_token_that_it_was_traded_for(start):
    site = await start(empty=True)
    browser, secret = await site.client(), await site.token(expires=site.kith.clock() + timedelta(hours=2))
    assert refusal(await browser.post(SESSION, json={"token": secret[:-1]})) == (401, "unauthorized")
    await browser.post(SESSION, json={"token": f" {secret}\n"})
    assert (await browser.get(SESSION)).status_code == 200
    site.kith.clock.advance(hours=2, seconds=1)
    assert (await browser.get(SESSION)).status_code == 401


async def test_other_host_names_and_other_sites_are_refused_even_with_a_token(start):
    site = await start(empty=True, web={"hosts": ["Kith"]})
    api = await site.api()
    assert site.url.startswith("http://127.0.0.1:")
    for host in ("localhost", "LOCALHOST:8765", "[::1]:80", "kith:8765"):
        assert (await api.get("/session", headers={"Host": host})).status_code == 200, host
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", "192.0.2.1", "a@localhost"):
        assert refusal(await api.get("/session", headers={"Host": host})) == (400, "bad_request"), host
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", f"{site.url}.other.example"):
        response = await api.post("/memory/facts", json={"text": "I live in Oslo."}, headers={"Origin": origin})
        assert refusal(response) == (403, "forbidden"), origin
        assert "access-control-allow-origin" not in response.headers
    assert (await api.get("/messages", headers={"Origin": site.url})).json()["total"] == 0


async def test_behind_a_proxy_it_answers_to_its_public_name_with_a_secure_cookie(start):
    site = await start(empty=True, web={"url": "https://Kith.example.org:443/"})
    public = {"Host": "kith.example.org", "Origin": "https://kith.example.org"}
    # The site's own address is now the public one, so the request is handed to the guard directly.
    async with httpx.AsyncClient(
        transport=httpx.ASGITransport(Guard(backend_of(site.kith))), base_url="http://localhost"
    ) as proxy:
        response = await proxy.post(SESSION, json={"token": await site.token()}, headers=public)
    assert "; Secure" in response.headers["set-cookie"]


async def test_every_answer_has_the_security_headers_and_every_error_the_one_shape(start, monkeypatch, caplog):
    site = await start(empty=True)
    client = await site.client(await site.token())
    search = "/api/v1/memory/search"
    refused = [
        (await client.get("/api/v1/nowhere"), 404, "not_found", "openapi.json"),
        (await client.get("/static/%2e%2e/guard.py"), 404, "not_found", "Not Found"),
        (await client.put(search), 405, "method_not_allowed", "openapi.json"),
        (await client.post(search, content="{"), 422, "invalid", "JSON"),
        (await client.post(search, json={}), 422, "invalid", "`query`"),
        (await client.post(search, json={"query": "a", "caht": "b"}), 422, "invalid", "`caht`"),
        (await client.post(search, json={"query": "a", "chat": "b"}), 404, "not_found", "no chat called 'b'"),
        (await client.get("/api/v1/messages?limit=501"), 422, "invalid", "`limit`"),
        (await client.get("/api/v1/memory/graph?type=ship"), 400, "bad_request", "'ship'"),
    ]

    async def broken(audience):
        raise RuntimeError(PRIVATE)

    monkeypatch.setattr(site.kith.store.messages, "count", broken)
    refused.append((await client.get("/api/v1/messages"), 500, "internal", "Its log says where"))
    for response, status, code, words in refused:
        assert refusal(response) == (status, code)
        assert words in response.json()["error"]["message"]
    assert "RuntimeError" in caplog.text and PRIVATE not in caplog.text + refused[-1][0].text

    served = [await client.get(path) for path in ("/", "/static/console.js", "/healthz", SESSION)]
    for response in (*served, *(one for one, *_ in refused)):
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert response.headers["x-content-type-options"] == "nosniff"
        assert response.headers["cache-control"] == "no-store"


async def test_a_body_past_the_limit_is_refused_whether_or_not_it_declares_its_length(start):
    api = await (await start(empty=True, web={"max_body_kilobytes": 1})).api()

    async def chunks():
        for _ in range(3):
            yield b" " * 500

    assert refusal(await api.post("/memory/facts", json={"text": "a" * 1024})) == (413, "too_large")
    assert refusal(await api.post("/memory/facts", content=chunks())) == (413, "too_large")
    assert (await api.post("/memory/facts", json={"text": "a" * 1000})).status_code == 201


async def test_each_token_has_a_rate_of_its_own_and_guessing_is_slowed(start):
    site = await start(empty=True, web={"requests_per_minute": 2})
    busy, other, guessing = await site.api(), await site.api(), await site.client("kith_wrong")
    assert [(await busy.get("/session")).status_code for _ in range(2)] == [200, 200]
    refused = await busy.get("/session")
    assert refusal(refused) == (429, "too_many_requests")

    guesses = await asyncio.gather(*(guessing.get(SESSION) for _ in range(REFUSALS_PER_MINUTE + 20)))
    assert {guess.status_code for guess in guesses} == {401, 429}
    assert (await guessing.get("/healthz")).status_code == (await other.get("/session")).status_code == 200
    site.kith.clock.advance(seconds=int(refused.headers["retry-after"]))
    assert (await busy.get("/session")).status_code == 200


def test_a_link_is_made_only_for_a_port_that_is_known(kith, monkeypatch):
    assert kith("token", "link", "--json").json["link"].startswith("http://127.0.0.1:8765/login?code=kith_")
    monkeypatch.setenv("KITH_WEB__PORT", "0")
    assert kith("token", "link").status == 2
    assert kith("token", "link", "--port", "9000").out.startswith("http://127.0.0.1:9000/")


@pytest.mark.parametrize("url", ["kith.example.org", "https://example.org/kith", "https://me@example.org"])
def test_a_public_address_that_is_no_origin_is_refused_at_the_start(kith, monkeypatch, url):
    monkeypatch.setenv("KITH_WEB__URL", url)
    done = kith("token", "link")
    assert done.status == 2 and "web.url" in done.err
