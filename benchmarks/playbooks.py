"""How often a playbook loads where it helps, and where it does not.

    python -m benchmarks.playbooks [--show] [FILE…]

A line holds the playbook that would help, or a dash, then a tab and the message. Those beside it are model-written and
model-labelled.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from bot.playbooks import Playbooks
from bot.turn.intent import classify
from kg.language import load_languages

FILES = [Path(__file__).with_name(f"playbooks_{name}.tsv") for name in ("development", "held_out")]


def outcomes(path):
    """Each message with what became of it. Only a playbook in full counts: a summary is one line."""
    playbooks = Playbooks(None)
    for wanted, text in (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()):
        selection = playbooks.select(text, default=classify(text, load_languages()).playbook, tokens=sys.maxsize)
        loaded = [playbook.name for playbook in selection.full]
        if wanted == "-":
            yield "loaded needlessly" if loaded else "rightly none", text, loaded
        else:
            yield "loaded rightly" if wanted in loaded else "another loaded" if loaded else "missed", text, loaded


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=FILES)
    parser.add_argument("--show", action="store_true", help="list the mistakes")
    options = parser.parse_args()
    for path in options.files:
        found = list(outcomes(path))
        print(path.name, dict(sorted(Counter(outcome for outcome, _, _ in found).items())))
        for outcome, text, loaded in found:
            if options.show and "rightly" not in outcome:
                print(f"  {outcome}: {text} {loaded}")


if __name__ == "__main__":
    main()
