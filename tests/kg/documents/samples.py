"""Documents and a site for the tests, made here."""

import zlib
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import web

from tests.standins.server import serve

# Invented documents, saved by LibreOffice 7.4.
SAVED = Path(__file__).parents[2] / "fixtures" / "documents"
HANDBOOK = """# Handbook

## Storage

The billing service is called Ledger. Ledger uses Postgres for invoices, and
Maria Keller works at Acme Corp on it. Backups run every night at two and are kept for a month.
"""


def text_of(content):
    return "".join(chunk.text for chunk in content.chunks)


def page(title, body, head=""):
    return f"<!doctype html><html lang=en><head><title>{title}</title>{head}</head><body><main>{body}</main></body>"


def prose(seed, paragraphs=12):
    """Each paragraph names things that the patterns know, and a few words that no other has."""
    tools = ["Postgres", "Redis", "Kafka", "Docker", "Django"]
    return f"# Manual {seed}\n\n" + "\n\n".join(
        f"The service Orbit{seed}x{at} uses {tools[(seed + at) % 5]}. It keeps the records of region{seed}x{at} and "
        "answers within a second, as long as nobody changes its settings while it is running. " * 2
        for at in range(paragraphs)
    )


def pdf(*pages, title="", streams=()):
    """A PDF with a line of text on each page. `streams` are further pages, given as drawing commands."""
    drawn = [f"BT /F1 12 Tf 72 720 Td ({text}) Tj ET".encode("cp1252") for text in pages] + list(streams)
    kids = " ".join(f"{5 + 2 * at} 0 R" for at in range(len(drawn)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(drawn)} >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        f"<< /Title ({title}) >>".encode(),
    ]
    for packed in map(zlib.compress, drawn):
        page_keys = b"/Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >>"
        objects.append(b"<< %s /Contents %d 0 R >>" % (page_keys, len(objects) + 2))
        objects.append(b"<< /Length %d /Filter /FlateDecode >>\nstream\n%s\nendstream" % (len(packed), packed))
    content, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R /Info 4 0 R >>\nstartxref\n%d\n%%%%EOF\n"
    return content + table + trailer % (len(objects) + 1, len(content))


@dataclass
class Site:
    """A page is HTML, or a handler."""

    pages: dict
    url: str = ""
    asked: list = field(default_factory=list)

    @property
    def host(self):
        return self.url.removeprefix("http://")

    @property
    def port(self):
        return self.url.rpartition(":")[2]

    async def answer(self, request):
        self.asked.append(request.path)
        if (found := self.pages.get(request.path)) is None:
            raise web.HTTPNotFound
        return await found(request) if callable(found) else web.Response(text=found, content_type="text/html")


@asynccontextmanager
async def serving(pages):
    site, app = Site(pages), web.Application()
    app.router.add_get("/{path:.*}", site.answer)
    async with serve(app) as site.url:
        yield site


def answering(status=200, body=b"", **headers):
    async def handler(request):
        return web.Response(status=status, body=body, headers={k.replace("_", "-"): v for k, v in headers.items()})

    return handler
