"""How often a short message's language is told rightly, and how steadily a chat keeps its language.

    python -m benchmarks.languages [TRANSCRIPT.jsonl…]

The messages beside it are model-written. A transcript has a JSON object a line, with `chat` and `text`.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from kg.language import load_languages
from kg.search.identification import after, identify
from kg.types.language import WrittenLanguage


def single_messages():
    outcomes = Counter()
    for line in Path(__file__).with_name("language_messages.tsv").read_text(encoding="utf-8").splitlines():
        wanted, text = line.split("\t")
        told = identify(text, load_languages())
        outcomes["right" if told == wanted else "wrong" if told else "left open"] += 1
    return outcomes


def transcript(path):
    known, told, held, changes = defaultdict(WrittenLanguage), Counter(), Counter(), 0
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        code, before = identify(row["text"], load_languages()), known[row["chat"]]
        known[row["chat"]] = now = after(before, [code] if code else [])
        told[code] += 1
        held[now.code] += 1
        changes += before.code not in (None, now.code)
    return f"messages {dict(told.most_common())}; the chat's language {dict(held.most_common())}; {changes} changes"


if __name__ == "__main__":
    print(dict(single_messages()))
    for name in sys.argv[1:]:
        print(f"{name}: {transcript(Path(name))}")
