"""Every connection here goes to a server of the test's own, on loopback."""

import asyncio
import gzip
import socket

import pytest
from aiohttp import web
from aiohttp.abc import AbstractResolver

from kg.documents.errors import UnreadableError
from kg.documents.fetching import Fetcher, is_public
from tests.kg.documents.samples import answering, serving

MEGABYTE = 1 << 20


class Loopback(AbstractResolver):
    """Leads every name to this machine, as a hostile name server could."""

    async def resolve(self, host, port=0, family=socket.AF_INET):
        if host == "nowhere.test":
            raise OSError("unknown")
        return [{"hostname": host, "host": "127.0.0.1", "port": port, "family": socket.AF_INET, "proto": 0, "flags": 0}]

    async def close(self):
        pass


async def fetch(address, allowed=("docs.test",), seconds=30):
    fetcher = Fetcher(allowed, MEGABYTE, seconds, Loopback())
    try:
        return await fetcher.fetch(address)
    finally:
        await fetcher.close()


PRIVATE = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8 198.18.0.1 224.0.0.1
    255.255.255.255 :: ::1 fe80::1 fc00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::"""


def test_only_addresses_of_the_open_internet_are_public():
    assert not list(filter(is_public, PRIVATE.split()))
    assert all(map(is_public, ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"]))


@pytest.mark.parametrize("host", ["inner.test", "127.0.0.1", "[::ffff:127.0.0.1]", "2130706433", "0x7f.1", "127.1"])
async def test_a_host_that_is_not_public_is_never_connected_to(host):
    async with serving({"/": "inside"}) as site:
        with pytest.raises(UnreadableError):
            await fetch(f"http://{host}:{site.port}/")
        assert site.asked == []


async def test_an_allowed_host_is_fetched_and_one_allowed_with_a_port_only_there():
    async with serving({"/": "one"}) as one, serving({"/": "two"}) as two:
        allowed = [f"docs.test:{one.port}"]
        assert (await fetch(f"http://DOCS.test:{one.port}#top", allowed)).content == b"one"
        with pytest.raises(UnreadableError, match=r"docs\.test is not a public host"):
            await fetch(f"http://docs.test:{two.port}/", allowed)
        assert two.asked == []


async def test_each_redirect_is_checked_again():
    async with serving({"/": "inside", "/here": "fine"}) as site:
        site.pages["/out"] = answering(302, Location=f"http://inner.test:{site.port}/")
        site.pages["/in"] = answering(301, Location="here")
        assert (await fetch(f"http://docs.test:{site.port}/in")).url == f"http://docs.test:{site.port}/here"
        with pytest.raises(UnreadableError, match=r"inner\.test is not a public host"):
            await fetch(f"http://docs.test:{site.port}/out")
        assert "/" not in site.asked


async def endless(request):
    response = web.StreamResponse()
    await response.prepare(request)
    while True:
        await response.write(bytes(1 << 16))


async def dripping(request):
    response = web.StreamResponse()
    await response.prepare(request)
    while True:
        await response.write(b".")
        await asyncio.sleep(0.05)


@pytest.mark.parametrize(
    ("handler", "reason"),
    [
        (answering(302, Location="file:///nothing"), "only http and https"),
        (answering(302, Location="/"), "redirects more than 5 times"),
        (answering(403), "status 403"),
        (answering(body=bytes(MEGABYTE + 1)), "larger than 1 MB"),
        (endless, "larger than 1 MB"),
        (answering(body=gzip.compress(bytes(20 * MEGABYTE)), Content_Encoding="gzip"), "larger than 1 MB"),
        (answering(body=gzip.compress(b"text" * 99)[:-12], Content_Encoding="gzip"), "breaks off"),
        (answering(body=b"plain", Content_Encoding="gzip"), "damaged"),
    ],
)
async def test_an_answer_past_a_limit_is_refused_with_the_reason(handler, reason):
    async with serving({"/": handler}) as site:
        with pytest.raises(UnreadableError, match=reason):
            await fetch(f"http://docs.test:{site.port}/")


async def test_a_server_that_drips_is_given_up():
    async with serving({"/": dripping}) as site:
        with pytest.raises(UnreadableError, match=r"more than 0\.3 seconds|cannot be reached|breaks off"):
            await fetch(f"http://docs.test:{site.port}/", seconds=0.3)


async def test_a_packed_page_is_unpacked():
    async with serving({"/": answering(body=gzip.compress(b"text" * 99_000), Content_Encoding="gzip")}) as site:
        assert (await fetch(f"http://docs.test:{site.port}/")).content == b"text" * 99_000


@pytest.mark.parametrize(
    ("address", "reason"),
    [("ftp://docs.test/a", "only http"), ("http://[", "no valid address"), ("http://nowhere.test/?key=k", "no host")],
)
async def test_a_bad_address_names_the_cause(address, reason):
    with pytest.raises(UnreadableError, match=reason):
        await fetch(address)
