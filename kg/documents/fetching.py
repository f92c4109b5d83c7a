"""Fetching an address that anyone may have written: over HTTP only, from public hosts only, and within limits."""

import asyncio
import socket
import ssl
import zlib
from collections.abc import Awaitable, Callable, Collection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import aiohttp
from aiohttp.abc import AbstractResolver
from yarl import URL

from kg.documents.errors import UnreadableError
from kg.text import one_line
from kg.types.documents import RawSource

ROBOT_NAME = "Kith"
HEADERS = {
    "User-Agent": f"Mozilla/5.0 (compatible; {ROBOT_NAME}/1.0)",
    "Accept": "text/html, text/markdown, application/pdf, text/plain;q=0.9, */*;q=0.1",
    "Accept-Encoding": "gzip",
}
MOST_REDIRECTS = 5
REDIRECTS = (301, 302, 303, 307, 308)
# IPv6 addresses that stand for the IPv4 address in their last four bytes: mapped ones, and those of NAT64.
CARRYING_IPV4 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))
GLOBAL_IPV6 = ip_network("2000::/3")
# Not private by Python's tables, or not in every release: protocol assignments, and Azure's platform address.
NOT_PUBLIC = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))
# With this, zlib takes the headers of both gzip and deflate.
ANY_HEADER = 32 + zlib.MAX_WBITS


class StatusError(UnreadableError):
    """A server answered with a status that gives no page."""

    def __init__(self, status: int) -> None:
        super().__init__(f"the server answered with status {status}")
        self.status = status


class _NotPublicError(Exception):
    """No `OSError`, which aiohttp would take as a reason to try again."""


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if any(address in network for network in CARRYING_IPV4):
            address = IPv4Address(address.packed[-4:])
        elif address not in GLOBAL_IPV6 or address.sixtofour or address.teredo:
            return False
    return address.is_global and not address.is_multicast and not any(address in net for net in NOT_PUBLIC)


def web_address(text: str) -> URL:
    """Without its fragment."""
    try:
        url = URL(text.strip())
        if url.scheme in ("http", "https") and url.host:
            return url.with_path(url.raw_path, encoded=True, keep_query=True)
    except ValueError:
        raise UnreadableError("it is no valid address") from None
    raise UnreadableError("only http and https addresses are fetched")


def host_and_port(url: URL) -> str:
    return f"{url.host_subcomponent}:{url.port}"


def _public_socket(target: aiohttp.AddrInfoType) -> socket.socket:
    """Every connection starts here with the very address that it will go to, whatever a resolver said before."""
    family, kind, protocol, _, address = target
    try:
        allowed = is_public(str(address[0]))
    except ValueError:  # Such as 0x7f.1, which the system would read as an address.
        allowed = False
    if not allowed:
        raise _NotPublicError
    return socket.socket(family, kind, protocol)


class Fetcher:
    """The client that fetches pages, from public hosts only.

    `allowed` are the hosts, each with or without a port, that need not be public.
    """

    def __init__(
        self, allowed: Collection[str], most_bytes: int, seconds: float, resolver: AbstractResolver | None = None
    ) -> None:
        self._allowed = allowed
        self._most_bytes, self._seconds = most_bytes, seconds
        self._resolver = resolver
        self._sessions: dict[bool, aiohttp.ClientSession] = {}

    async def close(self) -> None:
        while self._sessions:
            await self._sessions.popitem()[1].close()

    async def fetch(self, address: str, check: Callable[[URL], Awaitable[None]] | None = None) -> RawSource:
        """`check` sees each address that a redirect leads to, and may raise."""
        url = web_address(address)
        try:
            async with asyncio.timeout(self._seconds):
                for _ in range(MOST_REDIRECTS + 1):
                    async with self._session(url).get(url, allow_redirects=False) as response:
                        if response.status not in REDIRECTS or "Location" not in response.headers:
                            return await self._read(url, response)
                        url = web_address(str(url.join(URL(response.headers["Location"]))))
                    if check:
                        await check(url)
        except _NotPublicError:
            raise UnreadableError(f"{url.host} is not a public host, and documents.allow_hosts lacks it") from None
        except TimeoutError:
            raise UnreadableError(f"fetching it took more than {self._seconds:g} seconds") from None
        except (aiohttp.ClientError, OSError, ValueError, zlib.error) as error:
            raise UnreadableError(_cause(url, error)) from None
        raise UnreadableError(f"it redirects more than {MOST_REDIRECTS} times")

    def _session(self, url: URL) -> aiohttp.ClientSession:
        guarded = not any(name in self._allowed for name in (url.host, url.host_subcomponent, host_and_port(url)))
        if guarded not in self._sessions:
            connector = aiohttp.TCPConnector(
                resolver=self._resolver, socket_factory=_public_socket if guarded else None, happy_eyeballs_delay=None
            )
            self._sessions[guarded] = aiohttp.ClientSession(
                connector=connector,
                headers=HEADERS,
                auto_decompress=False,
                cookie_jar=aiohttp.DummyCookieJar(),
                # Leaves time for a host's next address when one of them does not answer.
                timeout=aiohttp.ClientTimeout(sock_connect=self._seconds / 3),
            )
        return self._sessions[guarded]

    async def _read(self, url: URL, response: aiohttp.ClientResponse) -> RawSource:
        if response.status >= 300:
            raise StatusError(response.status)
        too_large = UnreadableError(f"it is larger than {self._most_bytes >> 20} MB")
        if (response.content_length or 0) > self._most_bytes:
            raise too_large
        encoding = response.headers.get("Content-Encoding", "identity").lower()
        if encoding not in ("identity", "gzip", "x-gzip", "deflate"):
            raise UnreadableError(f"the server packed it with {one_line(encoding, 20)}, which was not asked for")
        unpacker = None if encoding == "identity" else zlib.decompressobj(ANY_HEADER)
        content, received = bytearray(), 0
        async for piece in response.content.iter_chunked(1 << 16):
            received += len(piece)
            content += unpacker.decompress(piece, self._most_bytes + 1 - len(content)) if unpacker else piece
            if max(len(content), received) > self._most_bytes:
                raise too_large
        if unpacker and received and not unpacker.eof:
            raise UnreadableError("the server's answer breaks off")
        return RawSource(bytes(content), url.path, str(url.with_user(None)), response.content_type, response.charset)


def _cause(url: URL, error: Exception) -> str:
    """In Kith's words, since aiohttp's hold the whole address, with any token in it."""
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return f"there is no host {url.host}"
    if isinstance(error, aiohttp.ClientSSLError | ssl.SSLError):
        return f"{url.host} has no valid certificate"
    if isinstance(error, aiohttp.ClientConnectorError):
        return f"{url.host} cannot be reached"
    if isinstance(error, ValueError):
        return "it is no valid address"
    return "the server's answer breaks off or is damaged"
