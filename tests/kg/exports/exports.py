"""Small invented exports, in each platform's layout."""

import json
from contextlib import ExitStack

from kg.errors import InputError
from kg.exports.files import ByteCounter
from kg.exports.formats import Export, find_exports
from kg.exports.records import ExportedMessage, ImportOptions

NOON = 1772452800  # 2026-03-02T12:00:00Z


def write(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(value if isinstance(value, str) else json.dumps(value, indent=1), encoding="utf-8")
    return path


def entries(path, **options):
    with ExitStack() as stack:
        found = find_exports(path, ByteCounter(), stack)
        return [
            e
            for export in found
            for e in (export.read(ImportOptions(**options)) if isinstance(export, Export) else [export])
        ]


def said(path, **options):
    """Raises the first fault."""
    found = entries(path, **options)
    for entry in found:
        if isinstance(entry, InputError):
            raise entry
    return [entry for entry in found if isinstance(entry, ExportedMessage)]


def row(id="m1", text="We chose Postgres.", **fields):
    return {"id": id, "chat": "team", "speaker": "Ana", "time": "2026-03-02T12:00:00+00:00", "text": text, **fields}


def transcript(path, *rows):
    return write(path, "".join(json.dumps(row) + "\n" for row in rows))


def telegram_message(id, text="hello", **fields):
    sender = {"from": "Ana", "from_id": "user7"}
    return {"id": id, "type": "message", "date_unixtime": str(NOON + abs(id) % 1000), **sender, "text": text, **fields}


def telegram_chat(*messages, type="private_supergroup", id=555, name="Crew"):
    return {"name": name, "type": type, "id": id, "messages": list(messages)}


def discord_message(id, content="hello", **fields):
    author = {"id": "7", "name": "ana", "nickname": "Ana", "isBot": False}
    time = "2026-03-02T13:00:00.25+01:00"
    return {"id": str(id), "type": "Default", "timestamp": time, "content": content, "author": author, **fields}


def discord_channel(*messages, **channel):
    channel = {"id": "20", "type": "GuildTextChat", "categoryId": "10", "category": "ops", "name": "crew", **channel}
    return {"guild": {"id": "1", "name": "Guild"}, "channel": channel, "messages": list(messages)}


def slack_message(second, text="hello", **fields):
    return {"type": "message", "user": "U1", "text": text, "ts": f"{NOON + second}.000100", **fields}


def slack_export(folder, **days):
    ana = {"id": "U1", "team_id": "T1", "name": "ana", "profile": {"real_name": "Ana"}}
    write(folder / "users.json", [ana, {"id": "U2", "team_id": "T1", "name": "deploy", "is_bot": True}])
    write(folder / "channels.json", [{"id": "C1", "name": "general"}, {"id": "C2", "name": "café"}])
    write(folder / "groups.json", [{"id": "G1", "name": "board"}])
    write(folder / "mpims.json", [{"id": "G2", "name": "mpdm"}])
    write(folder / "dms.json", [{"id": "D1", "members": ["U1", "U3"]}])
    for name, messages in days.items():
        write(folder / name / "2026-03-02.json", messages)
    return folder
