"""Prints the transcript of an invented team that builds a ferry timetable app, dated over the last three weeks.

python docs/demo.py > demo.jsonl && kith import demo.jsonl && kith web
"""

import json
from datetime import UTC, datetime, timedelta

DIRECT = "ana-and-kith"
# Days ago, the chat, and what was said.
CONVERSATIONS = (
    (
        21,
        "harbour",
        """Ana: Welcome, everyone. I'm the product lead for Tidewatch.
        Bram: Hello! I live in Rotterdam.
        Chidi: Hi all. I work at Northline Ferries, so ask me about timetables.
        Dora: I'm a designer. I live in Lisbon.
        Emil: I live in Bergen, and I love sailing.""",
    ),
    (
        19,
        "engineering",
        """Bram: Tidewatch needs somewhere to keep the timetables. MongoDB or Postgres?
        Emil: We decided to use MongoDB for the timetables.
        Farah: Tidewatch depends on Mapbox for the harbour maps.
        Bram: Fine by me. I'll set up Grafana by Friday.""",
    ),
    (
        16,
        "harbour",
        """Chidi: Northline Ferries can send us live positions from Bergen and Rotterdam.
        Ana: We decided to launch in Bergen first.
        Dora: I'll draw the departure board in Figma tomorrow.
        Emil: The harbour office in Bergen opens at seven, if we want to watch people use it.""",
    ),
    (
        13,
        "engineering",
        """Farah: Joining routes to tides in MongoDB takes four seconds. That won't do on a quay.
        Bram: I tried the same query in Postgres with PostGIS, and it took 30 ms.
        Emil: We decided to use Postgres instead of MongoDB.
        Farah: Good. Tidewatch uses Redis for the live positions.""",
    ),
    (
        10,
        "offsite",
        """Dora: News: I moved to Porto.
        Ana: Congratulations! Then we decided to hold the offsite in Porto.
        Farah: I'm allergic to shellfish, so mind the restaurant.
        Chidi: I love cycling. Can we rent bikes along the Douro?
        Dora: I'll book the rooms by Monday.""",
    ),
    (
        7,
        "engineering",
        """Bram: Grafana shows Redis running out of memory every night.
        Farah: The positions never expire. I'll fix the Redis expiry today.
        Emil: Tidewatch runs on Hetzner, so a larger machine is cheap if we need one.""",
    ),
    (
        5,
        DIRECT,
        "Ana: I'm allergic to penicillin.\nAna: Keep this between us: the surprise for Emil is a brass compass.",
    ),
    (
        3,
        "harbour",
        """Dora: The departure board is ready in Figma. Large type, for reading in the rain.
        Chidi: Northline Ferries wants Tidewatch on the screens in Bergen.
        Ana: We agreed to keep Tidewatch free for passengers.
        Bram: I prefer dark mode, and so will anyone on the night boat.""",
    ),
)


def transcript(now: datetime) -> list[dict[str, object]]:
    lines: list[dict[str, object]] = []
    for days, chat, said in CONVERSATIONS:
        start = now.replace(hour=9, minute=10, second=0, microsecond=0) - timedelta(days=days)
        for turn, line in enumerate(said.splitlines()):
            speaker, _, text = line.strip().partition(": ")
            time = (start + timedelta(minutes=3 * turn)).isoformat()
            place = {"chat": chat, "direct": chat == DIRECT}
            lines.append({"id": f"m{len(lines) + 1}", **place, "speaker": speaker, "time": time, "text": text})
    return lines


if __name__ == "__main__":
    for message in transcript(datetime.now(UTC)):
        print(json.dumps(message))
