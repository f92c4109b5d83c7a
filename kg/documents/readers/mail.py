"""E-mail: who wrote to whom and when, the body, and the attachments that Kith can read."""

from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import cast

from kg.documents.errors import UnreadableError
from kg.documents.readers.formats import parse
from kg.documents.readers.html import whole_text
from kg.documents.readers.parsed import ParsedDocument, decoded
from kg.documents.readers.text import tidied
from kg.text import one_line
from kg.types.documents import RawSource

HEADERS = ("From", "To", "Cc", "Date", "Subject")


def read_mail(raw: RawSource) -> ParsedDocument:
    # An editor may have saved it with a byte-order mark, or in UTF-16.
    marked = raw.content.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"))
    content = decoded(raw.content, None).encode() if marked else raw.content
    mail = message_from_bytes(content.lstrip(), policy=policy.default)
    left_out: list[str] = []
    sections = [("", text) for text in _message(mail, left_out)]
    return ParsedDocument(sections, str(mail["Subject"] or ""), left_out=left_out)


def _message(mail: EmailMessage, left_out: list[str]) -> Iterator[str]:
    yield "\n".join(f"{name}: {one_line(str(mail[name]))}" for name in HEADERS if mail[name])
    yield from _part(mail, left_out)


def _part(part: EmailMessage, left_out: list[str]) -> Iterator[str]:
    kind, name = part.get_content_type(), one_line(part.get_filename() or "")
    if part.is_multipart():
        parts = cast(list[EmailMessage], part.get_payload())
        if kind == "multipart/alternative":
            # The last is the richest, and the one that a mail program shows.
            parts = [one for one in parts if one.get_content_type() != "text/calendar"][-1:]
        for one in parts:
            yield from (_message if kind == "message/rfc822" else _part)(one, left_out)
        return
    content, charset = cast(bytes, part.get_payload(decode=True) or b""), part.get_content_charset()
    if kind == "text/html" and not name:
        yield from (text for _, text in whole_text(decoded(content, charset)))
    elif kind == "text/plain" and not name:
        text = decoded(content, charset).replace("\r\n", "\n")
        if str(part.get_param("format")).lower() == "flowed":
            text = text.replace(" \n", "" if str(part.get_param("delsp")).lower() == "yes" else " ")
        yield tidied(text)
    elif part.is_attachment() or not kind.startswith("image/"):
        yield f"# {name or kind}"
        try:
            attached = parse(RawSource(content, name, media_type=kind, charset=charset))[1]
        except UnreadableError as error:
            left_out.append(f"the attachment {name or kind} ({error})")
        else:
            left_out += [f"{what} of {name}" for what in attached.left_out]
            yield from (text for _, text in attached.sections)
