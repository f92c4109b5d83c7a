"""How many requests for a reminder are set rightly, wrongly or not at all, by Kith with no model and by dateparser.

    python -m benchmarks.times [--show] [FILE…]

With no file it reads the wordings beside it, and `times/moments.jsonl` under KITH_TEST_DATA.
A file has a JSON object a line:

- `language`: a code or an English name. `now`: local time. `zone`: optional, by default UTC.
- `message`, a whole request; or `words`, a time alone, which is put into a request.
- `due`: the local time; a day, if any hour will do; `earliest/latest`; `one|other`; or null if nothing may be set.
  For a repeat it is a list of the first times, which ends with null if there are no more.
"""

import argparse
import json
import os
from collections import Counter, defaultdict
from datetime import datetime
from itertools import islice
from pathlib import Path
from zoneinfo import ZoneInfo

from babel import Locale

from kg.language import load_languages
from kg.language.times.recurrence import times_after
from kg.language.times.requests import read_request

CODES = {name: code for code, name in Locale("en").languages.items()}
REQUESTS = {
    "en": "remind me {} to water the fern",
    "de": "erinnere mich {} an den Farn",
    "es": "recuérdame {} regar el helecho",
    "fr": "rappelle-moi {} d'arroser la fougère",
    "pt": "me lembre {} de regar a samambaia",
    "ru": "напомни {} полить папоротник",
    "zh": "{}提醒我浇花",
}
OUTCOMES = ("right", "wrong", "offered rightly", "offered wrongly", "asked", "rightly not set")
COMPARED = 8


def by_kith(row, now):
    """The first times, and whether they are only offered for a yes or no."""
    languages = load_languages()
    message = row.get("message") or REQUESTS[row["language"]].format(row["words"])
    request = read_request(message, now, (languages.get(row["language"]), *languages.all))
    if request is None or (when := request.when) is None:
        return [], False
    times = islice(times_after(when.rule, when.zone or str(now.tzinfo), now), COMPARED) if when.rule else [when.at]
    return list(times), when.is_doubtful


def by_dateparser(row, now):
    """It is given the time alone where the file has that, and otherwise has to find it in the request."""
    from dateparser import parse
    from dateparser.search import search_dates

    settings = {"RELATIVE_BASE": now.replace(tzinfo=None), "PREFER_DATES_FROM": "future", "TIMEZONE": str(now.tzinfo)}
    if "words" in row:
        found = parse(row["words"], languages=[row["language"]], settings=settings)
    else:
        found = (search_dates(row["message"], languages=[row["language"]], settings=settings) or [(None, None)])[0][1]
    found = found and (found if found.tzinfo else found.replace(tzinfo=now.tzinfo))
    return [found] if found and found > now else [], False


def fits(time, due):
    written = time.isoformat()[:19]
    ranges = [choice.split("/") for choice in due.split("|")]
    return any(ends[0] <= written and written[: len(ends[-1])] <= ends[-1] for ends in ranges)


def outcome(row, reader):
    zone = ZoneInfo(row.get("zone", "UTC"))
    times, is_offered = reader(row, datetime.fromisoformat(row["now"]).replace(tzinfo=zone))
    times = [time.astimezone(zone) for time in times]
    if not times:
        return "asked" if row["due"] else "rightly not set", times
    due = row["due"] if isinstance(row["due"], list) else [row["due"], None] if row["due"] else [None]
    is_right = all(
        time is wanted if None in (time, wanted) else fits(time, wanted)
        for time, wanted in zip([*times, *[None] * len(due)], due[:COMPARED], strict=False)
    )
    return OUTCOMES[2 * is_offered + (not is_right)], times


def rows_of(path):
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
    return [row | {"language": CODES.get(row["language"], row["language"])} for row in rows]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--show", action="store_true", help="list what Kith does not set rightly")
    parser.add_argument("--alone", action="store_true", help="leave dateparser out")
    options = parser.parse_args()
    shared = [Path(data, "times", "moments.jsonl")] if (data := os.environ.get("KITH_TEST_DATA")) else []
    readers = {"Kith": by_kith} | ({} if options.alone else {"dateparser": by_dateparser})
    print(f"| file | language | reader | rows | {' | '.join(OUTCOMES)} |\n{'|---' * (4 + len(OUTCOMES))}|")
    for path in options.files or [*sorted(Path(__file__).parent.glob("times_*.jsonl")), *shared]:
        counts = defaultdict(Counter)
        for row in rows_of(path):
            for name, reader in readers.items():
                result, times = outcome(row, reader)
                counts["English" if row["language"] == "en" else "others", name][result] += 1
                if options.show and name == "Kith" and result not in ("right", "rightly not set"):
                    got = [f"{time:%Y-%m-%d %H:%M}" for time in times[:3]]
                    print(f"  {result}: {row.get('message') or row['words']!r} gave {got}, not {row['due']}")
        for (language, name), count in sorted(counts.items()):
            cells = " | ".join(str(count[one]) for one in OUTCOMES)
            print(f"| {path.stem} | {language} | {name} | {count.total()} | {cells} |")


if __name__ == "__main__":
    main()
